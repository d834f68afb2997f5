import {type HostId, hostIds, hosts as profiles} from '../src/hosts/hosts.ts'
import {type DataPart, handlersIn, partsOf} from '../src/lint/model/installs/data-parts.ts'
import {declarationsOf} from '../src/lint/model/installs/declarations.ts'
import {isLeftOut} from '../src/lint/model/installs/offered.ts'
import type {Document, Plugin, Repo} from '../src/lint/model/model.ts'
import {joinPath} from '../src/lint/source/paths.ts'
import {pluginRule, type Report} from '../src/rule.ts'
import {isObject, type Keys, parseJson, valueAt} from '../src/shared/json.ts'
import {nearest} from '../src/shared/nearest.ts'
import {checked, type DataFault, reportsOf} from './shared/data-files.ts'
import {observed} from './shared/evidence.ts'
import {type Judged, type Slip, slipsOf} from './shared/hook-slips.ts'
import {hookedPlugin, hooks, json} from './shared/samples.ts'
import {fullToolName} from './shared/server-tools.ts'

const handler = {type: 'command', command: 'echo Ready.'}
const good = hooks({SessionStart: [{matcher: 'startup', hooks: [handler]}]})
const example = (bad: Record<string, string>): {bad: typeof bad; good: typeof good} => ({
  bad: {...hookedPlugin, ...bad},
  good,
})

/**
 * A file may hold the events of several hosts. Another host's event is a fault where this host has none of the file's. One
 * that is not near a known event may be new.
 */
function eventSlip(
  event: string,
  events: string[],
  {host, readers, isTarget}: Pick<Judged, 'host' | 'readers' | 'isTarget'>,
): Slip | undefined {
  const has = (id: HostId, name: string): boolean => !!profiles[id].hooks?.events.includes(name)
  if (has(host, event)) return undefined
  const owner = readers.find((id) => has(id, event))
  if (owner && events.some((name) => has(host, name))) return undefined
  if (owner)
    return event === events[0]
      ? {
          found: `Every event in this file is ${profiles[owner].title}'s`,
          hint: `Add ${profiles[host].title}'s own events to this file. Or, to give it no hooks, move the file to hooks/${owner}.json and name that under \`hooks\` in the other manifests.`,
          effect: 'drops-file',
          minor: true,
          optIn: !isTarget,
        }
      : undefined
  const meant = nearest(event, profiles[host].hooks?.events ?? [])
  return meant
    ? {found: `The event \`${event}\` is spelt \`${meant}\``}
    : {found: `\`${event}\` is no known event`, minor: true}
}

function* tableFaults(table: DataPart, reader: Omit<Judged, 'hook' | 'others'>): Generator<DataFault> {
  const {host} = reader
  const {hooks: format, observed: wasRun} = profiles[host]
  // An empty list or a bare description has the wrong shape, and no hook to lose.
  const minor =
    Object.values(table.data ?? {}).every((value) => typeof value === 'string') && typeof table.data === 'object'
  const byEvent = valueAt(table.data, 'hooks')
  const events = isObject(byEvent) ? Object.keys(byEvent) : []
  const eventSlips = events.map((event): [Keys, Slip | undefined] => [
    [...(table.at ?? []), 'hooks', event],
    eventSlip(event, events, reader),
  ])
  for (const fault of checked(host, 'hook', format?.checks, table)) {
    // A key that is no event is not mended by another value, so the finding names the key.
    const [, slip] = eventSlips.find(([keys]) => String(keys) === String(fault.keys)) ?? []
    yield {...fault, minor, found: slip?.found ?? fault.found}
  }
  const others = handlersIn(table).filter(({name}) => format?.events.includes(name))
  const slips = [...eventSlips, ...others.flatMap((hook) => slipsOf({...reader, hook, others}))]
  for (const [keys, slip] of slips)
    if (slip) yield {file: table.path, keys, host, effect: wasRun ? 'drops' : 'documented', item: 'hook', ...slip}
}

function* pluginFaults(repo: Repo, {installs}: Plugin): Generator<DataFault> {
  const tables = installs.flatMap((install) =>
    partsOf(install, 'hooks').flatMap((table) =>
      install.host === 'unknown' ? [] : [{table, install, host: install.host}],
    ),
  )
  for (const {table, install, host} of tables) {
    const readers = [...new Set(tables.filter((other) => other.table.path === table.path).map((other) => other.host))]
    // A file that an observed host reads is not held to the guesses about another.
    if (!profiles[host].observed && readers.some((id) => profiles[id].observed)) continue
    const isTarget = repo.config.hosts?.includes(host)
    const reader = {host, readers, isTarget, fullToolName: (tool: string) => fullToolName(install, tool)}
    for (const fault of tableFaults(table, reader)) yield isLeftOut(repo, install) ? {...fault, optIn: true} : fault
  }
}

