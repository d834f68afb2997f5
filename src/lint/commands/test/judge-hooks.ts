// The verdict on each hook, from its recorded runs and from what the host made of them.
import {hosts} from '../../../hosts/hosts.ts'
import {canRecord, hookIn} from '../../../hosts-run/trial/recorder.ts'
import type {Conversation, HookComplaint, HookRun, Seen} from '../../../hosts-run/trial/trial.ts'
import {valueAt} from '../../../shared/json.ts'
import {type Definition, typeOf} from '../../model/installs/data-parts.ts'
import type {Verdict} from '../../report/test.ts'
import {isAboutScript, isAboutUsersFile} from './absent-files.ts'
import {type Failure, failureOf, ownLastMessage} from './failure.ts'
import {checksOwnFile, needOf} from './needs.ts'
import {reasonNotToStart, reasonToFail} from './not-started.ts'
import {likelyNeedOf, refusalToWork} from './quiet-stops.ts'
import {hasRole, type Subject} from './subject.ts'
import {failed, notTried, passed, quoting} from './verdict.ts'

/** A hook that has sent the model back this often in one conversation does not mean to stop. */
const loopLength = 8

/** A shell, grep, Python and Perl also exit with 2 for a file that they cannot read, and jq and argparse for a wrong call. */
const brokenCall =
  /^(?:\/.*\/)?(?:\w*sh|grep|python[\d.]*|[\w.-]+\.sh: (?:line )?\d+): .*(?:No such file|can(?:not|'t) open|[Ss]yntax error|Bad substitution|Illegal option|parameter not set)|^jq: error|^Can't (?:locate|open perl)|^usage: \S+\.\w+\b|^\S+: error: .*argument/

/** It meant to stop something, however it said so. */
export function denies({code, stdout}: HookRun): boolean {
  return code === 2 || /"(?:permission_?[dD]ecision|decision|behavior)"\s*:\s*"(?:deny|block)"/.test(stdout)
}

/** It meant to keep a prompt from the model. */
export const endsTurn = (run: HookRun): boolean => denies(run) || /"continue"\s*:\s*false/.test(run.stdout)

/** A run of plain words from the start of the context that it printed. Hosts escape and cut the rest. */
function contextOf(run: HookRun): string | undefined {
  // A host may show only the reason of an answer that blocks.
  if (endsTurn(run)) return undefined
  const written = /"additional_?[cC]ontext"\s*:\s*"((?:[^"\\]|\\.){0,200})/.exec(run.stdout)?.[1]
  return written
    ?.replace(/\\(?:u....|.)/g, '\n')
    .match(/[\w ]{4,}/g)
    ?.toSorted((a, b) => b.length - a.length)[0]
    ?.trim()
}

interface Evidence {
  subject: Subject
  hook: Definition
  title: string
  /** Each conversation, with this hook's runs in it. */
  conversations: Conversation[]
  runs: HookRun[]
  complaints: HookComplaint[]
}

/** Where the host does not name the hook, it is known by its event and by what it printed. */
function isAbout(complaint: HookComplaint, {name}: Definition, index: number, runs: HookRun[]): boolean {
  const named = complaint.hook ?? hookIn(complaint.words)
  if (named !== undefined) return named === index
  const isTimeout = /timed out/.test(complaint.words)
  const fits = (run: HookRun): boolean =>
    isTimeout ? run.code === undefined : !!run.stdout && run.stdout === complaint.stdout
  return complaint.event?.toLowerCase() === name.toLowerCase() && runs.some(fits)
}

/** Exit code 2 is a denial, unless a program that the hook ran gave it for a fault. */
function judgeDenial(failure: Failure): Verdict | undefined {
  const lines = failure.words.trim().split('\n')
  const complaints = lines.filter((line) => brokenCall.test(line))
  if (complaints.length === 0) return passed
  // A guard may look for a file of the project, and deny in its own words when that is not there.
  if (ownLastMessage(failure) !== lines.at(-1) || !complaints.every((line) => isAboutUsersFile(failure.subject, line)))
    return undefined
  const script = complaints.find(isAboutScript)
  return script ? notTried(quoting('It needs a script that the plugin does not have', script)) : passed
}

/** A hook that can block may have meant to, with the wrong exit code. One that has run well at other times lacks nothing. */
function unstatedNeed({subject, hook, runs}: Evidence, failure: Failure): string | undefined {
  const canBlock = (['guards', 'permits', 'prompts', 'stops'] as const).some((role) => hasRole(subject, hook, role))
  if (!canBlock) return likelyNeedOf(failure) ?? refusalToWork(failure)
  return runs.some(({code}) => code === 0) ? undefined : likelyNeedOf(failure)
}

function crash(evidence: Evidence): Verdict | undefined {
  const {subject, hook, title, runs} = evidence
  const hint =
    'Run `fable-lint` for faults in its command. If it needs files or variables that a user would have, give them under `test.project` and `test.env`.'
  const verdicts = runs.map(({code, stderr, stdout}) => {
    if (!code) return passed
    const failure = failureOf(subject, hook, stderr + stdout)
    const denial = code === 2 && judgeDenial({...failure, words: stderr})
    if (denial) return denial
    const need = checksOwnFile(hook.path, failure) ?? needOf(failure) ?? unstatedNeed(evidence, failure)
    return need ? notTried(need) : failed(quoting(`It exited with ${code} on ${title}`, stderr || stdout), hint)
  })
  return verdicts.find(({status}) => status === 'failed') ?? verdicts.find((verdict) => verdict !== passed)
}

