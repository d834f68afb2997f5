// Where a file holds shell that is meant to be run.

import type {Outline} from './outline.ts'
import {withoutMarks} from './placeholders.ts'
import {cue} from './prose/cues.ts'
import type {Kind} from './setting.ts'

export interface ShellPiece {
  form: 'script' | 'fence'
  /** In a fence, each placeholder is replaced by a plain word of the same length. */
  text: string
  /** The place in the file of an offset into `text`. In a fence, it is the start of that line. */
  placeOf(offset: number): number
}

const showsSample = cue({
  name: 'shell-sample',
  means: 'The code that follows is shown, and is not there to be run.',
  patterns: [
    /\b(?:examples?|e\.g\.|samples?|wrong|bad|incorrect|broken|avoid|never|don't|do not|anti-?patterns?|output|syntax|usage)(?!\w)/i,
    /❌|✗|示例|例如|错误|例えば|悪い例/,
  ],
  matches: ['For example:', '**Wrong:**', '❌ Unquoted', 'Expected output:', '示例'],
  misses: ['Run this first:', '## Add the badge'],
})

function isShellScript(path: string, text: string): boolean {
  if (!text.startsWith('#!')) return /\.(?:ba)?sh$/.test(path)
  return /^#![^\n]*\b(?:ba|da)?sh\b/.test(text)
}

function lineStart(text: string, from: number, linesDown: number): number {
  let start = from
  for (let line = 0; line < linesDown; line++) start = text.indexOf('\n', start) + 1
  return start
}

/** A whole shell script, or the shell fences that a model is told to run. Samples and transcripts are left out. */
export function shellPieces(file: {path: string; kind: Kind; text: string; outline: Outline}): ShellPiece[] {
  const {path, kind, text, outline} = file
  // Carriage returns have a rule of their own.
  if (kind === 'script') {
    if (!isShellScript(path, text)) return []
    const placeOf = (offset: number): number => lineStart(text, 0, plain.slice(0, offset).split('\n').length - 1)
    const plain = text.replaceAll('\r\n', '\n')
    return [{form: 'script', text: plain, placeOf}]
  }
  return outline.fences.flatMap(({start, node, parent}, index): ShellPiece[] => {
    if (!/^(?:bash|sh|shell)$/i.test(node.lang ?? '') || parent.type === 'blockquote') return []
    const code = node.value.replaceAll('\r\n', '\n')
    const above = text.slice(Math.max(outline.fences[index - 1]?.end ?? 0, start - 400), start)
    const lead = above.trimEnd().split('\n').at(-1) ?? ''
    const comments = code.match(/^[ \t]*#.*/gm)?.join('\n') ?? ''
    if (/^\s*[$>] /m.test(code) || showsSample.foundIn(lead) || showsSample.foundIn(comments)) return []
    const masked = withoutMarks(code)
    const placeOf = (offset: number): number => lineStart(text, start, masked.slice(0, offset).split('\n').length)
    return [{form: 'fence', text: masked, placeOf}]
  })
}
