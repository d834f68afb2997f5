import {existsSync} from 'node:fs'
import {oneOf, parseFlags} from '../../../shared/flags.ts'
import {UsageError} from '../../../shared/usage-error.ts'
import {entriesOf} from '../events.ts'
import {shownPath} from '../neutral.ts'
import {
  barToPromotion,
  distilledRules,
  doubtsAbout,
  promotedCopy,
  promoteTask,
  ratings,
  shelfOf,
} from '../records/corpus.ts'
import {type Difference, isEmptySpec, onlyIn} from '../records/shadow.ts'
import {rowKinds, timelineMarkdown, timelineOf, timelineText} from '../records/timeline.ts'
import {readSpecFile} from '../spec/spec-gate.ts'
import {blankSpec, specFile} from '../spec/template.ts'
import {readJournal, taskFile} from '../store/journal.ts'
import {findTask} from '../store/sessions.ts'
import {note, type Task, wholeTask} from '../store/task.ts'
import {writeText} from '../store/writer.ts'
import {chosenTask, taskFlag} from './chosen-task.ts'
import {type Answer, type Command, type Context, lines} from './command.ts'

/** The session's task or, if that only holds chatter, the latest piece of work. */
function recorded(context: Context, id?: string): Task {
  const task = chosenTask(context, id)
  const work =
    id || (task && task.state.origin !== 'ambient')
      ? undefined
      : findTask(context.project, ({state}) => state.origin !== 'ambient')
  if (work) return wholeTask(context.project, work.id)
  if (task) return task
  throw new UsageError('No task has been recorded in this project.')
}

function refusal({id}: Task, reason: string): Answer {
  return {data: {task: id, refused: reason}, text: `Task ${id} is refused. ${reason}`, code: 1}
}

const stillOpen = 'It is still open. Close it with: stepwise done'

export const timeline: Command = (args, context) => {
  const {flags} = parseFlags(args, {...taskFlag, kind: {type: 'string', multiple: true}, markdown: {type: 'boolean'}})
  const kinds = flags.kind
    ?.flatMap((list) => list.toLowerCase().split(/[\s,]+/))
    .map((kind) => oneOf('--kind', kind, rowKinds))
  const {id, state} = recorded(context, flags.task)
  const events = timelineOf(readJournal(context.project, id)).filter(({kind}) => !kinds || kinds.includes(kind))
  return {
    data: {task: id, goal: state.goal, events},
    text: flags.markdown ? timelineMarkdown(state.goal, events) : timelineText(events) || 'Nothing is recorded.',
  }
}

function filledSpec(file: string): unknown {
  const {data, problem} = readSpecFile(file)
  if (problem) throw new UsageError(`${file} cannot be read: ${problem}.`)
  if (isEmptySpec(data))
    throw new UsageError(
      `${file} ${existsSync(file) ? 'has not been filled in' : 'does not exist'}, so there is nothing to compare.`,
    )
  return data
}

export const shadow: Command = (args, context) => {
  const {flags, words} = parseFlags(args, {...taskFlag, compare: {type: 'boolean'}})
  const [model = ''] = words
  if (!/^\w[\w.-]{0,60}$/.test(model))
    throw new UsageError("Give the second model's name, in letters, digits, dots and hyphens.")
  const task = recorded(context, flags.task)
  const file = taskFile(task.project, task.id, `shadow/${model}.yaml`)
  if (flags.compare) {
    const [own, second] = [filledSpec(specFile(task)), filledSpec(file)]
    const data = {task: task.id, onlyInTask: onlyIn(own, second), onlyInShadow: onlyIn(second, own)}
    const listed = (title: string, items: Difference[]): string =>
      lines(
        `Only in ${title}:${items.length > 0 ? '' : ' nothing'}`,
        items.map(({section, text}) => `- ${section}: ${text}`),
      )
    return {data, text: lines(listed("the task's spec", data.onlyInTask), listed(`${model}'s spec`, data.onlyInShadow))}
  }
  const entries = readJournal(task.project, task.id)
  // The state keeps only the start of a long goal.
  const goal = [...entriesOf(entries, 'open'), ...entriesOf(entries, 'goal')].at(-1)?.goal
  if (!goal) throw new UsageError('This task has no goal to write a second spec for.')
  if (!existsSync(file)) writeText(file, blankSpec(goal))
  const path = shownPath(context, file)
  const prompt = `Read the code, then fill in ${JSON.stringify(path)} as your own spec for this goal. Do not open the task's task.yaml, and change no other file.\n\n${goal}`
  return {
    data: {task: task.id, path, prompt},
    text: `Give ${model} this, then run: stepwise shadow ${model} --compare\n\n${prompt}`,
  }
}

export const rate: Command = (args, context) => {
  const {flags, words} = parseFlags(args, {...taskFlag, note: {type: 'string'}, rule: {type: 'string', multiple: true}})
  const rating = oneOf('The rating', words[0], ratings)
  const task = recorded(context, flags.task)
  if (!task.state.closed) return refusal(task, stillOpen)
  const copy = promotedCopy(task)
  if (copy)
    return refusal(
      task,
      `It is in the corpus with its old rating. To rate it anew, delete ${shownPath(context, copy)} first.`,
    )
  note(task, {type: 'rating', rating, note: flags.note, rules: flags.rule ?? []})
  return {data: {task: task.id, rating}, text: `Task ${task.id} is rated ${rating}.`}
}

export const promote: Command = (args, context) => {
  const {flags} = parseFlags(args, {...taskFlag, reviewed: {type: 'boolean'}})
  const task = recorded(context, flags.task)
  const bar = task.state.closed ? barToPromotion(task) : stillOpen
  if (bar) return refusal(task, bar)
  const doubts = shelfOf(task) === 'golden' ? doubtsAbout(task) : []
  if (doubts.length > 0) {
    // An agent's commands have no terminal for their input.
    if (!flags.reviewed || context.session || !process.stdin.isTTY)
      return refusal(
        task,
        `Its evidence is in doubt: ${doubts.join('; ')}. A person who has looked can run this in a terminal of their own: stepwise promote --task ${task.id} --reviewed`,
      )
    note(task, {type: 'report', key: 'reviewed', text: `A person accepted: ${doubts.join('; ')}`, flags: doubts})
  }
  const path = shownPath(context, promoteTask(task))
  return {
    data: {task: task.id, corpus: shelfOf(task), path},
    text: `Task ${task.id} is now a ${shelfOf(task)} example: ${path}`,
  }
}

export const exportRules: Command = (args, {project}) => {
  parseFlags(args, {})
  const rules = distilledRules(project)
  return {
    data: {version: 1, rules},
    text: lines(rules.map(({kind, text}) => `- ${kind}: ${text}`)) || 'No promoted task holds a rule.',
  }
}
