import {kit, repoRule} from '../src/rule.ts'

const {skill} = kit.sample
const before = {
  'skills/notes/SKILL.md': skill('Follow `references/style.md`.'),
  'skills/notes/references/style.md': 'Wrap at 80 columns.\n',
  'skills/update/SKILL.md': skill('Follow `references/style.md`.', 'update'),
  'skills/update/references/style.md': 'Wrap at 80 columns.\n',
}

export default repoRule({
  name: 'twin-drift',
  severity: 'warning',
  summary:
    'Files and marked blocks that were identical in several skills or plugins at HEAD, or at `--since`, still are.',
  why: 'Whoever edits one copy often does not know of the others. This needs no config, but forgets a twin once the drift is committed: declare the group under `parity` to keep it.',
  fix: '`fable-lint sync` copies the edit to the twins. If they are meant to part, commit as it is.',
  check(repo, report) {
    for (const group of repo.copyGroups) if (group.origin === 'twin') kit.driftReports(repo, group).forEach(report)
  },
  examples: [
    {
      before,
      bad: {...before, 'skills/update/references/style.md': 'Wrap at 90 columns.\n'},
      good: {'skills/notes/references/style.md': 'Wrap at 90 columns.\n'},
    },
  ],
})
