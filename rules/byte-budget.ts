import {whyUnread} from '../src/lint/model/unread.ts'
import {repoRule} from '../src/rule.ts'
import {filesNamed} from './shared/named-files.ts'
import {json, skill, skillPath} from './shared/samples.ts'

export default repoRule({
  name: 'byte-budget',
  severity: 'error',
  wholeFile: true,
  restsOn: 'config',
  housekeeping: true,
  summary: "Each file stays within the config's `budgets`. Of several that name a file, the last counts.",
  why: 'Every byte of a skill is paid for each time that it is used.',
  fix: 'Move detail into references. `fable-lint context` shows what is loaded when.',
  check(repo, report) {
    const budgets = new Map<string, number>()
    for (const [index, {files, bytes}] of repo.config.budgets?.entries() ?? []) {
      const {paths, faults} = filesNamed(repo, files, ['budgets', index, 'files'])
      faults.forEach(report)
      for (const path of paths) budgets.set(path, bytes)
    }
    for (const [file, budget] of budgets) {
      const {path} = repo.lookup(file)
      const bytes = repo.documents.get(path)?.facts.bytes || repo.wholeBytes(path)?.length
      if (bytes === undefined)
        report({file, subject: 'unread', message: `This file was not held to its budget: ${whyUnread(repo, file)}.`})
      else if (bytes > budget)
        report({
          file,
          subject: 'size',
          message: `This file has ${bytes} bytes, ${bytes - budget} over its budget of ${budget}.`,
          hint: 'Move detail into a reference.',
        })
    }
  },
  examples: [
    {
      bad: {
        'fable-lint.json': json({budgets: [{files: ['skills/*/SKILL.md'], bytes: 80}]}),
        [skillPath]: skill('Draft the notes with the greatest of care.'),
      },
      good: {[skillPath]: skill('Draft.')},
    },
  ],
})
