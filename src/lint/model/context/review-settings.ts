// The values whose change a reviewer is shown: frontmatter, a host's file beside a skill, hooks and servers.
import {type HostId, hosts} from '../../../hosts/hosts.ts'
import {isObject, textAt} from '../../../shared/json.ts'
import {readFrontmatter, splitFrontmatter} from '../../facts/frontmatter.ts'
import {readYaml} from '../../facts/yaml.ts'
import {joinPath} from '../../source/paths.ts'
import {serverDefinitions} from '../hooks/host-commands.ts'
import {hookHandlersOf, hookTables} from '../hooks/tables.ts'
import type {Plugin, Repo, Skill} from '../model.ts'

export interface ReviewedValue {
  kind: 'description' | 'tools' | 'invocation' | 'hook' | 'server' | 'setting'
  path: string
  /** A key, a hook's event with its matcher, or a server's name. */
  name: string
  value: unknown
}

const kindOfKey = new Map<string, ReviewedValue['kind']>([
  ['description', 'description'],
  ['when_to_use', 'description'],
  ['allowed-tools', 'tools'],
  ['disallowed-tools', 'tools'],
  ['tools', 'tools'],
  ['disallowedTools', 'tools'],
  ['permissionMode', 'tools'],
  ['disable-model-invocation', 'invocation'],
  ['user-invocable', 'invocation'],
  ['paths', 'invocation'],
  ['policy', 'invocation'],
  ['hooks', 'hook'],
  ['mcpServers', 'server'],
  ['dependencies', 'server'],
])

function reviewed(path: string, name: string, value: unknown): ReviewedValue {
  return {kind: kindOfKey.get(name) ?? 'setting', path, name, value}
}

/** Frontmatter that cannot be read counts as body, so that a change to it is still seen. */
export function bodyOf(repo: Repo, path: string): string {
  const text = repo.text(path) ?? ''
  const split = splitFrontmatter(text)
  const isRead = typeof split !== 'string' && readFrontmatter(text).state === 'valid'
  return (isRead ? text.slice(split.body) : text).replaceAll('\r\n', '\n').trimStart()
}

export function frontmatterOf(repo: Repo, path: string): ReviewedValue[] {
  return readFrontmatter(repo.text(path) ?? '').fields.map(({key, value}) => reviewed(path, key, value))
}

export function skillSettings(repo: Repo, {folder, main}: Skill): ReviewedValue[] {
  const sidecars = main.hosts.flatMap((id) => hosts[id].skills?.sidecar?.file ?? [])
  const beside = sidecars.flatMap((file) => {
    const path = joinPath(folder, file)
    const yaml = readYaml(repo.text(path) ?? '')
    const value = 'data' in yaml ? yaml.data : undefined
    return Object.entries(isObject(value) ? value : {}).map(([key, inner]) => ({
      ...reviewed(path, key, inner),
      name: `${key} in ${file}`,
    }))
  })
  return [...frontmatterOf(repo, main.path), ...beside]
}

export function pluginSettings(plugin: Plugin, host?: HostId): ReviewedValue[] {
  const hooks = new Map<string, ReviewedValue & {value: unknown[]}>()
  for (const table of hookTables(plugin)) {
    for (const {keys, handler} of hookHandlersOf(table)) {
      const [event = '', group = 0] = keys.slice(table.keys.length)
      const matcher = textAt(table.events, event, group, 'matcher')
      const name = matcher ? `${event} (${matcher})` : String(event)
      const key = JSON.stringify([table.path, name])
      hooks.set(key, {kind: 'hook', path: table.path, name, value: [...(hooks.get(key)?.value ?? []), handler]})
    }
  }
  const servers = serverDefinitions(plugin).map(
    ({path, keys, value}): ReviewedValue => ({kind: 'server', path, name: String(keys.at(-1)), value}),
  )
  const readByHost = plugin.installs
    .filter((install) => install.host === host)
    .flatMap((install) => [install.manifest, ...install.hooks, ...install.servers].map((file) => file?.path))
  return [...hooks.values(), ...servers].filter(({path}) => !host || readByHost.includes(path))
}
