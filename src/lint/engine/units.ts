// Runs the rules for each skill and each plugin, or takes their reports from the cache.
import type {PluginRule, Report, Rule, SkillRule} from '../../rule.ts'
import type {Layout} from '../model/build.ts'
import type {Document, Repo} from '../model/model.ts'
import {guarded} from './crash.ts'

type ByRule = Record<string, Report[]>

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

/** The reports on each skill, on the other documents of each plugin, and on each plugin. */
function byUnit({documents: all, plugins}: Layout, repo: Repo, rules: Rule[]): ByRule[] {
  const skillRules = rules.filter((rule): rule is SkillRule => rule.scope === 'skill')
  const pluginRules = rules.filter((rule): rule is PluginRule => rule.scope === 'plugin')
  const pathsOf = (documents: Document[]): string[] => documents.map(({path}) => path)
  const groups = new Map<object, Document[]>()
  for (const document of all.values()) {
    const owner = document.skill ?? document.plugin
    if (!groups.get(owner)?.push(document)) groups.set(owner, [document])
  }
  const ofSkills = [...groups.values()].map((documents) => {
    const {path, plugin} = documents[0] as Document
    const unit = {name: `skill ${path}`, plugin, paths: pathsOf(documents)}
    return repo.keep(unit, () => check(skillRules, (rule, report) => rule.check(repo, report, documents)))
  })
  const ofPlugins = plugins.map((plugin) => {
    const unit = {name: 'plugin', plugin, paths: pathsOf(plugin.documents)}
    return repo.keep(unit, () => check(pluginRules, (rule, report) => rule.check(repo, report, plugin)))
  })
  return [...ofSkills, ...ofPlugins]
}

/** By rule name. Two plugins may share a file, and what both say of it counts once. */
export function unitReports(layout: Layout, repo: Repo, rules: Rule[]): Map<string, Report[]> {
  const all = new Map<string, Report[]>()
  const firstUnit = new Map<string, ByRule>()
  for (const unit of byUnit(layout, repo, rules)) {
    for (const [rule, reports] of Object.entries(unit)) {
      for (const report of reports) {
        const key = [rule, report.file, report.line, report.column, report.message].join('\0')
        if (!firstUnit.has(key)) firstUnit.set(key, unit)
        if (firstUnit.get(key) === unit && !all.get(rule)?.push(report)) all.set(rule, [report])
      }
    }
  }
  return all
}
