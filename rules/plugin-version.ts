import {kit, type Plugin, type Repo, type Report, repoRule} from '../src/rule.ts'

const {json} = kit.sample
const at = (claude: string, codex: string): Record<string, string> => ({
  '.claude-plugin/plugin.json': json({name: 'kit', version: claude}),
  '.codex-plugin/plugin.json': json({name: 'kit', version: codex}),
})
const semver = /^(?:0|[1-9]\d*)\.(?:0|[1-9]\d*)\.(?:0|[1-9]\d*)(?:-[\dA-Za-z.-]+)?(?:\+[\dA-Za-z.-]+)?$/

/** The places whose version differs from the last commit, with what it was. A file that is new does not count. */
function changesOf(repo: Repo, stated: kit.StatedVersion[]): {place: kit.StatedVersion; was: string}[] {
  const past = repo.past()
  return stated.flatMap((place) => {
    const was = past && kit.versionIn(repo, place, kit.parseJson(kit.readText(past, place.path) ?? ''))
    return was === undefined || was === place.version ? [] : {place, was}
  })
}

function driftReports(repo: Repo, plugin: Plugin, stated: kit.StatedVersion[], first: kit.StatedVersion): Report[] {
  const changes = changesOf(repo, stated)
  const change = changes.length === 1 ? changes[0] : undefined
  const leader = change?.place ?? first
  const related = (place: kit.StatedVersion): NonNullable<Report['related']>[number] => {
    const {file, line} = repo.locate(place.path, place.keys)
    return {file, line, message: `has ${place.version}`}
  }
  const partOf = (parts: Report[]): Report => parts.find(({severity}) => !severity) ?? (parts[0] as Report)
  const released = kit.lastRelease(repo, plugin)
  const atRelease = (place: kit.StatedVersion): string | undefined =>
    kit.versionIn(repo, place, released?.json(place.path))
  // A host goes by the manifest, and its validator only warns of a marketplace that disagrees. A release may not.
  const isDecisive = ({reader, keys}: kit.StatedVersion): boolean =>
    reader === 'host' && (!!repo.release || keys[0] !== 'plugins')
  return stated
    .filter(({version}) => version !== leader.version)
    .map((place) => {
      // A place that was out of step before this change is an old fault.
      const wasInStep = changes.some((changed) => changed.place === place || changed.was === place.version)
      const isCurrent = wasInStep || !!repo.release
      const hurtsHost =
        isDecisive(place) && stated.some((other) => isDecisive(other) && other.version !== place.version)
      const fellBehind = atRelease(place) !== undefined && atRelease(place) === atRelease(leader)
      const withPackage = place.reader === 'npm' || leader.reader === 'npm'
      // A package that already had another version may be numbered on its own.
      const span = change && (!withPackage || place.version === change.was) && kit.versionSpan(repo, place)
      const result = withPackage
        ? 'though the package and the plugin have one name'
        : `so some users ${hurtsHost ? 'are' : 'may be'} offered the wrong release`
      return {
        ...repo.locate(place.path, place.keys),
        message: `The version is ${place.version} here and ${leader.version} in ${leader.path}, ${result}.`,
        related: [leader, ...stated.filter((other) => other !== place && other !== leader)].map(related),
        severity: (hurtsHost && isCurrent) || fellBehind ? undefined : 'warning',
        optIn: !isCurrent,
        fix: span ? {...span, text: JSON.stringify(leader.version)} : undefined,
        partOf,
      }
    })
}

export default repoRule({
  name: 'plugin-version',
  severity: 'error',
  restsOn: 'profile',
  summary:
    'A plugin has one version in all its manifests and marketplace entries, and in the package.json of the same name. Under `release`, one that is not semver is a warning.',
  why: 'Hosts keep an installed plugin under its version, so users of the host whose manifest was forgotten get no update. Each host may be numbered on its own, so a difference is reported under `release`, where this change raises one of the versions, and where the config or a flag asks for this rule. One in a marketplace is a warning, except under `release`. One in package.json, or in the `.NAME-plugin/` folder of a host that has no profile, is a warning. Under `release` it is an error if the two agreed at the last release. A package at 0.0.0 is left out.',
  fix: 'Set the same version everywhere. `--fix` does so when exactly one of them changed since the last commit.',
  evidence: kit.observed('codex'),
  check(repo, report) {
    const versionsOf = kit.versionFinder(repo)
    for (const plugin of repo.plugins) {
      const stated = versionsOf(plugin)
      const [first] = stated
      if (!first) continue
      if (stated.some(({version}) => version !== first.version))
        for (const drift of driftReports(repo, plugin, stated, first)) report(drift)
      if (semver.test(first.version)) continue
      const partOf = ([head, ...rest]: Report[]): Report => ({
        ...(head as Report),
        related: rest.map(({file, line = 1}) => ({file, line, message: 'the same version'})),
      })
      for (const {path, keys, version} of stated.filter((place) => place.version === first.version))
        report({
          ...repo.locate(path, keys),
          message: `\`${version}\` is not a semantic version, so releases cannot be ordered or required by range.`,
          hint: 'Write it as 1.2.3.',
          severity: 'warning',
          optIn: !repo.release,
          partOf,
        })
    }
  },
  examples: [{before: at('1.2.0', '1.2.0'), bad: at('1.3.0', '1.2.0'), good: at('1.3.0', '1.3.0')}],
})
