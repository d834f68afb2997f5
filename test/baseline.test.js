import {expect, test} from 'vitest'
import {A, gated, json, skill, stub} from './support/files.js'
import {repo} from './support/repos.js'

const name = 'fable-lint.baseline.json'
const saying = (text) => ({[A]: skill(`${stub}\n${text}`, 'a')})
function accepted(files) {
  const project = repo({...gated, ...files})
  expect(project.cli('baseline').status).toBe(0)
  return project
}

test('only new findings fail, wherever the old ones move', () => {
  const project = accepted(saying('Ask Fable.'))
  expect(project.write({[A]: saying('\nMore.\n\n  Ask Fable.')[A].replaceAll('\n', '\r\n')}).found()).toEqual([])
  expect(project.write(saying('Tell Fable.\nAsk Fable.\nAsk Fable.')).found()).toEqual([
    `no-gated-term ${A}:8`,
    `no-gated-term ${A}:10`,
  ])
})

test('under --staged the baseline comes from the index', () => {
  const project = accepted(saying('Ask Fable.'))
  expect(project.cli('--staged').status).toBe(1)
  project.git('add', name)
  expect(project.cli('--staged').status).toBe(0)
})

test('an entry that is no longer needed is reported, and pruning accepts nothing new', () => {
  const project = accepted(saying('Ask Fable.')).write(saying('Tell Fable.'))
  expect(project.found()).toEqual([`stale-baseline ${name}:4`, `no-gated-term ${A}:8`])
  project.cli('baseline', '--prune')
  expect(project.found()).toEqual([`no-gated-term ${A}:8`])
})

test('a file over its budget stays accepted as it is edited', () => {
  const project = accepted({'fable-lint.json': json({budgets: [{files: [A], bytes: 10}]})})
  expect(project.write(saying('\nMore.')).found()).toEqual([])
})

test('a stored baseline of format version 1 keeps its meaning', () => {
  const findings = [{file: A, rule: 'no-gated-term', fingerprint: 'b2124686b80f8b9a'}]
  expect(repo({...gated, ...saying('Ask Fable.'), [name]: json({version: 1, findings})}).found()).toEqual([])
})

test.each([
  ['{"version": 3, "findings": []}', 'format version is 3'],
  ['{\n<<<<<<< HEAD\n', 'merge conflict'],
  ['{"version": 1, "findings": [{}]}', 'fingerprint'],
])('%j is refused, and left as it is', (text, cause) => {
  const project = repo({...gated, [name]: text})
  expect([project.cli('baseline'), project.read(name)]).toMatchObject([
    {status: 2, stderr: expect.stringContaining(cause)},
    text,
  ])
})
