import {findNodeAtOffset, parseTree} from 'jsonc-parser'
import type {End, Locate} from '../source/positions.ts'

/** Text in quotes or backticks, or else a word without the punctuation that follows it. */
const token = /^(?:`[^`]+`|"[^"]*"|'[^']*'|[^\s`"]*[^\s`"'.,;:!?)\]*]|\S+)/

/** How much of a line is looked at. A minified file is one long line. */
const maxLength = 2000

export function endAt(locate: Locate, offset: number): End {
  const {line, column} = locate(offset)
  return {endLine: line, endColumn: column}
}

/** Gives the offset where the thing at an offset ends: a JSON value, a whole line from its start, or a word. */
export function endFinder(path: string, text: string): (start: number) => number {
  let tree: ReturnType<typeof parseTree>
  function endOfValue(start: number): number | undefined {
    try {
      tree ??= parseTree(text, [], {allowTrailingComma: true})
    } catch {
      // It is nested too deeply for the parser, and a rule reports that.
      return undefined
    }
    const node = tree && findNodeAtOffset(tree, start)
    return node?.parent && node.offset === start ? start + node.length : undefined
  }
  return (start) => {
    const valueEnd = path.endsWith('.json') ? endOfValue(start) : undefined
    if (valueEnd !== undefined) return valueEnd
    const [rest = ''] = text.slice(start, start + maxLength).split(/[\r\n]/, 1)
    const startsLine = start === 0 || /[\r\n]/.test(text.charAt(start - 1))
    return start + ((startsLine ? undefined : token.exec(rest)?.[0]) ?? rest.trimEnd()).length
  }
}
