// Which rules run, and at which level each of their findings is shown.
import {type HostEffect, isFailure, isFatal} from '../../hosts/effects.ts'
import {type HostId, hosts} from '../../hosts/hosts.ts'
import type {Report, Rule, Severity} from '../../rule.ts'
import {suggestion} from '../../shared/nearest.ts'
import {UsageError} from '../../shared/usage-error.ts'
import {severityLookup} from '../config/severity.ts'
import {isEdited} from '../model/git/new-lines.ts'
import {
  hurtsOnlyBorrowers,
  isSetAside,
  mayInstallOtherwise,
  showsUseOf,
  whyUnoffered,
} from '../model/installs/offered.ts'
import type {Document, Model} from '../model/model.ts'
import type {Job} from './job.ts'

export function checkRuleNames({config, configPath, rules}: Job): void {
  const known = rules.map(({name}) => name)
  for (const levels of [config.rules, ...(config.overrides ?? []).map((override) => override.rules)]) {
    const unknown = Object.keys(levels ?? {}).find((name) => !known.includes(name))
    if (unknown !== undefined)
      throw new UsageError(`${configPath}: unknown rule \`${unknown}\`.${suggestion(unknown, known)}`)
  }
}

/** Whether the config or a flag names the rule, so that its opt-in findings are shown too. */
export function isAskedFor(name: string, {asked, config: {rules, overrides = []}}: Job): boolean {
  if (asked) return asked === 'all' || asked.includes(name)
  return [rules, ...overrides.map((override) => override.rules)].some((levels) => levels?.[name])
}

/** A rule that reports on what became of the others' findings needs them to run too. */
export function rulesToRun(job: Job): Rule[] {
  const {rules, asked} = job
  const unknown = Array.isArray(asked) ? asked.find((name) => !rules.some((rule) => rule.name === name)) : undefined
  if (unknown !== undefined)
    throw new UsageError(
      `--rule: unknown rule \`${unknown}\`.${suggestion(
        unknown,
        rules.map(({name}) => name),
      )}`,
    )
  const needsOthers = rules.some(({name, runsLast}) => runsLast && Array.isArray(asked) && asked.includes(name))
  return rules.filter(({name, optIn}) => isAskedFor(name, job) || (!optIn && (!asked || needsOthers)))
}

/**
 * Where the repo names no host, a skill that only some of the likely ones drop may be lost to nobody. A skill whose
 * frontmatter has long been ignored is in use all the same.
 */
function restsOnGuessedHost(document: Document, effects: HostEffect[], isOld: () => boolean): boolean {
  if (!document.skill || document.hostsDeclared || effects.length === 0) return false
  const losses = effects.filter((lost) => isFatal(lost) && (lost.effect === 'drops' || !isOld()))
  return document.hosts.some((id) => hosts[id].observed && !losses.some(({host}) => host === id))
}

/** The repo shows which of its likely hosts it is used with, and the fault breaks the skill only on others. */
function sparesHostsInUse(model: Model, document: Document, failing: HostId[]): boolean {
  const inUse = document.hosts.filter((host) => hosts[host].observed && showsUseOf(model, host))
  return failing.length > 0 && inUse.length > 0 && !inUse.some((host) => failing.includes(host))
}

type Level = Severity | 'off'

/** Where a file lies, as far as that lessens what a fault in it costs a user. */
type Place = 'shipped' | 'uncertain' | 'unlisted' | 'unused'

/** What becomes of an error and of a warning in each place. */
const levelsIn: Record<Place, Record<Severity, Level>> = {
  shipped: {error: 'error', warning: 'warning'},
  // The repo's own tooling, a host or an install that is only guessed, or a place that the user has asked about.
  uncertain: {error: 'warning', warning: 'warning'},
  // A plugin that the repo's marketplace leaves out.
  unlisted: {error: 'warning', warning: 'off'},
  // An old file of such a plugin, an old fault that spares the hosts in use, or a skill that no host loads.
  // The rules about the whole repo say why it is not loaded.
  unused: {error: 'off', warning: 'off'},
}

