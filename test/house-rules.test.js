import {existsSync} from 'node:fs'
import {join} from 'node:path'
import {expect, test} from 'vitest'
import {rules} from '../rules/index.ts'
import {plannedFixes} from '../src/lint/engine/fix.ts'
import {runInMemory} from '../src/lint/engine/in-memory.ts'
import {fileRule, testRule} from '../src/rule-api.ts'
import {A, B, findings, fixed, found, json, skill} from './support/files.js'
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

const messages = async (config, files, options) =>
  (await findings(configured(config, files), options)).map(({file, line, message}) => `${file}:${line} ${message}`)

test.each([
  ['LF', (text) => text],
  ['CRLF and a byte order mark', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
])('patterns find the same in any text file with %s', async (_, saved) => {
  const files = ['Makefile']
  const config = {
    banned: [{patterns: ['python3\\s+-c', '(?i)^END\\n', 'x*$(?<=y)', '\\p{Lu}'], files}],
    required: [{patterns: ['^all:\\n\\t'], files}],
  }
  const all = await findings(configured(config, {Makefile: saved('all:\n\tpython3 -c a; python3 -c b\nend\nÉy\n')}))
  expect(all.map(({line, column, message}) => `${line}:${column} ${message}`)).toEqual([
    '2:2 `python3 -c` matches the banned pattern `python3\\s+-c`.',
    '3:1 `end` matches the banned pattern `(?i)^END\\n`.',
    '4:1 `É` matches the banned pattern `\\p{Lu}`.',
    '4:3 This line matches the banned pattern `x*$(?<=y)`.',
  ])
})

test.each([
  [{phrases: ['two', 'one'], patterns: ['t.o', 'o.e']}, []],
  [{phrases: ['one', 'two', 'three'], ordered: true}, []],
  [{phrases: ['three', 'two'], ordered: true}, []],
  [{phrases: ['two', 'one'], ordered: true}, ['phrase `one` has to come after `two`']],
  [
    {patterns: ['t.o', 'f.ur', 'o.e'], ordered: true},
    ['pattern `f.ur` is missing', 'pattern `o.e` has to come after `t.o`'],
  ],
])('required %j', async (entry, expected) => {
  expect(await messages({required: [{files: ['a.txt'], ...entry}]}, {'a.txt': 'one two three two'})).toEqual(
    expected.map((text) => `a.txt:1 The required ${text}.`),
  )
})

test('a banned path is reported while a file lies there, and only then', async () => {
  const config = {banned: [{paths: ['old/**', 'gone.md', '!old/keep.md']}]}
  expect(await found(configured(config, {'old/a.png': 'x', 'old/keep.md': 'x'}))).toEqual(['banned-path old/a.png:1'])
})

test.each([
  [{banned: [{terms: ['x'], files: ['gone']}]}, 'banned-term?'],
  [{budgets: [{files: ['gone'], bytes: 1}]}, 'byte-budget'],
  [{fields: [{files: ['gone'], key: 'a'}]}, 'field-value'],
  [{fields: [{files: ['*.txt'], key: 'a'}]}, 'field-value'],
  [{same: [{values: ['gone#/a']}]}, 'same-value'],
  [{same: [{values: ['*.json#/nowhere']}]}, 'same-value'],
])('%j guards nothing, and is reported', async (config, rule) => {
  const files = configured(config, {'fable-lint.json': JSON.stringify(config), 'a.txt': 'a'})
  expect(await found(files)).toEqual([`${rule} fable-lint.json:1`])
})

test.each([
  [{banned: [{patterns: ['a', '(']}]}, ':6: `(` is not a valid pattern: Unterminated group.'],
  [{required: [{patterns: ['['], files: [A]}]}, ':5: `[` is not a valid pattern'],
  [{fields: [{pattern: '*', key: 'a', files: [A]}]}, ':4: `*` is not a valid pattern'],
  [{banned: [{hint: 'a'}]}, ':3: a banned entry needs'],
  [{banned: [{paths: ['a'], files: ['b']}]}, ':3: `files` narrows'],
  [{required: [{files: [A]}]}, ':3: a required entry needs'],
  [{fields: [{files: [A], key: 'a', absent: true, equals: null}]}, ':3: a field that is `absent`'],
  [{same: [{values: ['package.json']}]}, ':5: `package.json` needs a path and a JSON pointer'],
])('%j is refused at its line', async (config, message) => {
  await expect(found(configured(config))).rejects.toThrow(`fable-lint.json${message}`)
})

const runaway = '(a+)+$'
test.each([
  {banned: [{files: ['a.json'], patterns: [runaway]}]},
  {required: [{files: ['a.json'], patterns: [runaway]}]},
  {fields: [{files: ['a.json'], key: 'a', pattern: runaway}]},
])('a pattern that runs away is stopped and named: %j', async (config) => {
  await expect(found(configured(config, {'a.json': json({a: `${'a'.repeat(60)}!`})}))).rejects.toThrow(
    /^The config's pattern `\(a\+\)\+\$` was stopped after 2 seconds on a.json/,
  )
})

const data = {
  'a.json': json({list: [{id: 1}, {}], 'a/b': {on: null}}),
  'a.yaml': 'top:\n  inner: x\n',
  'a.md': '---\nnote: >\n  Ends here.\n---\n',
  'bad.json': '{\n"a" 1}',
}
test.each([
  ['skills', {key: 'name', pattern: '^a$'}, [`${B}:2 \`name\` is \`"b"\`, which does not match \`^a$\`.`]],
  [A, {key: 'name', oneOf: ['x', 'y']}, [`${A}:2 \`name\` is \`"a"\`, and has to be one of \`"x"\`, \`"y"\`.`]],
  [A, {key: 'name', absent: true}, [`${A}:2 \`name\` may not be set here.`]],
  [A, {key: 'constructor', absent: true}, []],
  [A, {key: 'license'}, [`${A}:1 \`license\` is missing.`]],
  ['a.md', {key: 'note', pattern: '\\.$'}, []],
  ['a.json', {key: '/a~1b', equals: {on: null}}, []],
  ['a.json', {key: '/list/*/id', equals: 1}, ['a.json:6 `/list/*/id` is missing.']],
  ['a.yaml', {key: 'top.inner', equals: 'y'}, ['a.yaml:2 `top.inner` is `"x"`, and has to be `"y"`.']],
  ['bad.json', {key: 'a', absent: true}, ['bad.json:2 `a` cannot be read from this file: colon expected.']],
])('fields in %s: %j', async (file, entry, expected) => {
  expect(await messages({fields: [{files: [file], ...entry}]}, data)).toEqual(expected)
})

const same = {same: [{values: ['a.json#/v', '**/meta.json#/v', '!skip']}]}
const versions = (a, b, c) => ({
  'a.json': json({v: a}),
  'b/meta.json': `\uFEFF{\r\n\t// Kept.\r\n\t"v" :  ${JSON.stringify(b)}, "w": 1\r\n}`,
  ...(c && {'c/meta.json': json({v: c})}),
  'd/meta.json': '{}',
  'skip/meta.json': json({v: 'skipped'}),
  'test/fixtures/meta.json': json({v: 'sample'}),
})
async function aligned(before, files) {
  const run = await runInMemory(configured(same, files), rules, {before})
  return {...files, ...Object.fromEntries(plannedFixes(run).map(({path, content}) => [path, String(content)]))}
}

test('values that differ are one finding, on the odd one out', async () => {
  expect(await messages(same, versions('1', '1', '1'))).toEqual([])
  expect(await messages(same, versions('2', '1', '1'))).toEqual([
    'a.json:2 `/v` is `"2"` here, but `"1"` in b/meta.json.',
  ])
  const [finding, ...rest] = await findings(configured(same, versions('1', '2', '3')))
  expect([finding.file, finding.related.map(({file}) => file), rest]).toEqual([
    'b/meta.json',
    ['a.json', 'c/meta.json'],
    [],
  ])
  expect(await messages(same, versions(undefined, '1', '1'))).toEqual([
    'a.json:1 `/v` is missing, so it is not compared.',
  ])
})

test('the one value that changed is spliced into the others', async () => {
  expect(await aligned(versions('1', '1', '1'), versions('2', '1', '1'))).toEqual(versions('2', '2', '2'))
  expect(await aligned(versions(['a'], ['a'], ['a']), versions(['a'], ['b', 'c'], ['a']))).toEqual(
    versions(['b', 'c'], ['b', 'c'], ['b', 'c']),
  )
})

test.each([
  ['two changed', versions('1', '1', '1'), versions('2', '3', '1')],
  ['none changed', versions('2', '1', '1'), versions('2', '1', '1')],
  ['a new file differs', versions('1', '1'), versions('2', '1', '3')],
  ['there is no commit', undefined, versions('2', '1', '1')],
])('no value is overwritten when %s', async (_, before, files) => {
  expect(await aligned(before, files)).toEqual(files)
})
