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

/** One line of the file. */
interface Result {
  line: string
  /** The last run of this process that used it. */
  usedIn: number
  /** Only a process that makes a second run, as the language server does, keeps what it has parsed. */
  value?: unknown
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
function readResults(file: string): {results: Map<string, Result>; size: number; isWhole: boolean} {
  const results = new Map<string, Result>()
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
    for (const line of body.toString('latin1').split('\n'))
      results.set(line.slice(0, line.indexOf('\t')), {line, usedIn: 0})
    at += headLength + body.length
  }
  return {results, size: at, isWhole: at > 0 && at === bytes.length}
}

function chunkOf(results: Result[]): Buffer {
  const body = Buffer.from(results.map(({line}) => line).join('\n'), 'latin1')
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
  let {results, size, isWhole} = file
    ? readResults(file)
    : {results: new Map<string, Result>(), size: 0, isWhole: false}
  const unwritten = new Set<string>()
  let isKeeping = true
  let run = 1

  /** Adding to the file is quicker than writing it anew, until too much of it is out of date. */
  function write(path: string): void {
    const added = chunkOf([...unwritten].flatMap((key) => results.get(key) ?? []))
    let needed = 0
    for (const {line} of results.values()) needed += line.length
    if (isWhole && size + added.length < needed * mostWaste) {
      appendFileSync(path, added)
      size += added.length
      return
    }
    // The file is read in this order, so what was used last is the last to be dropped.
    const whole = chunkOf([...results.values()].sort((a, b) => b.usedIn - a.usedIn))
    replaceFile(path, whole)
    size = whole.length
    isWhole = true
    dropOldFiles(dirname(path))
  }

  function trim(): void {
    const unused: [string, Result][] = []
    for (const entry of results) if (entry[1].usedIn !== run) unused.push(entry)
    const most = (results.size - unused.length) / 10 + fewResults
    for (const [key] of unused.sort(([, a], [, b]) => b.usedIn - a.usedIn).slice(most)) {
      results.delete(key)
      unwritten.delete(key)
    }
    isKeeping = true
    run++
  }

  function use(written: string): Result | undefined {
    const result = results.get(plainKey(written))
    if (result) result.usedIn = run
    return result
  }

  return {
    touch: (written) => !!use(written),
    get(written) {
      const result = use(written)
      if (!result) return undefined
      const value = result.value ?? JSON.parse(result.line.slice(result.line.indexOf('\t') + 1))
      if (run > 1) result.value = value
      return value
    },
    set(written, value) {
      if (!isKeeping) return
      const key = plainKey(written)
      results.set(key, {line: `${key}\t${asAscii(value)}`, usedIn: run})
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
