import {isObject, type Keys, listAt, textAt, valueAt} from '../../../shared/json.ts'
import {joinPath} from '../../source/paths.ts'
import type {Install, Plugin} from '../model.ts'
import {declarationsOf} from './declarations.ts'

/** A whole file, or the part of a manifest at `at` that stands in for one. */
export interface DataPart {
  path: string
  at?: Keys
  /** The place of the events or the servers, where they are written without the key that a file has around them. */
  bareAt?: Keys
  data: unknown
}

/** A value of a manifest in the shape of a file, which has `key` around its events or its servers. */
function inlinePart(path: string, keys: Keys, key: string, value: unknown): DataPart[] {
  if (!isObject(value)) return []
  return isObject(value[key])
    ? [{path, at: keys, data: value}]
    : [{path, at: keys.slice(0, keys.lastIndexOf(key)), bareAt: keys, data: {[key]: value}}]
}

/** An install's files of hooks or servers, and those that are written into its manifest, in the shape of a file. */
export function partsOf(install: Install, kind: 'hooks' | 'servers'): DataPart[] {
  const component = install.format?.components[kind]
  const key = component?.key ?? kind
  const isHidden = component?.declared === 'fallback' && install[kind].length > 0
  const inline = (component && !isHidden ? declarationsOf(install, component) : []).flatMap(
    ({file, keys, value, unread}) => (unread ? [] : inlinePart(file, keys, key, value)),
  )
  return [...install[kind].map(({path, json}) => ({path, data: json})), ...inline]
}

/** One hook or one server, as it is written. */
export interface Definition {
  path: string
  keys: Keys
  value: unknown
  /** A hook's event, or a server's name. */
  name: string
  /** The entry under the event that holds a hook. It may be the hook itself. */
  group?: unknown
}

/** A handler's `type`. One with none runs a command. */
export const typeOf = ({value}: Pick<Definition, 'value'>): string => textAt(value, 'type') ?? 'command'

export function handlersIn({path, at = [], bareAt, data}: DataPart): Definition[] {
  const events = valueAt(data, 'hooks')
  return Object.keys(isObject(events) ? events : {}).flatMap((name) =>
    listAt(events, name).flatMap((group, index) => {
      const keys = [...(bareAt ?? [...at, 'hooks']), name, index]
      if (valueAt(group, 'hooks') === undefined) return {path, keys, value: group, name, group}
      return listAt(group, 'hooks').map((value, place) => ({path, keys: [...keys, 'hooks', place], value, name, group}))
    }),
  )
}

/** A file of its own may leave out the `mcpServers` around its servers. */
export function serversIn({path, at = [], bareAt, data}: DataPart): Definition[] {
  const wrapper = valueAt(data, 'mcpServers') ? ['mcpServers'] : []
  const servers = valueAt(data, ...wrapper)
  return Object.entries(isObject(servers) ? servers : {})
    .filter(([, value]) => isObject(value))
    .map(([name, value]) => ({path, keys: [...(bareAt ?? [...at, ...wrapper]), name], value, name}))
}

/** Of a host that has no profile, only what its manifest holds under the usual key is known. */
function partsOfUnknown({manifest}: Install, kind: 'hooks' | 'servers'): DataPart[] {
  const key = kind === 'hooks' ? kind : 'mcpServers'
  return manifest ? inlinePart(manifest.path, [key], key, valueAt(manifest.json, key)) : []
}

export type SharedDefinition = Definition & {installs: Install[]}

/** A plugin's hooks or its servers, each once, with the installs that get it. */
export function definitionsOf({installs}: Plugin, kind: 'hooks' | 'servers'): SharedDefinition[] {
  const byPlace = new Map<string, SharedDefinition>()
  for (const install of installs) {
    const parts = (install.host === 'unknown' ? partsOfUnknown : partsOf)(install, kind)
    for (const definition of parts.flatMap(kind === 'hooks' ? handlersIn : serversIn)) {
      const place = JSON.stringify([definition.path, definition.keys])
      byPlace.set(place, {...definition, installs: [...(byPlace.get(place)?.installs ?? []), install]})
    }
  }
  return [...byPlace.values()]
}

/**
 * The host finds this file in the usual place, beside servers that the manifest gives it, and the file seems meant for
 * another: one of the plugin's other hosts reads it, or the manifest defines one of its servers again.
 */
export function isSpareServerFile(install: Install, file: string, all: Install[]): boolean {
  const usual = install.format?.components.servers?.usual ?? []
  const servers = partsOf(install, 'servers').flatMap(serversIn)
  const others = servers.filter(({path}) => path !== file)
  if (others.length === 0 || !usual.some((name) => joinPath(install.folder, name) === file)) return false
  return (
    servers.some(({path, name}) => path === file && others.some((other) => other.name === name)) ||
    all.some((other) => other.host !== install.host && other.servers.some(({path}) => path === file))
  )
}
