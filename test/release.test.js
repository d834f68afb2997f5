import {existsSync, readFileSync} from 'node:fs'
import {expect, test} from 'vitest'
import {A, B, json, skill} from './support/files.js'
import {at, repo} from './support/repos.js'

const manifest = '.claude-plugin/plugin.json'
const version = (value) => ({[manifest]: json({name: 'kit', version: value})})
const found = (project, ...args) =>
  JSON.parse(project.cli('release', '--format', 'json', ...args).stdout).findings.map(
    ({rule, related}) => `${rule} ${related.map(({file}) => file)}`,
  )

function released(files) {
  const project = repo({...version('1.0.0'), [A]: skill('One.', 'a'), [B]: skill('One.', 'b'), ...files})
  project.git('tag', 'v1')
  return project
}

test.each([
  ['an edit', {[A]: skill('Two.', 'a')}, [`version-bump ${A}`]],
  ['a deleted skill', {'skills/b': null}, [`version-bump ${B}`]],
  ['an edit with a bump', {[A]: skill('Two.', 'a'), ...version('1.0.1')}, []],
  ['a change to what no host loads', {'README.md': 'More.'}, []],
])('%s since the last tag', (_, files, expected) => {
  const project = released().write(files)
  expect(found(project)).toEqual(expected)
  expect(found(project.commit())).toEqual(expected)
  project.git('tag', 'v2')
  expect([found(project), found(project, '--since', 'v2'), project.found()]).toEqual([expected, [], []])
})

test('with no tag it says what was not checked, and a shallow clone is refused', () => {
  const project = repo({[A]: skill('One.', 'a')}).commit()
  expect(project.cli('release')).toMatchObject({status: 0, stderr: expect.stringContaining('no earlier tag')})
  project.git('clone', '-q', '--depth=1', `file://${project.root}`, '../shallow')
  expect(at(project.path('../shallow')).cli('release')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('shallow'),
  })
})

test.each([
  [{files: ['skills']}, {}, [`npm-tarball ${manifest}`]],
  [{}, {'.npmignore': 'skills/b\n'}, [`npm-tarball ${B}`]],
  [{files: ['skills', '.claude-plugin']}, {}, []],
  [{files: [], private: true}, {}, []],
])('the tarball of %j is checked without running its scripts', (fields, files, expected) => {
  const scripts = {prepare: 'touch ran', prepack: 'touch ran'}
  const project = released({...files, 'package.json': json({name: 'kit', version: '1.0.0', scripts, ...fields})})
  expect([found(project), existsSync(project.path('ran'))]).toEqual([expected, false])
})

const edit = (text) => ({[A]: skill(text, 'a')})
const named = (value, more) => json({name: 'kit', version: value, ...more})

test.each([
  ['kit-v1.0.0', 'marketplace-v1.0.4', {}],
  ['kit@1.0.0', 'v7.0.0', {}],
  ['v1.0.0', 'cli-v1.0.0', {}],
  ['plugin/1.0.0', 'cli-v2.0.0', {}],
  ['stable-7', 'kit-v1.0.0', {'fable-lint.json': json({release: {tags: 'stable-*'}})}],
])('the release is %s, and the later %s does not hide a missing bump', (own, other, config) => {
  const project = repo({...version('1.0.0'), ...edit('One.'), ...config})
  project.git('tag', own)
  project.write(edit('Two.')).commit().git('tag', other)
  project.write({'README.md': 'More.'})
  expect(found(project)).toEqual([`version-bump ${A}`])
})

const please = (packages) => ({'.github/release-please-config.json': json({packages})})
test.each([
  [please({'.': {'extra-files': [{type: 'json', path: manifest}]}}), 'release-please'],
  [{'.changeset/config.json': '{}', 'package.json': named('1.0.0', {private: true})}, 'changesets'],
  [please({cli: {}}), undefined],
  [{'.changeset/config.json': '{}', 'cli/package.json': json({name: 'cli', version: '1.0.0'})}, undefined],
])('a bump is asked for unless a tool owns this version (%#)', (files, owner) => {
  const project = released(files).write(edit('Two.'))
  expect(found(project)).toEqual(owner ? [] : [`version-bump ${A}`])
  expect(/^\S+(?= raises)/.exec(project.cli('release').stderr)?.[0]).toBe(owner)
})

const elsewhere = (value) => ({
  'package.json': `\uFEFF{\r\n\t"name": "kit", "private": true,\r\n\t"version": "${value}"\r\n}\r\n`,
  'plugin.json': named(value),
  '.kimi-plugin/plugin.json': named(value),
  '.omp-plugin/marketplace.json': json({plugins: [{name: 'kit', source: './', version: value}]}),
})
const drifts = (project, ...args) =>
  JSON.parse(project.cli(...args, '--format', 'json').stdout)
    .findings.filter(({rule}) => rule === 'plugin-version')
    .map(({severity, related}) => [severity, related.length])

test('versions left behind are one finding, which stops a release, and --fix aligns them', () => {
  const project = released(elsewhere('1.0.0')).write(version('1.1.0'))
  expect([drifts(project), drifts(project, 'release')]).toEqual([[['warning', 4]], [['error', 4]]])
  project.cli('--fix')
  for (const [path, text] of Object.entries(elsewhere('1.1.0')))
    expect(readFileSync(project.path(path), 'utf8')).toBe(text)
})

test.each([
  ['two versions changed', elsewhere('1.0.0'), {...version('1.1.0'), 'plugin.json': named('1.2.0')}],
  ['a package has its own numbers', {'package.json': named('5.0.0')}, {'package.json': named('5.1.0')}],
])('--fix changes nothing where %s', (_, before, after) => {
  const project = released(before).write(after)
  const diff = project.git('diff')
  project.cli('--fix')
  expect([project.git('diff'), drifts(project, '--all-rules').length]).toEqual([diff, 1])
})

test.each([
  {'package.json': named('0.0.0', {private: true})},
  {'package.json': json({name: 'monorepo', version: '3.0.0'}), 'packages/kit/package.json': named('2.0.0')},
])("a package's version that is not the plugin's is left alone (%#)", (files) => {
  expect(drifts(released(files))).toEqual([])
})
