import {basename} from 'node:path'
import {askGit, git, modeOf, records} from './git.ts'
import {readFile} from './read-file.ts'
import {blobId, type Entry, maxFileBytes, type Source, tooLarge} from './source.ts'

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
  const fetched = new Map<string, Buffer>()
  function read(paths: string[], limit?: number): (Buffer | Error)[] {
    const onDisk = paths.map((path) => {
      if (limit === undefined && fetched.has(path)) return fetched.get(path)
      const bytes = readFile(`${folder}/${path}`, limit)
      return bytes instanceof Buffer && blobId(bytes, idOf(path).length > 40 ? 'sha256' : 'sha1') === idOf(path)
        ? bytes
        : undefined
    })
    const fromGit = readBlobs(folder, paths.filter((_, index) => !onDisk[index]).map(idOf), limit).reverse()
    const contents = onDisk.map((bytes) => bytes ?? (fromGit.pop() as Buffer | Error))
    // Several rules ask for the last text of an edited file, and each time would start git.
    if (paths.length === 1 && !onDisk[0] && limit === undefined && contents[0] instanceof Buffer)
      fetched.set(paths[0] as string, contents[0])
    return contents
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
