import type {HostEffect} from '../src/hosts/effects.ts'
import {hosts as profiles} from '../src/hosts/hosts.ts'
import type {Skill} from '../src/lint/model/model.ts'
import {folderOf, isInside} from '../src/lint/source/paths.ts'
import {pluginRule} from '../src/rule.ts'
import {observed} from './shared/evidence.ts'
import {stated} from './shared/frontmatter.ts'
import {bothHosts, skill, skillPath} from './shared/samples.ts'

const nameOf = ({main, name}: Skill): string => main.facts.name?.value ?? name

/** A skill in another skill's folder is most often a vendored copy that nobody means to invoke. */
const isVendored = (item: Skill, skills: Skill[]): boolean =>
  skills.some(({folder}) => folder !== '' && folder !== item.folder && isInside(item.folder, folder))

export default pluginRule({
  name: 'duplicate-name',
  severity: 'error',
  restsOn: 'profile',
  summary: 'No two skills that a host loads together have the same name.',
  why: 'On Codex the name then invokes neither, and most other hosts keep one of the two. Skills of different plugins may share a name. It is a warning where both lie inside other skills, as vendored copies do. The folder may be the source of a build, so until you set `hosts`, a plain run shows an old clash only on request. Where the repo names no such host, this is reported only if the config or a flag asks for this rule.',
  fix: 'Rename one.',
  evidence: observed('codex'),
  check(repo, report, {installs}) {
    const clashes = new Map<Skill, {first: Skill; effects: HostEffect[]; areVendored: boolean}>()
    for (const {skills, entry, host, likely} of installs) {
      const seen = new Map<string, Skill>()
      for (const item of skills) {
        // Skills that are installed one by one meet only if they lie in one folder.
        const key = `${entry === 'alone' ? folderOf(item.folder) : ''}/${nameOf(item)}`
        const first = seen.get(key) ?? item
        seen.set(key, first)
        if (first === item) continue
        const areVendored = isVendored(first, skills) && isVendored(item, skills)
        const clash = clashes.get(item) ?? {first, effects: [], areVendored}
        clashes.set(item, clash)
        const lost = host !== 'unknown' && !likely && item.main.hosts.includes(host) && profiles[host].skills?.sameName
        if (lost) clash.effects.push({host, effect: 'drops', item: 'skill'})
      }
    }
    for (const [item, {first, effects, areVendored}] of clashes)
      report({
        file: item.main.path,
        line: item.main.facts.name?.line,
        column: item.main.facts.name?.column,
        subject: nameOf(item),
        ...stated(`Another skill here is named \`${nameOf(item)}\` too`, effects, ', so the name is ambiguous'),
        related: [{file: first.main.path, line: first.main.facts.name?.line ?? 1, message: 'the other skill'}],
        severity: effects.length > 0 && !areVendored ? undefined : 'warning',
        whenOld: repo.config.hosts ? undefined : 'off',
        optIn: effects.length === 0,
        effects,
      })
  },
  examples: [
    {
      bad: {...bothHosts, [skillPath]: skill('Draft.'), 'skills/update/SKILL.md': skill('Update.')},
      good: {'skills/update/SKILL.md': skill('Update.', 'update')},
    },
  ],
})
