import {expect, test} from 'vitest'
import {bothHosts} from '../rules/shared/samples.ts'
import {A, found, json, skill} from './support/files.js'
import {cli, repo} from './support/repos.js'

const misnamed = (name) => ({[`skills/${name}/SKILL.md`]: skill('Draft.', `other-${name}`)})
const habit = Object.assign({...bothHosts}, ...[...'abcdefgh'].map(misnamed))

test('--quiet counts the warnings that it hides', () => {
  expect(repo(habit).cli('--quiet').stdout).toMatch(/^No errors in .*\n1 warning not shown, because of --quiet.\n$/)
})

test('a named file leads the finding that it is a part of', () => {
  expect(repo(habit).found('skills/h/SKILL.md')).toEqual(['skill-name skills/h/SKILL.md:2'])
})

test('a named folder includes what its links lead to', () => {
  const project = repo({
    [A]: skill('Read `references/x.md`.', 'a'),
    'skills/a/references/x.md': {link: '../../../shared/x.md'},
    'shared/x.md': 'Ask acme.',
    'fable-lint.json': json({banned: [{terms: ['acme']}], rules: {'outside-skill': 'off'}}),
  })
  for (const path of ['skills/a', 'skills/a/references/x.md'])
    expect(project.found(path)).toEqual(['banned-term shared/x.md:1'])
})

test('a named file that is not linted is said to be so', () => {
  const project = repo({[A]: skill('Draft.', 'a'), 'notes.md': 'Notes.'})
  expect(project.cli('notes.md')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Not linted.*: notes.md\n$/),
  })
})

test.each([
  ['banned-term', {banned: [{terms: ['acme']}]}],
  ['required-phrase', {required: [{files: ['skills/a/x.txt'], phrases: ['acme']}]}],
  ['block-parity', {parity: [{block: 'note', files: ['skills/**']}]}],
])('%s says that it cannot read a file', async (rule, config) => {
  const text = '# note:start\ncaf\xe9\n# note:end\n'
  const files = {[A]: skill('Draft.', 'a'), 'skills/a/x.txt': Buffer.from(text, 'latin1'), 'skills/a/y.txt': text}
  expect(await found({...files, 'fable-lint.json': json(config)})).toEqual([`${rule} skills/a/x.txt:1`])
})

test("the cache follows git's own settings", () => {
  const project = repo({[A]: skill('Run `./scripts/go.sh`.', 'a')})
  project.write({'skills/a/scripts/go.sh': {text: '#!/bin/sh\r\necho a\r\n', executable: true}})
  const withAutocrlf = (value) =>
    project
      .run(process.execPath, [cli], {
        env: {GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'core.autocrlf', GIT_CONFIG_VALUE_0: value},
      })
      .stdout.includes('CRLF')
  expect([withAutocrlf('true'), withAutocrlf('false')]).toEqual([false, true])
})

test('a reference past a limit is a warning when it is written, and is still named afterwards', () => {
  const [catalogue, large] = ['skills/a/references/all.md', 'x'.repeat(2 ** 21 + 1)]
  const made = repo({[A]: skill('Search `references/all.md`.', 'a'), [catalogue]: large})
  expect(made.found()).toEqual([])
  expect(made.cli().stdout).toContain(`Not linted: ${catalogue}: it has ${large.length} bytes`)
  expect(made.found('--rule', 'unreadable-file')).toEqual([`unreadable-file ${catalogue}:1`])
  expect(made.write({[catalogue]: `${large}x`}).found()).toEqual([`unreadable-file ${catalogue}:1`])
  const ignoring = made.write({'fable-lint.json': JSON.stringify({ignore: [catalogue]})})
  expect(ignoring.cli().stdout).not.toContain(catalogue)
})
