import {kit, repoRule} from '../src/rule.ts'

const {json, skill, skillPath} = kit.sample

export default repoRule({
  name: 'stale-baseline',
  severity: 'warning',
  restsOn: 'config',
  runsLast: true,
  summary: 'Every entry of the baseline still matches a finding.',
  why: 'An entry that is left behind would excuse the fault when it comes back.',
  fix: '`fable-lint baseline --prune` removes such entries, and accepts nothing new.',
  check(repo, report) {
    const moved = repo.movedBaseline()
    if (moved[0]) {
      const text = repo.text(kit.baselineName) ?? ''
      report({
        ...repo.locate(kit.baselineName, ['findings', moved[0].index]),
        message: `This change renames the file of ${kit.plural(moved.length, 'accepted finding')}. Once it is committed, the old path excuses nothing.`,
        hint: '`--fix` records the new path.',
        fix: {start: 0, end: text.length, text: kit.formatBaseline(kit.withMoved(kit.parseBaseline(text), moved))},
      })
    }
    for (const {index, rule, file} of repo.staleBaseline())
      report({
        ...repo.locate(kit.baselineName, ['findings', index]),
        message: `${file} no longer has this \`${rule}\` finding.`,
        ...kit.commandHint('Run:', 'npx fable-lint baseline --prune', {project: true}),
      })
  },
  examples: [
    {
      bad: {
        [skillPath]: skill('Draft.'),
        [kit.baselineName]: json({
          version: 1,
          findings: [{file: skillPath, rule: 'missing-file', fingerprint: '6b3f0c1d9a7e4f25'}],
        }),
      },
      good: {[kit.baselineName]: null},
    },
  ],
})
