import type {Span} from '../source/positions.ts'
import type {Outline} from './outline.ts'

const fenceLine = /^[ \t]*(`{3,}|~{3,})[ \t]*([^\s`]*)[^`\n]*$/gm

/** Markdown does not see a fence that opens right under a tag such as `<Good>`, though every reader does. */
export function hasFenceInHtml({html}: Outline): boolean {
  return html.some(({node}) => /^[ \t]*(?:```|~~~)/m.test(node.value))
}

/**
 * A template in a fence often holds fences of the same length. Markdown ends it at the first inner one that closes,
 * and reads the rest as ordinary text. Each span runs from that early end to the end that the author meant.
 */
export function spilledTemplates(text: string, outline: Outline): Span[] {
  const spills: Span[] = []
  if (hasFenceInHtml(outline)) return spills
  for (const {node, start, end} of outline.fences) {
    if (start < (spills.at(-1)?.end ?? 0) || !/```|~~~/.test(node.value)) continue
    const opener = /^(?:`{3,}|~{3,})/.exec(text.slice(start, start + 40))?.[0]
    let depth = 0
    for (const {index, 0: line, 1: marks, 2: language} of text.slice(start).matchAll(fenceLine)) {
      if (!opener || !marks?.startsWith(opener)) continue
      depth += language || depth === 0 ? 1 : -1
      if (depth > 0) continue
      if (start + index > end) spills.push({start: end, end: start + index + line.length})
      break
    }
    // Where the fences never balance, no later one can be judged either.
    if (depth > 0) break
  }
  return spills
}
