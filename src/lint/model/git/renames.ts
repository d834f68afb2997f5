// Finds renamed files as git does: by identical content first, then by content that is at least half the same.
// It reads sources and not git itself, so untracked files, the index and files in memory are all treated alike.

import {posix} from 'node:path'
import {folderOf, joinPath, nameOf} from '../../source/paths.ts'
import type {Span} from '../../source/positions.ts'
import {blobId, decode, type Source} from '../../source/source.ts'
import {groupBy} from '../copies/members.ts'
import type {Edge, Model} from '../model.ts'
import {basesOf, originOf} from '../pointers/graph.ts'
import {remembered} from '../reads.ts'

type Files = Pick<Source, 'entries' | 'read'>

/** Git's own threshold. */
const leastSimilarity = 0.5
/** With more distinct contents than this gone or new, only identical ones count, as under git's `diff.renameLimit`. */
const maxCompared = 1000

/** Blank files are equal by chance. */
const blankIds = new Set(
  ['', '\n', '\r\n'].flatMap((text) => ['sha1', 'sha256'].map((algorithm) => blobId(Buffer.from(text), algorithm))),
)

/** The files that are gone, or new, and have one content. Comparing contents and not files keeps the work linear. */
interface Content {
  id: string
  /** Those that have not been paired yet. */
  paths: string[]
}

interface Match {
  from: Content
  to: Content
  similarity: number
}

interface Rename {
  to: string
  /** No other file could be the one that was renamed, or the one that it became. */
  isCertain: boolean
}

/** For each distinct line, the characters that all its occurrences take. */
interface Lines {
  content: Content
  weights: Map<string, number>
  size: number
}

function linesOf(source: Files, contents: Content[]): Lines[] {
  return source.read(contents.map(({paths}) => paths[0] as string)).map((bytes, index) => {
    const text = bytes instanceof Error ? undefined : decode(bytes)
    const weights = new Map<string, number>()
    let size = 0
    for (const line of text?.split(/\r?\n/).filter((item) => item.trim()) ?? []) {
      weights.set(line, (weights.get(line) ?? 0) + line.length)
      size += line.length
    }
    return {content: contents[index] as Content, weights, size}
  })
}

function similarContents(gone: Lines[], added: Lines[]): Match[] {
  const holders = new Map<string, Lines[]>()
  for (const file of added)
    for (const line of file.weights.keys()) if (!holders.get(line)?.push(file)) holders.set(line, [file])
  return gone.flatMap((old) => {
    const shared = new Map<Lines, number>()
    for (const [line, weight] of old.weights)
      for (const file of holders.get(line) ?? [])
        shared.set(file, (shared.get(file) ?? 0) + Math.min(weight, file.weights.get(line) ?? 0))
    return [...shared]
      .map(([file, size]) => ({from: old.content, to: file.content, similarity: size / Math.max(old.size, file.size)}))
      .filter(({similarity}) => similarity >= leastSimilarity)
  })
}

/** Files of one content are told apart by what stayed of their paths: the surest sign comes first. */
const pathLikenesses: ((path: string) => string)[] = [
  (path) => `${path.split('/')[0]} ${nameOf(folderOf(path))} ${nameOf(path)}`,
  (path) => `${nameOf(folderOf(path))} ${nameOf(path)}`,
  nameOf,
  folderOf,
  () => '',
]

/** Takes the paths that it pairs out of both contents. */
function pairPaths({from, to}: Match): [string, string][] {
  const pairs = new Map<string, string>()
  for (const likeness of pathLikenesses) {
    if (from.paths.length === 0 || to.paths.length === 0) break
    const waiting = new Map(
      groupBy(to.paths.toReversed(), likeness).map((paths) => [likeness(paths[0] as string), paths]),
    )
    for (const path of from.paths) {
      const partner = waiting.get(likeness(path))?.pop()
      if (partner !== undefined) pairs.set(path, partner)
    }
    from.paths = from.paths.filter((path) => !pairs.has(path))
    to.paths = [...waiting.values()].flat().sort()
  }
  return [...pairs]
}

function contentsOnlyIn({entries}: Files, other: Files): Content[] {
  const own = [...entries].filter(
    ([path, entry]) =>
      !other.entries.has(path) && !['submodule', 'special'].includes(entry.mode) && !blankIds.has(entry.id),
  )
  return groupBy(own, ([, {id}]) => id).map((files) => ({
    id: files[0]?.[1].id as string,
    paths: files.map(([path]) => path),
  }))
}

