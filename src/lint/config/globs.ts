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

/** Matches a path that a pattern names, or that lies in a folder it names. `!pattern` takes paths out again. */
export function matcher(patterns: string[] = []): (path: string) => boolean {
  const compile = (list: string[]): ((path: string) => boolean) => {
    const tidy = list.map(tidyPattern).filter(Boolean)
    if (tidy.length === 0) return () => false
    const globs = tidy.filter(isGlob).flatMap((glob) => [glob, `${glob}/**`])
    const matchesGlob = globs.length > 0 ? picomatch(globs, {dot: true}) : () => false
    return (path) => tidy.some((name) => path === name || path.startsWith(`${name}/`)) || matchesGlob(path)
  }
  const included = compile(patterns.filter((pattern) => !pattern.startsWith('!')))
  const excluded = compile(patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1)))
  return (path) => included(path) && !excluded(path)
}
