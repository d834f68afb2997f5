import {shipsTo} from '../src/lint/model/installs/platforms.ts'
import {repoRule} from '../src/rule.ts'
import {hookedPlugin} from './shared/samples.ts'

const command = '---\ndescription: Drafts notes.\n---\n\nDraft.\n'

/** Windows allows 259 characters, of which a folder such as `C:\Users\NAME\.claude\plugins\marketplaces\NAME\` takes 60. */
const longestPath = 199

const faults: [isAtFault: (path: string) => boolean, found: string, severity?: 'warning'][] = [
  [(path) => /[<>:"|?*\\]/.test(path), 'holds one of `< > : " | ? * \\`'],
  [(path) => /[. ](?:\/|$)/.test(path), 'has a name that ends in a dot or a space'],
  [
    (path) => /(?:^|\/)(?:con|prn|aux|nul|com[1-9]|lpt[1-9]) *(?:[./]|$)/i.test(path),
    'has the name of a device, such as `aux` or `nul`',
  ],
  [
    (path) => path.length > longestPath,
    `has more than ${longestPath} characters, which leaves too little room for the folder that it is installed in`,
    'warning',
  ],
]

export default repoRule({
  name: 'windows-path',
  severity: 'error',
  restsOn: 'git',
  summary: 'Every path in a repo that is installed from can be checked out on Windows.',
  why: 'Hosts install by cloning the whole repo. One name that Windows forbids stops the checkout, and so does a long path unless the user has set `core.longpaths`. In a repo with no plugin this is a warning. It is reported where `platforms` has Windows or, without that key, where the repo has a script for Windows or names it in its README or its CI.',
  fix: 'Rename the file with `git mv`.',
  evidence: "Not run on Windows. The names and the limit are those of Microsoft's file naming rules.",
  check(repo, report) {
    if (repo.installs.length === 0) return
    const isCloned = repo.marketplaces.length > 0 || repo.installs.some(({entry}) => entry === 'plugin')
    const paths = [...repo.entries.keys()]
    for (const [isAtFault, found, severity] of faults) {
      for (const file of paths.filter(isAtFault))
        report({
          file,
          subject: found,
          message: `This path ${found}, so git ${severity ? 'may fail to' : 'cannot'} check the repo out on Windows.`,
          hint: 'Rename it.',
          severity: isCloned ? severity : 'warning',
          optIn: !shipsTo(repo, 'windows'),
          cause: found,
        })
    }
  },
  examples: [
    {
      bad: {...hookedPlugin, 'commands/kit:draft.md': command},
      good: {'commands/kit:draft.md': null, 'commands/draft.md': command},
    },
  ],
})
