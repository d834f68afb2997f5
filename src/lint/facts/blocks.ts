import {createHash} from 'node:crypto'
import type {Span} from '../source/positions.ts'

/** The text between `NAME:start` and `NAME:end` comments. The span leaves the two comment lines out. */
export interface Block extends Span {
  name: string
  /** The line of the opening comment, or of a comment that has no partner. */
  line: number
  /** Equal for equal text. Empty for a blank block. */
  id: string
  unpaired?: 'start' | 'end'
}

const marker = /^(?:<!--|#|\/\/|\/\*|--|;)[ \t]*(\w[\w.-]{0,99}):(start|end)[ \t]*(?:-->|\*\/)?$/

/** Needs no Markdown parser, so that old revisions are cheap to read. Markers inside a fence are samples. */
export function findBlocks(text: string, markdown: boolean): Block[] {
  if (!text.includes(':start') && !text.includes(':end')) return []
  const blocks: Block[] = []
  const open = new Map<string, Block>()
  let fence = ''
  let offset = 0
  for (const [index, line] of text.split('\n').entries()) {
    const start = offset
    offset += line.length + 1
    const content = line.trim()
    const run = markdown ? /^(?:`{3,}(?!`)(?!.*`)|~{3,})/.exec(content)?.[0] : undefined
    if (run && !fence) fence = run
    else if (run === content && run.startsWith(fence)) fence = ''
    const [, name, side] = (fence || content.length > 200 ? null : marker.exec(content)) ?? []
    if (!name || (markdown && !content.startsWith('<!--'))) continue
    const block = open.get(name)
    if (side === 'end' && block) {
      const body = text.slice(block.start, start)
      block.end = start
      block.id = body.trim() && createHash('sha1').update(body.replaceAll('\r\n', '\n')).digest('hex')
      delete block.unpaired
      open.delete(name)
    } else {
      const lone: Block = {name, line: index + 1, start: offset, end: offset, id: '', unpaired: side as 'start' | 'end'}
      blocks.push(lone)
      if (side === 'start') open.set(name, lone)
    }
  }
  return blocks
}
