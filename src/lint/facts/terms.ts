import type {Config} from '../config/schema.ts'
import type {Span} from '../source/positions.ts'

export interface TermMatch extends Span {
  term: string
}

const upper = /\p{Lu}/u
const lower = /[\p{Ll}\p{M}]/u

/** Whether a word ends between two characters. Scripts without case, such as Chinese, put no space there. */
function isWordBreak(before = '', after = '', next = ''): boolean {
  if (/\d/.test(before) && /\d/.test(after)) return false
  if (!upper.test(before) && !lower.test(before)) return true
  if (upper.test(after)) return lower.test(before) || lower.test(next)
  return !lower.test(after)
}

const patterns = new Map<string, RegExp>()

/** Finds terms as words in any case, also as part of `snake_case`, `kebab-case` and `camelCase` names. */
export function findTerms(text: string, terms: string[]): TermMatch[] {
  const matches: TermMatch[] = []
  for (const term of terms) {
    const pattern = patterns.get(term) ?? new RegExp(literalPattern(term), 'gi')
    patterns.set(term, pattern)
    for (const {index: start, 0: found} of text.matchAll(pattern)) {
      const end = start + found.length
      const followsEscape = /\\[nrt]$|\[[\d;]*m$/.test(text.slice(Math.max(0, start - 12), start))
      if (
        (followsEscape || isWordBreak(text[start - 1], text[start], text[start + 1])) &&
        isWordBreak(text[end - 1], text[end], text[end + 1])
      ) {
        matches.push({term, start, end})
      }
    }
  }
  return matches
}

/** A pattern for exactly this text, however it is wrapped. */
function literalPattern(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replace(/\s+/g, '\\s{1,80}')
}

/** The term of a gate that the config does not spell out. */
export const defaultTerms = ['fable']

export function watchedTerms(config: Config): string[] {
  return [...new Set(config.gates?.flatMap(({terms}) => terms ?? defaultTerms) ?? defaultTerms)]
}
