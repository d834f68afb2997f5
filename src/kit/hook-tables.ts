// The tables of hooks, as rules outside this package may read them. The built-in rules ask `definitionsOf` instead.
import {hostIds, hosts} from '../hosts/hosts.ts'
import type {Plugin} from '../lint/model/model.ts'
import {isObject, type Keys, listAt, valueAt} from '../shared/json.ts'

/** A table of events in a hooks file, or written into a manifest. */
interface HookTable {
  path: string
  /** Cursor lists handlers straight under an event, and has events of its own. */
  cursor: boolean
  keys: Keys
  events: Record<string, unknown>
}

export function hookTables(plugin: Plugin): HookTable[] {
  return [...plugin.hookFiles, ...plugin.manifests].flatMap(({path, host, json}) => {
    const keys = isObject(valueAt(json, 'hooks', 'hooks')) ? ['hooks', 'hooks'] : ['hooks']
    const events = valueAt(json, ...keys)
    const cursor = hostIds.some((id) => id === host && hosts[id].hooks?.shape === 'flat')
    return isObject(events) ? [{path, cursor, keys, events}] : []
  })
}

export function hookHandlersOf({cursor, keys, events}: HookTable): {keys: Keys; handler: unknown}[] {
  return Object.keys(events).flatMap((event) =>
    listAt(events, event).flatMap((group, index) =>
      cursor || valueAt(group, 'hooks') === undefined
        ? [{keys: [...keys, event, index], handler: group}]
        : listAt(group, 'hooks').map((handler, at) => ({keys: [...keys, event, index, 'hooks', at], handler})),
    ),
  )
}
