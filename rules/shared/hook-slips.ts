// What one host makes of the matchers and the handlers in a table of hooks.
import {type HostId, hostIds, hosts as profiles} from '../../src/hosts/hosts.ts'
import {type Definition, typeOf} from '../../src/lint/model/installs/data-parts.ts'
import {type Keys, listAt, textAt, valueAt} from '../../src/shared/json.ts'
import {nearest} from '../../src/shared/nearest.ts'
import type {DataFault} from './data-files.ts'

/** Unless it says otherwise, the host drops the hook. */
export type Slip = Pick<DataFault, 'found' | 'hint' | 'minor' | 'optIn' | 'whenOld'> &
  Partial<Pick<DataFault, 'effect' | 'item'>>

/** A hook, with the host that is asked about it and all that read its file. */
export interface Judged {
  hook: Definition
  /** The other hooks of its table. */
  others: Definition[]
  host: HostId
  readers: HostId[]
  /** The config names this host, so a hook that only another reader runs is worth a warning. */
  isTarget?: boolean
  /** Gives the name that the host has for a tool of the plugin's own server. */
  fullToolName?(tool: string): string | undefined
}

const wordsOf = (matcher = ''): string[] =>
  matcher.split(/[|,]/).map((word) => word.trim().replace(/^\^?\(?|\)?\$?$|\.\*$/g, ''))

