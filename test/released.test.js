// first-release.json was written by the first release: its names, and its baseline for a small repo. Never update it.
import {readFileSync} from 'node:fs'
import {expect, test} from 'vitest'
import * as index from '../src/index.ts'
import {runInMemory} from '../src/lint/engine/in-memory.ts'
import * as remark from '../src/remark.ts'
import * as rule from '../src/rule-api.ts'
import {repo} from './support/repos.js'

const released = JSON.parse(readFileSync(new URL('support/first-release.json', import.meta.url), 'utf8'))
const {kit} = rule
const typesIn = (module) => Object.fromEntries(Object.entries(module).map(([name, value]) => [name, typeof value]))

test('every released name is still exported', () => {
  expect(typesIn(index)).toMatchObject({lint: 'function'})
  expect(typesIn(rule)).toMatchObject({fileRule: 'function', repoRule: 'function', testRule: 'function'})
  expect(typesIn(remark)).toMatchObject({default: 'object', noGatedTerm: 'function', rules: 'object'})
  expect(typesIn(kit)).toMatchObject(released.kit)
  expect(released.samples.filter((name) => !(name in kit.sample))).toEqual([])
  expect(released.remarkRules.filter((name) => !remark.rules[name])).toEqual([])
})

test('the helpers of `kit` take their released arguments', async () => {
  const {repo: model} = await runInMemory(released.files, [])
  const [group] = model.copyGroups
  expect(kit.repairHint(group, group.copies[1])).toContain(
    'npx fable-lint sync --from skills/b/style.md && git add -- skills/a/style.md skills/b/style.md',
  )
  expect(kit.repairHint({...group, source: 'skills/a/style.md'})).toBe(
    'Run: npx fable-lint sync && git add -- skills/a/style.md skills/b/style.md',
  )
  expect(kit.driftReports(model, group).map(({file}) => file)).toEqual(['skills/b/style.md'])
  expect(kit.filesNamed(model, ['hooks/*.sh'], [])).toEqual({paths: ['hooks/a.sh'], faults: []})
  expect(kit.hookCommands(model.plugins[0]).at(-1)).toMatchObject({
    path: 'hooks/hooks.json',
    cursor: false,
    keys: ['hooks', 'Stop', 0, 'hooks', 2, 'command'],
    command: 'sh hooks/a.sh',
    words: [
      {start: 0, text: 'sh', unquoted: 'sh', role: 'program'},
      {start: 3, text: 'hooks/a.sh', unquoted: 'hooks/a.sh', role: 'script'},
    ],
  })
})

test('a baseline of the first release still accepts its findings', () => {
  const project = repo(released.files)
  const accepted = new Set(released.baseline.findings.map(({rule, file}) => `${rule} ${file}`))
  const foundAgain = () =>
    project
      .found('--all-rules')
      .map((finding) => finding.replace(/:\d+$/, ''))
      .filter((key) => accepted.has(key))
  // These were false alarms: a plugin that is installed whole, and a fence that swallows one line.
  const corrected = ['outside-skill skills/a/SKILL.md', 'unclosed-fence skills/b/SKILL.md']
  expect(new Set([...foundAgain(), ...corrected])).toEqual(accepted)
  project.write({'fable-lint.baseline.json': JSON.stringify(released.baseline)})
  expect(foundAgain()).toEqual([])
})

test("an outside rule may use `kit` and `partOf`, hand the model's functions to `map`, and copy a document", async () => {
  const partOf = (parts) => ({...parts[0], message: parts.map(({message}) => message).join(' and ')})
  const outside = rule.repoRule({
    name: 'pointers',
    severity: 'warning',
    summary: 'Lists the pointers.',
    check(model, report) {
      for (const {from, reference} of model.skills.map(({main}) => main).flatMap(model.edges))
        report({file: from.path, message: `${{...from}.facts.name.value} ${kit.nameOf(reference.path)}`, partOf})
    },
  })
  const files = Object.fromEntries(
    ['a', 'b'].flatMap((name) => [
      [`skills/${name}/SKILL.md`, kit.sample.skill(`Read \`${name}.md\`.`, name)],
      [`skills/${name}/${name}.md`, 'Text.\n'],
    ]),
  )
  const {findings} = await index.lint({files, rules: [outside]})
  expect(findings).toMatchObject([{rule: 'pointers', file: 'skills/a/SKILL.md', message: 'a a.md and b b.md'}])
})
