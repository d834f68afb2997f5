// The ways into a repo: each plugin, marketplace entry and project folder, once for each host that takes it.
import {type HostId, hostIds, hosts} from '../../../hosts/hosts.ts'
import type {ComponentKind, PluginFormat} from '../../../hosts/profile.ts'
import {textAt} from '../../../shared/json.ts'
import type {Config} from '../../config/schema.ts'
import type {FileTree} from '../../source/file-tree.ts'
import {nameOf} from '../../source/paths.ts'
import type {DataFile, Install, Marketplace} from '../model.ts'
import {rootsOf} from './declarations.ts'
import {asDataFile, type ManifestPlace, readMarketplace} from './manifest-files.ts'

export type ReadManifest = ManifestPlace & {json: unknown}

/** Where a host that has no profile is taken to look. */
const guessedFormat: PluginFormat = {
  manifest: '',
  components: {skills: {usual: ['skills'], key: 'skills'}},
  depth: 'grouped',
  paths: {},
}

export function newInstall(start: Pick<Install, 'host' | 'entry' | 'folder'> & Partial<Install>): Install {
  const roots = {skills: [], agents: [], commands: [], hooks: [], servers: []}
  return {depth: 'grouped', roots, skills: [], links: [], agents: [], commands: [], hooks: [], servers: [], ...start}
}

function withRoots(install: Install, components: PluginFormat['components'], tree?: FileTree): Install {
  const exists = (path: string): boolean => ['file', 'folder'].includes(tree?.lookup(path).found ?? '')
  for (const kind of Object.keys(install.roots) as ComponentKind[])
    install.roots[kind] = rootsOf(components[kind], install, exists)
  return install
}

interface Found {
  tree: FileTree
  /** Every file that is named like a manifest, by the plugin's folder. */
  manifests: Map<string, ReadManifest[]>
  files: Map<string, DataFile>
}

/** What a host makes of a folder, through the first manifest there that it reads. */
function pluginInstall(found: Found, host: HostId, folder: string, listing?: Install['listing']): Install | undefined {
  const {plugins: formats = []} = hosts[host]
  const read = (format: PluginFormat): ReadManifest | undefined =>
    found.manifests.get(folder)?.find(({name, json}) => name === format.manifest && (format.recognises?.(json) ?? true))
  const format = formats.find(read) ?? (listing && formats.find(({borrowed, recognises}) => !borrowed && !recognises))
  if (!format) return undefined
  const manifest = found.files.get(read(format)?.path ?? '')
  const name = textAt(manifest?.json, 'name') ?? textAt(listing?.json, 'name')
  const start = {host, entry: 'plugin' as const, folder, name, format, manifest, listing, depth: format.depth}
  return withRoots(newInstall(start), format.components, found.tree)
}

/** A folder is a plugin when it has a manifest or a marketplace lists it. Each of those makes a target of a host. */
export function pluginInstalls(
  places: ReadManifest[],
  tree: FileTree,
  config: Config,
): {installs: Install[]; marketplaces: Marketplace[]; manifests: Map<string, DataFile[]>} {
  const found: Found = {tree, manifests: new Map(), files: new Map()}
  for (const place of places.filter(({role}) => role === 'manifest')) {
    found.manifests.set(place.folder, [...(found.manifests.get(place.folder) ?? []), place])
    found.files.set(place.path, found.files.get(place.path) ?? asDataFile(place, place.json))
  }
  const marketplaces = places
    .filter(({role}) => role === 'marketplace')
    .map((place) => readMarketplace(place, place.json))
  const installs: Install[] = []
  const taken = new Set<string>()
  const read = new Set<string | undefined>()
  function keep(install: Install): void {
    installs.push(install)
    read.add(install.manifest?.path)
  }
  function add(host: HostId, folder: string, listing?: Install['listing']): void {
    const install = (listing || !taken.has(`${host} ${folder}`)) && pluginInstall(found, host, folder, listing)
    if (install) keep(install)
    taken.add(`${host} ${folder}`)
  }

  for (const marketplace of marketplaces) {
    for (const {index, json, folder} of marketplace.entries) {
      const target = folder === undefined ? undefined : tree.lookup(folder)
      if (target?.found === 'folder') add(marketplace.host, target.path, {marketplace, index, json})
    }
  }
  const manifests = new Map<string, DataFile[]>()
  for (const [folder, inFolder] of found.manifests) {
    const recognised = inFolder.filter(({format, json}) => format?.recognises?.(json) ?? true)
    for (const {host, format, path, json} of recognised) {
      // A manifest in an open format is for some other host where the marketplaces say which host gets what,
      // or where the repo keeps another copy of the plugin for this host.
      const isAlone = recognised.every((other) => other.path === path || other.host !== host)
      const isListed = read.has(path)
      const hasOwnCopy =
        !!format?.recognises &&
        places.some(
          (other) =>
            other.host === host &&
            other.format &&
            !other.format.recognises &&
            textAt(other.json, 'name') === textAt(json, 'name'),
        )
      const isForOthers =
        format?.recognises && isAlone && (isListed || hasOwnCopy || marketplaces.some((item) => item.host === host))
      if (host !== 'unknown' && !isForOthers) add(host, folder)
      else if (!isListed)
        keep(
          withRoots(
            newInstall({host: 'unknown', entry: 'plugin', folder, manifest: found.files.get(path)}),
            guessedFormat.components,
          ),
        )
    }
    if (recognised.length > 0)
      manifests.set(
        folder,
        recognised.map(({path}) => found.files.get(path) as DataFile),
      )
  }
  for (const {name, json} of installs.length === 0 ? (found.manifests.get('') ?? []) : [])
    for (const host of hostIds)
      if (hosts[host].plugins?.some(({manifest, claims}) => manifest === name && claims?.(json))) add(host, '')
  for (const folder of new Set(installs.map((install) => install.folder)))
    for (const host of config.hosts ?? []) add(host, folder)
  return {installs, marketplaces, manifests}
}

/** The installs of a dot folder such as `.claude`. One that no profile names belongs to an unknown host. */
export function projectInstalls(folder: string, config: Config): Install[] {
  const name = nameOf(folder)
  const readers = hostIds.filter((id) => {
    const {folders, alsoReads = []} = hosts[id].project
    return folders.includes(name) || (alsoReads.includes(name) && config.hosts?.includes(id))
  })
  return (readers.length > 0 ? readers : ['unknown' as const]).map((host) => {
    const project = host === 'unknown' ? undefined : hosts[host].project
    const own = project?.folders[0] === name ? project.components : undefined
    const install = newInstall({host, entry: 'project', folder, depth: project?.depth ?? 'grouped'})
    return withRoots(install, {skills: {usual: ['skills']}, ...own})
  })
}
