import {hosts as profiles} from '../src/hosts/hosts.ts'
import {isLeftOut} from '../src/lint/model/installs/offered.ts'
import {joinPath} from '../src/lint/source/paths.ts'
import {repoRule} from '../src/rule.ts'
import {parseJson, valueAt} from '../src/shared/json.ts'
import {observed} from './shared/evidence.ts'
import {hookedPlugin, json} from './shared/samples.ts'

const fewTools = 4
const fewPackages = 20

export default repoRule({
  name: 'plugin-lockfile',
  severity: 'warning',
  restsOn: 'profile',
  summary: "Installing a plugin does not download its author's dev dependencies.",
  why: "Where a plugin's root has a package.json and a lockfile, Claude Code installs the packages for every user, dev dependencies included. A download of fewer than 20 packages is reported only where the config or a flag asks for this rule.",
  fix: "Put the plugin in a folder of its own and point the marketplace's `source` there, or move the development tools and their lockfile out of the plugin's root.",
  evidence: observed('claude'),
  check(repo, report) {
    const seen = new Set<string>()
    for (const {host, folder, format} of repo.installs.filter((install) => !isLeftOut(repo, install))) {
      const file = format?.installsPackagesFrom
        ?.map((name) => joinPath(folder, name))
        .find((path) => repo.entries.has(path))
      if (!file || host === 'unknown' || seen.has(file) || repo.config.hosts?.includes(host) === false) continue
      seen.add(file)
      const manifest = parseJson(repo.text(joinPath(folder, 'package.json')) ?? '')
      const count = (key: string): number => Object.keys(valueAt(manifest, key) ?? {}).length
      // A plugin that needs packages of its own pays little for a compiler and its types beside them.
      if (count('devDependencies') <= (count('dependencies') > 0 ? fewTools : 0)) continue
      report({
        file,
        subject: 'lockfile',
        message: `This lockfile lies at the plugin's root, so ${profiles[host].title} downloads the dev dependencies for everyone who installs the plugin.`,
        hint: 'Move the plugin, or the development tools, into a folder of its own.',
        optIn: (repo.text(file)?.match(/sha512-/g)?.length ?? fewPackages) < fewPackages,
      })
    }
  },
  examples: [
    {
      bad: {
        ...hookedPlugin,
        'package.json': json({name: 'kit', devDependencies: {prettier: '3.0.0'}}),
        'package-lock.json': json({
          name: 'kit',
          lockfileVersion: 3,
          packages: {
            '': {devDependencies: {prettier: '3.0.0'}},
            'node_modules/prettier': {version: '3.0.0', integrity: `sha512-${'A'.repeat(86)}==`, dev: true},
          },
        }),
      },
      good: {'package-lock.json': null},
    },
  ],
})
