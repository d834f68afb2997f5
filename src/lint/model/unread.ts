// Files that a guard would have to read as text, and cannot.
import {decode, maxFileBytes} from '../source/source.ts'
import type {Model} from './model.ts'

const binaryName =
  /\.(?:png|jpe?g|gif|webp|avif|ico|icns|bmp|tiff?|pdf|zip|mcpb|dxt|t?gz|bz2|xz|7z|tar|woff2?|[ot]tf|eot|mp[34]|wav|ogg|webm|mov|(?:doc|xls|ppt)x?|wasm|pyc|so|dylib|dll|exe|jar|bin|db|sqlite3?|parquet)$|(?:^|\/)\.DS_Store$/i

/** Its name says that it holds no text, as that of an image or an archive does. */
export function hasBinaryName(path: string): boolean {
  return binaryName.test(path)
}

/** Why a file has no text, as the end of a sentence. */
export function whyUnread(repo: Model, path: string): string {
  const target = repo.lookup(path)
  if (target.found !== 'file') return 'it is a link that leads to no file of the project'
  const bytes = repo.wholeBytes(target.path)
  if (bytes && bytes.length > maxFileBytes) return `it has ${bytes.length} bytes, and the limit is ${maxFileBytes}`
  if (bytes && decode(bytes) === undefined) return 'it is not UTF-8 text'
  return repo.documents.get(target.path)?.facts.problem ?? 'it cannot be read'
}

/** A file's text. Of one that is too large or is not UTF-8, it still has the ASCII words. */
export function roughText(repo: Pick<Model, 'text' | 'wholeBytes'>, path: string): string {
  return repo.text(path) ?? repo.wholeBytes(path)?.toString().replaceAll('\0', '') ?? ''
}
