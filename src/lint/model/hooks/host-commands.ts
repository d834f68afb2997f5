// The commands that a host starts by itself: those of hooks and of MCP servers.

import {hosts} from '../../../hosts/hosts.ts'
import {type Keys, listAt, textAt, valueAt} from '../../../shared/json.ts'
import {argumentWords, parseShell, type ShellWord} from '../../facts/shell.ts'
import {type Definition, definitionsOf, typeOf} from '../installs/data-parts.ts'
import type {Install, Plugin} from '../model.ts'
import {remembered} from '../reads.ts'

export interface HostCommand {
  form: 'hook' | 'server'
  /** The file, and the place of `command` in it. */
  path: string
  keys: Keys
  command: string
  /** The event that starts a hook. */
  event?: string
  /** The handler or the server, as it is written. */
  definition: unknown
  words: ShellWord[]
  /** Files that the command looks for before it uses them. */
  testedFiles: string[]
  /** Those that load the file, and have the event. */
  installs: Install[]
}

/** A server, and a hook that has `args`, is started with no shell. */
function commandOf(installs: Install[], form: HostCommand['form'], {path, keys, value}: Definition): HostCommand[] {
  // Some hosts take a hook's command from `bash`.
  const key = form === 'hook' && textAt(value, 'command') === undefined ? 'bash' : 'command'
  const command = textAt(value, key)
  const isOtherKind = form === 'hook' && typeOf({value}) !== 'command'
  if (command === undefined || isOtherKind) return []
  const common = {form, path, keys: [...keys, key], command, definition: value, installs}
  if (form === 'server' || Array.isArray(valueAt(value, 'args')))
    return [{...common, words: argumentWords([command, ...listAt(value, 'args').map(String)]), testedFiles: []}]
  const {commands, redirections, testedFiles} = parseShell(command)
  const words = [
    ...commands.flatMap(({assignments, words}) => [...assignments, ...words]),
    ...redirections.flatMap(({target}) => target ?? []),
  ]
  return [{...common, words: words.sort((a, b) => a.start - b.start), testedFiles}]
}

export function hookCommand(hook: Definition, installs: Install[]): HostCommand[] {
  const event = hook.name
  // A file may hold the events of several hosts. hook-config reports an event that none of them has.
  const firing = installs.filter(({host}) => host === 'unknown' || hosts[host].hooks?.events.includes(event))
  return commandOf(firing.length > 0 ? firing : installs, 'hook', hook).map((command) => ({...command, event}))
}

/** Each command is parsed once. */
export const hostCommands = remembered((plugin: Plugin): HostCommand[] => [
  ...definitionsOf(plugin, 'hooks').flatMap((hook) => hookCommand(hook, hook.installs)),
  ...definitionsOf(plugin, 'servers').flatMap((server) => commandOf(server.installs, 'server', server)),
])
