import {bundledPath, type Reference} from '../../facts/references.ts'
import type {FileTree, Lookup} from '../../source/file-tree.ts'
import {folderOf, isInside, joinPath, nameOf} from '../../source/paths.ts'
import {partsOf} from '../installs/data-parts.ts'
import type {Document, Edge, Install, Model, Plugin, Repo} from '../model.ts'
import {note, remembered} from '../reads.ts'
import {isChangelog, type Role} from '../roles.ts'
import {type DataPointer, dataPointers} from './data-pointers.ts'
import {isReached} from './reach.ts'

/** What decides where the paths of a file start. */
export interface Origin {
  path: string
  skillFolder?: string
  pluginFolder: string
  /** A manifest or a marketplace marks that folder as a plugin's root. */
  inPlugin?: boolean
  /** The tops of the projects whose own skill this is. A host works there. */
  projects: string[]
  installs: Install[]
  /** Filled in by `basesOf`, which is asked about every path of a file. */
  enclosing?: string[]
}

export function originOf({path, kind, skill, plugin, installs}: Document): Origin {
  return {
    // A SKILL.md may be a link, and is read from its skill's folder.
    path: kind === 'skill' && skill ? skill.path : path,
    skillFolder: skill?.folder,
    pluginFolder: plugin.folder,
    inPlugin: plugin.inPlugin,
    installs,
    projects: installs.filter(({entry}) => entry === 'project').map(({folder}) => folderOf(folder)),
  }
}

function enclosingSkills(tree: FileTree, start: string, home: string): string[] {
  const folders: string[] = []
  for (let folder = start; folder !== ''; folder = folderOf(folder))
    if (folder !== home && tree.lookup(joinPath(folder, 'SKILL.md')).found === 'file') folders.push(folder)
  return folders
}

/** For each SKILL.md that is linked into other folders, those folders. A host reads it as if it lay there. */
const linkedHomes = remembered((tree: FileTree) => {
  const homes = new Map<string, string[]>()
  for (const link of [...tree.links.keys()].filter((path) => nameOf(path) === 'SKILL.md')) {
    const {path} = tree.lookup(link)
    homes.set(path, [...(homes.get(path) ?? []), folderOf(link)])
  }
  return homes
})

/** Where a SKILL.md is read, if hosts reach it through links alone. One that is also loaded in place has to be whole there. */
function homesByLink(tree: FileTree, {path, installs}: Origin): string[] {
  const homes = linkedHomes(tree).get(path)
  const loadsInPlace = ({entry, roots}: Install): boolean =>
    entry === 'alone' || roots.skills.some((root) => isInside(path, root))
  return homes && !installs.some(loadsInPlace) ? homes : []
}

/** The folders that a model would try, in order. */
export function basesOf(
  tree: FileTree,
  origin: Origin,
  {path, base, form}: Pick<Reference, 'path' | 'base' | 'form'>,
): string[] {
  const {skillFolder, pluginFolder, projects} = origin
  if (base === 'plugin') return [pluginFolder]
  const own = folderOf(origin.path)
  const home = skillFolder ?? own
  const linked = homesByLink(tree, origin)
  // A path that one of them lacks is not excused by the others, or by the folder of the original.
  const lacking = linked.find((folder) => tree.lookup(joinPath(folder, path)).found === 'nothing')
  const byLink = lacking === undefined ? linked : [lacking]
  if (base === 'skill') return byLink.length > 0 ? byLink : [home]
  const inPlace = form === 'link' || path.startsWith('.') ? [own, home] : [home, own]
  // A part of a skill may have a SKILL.md of its own, and a skill may lie inside another.
  origin.enclosing ??= enclosingSkills(tree, own, home)
  const near = [...(byLink.length > 0 ? byLink : inPlace), ...origin.enclosing]
  if (path.startsWith('..')) return near
  // A copy of another skill's folders starts its paths one folder up.
  const startsAtSibling = path.startsWith(`${nameOf(own)}/`) || bundledPath.test(path)
  if (form !== 'link' && startsAtSibling && isInside(folderOf(own), home)) near.push(folderOf(own))
  return [...near, pluginFolder, ...projects, '']
}

