// What each kind of read gives today, as a short text. A kept result holds while all its reads give what they gave.

import {once} from '../../shared/once.ts'
import type {Layout} from '../model/build.ts'
import type {Plugin} from '../model/model.ts'
import {dataReaders} from '../model/pointers/graph.ts'
import type {ReadKind, Reads} from '../model/reads.ts'
import {remembered} from '../model/reads.ts'
import {lostFilesOf, mayHaveChanges} from '../model/view.ts'
import {digest, type Entry, type Source} from '../source/source.ts'
import type {Cache} from './cache.ts'
import {shapesOf} from './shapes.ts'

export type Answers = Partial<Record<ReadKind, (path: string) => string>>

const versionOf = (entry?: Entry): string =>
  entry?.mode === 'file' ? entry.id : entry ? `${entry.mode} ${entry.id}` : ''

/** Which files there are, with their modes and the targets of the links. */
const pathsDigest = remembered((entries: Source['entries']): string => {
  let text = ''
  for (const [path, entry] of entries) text += `${entry.mode === 'link' ? entry.id : entry.mode} ${path}\0`
  return digest(text)
})

/** The answers that need no model. */
export const sourceAnswers = remembered((source: Source): Answers => {
  function file(path: string): string {
    const entry = source.entries.get(path)
    return entry && entry.stamp !== entry.id ? `${versionOf(entry)} ${entry.stamp}` : versionOf(entry)
  }
  /** What the last commit had at each path that the change touches. */
  const changes = once(() => {
    const [before, now] = [source.past()?.entries ?? new Map<string, Entry>(), source.entries]
    const changed = new Map<string, string>()
    if (before === now) return changed
    for (const [path, entry] of before)
      if (entry !== now.get(path) && versionOf(entry) !== versionOf(now.get(path))) changed.set(path, versionOf(entry))
    for (const path of now.keys()) if (!before.has(path)) changed.set(path, '')
    return changed
  })
  const everything = once(() => {
    const pasts = [source.past(), source.lastSynced?.()].flatMap((past) => [...(past?.entries ?? [])])
    const lines = [
      ...[...source.entries.keys()].map((path) => path + file(path)),
      ...pasts.map(([path, entry]) => path + versionOf(entry)),
    ]
    return digest(lines.join('\0'))
  })
  const history = once(() => {
    const past = source.past()
    // What became of a file that is gone may show in any other.
    const isPlain = lostFilesOf(source).length === 0 && (source.lastSynced?.() ?? past) === past
    return isPlain ? String(!!past) : everything()
  })
  return {
    file,
    past: (path) => changes().get(path) ?? '=',
    untracked: (path) => String(source.isUntracked?.(path) ?? false),
    has: (path) => String(source.entries.has(path)),
    paths: () => pathsDigest(source.entries),
    'past-paths': () => pathsDigest((source.past() ?? source).entries),
    history: () => history(),
    changes: () => String(mayHaveChanges(source)),
    everything: () => everything(),
  }
})

export function layoutAnswers(
  layout: Layout,
  source: Source,
  cache: Cache,
): {answers: Answers; shapeOf(plugin: Plugin): string} {
  const {tree, documents, plugins} = layout
  const answers = sourceAnswers(source)
  const shapes = shapesOf(source, cache, pathsDigest(source.entries), layout)
  const shapeOf = (plugin: Plugin): string => shapes.get(plugin) as string
  const readersOf = once(() => dataReaders(plugins))
  const marketplaces = once(() => layout.marketplaces.map(({path}) => path + answers.file?.(path)).join('\0'))

  function document(path: string): string {
    const found = documents.get(path)
    const readers = found?.kind === 'data' ? (readersOf().get(path) ?? []) : []
    return found ? [found.plugin, ...readers].map(shapeOf).join('') : ''
  }

  const all = once(() =>
    digest([...plugins.map(shapeOf), ...documents.keys(), ...tree.links, marketplaces()].join('\0')),
  )
  const lookup = (path: string): string => Object.values(tree.lookup(path)).join(' ')
  const list = (folder: string): string => tree.list(folder).join('/')
  return {
    shapeOf,
    answers: {...answers, lookup, list, document, marketplaces: () => marketplaces(), layout: () => all()},
  }
}

/** A digest of the answers to these reads. */
export function answersTo(reads: Reads, answers: Answers): string {
  const lists = Object.entries(reads).map(([kind, paths]) =>
    paths.map((path) => answers[kind as ReadKind]?.(path)).join('\0'),
  )
  return digest(lists.join('\0'))
}
