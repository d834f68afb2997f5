import {splitLines} from '../../source/positions.ts'
import {blobId} from '../../source/source.ts'
import type {Copy, Model} from '../model.ts'

export interface Difference {
  kind: 'unread' | 'mode' | 'bytes' | 'byte-order-mark' | 'line-endings' | 'final-line-break' | 'line'
  /** The line and the column, from 0 at the start of the copy. */
  index: number
  column: number
  /** That line in each copy, unless the copy has ended. */
  here?: string
  there?: string
}

/** What follows the last line break is no line. */
function lineOf(lines: string[], at: number): string | undefined {
  return at === lines.length - 1 && lines[at] === '' ? undefined : lines[at]
}

/** The part of its file that a copy is, unless it is the whole. */
export function spanOf({block, body}: Copy): Copy['body'] {
  return block ?? body
}

function comparedText(repo: Model, copy: Copy): string | undefined {
  return repo.text(copy.path)?.slice(spanOf(copy)?.start, spanOf(copy)?.end)
}

export function firstDifference(repo: Model, copy: Copy, other: Copy): Difference {
  const top = {index: 0, column: 0}
  const [own, others] = [repo.wholeBytes(copy.path), repo.wholeBytes(other.path)]
  if (!own || !others) return {...top, kind: 'unread'}
  if (!spanOf(copy) && own.equals(others)) return {...top, kind: 'mode'}
  const [ours, theirs] = [copy, other].map((item) => comparedText(repo, item))
  if (ours === undefined || theirs === undefined) return {...top, kind: 'bytes'}
  if (ours === theirs) return {...top, kind: 'byte-order-mark'}
  const [left, right] = [splitLines(ours), splitLines(theirs)]
  const found = left.findIndex((line, index) => line !== right[index])
  if (found < 0 && left.length === right.length) return {...top, kind: 'line-endings'}
  if (ours.replace(/\r?\n$/, '') === theirs.replace(/\r?\n$/, ''))
    return {kind: 'final-line-break', index: Math.min(left.length, right.length) - 1, column: 0}
  if (found < 0) return {kind: 'line', index: left.length - 1, column: 0, there: lineOf(right, left.length)}
  const [here, there] = [lineOf(left, found), lineOf(right, found)]
  let column = 0
  while (here && column < here.length && here[column] === there?.[column]) column++
  return {kind: 'line', index: found, column, here, there}
}

/** Stays the same for as long as two copies differ in the same lines, whatever else is done to both. */
export function differenceId(repo: Model, copy: Copy, other: Copy): string {
  const [ours, theirs] = [copy, other].map((item) => comparedText(repo, item))
  if (ours === undefined || theirs === undefined) return `${copy.variant} ${other.variant}`
  const surplus = new Map<string, number>()
  for (const line of splitLines(ours)) surplus.set(line, (surplus.get(line) ?? 0) + 1)
  for (const line of splitLines(theirs)) surplus.set(line, (surplus.get(line) ?? 0) - 1)
  const isSameMode = !!spanOf(copy) || repo.entries.get(copy.path)?.mode === repo.entries.get(other.path)?.mode
  return blobId(Buffer.from(JSON.stringify([isSameMode, [...surplus].filter(([, count]) => count !== 0).sort()])))
}

/** Blocks are compared without their line endings, so a copied block takes on those of its new file. */
export function withLineEndingsOf(file = '', text = ''): string {
  return text.replace(/\r?\n/g, /^[^\n]*\r\n/.test(file) ? '\r\n' : '\n')
}
