import {type HostEffect, isFatal} from '../../hosts/effects.ts'
import {hosts} from '../../hosts/hosts.ts'
import type {Fix, Related, Report, Rule, Severity} from '../../rule.ts'
import {suggestion} from '../../shared/nearest.ts'
import {UsageError} from '../../shared/usage-error.ts'
import {matcher} from '../config/globs.ts'
import type {Config} from '../config/schema.ts'
import {type Suppression, suppresses} from '../facts/directives.ts'
import {factLoader, type LoadOptions} from '../facts/load.ts'
import {buildModel} from '../model/build.ts'
import type {Document, Model, Release, Repo} from '../model/model.ts'
import {isSetAside} from '../model/roles.ts'
import type {Source} from '../source/source.ts'
import {type Accepted, baselineFilter} from './baseline.ts'
import {byCause, causeOf, inOrder} from './causes.ts'
import {Crash} from './crash.ts'
import {fillInEnds} from './ends.ts'
import type {CommandHint} from './hint.ts'

export interface Finding {
  rule: string
  severity: Severity
  file: string
  line: number
  column: number
  /** The position after the fault. It is the start again where there is no text, as in a missing file. */
  endLine: number
  endColumn: number
  message: string
  hint?: string
  related: Related[]
  /** What each host that loads the file does about it, where that is known. */
  effects?: HostEffect[]
}

/** A finding, with what only the commands need. */
export interface FullFinding extends Finding {
  subject?: string
  cause?: string
  fix?: Fix
  tiedToContent?: boolean
  command?: CommandHint
  /** What this one finding stands for. Fixes and baseline entries belong to the parts. */
  parts?: FullFinding[]
}

export interface Run {
  repo: Repo
  findings: FullFinding[]
}

export interface Job extends LoadOptions {
  source: Source
  config: Config
  configPath: string
  /** The config as it is written. Absent where there is no file. */
  configText?: string
  rules: Rule[]
  /** The config's plugins were left unloaded, so it may name rules that are not here. */
  withoutPlugins?: boolean
  baseline?: Accepted[]
  release?: Release
  /** Gives every skill to every host of the config, whether or not the repo ships it there. */
  everyHost?: boolean
  /** Runs these rules alone, or all of them, opt-in or not. */
  asked?: string[] | 'all'
}

export const configName = 'fable-lint.json'

/** What the user's config says of a rule in a file, if anything. */
export function severityLookup(config: Config): (rule: string, file: string) => Severity | 'off' | undefined {
  const overrides = (config.overrides ?? []).map(({files, rules}) => ({matches: matcher(files), rules})).reverse()
  return (rule, file) => {
    const level =
      overrides.find(({matches, rules}) => rules[rule] && matches(file))?.rules[rule] ?? config.rules?.[rule]
    return level === 'warn' ? 'warning' : level
  }
}

function checkRuleNames({config, configPath, rules}: Job): void {
  const known = rules.map(({name}) => name)
  for (const levels of [config.rules, ...(config.overrides ?? []).map((override) => override.rules)]) {
    const unknown = Object.keys(levels ?? {}).find((name) => !known.includes(name))
    if (unknown !== undefined)
      throw new UsageError(`${configPath}: unknown rule \`${unknown}\`.${suggestion(unknown, known)}`)
  }
}

function runRule(rule: Rule, repo: Repo, cached: Report[]): Report[] {
  if (rule.scope === 'file') return rule.confirm?.(repo, cached) ?? cached
  const reports: Report[] = []
  rule.check(repo, (report) => reports.push(report))
  return reports
}

/** Runs a rule that crashed once more, and watches which file it asks about last. */
function lastFileRead(rule: Rule, repo: Repo, cached: Report[]): string | undefined {
  let last: string | undefined
  const watched = <Value>(path: string, value: Value): Value => {
    last = path
    return value
  }
  for (const document of repo.documents.values()) {
    const {path, facts} = document
    Object.defineProperty(document, 'facts', {get: () => watched(path, facts)})
  }
  const text: Repo['text'] = (path) => watched(path, repo.text(path))
  const bytes: Repo['bytes'] = (path) => watched(path, repo.bytes(path))
  try {
    runRule(rule, {...repo, text, bytes, edges: (from) => watched(from.path, repo.edges(from))}, cached)
  } catch {
    return last
  }
  return undefined
}

function reportsOf(rule: Rule, repo: Repo, cached: Report[]): Report[] {
  try {
    return runRule(rule, repo, cached)
  } catch (error) {
    if (error instanceof UsageError) throw error
    throw new Crash(error, {rule: rule.name, file: lastFileRead(rule, repo, cached)})
  }
}

function placeOf({
  file,
  line = 1,
  column = 1,
  endLine = line,
  endColumn = column,
}: Report): Pick<Finding, 'file' | 'line' | 'column' | 'endLine' | 'endColumn'> {
  // A rule may have moved the start of a report that had an end already.
  const isInOrder = endLine > line || (endLine === line && endColumn > column)
  return isInOrder ? {file, line, column, endLine, endColumn} : {file, line, column, endLine: line, endColumn: column}
}

function joined(partOf: NonNullable<Report['partOf']>, found: Map<Report, FullFinding>): FullFinding {
  const parts = [...found.values()]
  const whole = partOf([...found.keys()])
  const {file, message, hint, command, related = []} = whole
  const severity = parts.some((part) => part.severity === 'error') ? 'error' : 'warning'
  const {rule, fix, effects, cause} = parts.find((part) => part.file === file) ?? (parts[0] as FullFinding)
  return {rule, severity, ...placeOf(whole), message, hint, related, effects, command, fix, cause, parts}
}

