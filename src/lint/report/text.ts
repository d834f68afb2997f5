import {plural, printable} from '../../shared/terminal.ts'
import type {Finding, Run} from '../engine/finding.ts'
import {splitLines} from '../source/positions.ts'
import {closingLines, type Unshown} from './closing.ts'
import type {Paint} from './paint.ts'

const wide = /[\p{Emoji_Presentation}\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303f\uff01-\uff60]/u

/** Terminal cells. */
function width(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length
  return [...text].reduce(
    (cells, character) => cells + (/[\p{M}\p{Cf}]/u.test(character) ? 0 : wide.test(character) ? 2 : 1),
    0,
  )
}

/** A window of the line around the column, and the padding that puts a caret under it. */
function excerpt(line: string, column: number): [string, string] {
  const start = column > 80 ? column - 50 : 0
  const before = printable(`${start > 0 ? '…' : ''}${line.slice(start, column - 1)}`)
  const after = printable(`${line.slice(column - 1, start + 110)}${line.length > start + 110 ? '…' : ''}`)
  return [before + after, ' '.repeat(width(before))]
}

type ShownPath = (path: string) => string

/** Past this many findings each gets one line, and only the first few warnings of each rule are listed. */
const manyFindings = 30
const warningsPerRule = 5
const relatedShown = 3

const colourOf = ({severity}: Finding): 'red' | 'yellow' => (severity === 'error' ? 'red' : 'yellow')

function headline(finding: Finding, paint: Paint): string {
  const {line, column, severity, message, rule} = finding
  return `  ${paint('dim', `${line}:${column}`)}  ${paint(colourOf(finding), severity)}  ${printable(message)}  ${paint('dim', printable(rule))}`
}

function details(finding: Finding, source: string | undefined, paint: Paint, shownPath: ShownPath): string[] {
  const lines: string[] = []
  if (source?.trim()) {
    const [shown, padding] = excerpt(source, finding.column)
    lines.push(
      `    ${paint('dim', '│')} ${shown}`,
      `    ${paint('dim', '│')} ${padding}${paint(colourOf(finding), '^')}`,
    )
  }
  if (finding.hint) lines.push(`    ${paint('cyan', 'hint:')} ${printable(finding.hint)}`)
  const places = finding.related.map(
    ({file, line, message}) => `${shownPath(file)}:${line}${message ? ` (${message})` : ''}`,
  )
  const rest = places.length - relatedShown
  const shown = rest > 1 ? [...places.slice(0, relatedShown), `${rest} more places, which --format json lists`] : places
  return [...lines, ...shown.map((place) => `    ${paint('cyan', 'see:')}  ${printable(place)}`), '']
}

function errorsFirst(findings: Finding[]): Finding[] {
  return findings.toSorted((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'))
}

function fewWarnings(findings: Finding[]): Finding[] {
  const counts = new Map<string, number>()
  return findings.filter(({rule, severity}) => {
    if (severity === 'warning') counts.set(rule, (counts.get(rule) ?? 0) + 1)
    return severity === 'error' || (counts.get(rule) as number) <= warningsPerRule
  })
}

export function findingLines(
  run: {repo: Run['repo']; findings: Finding[]},
  paint: Paint,
  shownPath: ShownPath,
  inFull: boolean,
): string[] {
  const isBrief = !inFull && run.findings.length > manyFindings
  const listed = isBrief ? errorsFirst(fewWarnings(run.findings)) : run.findings
  const lines: string[] = []
  let file: string | undefined
  let source: string[] = []
  for (const finding of listed) {
    if (finding.file !== file) {
      file = finding.file
      source = isBrief ? [] : splitLines(run.repo.text(file) ?? '')
      lines.push(paint('bold', printable(shownPath(file))))
    }
    const others = finding.related.length
    if (isBrief) lines.push(headline(finding, paint) + (others > 0 ? ` (and ${plural(others, 'related place')})` : ''))
    else lines.push(headline(finding, paint), ...details(finding, source[finding.line - 1], paint, shownPath))
  }
  if (isBrief) {
    const left = run.findings.length - listed.length
    const leftOut = left > 0 ? `${plural(left, 'more warning')} not listed. ` : ''
    lines.push('', `${leftOut}Name a file or folder to see its findings with their hints.`, '')
  }
  return lines
}

export function formatText(run: Run, paint: Paint, shownPath: ShownPath, unshown: Unshown, inFull: boolean): string {
  return `${[...findingLines(run, paint, shownPath, inFull), ...closingLines(run, paint, unshown)].join('\n')}\n`
}
