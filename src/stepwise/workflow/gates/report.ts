// What the user is told about the evidence, whatever the agent says of it.
import {join} from 'node:path'
import type {Tree} from '../events.ts'
import {stalePlan} from '../spec/plan.ts'
import {checkKey, isBehaviourRun, type Proof, type TaskState} from '../state.ts'
import type {Task} from '../store/task.ts'
import {uncovered} from './coverage.ts'
import {acrossProse, failingRuns, freshPasses, runsByCheck} from './evidence.ts'
import {ownChanges} from './own-work.ts'
import {checksNothing} from './project-check.ts'
import {weakenedTests} from './test-changes.ts'

function short(text = ''): string {
  const line = text.replace(/(?:\s|\p{Cc})+/gu, ' ')
  return line.length > 100 ? `${line.slice(0, 99)}…` : line
}

function listed(items: string[], separator: string): string {
  const all = [...new Set(items)]
  return [...all.slice(0, 5), ...(all.length > 5 ? [`and ${all.length - 5} more`] : [])].join(separator)
}

function named({command, folder}: Proof): string {
  return `\`${short(command)}\`${folder ? ` in ${short(folder)}/` : ''}`
}

/** Failed checks that gave way to another: by --replaces, or to the same command with more arguments. */
function narrowed(state: TaskState, passes: Proof[]): string[] {
  const replaced = state.evidence
    .filter(({replaces, result}) => replaces && result === 'pass')
    .filter(
      ({replaces}) =>
        !runsByCheck(state)
          .get(replaces ?? '')
          ?.some(({result}) => result === 'pass'),
    )
    .map((proof) => `\`${short(proof.replaces)}\` was replaced by ${named(proof)}`)
  const extended = [...runsByCheck(state)].flatMap(([key, runs]) => {
    const pass =
      runs.at(-1)?.result === 'fail' && passes.find((run) => checkKey(run.command, run.folder).startsWith(`${key} `))
    return pass ? `\`${short(key)}\` failed and was narrowed to ${named(pass)}` : []
  })
  return [...replaced, ...extended]
}

/** One line on what ran, and the reasons to doubt it. */
export function reportOn(task: Task, tree: Tree): {text: string; flags: string[]} {
  const {root} = task.project
  const state = acrossProse(task.state, tree)
  const failures = failingRuns(state, tree.id)
  const exitedWell = freshPasses(state, tree.id)
    .filter(isBehaviourRun)
    .filter((pass) => !failures.some(({command}) => command === pass.command))
  const idle = exitedWell.filter(({command = '', folder = ''}) => checksNothing(join(root, folder), command))
  const passes = exitedWell.filter((pass) => !idle.includes(pass) && !pass.empty)
  const missed = uncovered(root, passes, ownChanges(task, tree))
  // An ambient task spans many pieces of work, and only the present one is reported.
  const recent = {...state, evidence: state.evidence.filter(({at}) => at >= (state.began?.at ?? ''))}
  const flags = [
    ...(state.everBypassed ? [`bypassed${state.bypass ? ` ("${short(state.bypass)}")` : ''}`] : []),
    ...idle.map((pass) => `${named(pass)} cannot fail`),
    ...exitedWell.filter(({empty}) => empty).map((pass) => `${named(pass)} ran no test`),
    ...narrowed(recent, passes),
    ...weakenedTests(root, state, tree).map(short),
    ...missed.map((place) => `no check covered ${short(place)}`),
  ]
  // A failure is not left to stand behind a pass.
  const failed = failures.length > 0 && `${listed(failures.map(named), ', ')} failed.`
  const results = [
    passes.length > 0 && failed,
    passes.length > 0
      ? `${listed(passes.map(named), ', ')} passed${missed.length > 0 ? '' : ' on these files'}.`
      : 'no check has passed on these files.',
    passes.length === 0 && failed,
    flags.length > 0 && `Look at: ${listed(flags, '; ')}.`,
    stalePlan(task),
  ]
  return {text: `Stepwise: ${results.filter(Boolean).join(' ')}`, flags: [...new Set(flags)]}
}
