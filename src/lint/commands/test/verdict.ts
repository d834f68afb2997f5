import type {Verdict} from '../../report/test.ts'

export const passed: Verdict = {status: 'passed'}
export const notTried = (reason: string): Verdict => ({status: 'not-tried', reason})
export const failed = (reason: string, hint?: string): Verdict => ({status: 'failed', reason, hint})

const longestQuote = 300

/** The part of a program's output that says what went wrong, on one line. */
export function gist(words: string): string {
  const lines = words
    .replace(/\[?_record=\$\(mktemp.*?(?:3>&- 4>&-\]?|…|$)/gs, '')
    .replace(/\/[^\s'"]*\/probe-\w+\/(?:my (?:plugins\/repo|home)\/)?/g, '')
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line && !line.startsWith('at '))
  const text = lines.find((line) => /^[\w.]*(?:Error|Exception)\b.*: /.test(line)) ?? lines.slice(0, 3).join(' ')
  return text.length > longestQuote ? `${text.slice(0, longestQuote)}…` : text
}

/** "It failed: its words", or "It failed." where it had none. */
export function quoting(sentence: string, words = ''): string {
  const quote = gist(words)
  return quote ? `${sentence}: ${quote}` : `${sentence}.`
}
