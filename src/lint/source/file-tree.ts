import {folderOf, isInside, joinPath, nameOf, pathFrom} from './paths.ts'
import type {Source} from './source.ts'

export type Lookup =
  | {found: 'file' | 'folder'; path: string}
  /** Exists under another case: `path` is the right spelling. */
  | {found: 'other-case'; path: string}
  /** Behind a link out of the repo or inside a submodule, where nothing is read. */
  | {found: 'unknown' | 'loop' | 'nothing'; path: string}

export interface FileTree {
  /** Follows links, as a host would. */
  lookup(path: string): Lookup
  /** The names directly inside a folder. */
  list(folder: string): string[]
  links: Map<string, string>
}

export function fileTree(source: Source): FileTree {
  const {entries} = source
  const children = new Map<string, string[]>([['', []]])
  const add = (path: string): void => {
    const folder = folderOf(path)
    if (!children.has(folder)) {
      children.set(folder, [])
      add(folder)
    }
    children.get(folder)?.push(nameOf(path))
  }
  const linkPaths: string[] = []
  for (const [path, entry] of entries) {
    add(path)
    if (entry.mode === 'link') linkPaths.push(path)
  }
  const links = new Map(source.read(linkPaths).map((target, index) => [linkPaths[index] as string, String(target)]))
  const list = (folder: string): string[] => children.get(folder) ?? []
  const fold = (name: string): string => name.normalize().toLowerCase()
  const folded = new Map<string, Map<string, string>>()
  const similarIn = (folder: string, name: string): string | undefined => {
    if (!folded.has(folder)) folded.set(folder, new Map(list(folder).map((item) => [fold(item), item])))
    return folded.get(folder)?.get(fold(name))
  }

  function lookup(path: string, hops = 0): Lookup {
    if (!isInside(path, '')) return {found: 'unknown', path}
    if (children.has(path)) return {found: 'folder', path}
    const mode = entries.get(path)?.mode
    if (mode === 'file' || mode === 'executable') return {found: 'file', path}
    // Linux gives up after 40 links too.
    if (hops > 40) return {found: 'loop', path}
    let reached = folderOf(path)
    while (!children.has(reached)) reached = folderOf(reached)
    const parts = pathFrom(reached, path).split('/')
    let otherCase = false
    for (let index = 0; index < parts.length; index++) {
      const part = parts[index] as string
      let next = joinPath(reached, part)
      if (!children.has(next) && !entries.has(next)) {
        const similar = similarIn(reached, part)
        if (similar === undefined) return {found: 'nothing', path}
        otherCase ||= similar.normalize() !== part.normalize()
        next = joinPath(reached, similar)
      }
      const target = links.get(next)
      if (entries.get(next)?.mode === 'submodule' || /^([a-z]:)?\//i.test(target ?? '')) return {found: 'unknown', path}
      if (target !== undefined)
        return lookup(joinPath(reached, [target, ...parts.slice(index + 1)].join('/')), hops + 1)
      reached = next
    }
    return {found: otherCase ? 'other-case' : children.has(reached) ? 'folder' : 'file', path: reached}
  }
  return {lookup: (path) => lookup(path), list, links}
}
