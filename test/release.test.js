import {existsSync} from 'node:fs'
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