/** The items that stand in a list once. */
function singles<Item>(items: Item[]): Set<Item> {
  const [seen, repeated] = [new Set<Item>(), new Set<Item>()]
  for (const item of items) (seen.has(item) ? repeated : seen).add(item)
  return new Set(items.filter((item) => !repeated.has(item)))
}

function findRenames(past: Files, present: Files): Map<string, Rename> {
  const renames = new Map<string, Rename>()
  const [gone, added] = [contentsOnlyIn(past, present), contentsOnlyIn(present, past)]
  const uniqueIds = ({entries}: Files): Set<string> => singles([...entries.values()].map(({id}) => id))
  const [wasUnique, isUnique] = [uniqueIds(past), uniqueIds(present)]
  function accept(matches: Match[]): void {
    const unrivalled = singles(matches.flatMap(({from, to}) => [from, to]))
    for (const match of matches.sort((a, b) => b.similarity - a.similarity)) {
      const {from, to} = match
      const isCertain = wasUnique.has(from.id) && isUnique.has(to.id) && unrivalled.has(from) && unrivalled.has(to)
      for (const [oldPath, newPath] of pairPaths(match)) renames.set(oldPath, {to: newPath, isCertain})
    }
  }

  const addedById = new Map(added.map((content) => [content.id, content]))
  accept(
    gone.flatMap((from) =>
      addedById.has(from.id) ? {from, to: addedById.get(from.id) as Content, similarity: 1} : [],
    ),
  )
  const unpaired = (contents: Content[]): Content[] => contents.filter(({paths}) => paths.length > 0)
  const [stillGone, stillNew] = [unpaired(gone), unpaired(added)]
  if ([stillGone, stillNew].every(({length}) => length > 0 && length <= maxCompared))
    accept(similarContents(linesOf(past, stillGone), linesOf(present, stillNew)))
  return renames
}

/** Nothing is read until it is asked. */
function renameFinder(past: Files, present: Files): (oldPath: string) => Rename | undefined {
  let renames: Map<string, Rename> | undefined
  return (oldPath) => {
    if (present.entries.has(oldPath) || !past.entries.has(oldPath)) return undefined
    renames ??= findRenames(past, present)
    return renames.get(oldPath)
  }
}

/** Gives a file's new path from its old one, or nothing if it stayed or was deleted. */
export function renamesBetween(past: Files, present: Files): (oldPath: string) => string | undefined {
  const renameOf = renameFinder(past, present)
  return (oldPath) => renameOf(oldPath)?.to
}

const finderOf = remembered(({entries, bytes, past}: Model) => {
  const read: Files['read'] = (paths) => paths.map((path) => bytes(path) ?? new Error(`${path} cannot be read.`))
  const before = past()
  return before && renameFinder(before, {entries, read})
})

function renameOf(repo: Model, oldPath: string): Rename | undefined {
  // The finder reads the whole repo, and whoever asks it has read that too. So it is asked only where a file is gone.
  return repo.lostFiles().length > 0 ? finderOf(repo)?.(oldPath) : undefined
}

/** Where this change has most likely moved a file to. */
export function newPathOf(repo: Model, oldPath: string): string | undefined {
  return renameOf(repo, oldPath)?.to
}

/** The path that each renamed file had, by its new one. */
export const oldPathsOf = remembered((repo: Model): Map<string, string> => {
  return new Map(
    repo.lostFiles().flatMap((path) => {
      const moved = newPathOf(repo, path)
      return moved === undefined ? [] : [[moved, path] as const]
    }),
  )
})

/** As `newPathOf`, for a fix: nothing where an equal or a similar file leaves room for doubt. */
export function certainNewPathOf(repo: Model, oldPath: string): string | undefined {
  const rename = renameOf(repo, oldPath)
  return rename?.isCertain ? rename.to : undefined
}

/** Points a path at the file that this change has renamed, from the same folder as it started from before. */
export function renameFix(repo: Model, {from, reference, target}: Edge): (Span & {text: string}) | undefined {
  const {path, start, end} = reference
  for (const folder of basesOf(repo, originOf(from), reference)) {
    const moved = certainNewPathOf(repo, joinPath(folder, path))
    if (!moved || target.found !== 'nothing') continue
    const written = path.replace(/^\.\//, '')
    const at = repo.text(from.path)?.slice(start, end).lastIndexOf(written) ?? -1
    const text = posix.relative(`/${folder}`, `/${moved}`)
    // Any other character would need the quoting of a link or of a shell.
    if (at < 0 || !/^[\p{L}\d_./-]+$/u.test(text)) return undefined
    return {start: start + at, end: start + at + written.length, text}
  }
  return undefined
}
