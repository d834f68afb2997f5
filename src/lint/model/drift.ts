import type {Report} from '../../rule.ts'
import {shellQuote} from '../../text/shell-quote.ts'
import {splitLines} from '../facts/positions.ts'
import type {Copy, CopyGroup, Repo} from './model.ts'

export function hasDrifted({copies}: CopyGroup): boolean {
  return copies.some(({variant}) => variant !== copies[0]?.variant)
}

/** The copy that the others can be made to match without losing an edit, if there is one. */
export function leadingCopy(group: CopyGroup): Copy | undefined {
  const source = group.copies.find(({path}) => path === group.source)
  if (!hasDrifted(group)) return source ?? group.copies[0]
  const edited = group.copies.filter((copy) => copy.edited)
  const leader = source ?? edited[0]
  return edited.every(({variant}) => variant === leader?.variant) ? leader : undefined
}

/** What to type, after which the commit goes through. */
export function repairHint(group: CopyGroup, suspect?: Copy): string {
  // A file whose block is right already may hold other work that is not meant for this commit.
  const right = (leadingCopy(group) ?? suspect)?.variant
  const touched = group.copies.filter(({variant}) => !group.block || variant !== right).map(({path}) => path)
  const add = `git add -- ${[...new Set([...touched, ...group.missing])].map(shellQuote).join(' ')}`
  if (leadingCopy(group)) return `Run: npx fable-lint sync && ${add}`
  return `If this is the right copy, run: npx fable-lint sync --from ${shellQuote(suspect?.path ?? '')} && ${add}`
}

/** The source, else the unedited text, else the commonest. */
function referenceCopy({copies, source}: CopyGroup): Copy {
  const counts = new Map<string, number>()
  for (const {variant} of copies) counts.set(variant, (counts.get(variant) ?? 0) + 1)
  const rank = ({path, edited, variant}: Copy): number =>
    (path === source ? 2e6 : edited ? 0 : 1e6) + (counts.get(variant) ?? 0)
  return copies.reduce((best, copy) => (rank(copy) > rank(best) ? copy : best))
}

function excerpt(line: string | undefined, column: number): string {
  if (line === undefined) return 'nothing'
  const start = Math.max(0, column - 25)
  return JSON.stringify(`${start > 0 ? '…' : ''}${line.slice(start, start + 70)}${line.length > start + 70 ? '…' : ''}`)
}

function difference(repo: Repo, copy: Copy, reference: Copy): {index: number; column: number; words: string} {
  const top = (words: string): ReturnType<typeof difference> => ({index: 0, column: 0, words})
  const [ours, theirs] = [copy, reference].map(({path, block}) => repo.text(path)?.slice(block?.start, block?.end))
  const sameBytes = !copy.block && repo.bytes(copy.path)?.equals(repo.bytes(reference.path) ?? Buffer.alloc(0))
  if (sameBytes)
    return top(
      `only in its mode: ${repo.entries.get(copy.path)?.mode === 'executable' ? 'this' : 'that'} copy alone is executable`,
    )
  if (ours === undefined || theirs === undefined) return top('in its bytes')
  if (ours === theirs) return top('only in a byte order mark')
  const [left, right] = [splitLines(ours), splitLines(theirs)]
  const found = left.findIndex((line, index) => line !== right[index])
  if (found < 0 && left.length === right.length) return top('only in line endings')
  if (ours.replace(/\r?\n$/, '') === theirs.replace(/\r?\n$/, ''))
    return {index: Math.min(left.length, right.length) - 1, column: 0, words: 'only in the final line break'}
  const index = found < 0 ? left.length - 1 : found
  // What follows the last line break is no line.
  const lineOf = (lines: string[], at: number): string | undefined =>
    at === lines.length - 1 && lines[at] === '' ? undefined : lines[at]
  const [here, there] = [found < 0 ? undefined : lineOf(left, index), lineOf(right, found < 0 ? index + 1 : index)]
  let column = 0
  while (here && column < here.length && here[column] === there?.[column]) column++
  return {index, column, words: `here: found ${excerpt(here, column)}, expected ${excerpt(there, column)}`}
}

/** One report for each copy that differs from the rest, at its first differing line. */
export function driftReports(repo: Repo, group: CopyGroup): Report[] {
  if (!hasDrifted(group)) return []
  const reference = referenceCopy(group)
  const subject = group.block ? `Block \`${group.block}\`` : 'This file'
  const relation = group.origin === 'twin' ? 'was identical to' : 'must match'
  const target = `${group.block ? 'the one in ' : ''}${reference.path}`
  return group.copies
    .filter(({variant}) => variant !== reference.variant)
    .map((copy) => {
      const {index, column, words} = difference(repo, copy, reference)
      const mechanical = reference.path === group.source && !copy.edited
      const {block} = copy
      const text =
        block && mechanical ? repo.text(reference.path)?.slice(reference.block?.start, reference.block?.end) : undefined
      return {
        file: copy.path,
        line: (block?.line ?? 0) + index + 1,
        column: column + 1,
        message: `${subject} ${relation} ${target}, but differs ${words}.`,
        hint: repairHint(group, copy),
        related: [{file: reference.path, line: (reference.block?.line ?? 0) + index + 1, message: 'the other copy'}],
        fix: !mechanical
          ? undefined
          : block
            ? {start: block.start, end: block.end, text: withLineEndingsOf(repo.text(copy.path), text)}
            : {copyFrom: reference.path},
      }
    })
}

/** Blocks are compared without their line endings, so a copied block takes on those of its new file. */
export function withLineEndingsOf(file = '', text = ''): string {
  return text.replace(/\r?\n/g, /^[^\n]*\r\n/.test(file) ? '\r\n' : '\n')
}
