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

/** Code that git did not put in place. An edit that ran beside git's command is the agent's, whatever its time. */
function isOwnCode({project, state: {turn}}: Task, path: string): boolean {
  if (!isCode(path) || !turn?.movedAt) return isCode(path)
  return !!turn.edited?.includes(path) || changedAt(join(project.root, path)) >= Date.parse(turn.movedAt)
}

/** The agent's files of code that are uncommitted, and that the turn did not find so. */
function newlyChanged(task: Task, dirty: string[]): string[] {
  return dirty
    .filter((item) => !task.state.turn?.dirty?.includes(item))
    .map(pathOf)
    .filter((path) => isOwnCode(task, path))
}

/** Where git has moved files, the code differs anyway, so what was staged or committed since then is read. That takes a reflog. */
function mayHaveStoredCode(task: Task): boolean {
  const {hasCommitted = false, movedAt} = task.state.turn ?? {}
  if (!hasCommitted || !movedAt) return hasCommitted
  const pathsIn = (...args: string[]): string[] =>
    git(task.project.root, [...args, '--name-only', '--no-renames', '--relative', '-z'])
      .split('\0')
      .filter(Boolean)
  try {
    const since = `--since=${movedAt.slice(0, 19)}Z`
    const paths = [
      ...pathsIn('diff', '--cached'),
      ...pathsIn('log', '--walk-reflogs', '--grep-reflog=^commit', since, '--cc', '--format='),
    ]
    return paths.some((path) => isOwnCode(task, path)) || !git(task.project.root, ['reflog', '-1'])
  } catch {
    // There is no commit or no repository.
    return true
  }
}

export function wroteCode(task: Task, tree: Tree): boolean {
  const {turn, turnStarts, baseline} = task.state
  if (!turn?.prompted) return turn?.code ? turn.code !== tree.code : baseline !== tree.id
  const edited = turn.edited?.filter(isCode) ?? []
  const isBackAtStart = turnStarts?.includes(tree.code ?? '')
  const hasOnlyMoved = turn.movedAt && !turn.mayHaveWritten && edited.length === 0
  if (isBackAtStart || hasOnlyMoved) return false
  // With no call of a tool seen, or more files than a tree names, nothing tells who made the change.
  if ((!turn.edited && turn.mayHaveWritten === undefined) || tree.dirty.length >= maxNamed) return true
  const changed = newlyChanged(task, tree.dirty)
  if (turn.mayHaveWritten) return changed.length > 0 || mayHaveStoredCode(task)
  return edited.some((path) => turn.hasCommitted || changed.includes(path))
}

/** The files of code that the work has changed, as far as they are known. */
export function ownChanges(task: Task, tree: Tree): string[] {
  const {hasCommitted, edited = [], committed = []} = task.state.turn ?? {}
  const earlier = hasCommitted ? [...edited.filter(isCode), ...newlyChanged(task, committed)] : []
  return [...new Set([...newlyChanged(task, tree.dirty), ...earlier])]
}
