// Tells a script that migrates a retired config key from one that still relies on it.

import {nameOf} from '../../source/paths.ts'
import {splitLines} from '../../source/positions.ts'
import {findTerms} from '../terms.ts'

const migration = ['migrate', 'migrates', 'migrated', 'migration', 'migrations', 'upgrade']
const retirement = [...migration, 'retired', 'legacy', 'obsolete', 'deprecated', 'renamed', 'removed', 'no longer']
const comment = /^\s*(?:#(?!!)|\/\/|\/?\*)/

/** A line, with the comment that stands right above it. */
function withItsComment(lines: string[], index: number): string {
  let first = index
  while (index - first < 10 && comment.test(lines[first - 1] ?? '')) first--
  return lines.slice(first, index + 1).join('\n')
}

/**
 * A script that was forgotten does not know that the key is retired. One that migrates it says so: in its name, or at
 * one of the places where it names the key, be it in a message, a variable or a comment.
 */
export function migratesKey(path: string, text: string, key: string): boolean {
  if (!text.includes(key)) return false
  if (findTerms(nameOf(path), migration).length > 0) return true
  const lines = splitLines(text)
  const namesKey = (line: string): boolean =>
    findTerms(line, [key]).some(({start, end}) => !/\w/.test((line[start - 1] ?? '') + (line[end] ?? '')))
  return lines.some(
    (line, index) =>
      namesKey(line) && findTerms(withItsComment(lines, index).replaceAll(key, ' '), retirement).length > 0,
  )
}
