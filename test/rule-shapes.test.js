// Holds the tables of docs/linter/api.md to what a rule really gets.
import {readFileSync} from 'node:fs'
import {expect, test} from 'vitest'
import {parseConfig} from '../src/lint/config/parse.ts'
import {runInMemory} from '../src/lint/engine/in-memory.ts'
import {fileRule, repoRule} from '../src/rule-api.ts'
import {A, json, skill} from './support/files.js'
import {repo as project} from './support/repos.js'

const page = (name) => readFileSync(new URL(`../docs/linter/${name}.md`, import.meta.url), 'utf8')
const script = 'skills/a/scripts/run.sh'
const files = {
  '.claude-plugin/plugin.json': json({name: 'kit'}),
  [A]: skill('Run `sh scripts/run.sh`.', 'a'),
  [script]: '#!/bin/sh\necho TODO\n',
  'hooks/start.sh': '#!/bin/sh\necho TODO\n',
}

async function given() {
  const seen = {}
  const keep = (name) => (value) => Object.assign(seen, {[name]: value})
  await runInMemory(files, [
    fileRule({name: 'file', severity: 'error', summary: '', check: keep('file')}),
    repoRule({name: 'repo', severity: 'error', summary: '', check: keep('repo')}),
  ])
  const {file, repo} = seen
  const {frontmatter} = file
  const [field, document] = [frontmatter.fields[0], repo.documents.get(A)]
  return {file, frontmatter, field, repo, skill: repo.skills[0], document, plugin: repo.plugins[0]}
}

const typeOf = (value) => (Array.isArray(value) ? 'array' : value instanceof Map ? 'Map' : typeof value)

test.each(['file', 'frontmatter', 'field', 'repo', 'skill', 'document', 'plugin'])(
  '`%s` has each documented property, of its type',
  async (name) => {
    const section = page('api').split(`### \`${name}\`\n`)[1].split('\n#')[0]
    const rows = [...section.matchAll(/^\| `(\w+)` +\| (\w+)/gm)].map(([, key, type]) => [key, type])
    const shape = (await given())[name]
    expect(rows.length).toBeGreaterThan(4)
    expect(rows.map(([key, type]) => [key, type === 'any' && key in shape ? type : typeOf(shape[key])])).toEqual(rows)
  },
)

test('the properties mean what the page says', async () => {
  const {file, field, repo, skill, document, plugin} = await given()
  expect([field.key, field.value, file.text.slice(field.keyStart, field.end)]).toEqual(['name', 'a', 'name: a'])
  expect([skill.name, skill.folder, skill.path, file.skillName]).toEqual(['a', 'skills/a', A, 'a'])
  expect(skill.main).toBe(document)
  expect(plugin.documents.map(({path}) => path)).toEqual([A, script, 'hooks/start.sh'])
  expect(plugin.manifests).toMatchObject([{path: '.claude-plugin/plugin.json', host: 'claude', json: {name: 'kit'}}])
  expect([repo.entries.get(A).mode, repo.text(script), repo.text('gone')]).toEqual(['file', files[script], undefined])
})

test.each([
  ["kinds: ['script'],", ['mine hooks/start.sh:2', `mine ${script}:2`]],
  ['', [`mine ${A}:6`]],
])("a plugin's file rule sees the kinds that it asks for: %j", (kinds, expected) => {
  const rule = `export default {scope: 'file', name: 'mine', ${kinds}
    check: ({text}, report) => report({at: text.search(/TODO|Run/), message: 'Seen.'})}`
  const found = project({...files, 'rule.mjs': rule, 'fable-lint.json': json({plugins: ['./rule.mjs']})}).found()
  expect(found.filter((item) => item.startsWith('mine'))).toEqual(expected)
})

test.each(['config', 'house-rules'])('each config in docs/linter/%s.md is valid', (name) => {
  const samples = [...page(name).matchAll(/^```jsonc?\n([^`]*)^```/gm)]
  expect(samples.length).toBeGreaterThan(0)
  for (const [, text] of samples) expect(() => parseConfig(text, name)).not.toThrow()
})
