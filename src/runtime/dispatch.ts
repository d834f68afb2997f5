import {titleOf, topModel} from './models.ts'

export type Policy = {kind: 'elevate'}

export interface Attempt {
  model: string
  outcome: 'passed' | 'failed'
}

export type Step = {action: 'dispatch'; model: string; reason: string} | {action: 'done' | 'inline'; reason: string}

/** What to do next, given how the attempts so far went. A script cannot start a subagent: the agent makes the call. */
export function nextStep(_policy: Policy, attempts: Attempt[]): Step {
  const last = attempts.at(-1)
  if (!last) return {action: 'dispatch', model: topModel, reason: 'Elevation is on.'}
  if (last.outcome === 'passed') return {action: 'done', reason: 'The step is done.'}
  return {action: 'inline', reason: `${titleOf(topModel)} was not available, so this step runs on the session model.`}
}
