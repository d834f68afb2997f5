// The regular expressions that users write in the config.
import {type Context, createContext, Script} from 'node:vm'
import {UsageError} from '../../shared/usage-error.ts'
import {lastAtMost, type Span} from '../source/positions.ts'

const limitInSeconds = 2
const ignoreCase = '(?i)'

/** Node 20 has no inline flags, so a leading `(?i)` is read here. `\p{…}` means nothing without the `u` flag. */
export function compilePattern(pattern: string, flags = ''): RegExp {
  const anyCase = pattern.startsWith(ignoreCase)
  const unicode = /\\[pPu]\{/.test(pattern)
  return new RegExp(pattern.slice(anyCase ? ignoreCase.length : 0), flags + (anyCase ? 'i' : '') + (unicode ? 'u' : ''))
}

let timer: {script: Script; context: Context} | undefined

/** Only a script's timeout can interrupt a match. The run ends, so that no cache or baseline records a half-made check. */
function withinLimit<Result>(pattern: string, file: string, work: () => Result): Result {
  timer ??= {script: new Script('work()'), context: createContext()}
  timer.context.work = work
  try {
    return timer.script.runInContext(timer.context, {timeout: limitInSeconds * 1000})
  } catch (error) {
    const {code, name} = error as NodeJS.ErrnoException
    if (code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT' && name !== 'RangeError') throw error
    const cause = name === 'RangeError' ? 'ran out of stack' : `was stopped after ${limitInSeconds} seconds`
    throw new UsageError(
      `The config's pattern \`${pattern}\` ${cause} on ${file}. Look for a repeat inside a repeat, such as (a+)+, and give .* a bound, such as .{0,200}.`,
    )
  }
}

/** Every match in a file's text. `^` and `$` stand for the ends of a line, and `\n` for CRLF too. */
export function findPattern(pattern: string, text: string, file: string): Span[] {
  const plain = text.replaceAll('\r\n', '\n')
  const matches = withinLimit(pattern, file, () => [...plain.matchAll(compilePattern(pattern, 'gm'))])
  if (matches.length === 0) return []
  const shortened = [...text.matchAll(/\r\n/g)].map(({index}, earlier) => index - earlier)
  const inText = (offset: number): number =>
    offset + 1 + lastAtMost(shortened.length, (index) => shortened[index] as number, offset - 1)
  return matches.map(({index, 0: found}) => ({start: inText(index), end: inText(index + found.length)}))
}

/** The first match at or after an offset, in a text whose lines end in LF. */
export function nextMatch(pattern: string, text: string, file: string, from: number): Span | undefined {
  const expression = Object.assign(compilePattern(pattern, 'gm'), {lastIndex: from})
  const match = withinLimit(pattern, file, () => expression.exec(text))
  return match ? {start: match.index, end: expression.lastIndex} : undefined
}

/** `^` and `$` stand for the ends of the whole value. */
export function valueMatches(pattern: string, value: string, file: string): boolean {
  return withinLimit(pattern, file, () => compilePattern(pattern).test(value))
}
