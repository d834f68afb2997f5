import {statSync} from 'node:fs'
import {join} from 'node:path'
import {UsageError} from '../../shared/usage-error.ts'
import {askGit, git, isSparse, modeOf, type Repository, records} from './git.ts'
import {objectSource} from './git-objects.ts'
import {history} from './history.ts'
import {isInside} from './paths.ts'
import type {Entry, Source} from './source.ts'

function isFileOnDisk(file: string): boolean {
  try {
    return statSync(file).isFile()
  } catch {
    // Any word of a text may be asked about, so the name may not even be a possible one.
    return false
  }
}

/** Exactly what `git commit` would record. */
export function indexSource(repository: Repository, since?: string): Source {
  const {folder} = repository
  const entries = new Map<string, Entry>()
  const conflicts = new Set<string>()
  const listing = git(folder, ['ls-files', '--stage', '-z'])
  for (const record of records(listing)) {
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
  const isUntracked = (path: string): boolean =>
    isInside(path, '') &&
    !entries.has(path) &&
    isFileOnDisk(join(folder, path)) &&
    askGit(folder, ['check-ignore', '--', `./${path}`]) === undefined
  const state = (): string => `${repository.head} ${listing} ${[...entries.keys()]}`
  return {
    ...objectSource(folder, 'index', entries),
    ...history(repository, since),
    state,
    isUntracked,
    sparse: isSparse(repository),
  }
}
