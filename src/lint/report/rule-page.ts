import type {Example, Rule} from '../../rule.ts'
import {splitLines} from '../source/positions.ts'

const shownLines = 24

function fileText(path: string, file: Example['good'][string]): string {
  if (file === null) return `\`${path}\` is deleted.`
  if (typeof file === 'object' && 'link' in file) return `\`${path}\` is a link to \`${file.link}\`.`
  if (file instanceof Uint8Array)
    return `\`${path}\` holds the bytes \`${Buffer.from(file.subarray(0, 8)).toString('hex')}…\`.`
  const text = (typeof file === 'string' ? file : file.text)
    .replaceAll('\r', '␍')
    .replace(/\p{Cf}/gu, (character) => `<U+${character.codePointAt(0)?.toString(16).toUpperCase()}>`)
  const lines = splitLines(text.trimEnd()).map((line) => (line.length > 160 ? `${line.slice(0, 157)}…` : line))
  const shown = lines.length > shownLines ? [...lines.slice(0, 7), `… ${lines.length - 7} more lines`] : lines
  const mode = typeof file !== 'string' && file.executable ? ' (executable)' : ''
  return `\`${path}\`${mode}:\n\n\`\`\`\`text\n${shown.join('\n')}\n\`\`\`\``
}

/** A rule as Markdown, for `explain` and the rule reference. Shows only the files that the fix changes. */
export function rulePage(rule: Rule, examples = rule.examples?.slice(0, 1) ?? []): string {
  const parts = [
    `## ${rule.name}`,
    `${rule.summary} Default: ${rule.optIn ? 'off. Give it a severity under `rules` to switch it on' : rule.severity}.`,
  ]
  if (rule.why) parts.push(`**Why.** ${rule.why}`)
  if (rule.fix) parts.push(`**Fix.** ${rule.fix}`)
  if (rule.evidence) parts.push(`**Evidence.** ${rule.evidence}`)
  for (const {bad, good} of examples) {
    const changed = Object.keys(good).filter((path) => path in bad)
    const shown = changed.length > 0 ? changed : Object.keys(bad).slice(-1)
    parts.push('**Bad.**', ...shown.map((path) => fileText(path, bad[path] ?? null)))
    parts.push('**Good.**', ...Object.entries(good).map(([path, file]) => fileText(path, file)))
  }
  return `${parts.join('\n\n')}\n`
}
