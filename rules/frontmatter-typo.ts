import {fileRule, kit} from '../src/rule.ts'

const {skill, skillPath} = kit.sample
const having = (line: string): Record<string, string> => ({
  [skillPath]: skill('Draft.', 'notes', `description: Drafts notes.\n${line}`),
})

/** An alias, or anything that could be an id at some provider. */
const modelName = /^(?:inherit|default|best|haiku|sonnet|opus|opusplan|fable)(?:\[\w+\])?$|\d|[/:$]/i

export default fileRule({
  name: 'frontmatter-typo',
  severity: 'warning',
  summary: 'No key or tool is a slip away from a known one, and `model` could be a model.',
  why: 'Hosts pass over a key or a tool that they do not know, and Claude Code sends any `model` to the API as it is. Hosts keep adding all three, so a name that is merely unknown is not reported.',
  fix: 'Correct the spelling.',
  evidence: kit.observed('claude'),
  kinds: ['skill', 'agent', 'command'],
  check({kind, hosts, frontmatter: {state, fields}}, report) {
    const known = Object.keys(kit.frontmatterKeys[kind] ?? {})
    const absent = known.filter((key) => !fields.some((field) => field.key === key))
    for (const {key, keyStart, start, value} of state === 'valid' ? fields : []) {
      const near = known.includes(key)
        ? undefined
        : kind === 'agent' && kit.nearest(key, ['allowed-tools']) && absent.includes('tools')
          ? 'tools'
          : kit.nearest(key, absent)
      if (near && key !== `${near}s`)
        report({
          at: keyStart,
          message: `No host reads \`${key}\` here, so it has no effect.`,
          hint: `Did you mean \`${near}\`?`,
        })
      if (!hosts.includes('claude') || !known.includes(key)) continue
      if (key === 'model' && typeof value === 'string' && !modelName.test(value))
        report({
          at: start,
          message: `\`${value}\` is no alias or id of a model, and Claude Code sends it to the API as one.`,
          hint: 'Use inherit, haiku, sonnet, opus or a full id.',
        })
      const tools = /tools$/i.test(key)
        ? String(value)
            .replace(/\([^()]*\)/g, '')
            .split(/[\s,]+/, 200)
        : []
      const slip = tools.find(
        (tool) => !kit.claudeTools.includes(tool) && kit.nearest(tool, kit.claudeTools, tool.length > 3 ? 1 : 0),
      )
      if (slip)
        report({
          at: start,
          message: `Claude Code has no tool \`${slip}\`, so this entry has no effect.`,
          hint: `Did you mean \`${kit.nearest(slip, kit.claudeTools, 1)}\`?`,
        })
    }
  },
  examples: [
    {bad: having('disable_model_invocation: true'), good: having('disable-model-invocation: true')},
    {bad: having('model: sonet'), good: having('model: sonnet')},
  ],
})
