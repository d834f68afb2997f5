import {basename} from 'node:path'
import {UsageError} from '../../text/usage-error.ts'
import {askGit, git, modeOf, type Repository, records} from './git.ts'
import {type Entry, maxFileBytes, type Source, tooLarge} from './source.ts'

function readBlobs(folder: string, ids: string[]): (Buffer | Error)[] {
  if (ids.length === 0) return []
  const output = git(folder, ['cat-file', '--batch'], `${ids.join('\n')}\n`)
  let offset = 0
  return ids.map(() => {
    // Each answer is "ID blob SIZE\nCONTENT\n", or "ID missing\n".
    const start = output.indexOf(10, offset) + 1
    const size = Number(output.toString('latin1', offset, start).split(' ')[2])
    offset = Number.isNaN(size) ? start : start + size + 1
    if (Number.isNaN(size)) return new Error('git does not have its content')
    return size > maxFileBytes ? tooLarge(size) : output.subarray(start, start + size)
  })
}

function objectSource(folder: string, view: Source['view'], entries: Map<string, Entry>, past: Source['past']): Source {
  const idOf = (path: string): string => entries.get(path)?.id ?? '0'
  return {view, name: basename(folder), entries, past, read: (paths) => readBlobs(folder, paths.map(idOf))}
}

function commitSource(folder: string, ref: string): Source | undefined {
  const listing = askGit(folder, ['ls-tree', '-r', '-z', '--end-of-options', ref])
  if (listing === undefined) return undefined
  const entries = new Map<string, Entry>()
  for (const record of listing.split('\0').slice(0, -1)) {
    const tab = record.indexOf('\t')
    const id = record.slice(record.lastIndexOf(' ', tab) + 1, tab)
    entries.set(record.slice(tab + 1), {mode: modeOf(record.slice(0, 6)), id, stamp: id})
  }
  return objectSource(folder, 'commit', entries, () => undefined)
}

/** HEAD is read when first needed and may be missing. A ref that the user named has to exist. */
export function history({folder}: Repository, since?: string): Source['past'] {
  let found = since === undefined ? undefined : {source: commitSource(folder, since)}
  if (found && !found.source) {
    const shallow = askGit(folder, ['rev-parse', '--is-shallow-repository']) === 'true'
    const advice = shallow ? ' This clone is shallow: run `git fetch --unshallow`.' : ''
    throw new UsageError(`--since ${since}: git knows no such commit.${advice}`)
  }
  return () => {
    found ??= {source: commitSource(folder, 'HEAD')}
    return found.source
  }
}

/** Exactly what `git commit` would record. */
export function indexSource(repository: Repository, since?: string): Source {
  const {folder} = repository
  const entries = new Map<string, Entry>()
  const conflicts = new Set<string>()
  for (const record of records(git(folder, ['ls-files', '--stage', '-z']))) {
    const tab = record.indexOf('\t')
    const id = record.slice(7, tab - 2)
    if (record[tab - 1] !== '0') conflicts.add(record.slice(tab + 1))
    entries.set(record.slice(tab + 1), {mode: modeOf(record.slice(0, 6)), id, stamp: id})
  }
  if (conflicts.size > 0) {
    throw new UsageError(`The index has unresolved conflicts in ${[...conflicts].join(', ')}. Resolve and add them.`)
  }
  // `git add -N` leaves an empty blob in the index that no commit will hold.
  if ([...entries.values()].some(({id}) => /^(e69de29bb2d1|473a0f4c3be8)/.test(id))) {
    const intended = git(folder, ['diff-files', '--relative', '--name-only', '--diff-filter=A', '-z'])
    for (const path of records(intended)) entries.delete(path)
  }
  return objectSource(folder, 'index', entries, history(repository, since))
}
