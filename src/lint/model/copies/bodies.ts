// Copies that are compared without their frontmatter and their line endings.

import {bodyOf} from '../../facts/frontmatter.ts'
import {isMarkdown} from '../../facts/setting.ts'
import {blobId, maxCopyBytes, readBytes, type Source} from '../../source/source.ts'
import type {Copy} from '../model.ts'
import {withLineEndingsOf} from './drift.ts'
import {fileCopies, type Known} from './members.ts'

interface Parts {
  /** Latin-1 keeps every byte as it is, and the fences of frontmatter are the same in it as in UTF-8. */
  encoding: 'latin1' | 'utf16le'
  /** The byte order mark and the frontmatter. */
  head: string
  body: string
}

function partsOf(bytes: Buffer): Parts {
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf16le' : 'latin1'
  const text = bytes.toString(encoding)
  const body = bodyOf(text.replace(/^\xEF\xBB\xBF/, ''))
  return {encoding, head: text.slice(0, text.length - body.length), body}
}

function bodyId(bytes: Buffer = Buffer.alloc(0)): string {
  const {encoding, body} = partsOf(bytes)
  return blobId(Buffer.from(body.replaceAll('\r\n', '\n'), encoding))
}

/**
 * The leader's body under a copy's own frontmatter. A blank file has none to keep, and takes the leader's. Nothing where
 * the two cannot be joined, as when only one of them is UTF-16.
 */
export function withBodyOf(leader: Buffer, copy: Buffer): Buffer | undefined {
  if (!copy.toString().trim()) return leader
  const [own, led] = [partsOf(copy), partsOf(leader)]
  const isOtherEncoding = ({head, body}: Parts): boolean => (head + body).includes('\0')
  if (own.encoding !== led.encoding || [own, led].some(isOtherEncoding)) return undefined
  const lineBreak = /---[ \t]*$/.test(own.head) ? '\n' : ''
  return Buffer.from(own.head + withLineEndingsOf(own.head + own.body, lineBreak + led.body), own.encoding)
}

/** Falls back to whole files where they are all equal, or where one is not Markdown. */
export function bodyCopies(repo: Known, past: Source | undefined, paths: string[]): Copy[] {
  const wholes = fileCopies(repo, past, paths, true)
  if (wholes.every(({variant}) => variant === wholes[0]?.variant)) return wholes
  if (!paths.every((path) => isMarkdown(path) && repo.wholeBytes(path))) return wholes
  const before = new Map(
    wholes.map(({path, edited, history}) => {
      if (history !== 'established' || !past) return [path, undefined]
      return [path, bodyId(edited ? readBytes(past, path, maxCopyBytes) : repo.wholeBytes(path))]
    }),
  )
  return wholes.map(({path, history}) => {
    const bytes = repo.wholeBytes(path) as Buffer
    const variant = bodyId(bytes)
    const edited = before.get(path) ? before.get(path) !== variant : ![...before.values()].includes(variant)
    const text = repo.text(path) ?? ''
    const start = text.length - bodyOf(text).length
    const body = {start, end: text.length, line: text.slice(0, start).split('\n').length - 1}
    return {path, variant, edited, history, body, empty: !partsOf(bytes).body.trim()}
  })
}
