// Which of a turn's changes are the agent's to prove. A checkout, an undo, a pull and the user's own edits are not.
import {existsSync, lstatSync} from 'node:fs'
import {dirname, join} from 'node:path'
import {isRepository} from '../../runtime/project.ts'
import type {Tree} from '../events.ts'
import type {Task} from '../store/task.ts'
import {changedPaths, git, gitRecords, indexedItems, isCode, maxNamed, pathOf} from '../tree.ts'

/** The clock that stamps files lags by up to this many milliseconds. A hook takes longer than that to start. */
const clockLag = 10

/** The latest time at which a file can have changed. One that is gone has left its time on the nearest folder. */
function changedAt(file: string): number {
  return existsSync(file) ? lstatSync(file).ctimeMs + clockLag : changedAt(dirname(file))
}

const recordsFrom = ({project}: Task, ...args: string[]): string[] => gitRecords(project.root, args)

/** Git names a submodule, and an edit tool a file in it. */
function wasEdited({state: {turn}}: Task, path: string): boolean {
  return !!turn?.edited?.some((file) => isCode(file) && `${file}/`.startsWith(`${path}/`))
}

/** The turn's start, or git's last move before the agent wrote anything. */
const startOfWork = ({state: {turn}}: Task): string | undefined => turn?.movedAt ?? turn?.startedAt

function hasChanged(task: Task, file: string): boolean {
  const start = startOfWork(task)
  return !start || changedAt(file) >= Date.parse(start)
}

/** The code among `paths` that an edit tool changed, or that has changed since the start of the work. */
function writtenCode(task: Task, paths: string[]): string[] {
  return paths.filter(
    (path) => isCode(path) && (wasEdited(task, path) || hasChanged(task, join(task.project.root, path))),
  )
}

/** The files that differ from git's index, except those that were already like this when the turn began. */
function unstagedPaths(task: Task, tree: Tree): string[] {
  const atStart = task.state.turn?.dirty ?? []
  // Outside git a tree names every file, so one that it no longer names was removed.
  if (!isRepository(task.project.root)) return changedPaths({...tree, dirty: atStart}, tree)
  const isListCut = tree.dirty.length >= maxNamed
  return isListCut
    ? recordsFrom(task, 'ls-files', '-m', '-o', '--exclude-standard')
    : tree.dirty.filter((item) => !atStart.includes(item)).map(pathOf)
}

const unstagedCode = (task: Task, tree: Tree): string[] => writtenCode(task, unstagedPaths(task, tree))

const namesOnly = ['--name-only', '--no-renames', '--relative']

/**
 * The reflog counts whole seconds, so a commit in the second in which the work began may be the user's last one. It is
 * taken for the agent's only if the agent was seen to edit or to commit.
 */
function firstOwnSecond(task: Task): string {
  const {turn, began} = task.state
  const start = Date.parse(startOfWork(task) ?? began?.at ?? '') || 0
  return `${new Date(turn?.edited || turn?.hasStored ? start : start + 1000).toISOString().slice(0, 19)}Z`
}

/** What a commit of the reflog was built on. For an amend that is the commit it replaced, which is the reflog's entry before. */
function commitBefore(entry: string): string | undefined {
  const [name = '', parents = '', action = ''] = entry.split('\n')
  return action.startsWith('commit (amend)')
    ? name.replace(/\d+/, (place) => `${Number(place) + 1}`)
    : parents.split(' ')[0]
}

/** The files of the commits that were made here since the start of the work, except changes that were undone. */
function committedPaths(task: Task): string[] {
  // Most turns make no commit, and the reflog's own time shows that without a run of git.
  const reflog = join(task.project.root, '.git/logs/HEAD')
  if (existsSync(reflog) && !hasChanged(task, reflog)) return []
  const ownCommits = [
    ...['log', '--walk-reflogs', '--extended-regexp', '--grep-reflog=^(commit|am|rebase.*continue)'],
    // Before the first commit there is no HEAD.
    ...[`--since=${firstOwnSecond(task)}`, '--ignore-missing', 'HEAD'],
  ]
  const firstCommit = recordsFrom(task, ...ownCommits, '--format=%gd%n%P%n%gs').at(-1)
  if (!firstCommit) return []
  const paths = recordsFrom(task, ...ownCommits, ...namesOnly, '--cc', '--format=')
  const base = commitBefore(firstCommit)
  const differing = new Set(base ? recordsFrom(task, 'diff', '--cached', ...namesOnly, base) : paths)
  return paths.filter((path) => differing.has(path))
}

/** The code that the agent has staged or committed. The user's work does not count while its content is unchanged. */
function storedCode(task: Task): string[] {
  if (!isRepository(task.project.root)) return []
  const {hasStored, edited, dirty = []} = task.state.turn ?? {}
  const staged = hasStored || edited ? recordsFrom(task, 'diff', '--cached', ...namesOnly) : []
  // A merge stages files too. An edited file is the agent's, whichever script or alias has staged it.
  const ownStaged = staged.filter((path) => hasStored || wasEdited(task, path))
  const paths = writtenCode(task, [...ownStaged, ...committedPaths(task)])
  if (paths.length === 0 || dirty.length === 0) return paths
  const asFound = new Set(
    indexedItems(task.project.root)
      .filter((item) => dirty.includes(item))
      .map(pathOf),
  )
  return paths.filter((path) => !asFound.has(path))
}

/** With no reflog, new commits cannot be told from old ones. Outside git, nothing lists the files that a tree leaves out. */
function mayHideChanges({project: {root}, state: {turn}}: Task, tree: Tree): boolean {
  if (!isRepository(root)) return tree.dirty.length >= maxNamed
  return !!turn?.hasStored && !!git(root, ['rev-parse', '--revs-only', 'HEAD']) && !git(root, ['reflog', '-1'])
}

export function wroteCode(task: Task, tree: Tree): boolean {
  const {turn, turnStarts, baseline} = task.state
  if (!turn?.startedAt) return turn?.code ? turn.code !== tree.code : baseline !== tree.id
  if (turnStarts?.includes(tree.code ?? '')) return false
  // With no call of a tool seen, nothing tells who made the change.
  if (!turn.edited && turn.mayHaveWritten === undefined) return true
  if (!turn.mayHaveWritten && !turn.edited?.some(isCode)) return false
  const isOwn = (path: string): boolean => turn.mayHaveWritten || wasEdited(task, path)
  return unstagedCode(task, tree).some(isOwn) || storedCode(task).some(isOwn) || mayHideChanges(task, tree)
}

/** The files of code that the work has changed, as far as they are known. */
export function ownChanges(task: Task, tree: Tree): string[] {
  const edited = mayHideChanges(task, tree) ? writtenCode(task, task.state.turn?.edited ?? []) : []
  return [...new Set([...unstagedCode(task, tree), ...storedCode(task), ...edited])]
}
