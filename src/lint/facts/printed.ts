import {visit} from 'jsonc-parser'
import type {Span} from './positions.ts'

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
