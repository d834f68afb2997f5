import type {Span} from '../source/positions.ts'
import {withoutLikelyRoot} from './root-variables.ts'

/** A word that could be a path, a folder or a pattern. */
export interface PathWord extends Span {
  /** With `/` for `\`, `*` for a placeholder, and no variable in front. */
  path: string
  /** A variable or `../` stands in front, so it cannot mean the user's own project. */
  anchored: boolean
}

const word =
  /(?:\{[\w./*-]*(?:,[\w./*-]*)+\}|\[[\w!^-]{1,20}\](?=[\w.*-]*\w)|&#?\w+;|[\p{L}\p{N}_./\\*?{}$<>%~+-]){1,400}/gu
const placeholder = /\$\{\w+\}|\$\w+|<[\w-]+>|\{[\w-]*\}/g
/** A folder that only the script knows, as in `$DIR/` or after `$(dirname "$0")`, before a file or a pattern. */
const unknownFolder = /^(?:\$\{?\w+\}?|\{\w+\})?\/+(?=\.\.\/|[^/].*(?:\.\w+|\*)$)/

/** As in `${ROOT:-$CLAUDE_PLUGIN_ROOT}/x.sh`, which reads as its last variable. */
const variableWithDefault = /\$\{[A-Z]\w*:?[-?=][^\s"'/]{0,60}\}(?=\/)/g
/** As in `${ROOT:-$(dirname "$0")}/x.sh`, which reads as its variable. A command that may name a file is left to be read. */
const variableOrCommand = /\$\{([A-Z]\w*):?[-=]\$\([^}\n/.]{0,120}\)\}(?=\/)/g

/** Takes off what belongs to the sentence or the markup: emphasis, angle brackets and a full stop. */
function trimmed(raw: string): string {
  const bare = raw.replace(raw.includes('{') ? /[.?]+$/ : /[.?}]+$/, '')
  return /^(\*{1,2}|_{1,2})(?![/.*])(.+?)\.?\1$/.exec(bare)?.[2] ?? /^<([^<>]*[./][^<>]*)>$/.exec(bare)?.[1] ?? bare
}

/** Undoes the escapes of a URL, of HTML and of Markdown. Any other backslash separates folders. */
function unescaped(written: string): string {
  return written
    .replace(/%([2-7][\da-f])(?!\w*%)|&#x([\da-f]{2});/gi, (_, url, html) =>
      String.fromCharCode(Number.parseInt(url ?? html, 16)),
    )
    .replace(/&#(\d{2,3});/g, (_, code) => String.fromCharCode(Number(code)))
    .replace(/(?<=\w)\\(?=[_.-]\w)|\\(?=[_*-]\w)/g, '')
    .replace(/\\+/g, '/')
}

/** `a/{b,c}.md` is `a/b.md` and `a/c.md`. Past a few lists, a wildcard stands for each. */
function expanded(path: string): string[] {
  const lists = path.match(/\{[^{}]*,[^{}]*\}/g) ?? []
  if (lists.length > 2) return [path.replace(/\{[^{}]*,[^{}]*\}/g, '*')]
  return lists.reduce(
    (paths, list) =>
      paths.flatMap((one) =>
        list
          .slice(1, -1)
          .split(',')
          .map((item) => one.replace(list, item)),
      ),
    [path],
  )
}

/**
 * Every word of a text of any kind that a model could take for a path. It finds far more than the pointers of the
 * graph do, which is right where a miss opens a gate.
 */
export function pathWords(text: string): PathWord[] {
  const words: PathWord[] = []
  // The same length, so offsets hold: `"$ROOT"/x` reads as `$ROOT/x`, a line break in JSON as a space, and `@{x}` as `x`.
  const plain = text
    .replace(variableOrCommand, (whole, name) => `$${name}`.padStart(whole.length))
    .replace(variableWithDefault, (whole) => `$${whole.match(/\b[A-Z]\w*/g)?.at(-1)}`.padStart(whole.length))
    .replace(/"(\$\{?\w+\}?)"\//g, '  $1/')
    .replace(/(?:\\{3}"|\\[n"])(?![\w-]*[.\\]\w)/g, (escaped) => ' '.repeat(escaped.length))
    .replace(/@\{([^{}\n]{1,400})\}/g, '  $1 ')
  for (const {index, 0: raw} of plain.matchAll(word)) {
    const end = index + raw.length
    const quoted = (text[index - 1] === '`' && text[end] === '`') || text.startsWith(']]', end)
    const calledFolder = /^\W{0,2} (?:folder|dir)/.test(text.slice(end, end + 10))
    const written = trimmed(raw)
    if (!written || (!quoted && !calledFolder && !/[/\\]|\.\w/.test(written))) continue
    const slashed = unescaped(written)
    const rootless = withoutLikelyRoot(slashed)
    const start = index + raw.indexOf(written)
    for (const one of expanded(rootless.replace(unknownFolder, ''))) {
      const path = one.replace(placeholder, '*').replace(/\[[^\]]*\]/g, '?')
      const anchored = rootless !== slashed || path.startsWith('../')
      if (!path.startsWith('/')) words.push({path, anchored, start, end: start + written.length})
    }
  }
  return words
}
