import {type Keys, textAt} from '../../../shared/json.ts'
import {isInside, joinPath} from '../../source/paths.ts'
import type {Marketplace, Plugin, Repo} from '../model.ts'
import {isShown} from '../pointers/graph.ts'
import {commandEdges} from '../pointers/meaning.ts'

/** The paths of every manifest, marketplace, hooks file and server config that a host reads. */
export function dataFiles({marketplaces, plugins, installs}: Repo): Set<string> {
  const ofInstalls = installs.flatMap(({manifest, hooks, servers}) => [
    ...(manifest ? [manifest] : []),
    ...hooks,
    ...servers,
  ])
  return new Set([...marketplaces, ...plugins.flatMap(({manifests}) => manifests), ...ofInstalls].map(({path}) => path))
}

/** Every place that states the plugin's version, its own manifests first. */
export function versionsOf({marketplaces}: Repo, plugin: Plugin): {path: string; keys: Keys; version: string}[] {
  const names = plugin.manifests.map(({json}) => textAt(json, 'name'))
  const entriesIn = ({path, entries}: Marketplace): {path: string; keys: Keys; json: unknown}[] => {
    const here = entries.filter(({folder}) => folder === plugin.folder)
    // Several entries may carve plugins of their own out of one folder.
    const own = here.length > 1 ? here.filter(({json}) => names.includes(textAt(json, 'name'))) : here
    return own.map(({index, json}) => ({path, keys: ['plugins', index, 'version'], json}))
  }
  return [
    ...plugin.manifests.map(({path, json}) => ({path, keys: ['version'], json})),
    ...marketplaces.flatMap(entriesIn),
  ].flatMap(({path, keys, json}) => {
    const version = textAt(json, 'version')
    return version === undefined ? [] : [{path, keys, version}]
  })
}

/** What a host loads or runs, as against the repo's own paperwork and tools. */
export function shippedFiles(repo: Repo, plugin: Plugin): string[] {
  const {folder, manifests, documents} = plugin
  const loaded = documents.filter((item) =>
    item.skill
      ? isShown(repo, item)
      : !['template', 'other'].includes(item.kind) && !isInside(item.path, joinPath(folder, 'scripts')),
  )
  const called = [
    ...loaded.flatMap((from) =>
      repo
        .edges(from)
        .filter(({reference}) => reference.base === 'plugin')
        .map(({target}) => target.path),
    ),
    ...commandEdges(repo, plugin)
      .filter(({inUsersProject}) => !inUsersProject)
      .map(({target}) => target.path),
  ]
  const paths = [...[...manifests, ...loaded].map(({path}) => path), ...called, joinPath(folder, '.mcp.json')]
  return [...new Set(paths)].filter((path) => repo.entries.has(path))
}
