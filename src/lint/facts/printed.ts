import {visit} from 'jsonc-parser'
import type {Span} from '../source/positions.ts'

const shownHookKeys = ['command', 'args', 'prompt', 'statusMessage', 'description']

/** The parts of a hooks file that reach a model or a user: commands, prompts and status lines, but no matcher. */
export function hookTextSpans(json: string): Span[] {
  const spans: Span[] = []
  visit(json, {
    onLiteralValue(_value, start, length, _line, _column, path) {
      if (path().some((key) => shownHookKeys.includes(String(key)))) spans.push({start, end: start + length})
    },
  })
  return spans
}

const printCall =
  /(?<![\w.-])(?:echo|printf?|puts|console\.\w+|(?:process|sys)\.std(?:out|err)\.write|Write-(?:Host|Output))\b.*/g
const hereDocument = /<<-?[ \t]*["']?(\w+)["']?[^\n]*\n[\s\S]{0,20000}?\n[ \t]*\1\b/g

/** The parts of a script that it prints as they stand: here-documents, and what follows a call such as `echo`. */
export function printedSpans(script: string): Span[] {
  const code = script.replace(/^[ \t]*(?:#|\/\/).*/gm, (comment) => ' '.repeat(comment.length))
  return [...code.matchAll(printCall), ...script.matchAll(hereDocument)].map(({index, 0: text}) => ({
    start: index,
    end: index + text.length,
  }))
}
