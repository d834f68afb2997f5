import {readdirSync, readFileSync, statSync} from 'node:fs'
import {expect, test} from 'vitest'
import {A, B, block, declaredTwins, gated, gatedText, json, skill, twins} from './support/files.js'
import {folder, repo} from './support/repos.js'

const [a, b] = ['skills/a/ref.md', 'skills/b/ref.md']
const sourced = {...twins, 'fable-lint.json': json({parity: [{files: ['skills/*/ref.md'], source: a}]})}

test('copies the edited twin over the other', () => {
  const project = repo(twins).write({[b]: 'new'})
  expect([project.cli('sync', '--dry-run').stdout, project.read(a)]).toEqual([`Would update ${a}\n`, twins[a]])
  expect([project.cli('sync').stdout, project.read(a), project.found()]).toEqual([`Updated ${a}\n`, 'new', []])
})

test('changes nothing at all when two copies were edited differently', () => {
  const project = repo({...declaredTwins, 'skills/a/x.txt': 'same', 'skills/b/x.txt': 'same'}).write({
    [a]: 'mine',
    [b]: 'yours',
    'skills/a/x.txt': 'new',
  })
  const before = project.git('diff')
  expect(project.cli('sync')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`${a} and ${b} were edited differently`),
  })
  expect(project.git('diff')).toBe(before)
})

test('--from settles it, and keeps the text that it replaces', () => {
  const project = repo(declaredTwins).write({[a]: 'mine', [b]: 'yours'})
  const kept = /kept in (.*)/.exec(project.cli('sync', '--from', a).stdout)[1]
  expect([project.read(b), readFileSync(`${kept}/${b}`, 'utf8')]).toEqual(['mine', 'yours'])
})

test('the source leads, but never over an uncommitted edit', () => {
  const project = repo(sourced).write({[b]: 'edit'})
  expect([project.cli('sync').status, project.cli('--fix').status, project.read(b)]).toEqual([1, 1, 'edit'])
  project.commit()
  expect([project.cli('--fix').status, project.read(b)]).toEqual([0, twins[a]])
})

test('restores a deleted gated copy and carries the mode', () => {
  const project = repo(gated).write({
    'skills/b/references/deep.md': null,
    'skills/a/references/deep.md': {text: gatedText, executable: true},
  })
  project.cli('sync')
  expect([project.found(), statSync(project.path('skills/b/references/deep.md')).mode & 0o100]).toEqual([[], 0o100])
})

test('replaces a block alone, in the line endings of its file', () => {
  const windows = (text) => skill(`🙂 Keep.\n\n${block(text)}`, 'b').replaceAll('\n', '\r\n')
  const project = repo({[A]: skill(block('old'), 'a'), [B]: windows('old')}).write({
    [A]: skill(block('new\ntext'), 'a'),
  })
  project.cli('sync')
  expect(project.read(B)).toBe(windows('new\ntext'))
})

test('never writes through a link out of the repo', () => {
  const outside = folder()
  const config = json({parity: [{files: [a, b, 'out/ref.md', '../ref.md']}]})
  const project = repo({...twins, 'fable-lint.json': config, out: {link: outside.root}}).write({[a]: 'new'})
  project.cli('sync')
  expect([readdirSync(outside.root), readdirSync(project.path('..')), project.read(b)]).toEqual([
    [],
    ['project'],
    'new',
  ])
})
