import {fileRule, kit} from '../src/rule.ts'

const {json, skill, skillPath} = kit.sample
const steps = (count: number): Record<string, string> => ({
  [skillPath]: skill(`${'Check one more thing.\n'.repeat(count)}Ask before publishing.`),
})
const hint = 'Move detail into references, and keep the rules that must hold near the top.'

export default fileRule({
  name: 'skill-size',
  severity: 'error',
  summary: 'No host cuts SKILL.md short.',
  why: 'Under the Agent Plugins schema Codex passes on the first 8,000 bytes, and tells the model nothing of the cut. Claude Code loads a skill whole, but restores only about 20,000 characters after compaction, which is a warning.',
  fix: hint,
  evidence: kit.observed('claude', 'codex'),
  kinds: ['skill'],
  check({text, bytes, hosts, agentPlugins, frontmatter}, report) {
    const {agentPlugins: byteLimit, compaction} = kit.limits
    const length = text.length - frontmatter.end
    if (agentPlugins && hosts.includes('codex') && bytes > byteLimit) {
      const at = Buffer.from(text).subarray(0, byteLimit).toString().length
      report({
        at,
        message: `Codex cuts the skill here: it has ${bytes} bytes, and ${byteLimit} are passed on under the Agent Plugins schema.`,
        hint,
      })
    } else if (hosts.includes('claude') && length > compaction) {
      const message = `After compaction Claude Code loses the skill from about here: it restores ${compaction} of its ${length} characters.`
      report({at: frontmatter.end + compaction, message, hint, severity: 'warning'})
    }
  },
  examples: [
    {
      bad: {
        'plugin.json': json({$schema: 'https://agent-plugins.org/schemas/1.0.0/plugin.schema.json', name: 'kit'}),
        ...steps(400),
      },
      good: steps(3),
    },
    {bad: steps(1200), good: steps(3)},
  ],
})
