import {kit, repoRule} from '../src/rule.ts'

const {json} = kit.sample
const at = (claude: string, codex: string): Record<string, string> => ({
  '.claude-plugin/plugin.json': json({name: 'kit', version: claude}),
  '.codex-plugin/plugin.json': json({name: 'kit', version: codex}),
})
const semver = /^(?:0|[1-9]\d*)\.(?:0|[1-9]\d*)\.(?:0|[1-9]\d*)(?:-[\dA-Za-z.-]+)?(?:\+[\dA-Za-z.-]+)?$/

export default repoRule({
  name: 'plugin-version',
  severity: 'error',
  summary:
    'A plugin has one version in all its manifests and marketplace entries. One that is not semver is a warning.',
  why: 'Hosts keep an installed plugin under its version, so users of the host whose manifest was forgotten get no update.',
  fix: 'Set the same version everywhere.',
  evidence: kit.observed('codex'),
  check(repo, report) {
    for (const plugin of repo.plugins) {
      const [first, ...rest] = kit.versionsOf(repo, plugin)
      if (!first) continue
      for (const {path, keys, version} of [first, ...rest]) {
        if (version !== first.version) {
          const {file, line} = repo.locate(first.path, first.keys)
          report({
            ...repo.locate(path, keys),
            message: `The version is ${version} here and ${first.version} in ${first.path}, so some users are offered the wrong release.`,
            related: [{file, line, message: 'the other version'}],
          })
        } else if (!semver.test(version))
          report({
            ...repo.locate(path, keys),
            message: `\`${version}\` is not a semantic version, so releases cannot be ordered or required by range.`,
            hint: 'Write it as 1.2.3.',
            severity: 'warning',
          })
      }
    }
  },
  examples: [{bad: at('1.3.0', '1.2.0'), good: at('1.3.0', '1.3.0')}],
})
