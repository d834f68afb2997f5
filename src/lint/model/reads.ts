// Notes what a rule reads, so that its result can be kept for as long as those reads give the same.

/**
 * `file`: a file's mode and content. `past`: whether and how it differed in the last commit. `history`: whether there is
 * such a commit, and what it had that is gone. `changes`: whether the files may differ from it. `has`, `lookup`, `list` and
 * `paths`: which files exist. `document` and `layout`: how one file, or all, are sorted into skills and plugins.
 */
export type ReadKind =
  | 'file'
  | 'past'
  | 'untracked'
  | 'history'
  | 'changes'
  | 'past-paths'
  | 'has'
  | 'lookup'
  | 'list'
  | 'paths'
  | 'document'
  | 'marketplaces'
  | 'layout'
  | 'everything'

interface Notes {
  /** A path may stand in a list several times. */
  own: Reads
  /** Those of the remembered values that were used. */
  borrowed?: Set<Notes>
}

/** The paths that were read, by the kind of read. A kind that is about no one path has the empty one. */
export type Reads = Partial<Record<ReadKind, string[]>>

let current: Notes | undefined
let lastFile: string | undefined
let isNoting = false

/** A run with no cache needs no notes. One that has a cache calls this before it builds its model. */
export function startNoting(): void {
  isNoting = true
}

export function note(kind: ReadKind, path = ''): void {
  if (kind === 'file') lastFile = path
  if (!current || !isNoting) return
  if (!current.own[kind]?.push(path)) current.own[kind] = [path]
}

export function noteAll(reads: Reads = {}): void {
  if (current) borrow({own: reads})
}

/** The file that was read last, for the report of a crash. It is forgotten once it has been taken. */
export function takeLastFile(): string | undefined {
  const file = lastFile
  lastFile = undefined
  return file
}

function borrow(notes: Notes): void {
  if (!current) return
  current.borrowed ??= new Set()
  current.borrowed.add(notes)
}

function withNotes<Value>(work: () => Value): {value: Value; notes: Notes} {
  const [outer, notes] = [current, {own: {}}]
  current = notes
  try {
    return {value: work(), notes}
  } finally {
    current = outer
  }
}

/** Runs `work`, which must not wait for anything, and says what it read. */
export function recording<Value>(work: () => Value): {value: Value; reads: Reads} {
  const {value, notes} = withNotes(work)
  const [all, reads] = [new Set([notes]), new Map<string, Set<string>>()]
  // The loop also visits what it adds.
  for (const {own, borrowed = []} of all) {
    for (const other of borrowed) all.add(other)
    for (const [kind, paths] of Object.entries(own)) {
      const known = reads.get(kind) ?? reads.set(kind, new Set()).get(kind)
      for (const path of paths) known?.add(path)
    }
  }
  return {value, reads: Object.fromEntries([...reads].map(([kind, paths]) => [kind, [...paths]]))}
}

/** Computes a value once for each object that is given as its last parameter. Whoever uses the value has read what computing it did. */
export function remembered<Args extends [...unknown[], object], Value>(
  compute: (...args: Args) => Value,
): (...args: Args) => Value {
  const known = new WeakMap<object, {value: Value; notes: Notes}>()
  return (...args) => {
    const key = args[compute.length - 1] as object
    let found = known.get(key)
    if (!found) {
      found = withNotes(() => compute(...args))
      known.set(key, found)
    }
    borrow(found.notes)
    return found.value
  }
}
