import {isUtf8} from 'node:buffer'
import {createHash} from 'node:crypto'

export type Mode = 'file' | 'executable' | 'link' | 'submodule' | 'special'

export interface Entry {
  mode: Mode
  /** Git's blob id. Equal ids mean equal content. */
  id: string
  /** The blob id of the bytes that `read` gives. On disk, git's filters and line endings can make it differ from `id`. */
  stamp: string
}

/** The only reader. Paths are relative to the linted folder and use `/`. */
export interface Source {
  view: 'working-tree' | 'index' | 'commit' | 'memory'
  /** The linted folder's own name, which a lone skill is named after. */
  name: string
  entries: Map<string, Entry>
  /** Content in the order asked. A link reads as its target's path. A file of more than `limit` bytes is not read. */
  read(paths: string[], limit?: number): (Buffer | Error)[]
  /** The state to compare with: HEAD or `--since`. Nothing before the first commit, or outside git. */
  past(): Source | undefined
  /** The commits that are being merged into HEAD, and the one where they parted from it. Nothing outside a merge. */
  merging?(): {others: Source[]; base?: Source} | undefined
  /** `past`, with the copies as `sync` last left them. */
  lastSynced?(): Source | undefined
  /** Whether a path is, or holds, a file that is on disk, is not ignored, and would not be committed. */
  isUntracked?(path: string): boolean
  /** A sparse checkout, where `git add` refuses some paths unless it is given `--sparse`. */
  sparse?: boolean
}

/** No larger file is parsed. */
export const maxFileBytes = 2 * 1024 * 1024
/** No larger file is compared or copied. */
export const maxCopyBytes = 500 * 1024 * 1024

export function tooLarge(size: number, limit: number): Error {
  return new RangeError(`it has ${size} bytes, and the limit is ${limit}`)
}

export function digest(content: string | Buffer): string {
  return createHash('sha1').update(content).digest('hex')
}

export function blobId(bytes: Buffer, algorithm = 'sha1'): string {
  return createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest('hex')
}

/** The text without its byte order mark, or nothing when the bytes are not UTF-8 text. */
export function decode(bytes: Buffer): string | undefined {
  return isUtf8(bytes) && !bytes.includes(0) ? bytes.toString().replace(/^\uFEFF/, '') : undefined
}

export function readBytes(source: Source, path: string, limit?: number): Buffer | undefined {
  const [bytes] = source.entries.has(path) ? source.read([path], limit) : []
  return bytes instanceof Error ? undefined : bytes
}

export function readText(source: Source, path: string): string | undefined {
  const bytes = readBytes(source, path)
  return bytes && decode(bytes)
}
