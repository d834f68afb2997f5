// What the copies held when `sync` last left them in step. Between two commits, the next `sync` goes by this record to
// tell which copy was edited. It lies in git's own folder, and losing it costs no text: `sync` then asks for --from.
import {createHash} from 'node:crypto'
import {existsSync, readdirSync, rmSync} from 'node:fs'
import {join, relative} from 'node:path'
import {listAt, parseJson, valueAt} from '../../shared/json.ts'
import {replaceFile} from '../../shared/whole-file.ts'
import type {Repository} from './git.ts'
import {readFile} from './read-file.ts'
import {type Entry, maxCopyBytes, readBytes, type Source} from './source.ts'

interface SyncedFile extends Entry {
  path: string
  /** What the last commit had at this path. */
  committed: string
}

const recordName = 'record.json'

/** One folder for each project of the repository. It holds the record, and each file's content under its id. */
function recordFolder({gitFolder, top, folder}: Repository): string {
  const project = createHash('sha1').update(relative(top, folder)).digest('hex').slice(0, 16)
  return join(gitFolder, 'fable-lint', 'synced', project)
}

const versionOf = (entry?: Entry): string => `${entry?.id} ${entry?.mode}`

/** Each list holds files that were brought in step together. */
export function readSyncRecord(repository: Repository): SyncedFile[][] {
  const record = parseJson(String(readFile(join(recordFolder(repository), recordName), maxCopyBytes)))
  return valueAt(record, 'version') === 1 ? (listAt(record, 'sets') as SyncedFile[][]) : []
}

/** A record ends when one of its files is committed, or when the user has thrown the work away, as `git reset` does. */
function stillHolds(files: SyncedFile[], source: Source, past: Source): boolean {
  if (files.some(({path, committed}) => versionOf(past.entries.get(path)) !== committed)) return false
  const isPutBack = (file: SyncedFile): boolean =>
    versionOf(file) !== file.committed && versionOf(source.entries.get(file.path)) === file.committed
  // One copy that was put back, beside another that nobody has touched, is an edit like any other.
  return !files.some(isPutBack) || files.some(({path, stamp}) => source.entries.get(path)?.stamp === stamp)
}

/** The last commit, with the recorded files laid over it. */
export function lastSynced(repository: Repository, source: Source): Source | undefined {
  const past = source.past()
  const files = past ? readSyncRecord(repository).filter((set) => stillHolds(set, source, past)) : []
  if (!past || files.length === 0) return past
  const recorded = new Map(files.flat().map((file) => [file.path, file]))
  const folder = recordFolder(repository)
  return {
    ...past,
    entries: new Map([...past.entries, ...recorded]),
    read(paths, limit) {
      const committed = past
        .read(
          paths.filter((path) => !recorded.has(path)),
          limit,
        )
        .reverse()
      return paths.map((path) => {
        const file = recorded.get(path)
        return file ? readFile(join(folder, file.id), limit) : (committed.pop() as Buffer | Error)
      })
    },
  }
}

/** Records the sets of paths that are in step now. What was recorded of the `drifted` paths is kept. */
export function writeSyncRecord(
  repository: Repository,
  source: Source,
  inStep: string[][],
  drifted: Set<string>,
): void {
  const past = source.past()
  if (!past) return
  const describe = (path: string): SyncedFile => {
    const {id, mode, stamp} = source.entries.get(path) as Entry
    return {path, id, mode, stamp, committed: versionOf(past.entries.get(path))}
  }
  const isChanged = (path: string): boolean => versionOf(source.entries.get(path)) !== versionOf(past.entries.get(path))
  const isReadable = (path: string): boolean => /^[\da-f]+$/.test(source.entries.get(path)?.id ?? '')
  const fresh = inStep
    .filter((paths) => paths.some(isChanged) && paths.every(isReadable))
    .map((paths) => paths.map(describe))
  const kept = readSyncRecord(repository).filter(
    (files) => files.some(({path}) => drifted.has(path)) && stillHolds(files, source, past),
  )
  const sets = [...kept, ...fresh]
  const folder = recordFolder(repository)
  if (sets.length === 0 && !existsSync(folder)) return

  for (const {path, id} of fresh.flat()) {
    // Only text is merged, so the id of a large file is enough.
    const bytes = existsSync(join(folder, id)) ? undefined : readBytes(source, path)
    if (bytes) replaceFile(join(folder, id), bytes)
  }
  replaceFile(join(folder, recordName), JSON.stringify({version: 1, sets}))
  const needed = new Set([recordName, ...sets.flat().map(({id}) => id)])
  for (const name of readdirSync(folder)) if (!needed.has(name)) rmSync(join(folder, name))
}
