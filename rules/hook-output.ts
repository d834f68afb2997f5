import {consequence, effectsOn} from '../src/hosts/effects.ts'
import type {HookReplies} from '../src/hosts/profile.ts'
import {pluginRule, type Report} from '../src/rule.ts'
import {observed} from './shared/evidence.ts'
import {findIn, type Hook, oncePerPlace, onHooks, scriptExample} from './shared/hook-programs.ts'

/** A key of an object that is being written, in JSON, jq, JavaScript or Python, with its value where that is a word. */
const keyNamed = (name: string, flags = ''): RegExp =>
  new RegExp(
    String.raw`(?<=[{,]\s*(?:\\n\s*)?\\?["']?)(${name})\\?["']?\s*:\s*(?:\\?["'](\w+)\\?["'](?=\s*(?:[,}]|\\n)))?`,
    flags,
  )

const wrapper = keyNamed('hookSpecificOutput')
const eventName = keyNamed('hookEventName', 'g')
const innerKey = keyNamed('additionalContext|additional_context|permissionDecision')
const decision = keyNamed('decision')
const permission = keyNamed('permissionDecision', 'g')

interface Slip {
  place: NonNullable<ReturnType<typeof findIn>>
  found: string
  hint: string
  isLost(replies: HookReplies): boolean
}

const allOf = ({code}: Hook, key: RegExp): Slip['place'][] =>
  code.flatMap((piece) => [...piece.text.matchAll(key)].map((match) => ({piece, match})))

/** `others` are all the hooks of its plugin, since one script may answer several events. */
function* slipsOf(hook: Hook, others: Hook[]): Generator<Slip> {
  const {event, isPartial} = hook
  const named = `Write \`"hookEventName": "${event}"\` in \`hookSpecificOutput\`.`
  const wrapped = findIn(hook, wrapper)
  if (wrapped && !findIn(hook, /hookEventName/) && !isPartial)
    yield {
      place: wrapped,
      found: '`hookSpecificOutput` has no `hookEventName`',
      hint: named,
      isLost: (replies) => !!replies.eventName,
    }

  const names = allOf(hook, eventName)
  const [first] = names
  const events = first ? others.filter(({code}) => code.includes(first.piece)).map((other) => other.event) : []
  const isForAnother = ({match: [, , name]}: Slip['place']): boolean => !!name && !events.includes(name)
  if (first && !isPartial && names.every(isForAnother))
    yield {
      place: first,
      found: `\`hookEventName\` is \`${first.match[2]}\` in a hook for ${event}`,
      hint: named,
      isLost: (replies) => replies.eventName === 'same',
    }

  const unknown = allOf(hook, permission).find(({match}) => match[2] === 'block')
  if (unknown)
    yield {
      place: unknown,
      found: '`block` is no value of `permissionDecision`',
      hint: 'Write `deny`.',
      isLost: () => true,
    }

  if (isPartial || findIn(hook, /hookSpecificOutput/)) return
  const bare = findIn(hook, innerKey)
  const key = bare?.match[1] ?? ''
  if (bare)
    yield {
      place: bare,
      found: `\`${key}\` is not inside \`hookSpecificOutput\``,
      hint: `Print \`{"hookSpecificOutput": {"hookEventName": "${event}", "${key.replace('_c', 'C')}": …}}\`.`,
      isLost: (replies) => !replies.topLevelKeys.includes(key),
    }

  const denial = allOf(hook, new RegExp(decision, 'g')).find(({match}) => match[2] === 'deny')
  if (denial && !bare && !findIn(hook, /\bexit\W{1,2}2\b|["']block\\?["']/))
    yield {
      place: denial,
      found: '`deny` is no value of `decision`',
      hint: 'Exit with code 2, and give the reason on standard error.',
      isLost: (replies) => !replies.refusals.includes('deny'),
    }
}

function reportOf({hosts}: Hook, {place, found, hint, isLost}: Slip): Report | undefined {
  const effects = effectsOn(hosts, "hook's output", ({hooks}) => hooks?.replies && isLost(hooks.replies) && 'ignores')
  if (effects.length === 0) return undefined
  return {
    ...place.piece.locate(place.match.index),
    subject: found,
    found,
    message: `${found}, so ${consequence(effects)}.`,
    hint,
    effects,
  }
}

const context = (fields: object): string => `echo '${JSON.stringify(fields)}'`
const note = {additionalContext: 'Ready.'}
const goodContext = context({hookSpecificOutput: {hookEventName: 'SessionStart', ...note}})
const permitting = (permissionDecision: string): string =>
  context({hookSpecificOutput: {hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason: 'No.'}})

export default pluginRule({
  name: 'hook-output',
  severity: 'warning',
  optIn: true,
  habitual: true,
  summary: "A hook's JSON output has a shape that its hosts act on.",
  why: 'A host throws away output in another shape: the context never reaches the model, and a refused tool call runs. This guesses from the keys that are written out in the script. `fable-lint test` runs the hook, and shows what each host does.',
  fix: 'Put `additionalContext` or `permissionDecision` in `hookSpecificOutput`, beside the `hookEventName` of the event.',
  evidence: observed('claude', 'codex'),
  ...onHooks((hooks) =>
    oncePerPlace(hooks.flatMap((hook) => [...slipsOf(hook, hooks)].map((slip) => reportOf(hook, slip)))),
  ),
  examples: [
    scriptExample('SessionStart', context({hookSpecificOutput: note}), goodContext),
    scriptExample('SessionStart', context(note), goodContext),
    scriptExample(
      'SessionStart',
      context({hookSpecificOutput: {hookEventName: 'UserPromptSubmit', ...note}}),
      goodContext,
    ),
    scriptExample('PreToolUse', permitting('block'), permitting('deny')),
    scriptExample('PreToolUse', context({decision: 'deny', reason: 'No.'}), permitting('deny')),
  ],
})
