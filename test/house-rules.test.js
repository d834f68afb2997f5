import {existsSync} from 'node:fs'
import {join} from 'node:path'
import {expect, test} from 'vitest'
import {fileRule, testRule} from '../src/rule.ts'
import {A, B, fixed, found, json, skill} from './support/files.js'
import {checkout, repo} from './support/repos.js'

const configured = (config, files) => ({
  [A]: skill('Use oldName.', 'a'),
  [B]: skill('Use old-name.', 'b'),
  'fable-lint.json': json(config),
  ...files,
})

test.each([
  [{banned: [{terms: ['old'], files: ['skills/a', 'README.md']}]}, ['banned-term README.md:1', `banned-term ${A}:6`]],
  [{banned: [{terms: ['old-name', 'nam']}]}, [`banned-term ${B}:6`]],
  [{required: [{files: ['skills/*/SKILL.md'], phrases: ['Use  old-name']}]}, [`required-phrase ${A}:1`]],
  [{required: [{files: ['gone.md'], phrases: ['x']}]}, ['required-phrase fable-lint.json:5']],
  [
    {
      budgets: [
        {files: ['skills/*/SKILL.md', 'README.md'], bytes: 3},
        {files: [B], bytes: 999},
      ],
    },
    ['byte-budget README.md:1', `byte-budget ${A}:1`],
  ],
])('%j', async (config, expected) => {
  expect(await found(configured(config, {'README.md': 'The old way.'}))).toEqual(expected)
})

test('a fix does not push a file over its budget', async () => {
  const text = skill('Draft.', 'a', 'description: Use when: asked')
  expect((await fixed(configured({budgets: [{files: [A], bytes: text.length}]}, {[A]: text})))[A]).toBe(text)
})

const installed = {
  '.gitignore': 'node_modules\n',
  'node_modules/fable-lint': {link: checkout},
  'node_modules/remark-lint-no-heading-punctuation': {
    link: join(checkout, 'node_modules/remark-lint-no-heading-punctuation'),
  },
}
const local = (word) => `import {writeFileSync} from 'node:fs'
  import {fileRule} from 'fable-lint/rule'
  writeFileSync('../ran', '')
  export default fileRule({name: 'no-word', severity: 'error', summary: 'No word.',
    check: ({text}, report) => text.includes('${word}') && report({at: text.indexOf('${word}'), message: 'Found.'})})`

test('a local rule runs, is configured like any other, and is never answered from the cache', () => {
  const project = repo(
    configured({plugins: ['./rule.mjs'], rules: {'no-word': 'warning'}}, {...installed, 'rule.mjs': local('oldName')}),
  )
  expect([project.found('--no-plugins'), existsSync(project.path('../ran'))]).toEqual([[], false])
  expect([project.found(), project.cli().status]).toEqual([[`no-word ${A}:6`], 0])
  expect(project.write({'rule.mjs': local('old-name')}).found()).toEqual([`no-word ${B}:6`])
})

test('a remark-lint rule runs with its options, and obeys our comments', () => {
  const body = '# One?\n\n# Two!\n\n<!--lint ignore no-heading-punctuation-->\n\n# Three!'
  const project = repo(
    configured({plugins: [['remark-lint-no-heading-punctuation', '!']]}, {...installed, [A]: skill(body, 'a')}),
  )
  expect(project.found()).toEqual([`no-heading-punctuation ${A}:8`])
})

test.each([
  [null, 'Cannot find module'],
  ['export default 1', 'neither a rule'],
  ["export default {scope: 'repo', name: 'gate-stub', check() {}}", 'exists already'],
  ["export default {scope: 'repo', name: 'mine', check() { throw new Error('oh') }}", 'mine crashed: oh'],
])('the plugin %j ends the run with its cause', (code, cause) => {
  const project = repo(configured({plugins: ['./rule.mjs']}, code ? {'rule.mjs': code} : {}))
  expect(project.cli()).toMatchObject({status: 2, stderr: expect.stringContaining(cause)})
})

test('the rule tester passes a rule that does what its examples say, and no other', async () => {
  const examples = [{bad: {[A]: skill('TODO', 'a')}, good: {[A]: skill('Done.', 'a')}}]
  const rule = (check) => fileRule({name: 'no-todo', severity: 'error', summary: 'No TODO.', check, examples})
  expect(await testRule(rule(({text}, report) => text.includes('TODO') && report({message: 'TODO'})))).toMatchObject([
    [{file: A}],
  ])
  await expect(testRule(rule(() => {}))).rejects.toThrow('draw no finding')
  await expect(testRule(rule((_, report) => report({message: 'Always.'})))).rejects.toThrow('good files draw')
})
