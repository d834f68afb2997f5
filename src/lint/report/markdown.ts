import {printable} from '../../shared/terminal.ts'

/** Names are written as character references, so that none can be read as Markdown, HTML, a mention or Mermaid. */
export function inert(text: string, opener = '&#'): string {
  return printable(text).replace(/[^\p{L}\p{N} ./,~-]/gu, (character) => `${opener}${character.codePointAt(0)};`)
}

export function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')
}

/** The same for a terminal: lines whose cells stand in columns. */
export function aligned(rows: string[][]): string[] {
  const shown = rows.map((cells) => cells.map((cell) => printable(cell)))
  const widthOf = (column: number): number =>
    shown.reduce((most, cells) => Math.max(most, cells[column]?.length ?? 0), 0)
  const widths = (shown[0] ?? []).map((_, column) => widthOf(column))
  return shown.map((cells) =>
    cells
      .map((cell, column) => cell.padEnd(widths[column] as number))
      .join('  ')
      .trimEnd(),
  )
}
