// One set of handlers for every host.
import type {Tree} from '../events.ts'
import {type DetectedHost, selfCommand} from '../neutral.ts'
import {catchUp} from '../records/prompts.ts'
import {learnModel} from '../records/recording.ts'
import {adoptPlan} from '../spec/plan.ts'
import {openProject} from '../store/project.ts'
import {activeTask, sessionTask} from '../store/sessions.ts'
import {noteTree, type Task} from '../store/task.ts'
import {switchOff, switchOn} from '../switch.ts'
import {fingerprint} from '../tree.ts'
import {afterTool} from './after-tool.ts'
import {beforeTool} from './before-tool.ts'
import type {HookEvent, Moment, Reaction} from './event.ts'
import {switchPrompt} from './incoming.ts'
import type {Scene} from './scene.ts'
import {compact, prompt, start} from './session.ts'
import {stop} from './stop.ts'
import {afterStop} from './turn.ts'

const handlers: Record<Moment, (scene: Scene) => Reaction> = {
  start,
  compact,
  prompt,
  before: beforeTool,
  after: afterTool,
  stop,
}

/** What the user changed before a switch is not the work of the turn that passes it on. */
function beginTurn(project: Scene['project'], session: string): void {
  const last = sessionTask(project, session)
  if (!last) return
  const tree = fingerprint(project)
  noteTree(
    activeTask(project, session, last, false, () => tree),
    tree,
    'start',
  )
}

export function react(event: HookEvent, host: DetectedHost): Reaction {
  const project = openProject(event.cwd)
  const [, wanted, models] = (event.moment === 'prompt' && switchPrompt.exec(event.text ?? '')) || []
  const chosen = models
    ?.toLowerCase()
    .split(/[\s,]+/)
    .filter((word) => word && !word.startsWith('-'))
  if (wanted) {
    const records = wanted !== 'enable'
    const {text} = wanted === 'off' ? switchOff(project) : switchOn(project, records, records ? chosen : [])
    if (wanted !== 'off') beginTurn(project, event.session || 'unnamed')
    // A prompt that is blocked is shown as an error, so it goes on to the model, which has only to pass this on.
    return {notice: text, context: text}
  }
  if (!project.on || !event.moment)
    return event.moment === 'start' || event.moment === 'stop' ? {notice: project.problem} : {}

  const session = event.session || 'unnamed'
  const last = sessionTask(project, session)
  let seen: Tree | undefined
  const tree = (): Tree => {
    seen ??= fingerprint(project)
    return seen
  }
  let active: Task | undefined
  const task = (): Task => {
    active ??= activeTask(project, session, last, ['before', 'after', 'stop'].includes(event.moment ?? ''), tree)
    return active
  }
  const {recording, missedPrompt} = learnModel(project, {...event, session})
  const scene: Scene = {
    project,
    event: {...event, session},
    host,
    last,
    task,
    tree,
    recording,
    self: selfCommand(host, !!process.env.CLAUDE_PLUGIN_ROOT),
  }
  const late = recording && missedPrompt && event.moment !== 'prompt' ? catchUp(scene) : undefined
  const reaction = handlers[event.moment](scene)
  if (event.moment === 'stop') afterStop(scene, reaction)
  // The host reports this call only once the user has approved the plan.
  if (recording && event.moment === 'after' && event.tool?.kind === 'plan' && !event.failed)
    adoptPlan(task(), 'the plan that the user approved')
  if (!late || reaction.block || (event.moment !== 'before' && event.moment !== 'after')) return reaction
  return {...reaction, context: [late, reaction.context].filter(Boolean).join('\n')}
}
