// Where a plugin's version is written, beyond the files that a known host reads, and which tool raises it.
import {isObject, type Keys, listAt, parseJson, textAt, valueAt} from '../../../shared/json.ts'
import {matcher} from '../../config/globs.ts'
import {jsonSpan} from '../../source/json.ts'
import {folderOf, isInside, joinPath, nameOf} from '../../source/paths.ts'
import type {Span} from '../../source/positions.ts'
import type {Plugin, Release, Repo} from '../model.ts'
import {readMarketplace} from './manifest-files.ts'
import {versionsOf} from './manifests.ts'

export interface StatedVersion {
  path: string
  keys: Keys
  version: string
  /** Who reads it: a host that has a profile, some other host, or npm. */
  reader: 'host' | 'unknown-host' | 'npm'
}

const hostFolderFile = /(?:^|\/)\.[\w-]+-plugin\/(?:plugin|marketplace)\.json$/
/** What a package that is never published, or that gets its version in CI, has in place of one. */
const placeholder = /^0\.0\.0(?:$|[-+])/

/** A link states nothing of its own. */
function jsonAt(repo: Repo, path: string): unknown {
  return !repo.entries.has(path) || repo.entries.get(path)?.mode === 'link'
    ? undefined
    : parseJson(repo.text(path) ?? '')
}

/** The names that the plugin is installed under. */
function namesOf({manifests, installs}: Plugin): string[] {
  return [...manifests.map(({json}) => textAt(json, 'name')), ...installs.map(({name}) => name)].filter(
    (name) => name !== undefined,
  )
}

/** Gives every place that states a plugin's version, those that known hosts read first. */
export function versionFinder(repo: Repo): (plugin: Plugin) => StatedVersion[] {
  const inHostFolders = [...repo.entries.keys()].filter((path) => hostFolderFile.test(path))
  const rootOf = (path: string): string => folderOf(folderOf(path))
  const otherEntries = inHostFolders
    .filter((path) => nameOf(path) === 'marketplace.json' && !repo.marketplaces.some((known) => known.path === path))
    .flatMap((path) => {
      const place = {path, folder: rootOf(path), name: path, host: 'unknown', role: 'marketplace'} as const
      return readMarketplace(place, jsonAt(repo, path)).entries.map((entry) => ({...entry, path}))
    })
  const manifestsIn = new Map<string, string[]>()
  for (const path of inHostFolders.filter((path) => nameOf(path) === 'plugin.json'))
    manifestsIn.set(rootOf(path), [...(manifestsIn.get(rootOf(path)) ?? []), path])
  return (plugin) => {
    if (!plugin.inPlugin) return []
    const names = namesOf(plugin)
    const stated = versionsOf(repo, plugin).map((place): StatedVersion => {
      const isUnknown = plugin.manifests.some(({path, host}) => path === place.path && host === 'unknown')
      return {...place, reader: isUnknown ? 'unknown-host' : 'host'}
    })
    const add = (path: string, json: unknown, keys: Keys, reader: StatedVersion['reader']): void => {
      const version = textAt(json, 'version')
      if (version === undefined || !names.includes(textAt(json, 'name') ?? '')) return
      if (reader !== 'npm' || !placeholder.test(version)) stated.push({path, keys, version, reader})
    }
    const otherManifests = [...(manifestsIn.get(plugin.folder) ?? []), joinPath(plugin.folder, 'plugin.json')].filter(
      (path) => !plugin.manifests.some((known) => known.path === path),
    )
    for (const path of otherManifests) add(path, jsonAt(repo, path), ['version'], 'unknown-host')
    for (const {path, json, index, folder} of otherEntries)
      if (folder === plugin.folder) add(path, json, ['plugins', index, 'version'], 'unknown-host')
    const npmManifest = joinPath(plugin.folder, 'package.json')
    if (stated.length > 0) add(npmManifest, jsonAt(repo, npmManifest), ['version'], 'npm')
    return stated
  }
}

/** The version that this place had in an earlier state of its file. A marketplace's entries may have moved since. */
export function versionIn(repo: Repo, {path, keys}: {path: string; keys: Keys}, old: unknown): string | undefined {
  if (keys.length === 1) return textAt(old, 'version')
  const name = textAt(jsonAt(repo, path), ...keys.slice(0, -1), 'name')
  return textAt(
    listAt(old, 'plugins').find((entry) => textAt(entry, 'name') === name),
    'version',
  )
}

/** Where the version stands in its file, with its quotes. */
export function versionSpan(repo: Repo, {path, keys}: StatedVersion): Span | undefined {
  return jsonSpan(repo.text(path) ?? '', keys)
}

/** The files in which release-please writes versions. A package's paths start from its folder, or with `/` from the root. */
function releasePleaseFiles(config: unknown): string[] {
  const packages = valueAt(config, 'packages')
  return Object.entries(isObject(packages) ? packages : {}).flatMap(([folder, own]) => {
    const extra = [...listAt(config, 'extra-files'), ...listAt(own, 'extra-files')]
    const paths = extra.flatMap((file) => (typeof file === 'string' ? file : (textAt(file, 'path') ?? [])))
    const type = textAt(own, 'release-type') ?? textAt(config, 'release-type') ?? 'node'
    return [...paths, ...(type === 'node' ? ['package.json'] : [])].map((path) =>
      path.startsWith('/') ? path.slice(1) : joinPath(folder, path),
    )
  })
}

/** The release tool that raises this plugin's version. One that only manages another package of the repo does not count. */
export function versionOwner(repo: Repo, plugin: Plugin, stated: StatedVersion[]): string | undefined {
  const paths = [...repo.entries.keys()]
  // A script often copies the version from a package of another name.
  const packagesInStep = paths.filter(
    (path) =>
      nameOf(path) === 'package.json' &&
      isInside(plugin.folder, folderOf(path)) &&
      textAt(jsonAt(repo, path), 'version') === stated[0]?.version,
  )
  const files = [...stated.map(({path}) => path), ...packagesInStep]
  const written = paths
    .filter((path) => /^(?:\.[\w-]+\/)?\.?release-please-config\.json$/.test(path))
    .flatMap((path) => releasePleaseFiles(jsonAt(repo, path)))
  if (files.some(matcher(written))) return 'release-please'
  const hasPackage = files.some((path) => nameOf(path) === 'package.json')
  return hasPackage && repo.entries.has('.changeset/config.json') ? 'changesets' : undefined
}

/** The plugin's last release, under `release`. */
export function lastRelease(repo: Repo, plugin: Plugin): Release['previous'] {
  const [first] = versionsOf(repo, plugin)
  if (!first || !repo.release?.previousOf) return repo.release?.previous
  return repo.release.previousOf({
    names: [...namesOf(plugin), nameOf(plugin.folder)].filter(Boolean),
    otherNames: repo.plugins.filter((other) => other !== plugin).flatMap(namesOf),
    versionAt: (release) => versionIn(repo, first, release.json(first.path)),
  })
}
