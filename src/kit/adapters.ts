// Parts of `kit` that rules outside this package may use. The built-in rules ask the profiles instead.

import {repairCommand} from '../../rules/shared/drift.ts'
import {type HostId, hostIds, hosts as profiles} from '../hosts/hosts.ts'
import {list} from '../hosts/schemas.ts'
import {specifiedLengths} from '../hosts/specification.ts'
import type {ShellWord} from '../lint/facts/shell.ts'
import {leadingCopy} from '../lint/model/copies/leader.ts'
import {hostCommands} from '../lint/model/hooks/host-commands.ts'
import type {Copy, CopyGroup, DataFile, Document, Edge, Plugin, Repo} from '../lint/model/model.ts'
import {shownEdges as shownEdgesIn} from '../lint/model/pointers/meaning.ts'
import type {Keys} from '../shared/json.ts'

const {claude, codex} = profiles

function summaryOf(id: HostId): {
  title: string
  markers: string[]
  folders: string[]
  manifest?: string
  marketplace?: string
} {
  const {title, markers, project, plugins, marketplace} = profiles[id]
  const manifest = plugins?.find(({borrowed, recognises}) => !borrowed && !recognises)?.manifest
  return {title, markers, folders: project.folders, manifest, marketplace: marketplace?.file}
}

export const hosts = Object.fromEntries(hostIds.map((id) => [id, summaryOf(id)])) as Record<
  HostId,
  ReturnType<typeof summaryOf>
>

export const testedVersions = {claude: claude.observed, codex: codex.observed}
export const agentPluginsSchema = /^https:\/\/agent-plugins\.org\/schemas\//
export const agentPluginsKeys = list(
  '$schema name version description author homepage repository license keywords extensions',
)
export const limits = {
  ...specifiedLengths,
  agentPlugins: codex.plugins?.[0]?.skillBytes as number,
  compaction: claude.skills?.bodyLimit?.characters as number,
}
export const claudeTools = claude.tools ?? []
export const claudeVariables = list('SKILL_DIR PLUGIN_ROOT PLUGIN_DATA PROJECT_DIR SESSION_ID')
export const hookEvents = [...new Set([claude, codex].flatMap(({hooks}) => hooks?.events ?? []))]
export const hookHandlers: Record<string, string[]> = {
  command: ['command'],
  http: ['url'],
  mcp_tool: ['server', 'tool'],
  prompt: ['prompt'],
  agent: ['prompt'],
}
export const componentKeys = list('skills commands agents outputStyles hooks mcpServers lspServers rules apps')
export const imageKeys: Keys[] = codex.plugins?.flatMap(({images = [], borrowed}) => (borrowed ? [] : images)) ?? []

export function readerOf({host}: DataFile): string {
  if (host === 'agent-plugins') return 'An Agent Plugins host'
  return host === 'unknown' ? 'Its host' : profiles[host].title
}

/** What to type to bring a group back in step. Where no copy leads, `suspect` is the one that is offered. */
export function repairHint(group: CopyGroup, suspect?: Copy): string {
  if (group.copies.length === 0) return 'Restore one of the copies, then run: npx fable-lint sync'
  return repairCommand(group, false, leadingCopy(group) ?? suspect).hint
}

export function hookCommands(
  plugin: Plugin,
): {path: string; cursor: boolean; keys: Keys; command: string; words: ShellWord[]}[] {
  const files = [...plugin.hookFiles, ...plugin.manifests]
  return hostCommands(plugin)
    .filter(({form}) => form === 'hook')
    .map(({path, keys, command, words}) => {
      const cursor = files.some((file) => file.path === path && file.host === 'cursor')
      return {path, cursor, keys, command, words}
    })
}

export function shownEdges(repo: Repo, wanted: (edge: Edge) => boolean): Edge[] {
  return shownEdgesIn(repo, repo.documents.values(), wanted)
}

export function isTemplate({role}: Document): boolean {
  return role === 'template'
}
