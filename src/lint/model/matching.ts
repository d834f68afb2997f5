import {once} from '../../shared/once.ts'
import {matcher, plainStart} from '../config/globs.ts'
import {folderOf, isInside, nameOf} from '../source/paths.ts'
import {indexBy} from './copies/members.ts'
import type {Model} from './model.ts'
import {remembered} from './reads.ts'

/** Gives the files under a folder. Each folder's files are sorted into its subfolders once. */
function folderFinder(all: string[]): (folder: string) => string[] {
  const byChild = once((folder: string) => {
    const start = folder ? folder.length + 1 : 0
    return indexBy(under(folder), (path) => {
      const end = path.indexOf('/', start)
      return end < 0 ? undefined : path.slice(start, end)
    })
  })
  function under(folder: string): string[] {
    return folder ? (byChild(folderOf(folder)).get(nameOf(folder)) ?? []) : all
  }
  return under
}

const listsOf = remembered((entries: Model['entries']) => ({
  under: folderFinder([...entries.keys()]),
  known: new Map<string, string[]>(),
}))

/** The files that these patterns of the config name. Several rules ask about the same ones. */
export function filesMatching({entries}: Pick<Model, 'entries'>, patterns: string[]): string[] {
  const {under, known} = listsOf(entries)
  const key = patterns.join('\0')
  if (!known.has(key)) {
    const [first = '', ...others] = patterns.filter((pattern) => !pattern.startsWith('!')).map(plainStart)
    const start = others.every((other) => isInside(other, first)) ? first : ''
    known.set(key, under(start).filter(matcher(patterns)))
  }
  return known.get(key) as string[]
}
