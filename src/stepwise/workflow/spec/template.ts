import {existsSync} from 'node:fs'
import {taskFile} from '../store/journal.ts'
import type {Task} from '../store/task.ts'
import {writeText} from '../store/writer.ts'

/** The grade is left out on purpose: it lives in the journal, where no edit can lower it. */
export function blankSpec(goal: string): string {
  return `# Goal: ${JSON.stringify(goal.slice(0, 300)).replace(/[\u0085\u2028\u2029]/g, ' ')}
# Put a value in quotes if it holds ": " or " #".
version: 1
reading: # What the goal means, in your own words
context: # Files that you have read. Add must_read: false to one that you only name
  - path:
    why:
observations: # What you found in them
  -
decisions:
  - decision:
    rejected:
      - option:
        why:
criteria:
  - criterion:
    check: # A command that exits 0 only if the criterion is met
# Heavy work also needs these:
risks:
  - risk:
    mitigation:
rollback:
`
}

/** Writes a blank spec unless there is one, and returns its path. */
export function scaffoldSpec(task: Task): string {
  const file = specFile(task)
  if (!existsSync(file)) writeText(file, blankSpec(task.state.goal))
  return file
}

export function specFile({project, id}: Task): string {
  return taskFile(project, id, 'task.yaml')
}
