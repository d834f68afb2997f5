import picomatch from 'picomatch'

/** A pattern as people type it, in the form of a repo path. */
export function tidyPattern(pattern: string): string {
  return pattern
    .replaceAll('\\', '/')
    .replace(/^\.?\//, '')
    .replace(/\/$/, '')
}

export function isGlob(pattern: string): boolean {
  return /[*?{]|^!/.test(pattern)
}

/** A pattern's last name, where that is plain. Every path that the pattern matches holds it. */
export function plainEnd(pattern: string): string {
  return pattern.startsWith('!') ? '' : (/(?:^|\/)([\w.-]+)$/.exec(tidyPattern(pattern))?.[1] ?? '')
}

/** The plain folders that a pattern starts with. Every path that it matches starts with them. */
export function plainStart(pattern: string): string {
  return pattern.includes('|') ? '' : (/^[\w./-]+(?=\/)/.exec(tidyPattern(pattern))?.[0] ?? '')
}

const compiled = new Map<string, (path: string) => boolean>()

function matcherOfOne(pattern: string): (path: string) => boolean {
  const [end, inside] = [plainEnd(pattern), `${pattern}/`]
  const expressions: RegExp[] = []
  const matchesGlob = (path: string, glob: string, index: number): boolean => {
    expressions[index] ??= picomatch.makeRe(glob, {dot: true})
    return expressions[index].test(path)
  }
  const globs = isGlob(pattern) ? [pattern, `${pattern}/**`] : []
  const matches = (path: string): boolean =>
    path.includes(end) &&
    (path === pattern || path.startsWith(inside) || globs.some((glob, index) => matchesGlob(path, glob, index)))
  compiled.set(pattern, matches)
  return matches
}

/** Matches a path that a pattern names, or that lies in a folder it names. `!pattern` takes paths out again. */
export function matcher(patterns: string[] = []): (path: string) => boolean {
  if (patterns.length === 0) return () => false
  const compile = (list: string[]): ((path: string) => boolean)[] =>
    list
      .map(tidyPattern)
      .filter(Boolean)
      .map((pattern) => compiled.get(pattern) ?? matcherOfOne(pattern))
  const included = compile(patterns.filter((pattern) => !pattern.startsWith('!')))
  const excluded = compile(patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1)))
  return (path) => included.some((matches) => matches(path)) && !excluded.some((matches) => matches(path))
}
