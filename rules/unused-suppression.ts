import {repoRule} from '../src/rule.ts'
import {nearest} from '../src/shared/nearest.ts'
import {skill, skillPath} from './shared/samples.ts'

export default repoRule({
  name: 'unused-suppression',
  severity: 'warning',
  restsOn: 'config',
  runsLast: true,
  summary: 'Every `<!--lint ignore RULE-->` and `<!--lint disable RULE-->` silences something.',
  why: 'A leftover comment hides the next real fault, and the model is shown it too.',
  fix: 'Delete the comment.',
  check(repo, report) {
    for (const {file, line, column, rule} of repo.idleSuppressions()) {
      // remark-lint reads the same comments, so a name that is not near one of ours is left alone.
      const meant = rule && nearest(rule, repo.ruleNames)
      if (rule && !meant) continue
      if (meant !== rule)
        report({
          file,
          line,
          column,
          subject: String(rule),
          message: `There is no rule \`${rule}\`, so this silences nothing.`,
          hint: `Did you mean \`${meant}\`?`,
        })
      else
        report({
          file,
          line,
          column,
          subject: rule ?? 'any rule',
          message: `This comment silences nothing${rule ? `: \`${rule}\` has no finding here` : ''}.`,
          hint: 'Delete it.',
        })
    }
  },
  examples: [
    {bad: {[skillPath]: skill('<!--lint ignore no-gated-term-->\n\nDraft.')}, good: {[skillPath]: skill('Draft.')}},
  ],
})
