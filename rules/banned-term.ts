import {matcher} from '../src/lint/config/globs.ts'
import {findPattern} from '../src/lint/config/patterns.ts'
import {findTerms} from '../src/lint/facts/terms.ts'
import type {Repo} from '../src/lint/model/model.ts'
import {hasBinaryName, whyUnread} from '../src/lint/model/unread.ts'
import {readText} from '../src/lint/source/source.ts'
import {fileRule, type Report} from '../src/rule.ts'
import {filesNamed} from './shared/named-files.ts'
import {json, skill, skillPath} from './shared/samples.ts'

const longestExcerpt = 80

/** unreadable-file reports the files that a model is shown. */
function unreadFiles(repo: Repo): Report[] {
  const entries = (repo.config.banned ?? []).filter(({terms, patterns}) => terms || patterns)
  if (entries.length === 0) return []
  const isNamed = (path: string): boolean => entries.some(({files}) => files && matcher(files)(path))
  const unread = [...repo.documents.values()]
    .filter(
      ({path, kind, facts}) => facts.problem && ['script', 'asset', 'other'].includes(kind) && !hasBinaryName(path),
    )
    .filter(({path, kind}) => isNamed(path) || (kind !== 'other' && entries.some(({files}) => !files)))
  return unread.map(({path}) => ({
    file: path,
    subject: 'unread',
    message: `This file was not searched for banned text: ${whyUnread(repo, path)}.`,
    hint: 'Save it as UTF-8, split it, or list it under `ignore`.',
    tiedToContent: true,
  }))
}

/** A ban may be written for files that are yet to come, so only the change that leaves it with none is refused. */
function idlePatterns(repo: Repo): Report[] {
  const past = repo.past()
  return (repo.config.banned ?? []).flatMap(({files = []}, index) =>
    files.flatMap((pattern, at): Report[] => {
      const [fault] = filesNamed(repo, [pattern], []).faults
      if (!fault) return []
      const isNew = !!past && !readText(past, repo.configPath)?.includes(JSON.stringify(pattern))
      const hadFiles = [...(past?.entries.keys() ?? [])].some(matcher([pattern]))
      const place = repo.locate(repo.configPath, ['banned', index, 'files', at])
      return [{...fault, ...place, severity: isNew || hadFiles ? undefined : 'warning'}]
    }),
  )
}

export default fileRule({
  name: 'banned-term',
  severity: 'error',
  restsOn: 'config',
  housekeeping: true,
  summary: "No file holds a term or a pattern that the config's `banned` list rules out for it.",
  why: 'A renamed skill, a retired tool or a private name creeps back in through copied text. Terms match as gated terms do: as words, in any case.',
  fix: 'Use the replacement that the message gives.',
  kinds: ['skill', 'reference', 'agent', 'command', 'script', 'asset', 'template', 'data', 'other'],
  check({path, kind, text, config}, report) {
    for (const {terms = [], patterns = [], files, hint} of config.banned ?? []) {
      const applies = (): boolean => (files ? matcher(files)(path) : kind !== 'other')
      const found = findTerms(text, terms)
      // Compiling the globs costs more than looking for terms.
      if (found.length + patterns.length === 0 || !applies()) continue
      for (const {start, end} of found)
        report({
          at: start,
          subject: text.slice(start, end),
          message: `\`${text.slice(start, end)}\` is banned here.`,
          hint,
        })
      for (const pattern of patterns) {
        let lineEnd = -1
        for (const {start, end} of findPattern(pattern, text, path)) {
          // One finding a line, since a pattern may match at every character.
          if (start <= lineEnd) continue
          lineEnd = text.includes('\n', start) ? text.indexOf('\n', start) : text.length
          const excerpt = text.slice(start, Math.min(end, lineEnd, start + longestExcerpt)).trim()
          const subject = excerpt ? `\`${excerpt}\`` : 'This line'
          report({
            at: start,
            subject: `${pattern} ${excerpt}`,
            message: `${subject} matches the banned pattern \`${pattern}\`.`,
            hint,
          })
        }
      }
    }
  },
  confirm(repo, reports) {
    return [...reports, ...unreadFiles(repo), ...idlePatterns(repo)]
  },
  examples: [
    {
      bad: {
        'fable-lint.json': json({banned: [{terms: ['draft-notes'], hint: 'It is now called notes.'}]}),
        [skillPath]: skill('Start with /draft-notes.'),
      },
      good: {[skillPath]: skill('Start with /notes.')},
    },
  ],
})
