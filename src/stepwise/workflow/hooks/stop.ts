import {shellQuote} from '../../../shared/shell-quote.ts'
import {closingChecks} from '../check-line.ts'
import type {Tree, Unheard} from '../events.ts'
import {evidenceFindings, failingRuns} from '../gates/evidence.ts'
import {wroteCode} from '../gates/own-work.ts'
import {projectCheck} from '../gates/project-check.ts'
import {reportOn} from '../gates/report.ts'
import type {DetectedHost} from '../neutral.ts'
import {criterionChecks, readSpec} from '../spec/spec-gate.ts'
import {beganThisTurn, isBehaviourRun} from '../state.ts'
import {checksum} from '../store/digest.ts'
import {findTask} from '../store/sessions.ts'
import {note, noteTree, type Task} from '../store/task.ts'
import type {Reaction} from './event.ts'
import type {Scene} from './scene.ts'

const hostsThatReport: DetectedHost[] = ['claude', 'codex', 'copilot', 'gemini']

const whyUnheard: Record<Unheard['why'], string> = {
  hidden: 'ran, but a pipe or a later command hid its exit status',
  unreported: 'ran, but the host did not report its exit status',
  empty: 'ran no test, so it proves nothing',
}

/** A failing check, the criteria, one that proved nothing, the last check, or the project's own tests. */
function lineToRun({self, host}: Scene, task: Task, tree: Tree): string {
  const {project, state} = task
  const [failing] = failingRuns(state, tree.id)
  if (!failing && criterionChecks(readSpec(task)).length > 0) return `${self} verify`
  const {unheard} = state.turn ?? {}
  if (!failing && unheard?.why === 'empty') return `${self} verify -- COMMAND`
  const {command, folder} = failing ?? unheard ?? state.evidence.findLast(isBehaviourRun) ?? {}
  const usable = command && !/\[(?:redacted|cut)\]/.test(command)
  const line = usable ? command : (projectCheck(project.root) ?? 'COMMAND')
  const where = usable && folder ? ` (in ${folder})` : ''
  // A plain command needs no permission of its own, where the host says how it ended.
  const isHeard =
    hostsThatReport.includes(host) &&
    unheard?.why !== 'unreported' &&
    closingChecks(line, () => false).checks.length > 0
  if (isHeard) return line + where
  return `${self} verify -- ${/^[\w./-]+(?: [\w./:=-]+)*$/.test(line) ? line : shellQuote(line)}${where}`
}

/** The line for the user, once for each result, if this turn changed code. */
function report(task: Task, tree: Tree): string | undefined {
  if (!wroteCode(task, tree)) return undefined
  const {text, flags} = reportOn(task, tree)
  const key = checksum(`${tree.code} ${text}`)
  if (key === task.state.reported) return undefined
  note(task, {type: 'report', key, text, flags})
  return text
}

/** A command after `done`, such as a commit, opens an empty task. The turn's work is then in the one before it. */
function taskToReport(task: Task, tree: Tree): Task {
  const {origin, turn, baseline, session} = task.state
  if (origin !== 'ambient' || turn?.startedAt || baseline !== tree.id) return task
  return findTask(task.project, ({state}) => state.session === session && state.closed?.tree === tree.id, 3) ?? task
}

export function stop(scene: Scene): Reaction {
  const {event, last, recording} = scene
  const tree = scene.tree()
  // The last word on a finished task belongs with it.
  const task = last?.state.closed?.tree === tree.id ? last : scene.task()
  if (recording && event.text) note(task, {type: 'reply', text: event.text})
  const {state} = task
  if (state.closed) return {notice: report(task, tree)}
  const findings = state.baseline === tree.id || state.bypass ? [] : evidenceFindings(state, tree)
  const isOwed = findings.length > 0 && wroteCode(task, tree)
  noteTree(task, tree, findings.length === 0 || (!isOwed && beganThisTurn(state)) ? 'settled' : undefined)
  // The check that is running will bring the agent back.
  const running = event.isWaiting && findings.length > 0 && state.background?.find((run) => run.tree === tree.id)
  if (running)
    return {
      notice: `Stepwise: no check has passed yet. \`${running.commands.join(' && ')}\` was started in the background.`,
    }
  if (!isOwed || event.mayNotBlock || state.blocked.stop === tree.id)
    return {notice: report(taskToReport(task, tree), tree)}
  const {unheard} = state.turn ?? {}
  const text = [
    ...findings.map(({message}) => message),
    ...(unheard ? [`\`${unheard.command}\` ${whyUnheard[unheard.why]}.`] : []),
  ].join(' ')
  note(task, {type: 'block', gate: 'stop', key: tree.id, text})
  return {
    block: `${text} Run: ${lineToRun(scene, task, tree)}\nIf nothing can check this change, tell the user that it is unverified.`,
  }
}
