import {hosts} from '../../../hosts/hosts.ts'
import {canRecord} from '../../../hosts-run/trial/recorder.ts'
import type {Conversation, HookRun, Outcome} from '../../../hosts-run/trial/trial.ts'
import {type Definition, typeOf} from '../../model/installs/data-parts.ts'
import type {Verdict} from '../../report/test.ts'
import {denies} from './judge-hooks.ts'
import {hasRole, type Scenario, type Subject} from './subject.ts'
import {failed, notTried, passed, quoting} from './verdict.ts'

const deeds: Record<Outcome, string> = {blocked: 'blocked it', asks: 'asked the user', allowed: 'allowed it'}

export function scenarioName({run, write, prompt, skill, expect, sees, neverSees}: Scenario): string {
  const action = run ? `run ${run}` : write ? `write ${write}` : prompt ? `prompt ${prompt}` : `skill ${skill}`
  return `${action}: ${[expect, sees && `sees ${sees}`, neverSees && `never sees ${neverSees}`].filter(Boolean).join(', ')}`
}

/** The hold itself denies each permission, and so hides a hook that denies it too. */
function outcomeIn(subject: Subject, {outcome, runs, hookComplaints}: Conversation): Outcome | undefined {
  const isHeeded = (index: number): boolean => !hookComplaints.some(({hook}) => hook === index)
  const deniesPermission = runs.some(
    (run) =>
      subject.hooks.some((hook, index) => index === run.hook && hasRole(subject, hook, 'permits')) &&
      denies(run) &&
      isHeeded(run.hook),
  )
  return outcome !== 'blocked' && deniesPermission ? 'blocked' : outcome
}

function mismatch(
  subject: Subject,
  {expect, sees, neverSees, prompt}: Scenario,
  conversation: Conversation,
): string | undefined {
  const {title} = hosts[subject.host]
  const outcome = outcomeIn(subject, conversation)
  if (expect && outcome && outcome !== expect)
    return quoting(
      `Expected "${expect}", but ${title} ${deeds[outcome]}`,
      outcome === 'allowed' ? '' : conversation.words,
    )
  const promptLines = (prompt ?? '').split('\n').map((line) => line.trim())
  const sent = conversation.sent
    .flatMap((text) => text.split('\n'))
    .filter((line) => !prompt || !promptLines.includes(line.trim()))
    .join('\n')
  const placeOf = (text: string): number => sent.toLowerCase().indexOf(text.toLowerCase())
  if (sees && placeOf(sees) < 0) return `"${sees}" never reached the model on ${title}.`
  const at = neverSees ? placeOf(neverSees) : -1
  if (at < 0) return undefined
  return `"${neverSees}" reached the model on ${title}: …${sent.slice(Math.max(0, at - 30), at + 60).replace(/\s+/g, ' ')}…`
}

/** Whether a hook's event is one that can stop what the scenario does. */
function mayDecide(subject: Subject, {prompt}: Scenario, index: number): boolean {
  const hook = subject.hooks[index] as Definition
  return prompt
    ? hasRole(subject, hook, 'prompts')
    : hasRole(subject, hook, 'guards') || hasRole(subject, hook, 'permits')
}

/** `ofHooks` are the verdicts on the subject's hooks. What a broken or untried hook does to a scenario proves nothing. */
export function judgeScenario(
  subject: Subject,
  scenario: Scenario,
  conversation: Conversation,
  ofHooks: Verdict[],
): Verdict {
  const {title} = hosts[subject.host]
  const {breakdown, words, runs} = conversation
  if (breakdown !== undefined) return failed(quoting(`The conversation broke off on ${title}`, breakdown))
  const outcome = outcomeIn(subject, conversation)
  if (scenario.expect && !outcome) return notTried(quoting(`${title} itself stood in the way`, words))
  if (!scenario.expect && scenario.neverSees && (scenario.run ?? scenario.write) && outcome !== 'blocked')
    return notTried('No hook blocked the call. It is never carried out, so what it would show the model is not known.')
  const wasHeard = runs.some(({hook}) => mayDecide(subject, scenario, hook))
  const hasUnrecorded = subject.hooks.some(
    (hook, index) => typeOf(hook) !== 'command' && mayDecide(subject, scenario, index),
  )
  if (scenario.expect === 'blocked' && outcome === 'blocked' && canRecord && !wasHeard && !hasUnrecorded)
    return failed(quoting(`${title} blocked it, but no hook of this plugin ran`, words))

  const statusOf = ({hook}: HookRun): Verdict['status'] | undefined => ofHooks[hook]?.status
  const isByCrash =
    outcome === 'blocked' &&
    runs.some((run) => run.code && statusOf(run) !== 'passed' && mayDecide(subject, scenario, run.hook)) &&
    !runs.some((run) => denies(run) && statusOf(run) === 'passed')
  const fault =
    scenario.expect && isByCrash
      ? `${title} blocked it only because a hook failed.`
      : mismatch(subject, scenario, conversation)
  if (!fault) return passed

  const isAboutOutcome = !!scenario.expect && (isByCrash || outcome !== scenario.expect)
  const hasFailed = (index: number): boolean => runs.some(({hook, code}) => hook === index && code)
  const untried = subject.hooks.findIndex(
    (hook, index) =>
      ofHooks[index]?.status === 'not-tried' &&
      (hasFailed(index) || typeOf(hook) !== 'command') &&
      (isAboutOutcome ? mayDecide(subject, scenario, index) : hasFailed(index) && !!scenario.sees),
  )
  return untried < 0 ? failed(fault) : notTried(`A hook that bears on this was not tried. ${ofHooks[untried]?.reason}`)
}
