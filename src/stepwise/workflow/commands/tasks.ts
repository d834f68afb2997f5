import {type Flags, oneOf, parseFlags} from '../../../shared/flags.ts'
import {UsageError} from '../../../shared/usage-error.ts'
import {type Goal, grades, heavier} from '../events.ts'
import {failingRuns} from '../gates/evidence.ts'
import {shownPath} from '../neutral.ts'
import {recordingState} from '../records/recording.ts'
import {skillNamed} from '../routing/registry.ts'
import {type Route, route as routeOf} from '../routing/route.ts'
import {passSpecGate} from '../spec/spec-gate.ts'
import {scaffoldSpec} from '../spec/template.ts'
import {failureStreak, isHeld} from '../state.ts'
import {taskLine} from '../status.ts'
import {redactAndClip} from '../store/redact.ts'
import {bind, boundTask, openTask, recentTasks, sessionTask} from '../store/sessions.ts'
import {note, type Task} from '../store/task.ts'
import {fingerprint} from '../tree.ts'
import {chosenTask, openChosen, openOrNew, requireOn, taskFlag} from './chosen-task.ts'
import {type Answer, type Command, type Context, lines, required} from './command.ts'

const options = {...taskFlag, skill: {type: 'string'}, grade: {type: 'string'}, reason: {type: 'string'}} as const
type Action = (words: string[], flags: Flags<typeof options>, context: Context) => Answer

function described(route: Route, more: object = {}, ...text: (string | false | undefined)[]): Answer {
  const {skill: invoke, pack, gates, fallback, next, parallelSafe} = skillNamed(route.skill)
  return {
    data: {...route, invoke, pack, gates, fallback, next, parallelSafe, ...more},
    text: lines(
      ...text,
      `${route.skill}, ${route.grade}: ${invoke === 'stepwise' ? 'use' : `follow ${invoke}, by way of`} the skill stepwise.`,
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

/** Starting afresh sheds nothing: unproven changes, a gate, the grade and failed checks carry over. */
function begin({project, session}: Context, goal: Goal): {started: Task; left?: string} {
  const current = session ? sessionTask(project, session) : boundTask(project)
  const open = current && !current.state.closed ? current : undefined
  if (open && (open.state.origin === 'ambient' || open.state.origin === 'prompt')) {
    note(open, {type: 'goal', ...goal})
    return {started: open}
  }
  const tree = fingerprint(project)
  const owed = open && open.state.baseline !== tree.id ? open.state : undefined
  const held = open && isHeld(open.state)
  const grade = heavier(goal.grade ?? 'light', held || owed ? open?.state.grade : undefined)
  const started = openTask(project, {
    ...goal,
    grade,
    gated: goal.gated || held || owed?.gated,
    session,
    tree,
    baseline: owed?.baseline,
  })
  if (!open) return {started}
  for (const {generation: _, ...proof} of failingRuns(open.state, tree.id)) note(started, {type: 'evidence', ...proof})
  note(open, {type: 'close', outcome: 'left', reason: `Task ${started.id} took its place.`})
  return {started, left: open.id}
}

const start: Action = (words, flags, context) => {
  requireOn(context)
  const goal = redactAndClip(required(words, 'the goal'))
  const routed = routeOf(goal)
  const grade = flags.grade ? oneOf('--grade', flags.grade.toLowerCase(), grades) : routed.grade
  const skill = skillNamed(flags.skill ?? routed.skill).id
  const overruled = skill !== routed.skill || grade !== routed.grade
  const reasons = overruled
    ? [`Chosen over the router's ${routed.skill}, ${routed.grade}. ${flags.reason ?? ''}`.trim()]
    : routed.reasons
  const gated = grade !== 'light' && recordingState(context.project, context.session).recording === 'on'
  const {started, left} = begin(context, {origin: 'command', goal, grade, skill, reasons, gated})
  const waits = passSpecGate(started).length > 0
  const spec = started.state.gated || skill === 'plan' ? shownPath(context, scaffoldSpec(started)) : undefined
  return described(
    {skill, grade: started.state.grade, reasons},
    {task: started.id, spec, left},
    `Task ${started.id} is open${left ? `, in place of the unfinished ${left}` : ''}.`,
    spec && (waits ? `Edits wait until ${spec} is filled in.` : `Put the acceptance criteria in ${spec}.`),
  )
}

const skill: Action = ([name], flags, context) => {
  const [{id}, open] = [skillNamed(name), openOrNew(context, flags.task)]
  if (!flags.reason && id !== open.state.skill) throw new UsageError('Give a --reason for overruling the router.')
  const reason = flags.reason ?? 'As the router suggested.'
  note(open, {type: 'skill', skill: id, reason})
  return described({skill: id, grade: open.state.grade, reasons: [reason]}, {task: open.id})
}

const list: Action = (_words, _flags, {project}) => {
  const tasks = [...recentTasks(project)].map(({id, state}) => ({
    id,
    goal: state.goal,
    grade: state.grade,
    state: state.closed?.outcome ?? 'open',
  }))
  const rows = tasks.map(
    ({id, state, grade, goal}) => `${id}  ${state.padEnd(4)}  ${grade.padEnd(8)}  ${goal.split('\n')[0]?.slice(0, 70)}`,
  )
  return {data: {tasks}, text: lines(rows) || 'There are no tasks.'}
}

/** A gated task ends only through its gates or a bypass, so that no edit gets round the spec unrecorded. */
function refuseGated(task?: Task): void {
  if (task && isHeld(task.state))
    throw new UsageError(
      `Task ${task.id} needs its spec. Finish it, or ask the user for: stepwise bypass REASON. A task that a prompt opened ends with the turn if you edit nothing.`,
    )
}

const resume: Action = (words, _flags, context) => {
  const [own, wanted] = [openChosen(context), openChosen(context, required(words, "the task's id")) as Task]
  if (own?.id !== wanted.id && !wanted.state.gated) refuseGated(own)
  bind(wanted, context.session)
  return {data: {task: wanted.id}, text: taskLine(wanted) ?? `Task ${wanted.id} is this session's now.`}
}

const leave: Action = (words, flags, context) => {
  const [reason, open] = [required(words, 'the reason'), openChosen(context, flags.task)]
  if (!open) throw new UsageError('No task is open.')
  refuseGated(open)
  note(open, {type: 'close', outcome: 'left', reason, tree: open.state.baseline})
  return {data: {task: open.id, done: false}, text: `Task ${open.id} has ended, and is not done. Tell the user why.`}
}

export const task: Command = (args, context) => {
  const {flags, words} = parseFlags(args, options)
  const actions = {start, skill, list, resume, leave}
  return actions[oneOf('task', words.shift(), Object.keys(actions) as (keyof typeof actions)[])](words, flags, context)
}
