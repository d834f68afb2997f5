import {hosts as profiles} from '../src/hosts/hosts.ts'
import {pluginRootsIn} from '../src/lint/facts/root-variables.ts'
import {isSpareServerFile, partsOf} from '../src/lint/model/installs/data-parts.ts'
import type {Install, Plugin, Repo} from '../src/lint/model/model.ts'
import {folderOf, joinPath} from '../src/lint/source/paths.ts'
import {pluginRule} from '../src/rule.ts'
import {type Keys, valueAt} from '../src/shared/json.ts'
import {checked, type DataFault, reportsOf} from './shared/data-files.ts'
import {observed} from './shared/evidence.ts'
import {hookedPlugin, json} from './shared/samples.ts'

const serving = (server: object): Record<string, string> => ({'.mcp.json': json({mcpServers: {docs: server}})})

/** Other programs keep their servers under these keys. A host takes such a key for the name of one server. */
const otherWrappers = ['mcp_servers', 'servers']

function withWrapperNamed(fault: DataFault): DataFault {
  const key = String(fault.keys[0])
  if (!otherWrappers.includes(key)) return fault
  return {...fault, keys: [key], found: `\`${key}\` is taken for a server's name`, hint: 'Write `mcpServers`.'}
}

const mayBeMeant = {minor: true, optIn: true}

function serverFaults(install: Install, all: Install[]): DataFault[] {
  const {host, format} = install
  if (host === 'unknown') return []
  const checks = format?.components.servers?.checks ?? profiles[host].servers?.checks
  const parts = partsOf(install, 'servers')
  const faults = parts.flatMap((part) => checked(host, 'server', checks, part))
  const serverOf = ({keys}: DataFault): Keys[number] | undefined => keys[keys.indexOf('mcpServers') + 1]
  // What a server needs depends on its type, so a wrong type is its one fault.
  const followsFromType = (fault: DataFault): boolean =>
    faults.some(
      (other) =>
        other !== fault &&
        other.keys.at(-1) === 'type' &&
        other.file === fault.file &&
        serverOf(other) === serverOf(fault),
    )
  const writtenAt = ({file, keys}: DataFault): unknown => valueAt(parts.find(({path}) => path === file)?.data, ...keys)
  // JSON has no comments, so people write one under a key such as `_comment`.
  const isComment = (fault: DataFault): boolean =>
    String(fault.keys.at(-1)).startsWith('_') && typeof writtenAt(fault) === 'string'
  // An empty value is left for the user to fill in.
  const isLeftBlank = (fault: DataFault): boolean => writtenAt(fault) === ''
  const hasOnlyAddress = (fault: DataFault): boolean => {
    const server = writtenAt({...fault, keys: fault.keys.slice(0, -1)})
    return fault.keys.at(-1) === 'command' && !!valueAt(server, 'url') && !valueAt(server, 'type')
  }
  return faults
    .filter((fault) => !followsFromType(fault))
    .map((fault) =>
      hasOnlyAddress(fault)
        ? {...fault, hint: 'A server with a `url` needs a `type`, such as `http` or `sse`.'}
        : fault,
    )
    .map(withWrapperNamed)
    .map((fault) => ({
      ...fault,
      ...(isSpareServerFile(install, fault.file, all) || isLeftBlank(fault) || isComment(fault) ? mayBeMeant : {}),
    }))
}

/** A `.mcp.json` in a plugin whose format has another file for servers. It may be meant for work on the repo itself. */
function* unreadServers(repo: Repo, {installs, folder}: Plugin): Generator<DataFault> {
  const file = joinPath(folder, '.mcp.json')
  if (!repo.entries.has(file) || installs.some(({servers}) => servers.length > 0)) return
  for (const {host, format, manifest} of installs) {
    const {key, usual = []} = format?.components.servers ?? {}
    if (host === 'unknown' || key || usual.length === 0) continue
    const found = `A plugin that is installed through ${manifest?.path} has its servers in \`${usual[0]}\``
    yield {file, keys: [], found, host, effect: 'drops-file', item: 'server', minor: true}
  }
}

const strayNames = ['mcp.json', 'mcp-servers.json', 'mcp_servers.json', '.mcp.json']

/** A list of servers under a name, or in a folder, where no host looks, in a plugin that is left with no servers. */
function* strayServers(repo: Repo, {installs, folder}: Plugin): Generator<DataFault> {
  if (installs.some((install) => partsOf(install, 'servers').length > 0)) return
  for (const {host, format, manifest, roots, likely} of installs) {
    const [usual] = format?.components.servers?.usual ?? []
    if (host === 'unknown' || likely || !usual || !manifest) continue
    const places = [folder, folderOf(manifest.path)].flatMap((at) => strayNames.map((name) => joinPath(at, name)))
    for (const file of new Set(places)) {
      const isJudgedElsewhere = roots.servers.includes(file) || file === joinPath(folder, '.mcp.json')
      if (isJudgedElsewhere || !repo.entries.has(file)) continue
      const text = repo.text(file) ?? ''
      if (!text.includes('"mcpServers"')) continue
      yield {
        file,
        keys: [],
        found: `A plugin's servers are read from \`${usual}\` at its root, and no manifest names this file`,
        hint: `Move it to ${joinPath(folder, usual)}.`,
        host,
        effect: 'drops-file',
        item: 'server',
        // With no sign that it belongs to the plugin, it may be a sample for users to copy.
        ...(pluginRootsIn(text).length === 0 && mayBeMeant),
      }
    }
  }
}

export default pluginRule({
  name: 'mcp-config',
  severity: 'error',
  restsOn: 'profile',
  habitual: true,
  summary: "A plugin's MCP servers are in a file that its hosts read, in the shape that they require.",
  why: 'A host leaves out a server that it cannot read, and the plugin loads without its tools. A value that is left empty, a key such as `_comment`, and a file that may be a sample or meant for another host are reported only where the config or a flag asks for this rule.',
  fix: 'Give a local server its `command`, and a remote one its `type` and `url`.',
  evidence: observed('claude', 'codex'),
  check(repo, report, plugin) {
    const faults = [
      ...plugin.installs.flatMap((install) => serverFaults(install, plugin.installs)),
      ...unreadServers(repo, plugin),
      ...strayServers(repo, plugin),
    ]
    reportsOf(repo, faults).forEach(report)
  },
  examples: [
    {
      bad: {...hookedPlugin, ...serving({command: 'node', args: 'server.js'})},
      good: serving({command: 'node', args: ['server.js']}),
    },
  ],
})
