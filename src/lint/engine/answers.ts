// What each kind of read gives today, as a short text. A kept result holds while all its reads give what they gave.

import {settingKey} from '../facts/setting.ts'
import type {Layout} from '../model/build.ts'
import type {DataFile, Document, Install, Plugin} from '../model/model.ts'
import {dataReaders} from '../model/pointers/graph.ts'
import type {ReadKind, Reads} from '../model/reads.ts'
import {remembered} from '../model/reads.ts'
import {lostFilesOf} from '../model/view.ts'
import {digest, type Entry, type Source} from '../source/source.ts'

export type Answers = Partial<Record<ReadKind, (path: string) => string>>

function once<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>()
  return (key) => known.get(key) ?? (known.set(key, compute(key)).get(key) as Value)
}

const versionOf = (entry?: Entry): string =>
  entry?.mode === 'file' ? entry.id : entry ? `${entry.mode} ${entry.id}` : ''

/** Which files there are, with their modes and the targets of the links. */
const pathsDigest = remembered((entries: Source['entries']): string => {
  let text = ''
  for (const [path, entry] of entries) text += `${entry.mode === 'link' ? entry.id : entry.mode} ${path}\0`
  return digest(text)
})

/** The answers that need no model. */
export function sourceAnswers(source: Source): Answers {
  function file(path: string): string {
    const entry = source.entries.get(path)
    return entry && entry.stamp !== entry.id ? `${versionOf(entry)} ${entry.stamp}` : versionOf(entry)
  }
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
    return isPlain ? String(!!past) : everything('')
  })
  return {
    file,
    past(path) {
      const before = versionOf(source.past()?.entries.get(path))
      return before === versionOf(source.entries.get(path)) ? '=' : before
    },
    untracked: (path) => String(source.isUntracked?.(path) ?? false),
    has: (path) => String(source.entries.has(path)),
    paths: () => pathsDigest(source.entries),
    'past-paths': () => pathsDigest((source.past() ?? source).entries),
    history,
    everything,
  }
}

/** Gives a digest of all that a rule can learn of a plugin without a read: its installs, its documents and its gates. */
function shapeFinder({plugins, tree}: Layout, {entries}: Source): (plugin: Plugin) => string {
  const byFolder = new Map(plugins.map((plugin) => [plugin.folder, plugin]))
  const links = digest([...tree.links].join('\0'))
  const data = (file?: DataFile): string => (file ? `${file.path} ${file.host} ${entries.get(file.path)?.stamp}` : '')
  const paths = (items: {path: string}[]): string => items.map(({path}) => path).join('\0')
  const installKey = ({host, entry, folder, listing}: Install): string => `${host} ${entry} ${listing?.index} ${folder}`

  function ofInstall(install: Install): unknown[] {
    const {likely, format, manifest, listing, roots, skills, agents, commands, hooks, servers} = install
    const entry = listing && [listing.marketplace.path, listing.json]
    const parts = [paths(skills), paths(agents), paths(commands), hooks.map(data), servers.map(data), install.links]
    return [installKey(install), likely, format?.manifest, data(manifest), entry, roots, parts]
  }

  const holdersKey = once((installs: Install[]) => installs.map(installKey).join('\0'))
  const ofDocument = (item: Document): string =>
    `${settingKey(item)} ${item.skill?.path} ${item.gate?.host} ${holdersKey(item.installs)}`
  const own = once(({installs, manifests, gates, documents}: Plugin) =>
    digest(
      links +
        JSON.stringify([installs.map(ofInstall), manifests.map(data), gates]) +
        documents.map(ofDocument).join('\0'),
    ),
  )

  // A skill may be installed by several plugins, and belongs to the first.
  return once((plugin: Plugin) => {
    const related = new Set([plugin])
    for (const {skills, agents, commands} of plugin.installs)
      for (const held of [skills, agents, commands]) for (const item of held) related.add(item.plugin)
    for (const installs of new Set(plugin.documents.map((item) => item.installs)))
      for (const {folder} of installs) related.add(byFolder.get(folder) ?? plugin)
    return related.size === 1 ? own(plugin) : digest([...related].map(own).join(''))
  })
}

const shapesOf = remembered((source: Source, layout: Layout) => shapeFinder(layout, source))

export function layoutAnswers(layout: Layout, source: Source): {answers: Answers; shapeOf(plugin: Plugin): string} {
  const {tree, documents, plugins} = layout
  const answers = sourceAnswers(source)
  const shapeOf = shapesOf(source, layout)
  const readersOf = once(() => dataReaders(plugins))
  const marketplaces = once(() => layout.marketplaces.map(({path}) => path + answers.file?.(path)).join('\0'))

  function document(path: string): string {
    const found = documents.get(path)
    const readers = found?.kind === 'data' ? (readersOf('').get(path) ?? []) : []
    return found ? [found.plugin, ...readers].map(shapeOf).join('') : ''
  }

  const all = once(() =>
    digest([...plugins.map(shapeOf), ...documents.keys(), ...tree.links, marketplaces('')].join('\0')),
  )
  const lookup = (path: string): string => Object.values(tree.lookup(path)).join(' ')
  const list = (folder: string): string => tree.list(folder).join('/')
  return {shapeOf, answers: {...answers, lookup, list, document, marketplaces, layout: all}}
}

/** A digest of the answers to these reads. */
export function answersTo(reads: Reads, answers: Answers): string {
  const lists = Object.entries(reads).map(([kind, paths]) =>
    paths.map((path) => answers[kind as ReadKind]?.(path)).join('\0'),
  )
  return digest(lists.join('\0'))
}
