import {readFileSync} from 'node:fs'
import {describe, expect, test} from 'vitest'
import {rules} from '../rules/index.ts'
import {hookedPlugin, hookRunning} from '../rules/shared/samples.ts'
import {Crash, explainError} from '../src/lint/engine/crash.ts'
import {runInMemory} from '../src/lint/engine/in-memory.ts'
import {UsageError} from '../src/shared/usage-error.ts'
import {A, B, declaredTwins, fixed, gated, json, skill, stub, twins} from './support/files.js'
import {at, cli, repo} from './support/repos.js'

const [a, b] = ['skills/a/ref.md', 'skills/b/ref.md']
const script = '#!/bin/sh\necho Ready.\n'
const hooked = {
  ...hookedPlugin,
  ...hookRunning('"${CLAUDE_PLUGIN_ROOT}/hooks/greet.sh"'),
  'hooks/greet.sh': {text: script, executable: true},
}
const crlf = (text) => text.replaceAll('\n', '\r\n')

describe('hints work from the folder where they are printed', () => {
  const inPackage = (files) => Object.fromEntries(Object.entries(files).map(([path, file]) => [`my pkg/${path}`, file]))
  const faults = {
    [a]: 'mine\n',
    [b]: 'yours\n',
    'hooks/greet.sh': script,
    'skills/c/skill.md': skill('Draft.', 'c'),
    'fable-lint.baseline.json': json({version: 1, findings: [{file: a, rule: 'missing-file', fingerprint: '0'}]}),
  }
  test.each([
    ['.', ['my pkg']],
    ['my pkg/skills', ['..']],
    ['..', ['project/my pkg']],
  ])('from %s', (cwd, args) => {
    const project = repo(inPackage({...hooked, ...declaredTwins, ...faults}))
    const shell = at(project.path(cwd))
    const commands = [...shell.cli(...args).stdout.matchAll(/hint: .*[Rr]un: (.*)/g)].map((match) => match[1])
    const typed = commands.map((command) => shell.sh(command.replace('npx fable-lint', `node "${cli}"`)).status)
    expect([typed, project.found('my pkg')]).toEqual([[0, 0, 0, 0], []])
  })

  test('in a hook, from where git was called; in JSON, from the root', () => {
    const project = repo(declaredTwins).write({[a]: 'new\n'})
    const env = {GIT_PREFIX: 'skills/a/', GIT_INDEX_FILE: '.git/index'}
    expect(project.run(process.execPath, [cli], {env}).stdout).toContain('sync ../.. && git add -- ref.md ../b/ref.md')
    const [finding] = JSON.parse(at(project.path('skills')).cli('--format', 'json').stdout).findings
    expect(finding.hint).toBe(`Run: npx fable-lint sync && git add -- ${a} ${b}`)
    expect(Object.keys(finding)).toEqual([
      'rule',
      'severity',
      'file',
      'line',
      'column',
      'endLine',
      'endColumn',
      'message',
      'hint',
      'related',
    ])
  })
})

describe("git's settings change no result", () => {
  test('a sparse checkout', () => {
    const project = repo({...declaredTwins, [B]: skill('Read `ref.md` and [this](gone.md).', 'b')})
    const whole = project.found()
    project.git('sparse-checkout', 'set', 'skills/a')
    expect([whole.length, project.found()]).toEqual([1, whole])
    const command = /Run: npx fable-lint (.*)/.exec(project.write({[a]: 'new\n'}).cli().stdout)[1]
    expect([project.sh(`node "${cli}" ${command}`).status, project.git('show', `:${b}`)]).toEqual([0, 'new\n'])
  })

  test('core.autocrlf', () => {
    const project = repo({...hooked, ...declaredTwins})
    project.sh('git config core.autocrlf true; rm -r hooks skills; git checkout -q .')
    expect([project.read('hooks/greet.sh'), project.found()]).toEqual([crlf(script), []])
    project.write({[a]: crlf('new\n'), 'hooks/greet.sh': crlf(`${script}true\n`)}).sh(`touch -t 202001010000 ${b}`)
    expect([project.cli('sync').stdout, project.read(b), project.found()]).toEqual([`Updated ${b}\n`, 'new\r\n', []])
  })

  test.each([
    ['was committed', {'hooks/greet.sh': {text: crlf(script), executable: true}}],
    ['every clone gets', {'.gitattributes': '*.sh eol=crlf\n'}],
  ])('but CRLF that %s is a fault under core.autocrlf too', (_, files) => {
    const project = repo({...hooked, ...twins, ...files})
    project.sh('git config core.autocrlf true; rm -r hooks; git checkout -q .')
    expect(project.found()).toEqual(['script-mode hooks/greet.sh:1'])
    expect(project.write({'hooks/greet.sh': crlf(`${script}true\n`)}).found()).toEqual(['script-mode hooks/greet.sh:1'])
  })

  test.each(['core.trustctime false', 'core.checkStat minimal', 'core.ignoreStat true'])('%s', (setting) => {
    const project = repo({...gated, [A]: skill(`${stub}\n\nTable`, 'a')})
    const backdate = `touch -t 202001010000 ${A}`
    project.sh(`git config ${setting}; ${backdate}; git add ${A}`)
    expect(project.found()).toEqual([])
    // Git compares change times in whole seconds.
    project.sh('sleep 1.1')
    project.write({[A]: skill(`${stub}\n\nFable`, 'a')}).sh(backdate)
    expect(project.found()).toEqual([expect.stringContaining('no-gated-term')])
  })
})

test.each(['\n', '\r\n', ' \n\n', '# A comment\n'])('late frontmatter that opens with %j is fixed', async (gap) => {
  const text = skill('Draft.', 'a').replace('---\n', `---\n${gap}`)
  expect(await fixed({[A]: `\n${text}`})).toEqual({[A]: text})
})

test('a Latin-1 byte does not hide CRLF, and --fix does not garble it', () => {
  const bytes = Buffer.from(crlf('#!/bin/sh\necho caf\xe9\n'), 'latin1')
  const project = repo({...hooked, ...twins}).write({'hooks/greet.sh': bytes})
  expect(project.found('--fix')).toEqual(['script-mode hooks/greet.sh:1'])
  expect(readFileSync(project.path('hooks/greet.sh'))).toEqual(bytes)
})

describe('an internal fault', () => {
  const broken = (scope, check) => ({name: 'skill-file', severity: 'error', kinds: ['skill'], scope, check})
  const explained = (rule, env = {}) => runInMemory(twins, [rule]).catch((error) => explainError(error, rules, env))

  test.each([
    [A, broken('file', (file) => file.no.such)],
    [B, broken('repo', (model) => model.text(B).no.such)],
  ])('names %s, says that it is ours, and how to get the stack', async (path, rule) => {
    expect((await explained(rule)).split('\n')).toEqual([
      expect.stringContaining(`The rule skill-file crashed on ${path}: `),
      'This is a bug in fable-lint, not a fault in your files.',
      expect.stringContaining('FABLE_LINT_DEBUG=1'),
    ])
    expect(await explained(rule, {FABLE_LINT_DEBUG: '1'})).toMatch(/at .*any-checkout/)
  })

  test("is told apart from a plugin's and from the user's", () => {
    expect(explainError(new Crash('oh', {rule: 'theirs'}), rules, {})).toContain('a bug in the plugin')
    expect(explainError(new UsageError('No such file.'), rules, {})).toBe('No such file.')
  })
})
