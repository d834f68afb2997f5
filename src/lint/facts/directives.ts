import type {Nodes} from 'mdast'
import type {Locate, Position} from '../source/positions.ts'
import type {Outline} from './outline.ts'

/** One rule switched off for a range of lines. No rule means every rule. */
export interface Suppression extends Position {
  rule?: string
  lastLine: number
  /** Rules that an `enable` switched on again inside a bare `disable`, and from which line. */
  except?: Record<string, number>
}

const maxDirectives = 1000
const endOfFile = 2 ** 30

/** Reads `<!--lint ignore|disable|enable RULE…-->`. Inside code these are not HTML nodes, and so are inert. */
export function findSuppressions(text: string, outline: Outline, locate: Locate): Suppression[] {
  const suppressions: Suppression[] = []
  let open: Suppression[] = []
  let count = 0
  for (const {node, parent, start, end} of outline.html) {
    if (!node.value.includes('lint')) continue
    for (const match of text
      .slice(start, end)
      .matchAll(/<!--\s{0,9}lint\s{1,9}(ignore|disable|enable)\b([^>]{0,400}?)-->/g)) {
      if (++count > maxDirectives) throw new RangeError(`it has more than ${maxDirectives} lint comments`)
      const at = locate(start + match.index)
      // What follows " -- " is the author's reason.
      const names =
        (match[2] as string)
          .split(/\s--\s/)[0]
          ?.split(/[\s,]+/)
          .filter(Boolean) ?? []
      if (match[1] === 'enable') {
        for (const suppression of open) {
          if (names.length === 0 || names.includes(suppression.rule ?? '')) suppression.lastLine = at.line
          else if (!suppression.rule)
            for (const name of names) suppression.except = {[name]: at.line, ...suppression.except}
        }
        open = open.filter(({lastLine}) => lastLine === endOfFile)
        continue
      }
      const siblings = parent.children as Nodes[]
      const inline = ['paragraph', 'heading', 'tableCell'].includes(parent.type)
      const alone = node.value.trim() === match[0]
      const from = siblings.indexOf(node)
      const next = siblings
        .slice(from, from + 20)
        .find((item) => item.type !== 'html' || !/^<!--\s*lint\s/.test(item.value))
      const covered = inline ? parent : alone ? next : node
      const lastLine =
        match[1] === 'disable' ? endOfFile : locate(Math.max(start, (covered?.position?.end.offset ?? 0) - 1)).line
      for (const rule of names.length > 0 ? names : [undefined]) {
        const suppression = {...at, rule, lastLine}
        suppressions.push(suppression)
        if (match[1] === 'disable') open.push(suppression)
      }
    }
  }
  return suppressions
}

export function suppresses(suppression: Suppression, rule: string, line: number): boolean {
  if (line < suppression.line || line > suppression.lastLine) return false
  return suppression.rule ? suppression.rule === rule : line < (suppression.except?.[rule] ?? endOfFile)
}