/** Whether the config or a flag names the rule, so that its opt-in findings are shown too. */
function isAskedFor(name: string, {asked, config: {rules, overrides = []}}: Job): boolean {
  if (asked) return asked === 'all' || asked.includes(name)
  return [rules, ...overrides.map((override) => override.rules)].some((levels) => levels?.[name])
}

/** A rule that reports on what became of the others' findings needs them to run too. */
function rulesToRun(job: Job): Rule[] {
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

/** The model, with the bookkeeping of one run: which suppressions and baseline entries have been used. */
function startRun(
  model: Model,
  job: Job,
): {repo: Repo; isSuppressed(rule: Rule, report: Report): boolean; isAccepted(finding: FullFinding): boolean} {
  const {source} = job
  const used = new Set<Suppression>()
  const isEdited = (path: string): boolean =>
    (source.past() ?? source).entries.get(path)?.id !== source.entries.get(path)?.id
  const baseline = baselineFilter(model, job.baseline ?? [], isEdited)
  const ruleNames = job.rules.map(({name}) => name)
  const resting = new Set(job.rules.filter(({name, optIn}) => optIn && !isAskedFor(name, job)).map(({name}) => name))
  const repo: Repo = Object.freeze({
    ...model,
    release: job.release,
    configText: job.configText,
    ruleNames,
    staleBaseline: () =>
      baseline.unused().filter(({rule}) => !resting.has(rule) && (!job.withoutPlugins || ruleNames.includes(rule))),
    movedBaseline: baseline.moved,
    idleSuppressions: () =>
      [...model.documents.values()].flatMap(({path, facts}) =>
        facts.suppressions
          .filter((item) => !used.has(item) && !resting.has(item.rule ?? ''))
          .map((item) => ({...item, file: path})),
      ),
  })
  function isSuppressed({name, runsLast}: Rule, {file, line = 1}: Report): boolean {
    const suppression = model.documents
      .get(file)
      ?.facts.suppressions.find((item) => suppresses(item, name, line) && (item.rule || !runsLast))
    if (suppression) used.add(suppression)
    return !!suppression
  }
  return {repo, isSuppressed, isAccepted: baseline.accepts}
}

/** Where the repo names no host, a fault that only some of the likely ones mind may hurt nobody. */
function restsOnGuessedHost(document: Document, effects: HostEffect[] = []): boolean {
  if (!document.skill || document.hostsDeclared || effects.length === 0) return false
  return document.hosts.some((id) => hosts[id].observed && !effects.some((lost) => lost.host === id && isFatal(lost)))
}

/** A skill that no install holds can fail on no host. In one that is set aside, only the config's guards speak unasked. */
function ownSeverity(
  model: Model,
  rule: Rule,
  {file, severity, optIn, brokenByChange, effects}: Report,
  {asked}: Job,
): Severity | 'off' {
  const document = rule.housekeeping ? undefined : model.documents.get(file)
  const isQuiet =
    rule.optIn ||
    optIn ||
    (document && rule.restsOn !== 'config' && isSetAside(document, model.marketplaces.length > 0))
  if (isQuiet && !asked) return 'off'
  const mayHurtNobody = document && (document.skill?.installs.length === 0 || restsOnGuessedHost(document, effects))
  return mayHurtNobody && !brokenByChange ? 'warning' : (severity ?? rule.severity)
}

export async function run(job: Job): Promise<Run> {
  const {source, config} = job
  if (!job.withoutPlugins) checkRuleNames(job)
  const rules = rulesToRun(job)
  const fileRules = rules.filter((rule) => rule.scope === 'file')
  const load = factLoader(source, config, fileRules, job)
  const {model, reports} = await buildModel(source, config, job.configPath, load, job.everyHost)
  job.cache?.save()

  const {repo, isSuppressed, isAccepted} = startRun(model, job)
  const severityOf = severityLookup(config)
  const ignored = matcher(config.ignore)
  const findings: Run['findings'] = []
  const wholes = new Map<NonNullable<Report['partOf']>, Map<Report, FullFinding>>()
  for (const rule of rules.toSorted((a, b) => Number(!!a.runsLast) - Number(!!b.runsLast))) {
    for (const report of reportsOf(rule, repo, reports.get(rule.name) ?? [])) {
      const {file, message, subject, hint, command, related = [], fix, partOf, tiedToContent} = report
      const configured = severityOf(rule.name, file)
      const isForced = configured === 'off' && Array.isArray(job.asked)
      const severity = (isForced ? undefined : configured) ?? ownSeverity(model, rule, report, job)
      if (isSuppressed(rule, report) || ignored(file)) continue
      const effects = report.effects?.length ? report.effects : undefined
      const finding = {
        rule: rule.name,
        severity: severity as Severity,
        ...placeOf(report),
        message,
        subject,
        hint,
        related,
        effects,
        fix,
        command,
        tiedToContent,
        cause: causeOf(rule, report),
      }
      // A baseline entry for a finding that is not shown is still in use.
      if (isAccepted(finding) || severity === 'off' || (job.asked && !isAskedFor(rule.name, job))) continue
      if (partOf) wholes.set(partOf, (wholes.get(partOf) ?? new Map()).set(report, finding))
      else findings.push(finding)
    }
  }
  for (const [partOf, found] of wholes) findings.push(joined(partOf, found))
  fillInEnds(
    findings.flatMap((finding) => [finding, ...(finding.parts ?? [])]),
    model,
    source,
  )
  return {repo, findings: byCause(inOrder(findings), model)}
}
