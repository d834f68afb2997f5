// A plan serves as a task's spec, so that nobody has to retype it as task.yaml.
import {existsSync, readFileSync, statSync} from 'node:fs'
import {join} from 'node:path'
import {entriesOf} from '../events.ts'
import type {TaskState} from '../state.ts'
import {readJournal} from '../store/journal.ts'
import {note, type Task} from '../store/task.ts'
import {changedPaths, fingerprint} from '../tree.ts'
import {plansFolder} from './proportion.ts'

/** The `key` of a spec event that stands for a plan. */
const planKey = 'plan'
/** Anything shorter is a title or a stub. */
const minimumLines = 3

export function followsPlan({spec}: TaskState): boolean {
  return spec === planKey
}

export function adoptPlan(task: Task, name: string): void {
  note(task, {type: 'spec', key: planKey, text: `Follow ${name}`})
}

function isPlan({project}: Task, path: string): boolean {
  if (!path.startsWith(plansFolder) || !path.endsWith('.md')) return false
  const file = join(project.root, path)
  if (!statSync(file, {throwIfNoEntry: false})?.isFile()) return false
  const lines = readFileSync(file, 'utf8').split('\n')
  return lines.filter((line) => line.trim()).length >= minimumLines
}

/** A plan that was written during this task, by a tool or by a command, or that the task's goal names. */
export function findPlan(task: Task): string | undefined {
  const {project, id, state} = task
  if (!existsSync(join(project.root, plansFolder))) return undefined
  const entries = readJournal(project, id)
  const named = state.goal.match(new RegExp(`${plansFolder}\\S+\\.md`, 'g')) ?? []
  const edited = entriesOf(entries, 'edit').flatMap(({paths}) => paths)
  const known = [...edited, ...named].findLast((path) => isPlan(task, path))
  if (known) return known
  // A plan that was only committed in the meantime is missing from the second list, and is not this task's.
  const now = fingerprint(project)
  const uncommitted = changedPaths(undefined, now)
  const changed = changedPaths(entriesOf(entries, 'open')[0]?.tree, now)
  return changed.find((path) => uncommitted.includes(path) && isPlan(task, path))
}

/** A plan is the user's file, so stepwise only says that its status has been overtaken. */
export function stalePlan(task: Task): string | undefined {
  const plan = followsPlan(task.state) ? findPlan(task) : undefined
  const isUnstarted = plan && /^status: *planned\s*$/m.test(readFileSync(join(task.project.root, plan), 'utf8'))
  return isUnstarted ? `${plan} still has the status "planned".` : undefined
}
