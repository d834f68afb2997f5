import {createHash, randomUUID} from 'node:crypto'
import {mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'
import type {Extract} from './extract.ts'

export interface FactCache {
  get(path: string, stamp: string): Extract | undefined
  set(path: string, stamp: string, extract: Extract): void
  /** Keeps only what this run used, so a cache is never larger than its repo's facts. */
  save(): void
}

type Stored = [path: string, stamp: string, extract: Extract][]

const maxCacheFiles = 12
const digestLength = 40

function digest(key: string, body: Buffer | string): string {
  return createHash('sha1').update(key).update(body).digest('hex')
}

function load(file: string, key: string): Stored {
  try {
    const bytes = readFileSync(file)
    const body = bytes.subarray(digestLength)
    return bytes.toString('latin1', 0, digestLength) === digest(key, body) ? JSON.parse(body.toString()) : []
  } catch {
    return []
  }
}

function dropOldest(folder: string): void {
  const files = readdirSync(folder).map((name) => ({name, time: statSync(join(folder, name)).mtimeMs}))
  for (const {name} of files.sort((a, b) => b.time - a.time).slice(maxCacheFiles)) rmSync(join(folder, name))
}

/**
 * One file per `slot`: a digest of `key` and the body, then the body. A file that is damaged, or was written under
 * another key, fails the digest and counts as empty.
 */
export function openCache(folder: string, slot: string, key: string): FactCache {
  const file = join(folder, digest(slot, '').slice(0, 16))
  const old = new Map(load(file, key).map((item) => [item[0], item]))
  const used = new Map<string, Stored[number]>()
  let changed = false
  return {
    get(path, stamp) {
      const item = old.get(path)
      if (item?.[1] !== stamp) return undefined
      used.set(path, item)
      return item[2]
    },
    set(path, stamp, extract) {
      used.set(path, [path, stamp, extract])
      changed = true
    },
    save() {
      if (!changed && used.size === old.size) return
      // ASCII alone is read back several times faster.
      const body = JSON.stringify([...used.values()]).replace(
        /[^\0-\x7f]/g,
        (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
      )
      const temporary = `${file}.${randomUUID()}`
      try {
        mkdirSync(folder, {recursive: true})
        writeFileSync(temporary, digest(key, body) + body)
        renameSync(temporary, file)
        dropOldest(folder)
      } catch {
        // A cache that cannot be written costs time, never a result.
      }
    },
  }
}
