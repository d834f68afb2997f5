// Finds the skills of a repo, and which install holds each.
import {type HostId, hosts, likelyHosts} from '../../../hosts/hosts.ts'
import {once} from '../../../shared/once.ts'
import type {Config} from '../../config/schema.ts'
import type {FileTree} from '../../source/file-tree.ts'
import {folderOf, isInside, joinPath, nameOf, owner} from '../../source/paths.ts'
import type {Install} from '../model.ts'
import {holdsSamples, isDocumentation, isFixture, isForShow, isRetired} from '../roles.ts'
import {newInstall, projectInstalls} from './entry-points.ts'

/** A skill by the real path of its SKILL.md, with the installs that hold it. */
type Holders = Map<string, Install[]>

/** Skills that the same installs hold share one list, so what follows from it is worked out once. */
function holderAdder(holders: Holders): (path: string, install: Install) => void {
  const none: Install[] = []
  const longer = once((held: Install[]) => once((install: Install) => [...held, install]))
  return (path, install) => {
    const held = holders.get(path) ?? none
    if (!held.includes(install)) holders.set(path, longer(held)(install))
  }
}

export const isSkillFile = (name: string): boolean => name.length === 8 && name.toLowerCase() === 'skill.md'

/** A SKILL.md that links to another is that skill once more, and not a second one. */
function realSkillFile(tree: FileTree, path: string): string {
  const target = tree.lookup(path)
  return target.found === 'file' && nameOf(target.path) === 'SKILL.md' ? target.path : path
}

/** Walks a folder of skills as the install's host does. */
function gather(tree: FileTree, install: Install, root: string, addHolder: ReturnType<typeof holderAdder>): void {
  const {host, format} = install
  const {skipsHidden, entersSamples} = (host !== 'unknown' && hosts[host].discovery) || {}
  const visited = new Set<string>()
  function visit(path: string, level: number, inSkill: boolean): void {
    const {found, path: folder} = tree.lookup(path)
    if (found !== 'folder' || visited.has(folder)) return
    visited.add(folder)
    const names = tree.list(folder)
    if (format?.copiesLinks === false && tree.links.has(path)) install.links.push(path)
    const name =
      names.find((item) => item === 'SKILL.md') ??
      (inSkill || nameOf(folder) === 'skills' ? undefined : names.find(isSkillFile))
    if (name) {
      const file = joinPath(folder, name)
      addHolder(realSkillFile(tree, file), install)
      for (const link of [file, path])
        if (tree.links.has(link) && (level > 0 || link === file) && !install.links.includes(link))
          install.links.push(link)
    }
    const isContainer = level === 0 && (!name || (nameOf(folder) === 'skills' && format?.folderAsSkill !== 'hides'))
    const goesDeeper = install.depth === 'anywhere' || (install.depth === 'grouped' && !name)
    if (!isContainer && !goesDeeper) return
    for (const child of names) {
      const isSample = !entersSamples && (inSkill || !!name) && !isContainer && holdsSamples(child)
      const isHidden = child.startsWith('.') && (skipsHidden || !isContainer)
      if (!isSample && !isHidden && child !== 'node_modules' && child !== name)
        visit(joinPath(folder, child), level + 1, !isContainer && (inSkill || !!name))
    }
  }
  visit(root, 0, false)
}

/** The dot folders that hold skills, and those at the top that hold anything else that a host loads. */
function projectFolders(tree: FileTree, paths: string[]): string[] {
  const holding = paths.flatMap((path) => /^(?:.*?\/)??\.[^/]+(?=\/skills?(?:\/|$))/.exec(path)?.[0] ?? [])
  const atTop = tree.list('').filter((name) => name.startsWith('.') && tree.lookup(name).found === 'folder')
  return [...new Set([...holding, ...atTop])].filter((folder) => !isFixture(folder) && !folder.endsWith('-plugin'))
}

