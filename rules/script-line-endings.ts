import {attributesOf} from '../src/lint/model/git/attributes.ts'
import type {Repo} from '../src/lint/model/model.ts'
import {repoRule} from '../src/rule.ts'
import {hookedPlugin, hookRunning, json} from './shared/samples.ts'
import {scriptCallers} from './shared/shell-callers.ts'

const turnedOn = {'fable-lint.json': json({rules: {'script-line-endings': 'warning'}})}

function unpinnedScripts(repo: Repo): string[] {
  const all = [...repo.documents.values()].filter(({kind}) => kind === 'script').map(({path}) => path)
  const scripts = [...scriptCallers(repo, new Set(all))].filter(
    ([path, {reference}]) =>
      /\.(?:ba)?sh$/.test(path) || (reference.use === 'execute' && !/\.(?:cmd|bat|ps1)$/.test(path)),
  )
  return scripts
    .map(([path]) => path)
    .filter((path) => {
      const attributes = attributesOf(repo, path)
      const isNeverConverted = /^(?:-text|binary)$/.test(
        attributes.findLast((name) => /^-?text|^binary$/.test(name)) ?? '',
      )
      return !isNeverConverted && attributes.findLast((name) => /^[-!]?eol\b/.test(name)) !== 'eol=lf'
    })
}

export default repoRule({
  name: 'script-line-endings',
  severity: 'warning',
  optIn: true,
  summary: '`.gitattributes` keeps LF line endings in the shell scripts that are run.',
  why: 'Git for Windows converts text files to CRLF on checkout by default. A shell may then read each carriage return as part of a command.',
  fix: 'Add `*.sh text eol=lf` to `.gitattributes`, and a line for each script with another name.',
  evidence: 'Documented in https://git-scm.com/docs/gitattributes. Not tested on Windows.',
  check(repo, report) {
    const [first, ...others] = unpinnedScripts(repo).sort()
    if (!first) return
    report({
      file: first,
      subject: 'eol',
      message: 'No `eol=lf` covers this script, so a checkout on Windows may give it CRLF line endings.',
      related: others.map((file) => ({file, line: 1, message: 'nor this one'})),
    })
  },
  examples: [
    {
      bad: {
        ...turnedOn,
        ...hookedPlugin,
        ...hookRunning('sh "${CLAUDE_PLUGIN_ROOT}/hooks/greet.sh"'),
        'hooks/greet.sh': 'echo Ready.\n',
      },
      good: {'.gitattributes': '*.sh text eol=lf\n'},
    },
  ],
})
