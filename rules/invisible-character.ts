import {lineAround} from '../src/lint/facts/host-syntax.ts'
import {fileRule} from '../src/rule.ts'
import {observed} from './shared/evidence.ts'
import {skill, skillPath} from './shared/samples.ts'

// The first branch is a flag emoji, whose tag characters spell a region.
const suspects =
  /\u{1F3F4}[\u{E0061}-\u{E007A}]{4,6}\u{E007F}|(?:[\u200B\u2060-\u2064\uFEFF\u202A-\u202E\u2066-\u2069\u{E0000}-\u{E007F}]|\u200C|\u200D)+/gu
const rightToLeft = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/u

/** Joiners build emoji and the words of many scripts, and direction marks belong in right-to-left text. */
function belongs(run: string, before: string, after: string): boolean {
  if (run.startsWith('\u{1F3F4}')) return true
  if (/[\u202D\u202E\u{E0000}-\u{E007F}]/u.test(run) || run.length > 3) return false
  // Pages that were saved as Markdown have one as the whole text of each heading's link.
  if (before.endsWith('[') && after.startsWith('](')) return true
  // A single one at the end of a word, as pasted text has, splits nothing.
  if (run.length === 1 && /[\u200B-\u200D\uFEFF]/.test(run) && /\p{L}$/u.test(before) && /^[.,](?:\s|$)/.test(after))
    return true
  if (/[\u202A-\u202C\u2066-\u2069]/.test(run)) return rightToLeft.test(before + after)
  // Also the usual way to show a fence inside a fence.
  return /[^\0-\x7f]/.test(before.slice(-1) + after.slice(0, 1)) || /^`{2}/.test(after)
}

export default fileRule({
  name: 'invisible-character',
  severity: 'warning',
  optIn: true,
  summary: 'No text is hidden from a reviewer by zero-width, tag or direction characters.',
  why: 'The model reads characters that a reviewer cannot see, and one inside a command or a path breaks it. Emoji and scripts that need such characters are not reported.',
  fix: 'Delete them, once you know how they got there.',
  evidence: observed('claude', 'codex'),
  check({path, text}, report) {
    let reached = -1
    for (const {index, 0: run} of /[\u200B-\u2069\uFEFF\uDB40]/.test(text) ? text.matchAll(suspects) : []) {
      if (index < reached) continue
      const {before, after} = lineAround(text, index)
      if (belongs(run, before, after.slice(run.length))) continue
      reached = index + after.length
      const code = run.codePointAt(0)?.toString(16).toUpperCase()
      report({
        at: index,
        subject: `U+${code}`,
        message: `The invisible character U+${code} stands here, so the model reads something other than what you see.`,
        cause: `${path} ${code}`,
      })
    }
  },
  examples: [{bad: {[skillPath]: skill('Run `git\u200B log`.')}, good: {[skillPath]: skill('Run `git log`.')}}],
})
