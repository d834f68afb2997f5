import {readdirSync, readFileSync} from 'node:fs'
import {expect, test} from 'vitest'
import {skillGates} from '../../src/stepwise/workflow/gates/skill-gates.ts'
import {registry} from '../../src/stepwise/workflow/routing/registry.ts'
import {clearWork, riskyPart, route} from '../../src/stepwise/workflow/routing/route.ts'
import {A, findings, json, skill} from '../support/files.js'

test.each([
  ['Can you implement OAuth login?', 'execute heavy'],
  ['Could we drop the orders table?', 'execute heavy'],
  ['migrate our database over to MariaDB', 'execute heavy'],
  ['who is the author of this file', 'discover light'],
  ['thank you, that fixed it!', 'stepwise light'],
  ['add a cache in front of the price lookups', 'execute standard'],
  ['add a filter by tag', 'execute standard'],
  ['use dependency injection for the mailer', 'execute standard'],
  ['fix the leak in the memory pool', 'tdd standard'],
  ['how does login work here?', 'discover light'],
  ['Don’t release yet, just run the tests', 'verify light'],
  ['Rename the helper without touching auth', 'execute standard'],
  ['find out why it crashes and fix it', 'tdd standard'],
  ['commit this', 'stepwise light'],
  ['add an export and commit it', 'execute standard'],
  ['update plan.md', 'execute standard'],
  ['Fix the typo in the login page', 'execute light'],
  ['Explain this:\n```\ndeploy to prod\n```', 'discover light'],
])('%j is %s', (text, expected) => {
  const {skill, grade, reasons} = route(text)
  expect([`${skill} ${grade}`, reasons.length > 0]).toEqual([expected, true])
})

test.each([
  ['Add a CSV export', true],
  ['Can you implement OAuth login?', true],
  ['gracias', false],
  ['¿Cómo funciona el login?', false],
  ['corrige la errata del título', false],
  ['ありがとう', false],
  ['how would you add a days unit?', false],
  ['Plan the move to OAuth', false],
  ['add a comment above parse', false],
])('%j is clearly work: %s', (text, expected) => {
  expect(!!clearWork(text)).toBe(expected)
})

test('a path is risky by whole words', () => {
  const paths = [
    'src/auth/a.ts',
    'src/userLogin.ts',
    'db/migrations/1.sql',
    '.env.local',
    'src/author.ts',
    'docs/auth.md',
  ]
  expect(paths.map(riskyPart)).toEqual(['auth', 'login', 'migrations', '.env', undefined, undefined])
})

test('the registry lists every lifecycle skill, and each of its gates has a check', () => {
  const {skills, gates} = registry()
  expect(skills.map((item) => item.skill).sort()).toEqual(
    readdirSync('skills').filter((name) => name.startsWith('step')),
  )
  expect(Object.keys(gates).sort()).toEqual(Object.keys(skillGates).sort())
  for (const item of skills.filter(({id}) => id !== 'stepwise'))
    expect(readFileSync('skills/stepwise/SKILL.md', 'utf8')).toContain(`\`references/${item.skill}.md\``)
})

test('the lint rule finds each fault of a registry, and leaves other files of that name alone', async () => {
  const messages = async (data) =>
    (
      await findings(
        {[A]: skill('Draft.', 'a'), 'skills/a/registry.json': json(data)},
        {config: {rules: {'skill-registry': 'error'}}},
      )
    ).map(({message}) => message)
  const skills = [
    {id: 'a', pack: 'core', gates: ['green'], fallback: 'z', next: ['a'], parallelSafe: 'yes'},
    {id: 'a', fallback: null},
    {id: 'b'},
  ]
  expect(await messages({schemaVersion: 2, entry: 'x', packs: {}, gates: {}, skills})).toEqual(
    [
      '"x" names no skill',
      '"core" names no pack',
      '"green" names no gate',
      '"z" names no skill',
      'parallelSafe',
      'id of its own',
      'no skill `b`',
    ].map((text) => expect.stringContaining(text)),
  )
  expect(await messages({skills})).toEqual([])
})
