import {matcher} from '../config/globs.ts'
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
  return known.get(key) ?? (known.set(key, all.filter(matcher(patterns))).get(key) as string[])
}
