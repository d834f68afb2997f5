// One run: builds the model, asks the rules, and makes findings of their reports.

import type {Report, Rule} from '../../rule.ts'
import {matcher} from '../config/globs.ts'
import {type Suppression, suppresses} from '../facts/directives.ts'
import {buildLayout, type Layout} from '../model/build.ts'
import {withOwnGetters} from '../model/document.ts'
import type {Model, Repo} from '../model/model.ts'
import {extended, lostFilesOf, modelOf} from '../model/view.ts'
import {digest} from '../source/source.ts'
import {baselineFilter} from './baseline.ts'
import {byCause, inOrder} from './causes.ts'
import {guarded} from './crash.ts'
import {fillInEnds} from './ends.ts'
import {fileResults} from './file-results.ts'
import {type FullFinding, placesOf, type Run} from './finding.ts'
import {findingMaker} from './from-report.ts'
import {cacheFor, type Job} from './job.ts'
import {keeper} from './keeper.ts'
import {checkRuleNames, isAskedFor, levelFinder, rulesToRun, rulesWithOptIn} from './levels.ts'
import {unitReports} from './units.ts'

/** What the files say, whichever commit they are compared with. */
export interface Reading {
  layout: Layout
  rules: Rule[]
  /** Those of the file rules, by rule name. */
  reports: Map<string, Report[]>
}

/** The model, with the bookkeeping of one run: which suppressions and baseline entries have been used. */
function startRun(
  model: Model,
  job: Job,
): {repo: Repo; isSuppressed(rule: Rule, report: Report): boolean; isAccepted(finding: FullFinding): boolean} {
  const used = new Set<Suppression>()
  const baseline = baselineFilter(model, job)
  const ruleNames = job.rules.map(({name}) => name)
  const resting = new Set(job.rules.filter(({name, optIn}) => optIn && !isAskedFor(name, job)).map(({name}) => name))
  const repo: Repo = extended(model, {
    release: job.release,
    configText: job.configText,
    ruleNames,
    staleBaseline: () =>
      baseline.unused().filter(({rule}) => !resting.has(rule) && (!job.withoutPlugins || ruleNames.includes(rule))),
    movedBaseline: baseline.moved,
    idleSuppressions: () =>
      [...model.documents.values()]
        .filter(({facts}) => facts.suppressions.length > 0)
        .flatMap(({path, facts}) =>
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

export async function readFiles(job: Job): Promise<Reading> {
  if (!job.withoutPlugins) checkRuleNames(job)
  const rules = rulesToRun(job)
  const {load, reports} = fileResults(job, rules)
  const layout = await buildLayout(job.source, job.config, job.configPath, load, job.everyHost)
  if (rules.some(({isOutside}) => isOutside)) for (const document of layout.documents.values()) withOwnGetters(document)
  return {layout, rules, reports}
}

/** The part of a rule that has the whole repo in view. */
function reportsOf(rule: Rule, repo: Repo, fromUnits: Report[], settings: string): Report[] {
  if (rule.scope !== 'repo' && !rule.confirm) return fromUnits
  function work(): Report[] {
    const reports = [...fromUnits]
    if (rule.scope === 'repo') rule.check(repo, (report) => reports.push(report))
    return rule.confirm?.(repo, reports) ?? reports
  }
  // What these depend on is not known, or is this very run.
  if (rule.isOutside || rule.runsLast) return guarded(rule.name, work)
  const unit = {
    name: `rule ${rule.name} ${settings} ${fromUnits.length && digest(JSON.stringify(fromUnits))}`,
    paths: [],
  }
  return repo.keep(
    unit,
    () => guarded(rule.name, work),
    (reports) => reports.every(({partOf}) => !partOf),
  )
}

/** The source of `job` has to hold the files that were read. Its past may be another. */
export function judge({layout, rules, reports: ofFiles}: Reading, job: Job): Run {
  const cache = cacheFor(job, rules)
  // Once a file is gone, every unit reads the whole repo to learn what became of it, so their results are not worth keeping.
  const keeps = cache && lostFilesOf(job.source).length === 0
  const model = modelOf(layout, job.source, keeps ? keeper(layout, job.source, cache) : (_, work) => work())
  const {repo, isSuppressed, isAccepted} = startRun(model, job)
  const ofUnits = unitReports(layout, repo, rules)
  const [levelOf, ignored, findingOf] = [levelFinder(model, job), matcher(job.config.ignore), findingMaker()]
  const withOptIn = rulesWithOptIn(job, rules)
  // A comment that silences an opt-in finding is in use too.
  const maySilence = ({file}: Report): boolean => !!layout.documents.get(file)?.facts.suppressions.length
  const settings = digest(JSON.stringify([job.config, job.configText]))
  const findings: FullFinding[] = []
  for (const rule of rules.toSorted((a, b) => Number(!!a.runsLast) - Number(!!b.runsLast))) {
    const found = ofFiles.get(rule.name) ?? ofUnits.get(rule.name) ?? []
    const wanted = withOptIn.includes(rule.name) ? found : found.filter((report) => !report.optIn || maySilence(report))
    for (const report of reportsOf(rule, repo, wanted, settings)) {
      if (isSuppressed(rule, report) || ignored(report.file)) continue
      const level = levelOf(rule, report)
      const finding = findingOf(rule, report, level === 'off' ? 'warning' : level)
      // A baseline entry for a finding that is not shown is still in use.
      if (isAccepted(finding) || level === 'off' || (job.asked && !isAskedFor(rule.name, job))) continue
      findings.push(finding)
    }
  }
  return {repo, findings: byCause(inOrder(findings), model)}
}

/** Ends are found last, and only for a report that gives them, since each file with a finding has to be read. */
export function withEnds({repo, findings}: Run, {source}: Job): Run {
  fillInEnds([...new Set([...findings, ...findings.flatMap(placesOf)])], repo, source)
  return {repo, findings}
}

export async function run(job: Job): Promise<Run> {
  return withEnds(judge(await readFiles(job), job), job)
}