export function resolve(tree: FileTree, folders: string[], path: string): Lookup {
  let best: Lookup | undefined
  for (const folder of folders) {
    const target = tree.lookup(joinPath(folder, path))
    if (target.found === 'file' || target.found === 'folder') return target
    if (!best || (best.found === 'nothing' && target.found === 'other-case')) best = target
  }
  return best as Lookup
}

function dataEdge(tree: FileTree, locate: Model['locate'], from: Document, pointer: DataPointer): Edge {
  const {keys, folder, installs} = pointer
  const reference: Reference = {
    ...pointer.reference,
    start: 0,
    end: 0,
    // Finding the place reads the file, so it waits until a rule asks.
    get line() {
      return locate(from.path, keys).line
    },
    get column() {
      return locate(from.path, keys).column
    },
  }
  if (folder === undefined)
    return {from, reference, installs, target: {found: 'nothing', path: reference.path}, inUsersProject: true}
  return {from, reference, installs, target: resolve(tree, [folder], reference.path)}
}

function byFile(pointers: DataPointer[]): Map<string, DataPointer[]> {
  const found = new Map<string, DataPointer[]>(pointers.map(({file}) => [file, []]))
  for (const pointer of pointers) found.get(pointer.file)?.push(pointer)
  return found
}

/** For each manifest, and each other file that defines hooks or servers, the plugins that read it. */
export function dataReaders(plugins: Plugin[]): Map<string, Plugin[]> {
  const readers = new Map<string, Plugin[]>()
  for (const plugin of plugins) {
    const parts = plugin.installs.flatMap((install) => [...partsOf(install, 'hooks'), ...partsOf(install, 'servers')])
    for (const path of new Set([...plugin.manifests, ...parts].map((file) => file.path)))
      readers.set(path, [...(readers.get(path) ?? []), plugin])
  }
  return readers
}

/** `plugins` is asked at the first JSON file, when they are all laid out. */
export function edgeFinder(tree: FileTree, locate: Model['locate'], plugins: () => Plugin[]): Model['edges'] {
  const pointersOf = remembered((plugin: Plugin) => byFile(dataPointers(plugin)))
  let readers: Map<string, Plugin[]> | undefined
  function find(from: Document): Edge[] {
    if (from.kind !== 'data') {
      const origin = originOf(from)
      return from.facts.references.map((reference) => {
        const target = resolve(tree, basesOf(tree, origin, reference), reference.path)
        return {from, reference, target, installs: from.installs}
      })
    }
    readers ??= dataReaders(plugins())
    note('file', from.path)
    note('document', from.path)
    const pointers = (readers.get(from.path) ?? []).flatMap((plugin) => pointersOf(plugin).get(from.path) ?? [])
    return pointers.map((pointer) => dataEdge(tree, locate, from, pointer))
  }
  return remembered(find)
}

const isAboutSkill = (role: Role): boolean => role === 'test' || role === 'paperwork'

/** False for a skill's own paperwork, such as its README, unless the skill points at it. */
export function isShown(repo: Repo, {skill, path, role}: Document): boolean {
  if (!skill || !isAboutSkill(role)) return true
  return skill.documents.some((from) => from.path !== path && repo.edges(from).some(({target}) => target.path === path))
}

/**
 * Whether a model is meant to act on a file: something leads there from SKILL.md. A skill's paperwork counts only where
 * SKILL.md sends the reader to it, and a changelog never does: it names files that are gone on purpose.
 */
export function isInstruction(repo: Repo, document: Document): boolean {
  const {skill, path, role} = document
  if (!skill || !isAboutSkill(role)) return isReached(repo, document)
  if (isChangelog(document)) return false
  return repo
    .edges(skill.main)
    .some(({target, reference}) => target.path === path && reference.use && !reference.sample)
}
