import {guardedGroups} from '../src/lint/model/copies/groups.ts'
import {whyUnread} from '../src/lint/model/unread.ts'
import {repoRule} from '../src/rule.ts'
import {driftReports} from './shared/drift.ts'
import {json, skill} from './shared/samples.ts'

const block = (text: string): string => `<!-- docs-root:start -->\n${text}\n<!-- docs-root:end -->`

export default repoRule({
  name: 'block-parity',
  severity: 'error',
  restsOn: 'config',
  housekeeping: true,
  summary: 'The text between `NAME:start` and `NAME:end` comments is the same wherever a declared block stands.',
  why: 'A paragraph or function that several skills share drifts as easily as a whole file.',
  fix: '`fable-lint sync` copies the edited block over the others.',
  check(repo, report) {
    for (const group of guardedGroups(repo).filter(({block}) => block)) {
      const name = group.block as string
      const related = group.copies
        .slice(0, 1)
        .map(({path, block}) => ({file: path, line: block?.line ?? 1, message: 'another copy'}))
      driftReports(repo, group).forEach(report)
      for (const file of group.missing)
        report({
          file,
          ...(repo.documents.get(file)?.facts.problem
            ? {
                subject: `unread ${name}`,
                message: `Block \`${name}\` was not compared in this file: ${whyUnread(repo, file)}.`,
                tiedToContent: true,
              }
            : {
                subject: name,
                message: `Block \`${name}\` is missing from this file.`,
                hint: 'Copy the block here with both its comments.',
              }),
          related,
        })
      let seen = false
      for (const {path: file, facts} of repo.documents.values()) {
        for (const {line, unpaired} of facts.blocks.filter((item) => item.name === name)) {
          seen = true
          if (unpaired) {
            report({
              file,
              line,
              subject: `unpaired ${name}`,
              message: `\`${name}:${unpaired}\` has no \`${name}:${unpaired === 'start' ? 'end' : 'start'}\`, so this copy is not compared.`,
              hint: 'Put each comment on a line of its own.',
            })
          } else if (group.unlisted.includes(file)) {
            report({
              file,
              line,
              subject: `unlisted ${name}`,
              message: `This is a further copy of block \`${name}\` that its parity group does not list.`,
              hint: `Add the file to the group in ${repo.configPath}.`,
              related,
            })
          }
        }
      }
      if (!seen) {
        report({
          ...repo.locate(repo.configPath, ['parity', group.index as number, 'block']),
          subject: name,
          message: `No file has the block \`${name}\`, so nothing is compared.`,
          hint: 'Correct the name, or remove the group.',
        })
      }
    }
  },
  examples: [
    {
      bad: {
        'fable-lint.json': json({parity: [{block: 'docs-root'}]}),
        'skills/notes/SKILL.md': skill(block('Write under docs/.')),
        'skills/update/SKILL.md': skill(block('Write under doc/.'), 'update'),
      },
      good: {'skills/update/SKILL.md': skill(block('Write under docs/.'), 'update')},
    },
  ],
})
