// A check that the agent ran by itself, on a host that says how it ended.
import {existsSync, readFileSync, realpathSync} from 'node:fs'
import {isAbsolute, join, relative, resolve} from 'node:path'
import {closingChecks, hiddenCheck} from '../check-line.ts'
import type {Background, Unheard} from '../events.ts'
import {runsByCheck} from '../gates/evidence.ts'
import {checksNothing, ranNoTest} from '../gates/project-check.ts'
import {neverStarted} from '../run-check.ts'
import {checkKey} from '../state.ts'
import {workspaceOf} from '../store/digest.ts'
import {openProject} from '../store/project.ts'
import {note, noteTree} from '../store/task.ts'
import {storedCommand} from '../verify.ts'
import type {Scene} from './scene.ts'

/** Where the check ran, from the project's top, unless that is unknown or outside the project. */
function folderOf({project, event}: Scene, entered: string[]): string | undefined {
  if (entered.some((path) => /^[~-]|[$`]/.test(path))) return undefined
  const target = resolve(event.cwd, ...entered)
  // A host may report the folder as it is after the line's own `cd`.
  const moved = !entered.some(isAbsolute) && !existsSync(target)
  const folder = moved ? event.cwd : target
  if (!existsSync(folder) || openProject(folder).root !== project.root) return undefined
  return relative(project.root, realpathSync(folder))
}

function noteResults(
  {project, task}: Scene,
  {commands, folder, tree}: Omit<Background, 'call'>,
  failed: boolean,
): void {
  const result = failed ? 'fail' : 'pass'
  for (const command of commands)
    note(task(), {
      type: 'evidence',
      kind: 'test',
      how: 'ran',
      seen: true,
      result,
      detail: 'as the host reported',
      command,
      folder,
      tree,
      workspace: workspaceOf(project),
    })
}

/** Why a line's checks are no evidence, where they are none. `real` are those that can have tested something. */
function reasonUnheard({event}: Scene, checks: string[], real: string[]): Unheard['why'] | undefined {
  if (checks.length === 0) return 'hidden'
  if (event.failed === undefined && !event.backgroundCall) return 'unreported'
  return real.length === 0 ? 'empty' : undefined
}

/** Records the checks that a shell line ended with as evidence for the files as they are now, or why they are none. */
export function recordSeenChecks(scene: Scene, line: string, output: string, looksLikeCheck: boolean): void {
  const {failed, backgroundCall: call} = scene.event
  const task = scene.task()
  const known = new Set([...runsByCheck(task.state).values()].map((runs) => checkKey(runs[0]?.command)))
  if (!(looksLikeCheck || known.has(checkKey(line)))) return
  const {checks, entered, alone} = closingChecks(line, (source) => known.has(checkKey(source)))
  const folder = folderOf(scene, entered)
  if (folder === undefined) return
  const isEmpty = (command: string): boolean =>
    checksNothing(join(scene.project.root, folder), command) || (alone && ranNoTest(output))
  const real = failed ? checks : checks.filter((command) => !isEmpty(command))
  const why = reasonUnheard(scene, checks, real)
  if (why) {
    const command = checks.at(-1) ?? hiddenCheck(line)
    if (command) note(task, {type: 'unheard', command: storedCommand(command), folder, why})
    return
  }
  if (failed && (!alone || neverStarted(line, output.replace(/^Exit code \d+\s*/, '')))) return
  const tree = scene.tree()
  noteTree(task, tree)
  const run = {commands: real.map(storedCommand), folder, tree: tree.id}
  if (call) note(task, {type: 'background', call, ...run})
  else noteResults(scene, run, !!failed)
}

/** Claude Code tells of a background command's end as a prompt. It counts only if no file has changed since its start. */
export function recordBackgroundCheck(scene: Scene): void {
  const field = (name: string): string | undefined =>
    new RegExp(`<${name}>(.*)</${name}>`).exec(scene.event.text ?? '')?.[1]
  const run = scene.last?.state.background?.find(({call}) => call === field('tool-use-id'))
  const code = /exit code (\d+)\)?$/.exec(field('summary') ?? '')?.[1]
  if (!run || !code || run.tree !== scene.tree().id) return
  const file = field('output-file')
  const [command = '', ...others] = run.commands
  const isEmpty =
    code === '0' && others.length === 0 && file && existsSync(file) && ranNoTest(readFileSync(file, 'utf8'))
  if (isEmpty) note(scene.task(), {type: 'unheard', command, folder: run.folder, why: 'empty'})
  else noteResults(scene, run, code !== '0')
}
