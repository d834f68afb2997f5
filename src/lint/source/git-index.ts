import {existsSync} from 'node:fs'
import {UsageError} from '../../shared/usage-error.ts'
import {git, isSparse, modeOf, type Repository, records} from './git.ts'
import {objectSource} from './git-objects.ts'
import {history} from './history.ts'
import {folderOf} from './paths.ts'
import type {Entry, Source} from './source.ts'

function withFolders(files: string[]): Set<string> {
  const paths = new Set<string>()
  for (const file of files) for (let path = file; path && !paths.has(path); path = folderOf(path)) paths.add(path)
  return paths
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
  const hasEmptyFile = [' e69de29bb2d1', ' 473a0f4c3be8'].some((id) => listing.includes(id))
  const intended = hasEmptyFile
    ? records(git(folder, ['diff-files', '--relative', '--name-only', '--diff-filter=A', '-z']))
    : []
  for (const path of intended) entries.delete(path)
  const isOnDisk = (path: string): boolean => existsSync(`${folder}/${path}`) || intended.length > 0
  let known: Set<string> | undefined
  const untracked = (): Set<string> => {
    known ??= withFolders([...intended, ...records(git(folder, ['ls-files', '--others', '--exclude-standard', '-z']))])
    return known
  }
  return {
    ...objectSource(folder, 'index', entries),
    ...history(repository, since, entries),
    isUntracked: (path) => isOnDisk(path) && untracked().has(path),
    sparse: isSparse(repository),
  }
}
