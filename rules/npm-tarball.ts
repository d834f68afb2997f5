import {shippedFiles} from '../src/lint/model/installs/manifests.ts'
import {isInside, joinPath, pathFrom} from '../src/lint/source/paths.ts'
import {repoRule} from '../src/rule.ts'
import {plural} from '../src/shared/terminal.ts'
import {hookedPlugin, json, skill, skillPath} from './shared/samples.ts'

export default repoRule({
  name: 'npm-tarball',
  severity: 'error',
  restsOn: 'config',
  summary: 'Under `release`: where a plugin is a public npm package, the tarball holds all its files.',
  why: '`files` and `.npmignore` leave things out silently, and npm never packs a link. The list comes from `npm pack` on a skeleton of the package, so none of its scripts is run.',
  fix: 'Add the paths to `files` in package.json, or mark the package private.',
  check(repo, report) {
    for (const plugin of repo.plugins.filter(
      ({inPlugin, skills}) => inPlugin || skills.some(({folder}) => !folder.startsWith('.')),
    )) {
      const manifest = joinPath(plugin.folder, 'package.json')
      const packed = repo.entries.has(manifest) && repo.release?.packed(plugin.folder)
      if (!packed) continue
      const missing = shippedFiles(repo, plugin).filter(
        (path) =>
          isInside(path, plugin.folder) && !packed.has(path) && !/(?:^|\/)\.(?:git|npm)(?:ignore|keep)$/.test(path),
      )
      if (missing.length === 0) continue
      const tops = [...new Set(missing.map((path) => pathFrom(plugin.folder, path).split('/')[0]))]
      report({
        ...repo.locate(manifest, ['files']),
        subject: tops.join(' '),
        message: `The npm tarball lacks ${plural(missing.length, 'file')} of the plugin, under ${tops.join(', ')}.`,
        hint: 'Add them to `files`, and look in .npmignore.',
        related: missing.slice(0, 5).map((file) => ({file, line: 1, message: 'not packed'})),
      })
    }
  },
  examples: [
    {
      packed: ['package.json', '.claude-plugin/plugin.json'],
      bad: {
        ...hookedPlugin,
        [skillPath]: skill('Draft.'),
        'package.json': json({name: 'kit', version: '1.0.0', files: ['.claude-plugin']}),
      },
      good: {'package.json': null},
    },
  ],
})
