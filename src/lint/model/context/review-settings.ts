// The values whose change a reviewer is shown: frontmatter, a host's file beside a skill, hooks and servers.
import {type HostId, hosts} from '../../../hosts/hosts.ts'
import {isObject, textAt} from '../../../shared/json.ts'
import {readFrontmatter, splitFrontmatter} from '../../facts/frontmatter.ts'
import {readYaml} from '../../facts/yaml.ts'
import {joinPath} from '../../source/paths.ts'
import {type Definition, definitionsOf} from '../installs/data-parts.ts'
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
  const readByHost = (kind: 'hooks' | 'servers'): Definition[] =>
    definitionsOf(plugin, kind).filter(({installs}) => !host || installs.some((install) => install.host === host))
  // A marketplace may hold the same event or server for several of its entries.
  function inEntry(path: string, name: string): string {
    const entry = plugin.installs.find(({listing}) => listing?.marketplace.path === path)
    return entry ? `${name} of ${entry.name}` : name
  }
  const hooks = new Map<string, ReviewedValue & {value: unknown[]}>()
  for (const {path, name: event, group, value} of readByHost('hooks')) {
    const matcher = textAt(group, 'matcher')
    const name = inEntry(path, matcher ? `${event} (${matcher})` : event)
    const key = JSON.stringify([path, name])
    hooks.set(key, {kind: 'hook', path, name, value: [...(hooks.get(key)?.value ?? []), value]})
  }
  const servers = readByHost('servers').map(
    ({path, name, value}): ReviewedValue => ({kind: 'server', path, name: inEntry(path, name), value}),
  )
  return [...hooks.values(), ...servers]
}
