/** Both count from 1. Columns count UTF-16 code units, as remark and editors do. */
export interface Position {
  line: number
  column: number
}

/** The position after the last character. */
export interface End {
  endLine: number
  endColumn: number
}

/** Offsets into a file's text, which has no byte order mark. */
export interface Span {
  start: number
  end: number
}

export type Locate = (offset: number) => Position

/** The last index whose value is at most `limit` in an ascending sequence, or -1. */
export function lastAtMost(length: number, valueAt: (index: number) => number, limit: number): number {
  let low = 0
  let high = length
  while (low < high) {
    const middle = (low + high) >> 1
    if (valueAt(middle) <= limit) low = middle + 1
    else high = middle
  }
  return low - 1
}

export function lineStarts(text: string): number[] {
  const starts = [0]
  const mark = text.includes('\n') ? '\n' : '\r'
  for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) starts.push(at + 1)
  return starts
}

export function locator(text: string): Locate {
  let starts: number[] | undefined
  return (offset) => {
    starts ??= lineStarts(text)
    const lines = starts
    const index = Math.max(
      0,
      lastAtMost(lines.length, (line) => lines[line] as number, offset),
    )
    return {line: index + 1, column: Math.max(0, offset - (lines[index] as number)) + 1}
  }
}

/** The span that holds `offset`, among spans that are in order and do not overlap. */
export function spanAt<Item extends Span>(spans: Item[], offset: number): Item | undefined {
  const index = lastAtMost(spans.length, (at) => (spans[at] as Item).start, offset)
  return index >= 0 && offset < (spans[index] as Item).end ? spans[index] : undefined
}

export function splitLines(text: string): string[] {
  return text.split(/\r\n?|\n/)
}

/** The text of the line around an offset, or of a very long line the part near it. */
export function lineAt(text: string, offset: number): string {
  const before = splitLines(text.slice(Math.max(0, offset - 1000), offset)).at(-1)
  return `${before}${splitLines(text.slice(offset, offset + 1000))[0]}`.trim()
}
