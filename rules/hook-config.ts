import {type HostId, hosts as profiles} from '../src/hosts/hosts.ts'
import {type DataPart, partsOf} from '../src/lint/model/installs/data-parts.ts'
import type {Plugin, Repo} from '../src/lint/model/model.ts'
import {joinPath} from '../src/lint/source/paths.ts'
import {pluginRule} from '../src/rule.ts'
import {isObject, type Keys, listAt, textAt, valueAt} from '../src/shared/json.ts'
import {nearest} from '../src/shared/nearest.ts'
import {checked, type DataFault, reportsOf} from './shared/data-files.ts'
import {observed} from './shared/evidence.ts'
import {hookedPlugin, hooks, json} from './shared/samples.ts'

const handler = {type: 'command', command: 'echo Ready.'}
const good = hooks({SessionStart: [{matcher: 'startup', hooks: [handler]}]})
const example = (bad: Record<string, string>): {bad: typeof bad; good: typeof good} => ({
  bad: {...hookedPlugin, ...bad},
  good,
})

type Slip = [found: string, isCertain: boolean]

function matcherSlip(event: string, matcher: string, host: HostId): Slip | undefined {
  const {hooks: format, tools = [], modelName} = profiles[host]
  if (matcher === '*') return undefined
  try {
    // Flags such as `(?i)` are valid in some hosts' engines, and were not tried on each.
    new RegExp(matcher.replace(/^\(\?[a-z]+\)/, ''))
  } catch {
    return ['The matcher is not a valid regular expression', true]
  }
  if (!format?.lookAround && /(?<!\\)\(\?<?[=!]/.test(matcher)) return ['The matcher looks ahead or behind', true]
  if (!format?.lookAround && /(?<!\\)\\[1-9]/.test(matcher)) return ['The matcher refers back to a group', true]
  const isAboutTools = /Tool|Permission/.test(event) && !!modelName
  const known = isAboutTools ? tools : event === 'SessionStart' ? ['startup', 'resume', 'clear', 'compact'] : []
  const words = matcher.split(/[|,]/).map((word) => word.trim())
  const meantBy = (word: string): string | undefined => nearest(word, known, 0)
  const slips = words.filter((word) => meantBy(word) && !words.includes(meantBy(word) as string))
  if (slips.length > 0)
    return [
      `Matchers are case-sensitive, and \`${slips.join('|')}\` is spelt \`${slips.map(meantBy).join('|')}\``,
      false,
    ]
  if (isAboutTools && /^(?:Bash|Edit|Write|Read)\(.*[ :*].*\)$/.test(matcher))
    return ["A matcher sees only the tool's name, not a permission rule", false]
  return undefined
}

/** An event is sound if any host that reads the file has it. One that is not near a known event may be new. */
function eventSlip(event: string, host: HostId, readers: HostId[]): Slip | undefined {
  if (readers.some((id) => profiles[id].hooks?.events.includes(event))) return undefined
  const meant = nearest(event, profiles[host].hooks?.events ?? [])
  return meant ? [`The event \`${event}\` is spelt \`${meant}\``, true] : [`\`${event}\` is no known event`, false]
}

function* tableFaults(table: DataPart, host: HostId, readers: HostId[]): Generator<DataFault> {
  const {hooks: format} = profiles[host]
  // An empty list or a bare description has the wrong shape, and no hook to lose.
  const minor =
    Object.values(table.data ?? {}).every((value) => typeof value === 'string') && typeof table.data === 'object'
  yield* checked(host, 'hook', format?.checks, table).map((fault) => ({...fault, minor}))
  function* fault(keys: Keys, slip?: Slip): Generator<DataFault> {
    const effect = profiles[host].observed ? 'drops' : 'documented'
    if (slip)
      yield {
        file: table.path,
        keys: [...(table.at ?? []), 'hooks', ...keys],
        found: slip[0],
        minor: !slip[1],
        host,
        effect,
        item: 'hook',
      }
  }
  const events = valueAt(table.data, 'hooks')
  for (const event of isObject(events) ? Object.keys(events) : []) {
    yield* fault([event], eventSlip(event, host, readers))
    if (!format?.events.includes(event)) continue
    for (const [index, group] of listAt(events, event).entries()) {
      const matcher = textAt(group, 'matcher')
      if (matcher !== undefined) yield* fault([event, index, 'matcher'], matcherSlip(event, matcher, host))
    }
  }
}

function* pluginFaults({installs}: Plugin): Generator<DataFault> {
  const tables = installs.flatMap((install) =>
    partsOf(install, 'hooks').flatMap((table) => (install.host === 'unknown' ? [] : [{table, host: install.host}])),
  )
  for (const {table, host} of tables) {
    const readers = tables.filter((other) => other.table.path === table.path).map((other) => other.host)
    // A file that an observed host reads is not held to the guesses about another.
    if (profiles[host].observed || !readers.some((id) => profiles[id].observed))
      yield* tableFaults(table, host, readers)
  }
}

/** A hooks file in the usual place, of a plugin whose format has no hooks. */
function* unreadHooks(repo: Repo, {installs, folder}: Plugin): Generator<DataFault> {
  const file = joinPath(folder, 'hooks/hooks.json')
  if (!repo.entries.has(file) || installs.some(({format}) => !format || format.components.hooks)) return
  for (const {host, manifest} of installs)
    if (host !== 'unknown' && profiles[host].hooks)
      yield {
        file,
        keys: [],
        found: `A plugin that is installed through ${manifest?.path} has no hooks`,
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
  summary: 'Hooks have the right shape, known events and matchers that can match.',
  why: 'A hook that is declared wrongly never runs, and nothing says so. An event that is not near a known one may be new, and is a warning. Each file is judged for the hosts that read it.',
  fix: 'Write `{"hooks": {"EVENT": [{"matcher": "…", "hooks": [{"type": "command", "command": "…"}]}]}}`.',
  evidence: observed('claude'),
  check(repo, report, plugin) {
    reportsOf(repo, [...pluginFaults(plugin), ...unreadHooks(repo, plugin)]).forEach(report)
  },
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
