import {kit, repoRule, type Skill} from '../src/rule.ts'

const {bothHosts, skill, skillPath} = kit.sample

export default repoRule({
  name: 'duplicate-name',
  severity: 'error',
  summary: 'No two skills of one plugin have the same name.',
  why: 'On Codex the name then invokes neither. Skills of different plugins may share a name.',
  fix: 'Rename one.',
  evidence: kit.observed('codex'),
  check(repo, report) {
    for (const plugin of repo.plugins) {
      const seen = new Map<string, Skill>()
      for (const item of plugin.skills) {
        const {value: name = item.name, line, column} = item.main.facts.name ?? {}
        // Outside a plugin, skills meet only if they lie in one folder.
        const key = plugin.inPlugin ? name : `${kit.folderOf(item.folder)}/${name}`
        const first = seen.get(key)?.main
        if (!first) seen.set(key, item)
        else
          report({
            file: item.main.path,
            line,
            column,
            message: `Another skill here is named \`${name}\` too, so the name is ambiguous${plugin.hosts.includes('codex') ? ' and Codex invokes neither' : ''}.`,
            related: [{file: first.path, line: first.facts.name?.line ?? 1, message: 'the other skill'}],
          })
      }
    }
  },
  examples: [
    {
      bad: {...bothHosts, [skillPath]: skill('Draft.'), 'skills/update/SKILL.md': skill('Update.')},
      good: {'skills/update/SKILL.md': skill('Update.', 'update')},
    },
  ],
})
