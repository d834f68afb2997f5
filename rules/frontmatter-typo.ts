import {type HostId, hosts as profiles} from '../src/hosts/hosts.ts'
import type {SourceFile} from '../src/lint/facts/source-file.ts'
import {type FileReport, fileRule} from '../src/rule.ts'
import {nearest} from '../src/shared/nearest.ts'
import {observed} from './shared/evidence.ts'
import {formatOf, keysRead} from './shared/frontmatter.ts'
import {skill, skillPath} from './shared/samples.ts'

const having = (line: string): Record<string, string> => ({
  [skillPath]: skill('Draft.', 'notes', `description: Drafts notes.\n${line}`),
})

type Field = SourceFile['frontmatter']['fields'][number]

/** `allowed-tools` in an agent is a skill's key in the wrong place. */
function keyMeant(key: string, kind: string, absent: string[]): string | undefined {
  const near =
    kind === 'agent' && absent.includes('tools') && nearest(key, ['allowed-tools']) ? 'tools' : nearest(key, absent)
  // The singular of one plain word, or a plural, is most often a key of the author's own tools.
  return key === `${near}s` || (near === `${key}s` && /^[a-z]+$/.test(key)) ? undefined : near
}

/** A model or a tool that is a slip away from one of the host's own. */
function* valueSlips({key, start, value}: Field, host: HostId): Generator<FileReport> {
  const {title, modelName, tools = []} = profiles[host]
  if (key === 'model' && typeof value === 'string' && value !== '' && !modelName?.test(value))
    yield {
      at: start,
      subject: value,
      message: `\`${value}\` is not a model alias or id, but ${title} sends it to the API unchanged.`,
      hint: 'Use inherit, haiku, sonnet, opus or a full id.',
    }
  if (!/tools$/i.test(key)) return
  const named = String(value)
    .replace(/\([^()]*\)/g, '')
    .split(/[\s,]+/, 200)
  const slips = named.filter((tool) => !tools.includes(tool) && nearest(tool, tools, tool.length > 3 ? 1 : 0))
  if (key === 'tools' && slips.length > 0 && named.every((tool) => !tool || slips.includes(tool))) {
    const hint = `Write \`${slips.map((slip) => nearest(slip, tools, 1)).join(', ')}\`.`
    const message = `${title} has none of these tools, and cannot start an agent that is left with none.`
    return yield {
      at: start,
      subject: String(slips[0]),
      message,
      hint,
      effects: [{host, effect: 'drops', item: 'agent'}],
    }
  }
  for (const slip of new Set(slips))
    yield {
      at: start,
      subject: slip,
      message: `${title} has no tool \`${slip}\`, so this entry has no effect.`,
      hint: `Did you mean \`${nearest(slip, tools, 1)}\`?`,
    }
}

export default fileRule({
  name: 'frontmatter-typo',
  severity: 'warning',
  restsOn: 'profile',
  habitual: true,
  summary: 'No key or tool name is a typo of a known one, and `model` looks like a model alias or id.',
  why: 'Hosts pass over a key or a tool that they do not know, and Claude Code sends any `model` to the API as it is. Hosts keep adding all three, so a name that is merely unknown is not reported. Neither is a plural of a key, nor a singular such as `argument`.',
  fix: 'Correct the spelling.',
  evidence: observed('claude'),
  kinds: ['skill', 'agent', 'command'],
  check(file, report) {
    const {kind, hosts, frontmatter} = file
    if (frontmatter.state !== 'valid') return
    const known = keysRead(file)
    const absent = known.filter((key) => !frontmatter.fields.some((field) => field.key === key))
    for (const field of frontmatter.fields) {
      const meant = !known.includes(field.key) && keyMeant(field.key, kind, absent)
      // A slip in a key that only states the default changes nothing.
      if (meant && !(meant === 'user-invocable' && field.value === true))
        report({
          at: field.keyStart,
          subject: field.key,
          message: `No host reads \`${field.key}\` here, so it has no effect.`,
          hint: `Did you mean \`${meant}\`?`,
        })
      for (const host of hosts)
        if (profiles[host].modelName && formatOf(host, file)?.keys.includes(field.key))
          for (const slip of valueSlips(field, host)) report(slip)
    }
  },
  examples: [
    {bad: having('disable_model_invocation: true'), good: having('disable-model-invocation: true')},
    {bad: having('model: sonet'), good: having('model: sonnet')},
  ],
})
