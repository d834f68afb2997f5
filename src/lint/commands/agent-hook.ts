// What the hook of `init --agent` runs. It reads the host's account of an edit, and answers with the new errors.
import {existsSync, realpathSync} from 'node:fs'
import {basename, dirname, join, resolve} from 'node:path'
import {text} from 'node:stream/consumers'
import {parseFlags} from '../../shared/flags.ts'
import {parseJson, textAt} from '../../shared/json.ts'
import {plural, printable} from '../../shared/terminal.ts'
import {UsageError} from '../../shared/usage-error.ts'
import type {Finding} from '../engine/finding.ts'
import {onlyNew} from '../engine/only-new.ts'
import {findProject, repoPath} from '../engine/project.ts'
import {prepare} from '../engine/session.ts'
import {type Command, jobOptions, projectFlags} from './command.ts'

/** Hosts cut a long answer short, and the model can ask for the rest. */
const errorsShown = 10

/** An editing tool is given either one file's path, or a patch that names each of its files. */
function editedFiles(event: unknown): string[] {
  const path = textAt(event, 'tool_input', 'file_path')
  const patch = textAt(event, 'tool_input', 'command') ?? ''
  const named = [...patch.matchAll(/^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm)]
  const paths = path ? [path] : named.map(([, name = '']) => name.trim())
  return paths.map((name) => resolve(textAt(event, 'cwd') ?? '.', name))
}

/** A host may name the file through a link, and the edit may have removed it. */
function realPath(path: string): string {
  if (existsSync(path)) return realpathSync(path)
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path))
}

function isOfSkill(root: string, file: string): boolean {
  if (file === root || repoPath(root, file) === undefined) return false
  return basename(file) === 'SKILL.md' || existsSync(join(dirname(file), 'SKILL.md')) || isOfSkill(root, dirname(file))
}

function noteFor(errors: Finding[], root: string): string {
  const lines = errors
    .slice(0, errorsShown)
    .flatMap(({file, line, message, rule, hint}) => [
      `${join(root, file)}:${line}: ${message} (${rule})`,
      ...(hint ? [`  hint: ${hint}`] : []),
    ])
  if (errors.length > errorsShown) lines.push('`fable-lint --new --quiet` lists the rest.')
  const lead = `fable-lint found ${plural(errors.length, 'error')} that the last commit did not have:`
  return [lead, ...lines].map((line) => printable(line)).join('\n')
}

export const agentHook: Command = async (args, tool) => {
  const {flags, words} = parseFlags(args, projectFlags)
  const event = process.stdin.isTTY ? undefined : parseJson(await text(process.stdin))
  const hookEventName = textAt(event, 'hook_event_name')
  if (!hookEventName)
    throw new UsageError('agent-hook reads a hook event, as JSON, on its input. `init --agent HOST` sets it up.')
  const {root} = findProject(process.cwd(), words)
  if (!editedFiles(event).some((file) => isOfSkill(root, realPath(file)))) return 0
  const options = jobOptions(flags, tool)
  const {findings, project} = await onlyNew(
    await prepare(process.cwd(), words, tool.rules, options),
    tool.rules,
    options,
  )
  const errors = findings.filter(({severity}) => severity === 'error')
  if (errors.length === 0) return 0
  const additionalContext = noteFor(errors, project.root)
  process.stdout.write(`${JSON.stringify({hookSpecificOutput: {hookEventName, additionalContext}})}\n`)
  return 0
}
