// Which of a turn's changes are the agent's to prove. A checkout, an undo, a pull and the user's own edits are not.
import {existsSync, lstatSync} from 'node:fs'
import {dirname, join} from 'node:path'
import type {Tree} from '../events.ts'
import type {Task} from '../store/task.ts'
import {git, isCode, maxNamed, pathOf} from '../tree.ts'

/** The clock that stamps files lags by up to this many milliseconds. A hook takes longer than that to start. */
const clockLag = 10

/** The latest time at which a file can have changed. One that is gone has left its time on the nearest folder. */
function changedAt(file: string): number {
  return existsSync(file) ? lstatSync(file).ctimeMs + clockLag : changedAt(dirname(file))
}

function pathsFrom({project}: Task, ...args: string[]): string[] {
  return git(project.root, [...args, '-z'])
    .split('\0')
    .filter(Boolean)
}

/** Git names a submodule, and an edit tool a file in it. */
function wasEdited({state: {turn}}: Task, path: string): boolean {
  return !!turn?.edited?.some((file) => isCode(file) && `${file}/`.startsWith(`${path}/`))
}

/** The code among `paths` that changed after `time`. An edit that ran beside git's command counts, whatever its time. */
function writtenAfter(task: Task, time: string | undefined, paths: string[]): string[] {
  const isLater = (path: string): boolean => !time || changedAt(join(task.project.root, path)) >= Date.parse(time)
  return paths.filter((path) => isCode(path) && (wasEdited(task, path) || isLater(path)))
}

/** The code that differs from git's index, and that neither git nor the time before this turn left so. */
function unstagedCode(task: Task, tree: Tree): string[] {
  const {dirty, movedAt} = task.state.turn ?? {}
  return writtenAfter(task, movedAt, tree.dirty.filter((item) => !dirty?.includes(item)).map(pathOf))
}

/** The code that the agent has staged or committed, and has not undone. With no reflog that is not known, and this throws. */
function storedCode(task: Task): string[] {
  const {turn, began} = task.state
  if (!turn?.hasStored) return []
  if (!git(task.project.root, ['reflog', '-1'])) throw new Error('There is no reflog.')
  const start = turn.movedAt ?? turn.startedAt
  const ownCommits = [
    ...['log', '--walk-reflogs', '--extended-regexp', '--grep-reflog=^(commit|am|rebase.*continue)'],
    `--since=${(start ?? began?.at ?? '').slice(0, 19)}Z`,
  ]
  const names = ['--name-only', '--no-renames', '--relative']
  const [firstParent] =
    pathsFrom(task, ...ownCommits, '--format=%P')
      .at(-1)
      ?.split(' ') ?? []
  const committed = pathsFrom(task, ...ownCommits, ...names, '--cc', '--format=')
  const differing = new Set(firstParent ? pathsFrom(task, 'diff', '--cached', ...names, firstParent) : committed)
  const staged = pathsFrom(task, 'diff', '--cached', ...names)
  return writtenAfter(task, start, [...staged, ...committed.filter((path) => differing.has(path))])
}

/** The files of code that the turn has changed, or nothing where git cannot tell. */
function changedCode(task: Task, tree: Tree): string[] | undefined {
  const {movedAt, startedAt} = task.state.turn ?? {}
  try {
    // A tree names only so many files.
    const unstaged =
      tree.dirty.length < maxNamed
        ? unstagedCode(task, tree)
        : writtenAfter(task, movedAt ?? startedAt, pathsFrom(task, 'ls-files', '-m', '-o', '--exclude-standard'))
    return [...new Set([...unstaged, ...storedCode(task)])]
  } catch {
    // There is no reflog, no commit or no repository.
    return undefined
  }
}

export function wroteCode(task: Task, tree: Tree): boolean {
  const {turn, turnStarts, baseline} = task.state
  if (!turn?.startedAt) return turn?.code ? turn.code !== tree.code : baseline !== tree.id
  if (turnStarts?.includes(tree.code ?? '')) return false
  // With no call of a tool seen, nothing tells who made the change.
  if (!turn.edited && turn.mayHaveWritten === undefined) return true
  if (!turn.mayHaveWritten && !turn.edited?.some(isCode)) return false
  return changedCode(task, tree)?.some((path) => turn.mayHaveWritten || wasEdited(task, path)) ?? true
}

/** The files of code that the work has changed, as far as they are known. */
export function ownChanges(task: Task, tree: Tree): string[] {
  return changedCode(task, tree) ?? [...unstagedCode(task, tree), ...(task.state.turn?.edited?.filter(isCode) ?? [])]
}