/** Outside a plugin there is no plugin to refuse, and no other file to lose. */
const ofOneHook = (fault: DataFault): DataFault =>
  fault.effect === 'refuses-plugin' ? {...fault, effect: 'drops'} : fault

function projectFaults(repo: Repo, host: HostId): DataFault[] {
  const path = profiles[host].project.hooks?.file
  const events = path && repo.entries.has(path) ? valueAt(parseJson(repo.text(path) ?? ''), 'hooks') : undefined
  if (!path || !isObject(events)) return []
  return [...tableFaults({path, data: {hooks: events}}, {host, readers: [host]})].map(ofOneHook)
}

/** Other tools read `hooks` in frontmatter too. None of their keys is near an event, and no value is a handler. */
function isOfAnotherTool(value: unknown, host: HostId): boolean {
  const events = profiles[host].hooks?.events ?? []
  const hasHandler = /"(?:type|command|matcher)":/.test(JSON.stringify(value))
  return (
    isObject(value) && !hasHandler && !Object.keys(value).some((key) => events.includes(key) || nearest(key, events))
  )
}

/** Each is reported at the key `hooks`. */
function frontmatterReports(repo: Repo, {path, kind, facts, hosts, inPlugin}: Document): Report[] {
  if (!facts.hooks || (kind !== 'skill' && kind !== 'agent' && kind !== 'command')) return []
  const {value, line, column} = facts.hooks
  const table = {path, data: {hooks: value}}
  const faults = hosts.flatMap((host): DataFault[] => {
    const format = profiles[host][`${kind}s`]
    if (!format?.keys.includes('hooks') || (inPlugin && format.notInPlugins?.includes('hooks'))) return []
    const optIn = isOfAnotherTool(value, host)
    return [...tableFaults(table, {host, readers: [host]})].map((fault) => ({...ofOneHook(fault), optIn}))
  })
  return reportsOf(repo, faults).map((report) => ({...report, line, column}))
}

/** A hooks file in the usual place, of a plugin whose format does not look there. */
function* unreadHooks(repo: Repo, {installs, folder}: Plugin): Generator<DataFault> {
  const file = joinPath(folder, 'hooks/hooks.json')
  const mayHaveHooks = installs.some((install) => {
    const component = install.format?.components.hooks
    return (
      !install.format || (component && (component.usual.length > 0 || declarationsOf(install, component).length > 0))
    )
  })
  if (!repo.entries.has(file) || mayHaveHooks) return
  for (const {host, manifest} of installs)
    if (host !== 'unknown' && profiles[host].hooks)
      yield {
        file,
        keys: [],
        found: `A plugin that is installed through ${manifest?.path} has no hooks unless that manifest names them`,
        host,
        effect: 'drops-file',
        item: 'hook',
      }
}

export default pluginRule({
  name: 'hook-config',
  severity: 'error',
  restsOn: 'profile',
  habitual: true,
  summary: 'Hooks have the right shape, known events, and matchers, conditions and handlers that their host acts on.',
  why: "A hook that is declared wrongly never runs, and nothing says so. An event that is not near a known one may be new, and is a warning. Hosts read the same hook differently, so each file is judged for the hosts that read it. A hook that is written for another reader of the file may be meant for that host alone, and is a warning only for a host that the config's `hosts` names. A matcher on an event that takes none, or an `if` beside `matcher`, only makes the hook run more often, so a plain run shows an old slip of those two kinds only on request. Hooks in a project's settings and in frontmatter are judged too. Frontmatter that names no event and no handler may be another tool's, and is reported only where the config or a flag asks for this rule.",
  fix: 'Write `{"hooks": {"EVENT": [{"matcher": "…", "hooks": [{"type": "command", "command": "…"}]}]}}`.',
  evidence: observed('claude'),
  check(repo, report, plugin) {
    reportsOf(repo, [...pluginFaults(repo, plugin), ...unreadHooks(repo, plugin)]).forEach(report)
    for (const document of plugin.documents) frontmatterReports(repo, document).forEach(report)
  },
  confirm: (repo, reports) => [
    ...reports,
    ...reportsOf(
      repo,
      hostIds.flatMap((host) => projectFaults(repo, host)),
    ),
  ],
  examples: [
    example(hooks({sessionStart: [{matcher: 'startup', hooks: [handler]}]})),
    example(hooks({SessionStart: [{matcher: 'startup|(', hooks: [handler]}]})),
    example(hooks({SessionStart: [{matcher: 'Startup', hooks: [handler]}]})),
    example(hooks({SessionStart: [handler]})),
    example(hooks({SessionStart: [{hooks: [{command: handler.command}]}]})),
    example(hooks({SessionStart: [{hooks: [{...handler, timeout: '10'}]}]})),
    example({'hooks/hooks.json': json({SessionStart: [{hooks: [handler]}]})}),
  ],
})
