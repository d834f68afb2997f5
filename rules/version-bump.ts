import {kit, repoRule} from '../src/rule.ts'

const {json, skill, skillPath} = kit.sample
const at = (version: string): Record<string, string> => ({'.claude-plugin/plugin.json': json({name: 'kit', version})})

export default repoRule({
  name: 'version-bump',
  severity: 'error',
  restsOn: 'git',
  summary: 'Under `release`: a plugin whose content changed since the last tag has a new version.',
  why: 'Hosts keep an installed plugin under its version, so users get no update. Content is what a host loads: skills, agents, commands, hooks, scripts and manifests. A plugin with no version is not reported, and neither is one whose version release-please or changesets raises.',
  fix: 'Raise the version in every manifest.',
  evidence: kit.observed('claude'),
  check(repo, report) {
    if (!repo.release?.previous) return
    const versionsOf = kit.versionFinder(repo)
    for (const plugin of repo.plugins) {
      const stated = versionsOf(plugin)
      const [first] = stated
      if (!first || kit.versionOwner(repo, plugin, stated)) continue
      const previous = kit.lastRelease(repo, plugin)
      if (!previous || kit.versionIn(repo, first, previous.json(first.path)) !== first.version) continue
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
