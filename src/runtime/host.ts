import {type HostId, hostIds, hosts} from '../hosts/hosts.ts'

export type Env = Record<string, string | undefined>

/**
 * The host that is running this command. Another host's marker outranks CLAUDECODE, which a host started from
 * Claude Code inherits: mixed markers never mean Claude Code.
 */
export function detectHost(env: Env = process.env): HostId | 'unknown' {
  const other = hostIds.find((id) => id !== 'claude' && hosts[id].markers.some((name) => env[name]))
  if (other) return other
  if (env.AGENT === 'amp') return 'amp'
  return env.CLAUDECODE === '1' ? 'claude' : 'unknown'
}
