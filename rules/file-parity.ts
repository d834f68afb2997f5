import {isGlob} from '../src/lint/config/globs.ts'
import {guardedGroups} from '../src/lint/model/copies/groups.ts'
import {filesMatching} from '../src/lint/model/matching.ts'
import {repoRule} from '../src/rule.ts'
import {driftReports, missingReports} from './shared/drift.ts'
import {folderReports} from './shared/mirrored-folders.ts'
import {filesNamed} from './shared/named-files.ts'
import {json, skill} from './shared/samples.ts'

export default repoRule({
  name: 'file-parity',
  severity: 'error',
  restsOn: 'config',
  housekeeping: true,
  summary: 'Declared and gated copies of a file or a folder match, in bytes and mode or in their bodies.',
  why: 'A skill cannot load files from its neighbours, so shared text is copied. A copy that is edited alone makes two skills behave differently, and nobody notices.',
  fix: '`fable-lint sync` copies the edited file over the others.',
  check(repo, report) {
    folderReports(repo).forEach(report)
    for (const group of guardedGroups(repo).filter(({block, surplus}) => !block && !surplus)) {
      const [first] = group.copies
      const related = first ? [{file: first.path, line: 1, message: 'another copy'}] : []
      driftReports(repo, group).forEach(report)
      if (!group.place) missingReports(repo, group).forEach(report)
      for (const file of group.unlisted) {
        const gated = group.origin === 'gated'
        report({
          file,
          subject: 'unlisted copy',
          message: `This is a further copy of ${gated ? 'a gated file, in a skill that has no stub for it' : `${first?.path} that its parity group does not list`}.`,
          hint: `${gated ? 'Add the stub' : `Add it to the group in ${repo.configPath}`}, or delete the copy.`,
          related: related.filter((item) => item.file !== file),
        })
      }
      const patterns = repo.config.parity?.[group.index ?? -1]?.files
      if (
        patterns &&
        group.missing.length === 0 &&
        filesMatching(repo, group.source ? [...patterns, group.source] : patterns).length < 2
      ) {
        report({
          ...repo.locate(repo.configPath, ['parity', group.index as number]),
          subject: patterns.join(' '),
          message: `This parity group matches ${first ? 'one file' : 'no file'}, so a copy is missing or nothing is compared.`,
          hint: 'Restore the copy, correct the paths, or remove the group.',
          related,
        })
      } else if (patterns && group.copies.length > 1) {
        // A path that is named outright and matches nothing is a missing copy.
        const globs = patterns.map((pattern) => (isGlob(pattern) ? pattern : `!${pattern}`))
        const idle = filesNamed(repo, globs, ['parity', group.index as number, 'files']).faults
        if (group.missing.length === 0) idle.forEach(report)
      }
    }
  },
  examples: [
    {
      bad: {
        'fable-lint.json': json({parity: [{files: ['skills/*/references/style.md']}]}),
        'skills/notes/SKILL.md': skill('Follow `references/style.md`.'),
        'skills/notes/references/style.md': 'Wrap at 80 columns.\n',
        'skills/update/SKILL.md': skill('Follow `references/style.md`.', 'update'),
        'skills/update/references/style.md': 'Wrap at 90 columns.\n',
      },
      good: {'skills/update/references/style.md': 'Wrap at 80 columns.\n'},
    },
  ],
})
