import {nextMatch} from '../src/lint/config/patterns.ts'
import {whyUnread} from '../src/lint/model/unread.ts'
import {type Report, repoRule} from '../src/rule.ts'
import {filesNamed} from './shared/named-files.ts'
import {json, skill, skillPath} from './shared/samples.ts'

const flat = (text: string): string => text.normalize().replace(/\s+/g, ' ').trim()

/** Gives the first place of an item at or after an offset. */
type Find = (item: string, from: number) => {end: number} | undefined

function phraseFinder(text: string): Find {
  const flatText = flat(text)
  return (phrase, from) => {
    const start = flatText.indexOf(flat(phrase), from)
    return start < 0 ? undefined : {end: start + flat(phrase).length}
  }
}

function patternFinder(text: string, file: string): Find {
  const plain = text.replaceAll('\r\n', '\n')
  return (pattern, from) => nextMatch(pattern, plain, file, from)
}

function faultsOf(noun: string, items: string[], find: Find, ordered = false): Pick<Report, 'subject' | 'message'>[] {
  const faults: Pick<Report, 'subject' | 'message'>[] = []
  let last = {item: '', end: 0}
  for (const item of items) {
    const found = find(item, last.end)
    if (found && ordered) last = {item, end: found.end}
    if (found) continue
    const fault = last.end > 0 && find(item, 0) ? `has to come after \`${last.item}\`` : 'is missing'
    faults.push({subject: item, message: `The required ${noun} \`${item}\` ${fault}.`})
  }
  return faults
}

export default repoRule({
  name: 'required-phrase',
  severity: 'error',
  restsOn: 'config',
  housekeeping: true,
  summary: "Each file keeps the phrases and patterns that the config's `required` list gives for it.",
  why: 'A safety rule is easily lost when a skill is shortened. A phrase may be wrapped in any way, but its case counts.',
  fix: 'Put the phrase back, or change the config with it.',
  check(repo, report) {
    for (const [index, {files, phrases = [], patterns = [], ordered, hint}] of repo.config.required?.entries() ?? []) {
      const {paths, faults} = filesNamed(repo, files, ['required', index, 'files'])
      faults.forEach(report)
      for (const file of paths) {
        const text = repo.text(repo.lookup(file).path)
        if (text === undefined) {
          report({
            file,
            subject: 'unread',
            message: `This file was not checked for its required phrases: ${whyUnread(repo, file)}.`,
            tiedToContent: true,
          })
          continue
        }
        const unmet = [
          ...faultsOf('phrase', phrases, phraseFinder(text), ordered),
          ...faultsOf('pattern', patterns, patternFinder(text, file), ordered),
        ]
        for (const fault of unmet) report({file, ...fault, hint})
      }
    }
  },
  examples: [
    {
      bad: {
        'fable-lint.json': json({required: [{files: [skillPath], phrases: ['Ask before publishing']}]}),
        [skillPath]: skill('Publish.'),
      },
      good: {[skillPath]: skill('Ask before\npublishing.')},
    },
  ],
})
