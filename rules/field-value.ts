import {isDeepStrictEqual as isSameValue} from 'node:util'
import {valueMatches} from '../src/lint/config/patterns.ts'
import {readValues} from '../src/lint/facts/values.ts'
import type {Repo} from '../src/lint/model/model.ts'
import {repoRule} from '../src/rule.ts'
import {filesNamed} from './shared/named-files.ts'
import {json, skill, skillPath} from './shared/samples.ts'
import {filesWithValues, placeIn, shown, unreadable} from './shared/values.ts'

type Entry = NonNullable<Repo['config']['fields']>[number]

/** The rest of a sentence that starts with the key. */
function faultOf({pattern, equals, oneOf, absent}: Entry, value: unknown, file: string): string | undefined {
  if (value === undefined) return absent ? undefined : 'is missing'
  if (absent) return 'may not be set here'
  const isValue = (wanted: unknown): boolean => isSameValue(value, structuredClone(wanted))
  if (equals !== undefined && !isValue(equals)) return `is ${shown(value)}, and has to be ${shown(equals)}`
  if (oneOf && !oneOf.some(isValue)) return `is ${shown(value)}, and has to be one of ${oneOf.map(shown).join(', ')}`
  // A YAML block ends in a line break that its author did not mean.
  const text = typeof value === 'string' ? value.replace(/\n$/, '') : JSON.stringify(value)
  if (pattern && !valueMatches(pattern, text, file)) return `is ${shown(value)}, which does not match \`${pattern}\``
  return undefined
}

export default repoRule({
  name: 'field-value',
  severity: 'error',
  restsOn: 'config',
  housekeeping: true,
  summary: "Each key in frontmatter, JSON or YAML has the value that the config's `fields` list asks for.",
  why: "A repo's own tools rely on conventions that no host checks, such as a prefix on every skill's name.",
  fix: 'Change the value, or change the config with it.',
  check(repo, report) {
    for (const [index, entry] of repo.config.fields?.entries() ?? []) {
      const {key, hint} = entry
      const {paths, faults} = filesNamed(repo, entry.files, ['fields', index, 'files'])
      faults.forEach(report)
      const files = filesWithValues(repo, paths, entry.files)
      if (files.length === 0 && faults.length === 0) {
        const message = 'This entry matches no JSON, YAML or Markdown file that is linted, so nothing is checked.'
        report({...repo.locate(repo.configPath, ['fields', index, 'files']), subject: `no file for ${key}`, message})
      }
      for (const file of files) {
        const values = readValues(file, repo.text(file), key)
        if ('error' in values) {
          report(unreadable(repo, file, key, values))
          continue
        }
        for (const {value, start} of values) {
          const fault = faultOf(entry, value, file)
          if (fault)
            report({
              ...placeIn(repo, file, start),
              subject: `${key} ${JSON.stringify(value)}`,
              message: `\`${key}\` ${fault}.`,
              hint,
            })
        }
      }
    }
  },
  examples: [
    {
      bad: {
        'fable-lint.json': json({fields: [{files: ['skills/*/SKILL.md'], key: 'license', equals: 'MIT'}]}),
        [skillPath]: skill('Draft.', 'notes', 'description: Drafts release notes.\nlicense: ISC'),
      },
      good: {[skillPath]: skill('Draft.', 'notes', 'description: Drafts release notes.\nlicense: MIT')},
    },
  ],
})
