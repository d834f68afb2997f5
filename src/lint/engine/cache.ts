// The one cache: results by key, in memory and in one file of git's own folder.
import {readdirSync, readFileSync, rmSync, statSync} from 'node:fs'
import {join} from 'node:path'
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
  /** Counts a result as used, without parsing it. */
  touch(key: string): void
  /** Ignores `set` until the run ends. */
  stopKeeping(): void
}

const maxFiles = 12
const digestLength = 40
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

/** A file is a digest, then a line for each result with a tab after its key. One that is damaged counts as empty. */
function readResults(file: string): Map<string, string> {
  const results = new Map<string, string>()
  try {
    const bytes = readFileSync(file)
    if (bytes.toString('latin1', 0, digestLength) !== digest(bytes.subarray(digestLength))) return results
    for (const line of bytes.toString('latin1', digestLength).split('\n'))
      results.set(line.slice(0, line.indexOf('\t')), line)
  } catch {
    // There is none yet.
  }
  return results
}

function writeResults(folder: string, name: string, results: Map<string, string>): void {
  const body = Buffer.from([...results.values()].join('\n'), 'latin1')
  try {
    replaceFile(join(folder, name), Buffer.concat([Buffer.from(digest(body)), body]))
    const files = readdirSync(folder).map((item) => join(folder, item))
    const byAge = files.length > maxFiles ? files.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs) : []
    for (const file of byAge.slice(maxFiles)) rmSync(file)
  } catch {
    // A cache that cannot be written costs time, never a result.
  }
}

/** A result is parsed only when it is asked for. */
function openCache(identity: string, folder?: string): Cache & Omit<Caches, 'open'> {
  const name = digest(identity).slice(0, 16)
  let older = folder === undefined ? new Map<string, string>() : readResults(join(folder, name))
  let used = new Map<string, string>()
  let [isChanged, isKeeping] = [false, true]

  function trim(): void {
    const most = used.size * 1.1 + fewResults
    for (const [key, line] of older) if (used.size < most && !used.has(key)) used.set(key, line)
    older = used
    used = new Map()
    isKeeping = true
  }

  function touch(written: string): string | undefined {
    const key = plainKey(written)
    const line = used.get(key) ?? older.get(key)
    if (line !== undefined) used.set(key, line)
    return line
  }

  return {
    touch,
    get(written) {
      const line = touch(written)
      return line === undefined ? undefined : JSON.parse(line.slice(line.indexOf('\t') + 1))
    },
    set(written, value) {
      if (!isKeeping) return
      const key = plainKey(written)
      used.set(key, `${key}\t${asAscii(value)}`)
      isChanged = true
    },
    stopKeeping() {
      isKeeping = false
    },
    trim,
    save() {
      trim()
      if (isChanged && folder !== undefined) writeResults(folder, name, older)
      isChanged = false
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