function patternSlip(matcher: string, {host}: Judged): Slip | undefined {
  const {lookAround, splitsAtCommas, toolEvents} = profiles[host].hooks ?? {}
  try {
    // Flags such as `(?i)` are valid in some hosts' engines, and were not tried on each.
    new RegExp(matcher.replace(/^\(\?[a-z]+\)/, ''))
  } catch {
    return {found: 'The matcher is not a valid regular expression'}
  }
  if (!lookAround && /(?<!\\)\(\?<?[=!]/.test(matcher))
    return {found: 'The matcher uses a regex lookahead or lookbehind'}
  if (!lookAround && /(?<!\\)\\[1-9]/.test(matcher)) return {found: 'The matcher uses a regex backreference'}
  if (toolEvents && !splitsAtCommas && /^\w+(?: *, *\w+)+$/.test(matcher))
    return {found: 'The matcher is not split at commas', hint: `Write \`${wordsOf(matcher).join('|')}\`.`}
  return undefined
}

function caseSlip(matcher: string, known: string[]): Slip | undefined {
  const words = wordsOf(matcher)
  const meantBy = (word: string): string | undefined => nearest(word, known, 0)
  const slips = words.filter((word) => meantBy(word) && !words.includes(meantBy(word) as string))
  const found = `Matchers are case-sensitive, and \`${slips.join('|')}\` is spelt \`${slips.map(meantBy).join('|')}\``
  return slips.length > 0 ? {found, minor: true} : undefined
}

/** Every name in it is another host's, and no other hook of the event has this host's name for the tool. */
function renamedTool(matcher: string, {hook, others, host}: Judged): Slip | undefined {
  const renamed = new Map(Object.entries(profiles[host].hooks?.toolsRenamed ?? {}))
  const meant = wordsOf(matcher).map((word) => renamed.get(word))
  const isServed = others.some(
    ({name, value, group}) =>
      name === hook.name &&
      textAt(value, 'command') === textAt(hook.value, 'command') &&
      wordsOf(textAt(group, 'matcher')).some((word) => meant.includes(word)),
  )
  if (meant.includes(undefined) || isServed) return undefined
  return {
    found: `No tool has the name \`${matcher}\` in a hook`,
    hint: `Add \`|${[...new Set(meant)].join('|')}\`.`,
    minor: true,
  }
}

function toolSlip(matcher: string, judged: Judged): Slip | undefined {
  const {tools = [], modelName} = profiles[judged.host]
  if (/^(?:Bash|Edit|Write|Read)\(.*[ :*].*\)$/.test(matcher))
    return {found: "A matcher sees only the tool's name, not a permission rule", minor: true}
  if (/^\(?tool\w* *(?:==|matches |in )/.test(matcher))
    return {
      found: "A matcher is a pattern for the tool's name, not an expression",
      hint: "Give the tool's name, and test the rest in the hook.",
    }
  const bare = wordsOf(matcher)
    .filter((word) => word.startsWith('mcp__'))
    .map((word) => judged.fullToolName?.(word))
  if (bare[0] && !matcher.includes('mcp__plugin_') && judged.readers.length === 1)
    return {
      found: "The matcher lacks the prefix that the tools of the plugin's own server have",
      hint: `Start it with \`${bare[0]}\`.`,
      minor: true,
    }
  return (modelName && caseSlip(matcher, tools)) ?? renamedTool(matcher, judged)
}

function matcherSlip(judged: Judged): Slip | undefined {
  const {hook, host} = judged
  const {toolEvents, unmatchedEvents, shape} = profiles[host].hooks ?? {}
  const matcher = textAt(hook.group, 'matcher')
  if (!matcher || matcher === '*' || matcher === '.*') return undefined
  if (unmatchedEvents?.includes(hook.name))
    return {
      found: `${hook.name} takes no matcher, and the hook runs every time`,
      hint: 'Test for it in the hook.',
      effect: 'ignores',
      item: 'matcher',
      minor: true,
      whenOld: 'off',
    }
  if (toolEvents?.includes(hook.name)) return patternSlip(matcher, judged) ?? toolSlip(matcher, judged)
  const sources = hook.name === 'SessionStart' && shape === 'grouped' ? ['startup', 'resume', 'clear', 'compact'] : []
  return patternSlip(matcher, judged) ?? caseSlip(matcher, sources)
}

function conditionSlip({hook, host}: Judged): Slip | undefined {
  const {ignoredKeys, toolEvents} = profiles[host].hooks ?? {}
  const condition = textAt(hook.value, 'if')
  if (!condition || !toolEvents) return undefined
  if (ignoredKeys?.includes('if'))
    return {
      found: '`if` filters nothing here, and the hook runs for every call',
      hint: 'Test for it in the hook too.',
      effect: 'ignores',
      item: 'condition',
      minor: true,
    }
  if (!toolEvents.includes(hook.name))
    return {found: `\`if\` is about a tool call, and is never true at ${hook.name}`, hint: 'Remove it.'}
  return /\) *\|+ *\w+\(/.test(condition)
    ? {
        found: '`if` takes one rule, and several joined by `|` never match',
        hint: 'Give each rule a handler of its own.',
      }
    : undefined
}

function typeSlip({hook, host, readers, isTarget}: Judged): Slip | undefined {
  const {handlerTypes, failingTypes} = profiles[host].hooks ?? {}
  const type = typeOf(hook)
  if (failingTypes?.types.includes(type) && failingTypes.events.includes(hook.name))
    return {found: `A hook of the type \`${type}\` fails at ${hook.name}`, hint: 'Use a command that prints the text.'}
  const runsIt = (id: HostId): boolean => !!profiles[id].hooks?.handlerTypes?.includes(type)
  const isKnown = hostIds.some(runsIt)
  // In a shared file it may be meant for the other host alone.
  const owner = readers.find(runsIt)
  return handlerTypes && isKnown && !runsIt(host)
    ? {
        found: `The hook has the type \`${type}\``,
        hint: owner
          ? `Move this hook to a second file, such as hooks/${owner}.json, and name that under \`hooks\` in ${profiles[owner].title}'s manifest alone.`
          : 'Use a hook of the type `command`.',
        minor: !!owner,
        optIn: !!owner && !isTarget,
      }
    : undefined
}

function commandSlip({hook: {value}, host}: Judged): Slip | undefined {
  const {settingsNeedArguments, rootVariables, roles} = profiles[host].hooks ?? {}
  const command = textAt(value, 'command') ?? ''
  if (settingsNeedArguments && !Array.isArray(valueAt(value, 'args')) && command.includes('${user_config.'))
    return {
      found: 'A shell command cannot use a `user_config` setting',
      hint: 'Read `$CLAUDE_PLUGIN_OPTION_KEY` in its place.',
    }
  const [, variable] = /\$\{?(CLAUDE_SKILL_DIR)\}?"?\//.exec(command) ?? []
  if (!variable || !roles || /\|\||\[ /.test(command)) return undefined
  return {
    found: `\`${variable}\` is empty in a hook`,
    hint: `In a plugin, start the path with \${${rootVariables?.[0]}}.`,
  }
}

/** Each with the keys that lead to it in the file. */
export function slipsOf(judged: Judged): [Keys, Slip | undefined][] {
  const {hook, host} = judged
  const {keys, value, group} = hook
  const {ignoredKeys, toolEvents} = profiles[host].hooks ?? {}
  const ofGroup = group === value ? keys : keys.slice(0, -2)
  const when = (applies: unknown, slip: Slip): Slip | undefined => (applies ? slip : undefined)
  return [
    [[...ofGroup, 'matcher'], matcherSlip(judged)],
    [[...keys, 'if'], conditionSlip(judged)],
    [[...keys, 'type'], typeSlip(judged)],
    [
      [...ofGroup, 'if'],
      when(toolEvents && group !== value && valueAt(group, 'if'), {
        found: '`if` stands beside `matcher`, and the hook runs for every call',
        hint: 'Move it into the handler.',
        effect: 'ignores',
        item: 'condition',
        minor: true,
        whenOld: 'off',
      }),
    ],
    [
      [...keys, 'args'],
      when(ignoredKeys?.includes('args') && textAt(value, 'command') && listAt(value, 'args').length > 0, {
        found: `\`${textAt(value, 'command')}\` is run without its \`args\``,
        hint: 'Write the whole line in `command`.',
        effect: 'ignores',
        item: 'arguments',
      }),
    ],
    [[...keys, 'command'], commandSlip(judged)],
  ]
}
