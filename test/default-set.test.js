// Which rules and findings are shown unasked, and how to ask for the others.
import {expect, test} from 'vitest'
import {readTable} from '../evals/accuracy/clones.js'
import {rules} from '../rules/index.ts'
import {hookedPlugin} from '../src/lint/sample-files.ts'
import {A, found, json, skill} from './support/files.js'
import {folder} from './support/repos.js'

const table = readTable('precision.tsv')
const leastShare = {error: 0.9, warning: 0.75}
const enoughLabels = 5

test('each level of each default rule is real often enough, where it has five labels', () => {
  const measured = table.filter(({labelled}) => labelled >= enoughLabels)
  expect(measured.length).toBeGreaterThan(20)
  expect(measured.filter(({severity, real, labelled}) => real / labelled < leastShare[severity])).toEqual([])
})

test('a default rule with fewer labels rests on a profile, on git or on the config', () => {
  const labelsOf = (name) => table.reduce((sum, {rule, labelled}) => sum + (rule === name ? Number(labelled) : 0), 0)
  const unproven = rules.filter(({name, optIn, restsOn}) => !optIn && !restsOn && labelsOf(name) < enoughLabels)
  expect(unproven.map(({name}) => name)).toEqual([])
})

const faulty = {[A]: skill('See [it](#gone) and [that](gone.md).', 'a')}

test('--rule runs one rule, opt-in or not, and --all-rules runs them all', () => {
  const project = folder(faulty)
  const [anchor, file] = [`dead-anchor ${A}:6`, `missing-file ${A}:6`]
  expect(project.found()).toEqual([file])
  expect(project.found('--rule', 'dead-anchor')).toEqual([anchor])
  expect(project.found('--rule', 'dead-anchor', '--rule', 'missing-file')).toEqual([anchor, file])
  expect(project.found('--all-rules')).toEqual([anchor, file])
  expect(project.cli('--rule', 'dead-ancor')).toMatchObject({status: 2, stderr: expect.stringContaining('dead-anchor')})
})

test('a comment or a baseline entry for an opt-in rule is not stale', async () => {
  const baseline = json({version: 1, findings: [{file: A, rule: 'dead-anchor', fingerprint: '0'}]})
  const files = {[A]: skill('<!--lint ignore dead-anchor-->\n\nDraft.', 'a'), 'fable-lint.baseline.json': baseline}
  expect(await found(files)).toEqual([])
})

test.each([
  [{}, []],
  [{'fable-lint.json': json({platforms: ['windows']})}, ['windows-path docs/aux.md:1']],
  [{'install.ps1': 'echo\n'}, ['windows-path docs/aux.md:1']],
  [{'install.ps1': 'echo\n', 'fable-lint.json': json({platforms: ['linux']})}, []],
])('Windows counts by `platforms`, or else where the repo shows that it cares: %j', async (files, expected) => {
  expect(await found({...hookedPlugin, [A]: skill('Draft.', 'a'), 'docs/aux.md': '', ...files})).toEqual(expected)
})