/** Skills that no host loads from where they lie, and that people copy or install one by one. */
function isOfferedAlone(path: string, plugins: Map<string, unknown>, hasInstalls: boolean): boolean {
  if (isRetired(folderOf(folderOf(path)))) return false
  const top = folderOf(path).split('/')[0] as string
  if (top.startsWith('.') || (hasInstalls && isForShow(top))) return false
  if (!hasInstalls) return !isDocumentation(top)
  if (owner(plugins, path) !== undefined) return false
  return path.split('/').length <= 2 || path.startsWith('skills/')
}

export interface Discovery {
  /** The plugins' installs, with the project folders and the skills that are offered alone. */
  installs: Install[]
  /** Also has the skills that no install holds. */
  holders: Holders
}

export function discoverSkills(tree: FileTree, paths: string[], ofPlugins: Install[], config: Config): Discovery {
  const skillFiles = paths.filter((path) => isSkillFile(nameOf(path)))
  const projects = projectFolders(tree, [...skillFiles, ...tree.links.keys()])
    .flatMap((folder) => projectInstalls(folder, config))
    .filter(({roots}) => Object.values(roots).some((list) => list.some((root) => tree.lookup(root).found === 'folder')))
  const installs = [...ofPlugins, ...projects]
  const holders: Holders = new Map()
  const addHolder = holderAdder(holders)
  for (const install of installs) {
    const {roots, folder, entry} = install
    // A plugin with no folder of skills may be one skill itself.
    const isOneSkill = entry === 'plugin' && roots.skills.every((root) => tree.lookup(root).found !== 'folder')
    const isSkill = isOneSkill && tree.list(folder).some(isSkillFile)
    for (const root of isSkill ? [folder] : roots.skills) gather(tree, install, root, addHolder)
  }

  const plugins = new Map(ofPlugins.map(({folder}) => [folder, true]))
  const hasInstalls = holders.size > 0 || ofPlugins.length > 0
  const named = [...new Set(ofPlugins.map(({host}) => host))].filter((host): host is HostId => host !== 'unknown')
  const alone = (config.hosts ?? (named.length > 0 ? named : likelyHosts)).map((host) =>
    newInstall({host, entry: 'alone', folder: '', likely: !config.hosts}),
  )
  const folders = new Map([...holders.keys()].map((path) => [folderOf(path), true]))
  const parents = new Set(
    skillFiles.filter((path) => nameOf(path) === 'SKILL.md').map((path) => folderOf(folderOf(path))),
  )
  // Outer skills come first, so that a SKILL.md among a skill's own files stays one of those files.
  for (const path of skillFiles.sort((a, b) => a.split('/').length - b.split('/').length)) {
    const folder = folderOf(path)
    const real = realSkillFile(tree, path)
    const isInSkill =
      folder !== '' && [...ancestors(folder)].some((above) => folders.has(above) && nameOf(above) !== 'skills')
    const underSkills = /(?:^|\/)skills\/./.test(folder)
    const container = underSkills ? folder.replace(/((?:^|\/)skills)\/.*/, '$1') : folderOf(folder)
    if (real !== path || holders.has(path) || isInSkill || isFixture(container)) continue
    const isAmongSkills = (): boolean => underSkills || folder === '' || parents.has(folderOf(folder))
    if (nameOf(path) !== 'SKILL.md' && !isAmongSkills()) continue
    holders.set(path, isOfferedAlone(path, plugins, hasInstalls) ? alone : [])
    folders.set(folder, true)
  }
  if ([...holders.values()].includes(alone)) installs.push(...alone)

  // A targeted host that cannot install the plugin gets its skills one by one.
  for (const folder of config.hosts ? plugins.keys() : []) {
    const own = ofPlugins.filter((install) => install.folder === folder)
    for (const host of (config.hosts ?? []).filter((id) => !own.some((install) => install.host === id))) {
      const install = newInstall({host, entry: 'alone', folder})
      installs.push(install)
      for (const [path, held] of holders)
        if (held.some((item) => own.includes(item)) && isInside(path, folder)) addHolder(path, install)
    }
  }
  return {installs, holders}
}

/** A folder and those above it, without the root, whose skill shares its folder with the whole repo. */
function* ancestors(folder: string): Generator<string> {
  for (let at = folder; at !== ''; at = folderOf(at)) yield at
}
