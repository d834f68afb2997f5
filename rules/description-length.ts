import {specifiedLengths} from '../src/hosts/specification.ts'
import {fileRule} from '../src/rule.ts'
import {observed, specification} from './shared/evidence.ts'
import {fieldEffects, levelOf, so} from './shared/frontmatter.ts'
import {skill, skillPath} from './shared/samples.ts'

export default fileRule({
  name: 'description-length',
  severity: 'error',
  wholeFile: true,
  restsOn: 'profile',
  summary: 'A description has at most 1,024 characters, and `compatibility` at most 500.',
  why: 'Codex cuts a description at 1,024 characters and Claude Code at 1,536, and the end is where it says when to use the skill. Characters are code points, counted after YAML has folded the lines.',
  fix: 'Shorten it, and move the detail into the body.',
  evidence: `${observed('claude', 'codex')} ${specification}`,
  kinds: ['skill'],
  check(file, report) {
    for (const {key, value, keyStart} of file.frontmatter.fields) {
      if ((key !== 'description' && key !== 'compatibility') || typeof value !== 'string') continue
      const {length} = [...value.trim()]
      const limit = specifiedLengths[key]
      if (length <= limit) continue
      const effects = fieldEffects(file, key)
      const found = `\`${key}\` has ${length} characters, and the Agent Skills specification allows ${limit}`
      report({
        at: keyStart,
        subject: key,
        found,
        message: `${found}${so(effects, '. ')}.`,
        effects,
        severity: levelOf(effects),
      })
    }
  },
  examples: [
    {
      bad: {[skillPath]: skill('Draft.', 'notes', `description: ${'Drafts notes. '.repeat(120)}Use for releases.`)},
      good: {[skillPath]: skill('Draft.', 'notes', 'description: Drafts notes. Use for releases.')},
    },
  ],
})
