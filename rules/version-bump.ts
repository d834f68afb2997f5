import {shippedFiles} from '../src/lint/model/installs/manifests.ts'
import {lastRelease, versionFinder, versionIn, versionOwner} from '../src/lint/model/installs/versions.ts'
import {isInside, joinPath} from '../src/lint/source/paths.ts'
import {repoRule} from '../src/rule.ts'
import {plural} from '../src/shared/terminal.ts'
import {observed} from './shared/evidence.ts'
import {json, skill, skillPath} from './shared/samples.ts'

const at = (version: string): Record<string, string> => ({'.claude-plugin/plugin.json': json({name: 'kit', version})})

export default repoRule({
  name: 'version-bump',
  severity: 'error',
  restsOn: 'git',
  summary: 'Under `release`: a plugin whose content changed since the last tag has a new version.',
  why: 'Hosts keep an installed plugin under its version, so users get no update. Content is what a host loads: skills, agents, commands, hooks, scripts and manifests. A plugin with no version is not reported, and neither is one whose version release-please or changesets raises.',
  fix: 'Raise the version in every manifest.',
  evidence: observed('claude'),
  check(repo, report) {
    if (!repo.release?.previous) return
    const versionsOf = versionFinder(repo)
    for (const plugin of repo.plugins) {
      const stated = versionsOf(plugin)
      const [first] = stated
      if (!first || versionOwner(repo, plugin, stated)) continue
      const previous = lastRelease(repo, plugin)
      if (!previous || versionIn(repo, first, previous.json(first.path)) !== first.version) continue
      const folders = [
        ...['skills', 'agents', 'commands', 'hooks', 'bin'].map((item) => joinPath(plugin.folder, item)),
        ...plugin.skills.map(({folder}) => folder).filter(Boolean),
      ]
      const gone = [...previous.entries.keys()].filter(
        (path) => !repo.entries.has(path) && folders.some((folder) => isInside(path, folder)),
      )
      const differs = (path: string): boolean =>
        (['id', 'mode'] as const).some((key) => repo.entries.get(path)?.[key] !== previous.entries.get(path)?.[key])
      const changed = [...shippedFiles(repo, plugin).filter(differs), ...gone]
      if (changed.length === 0) continue
      report({
        ...repo.locate(first.path, first.keys),
        subject: first.version,
        message: `${plural(changed.length, 'file')} of this plugin changed since ${previous.ref}, but its version is still ${first.version}, so users get no update.`,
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
