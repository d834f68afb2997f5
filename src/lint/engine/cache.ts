// The one cache: results by key, in memory and in one file of git's own folder.
import {appendFileSync, readdirSync, readFileSync, rmSync, statSync} from 'node:fs'
import {dirname, join} from 'node:path'
import {replaceFile} from '../../shared/whole-file.ts'
import {digest} from '../source/source.ts'

/** The results of one project and one build. */
export interface Caches {
  /** `identity` names whatever else every result depends on, such as the parser and the config. */
  open(identity: string): Cache
  /** Ends a run. It forgets most of what the run did not use, so a cache is never much larger than its repo's results. */
  trim(): void
  /** Ends a run, and writes what has changed. */
  save(): void
}

export interface Cache {
  get<Value>(key: string): Value | undefined
  set(key: string, value: unknown): void
  /** Counts a result as used, without parsing it. False where there is none. */
  touch(key: string): boolean
  /** Ignores `set` until the run ends. */
  stopKeeping(): void
}

const maxFiles = 12
const digestLength = 40
const headLength = digestLength + 10
const mostWaste = 1.25
/** Unused results are kept for another state of the repo: this many, and a tenth as many as were used. */
const fewResults = 100

/** ASCII alone is read back several times faster. */
function asAscii(value: unknown): string {
  return JSON.stringify(value).replace(
    /[^\0-\x7f]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}

const plainKey = (key: string): string => (/[^ -~]|^"/.test(key) ? asAscii(key) : key)

/**
 * A file is a row of chunks. Each has a digest, its length, and a line for each result with a tab after its key. Reading
 * ends at a chunk that is damaged.
 */
function readResults(file: string): {results: Map<string, string>; size: number; isWhole: boolean} {
  const results = new Map<string, string>()
  let [bytes, at] = [Buffer.alloc(0), 0]
  try {
    bytes = readFileSync(file)
  } catch {
    // There is none yet.
  }
  while (at < bytes.length) {
    const head = bytes.toString('latin1', at, at + headLength)
    const body = bytes.subarray(at + headLength, at + headLength + Number(head.slice(digestLength)))
    if (head.slice(0, digestLength) !== digest(body)) break
    for (const line of body.toString('latin1').split('\n')) results.set(line.slice(0, line.indexOf('\t')), line)
    at += headLength + body.length
  }
  return {results, size: at, isWhole: at > 0 && at === bytes.length}
}

function chunkOf(lines: Iterable<string>): Buffer {
  const body = Buffer.from([...lines].join('\n'), 'latin1')
  return Buffer.concat([Buffer.from(digest(body) + String(body.length).padStart(headLength - digestLength, '0')), body])
}

function dropOldFiles(folder: string): void {
  const files = readdirSync(folder).map((name) => join(folder, name))
  const byAge = files.length > maxFiles ? files.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs) : []
  for (const file of byAge.slice(maxFiles)) rmSync(file)
}

/** A result is parsed only when it is asked for. */
function openCache(identity: string, folder?: string): Cache & Omit<Caches, 'open'> {
  const file = folder && join(folder, digest(identity).slice(0, 16))
  let {
    results: older,
    size,
    isWhole,
  } = file ? readResults(file) : {results: new Map<string, string>(), size: 0, isWhole: false}
  let used = new Map<string, string>()
  const unwritten = new Set<string>()
  let isKeeping = true
  /** Only a process that makes a second run, as the language server does, keeps what it has parsed. */
  let parsed: Map<string, {line: string; value: unknown}> | undefined

  /** Adding to the file is quicker than writing it anew, until too much of it is out of date. */
  function write(path: string): void {
    const added = chunkOf([...unwritten].flatMap((key) => older.get(key) ?? []))
    let needed = 0
    for (const line of older.values()) needed += line.length
    if (isWhole && size + added.length < needed * mostWaste) {
      appendFileSync(path, added)
      size += added.length
      return
    }
    const whole = chunkOf(older.values())
    replaceFile(path, whole)
    size = whole.length
    isWhole = true
    dropOldFiles(dirname(path))
  }

  function trim(): void {
    const most = used.size * 1.1 + fewResults
    for (const [key, line] of older) if (used.size < most && !used.has(key)) used.set(key, line)
    older = used
    used = new Map()
    isKeeping = true
    parsed ??= new Map()
    if (parsed.size > older.size * 2) parsed.clear()
    for (const key of unwritten) if (!older.has(key)) unwritten.delete(key)
  }

  function lineOf(written: string): string | undefined {
    const key = plainKey(written)
    const line = used.get(key) ?? older.get(key)
    if (line !== undefined) used.set(key, line)
    return line
  }

  return {
    touch: (written) => lineOf(written) !== undefined,
    get(written) {
      const line = lineOf(written)
      if (line === undefined) return undefined
      const known = parsed?.get(written)
      if (known?.line === line) return known.value as never
      const value = JSON.parse(line.slice(line.indexOf('\t') + 1))
      parsed?.set(written, {line, value})
      return value
    },
    set(written, value) {
      if (!isKeeping) return
      const key = plainKey(written)
      used.set(key, `${key}\t${asAscii(value)}`)
      unwritten.add(key)
    },
    stopKeeping() {
      isKeeping = false
    },
    trim,
    save() {
      trim()
      try {
        if (file && unwritten.size > 0) write(file)
      } catch {
        // A cache that cannot be written costs time, never a result.
      }
      unwritten.clear()
    },
  }
}

/** With no folder, results live in memory alone. */
export function cachesOf(root: string, build: string, folder?: string): Caches {
  const opened = new Map<string, ReturnType<typeof openCache>>()
  const inUse = new Set<ReturnType<typeof openCache>>()
  function end(step: 'trim' | 'save'): void {
    for (const cache of inUse) cache[step]()
    inUse.clear()
  }
  return {
    open(identity) {
      const cache = opened.get(identity) ?? openCache(JSON.stringify([root, build, identity]), folder)
      opened.set(identity, cache)
      inUse.add(cache)
      return cache
    },
    trim: () => end('trim'),
    save: () => end('save'),
  }
}
