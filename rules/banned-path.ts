import {matcher} from '../src/lint/config/globs.ts'
import {repoRule} from '../src/rule.ts'
import {json, skill, skillPath} from './shared/samples.ts'

export default repoRule({
  name: 'banned-path',
  severity: 'error',
  restsOn: 'config',
  housekeeping: true,
  summary: "No file lies at a path that the config's `banned` list rules out.",
  why: 'A retired file or folder comes back with an old branch, or with a model that remembers it.',
  fix: 'Remove the file, or move it.',
  check(repo, report) {
    const all = [...repo.entries.keys()]
    for (const {paths, hint} of repo.config.banned ?? []) {
      if (!paths) continue
      for (const file of all.filter(matcher(paths))) {
        const glob = paths.find((path) => matcher([path])(file))
        report({file, subject: String(glob), message: `No file may lie at \`${glob}\`.`, hint})
      }
    }
  },
  examples: [
    {
      bad: {
        'fable-lint.json': json({banned: [{paths: ['prompts/**'], hint: 'Prompts belong to their skill.'}]}),
        [skillPath]: skill('Draft.'),
        'prompts/draft.md': 'Draft.\n',
      },
      good: {'prompts/draft.md': null},
    },
  ],
})