/** The user's config or plugin says what this rule demands. */
export const isUsersOwnRule = ({restsOn, isOutside}: Rule): boolean => restsOn === 'config' || !!isOutside

/**
 * Whether a fault may have a lower level for being old. A run that guards a change gives no such credit, so that the
 * commits which it compares have the same levels.
 */
function countsAsOld(model: Model, {file, related = []}: Report, job: Job): boolean {
  if (job.guardsChange || job.release || model.lostFiles().length > 0) return false
  return ![file, ...related.map((place) => place.file)].some((path) => isEdited(model, path))
}

function placeOf(model: Model, rule: Rule, report: Report, job: Job): Place {
  const {asked, config} = job
  const {file, effects = []} = report
  // A link has the hosts of the file that it leads to.
  const document = model.documents.get(file) ?? model.documents.get(model.lookup(file).path)
  if (document?.skill?.installs.length === 0)
    return isUsersOwnRule(rule) || asked || rule.scope === 'repo' ? 'uncertain' : 'unused'
  const failing = effects.filter(isFailure).map(({host}) => host)
  const unoffered = isUsersOwnRule(rule) ? undefined : whyUnoffered(model, file, failing)
  const isOld = (): boolean => countsAsOld(model, report, job)
  if (unoffered === 'unlisted' && !asked) return isOld() ? 'unused' : 'unlisted'
  const isListedHost = failing.some((host) => config.hosts?.includes(host))
  if (document && restsOnGuessedHost(document, effects, isOld))
    return !asked && sparesHostsInUse(model, document, failing) && isOld() ? 'unused' : 'uncertain'
  if (unoffered || (document && !isListedHost && hurtsOnlyBorrowers(model, document, failing))) return 'uncertain'
  // A skill is read by a host, however it gets there.
  if (document?.skill || config.hosts || isUsersOwnRule(rule)) return 'shipped'
  return isOld() && mayInstallOtherwise(model, file, failing) ? 'uncertain' : 'shipped'
}

/** Only what the repo ships can fail for its users, so a fault elsewhere has a lower level than its rule gives it. */
function ownSeverity(model: Model, rule: Rule, report: Report, job: Job): Level {
  const {file, optIn, whenOld, brokenByChange, effects, related = []} = report
  const isShownOnRequest = whenOld === 'off' && !!job.asked
  const forAge = whenOld && !isShownOnRequest && countsAsOld(model, report, job) ? whenOld : undefined
  const severity = forAge ?? report.severity ?? rule.severity
  if (severity === 'off' || ((rule.optIn || optIn) && !job.asked)) return 'off'
  const document = model.documents.get(file)
  const isUsedByHost = !!document || model.links.has(file) || related.length > 0 || !!effects?.length
  // A file that no host reads, follows or runs, such as one that stops a checkout, matters wherever it lies.
  if (rule.housekeeping || !isUsedByHost) return severity
  // Retired work and samples are held only to the config's guards, and to what this change breaks in them.
  if (document && isSetAside(document, model.marketplaces.length > 0) && rule.restsOn !== 'config' && !job.asked)
    return brokenByChange ? 'warning' : 'off'
  return brokenByChange ? severity : levelsIn[placeOf(model, rule, report, job)][severity]
}

/** Gives the level of a report: the config's, or else the rule's own. */
export function levelFinder(model: Model, job: Job): (rule: Rule, report: Report) => Severity | 'off' {
  const severityOf = severityLookup(job.config)
  return (rule, report) => {
    const configured = severityOf(rule.name, report.file)
    const isForced = configured === 'off' && Array.isArray(job.asked)
    return (isForced ? undefined : configured) ?? ownSeverity(model, rule, report, job)
  }
}

/** The rules whose opt-in findings count: they are shown, or the baseline may have an entry for one. */
export function rulesWithOptIn(job: Job, rules: Rule[]): string[] {
  const accepted = new Set(job.baseline?.map(({rule}) => rule))
  return rules
    .filter(({name, isOutside}) => isOutside || accepted.has(name) || isAskedFor(name, job))
    .map(({name}) => name)
}
