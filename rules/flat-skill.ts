import {consequence, effectsOn} from '../src/hosts/effects.ts'
import {type HostId, hosts as profiles} from '../src/hosts/hosts.ts'
import {readFrontmatter} from '../src/lint/facts/frontmatter.ts'
import type {Install, Repo} from '../src/lint/model/model.ts'
import {shownEdgesTo} from '../src/lint/model/pointers/meaning.ts'
import {folderOf, joinPath, nameOf} from '../src/lint/source/paths.ts'
import {repoRule} from '../src/rule.ts'
import {observed} from './shared/evidence.ts'
import {commandNames} from './shared/names.ts'
import {bothHosts, skill, skillPath} from './shared/samples.ts'

/** Markdown that lies directly in a folder of skills, and that the install neither uses in another way nor has a command for. */
function looseFiles(repo: Repo, install: Install): string[] {
  const {roots, skills, agents, commands} = install
  const taken = commandNames(install)
  return roots.skills
    .filter((root) => nameOf(root) === 'skills' && !skills.some(({folder}) => folder === root))
    .flatMap((root) => repo.list(root).map((name) => joinPath(root, name)))
    .filter((path) => /\.md$/i.test(path) && !/^[._]|^(?:readme|index|skill)\.|template/i.test(nameOf(path)))
    .filter((path) => ![...agents, ...commands].some((document) => document.path === path))
    .filter((path) => !taken.has(nameOf(path).replace(/\.md$/i, '')))
}

/** It has a skill's frontmatter, and no folder holds the same skill. */
function isLooseSkill(repo: Repo, path: string): boolean {
  if (repo.lookup(path.replace(/\.md$/i, '/SKILL.md')).found !== 'nothing') return false
  if (repo.skills.some(({name}) => `${name}.md` === nameOf(path))) return false
  return readFrontmatter(repo.text(path) ?? '').fields.some(({key}) => key === 'description')
}

/** The loose skills among these files that no skill, agent or command reads as a reference. */
function lostSkills(repo: Repo, paths: string[]): Set<string> {
  const lost = new Set(paths.filter((path) => isLooseSkill(repo, path)))
  if (lost.size === 0) return lost
  for (const {from, target} of shownEdgesTo(repo, lost)) if (from.path !== target.path) lost.delete(target.path)
  return lost
}

export default repoRule({
  name: 'flat-skill',
  severity: 'warning',
  restsOn: 'profile',
  summary: 'A skill is a folder with a SKILL.md, not a Markdown file directly under `skills/`.',
  why: 'Claude Code and Codex pass over `skills/NAME.md` without a word. A file that a skill, an agent or a command sends the model to is not reported, nor is one that has the name of a command.',
  fix: 'Move the file to `skills/NAME/SKILL.md`.',
  evidence: observed('claude', 'codex'),
  check(repo, report) {
    const blind = new Map<string, HostId[]>()
    for (const install of repo.installs) {
      const {host} = install
      if (host === 'unknown' || profiles[host].skills?.loadsFlatFiles || repo.config.hosts?.includes(host) === false)
        continue
      for (const path of looseFiles(repo, install)) blind.set(path, [...(blind.get(path) ?? []), host])
    }
    const lost = lostSkills(repo, [...blind.keys()])
    for (const [file, hosts] of blind) {
      if (!lost.has(file)) continue
      const effects = effectsOn([...new Set(hosts)], 'skill', () => 'drops')
      report({
        file,
        subject: 'no folder',
        message: `This skill is a file with no folder of its own, so ${consequence(effects)}.`,
        hint: `Move it to \`${file.replace(/\.md$/i, '/SKILL.md')}\`.`,
        effects,
        cause: folderOf(file),
      })
    }
  },
  examples: [
    {
      bad: {...bothHosts, 'skills/notes.md': skill('Draft.')},
      good: {'skills/notes.md': null, [skillPath]: skill('Draft.')},
    },
  ],
})
