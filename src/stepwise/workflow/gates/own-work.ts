// Which of a turn's changes are the agent's to prove. A checkout, an undo, a pull and the user's own edits are not.
import {existsSync, lstatSync} from 'node:fs'
import {dirname, join} from 'node:path'
import type {Tree} from '../events.ts'
import type {Task} from '../store/task.ts'
import {git, isCode, maxNamed, pathOf} from '../tree.ts'

/** A file that is gone has left its time on the nearest folder. */
function changedAt(file: string): number {
  return existsSync(file) ? lstatSync(file).ctimeMs : changedAt(dirname(file))
}

/** The files of code that are uncommitted, that the turn did not find so, and that git did not put in place. */
function newlyChanged({project, state: {turn}}: Task, dirty: string[]): string[] {
  // An edit that ran beside git's command is the agent's, whatever its time.
  const isOwn = (path: string): boolean =>
    !turn?.movedAt || !!turn.edited?.includes(path) || changedAt(join(project.root, path)) >= Date.parse(turn.movedAt)
  return dirty
    .filter((item) => !turn?.dirty?.includes(item))
    .map(pathOf)
    .filter((path) => isCode(path) && isOwn(path))
}

/** Where git has moved files, the code differs anyway, so the commits that were made since then are read. */
function mayHaveCommittedCode({project, state: {turn}}: Task): boolean {
  if (!turn?.hasCommitted || !turn.movedAt) return !!turn?.hasCommitted
  const ownCommits = ['--walk-reflogs', '--grep-reflog=^commit', `--since=${turn.movedAt.slice(0, 19)}Z`]
  try {
    const paths = git(project.root, ['log', ...ownCommits, '--format=', '--name-only', '--relative', '-z'])
    return paths.split('\0').some((path) => path && isCode(path))
  } catch {
    // There is no commit or no repository.
    return true
  }
}

export function wroteCode(task: Task, tree: Tree): boolean {
  const {turn, turnStarts, baseline} = task.state
  if (!turn?.prompted) return turn?.code ? turn.code !== tree.code : baseline !== tree.id
  if (turnStarts?.includes(tree.code ?? '')) return false
  const edited = turn.edited?.filter(isCode) ?? []
  if (turn.movedAt && !turn.mayHaveWritten && edited.length === 0) return false
  // With no call of a tool seen, or more files than a tree names, nothing tells who made the change.
  if ((!turn.edited && turn.mayHaveWritten === undefined) || tree.dirty.length >= maxNamed) return true
  const changed = newlyChanged(task, tree.dirty)
  if (turn.mayHaveWritten) return changed.length > 0 || mayHaveCommittedCode(task)
  return edited.some((path) => turn.hasCommitted || changed.includes(path))
}

/** The files of code that the work has changed, as far as they are known. */
export function ownChanges(task: Task, tree: Tree): string[] {
  const {hasCommitted, edited = [], committed = []} = task.state.turn ?? {}
  const earlier = hasCommitted ? [...edited.filter(isCode), ...newlyChanged(task, committed)] : []
  return [...new Set([...newlyChanged(task, tree.dirty), ...earlier])]
}
