import {titleOf, topModel} from './models.ts'

interface Hop {
  model: string
  effort?: string
}

export type Policy = ({kind: 'role'} & Hop) | {kind: 'ladder'; tier: string}

/**
 * `failed` is a wrong result. `blocked` is the subagent's own word that it cannot go on. `unavailable` is a model that
 * this account cannot use.
 */
export type Outcome = 'passed' | 'failed' | 'blocked' | 'transient' | 'refusal' | 'unavailable'

export interface Attempt extends Hop {
  outcome: Outcome
}

export type Step = ({action: 'dispatch'; reason: string} & Hop) | {action: 'done' | 'stop'; reason: string}

/** How often one hop is repeated after a rate limit, an overload or a turn cap. */
const maxRepeats = 2
/** Where a hop goes when its model has refused or is unavailable, since asking again would not help. */
const standIn: Hop = {model: 'opus', effort: 'high'}

export function standInNotice(model: string): string {
  return `${titleOf(model)} is not available, so the work went to ${titleOf(standIn.model)}.`
}

function rungsOf(policy: Policy): Hop[] {
  if (policy.kind === 'role') return [{model: policy.model, effort: policy.effort}]
  const top = ['medium', 'high', 'xhigh'].map((effort) => ({model: topModel, effort}))
  return [{model: policy.tier}, {model: policy.tier}, ...top]
}

function climb(rungs: Hop[], attempts: Attempt[]): Step {
  const stop = (reason: string): Step => ({action: 'stop', reason})
  const firstTop = rungs.findIndex(({model}) => model === topModel)
  let [rung, repeats, refused, reason] = [0, 0, false, 'This is the first attempt.']
  const unavailable = new Set<string>()
  for (const {model, outcome} of attempts) {
    const name = titleOf(model)
    repeats = outcome === 'transient' ? repeats + 1 : 0
    if (outcome === 'transient') {
      if (repeats > maxRepeats) return stop(`${name} could not be reached ${repeats} times running. Try again later.`)
      reason = 'The failure was transient and says nothing about the work, so the same hop is repeated.'
    } else if (outcome === 'refusal') {
      if (model === standIn.model) return stop(`${name} refused the task, and there is no model to stand in for it.`)
      refused = true
      reason = `${name} refused, and would refuse again, so this hop goes to ${titleOf(standIn.model)}.`
    } else if (outcome === 'unavailable') {
      if (model === standIn.model) return stop(`${name} is not available, and there is no model to stand in for it.`)
      unavailable.add(model)
      reason = 'The last attempt never started.'
    } else {
      if (rungs.length === 1) return stop('The brief gave a wrong result. Mend it, and never send it again unchanged.')
      if (refused && rung >= firstTop)
        return stop(`${titleOf(topModel)} refused the task, and ${name} did not solve it.`)
      if (unavailable.has(topModel))
        return stop(`${titleOf(topModel)} is not available, and ${name} did not solve the task in its place.`)
      refused = false
      rung = Math.max(rung + 1, outcome === 'blocked' ? firstTop : 0)
      if (rung >= rungs.length) return stop('Every rung has been tried. The task or its check may be mis-specified.')
      reason =
        outcome === 'blocked' ? `${name} reported that it is blocked.` : `The check failed after ${name}'s attempt.`
    }
  }
  const hop = rungs[rung] as Hop
  if (unavailable.has(hop.model))
    return {action: 'dispatch', ...standIn, reason: `${reason} ${standInNotice(hop.model)}`}
  return {action: 'dispatch', ...(refused ? standIn : hop), reason}
}

/** What to do next, given how the attempts so far went. A script cannot start a subagent: the agent makes the call. */
export function nextStep(policy: Policy, attempts: Attempt[]): Step {
  if (attempts.at(-1)?.outcome === 'passed') return {action: 'done', reason: 'The step is done.'}
  return climb(rungsOf(policy), attempts)
}
