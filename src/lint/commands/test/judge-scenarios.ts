import {hosts} from '../../../hosts/hosts.ts'
import type {Conversation, Outcome} from '../../../hosts-run/trial/trial.ts'
import type {Verdict} from '../../report/test.ts'
import {denies} from './judge-hooks.ts'
import {hasRole, type Scenario, type Subject, typeOf} from './subject.ts'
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
  const sent = conversation.sent.join('\n').replaceAll(prompt ?? '\0', '')
  const placeOf = (text: string): number => sent.toLowerCase().indexOf(text.toLowerCase())
  if (sees && placeOf(sees) < 0) return `"${sees}" never reached the model on ${title}.`
  const at = neverSees ? placeOf(neverSees) : -1
  if (at < 0) return undefined
  return `"${neverSees}" reached the model on ${title}: …${sent.slice(Math.max(0, at - 30), at + 60).replace(/\s+/g, ' ')}…`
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

  const crashed = runs.filter(({code}) => code && code !== 2).map(({hook}) => ofHooks[hook] as Verdict)
  const need = crashed.find(({status}) => status === 'not-tried')?.reason
  if (need) return notTried(`A hook did not work. ${need}`)
  const isByCrash =
    outcome === 'blocked' &&
    runs.some((run) => ofHooks[run.hook]?.status === 'failed' && run.code) &&
    !runs.some((run) => denies(run) && ofHooks[run.hook]?.status === 'passed')
  if (scenario.expect && isByCrash) return failed(`${title} blocked it only because a hook failed.`)

  const fault = mismatch(subject, scenario, conversation)
  if (!fault) return passed
  const unheard = subject.hooks.find(
    (hook, index) =>
      ofHooks[index]?.status === 'not-tried' && hasRole(subject, hook, 'guards') && typeOf(hook) !== 'command',
  )
  const mayDecide = unheard && outcome === 'allowed' && !!scenario.expect && !scenario.prompt
  return mayDecide
    ? notTried(`A hook of the type \`${typeOf(unheard)}\` may decide this, and was not tried.`)
    : failed(fault)
}
