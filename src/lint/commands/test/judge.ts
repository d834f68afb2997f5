// Compares what a host did with what the repo holds: one result for each part and each scenario.
import {hosts} from '../../../hosts/hosts.ts'
import type {Invocation} from '../../../hosts-run/invoke.ts'
import {leaksIn, outcomeOf} from '../../../hosts-run/probe.ts'
import type {Conversation, HookRun, Seen} from '../../../hosts-run/trial/trial.ts'
import {textAt} from '../../../shared/json.ts'
import type {Definition} from '../../model/installs/data-parts.ts'
import type {Document, Skill} from '../../model/model.ts'
import type {Result, Verdict} from '../../report/test.ts'
import {isInside, nameOf, pathFrom} from '../../source/paths.ts'
import {absentSetUp, blamesPlugin} from './absent-files.ts'
import {failureOf} from './failure.ts'
import {endsTurn, judgeHook} from './judge-hooks.ts'
import {judgeScenario, scenarioName} from './judge-scenarios.ts'
import {needOf} from './needs.ts'
import {reasonNotToStart} from './not-started.ts'
import {likelyNeedOf, refusalToWork} from './quiet-stops.ts'
import {hasRole, namesOf, type Subject} from './subject.ts'
import {failed, notTried, passed, quoting} from './verdict.ts'

type Toured = Seen & {tour: Conversation}
type Part = Pick<Result, 'kind' | 'name' | 'file' | 'line' | 'column'> & {judge(seen: Toured): Verdict}

const atTop = (file: string): Pick<Result, 'file' | 'line' | 'column'> => ({file, line: 1, column: 1})
const stemOf = (path: string): string => nameOf(path).replace(/(?:\.agent)?\.\w+$/, '')

/** The host's words on one file of the plugin. */
function wordsOn({plugin}: Subject, {errors, remarks}: Conversation, path: string): string | undefined {
  return [...errors, ...remarks].find((text) => text.includes(pathFrom(plugin.folder, path)))
}

function judgeSkill(subject: Subject, {tour, skills: invocations, otherRuns}: Toured, index: number): Verdict {
  const {repo, host, skills, hooks} = subject
  const {title, skills: format} = hosts[host]
  const {main, name, path} = skills[index] as Skill
  const described = skills.map((skill) => ({
    ...namesOf(skill),
    path: skill.path,
    place: skill.folder,
    text: '',
    asked: true,
  }))
  const text = repo.text(main.path) ?? ''
  const own = Object.assign(described[index] as (typeof described)[number], {text})
  const invocation = invocations[index] as Invocation
  const {loaded, cut, reason = ''} = outcomeOf(own, described, invocation)
  if (loaded) return cut ? failed(`${title} cut its text short.`, 'Move detail into references.') : passed
  if (
    main.facts.userOnly &&
    tour.loaded.commands?.some((listed) => listed.split(':').at(-1) === name) &&
    !format?.runsLoadTimeCommands
  )
    return notTried('It is listed, and only a user can invoke it.')
  const blocksPrompt = (run: HookRun): boolean =>
    endsTurn(run) && hasRole(subject, hooks[run.hook] as Definition, 'prompts')
  if (tour.sent.length === 0 || (invocation.sent.length === 0 && otherRuns.some(blocksPrompt)))
    return notTried('A hook blocked the prompt that invokes it.')
  if (reason.startsWith('Shell command failed')) {
    const need = needOf({subject, words: reason, code: text, scripts: []})
    if (need) return notTried(need)
    if (!repo.config.test?.project && !blamesPlugin(subject, reason))
      return notTried(
        quoting(
          'Its load-time command failed in an empty project. Set `test.project` to a sample project in which it can run',
          reason,
        ),
      )
  }
  return failed(quoting(`${title} did not load it`, wordsOn(subject, tour, path) ?? reason))
}

/** Hosts put the plugin's name and the subfolders in front of a name, each in its own way. */
function judgeListed(subject: Subject, {tour}: Toured, {kind, path, facts}: Document): Verdict {
  const {title, commands} = hosts[subject.host]
  const listed = tour.loaded[kind === 'agent' ? 'agents' : 'commands']
  const prefix = subject.install?.format?.prefixed ? `${subject.name}:` : ''
  const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-')
  const isNamed = (item: string): boolean =>
    [stemOf(path), facts.name?.value].some((name) => name && `-${plain(item)}`.endsWith(`-${plain(name)}`))
  // A host with no list of its agents shows their names to the model.
  if (
    (listed ?? tour.sent.filter((text) => text.length < 200)).some((item) => item.startsWith(prefix) && isNamed(item))
  )
    return passed
  const words = wordsOn(subject, tour, path)
  if (kind === 'command' && commands?.secondHand)
    return notTried(
      quoting(
        `${title} converts only some commands that were written for another host, and not this one. A skill would work there`,
        words,
      ),
    )
  if (/^user-invocable: *false/m.test(subject.repo.text(path) ?? ''))
    return notTried('It is hidden from users, so the host does not list it.')
  return listed || tour.sent.length > 0
    ? failed(quoting(`${title} did not load it`, words))
    : notTried('A hook blocked the tour.')
}

function judgeServer(subject: Subject, {tour}: Toured, server: Definition): Verdict {
  const {title} = hosts[subject.host]
  const reason = reasonNotToStart(subject, server, 'server')
  if (reason) return notTried(reason)
  const listed = tour.servers.find(({name}) => name === server.name)
  if (listed?.isStarted) return passed
  const words =
    listed?.words ??
    [...tour.errors, ...tour.remarks].find((text) => text.includes(server.name) && /mcp|server/i.test(text))
  const failure = failureOf(subject, server, words ?? '')
  const need = words && (needOf(failure) ?? likelyNeedOf(failure) ?? refusalToWork(failure) ?? absentSetUp(failure))
  return need
    ? notTried(need)
    : failed(quoting(listed ? `It did not start on ${title}` : `${title} did not load it`, words))
}

