// All that a hook loads while stepwise is off.
import {readFileSync} from 'node:fs'
import {textAt, valueAt} from '../../../shared/json.ts'
import {detectHost} from '../../runtime/host.ts'
import {openProject} from '../store/project.ts'

export interface Incoming {
  payload: unknown
  host: string
  eventName: string
  fault?: unknown
}

/** The hook sets the switch for these itself, so that they need no permission. */
export const switchPrompt = /^\s*[/$]stepwise:(?:source-command-)?(enable|record|on|off)(?:\s+(.*))?$/s

function hostOf(payload: unknown, eventName: string): string {
  if (valueAt(payload, 'conversationId')) return 'antigravity'
  if (/^(?:Before|After|PreCompress)/.test(eventName)) return 'gemini'
  // Codex gives its hooks none of its usual markers.
  return valueAt(payload, 'turn_id') || process.env.PLUGIN_ROOT ? 'codex' : detectHost()
}

/** The hook's input, or nothing when there is nothing to do. */
export function readIncoming(args: string[]): Incoming | undefined {
  const flag = (name: string): string | undefined => (args.includes(name) ? args[args.indexOf(name) + 1] : undefined)
  const incoming: Incoming = {payload: {}, host: flag('--host') ?? 'unknown', eventName: flag('--event') ?? ''}
  try {
    incoming.payload = JSON.parse(readFileSync(0, 'utf8'))
  } catch (error) {
    incoming.fault = error
  }
  const {payload} = incoming
  incoming.eventName ||= textAt(payload, 'hook_event_name') ?? ''
  incoming.host = flag('--host') ?? hostOf(payload, incoming.eventName)
  if (incoming.host === 'antigravity' || switchPrompt.test(textAt(payload, 'prompt') ?? '')) return incoming
  try {
    const {on, problem} = openProject(textAt(payload, 'cwd') ?? '.')
    return on || problem ? incoming : undefined
  } catch {
    // A folder that is gone has no settings.
    return undefined
  }
}
