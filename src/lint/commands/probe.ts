import {accessSync, constants, statSync} from 'node:fs'
import {basename, delimiter, join, resolve} from 'node:path'
import {hosts} from '../../hosts/hosts.ts'
import type {DrivenHost} from '../../probe/drivers.ts'
import {type Observation, probeHost, type Subject} from '../../probe/probe.ts'
import {oneOf, parseFlags} from '../../text/flags.ts'
import {textAt} from '../../text/json.ts'
import {printableJson} from '../../text/terminal.ts'
import {UsageError} from '../../text/usage-error.ts'
import {findTerms} from '../facts/terms.ts'
import type {Plugin} from '../model/model.ts'
import {openSession, type Session} from '../session.ts'
import {isAsked, isInside, pathFrom} from '../source/paths.ts'
import {type Command, jobOptions, projectFlags, say} from './command.ts'

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK)
    return statSync(file).isFile()
  } catch {
    return false
  }
}

function findProgram(host: DrivenHost, given?: string): string | undefined {
  if (given !== undefined && !isProgram(given)) throw new UsageError(`--${host} ${given}: that is not a program.`)
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean)
  return given === undefined ? folders.map((folder) => resolve(folder, host)).find(isProgram) : resolve(given)
}

function subjectOf({repo, project: {root, only}}: Session, plugin: Plugin, host: DrivenHost): Subject {
  const under = (folder: string, prefix = ''): Subject['files'] =>
    [...repo.entries]
      .filter(([path, {mode}]) => isInside(path, folder) && mode !== 'special')
      .map(([path]) => [join(root, path), join(prefix, pathFrom(folder, path))])
  const manifests = plugin.manifests.toSorted((a, b) => +(b.host === host) - +(a.host === host))
  const name = manifests.map(({json}) => textAt(json, 'name')).find(Boolean) ?? basename(join(root, plugin.folder))
  const terms = plugin.gates.filter((gate) => gate.host !== host).flatMap((gate) => gate.terms)
  return {
    plugin: plugin.inPlugin ? name : undefined,
    files: plugin.inPlugin ? under(plugin.folder) : plugin.skills.flatMap((skill) => under(skill.folder, skill.name)),
    skills: plugin.skills
      .filter(({path}) => isAsked(path, only))
      .map(({name: folder, path, main}) => ({
        folder,
        name: main.facts.name?.value ?? folder,
        path,
        text: repo.text(main.path) ?? '',
      })),
    leaksIn: (text) =>
      findTerms(text, terms).map(({start, end}) => text.slice(Math.max(0, start - 30), end + 30).replace(/\s+/g, ' ')),
  }
}

function print({host, skill, loaded, bytes, cut, leaks, reason}: Observation): void {
  const outcome = loaded ? `loaded, ${bytes} bytes${cut ? ', CUT' : ''}` : `NOT LOADED: ${reason}`
  say(`${hosts[host].title.padEnd(13)}${skill}  ${outcome}`)
  for (const leak of leaks) say(`  gated term: …${leak}…`)
}

export const probe: Command = async (args, tool) => {
  const text = {type: 'string'} as const
  const {flags, words} = parseFlags(args, {...projectFlags, format: text, host: text, claude: text, codex: text})
  const format = oneOf('--format', flags.format ?? 'text', ['text', 'json'])
  const driven: DrivenHost[] = ['claude', 'codex']
  const asked = flags.host === undefined ? driven : [oneOf('--host', flags.host, driven)]
  const programs = new Map(asked.map((host) => [host, findProgram(host, flags[host])]))
  const skipped = asked.filter((host) => !programs.get(host))
  for (const host of skipped) say(`Skipped ${hosts[host].title}: \`${host}\` is not on PATH.`, process.stderr)
  if (skipped.length === asked.length)
    throw new UsageError('No host to probe. Install one, or give its path with --claude or --codex.')
  const session = await openSession(process.cwd(), words, tool.rules, jobOptions(flags, tool))
  say(
    "This runs the plugin's own hooks and load-time commands, with a temporary HOME and a mock model.",
    process.stderr,
  )
  const results: Observation[] = []
  for (const [host, program] of programs) {
    for (const plugin of session.repo.plugins) {
      const subject = subjectOf(session, plugin, host)
      if (!program || subject.skills.length === 0) continue
      const observations = await probeHost(host, program, subject)
      if (format === 'text') observations.forEach(print)
      results.push(...observations)
    }
  }
  if (results.length === 0) throw new UsageError('No skill to probe.')
  if (format === 'json') process.stdout.write(printableJson({version: 1, results, skipped}))
  return results.some(({leaks}) => leaks.length > 0) ? 1 : 0
}
