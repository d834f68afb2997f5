import {basename, dirname, extname} from 'node:path'
import {askGit, git, modeOf, records} from './git.ts'
import {readFile} from './read-file.ts'
import {blobId, type Entry, maxFileBytes, type Source, tooLarge} from './source.ts'

const fewFiles = 4
const mostNeighbours = 200

export function readBlobs(folder: string, ids: string[], limit = maxFileBytes): (Buffer | Error)[] {
  if (ids.length === 0) return []
  const output = git(folder, ['cat-file', '--batch'], `${ids.join('\n')}\n`)
  let offset = 0
  return ids.map(() => {
    // Each answer is "ID blob SIZE\nCONTENT\n", or "ID missing\n".
    const start = output.indexOf(10, offset) + 1
    const size = Number(output.toString('latin1', offset, start).split(' ')[2])
    offset = Number.isNaN(size) ? start : start + size + 1
    if (Number.isNaN(size)) return new Error('git does not have its content')
    return size > limit ? tooLarge(size, limit) : output.subarray(start, start + size)
  })
}

/** A file on disk that hashes to the blob's id is that blob, and reading it spares a git process. */
export function objectSource(folder: string, view: Source['view'], entries: Map<string, Entry>): Source {
  const idOf = (path: string): string => entries.get(path)?.id ?? '0'
  /** By blob id. Several rules ask for the last text of an edited file, and each time would start git. */
  const fetched = new Map<string, Buffer | Error>()

  function fromDisk(path: string, limit?: number): Buffer | undefined {
    const [bytes, id] = [readFile(`${folder}/${path}`, limit), idOf(path)]
    return bytes instanceof Buffer && blobId(bytes, id.length > 40 ? 'sha256' : 'sha1') === id ? bytes : undefined
  }

  /** Once git has been asked a few times, a moved folder is likely, so the file's neighbours of its kind come with it. */
  function fetchOne(path: string): Buffer | Error {
    const isNeighbour = (other: string): boolean =>
      dirname(other) === dirname(path) && extname(other) === extname(path) && !fetched.has(idOf(other))
    const neighbours = fetched.size < fewFiles ? [] : [...entries.keys()].filter(isNeighbour).slice(0, mostNeighbours)
    const ids = [...new Set([path, ...neighbours].map(idOf))]
    for (const [index, content] of readBlobs(folder, ids).entries()) fetched.set(ids[index] as string, content)
    return fetched.get(idOf(path)) as Buffer | Error
  }

  function read(paths: string[], limit?: number): (Buffer | Error)[] {
    if (paths.length === 1 && limit === undefined)
      return paths.map((path) => fetched.get(idOf(path)) ?? fromDisk(path) ?? fetchOne(path))
    const onDisk = paths.map((path) => fromDisk(path, limit))
    const fromGit = readBlobs(folder, paths.filter((_, index) => !onDisk[index]).map(idOf), limit).reverse()
    return onDisk.map((bytes) => bytes ?? (fromGit.pop() as Buffer | Error))
  }
  return {view, name: basename(folder), entries, past: () => undefined, read}
}

export function commitSource(folder: string, ref: string): Source | undefined {
  const listing = askGit(folder, ['ls-tree', '-r', '-z', '--end-of-options', ref])
  if (listing === undefined) return undefined
  const entries = new Map<string, Entry>()
  for (const record of listing.split('\0').slice(0, -1)) {
    const tab = record.indexOf('\t')
    const id = record.slice(record.lastIndexOf(' ', tab) + 1, tab)
    entries.set(record.slice(tab + 1), {mode: modeOf(record.slice(0, 6)), id, stamp: id})
  }
  return objectSource(folder, 'commit', entries)
}

/** HEAD, as the index with its staged changes undone. Git finds those without reading the trees that are unchanged. */
export function headBehindIndex(folder: string, index: Map<string, Entry>): Source {
  const flags = ['--cached', '--relative', '--raw', '--no-renames', '--ignore-submodules=none', '-z']
  // Each change is two records: ":OLD_MODE NEW_MODE OLD_ID NEW_ID STATUS", and the path.
  const changes = records(git(folder, ['diff-index', ...flags, 'HEAD', '--']))
  const entries = new Map(index)
  let hasLostFiles = false
  for (let at = 0; at < changes.length; at += 2) {
    const [mode = '', , id = ''] = (changes[at] as string).slice(1).split(' ')
    const path = changes[at + 1] as string
    hasLostFiles ||= !index.has(path)
    if (mode === '000000') entries.delete(path)
    else entries.set(path, {mode: modeOf(mode), id, stamp: id})
  }
  const inGitsOrder = (): [string, Entry][] =>
    [...entries].sort(([a], [b]) => Buffer.compare(Buffer.from(a), Buffer.from(b)))
  return objectSource(folder, 'commit', hasLostFiles ? new Map(inGitsOrder()) : entries)
}
