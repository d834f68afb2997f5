import {askGit, git, type Repository, records} from './git.ts'
import {readBlobs} from './git-objects.ts'
import {blobId} from './source.ts'

export function withLf(bytes: Buffer): Buffer {
  return Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')
}

export function withCrlf(bytes: Buffer): Buffer {
  return Buffer.from(bytes.toString('latin1').replace(/\r?\n/g, '\r\n'), 'latin1')
}

/** As git guesses it. UTF-16 text counts, since it holds zero bytes. */
export function isBinary(bytes: Buffer): boolean {
  return bytes.includes(0) || /\r(?!\n)/.test(bytes.toString('latin1'))
}

/** What the index has for a file, and whether git takes the file on disk for unchanged. */
export interface Indexed {
  id: string
  unchanged: boolean
}

export interface LineEndings {
  /** The bytes that `git add` would store. */
  stored(path: string, bytes: Buffer): Buffer
  /** The bytes that a clone gets where git is not told to convert: only `eol=crlf` puts CRLF back. */
  shipped(path: string, bytes: Buffer): Buffer
}

/** Undoes what core.autocrlf and the `text` attribute do at checkout. */
export function lineEndings(
  {folder, algorithm}: Repository,
  paths: string[],
  indexed: (path: string) => Indexed | undefined,
): LineEndings {
  let attributes: Map<string, string> | undefined
  let autocrlf: boolean | undefined

  function hasAutocrlf(): boolean {
    autocrlf ??= /^(?:true|input)$/i.test(askGit(folder, ['config', '--type=bool-or-str', 'core.autocrlf']) ?? '')
    return autocrlf
  }

  function allAttributes(): Map<string, string> {
    if (!attributes) {
      attributes = new Map()
      // Each answer is three records: the path, the attribute and its value.
      const answers = records(git(folder, ['check-attr', '--stdin', '-z', 'text', 'eol'], `${paths.join('\0')}\0`))
      for (let index = 0; index < answers.length; index += 3) {
        const value = answers[index + 2] as string
        if (value !== 'unspecified') attributes.set(`${answers[index + 1]} ${answers[index]}`, value)
      }
    }
    return attributes
  }

  const attribute = (path: string, name: 'text' | 'eol'): string | undefined => allAttributes().get(`${name} ${path}`)

  function converts(path: string, bytes: Buffer): boolean {
    if (!bytes.includes('\r\n')) return false
    const known = indexed(path)
    if (known?.id === blobId(bytes, algorithm)) return false
    const storedWithLf = known?.id === blobId(withLf(bytes), algorithm)
    if (known?.unchanged) return storedWithLf
    const text = attribute(path, 'text') ?? (attribute(path, 'eol') && 'set')
    if (text === 'set' || text === 'unset') return text === 'set'
    if (text !== 'auto' && !hasAutocrlf()) return false
    // Left to guess, git spares binary data, and a file that was committed with CRLF.
    if (isBinary(bytes)) return false
    const [before] = known && !storedWithLf ? readBlobs(folder, [known.id]) : []
    return !(before instanceof Buffer && before.includes('\r\n'))
  }

  return {
    stored: (path, bytes) => (converts(path, bytes) ? withLf(bytes) : bytes),
    shipped: (path, bytes) => (converts(path, bytes) && attribute(path, 'eol') !== 'crlf' ? withLf(bytes) : bytes),
  }
}
