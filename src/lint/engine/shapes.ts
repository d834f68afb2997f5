// The shape of a plugin: all that a rule can learn of it without a read.

import {once} from '../../shared/once.ts'
import {settingKey} from '../facts/setting.ts'
import type {Layout} from '../model/build.ts'
import type {DataFile, Document, Install, Plugin} from '../model/model.ts'
import {remembered} from '../model/reads.ts'
import {digest, type Source} from '../source/source.ts'
import type {Cache} from './cache.ts'

/** Gives a digest of a plugin's installs, its documents and its gates. */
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

/** Most commits change nothing that the layout is made from, and the shapes are then those that were kept. */
export const shapesOf = remembered(
  (source: Source, cache: Cache, paths: string, layout: Layout): Map<Plugin, string> => {
    const data = [...layout.documents.values()].filter(({kind}) => kind === 'data')
    const stamps = data.map(({path}) => source.entries.get(path)?.stamp)
    const key = `shapes ${digest(JSON.stringify([paths, stamps, layout.reached, layout.plugins.map(({gates}) => gates)]))}`
    // The manifests are read before any plugin is known, and belong to one that is not listed.
    const plugins = [...new Set([...layout.plugins, ...data.map(({plugin}) => plugin)])]
    let shapes = cache.get<string[]>(key)
    if (!shapes) {
      shapes = plugins.map(shapeFinder(layout, source))
      cache.set(key, shapes)
    }
    return new Map(plugins.map((plugin, index) => [plugin, shapes[index] as string]))
  },
)
