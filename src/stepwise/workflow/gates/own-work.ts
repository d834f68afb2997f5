// Which of a turn's changes are the agent's to prove. A checkout, an undo, a pull and the user's own edits are not.
import {existsSync, lstatSync} from 'node:fs'
import {dirname, join} from 'node:path'
import {isRepository} from '../../runtime/project.ts'
import type {Tree} from '../events.ts'
import type {Task} from '../store/task.ts'
import {git, indexedItems, isCode, maxNamed, pathOf} from '../tree.ts'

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

/** The turn's start, or git's last move before the agent wrote anything. */
const startOfWork = ({state: {turn}}: Task): string | undefined => turn?.movedAt ?? turn?.startedAt

/** The code among `paths` that changed since then. An edit that ran beside git's command counts, whatever its time. */
function writtenCode(task: Task, paths: string[]): string[] {
  const start = startOfWork(task)
  const isLater = (path: string): boolean => !start || changedAt(join(task.project.root, path)) >= Date.parse(start)
  return paths.filter((path) => isCode(path) && (wasEdited(task, path) || isLater(path)))
}

/** The files that differ from git's index, and that the turn did not find so. */
function unstagedPaths({state: {turn}}: Task, tree: Tree): string[] {
  return tree.dirty.filter((item) => !turn?.dirty?.includes(item)).map(pathOf)
}

const namesOnly = ['--name-only', '--no-renames', '--relative']

/** The files of the commits that were made here since the start of the work, but for changes that were undone. */
function committedPaths(task: Task): string[] {
  const ownCommits = [
    ...['log', '--walk-reflogs', '--extended-regexp', '--grep-reflog=^(commit|am|rebase.*continue)'],
    // Before the first commit there is no HEAD.
    ...[`--since=${(startOfWork(task) ?? task.state.began?.at ?? '').slice(0, 19)}Z`, '--ignore-missing', 'HEAD'],
  ]
  const [oldest, parent] =
    pathsFrom(task, ...ownCommits, '--format=%H %P')
      .at(-1)
      ?.split(' ') ?? []
  if (!oldest) return []
  const paths = pathsFrom(task, ...ownCommits, ...namesOnly, '--cc', '--format=')
  const differing = new Set(parent ? pathsFrom(task, 'diff', '--cached', ...namesOnly, parent) : paths)
  return paths.filter((path) => differing.has(path))
}

/** The files that the agent has staged or committed, but for the user's work that it stored as it was. */
function storedPaths(task: Task): string[] {
  const {hasStored, dirty = []} = task.state.turn ?? {}
  const paths = [...(hasStored ? pathsFrom(task, 'diff', '--cached', ...namesOnly) : []), ...committedPaths(task)]
  if (paths.length === 0 || dirty.length === 0) return paths
  const asFound = new Set(
    indexedItems(task.project.root)
      .filter((item) => dirty.includes(item))
      .map(pathOf),
  )
  return paths.filter((path) => !asFound.has(path))
}

/** A repository with commits and no reflog cannot tell which of them are new. */
function hidesCommits({project: {root}}: Task): boolean {
  return !!git(root, ['rev-parse', '--revs-only', 'HEAD']) && !git(root, ['reflog', '-1'])
}

/** The files of code that the turn has changed, or nothing where that cannot be told. */
function changedCode(task: Task, tree: Tree): string[] | undefined {
  // A tree names only so many files.
  const isCut = tree.dirty.length >= maxNamed
  if (!isRepository(task.project.root)) return isCut ? undefined : writtenCode(task, unstagedPaths(task, tree))
  if (task.state.turn?.hasStored && hidesCommits(task)) return undefined
  const unstaged = isCut ? pathsFrom(task, 'ls-files', '-m', '-o', '--exclude-standard') : unstagedPaths(task, tree)
  return writtenCode(task, [...new Set([...unstaged, ...storedPaths(task)])])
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
  return (
    changedCode(task, tree) ?? writtenCode(task, [...unstagedPaths(task, tree), ...(task.state.turn?.edited ?? [])])
  )
}