function refusedOutput({hook, title, complaints: [complaint]}: Evidence): Verdict | undefined {
  if (valueAt(hook.value, 'async') && complaint?.words.includes('timed out'))
    return notTried('It was still running in the background when the tour ended.')
  return complaint && failed(quoting(`${title} treated the hook as failed`, complaint.words))
}

function idleDenial({subject, hook, title, conversations}: Evidence): Verdict | undefined {
  const idle = conversations.find(
    ({runs, wasGuarded, outcome, words}) => runs.some(denies) && !wasGuarded && (!!outcome || !words),
  )
  const run = idle?.runs.find(denies)
  if (!run || !hasRole(subject, hook, 'guards')) return undefined
  const hint = valueAt(hook.value, 'async')
    ? 'An `async` hook cannot block.'
    : 'Print the JSON and nothing else, or exit with 2 and give the reason on standard error.'
  return failed(
    quoting(`It denied a tool call, and ${title} let the call go ahead. Its answer was`, run.stdout || run.stderr),
    hint,
  )
}

function lostContext({subject, hook, title, conversations}: Evidence): Verdict | undefined {
  if (!hasRole(subject, hook, 'informs') || valueAt(hook.value, 'async')) return undefined
  const heard = conversations.filter(
    ({sent, wasGuarded}) => sent.length > 0 && !(wasGuarded && hasRole(subject, hook, 'guards')),
  )
  const arrivals = heard.flatMap(({runs, sent}) =>
    runs.flatMap((run) => contextOf(run) ?? []).map((text) => sent.some((item) => item.includes(text))),
  )
  if (arrivals.length === 0 || arrivals.includes(true)) return undefined
  const run = heard.flatMap(({runs}) => runs).find(contextOf)
  return failed(quoting(`Its context never reached the model on ${title}. Its answer was`, run?.stdout))
}

function endlessStop({subject, hook, title, conversations}: Evidence): Verdict | undefined {
  const loops = ({runs}: Conversation): boolean =>
    runs.some((_, start) => runs.slice(start, start + loopLength).filter(denies).length === loopLength)
  if (!hasRole(subject, hook, 'stops') || !conversations.some(loops)) return undefined
  return failed(
    `It sent the model back to work ${loopLength} times in a row on ${title}.`,
    'Let the turn end when `stop_hook_active` is true.',
  )
}

/** A file may serve several hosts, each with events of its own. It is a fault only where this host has none of them. */
function foreignEvent({subject: {host, hooks}, hook, title}: Evidence): Verdict | undefined {
  const isOwn = ({name}: Definition): boolean => !!hosts[host].hooks?.events.includes(name)
  if (isOwn(hook)) return undefined
  const isOthers = Object.values(hosts).some((profile) => profile.hooks?.events.includes(hook.name))
  const isServed = hooks.some((other) => other.path === hook.path && isOwn(other))
  const reason = `${title} has no event ${hook.name}.`
  return isOthers && isServed ? notTried(reason) : failed(reason)
}

/** For a hook that was never seen to run. */
function whyNoRun(evidence: Evidence, index: number, {loaded, remarks, errors}: Conversation): Verdict {
  const {subject, hook, title} = evidence
  const type = typeOf(hook)
  const words = [...errors, ...remarks].find(
    (text) => text.includes(hook.path) || (/hook/i.test(text) && text.includes(type === 'command' ? hook.name : type)),
  )
  if (!hosts[subject.host].hooks?.handlerTypes?.includes(type))
    return failed(quoting(`${title} runs no hook of the type \`${type}\``, words))
  const complaint = subject.hooks.some((other) => other !== hook && other.name === hook.name)
    ? undefined
    : evidence.conversations[0]?.hookComplaints.find(({event}) => event === hook.name)
  if (complaint) return failed(quoting(`${title} could not run it`, complaint.words))
  if (type !== 'command') return notTried("It needs a real model's judgement.")
  if (!canRecord) return notTried('Hooks are not recorded on Windows.')
  if (loaded.hooks && !loaded.hooks.some((command) => hookIn(command) === index))
    return failed(quoting(`${title} did not load it`, words))
  return notTried('Not exercised: nothing in the tour or the scenarios fired it.')
}

export function judgeHook(
  subject: Subject,
  {tour, scenarios, otherRuns}: Seen & {tour: Conversation},
  index: number,
): Verdict {
  const hook = subject.hooks[index] as Definition
  const own = (runs: HookRun[]): HookRun[] => runs.filter((run) => run.hook === index)
  const conversations = [tour, ...scenarios].map((item) => ({...item, runs: own(item.runs)}))
  const evidence: Evidence = {
    subject,
    hook,
    title: hosts[subject.host].title,
    conversations,
    runs: [...conversations.flatMap(({runs}) => runs), ...own(otherRuns)],
    complaints: conversations.flatMap(({hookComplaints, runs}) =>
      hookComplaints.filter((item) => isAbout(item, hook, index, runs)),
    ),
  }
  if (evidence.runs.length > 0)
    return (
      crash(evidence) ??
      refusedOutput(evidence) ??
      idleDenial(evidence) ??
      lostContext(evidence) ??
      endlessStop(evidence) ??
      passed
    )
  const [fault, need] = [reasonToFail(subject, hook), reasonNotToStart(subject, hook, 'hook')]
  return foreignEvent(evidence) ?? (fault ? failed(fault) : need ? notTried(need) : whyNoRun(evidence, index, tour))
}
