// Runs the rules for each skill and each plugin, or takes their reports from the cache.
import type {PluginRule, Report, Rule, SkillRule} from '../../rule.ts'
import type {Layout} from '../model/build.ts'
import type {Document, Plugin, Repo} from '../model/model.ts'
import {note, type ReadKind, type Reads, recording} from '../model/reads.ts'
import {digest} from '../source/source.ts'
import {answersTo, layoutAnswers} from './answers.ts'
import type {Cache} from './cache.ts'
import {guarded} from './crash.ts'
import {cacheFor, type Job} from './job.ts'

/** A skill, the other documents of a plugin, or a whole plugin. */
interface Unit {
  name: string
  plugin: Plugin
  documents: Document[]
  judge(): ByRule
}

type ByRule = Record<string, Report[]>

interface Kept {
  reports: ByRule
  /** What the rules read beside the unit's own files, and a digest of what that gave. */
  reads: Reads
  answers: string
  /** Which files they looked for, as JSON. That is not checked, or even parsed, while the repo has the same `paths`. */
  searches: string
  found: string
  paths: string
}

function check<Scoped extends Rule>(
  rules: Scoped[],
  run: (rule: Scoped, report: (report: Report) => void) => void,
): ByRule {
  const byRule: ByRule = {}
  for (const rule of rules) {
    const reports: Report[] = []
    guarded(rule.name, () => run(rule, (report) => reports.push(report)))
    if (reports.length > 0) byRule[rule.name] = reports
  }
  return byRule
}

function unitsOf({documents: all, plugins}: Layout, repo: Repo, rules: Rule[]): Unit[] {
  const skillRules = rules.filter((rule): rule is SkillRule => rule.scope === 'skill')
  const pluginRules = rules.filter((rule): rule is PluginRule => rule.scope === 'plugin')
  const groups = new Map<object, Document[]>()
  for (const document of all.values()) {
    const owner = document.skill ?? document.plugin
    if (!groups.get(owner)?.push(document)) groups.set(owner, [document])
  }
  const ofSkills = [...groups.values()].map((documents) => ({
    name: `skill ${documents[0]?.path}`,
    plugin: (documents[0] as Document).plugin,
    documents,
    judge: () => check(skillRules, (rule, report) => rule.check(repo, report, documents)),
  }))
  const ofPlugins = plugins.map((plugin) => ({
    name: `plugin ${plugin.folder}`,
    plugin,
    documents: plugin.documents,
    judge: () => check(pluginRules, (rule, report) => rule.check(repo, report, plugin)),
  }))
  return [...ofSkills, ...ofPlugins]
}

function keeper(layout: Layout, {source}: Job, cache: Cache): (unit: Unit) => ByRule {
  const {answers, shapeOf} = layoutAnswers(layout, source)
  const paths = answers.paths?.('') as string

  function judgeAnew({judge, documents, plugin}: Unit): Kept {
    const {value: reports, reads: all} = recording(judge)
    const {lookup, list, has, file = [], document = [], ...others} = all
    const own = new Set(documents.map(({path}) => path))
    // The unit's key stands for its own files, and for how its plugin is laid out.
    const isOutside = (path: string): boolean => {
      const found = layout.documents.get(path)
      return found?.plugin !== plugin || found.kind === 'data'
    }
    const reads = {...others, file: file.filter((path) => !own.has(path)), document: document.filter(isOutside)}
    const searches = {...(lookup && {lookup}), ...(list && {list}), ...(has && {has})}
    return {
      reports,
      reads,
      answers: answersTo(reads, answers),
      searches: JSON.stringify(searches),
      found: answersTo(searches, answers),
      paths,
    }
  }

  function holds(kept: Kept): boolean {
    if (kept.answers !== answersTo(kept.reads, answers)) return false
    return kept.paths === paths || kept.found === answersTo(JSON.parse(kept.searches), answers)
  }

  return (unit) => {
    const files = unit.documents.map(({path}) => answers.file?.(path))
    const key = `${unit.name} ${digest(`${shapeOf(unit.plugin)} ${files}`)}`
    const old = cache.get<Kept>(key)
    const kept = old && holds(old) ? old : judgeAnew(unit)
    if (kept !== old || kept.paths !== paths) cache.set(key, {...kept, paths})
    // The whole run has read what its units have.
    for (const [kind, read] of Object.entries(kept.reads)) for (const path of read) note(kind as ReadKind, path)
    return kept.reports
  }
}

/** By rule name. Two plugins may share a file, and what both say of it counts once. */
export function unitReports(layout: Layout, repo: Repo, rules: Rule[], job: Job): Map<string, Report[]> {
  const cache = cacheFor(job, rules)
  const reportsOf = cache ? keeper(layout, job, cache) : (unit: Unit): ByRule => unit.judge()
  const all = new Map<string, Report[]>()
  const firstUnit = new Map<string, Unit>()
  for (const unit of unitsOf(layout, repo, rules)) {
    for (const [rule, reports] of Object.entries(reportsOf(unit))) {
      for (const report of reports) {
        const key = [rule, report.file, report.line, report.column, report.message].join('\0')
        if (!firstUnit.has(key)) firstUnit.set(key, unit)
        if (firstUnit.get(key) === unit && !all.get(rule)?.push(report)) all.set(rule, [report])
      }
    }
  }
  return all
}
