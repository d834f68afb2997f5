import {existsSync} from 'node:fs'
import {oneOf, parseFlags} from '../../text/flags.ts'
import {UsageError} from '../../text/usage-error.ts'
import {type Goal, grades, heavier} from '../events.ts'
import {shownPath} from '../neutral.ts'
import {recordingState} from '../records/recording.ts'
import {skillNamed} from '../routing/registry.ts'
import {type Route, route as routeOf} from '../routing/route.ts'
import {scaffoldSpec} from '../spec/template.ts'
import {failureStreak} from '../state.ts'
import {journalOf} from '../store/journal.ts'
import {redactAndClip} from '../store/redact.ts'
import {activeTask, boundTask, openTask, recentTasks, sessionTask} from '../store/sessions.ts'
import {note, type Task, wholeTask} from '../store/task.ts'
import {fingerprint} from '../tree.ts'
import {type Answer, type Command, type Context, lines, required} from './command.ts'

export const taskFlag = {task: {type: 'string'}} as const

function requireOn({project}: Context): void {
  if (!project.on)
    throw new UsageError(project.problem ?? 'Stepwise is off in this project. Turn it on with: stepwise on')
}

/** The task with this id, or else the session's, open or not. */
export function chosenTask({project, session}: Context, id?: string): Task | undefined {
  if (id && !existsSync(journalOf(project, id)))
    throw new UsageError(`There is no task ${id} in this project. See: stepwise task list`)
  const found = id ?? sessionTask(project, session)?.id
  return found ? wholeTask(project, found) : undefined
}

export function openOne(context: Context, id: string | undefined, create: true): Task
export function openOne(context: Context, id: string | undefined, create: false): Task | undefined
export function openOne(context: Context, id: string | undefined, create: boolean): Task | undefined {
  requireOn(context)
  const task = chosenTask(context, id)
  if (task && !task.state.closed) return task
  if (id) throw new UsageError(`Task ${id} is closed.`)
  return create ? activeTask(context.project, context.session ?? task?.state.session) : undefined
}

function described(route: Route, more: object = {}, ...text: (string | false)[]): Answer {
  const {skill: invoke, pack, gates, fallback, next, parallelSafe} = skillNamed(route.skill)
  return {
    data: {...route, invoke, pack, gates, fallback, next, parallelSafe, ...more},
    text: lines(
      ...text,
      `${route.skill}, ${route.grade}: use the skill ${invoke}.`,
      route.reasons.map((reason) => `- ${reason}`),
      gates.length > 0 && `Gates: ${gates.join(', ')}`,
    ),
  }
}

export const route: Command = (args, context) => {
  const text = required(parseFlags(args, {}).words, 'the text to route')
  const state = context.project.on ? chosenTask(context)?.state : undefined
  return described(routeOf(text, state && !state.closed ? failureStreak(state) : 0))
}

/** Starting afresh sheds nothing: changes that the last task left unproven, and their grade, carry over. */
function begin({project, session}: Context, goal: Goal): Task {
  const current = boundTask(project, session)
  const open = current && !current.state.closed ? current : undefined
  if (open && (open.state.origin === 'ambient' || open.state.origin === 'prompt')) {
    note(open, {type: 'goal', ...goal})
    return open
  }
  const tree = fingerprint(project)
  const owed = open && open.state.baseline !== tree.id ? open.state : undefined
  if (open) note(open, {type: 'close', outcome: 'left'})
  const grade = heavier(goal.grade ?? 'light', owed?.grade)
  return openTask(project, {...goal, grade, gated: goal.gated || owed?.gated, session, tree, baseline: owed?.baseline})
}

export const task: Command = (args, context) => {
  const text = {type: 'string'} as const
  const {flags, words} = parseFlags(args, {...taskFlag, skill: text, grade: text, reason: text})
  const action = oneOf('task', words.shift(), ['start', 'skill', 'list'])
  if (action === 'list') {
    const tasks = [...recentTasks(context.project)].map(({id, state}) => ({
      id,
      goal: state.goal,
      grade: state.grade,
      state: state.closed?.outcome ?? 'open',
    }))
    return {
      data: {tasks},
      text:
        lines(
          tasks.map(
            (item) =>
              `${item.id}  ${item.state.padEnd(4)}  ${item.grade.padEnd(8)}  ${item.goal.split('\n')[0]?.slice(0, 70)}`,
          ),
        ) || 'There are no tasks.',
    }
  }
  requireOn(context)
  if (action === 'skill') {
    const [{id: skill}, open] = [skillNamed(words[0]), openOne(context, flags.task, true)]
    const reason =
      flags.reason ??
      (skill === open.state.skill ? 'As the router suggested.' : required([], 'a --reason for overruling the router'))
    note(open, {type: 'skill', skill, reason})
    return described({skill, grade: open.state.grade, reasons: [reason]}, {task: open.id})
  }
  const goal = redactAndClip(required(words, 'the goal'))
  const routed = routeOf(goal)
  const grade = flags.grade ? oneOf('--grade', flags.grade.toLowerCase(), grades) : routed.grade
  const skill = skillNamed(flags.skill ?? routed.skill).id
  const overruled = skill !== routed.skill || grade !== routed.grade
  const reasons = overruled
    ? [`Chosen over the router's ${routed.skill}, ${routed.grade}. ${flags.reason ?? ''}`.trim()]
    : routed.reasons
  const gated = grade !== 'light' && recordingState(context.project, context.session).recording === 'on'
  const started = begin(context, {origin: 'command', goal, grade, skill, reasons, gated})
  const spec = started.state.gated || skill === 'plan' ? shownPath(context, scaffoldSpec(started)) : undefined
  const hint =
    !!spec &&
    (started.state.gated ? `Edits wait until ${spec} is filled in.` : `Put the acceptance criteria in ${spec}.`)
  return described(
    {skill, grade: started.state.grade, reasons},
    {task: started.id, spec},
    `Task ${started.id} is open.`,
    hint,
  )
}
