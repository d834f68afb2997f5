import {matcher, plainStart} from '../config/globs.ts'
import type {Model} from './model.ts'
import {remembered} from './reads.ts'

const listsOf = remembered((entries: Model['entries']) => ({
  all: [...entries.keys()],
  known: new Map<string, string[]>(),
}))

/** The files that these patterns of the config name. Several rules ask about the same ones. */
export function filesMatching({entries}: Pick<Model, 'entries'>, patterns: string[]): string[] {
  const {all, known} = listsOf(entries)
  const key = patterns.join('\0')
  if (!known.has(key)) {
    const [first = '', ...others] = patterns.filter((pattern) => !pattern.startsWith('!')).map(plainStart)
    const start = others.every((other) => other.startsWith(first)) ? first : ''
    known.set(key, all.filter((path) => path.startsWith(start)).filter(matcher(patterns)))
  }
  return known.get(key) as string[]
}
