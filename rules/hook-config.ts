import {kit, repoRule} from '../src/rule.ts'

const {hooks, json, hookedPlugin} = kit.sample
const handler = {type: 'command', command: 'echo Ready.'}
const good = hooks({SessionStart: [{matcher: 'startup', hooks: [handler]}]})
const example = (bad: Record<string, string>): {bad: typeof bad; good: typeof good} => ({
  bad: {...hookedPlugin, ...bad},
  good,
})

type Fault = [keys: kit.Keys, found: string, severity?: 'warning']

function matcherFault(event: string, matcher: unknown): [string, 'warning'?] | undefined {
  if (matcher === undefined || matcher === null || matcher === '*') return undefined
  if (typeof matcher !== 'string') return ['The matcher is not text']
  try {
    new RegExp(matcher)
  } catch {
    return ['The matcher is not a valid regular expression']
  }
  const known = /Tool|Permission/.test(event)
    ? kit.claudeTools
    : event === 'SessionStart'
      ? ['startup', 'resume', 'clear', 'compact']
      : []
  const words = matcher.split(/[|,]/).map((word) => word.trim())
  const slip = words.find(
    (word) =>
      !known.includes(word) && kit.nearest(word, known, 0) && !words.includes(kit.nearest(word, known, 0) as string),
  )
  if (slip)
    return [`Matchers are case-sensitive, and \`${slip}\` is spelt \`${kit.nearest(slip, known, 0)}\``, 'warning']
  return known === kit.claudeTools && /^(?:Bash|Edit|Write|Read)\(.*[ :*].*\)$/.test(matcher)
    ? ["A matcher sees only the tool's name, not a permission rule", 'warning']
    : undefined
}

function* eventFaults(keys: kit.Keys, event: string, groups: unknown, cursor: boolean): Generator<Fault> {
  const meant = kit.nearest(event, kit.hookEvents)
  if (!cursor && meant !== event)
    yield meant
      ? [keys, `The event \`${event}\` is spelt \`${meant}\``]
      : [keys, `\`${event}\` is no known event`, 'warning']
  if (!Array.isArray(groups)) yield [keys, `\`${event}\` is not a list`]
  for (const [index, group] of Array.isArray(groups) && !cursor ? groups.entries() : []) {
    if (!Array.isArray(kit.valueAt(group, 'hooks')))
      yield [[...keys, index], 'This entry has no `hooks` list around its handlers']
    const fault = matcherFault(event, kit.valueAt(group, 'matcher'))
    if (fault) yield [[...keys, index, 'matcher'], ...fault]
  }
}

function* handlerFaults(keys: kit.Keys, item: unknown, cursor: boolean): Generator<Fault> {
  const type = kit.textAt(item, 'type') ?? (cursor ? 'command' : undefined)
  const needs = type && Object.hasOwn(kit.hookHandlers, type) ? kit.hookHandlers[type] : undefined
  const lacking = needs?.find((key) => !kit.textAt(item, key))
  if (!type) yield [keys, 'This handler has no `type`']
  else if (!needs) yield [[...keys, 'type'], `\`${type}\` is no known type of handler`, 'warning']
  else if (lacking) yield [keys, `This handler has no \`${lacking}\``]
  if (typeof (kit.valueAt(item, 'timeout') ?? 0) !== 'number') yield [[...keys, 'timeout'], '`timeout` is not a number']
}

export default repoRule({
  name: 'hook-config',
  severity: 'error',
  summary: 'Hooks have the right shape, known events and matchers that can match.',
  why: "A hook that is declared wrongly never runs, and nothing says so. An event that is not near a known one may be new, and is a warning. Cursor's hooks are checked for their shape alone.",
  fix: 'Write `{"hooks": {"EVENT": [{"matcher": "…", "hooks": [{"type": "command", "command": "…"}]}]}}`.',
  evidence: kit.observed('claude'),
  check(repo, report) {
    for (const plugin of repo.plugins) {
      for (const {path, json: content} of plugin.hookFiles)
        if (content !== undefined && !kit.isObject(kit.valueAt(content, 'hooks')))
          report({
            ...repo.locate(path, ['hooks']),
            message: 'The events are not inside a `hooks` object, so none of these hooks runs.',
          })
      for (const table of kit.hookTables(plugin)) {
        const faults = [
          ...Object.entries(table.events).flatMap(([event, groups]) => [
            ...eventFaults([...table.keys, event], event, groups, table.cursor),
          ]),
          ...kit.hookHandlersOf(table).flatMap(({keys, handler: item}) => [...handlerFaults(keys, item, table.cursor)]),
        ]
        for (const [keys, found, severity] of faults)
          report({
            ...repo.locate(table.path, keys),
            message: `${found}, so ${table.cursor ? 'Cursor' : plugin.hosts.includes('claude') ? 'Claude Code' : 'Codex'} ${severity ? 'may never run' : 'never runs'} the hook.`,
            severity,
          })
      }
    }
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
