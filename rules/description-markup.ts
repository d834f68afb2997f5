import {hosts as profiles} from '../src/hosts/hosts.ts'
import {fileRule} from '../src/rule.ts'
import {hookedPlugin, skill, skillPath} from './shared/samples.ts'

const described = (text: string): Record<string, string> => ({
  [skillPath]: skill('Draft.', 'notes', `description: ${text}`),
})

export default fileRule({
  name: 'description-markup',
  severity: 'warning',
  optIn: true,
  summary: "A skill's description holds nothing that reads as an HTML tag.",
  why: 'Claude Code loads such a skill, but Claude Cowork, which installs the same plugins, has refused a whole plugin for one `<name>` in a description.',
  fix: 'Write the placeholder in capitals, or put it in backticks.',
  evidence:
    'Not run. Reported in https://github.com/EveryInc/compound-engineering-plugin, and mended there by commit 2aee4d42.',
  kinds: ['skill'],
  check({frontmatter, hosts, inPlugin}, report) {
    const field = frontmatter.fields.find(({key}) => key === 'description')
    const app = hosts.map((host) => profiles[host].skills?.tagsRefusedBy).find(Boolean)
    if (!inPlugin || !app || typeof field?.value !== 'string') return
    const tag = /<\/?[A-Za-z][\w -]{0,60}\/?>/.exec(field.value.replace(/`[^`]*`/g, ''))?.[0]
    if (tag)
      report({
        at: field.keyStart,
        cause: 'tags in descriptions',
        subject: tag,
        message: `\`${tag}\` in the description reads as an HTML tag, for which ${app} may refuse the plugin.`,
        hint: 'Write it in capitals, or put it in backticks.',
      })
  },
  examples: [
    {
      bad: {...hookedPlugin, ...described('Drafts the notes for <version>.')},
      good: described('Drafts the notes for VERSION.'),
    },
  ],
})
