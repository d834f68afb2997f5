import {kit, repoRule} from '../src/rule.ts'

const {json, skill, skillPath} = kit.sample
const at = (version: string): Record<string, string> => ({'.claude-plugin/plugin.json': json({name: 'kit', version})})

export default repoRule({
  name: 'version-bump',
  severity: 'error',
  summary: 'Under `release`: a plugin whose content changed since the last tag has a new version.',
  why: 'Hosts keep an installed plugin under its version, so users get no update. Content is what a host loads: skills, agents, commands, hooks, scripts and manifests. A plugin with no version is not reported.',
  fix: 'Raise the version in every manifest.',
  evidence: kit.observed('claude'),
  check(repo, report) {
    const previous = repo.release?.previous
    if (!previous) return
    for (const plugin of repo.plugins) {
      const [first] = kit.versionsOf(repo, plugin)
      if (!first) continue
      const old = previous.json(first.path)
      // A marketplace's entries may have moved since.
      const name = kit.textAt(repo.documents.get(first.path)?.facts.json, ...first.keys.slice(0, -1), 'name')
      const entry =
        first.keys.length === 1 ? old : kit.listAt(old, 'plugins').find((item) => kit.textAt(item, 'name') === name)
      if (kit.textAt(entry, 'version') !== first.version) continue
      const folders = [
        ...['skills', 'agents', 'commands', 'hooks', 'bin'].map((item) => kit.joinPath(plugin.folder, item)),
        ...plugin.skills.map(({folder}) => folder).filter(Boolean),
      ]
      const gone = [...previous.entries.keys()].filter(
        (path) => !repo.entries.has(path) && folders.some((folder) => kit.isInside(path, folder)),
      )
      const differs = (path: string): boolean =>
        (['id', 'mode'] as const).some((key) => repo.entries.get(path)?.[key] !== previous.entries.get(path)?.[key])
      const changed = [...kit.shippedFiles(repo, plugin).filter(differs), ...gone]
      if (changed.length === 0) continue
      report({
        ...repo.locate(first.path, first.keys),
        message: `${kit.plural(changed.length, 'file')} of this plugin changed since ${previous.ref}, but its version is still ${first.version}, so users get no update.`,
        hint: 'Raise the version.',
        related: changed.slice(0, 3).map((file) => ({file, line: 1, message: 'changed'})),
      })
    }
  },
  examples: [
    {
      packed: [],
      before: {...at('1.2.0'), [skillPath]: skill('Draft.')},
      bad: {...at('1.2.0'), [skillPath]: skill('Draft briefly.')},
      good: at('1.3.0'),
    },
  ],
})
