// The model as rules get it. Each way into it notes the read, so no rule has to say what it depends on.
import {folderOf} from '../source/paths.ts'
import type {Entry, Source} from '../source/source.ts'
import type {Layout} from './build.ts'
import {copyGroupsOf} from './copies/groups.ts'
import type {CopyGroup, Document, Keep, Model} from './model.ts'
import {note, type ReadKind, remembered} from './reads.ts'

interface Watch {
  get(path: string): void
  has(path: string): void
  keys: ReadKind
  values: ReadKind
}

/** A map that notes what it is asked. It is a copy of nothing, so making one costs nothing. */
function watchedMap<Value>(map: Map<string, Value>, watch: Watch): Map<string, Value> {
  const noting =
    <Result>(kind: ReadKind, answer: () => Result) =>
    (): Result => {
      note(kind)
      return answer()
    }
  const entries = noting(watch.values, () => map.entries())
  const methods = {
    get(path: string) {
      watch.get(path)
      return map.get(path)
    },
    has(path: string) {
      watch.has(path)
      return map.has(path)
    },
    keys: noting(watch.keys, () => map.keys()),
    values: noting(watch.values, () => map.values()),
    entries,
    [Symbol.iterator]: entries,
    forEach(visit: (value: Value, path: string, all: Map<string, Value>) => void) {
      for (const [path, value] of entries()) visit(value, path, map)
    },
  }
  return Object.defineProperty(Object.assign(new Map(), methods), 'size', {get: noting(watch.keys, () => map.size)})
}

function watchedPast(past: Source): Source {
  function notePast(path: string): void {
    note('past', path)
    note('file', path)
  }
  const watch = {get: notePast, has: notePast, keys: 'past-paths', values: 'everything'} as const
  function read(paths: string[], limit?: number): (Buffer | Error)[] {
    paths.forEach(notePast)
    return past.read(paths, limit)
  }
  return {...past, entries: watchedMap(past.entries, watch), read}
}

/** The files that the last commit had and that are gone, or no longer executable. */
export const lostFilesOf = remembered(({entries, past}: Source): string[] => {
  // A submodule is not entered, so it may well hold what its folder held before.
  const isInSubmodule = (path: string): boolean =>
    path !== '' && (entries.get(path)?.mode === 'submodule' || isInSubmodule(folderOf(path)))
  const lost: string[] = []
  for (const [path, {mode}] of past()?.entries ?? []) {
    const now = entries.get(path)
    if (now ? mode === 'executable' && now.mode === 'file' : !isInSubmodule(path)) lost.push(path)
  }
  return lost
})

export function mayHaveChanges(source: Source): boolean {
  return (source.lastSynced?.() ?? source.past())?.entries !== source.entries
}

/** A frozen copy of `base` with more properties. A spread would call each getter. */
export function extended<Base extends object, More extends object>(base: Base, more: More): Base & More {
  const properties = {...Object.getOwnPropertyDescriptors(base), ...Object.getOwnPropertyDescriptors(more)}
  return Object.freeze(Object.defineProperties({}, properties)) as Base & More
}

function noted<Value>(kind: ReadKind, value: Value, path?: string): Value {
  note(kind, path)
  return value
}

/** The files of `layout`, compared with the past of `source`. */
export function modelOf(layout: Layout, source: Source, keep: Keep): Model {
  const {tree, texts, config, configPath, documents, installs, plugins, skills, marketplaces, edges} = layout
  const [past, synced] = [source.past(), source.lastSynced?.() ?? source.past()]
  const watched = past && watchedPast(past)
  const watchedSynced = synced && (synced === past ? watched : watchedPast(synced))
  const noteDocument = (path: string): void => note('document', path)
  return Object.freeze({
    ...tree,
    ...texts,
    config,
    configPath,
    sparse: source.sparse,
    edges,
    keep,
    entries: watchedMap<Entry>(source.entries, {
      get: (path) => note('file', path),
      has: (path) => note('has', path),
      keys: 'paths',
      values: 'everything',
    }),
    documents: watchedMap<Document>(documents, {
      get: noteDocument,
      has: noteDocument,
      keys: 'layout',
      values: 'layout',
    }),
    get installs() {
      return noted('layout', installs)
    },
    get plugins() {
      return noted('layout', plugins)
    },
    get skills() {
      return noted('layout', skills)
    },
    get marketplaces() {
      return noted('marketplaces', marketplaces)
    },
    get copyGroups(): CopyGroup[] {
      return copyGroupsOf(this as Model)
    },
    past: () => noted('history', watched),
    mayHaveChanges: () => noted('changes', mayHaveChanges(source)),
    lostFiles: () => noted('history', lostFilesOf(source)),
    get lastSynced() {
      return noted('history', watchedSynced)
    },
    isUntracked: (path: string) => noted('untracked', source.isUntracked?.(path) ?? false, path),
  })
}
