import type {HostId} from '../../hosts/hosts.ts'

/**
 * `skill` is a SKILL.md and `reference` any other Markdown that a skill can load. `data` is a manifest or a hooks
 * file, `template` a config template, and `other` a file that only the config names.
 */
export type Kind = 'skill' | 'reference' | 'agent' | 'command' | 'script' | 'asset' | 'data' | 'template' | 'other'

/** What is known about a file from where it lies. With its content, this decides its facts. */
export interface Setting {
  path: string
  kind: Kind
  hosts: HostId[]
  /** False when no manifest, folder or config names a host, and `hosts` is only the likely ones. */
  hostsDeclared: boolean
  /** The name of the skill's folder, for a file in a skill. */
  skillName?: string
  /** Shipped in a plugin, as against a project's or a lone skill. */
  inPlugin: boolean
  /** The plugin's root manifest declares the Agent Plugins schema. */
  agentPlugins: boolean
  /** The most bytes of a SKILL.md that a host passes on, by host. */
  byteLimits: Partial<Record<HostId, number>>
}

export function isMarkdown(path: string): boolean {
  return /\.(?:md|mdx|markdown)$/i.test(path)
}

/** A text that differs wherever two settings do. */
export function settingKey(setting: Setting): string {
  const {path, kind, hosts, hostsDeclared, skillName, inPlugin, agentPlugins, byteLimits} = setting
  let limits = ''
  for (const host in byteLimits) limits += host + byteLimits[host as HostId]
  return `${kind} ${hosts.join()} ${+hostsDeclared}${+inPlugin}${+agentPlugins} ${limits} ${skillName}/${path}`
}