function judgeGate({plugin, host, skills}: Subject, seen: Toured): Verdict {
  const terms = plugin.gates.filter((gate) => gate.host !== host).flatMap((gate) => gate.terms)
  const leaksOf = (texts: string[]): string[] => texts.flatMap((text) => leaksIn(text, terms))
  // What the host says with no plugin at all is not the plugin's doing.
  const own = new Set(leaksOf(seen.greeting))
  const sources = [
    {where: 'the tour', sent: seen.tour.sent},
    ...seen.skills.map(({sent}, index) => ({where: `${skills[index]?.path}`, sent})),
  ]
  const [leak] = sources.flatMap(({where, sent}) =>
    leaksOf(sent)
      .filter((text) => !own.has(text))
      .map((text) => `with ${where}: …${text}…`),
  )
  return leak ? failed(`A gated term reached the model on ${hosts[host].title}, ${leak}`) : passed
}

function partsOf(subject: Subject): Part[] {
  const {repo, host, plugin, install, skills, hooks, servers, scenarios} = subject
  const listed = [...(install?.commands ?? []), ...(install?.agents ?? [])]
  const hookName = ({name, group}: Definition): string => `${name} ${textAt(group, 'matcher') ?? ''}`.trim()
  const gated = plugin.documents.find(({gate}) => gate && gate.host !== host)
  const ofHooks = (seen: Toured): Verdict[] => hooks.map((_, index) => judgeHook(subject, seen, index))
  return [
    ...skills.map(
      (skill, index): Part => ({
        kind: 'skill',
        name: skill.name,
        ...atTop(skill.path),
        judge: (seen) => judgeSkill(subject, seen, index),
      }),
    ),
    ...listed.map(
      (item): Part => ({
        kind: item.kind as 'agent' | 'command',
        name: stemOf(item.path),
        ...atTop(item.path),
        judge: (seen) => judgeListed(subject, seen, item),
      }),
    ),
    ...hooks.map(
      (hook, index): Part => ({
        kind: 'hook',
        name: hookName(hook),
        ...repo.locate(hook.path, hook.keys),
        judge: (seen) => judgeHook(subject, seen, index),
      }),
    ),
    ...servers.map(
      (server): Part => ({
        kind: 'server',
        name: server.name,
        ...repo.locate(server.path, server.keys),
        judge: (seen) => judgeServer(subject, seen, server),
      }),
    ),
    ...(plugin.gates.some((gate) => gate.host !== host)
      ? [
          {
            kind: 'gate' as const,
            name: '',
            ...atTop(gated?.path ?? repo.configPath),
            judge: (seen: Toured) => judgeGate(subject, seen),
          },
        ]
      : []),
    ...scenarios.map(
      (scenario, index): Part => ({
        kind: 'scenario',
        name: scenarioName(scenario),
        ...repo.locate(repo.configPath, ['test', 'scenarios', scenario.index]),
        judge: (seen) => judgeScenario(subject, scenario, seen.scenarios[index] as Conversation, ofHooks(seen)),
      }),
    ),
  ]
}

/** What the host could not load, and no part has told of. Each is filed under the file that it names. */
function otherErrors(
  subject: Subject,
  {errors}: Conversation,
  told: Result[],
  home: string,
): (Verdict & Omit<Part, 'judge'>)[] {
  const {repo, plugin, host} = subject
  const files = [...repo.entries.keys()].filter((path) => isInside(path, plugin.folder))
  return [...new Set(errors)].flatMap((words) => {
    const named = files
      .filter((path) => words.includes(pathFrom(plugin.folder, path)))
      .toSorted((a, b) => b.length - a.length)
    const file = named[0] ?? home
    if (named[0] && told.some((result) => result.status === 'failed' && result.file === file)) return []
    return {
      kind: 'file' as const,
      name: pathFrom(plugin.folder, file),
      ...atTop(file),
      ...failed(quoting(`${hosts[host].title} reports`, words)),
    }
  })
}

/** `seen` is a reason where the host was not run. */
export function resultsOf(subject: Subject, seen: Seen | string): Result[] {
  const {repo, host, name, install, skills} = subject
  const {title} = hosts[host]
  const {manifest, listing} = install ?? {}
  const place =
    listing && !manifest
      ? repo.locate(listing.marketplace.path, ['plugins', listing.index])
      : atTop(manifest?.path ?? skills[0]?.path ?? '')
  const common = {host, plugin: name}
  const unseen = (verdict: Verdict, reason: string): Result[] => [
    {...common, kind: 'install', name: '', ...place, ...verdict},
    ...partsOf(subject).map(({judge, ...part}) => ({...common, ...part, ...notTried(reason)})),
  ]
  if (typeof seen === 'string') return unseen(notTried(seen), seen)
  const {tour, refusal} = seen
  if (!tour) return unseen(failed(quoting(`${title} refused the plugin`, refusal)), 'The plugin is not installed.')
  const whole =
    tour.breakdown === undefined ? passed : failed(quoting(`${title} did not get through the tour`, tour.breakdown))
  if (whole !== passed && tour.runs.length === 0) return unseen(whole, 'The tour broke off.')
  const results = partsOf(subject).map(({judge, ...part}) => ({...common, ...part, ...judge({...seen, tour})}))
  return [
    {...common, kind: 'install', name: '', ...place, ...whole},
    ...otherErrors(subject, tour, results, place.file).map((error) => ({...common, ...error})),
    ...results,
  ]
}
