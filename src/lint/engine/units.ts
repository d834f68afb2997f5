// Runs the rules for each skill and each plugin, or takes their reports from the cache.
import type {PluginRule, Report, Rule, SkillRule} from '../../rule.ts'
import type {Layout} from '../model/build.ts'
import type {Document, Plugin, Repo} from '../model/model.ts'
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

/** The documents of each skill, and those that lie in none. */
function groupsOf(documents: Document[]): Document[][] {
  const groups = new Map<object | undefined, Document[]>()
  for (const document of documents)
    if (!groups.get(document.skill)?.push(document)) groups.set(document.skill, [document])
  return [...groups.values()]
}

/** The reports on each skill, on the other documents of each plugin, and on each plugin. */
function byUnit({documents: all, plugins}: Layout, repo: Repo, rules: Rule[]): ByRule[] {
  const skillRules = rules.filter((rule): rule is SkillRule => rule.scope === 'skill')
  const pluginRules = rules.filter((rule): rule is PluginRule => rule.scope === 'plugin')
  const pathsOf = (documents: Document[]): string[] => documents.map(({path}) => path)
  const bySkill = (documents: Document[]): ByRule => {
    const {path, plugin} = documents[0] as Document
    const unit = {name: `skill ${path}`, plugin, paths: pathsOf(documents)}
    return repo.keep(unit, () => check(skillRules, (rule, report) => rule.check(repo, report, documents)))
  }
  // A plugin's result holds those of its skills, so a commit looks at the skills of the plugins that it touches alone.
  const byPlugin = (plugin: Plugin): ByRule[] =>
    repo.keep({name: 'plugin', plugin, paths: pathsOf(plugin.documents)}, () => {
      const ofSkills = groupsOf(plugin.documents).map(bySkill)
      const own = check(pluginRules, (rule, report) => rule.check(repo, report, plugin))
      return [...ofSkills, own].filter((reports) => Object.keys(reports).length > 0)
    })
  // The manifests are read before any plugin is known, and belong to none.
  const listed = new Set(plugins)
  const manifests = [...all.values()].filter(({plugin}) => !listed.has(plugin))
  return [...plugins.flatMap(byPlugin), ...groupsOf(manifests).map(bySkill)]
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
