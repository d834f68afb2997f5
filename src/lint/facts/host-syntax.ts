import {type Span, spanAt} from '../source/positions.ts'
import type {Frontmatter} from './frontmatter.ts'
import type {Outline} from './outline.ts'

export interface LoadTimeCommand extends Span {
  command: string
  /** Where a reader would take it for a sample. */
  hiddenIn?: 'code block' | 'code span' | 'comment'
}

/** Enough to show that a file is at fault. */
const maxCommands = 200

/** The line around an offset, looking no further than a long line reaches. */
export function lineAround(text: string, offset: number): {before: string; after: string} {
  const [before, after] = [text.slice(Math.max(0, offset - 400), offset), text.slice(offset, offset + 400)]
  return {before: before.slice(before.lastIndexOf('\n') + 1), after: after.split('\n', 1)[0] as string}
}

/** What Claude Code runs when it loads a skill. It reads the raw text, and skips only spans in single backticks. */
export function loadTimeCommands(file: {text: string; outline: Outline; frontmatter: Frontmatter}): LoadTimeCommand[] {
  const {text, outline, frontmatter} = file
  const commands: LoadTimeCommand[] = []
  let seen = 0
  for (const {index: start, 0: whole, 1: command = ''} of text.includes('!`')
    ? text.matchAll(/(?<!\S)!`([^`]{1,2000})`/g)
    : []) {
    if (++seen > maxCommands) break
    const ticks = lineAround(text, start).before.match(/(?<!`)`(?!`)/g)?.length ?? 0
    if (start < frontmatter.end || ticks % 2 === 1) continue
    const inComment = spanAt(outline.html, start)?.node.value.trimStart().startsWith('<!--')
    const inCode = spanAt(outline.fences, start) ? 'code block' : spanAt(outline.codeSpans, start) && 'code span'
    commands.push({start, end: start + whole.length, command, hiddenIn: inComment ? 'comment' : inCode})
  }
  for (const {start, end, node} of outline.fences)
    if (node.lang === '!') commands.push({start, end, command: node.value})
  return commands
}

/** `$0` to `$9` as Claude Code replaces them: not `\$1`, `$1x` or the price `$1.50`. */
export const positionalArgument = /(?<!\\)\$\d(?!\w|[.,]\d)/g
