// The values whose change a reviewer is shown: frontmatter, a host's file beside a skill, hooks and servers.
import {type HostId, hosts} from '../../../hosts/hosts.ts'
import {isObject, textAt} from '../../../shared/json.ts'
import {readFrontmatter, splitFrontmatter} from '../../facts/frontmatter.ts'
import {readYaml} from '../../facts/yaml.ts'
import {joinPath} from '../../source/paths.ts'
import {definitionsOf, type SharedDefinition} from '../installs/data-parts.ts'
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

/** A marketplace may hold the same event or server for several of its entries, so the entry is part of the name. */
function nameInFile(name: string, {path, installs}: SharedDefinition): string {
  const entry = installs.find(({listing}) => listing?.marketplace.path === path)
  return entry ? `${name} of ${entry.name}` : name
}

export function pluginSettings(plugin: Plugin, host?: HostId): ReviewedValue[] {
  const readByHost = (kind: 'hooks' | 'servers'): SharedDefinition[] =>
    definitionsOf(plugin, kind).filter(({installs}) => !host || installs.some((install) => install.host === host))
  const hooks = new Map<string, ReviewedValue & {value: unknown[]}>()
  for (const hook of readByHost('hooks')) {
    const {path, name: event, group, value} = hook
    const matcher = textAt(group, 'matcher')
    const name = nameInFile(matcher ? `${event} (${matcher})` : event, hook)
    const key = JSON.stringify([path, name])
    hooks.set(key, {kind: 'hook', path, name, value: [...(hooks.get(key)?.value ?? []), value]})
  }
  const servers = readByHost('servers').map(
    (server): ReviewedValue => ({
      kind: 'server',
      path: server.path,
      name: nameInFile(server.name, server),
      value: server.value,
    }),
  )
  return [...hooks.values(), ...servers]
}
