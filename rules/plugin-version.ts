import {
  lastRelease,
  type StatedVersion,
  versionFinder,
  versionIn,
  versionSpan,
} from '../src/lint/model/installs/versions.ts'
import type {Plugin, Repo} from '../src/lint/model/model.ts'
import {readText} from '../src/lint/source/source.ts'
import {type Report, repoRule} from '../src/rule.ts'
import {parseJson} from '../src/shared/json.ts'
import {observed} from './shared/evidence.ts'
import {json} from './shared/samples.ts'

const at = (claude: string, codex: string): Record<string, string> => ({
  '.claude-plugin/plugin.json': json({name: 'kit', version: claude}),
  '.codex-plugin/plugin.json': json({name: 'kit', version: codex}),
})
const semver = /^(?:0|[1-9]\d*)\.(?:0|[1-9]\d*)\.(?:0|[1-9]\d*)(?:-[\dA-Za-z.-]+)?(?:\+[\dA-Za-z.-]+)?$/

/** `1.2.0+codex.7` is a build of `1.2.0`. */
const isSameRelease = (a: string, b: string): boolean => a === b || a.startsWith(`${b}+`) || b.startsWith(`${a}+`)

/** The places whose version differs from the last commit, with what it was. A file that is new does not count. */
function changesOf(repo: Repo, stated: StatedVersion[]): {place: StatedVersion; was: string}[] {
  const past = repo.past()
  return stated.flatMap((place) => {
    const was = past && versionIn(repo, place, parseJson(readText(past, place.path) ?? ''))
    return was === undefined || was === place.version ? [] : {place, was}
  })
}

function driftReports(repo: Repo, plugin: Plugin, stated: StatedVersion[], first: StatedVersion): Report[] {
  const changes = changesOf(repo, stated)
  const change = changes.length === 1 ? changes[0] : undefined
  const leader = change?.place ?? first
  const related = (place: StatedVersion): NonNullable<Report['related']>[number] => {
    const {file, line} = repo.locate(place.path, place.keys)
    return {file, line, message: `has ${place.version}`}
  }
  const released = lastRelease(repo, plugin)
  const atRelease = (place: StatedVersion): string | undefined => versionIn(repo, place, released?.json(place.path))
  // A host goes by the manifest, and its validator only warns of a marketplace that disagrees. A release may not.
  const isDecisive = ({reader, keys}: StatedVersion): boolean =>
    reader === 'host' && (!!repo.release || keys[0] !== 'plugins')
  const versionBefore = (place: StatedVersion): string =>
    changes.find((changed) => changed.place === place)?.was ?? place.version
  return stated
    .filter(({version}) => !isSameRelease(version, leader.version))
    .map((place) => {
      // A place that was out of step before this change is an old fault.
      const differing = stated.filter(({version}) => !isSameRelease(version, place.version))
      const parted = differing.filter((other) => isSameRelease(versionBefore(other), versionBefore(place)))
      const isCurrent = parted.length > 0 || !!repo.release
      const hurtsHost = isDecisive(place) && differing.some(isDecisive)
      const fellBehind = atRelease(place) !== undefined && atRelease(place) === atRelease(leader)
      const withPackage = place.reader === 'npm' || leader.reader === 'npm'
      // A place that already had another version may be numbered on its own.
      const span = place.version === change?.was && versionSpan(repo, place)
      const result = withPackage
        ? 'though the package and the plugin have one name'
        : `so some users ${hurtsHost ? 'are' : 'may be'} offered the wrong release`
      return {
        ...repo.locate(place.path, place.keys),
        subject: 'out of step',
        message: `The version is ${place.version} here and ${leader.version} in ${leader.path}, ${result}.`,
        related: [leader, ...stated.filter((other) => other !== place && other !== leader)].map(related),
        severity: (hurtsHost && (!!repo.release || parted.some(isDecisive))) || fellBehind ? undefined : 'warning',
        optIn: !isCurrent && !hurtsHost,
        fix: span ? {...span, text: JSON.stringify(leader.version)} : undefined,
        cause: `out of step in ${plugin.folder}`,
      }
    })
}

export default repoRule({
  name: 'plugin-version',
  severity: 'error',
  firstLeads: true,
  restsOn: 'profile',
  summary:
    'A plugin has one version in all its manifests and marketplace entries, and in the package.json of the same name. Under `release`, one that is not semver is a warning.',
  why: 'Hosts keep an installed plugin under its version, so users of the host whose manifest was forgotten get no update. An old difference between the manifests of two hosts is a warning. Any other is reported under `release`, where this change makes two equal versions differ, and where the config or a flag asks for this rule. One in a marketplace is a warning, except under `release`. One in package.json, or in the `.NAME-plugin/` folder of a host that has no profile, is a warning. Under `release` it is an error if the two agreed at the last release. A package at 0.0.0 is left out, and a version that only adds a suffix after `+` counts as the same.',
  fix: 'Set the same version everywhere. `--fix` does so when exactly one of them changed since the last commit, for those that had exactly its version until then.',
  evidence: observed('codex'),
  check(repo, report) {
    const versionsOf = versionFinder(repo)
    for (const plugin of repo.plugins) {
      const stated = versionsOf(plugin)
      const [first] = stated
      if (!first) continue
      if (stated.some(({version}) => version !== first.version))
        for (const drift of driftReports(repo, plugin, stated, first)) report(drift)
      if (semver.test(first.version)) continue
      for (const {path, keys, version} of stated.filter((place) => place.version === first.version))
        report({
          ...repo.locate(path, keys),
          subject: version,
          message: `\`${version}\` is not a semantic version, so releases cannot be ordered or required by range.`,
          hint: 'Write it as 1.2.3.',
          severity: 'warning',
          optIn: !repo.release,
          cause: `not semantic in ${plugin.folder}`,
        })
    }
  },
  examples: [{before: at('1.2.0', '1.2.0'), bad: at('1.3.0', '1.2.0'), good: at('1.3.0', '1.3.0')}],
})
