// What the copies held when `sync` last left them in step. Between two commits, the next `sync` goes by this record to
// tell which copy was edited. It lies in git's own folder, and losing it costs no text: `sync` then asks for --from.
import {createHash} from 'node:crypto'
import {existsSync, lstatSync, readdirSync, rmSync} from 'node:fs'
import {join, relative} from 'node:path'
import {listAt, parseJson, valueAt} from '../../shared/json.ts'
import {replaceFile} from '../../shared/whole-file.ts'
import type {Repository} from './git.ts'
import {readFile} from './read-file.ts'
import {type Entry, maxCopyBytes, readBytes, type Source} from './source.ts'

interface SyncedFile {
  path: string
  /** Absent for a file that is gone. */
  entry?: Entry
  /** What the last commit had at this path. */
  committed: string
  /** It was `sync` that removed it. */
  isRemoved?: boolean
}

const recordName = 'record.json'

/** One folder for each project of the repository. It holds the record, and each file's content under its id. */
function recordFolder({gitFolder, top, folder}: Repository): string {
  const project = createHash('sha1').update(relative(top, folder)).digest('hex').slice(0, 16)
  return join(gitFolder, 'fable-lint', 'synced', project)
}

const versionOf = (entry?: Entry): string => `${entry?.id} ${entry?.mode}`

/** Each list holds files that were brought in step together. */
function readSyncRecord(repository: Repository): SyncedFile[][] {
  const record = parseJson(String(readFile(join(recordFolder(repository), recordName), maxCopyBytes)))
  return valueAt(record, 'version') === 1 ? (listAt(record, 'sets') as SyncedFile[][]) : []
}

/** A record ends when one of its files is committed, or when the user has thrown the work away, as `git reset` does. */
function stillHolds({folder}: Repository, files: SyncedFile[], source: Source, past: Source): boolean {
  if (files.some(({path, committed}) => versionOf(past.entries.get(path)) !== committed)) return false
  const versionNow = ({path}: SyncedFile): string => versionOf(source.entries.get(path))
  const asRecorded = files.filter((file) => versionNow(file) === versionOf(file.entry))
  const putBack = files.filter((file) => versionNow(file) === file.committed && !asRecorded.includes(file))
  if (putBack.length === 0) return true
  if (source.view !== 'working-tree') return false
  // Putting one copy back is an edit like any other, if it came last. After a reset, it is the other copy that did.
  const timeOf = ({path}: SyncedFile): number =>
    lstatSync(join(folder, path), {throwIfNoEntry: false})?.ctimeMs ?? Number.POSITIVE_INFINITY
  return asRecorded.some((file) =>
    file.entry ? putBack.some((other) => timeOf(other) >= timeOf(file)) : file.isRemoved,
  )
}

/** The last commit, with the recorded files laid over it. */
export function lastSynced(repository: Repository, source: Source): Source | undefined {
  const past = source.past()
  const files = past ? readSyncRecord(repository).filter((set) => stillHolds(repository, set, source, past)) : []
  if (!past || files.length === 0) return past
  const recorded = new Map(files.flat().map(({path, entry}) => [path, entry]))
  const entries = new Map(past.entries)
  for (const [path, entry] of recorded) {
    if (entry) entries.set(path, entry)
    else entries.delete(path)
  }
  const folder = recordFolder(repository)
  function read(paths: string[], limit?: number): (Buffer | Error)[] {
    const committed = (past as Source)
      .read(
        paths.filter((path) => !recorded.get(path)),
        limit,
      )
      .reverse()
    return paths.map((path) => {
      const id = recorded.get(path)?.id
      return id ? readFile(join(folder, id), limit) : (committed.pop() as Buffer | Error)
    })
  }
  return {...past, entries, read}
}

/** Records the sets of paths that are in step now. `removed` are those among them that `sync` has just deleted. */
export function writeSyncRecord(repository: Repository, source: Source, inStep: string[][], removed: string[]): void {
  const past = source.past()
  if (!past) return
  const describe = (path: string): SyncedFile => {
    const now = source.entries.get(path)
    const entry = now && {id: now.id, mode: now.mode, stamp: now.id}
    return {path, entry, committed: versionOf(past.entries.get(path)), isRemoved: !now && removed.includes(path)}
  }
  const isReadable = ({entry}: SyncedFile): boolean => !entry || /^[\da-f]+$/.test(entry.id)
  const fresh = inStep
    .map((paths) => paths.map(describe))
    .filter((files) => files.some(({entry, committed}) => versionOf(entry) !== committed) && files.every(isReadable))
  const superseded = new Set(inStep.flat())
  const kept = readSyncRecord(repository).filter(
    (files) => !files.some(({path}) => superseded.has(path)) && stillHolds(repository, files, source, past),
  )
  const sets = [...kept, ...fresh]
  const folder = recordFolder(repository)
  if (sets.length === 0 && !existsSync(folder)) return

  for (const {path, entry} of fresh.flat()) {
    // Only text is merged, so the id of a large file is enough.
    const bytes = entry && !existsSync(join(folder, entry.id)) && readBytes(source, path)
    if (bytes) replaceFile(join(folder, entry.id), bytes)
  }
  replaceFile(join(folder, recordName), JSON.stringify({version: 1, sets}))
  const needed = new Set([recordName, ...sets.flat().map(({entry}) => entry?.id)])
  for (const name of readdirSync(folder)) if (!needed.has(name)) rmSync(join(folder, name))
}
