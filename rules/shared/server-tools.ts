// The names that a host gives to the tools of a plugin's own MCP servers.
import {hosts as profiles} from '../../src/hosts/hosts.ts'
import {partsOf} from '../../src/lint/model/installs/data-parts.ts'
import type {Install} from '../../src/lint/model/model.ts'
import type {Report} from '../../src/rule.ts'
import {isObject, valueAt} from '../../src/shared/json.ts'

const safe = (name: string): string => name.replace(/[^\w-]/g, '_')

function serversOf(install: Install): string[] {
  return partsOf(install, 'servers')
    .map(({data}) => valueAt(data, 'mcpServers') ?? data)
    .flatMap((servers) => (isObject(servers) ? Object.keys(servers).map(safe) : []))
}

/** What stands before the server's name. Nothing where the host adds no prefix, or none that is known. */
function prefixOf({host, name, entry}: Install): string | undefined {
  if (host === 'unknown' || entry !== 'plugin' || !name) return undefined
  return profiles[host].names?.serverTools.replace('{plugin}', safe(name))
}

const startsWithServer = (rest: string, server: string): boolean => `${rest}__`.startsWith(`${server}__`)

/** For `mcp__SERVER__TOOL`, where the server is the plugin's own. */
export function fullToolName(install: Install, tool: string): string | undefined {
  const prefix = prefixOf(install)
  const rest = tool.replace(/^mcp__/, '')
  return prefix && serversOf(install).some((server) => startsWithServer(rest, server)) ? prefix + rest : undefined
}

/** Tools with the plugin's prefix and a server that it does not have. */
export function unknownTools(install: Install): Report[] {
  const prefix = prefixOf(install)
  if (!prefix) return []
  const documents = [...install.skills.map(({main}) => main), ...install.agents, ...install.commands]
  return documents.flatMap(({path, facts}) => {
    const own = facts.mentions?.filter(({name}) => name.startsWith(prefix) && name !== prefix) ?? []
    if (own.length === 0) return []
    const servers = serversOf(install)
    // A bundle or a broken file may hold servers that cannot be seen from here.
    if (servers.length === 0 || install.servers.some(({json}) => json === undefined)) return []
    const strays = own.filter(
      ({name}) => !servers.some((server) => startsWithServer(name.slice(prefix.length), server)),
    )
    return strays.map(({name, line, column}) => {
      const message = `\`${name}\` names no MCP server of this plugin, so this entry matches no tool on any host.`
      const hint = `Its servers are: ${servers.join(', ')}.`
      return {file: path, line, column, subject: name, message, hint, severity: 'warning', cause: path}
    })
  })
}
