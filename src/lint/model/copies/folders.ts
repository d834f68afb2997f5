// The folders that a `parity` entry names, as one group of copies for each file in them.
import picomatch from 'picomatch'
import {isGlob, matcher, tidyPattern} from '../../config/globs.ts'
import type {Config} from '../../config/schema.ts'
import {folderOf, isInside, joinPath, pathFrom} from '../../source/paths.ts'
import type {Source} from '../../source/source.ts'
import type {CopyGroup} from '../model.ts'
import {bodyCopies} from './bodies.ts'
import {fileCopies, type Known, placesThroughLinks} from './members.ts'

type Entry = NonNullable<Config['parity']>[number]

function foldersMatching(repo: Known, pattern: string): string[] {
  if (!isGlob(pattern)) return repo.lookup(pattern).found === 'folder' ? [pattern] : []
  const {base} = picomatch.scan(pattern)
  const candidates = new Set([...repo.links.keys()])
  for (const path of repo.entries.keys()) {
    if (!isInside(path, base)) continue
    for (let folder = folderOf(path); folder && !candidates.has(folder); folder = folderOf(folder))
      candidates.add(folder)
  }
  const matches = picomatch(pattern, {dot: true})
  return [...candidates].filter((path) => matches(path) && repo.lookup(path).found === 'folder').sort()
}

/** The folders of an entry as they are named, and its patterns that name none. */
export function foldersOf(repo: Known, {folders = [], source}: Entry): {named: string[]; unmatched: string[]} {
  const excluded = matcher(folders.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1)))
  const patterns = [...(source ? [source] : []), ...folders].filter((pattern) => !pattern.startsWith('!'))
  const found = [...new Set(patterns.map(tidyPattern))].map((pattern) => ({
    pattern,
    paths: foldersMatching(repo, pattern).filter((path) => !excluded(path)),
  }))
  const all = [...new Set(found.flatMap(({paths}) => paths))]
  return {
    named: all.filter((path) => !all.some((outer) => outer !== path && isInside(path, outer))),
    unmatched: found.filter(({paths}) => paths.length === 0).map(({pattern}) => pattern),
  }
}

export function folderGroups(repo: Known, past: Source | undefined, entry: Entry, index: number): CopyGroup[] {
  const {named} = foldersOf(repo, entry)
  const sourceName = entry.source && tidyPattern(entry.source)
  // Without its source, every file of a mirror would look like one too many.
  if (sourceName && !named.includes(sourceName)) return []
  const sourceFolder = sourceName && repo.lookup(sourceName).path
  const folders = [...new Set(named.map((folder) => repo.lookup(folder).path))]
  const excepted = matcher(entry.except)

  function groupAt(place: string): CopyGroup[] {
    const paths = folders.map((folder) => joinPath(folder, place)).filter((path) => !excepted(path))
    const sourcePath = sourceFolder ? joinPath(sourceFolder, place) : undefined
    if (excepted(place) || (sourcePath && excepted(sourcePath))) return []
    const targets = paths.map((path) => repo.lookup(path))
    const present = [...new Set(targets.filter(({found}) => found === 'file').map(({path}) => path))]
    const outside = paths.filter((path) => repo.entries.has(path) && repo.lookup(path).found === 'unknown')
    if (outside.length > 0) {
      // Links that are written alike, and submodules at one commit, are in step whatever they hold.
      const ids = new Set(paths.map((path) => repo.entries.get(path)?.id))
      return ids.size > 1
        ? [{origin: 'declared', index, place, copies: [], unread: outside, missing: [], unlisted: []}]
        : []
    }
    if (present.length === 0) return []
    const absent = paths.filter((path) => !['file', 'unknown'].includes(repo.lookup(path).found))
    const copies = entry.compare === 'body' ? bodyCopies(repo, past, present) : fileCopies(repo, past, present, true)
    const group = {origin: 'declared' as const, index, place, copies, missing: [], unlisted: []}
    // With no source, a deletion leads as an edit does, unless another copy was edited.
    const goneFrom = sourcePath
      ? absent.find((path) => path === sourcePath)
      : absent.find((path) => past?.entries.has(path) && copies.every(({edited}) => !edited))
    const extra = paths.filter((path) => repo.lookup(path).found === 'file')
    if (goneFrom) return [{...group, missing: absent, surplus: {goneFrom, extra}}]
    return [{...group, source: sourcePath && repo.lookup(sourcePath).path, missing: absent}]
  }

  return [...new Set(folders.flatMap((folder) => placesThroughLinks(repo, folder)))].sort().flatMap(groupAt)
}

/** Whether one `folders` entry speaks for all these files, be it only through `except`. */
export function declaredTogether(repo: Known): (paths: string[]) => boolean {
  const entries = (repo.config.parity ?? []).filter(({folders}) => folders)
  const lists = entries.map((entry) => foldersOf(repo, entry).named)
  return (paths) =>
    lists.some((folders) => {
      const places = paths.map((path) => {
        const folder = folders.find((item) => isInside(path, item))
        return folder === undefined ? undefined : pathFrom(folder, path)
      })
      return places.every((place) => place !== undefined && place === places[0])
    })
}
