import {existsSync, readdirSync, readFileSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'
import fc from 'fast-check'
import {expect, test} from 'vitest'
import {rules} from '../rules/index.ts'
import {untouchedResult} from '../src/lint/engine/commit-results.ts'
import {onlyNew} from '../src/lint/engine/only-new.ts'
import {resultOf} from '../src/lint/engine/result.ts'
import {openSession, prepare} from '../src/lint/engine/session.ts'
import {A, B, gated, gatedText, json, skill, stub, twins} from './support/files.js'
import {cli, repo} from './support/repos.js'

const cacheOf = (project) => project.path('.git/fable-lint/cache')
const leaking = {...gated, [A]: skill(`${stub}\nFable`, 'a')}

const inKit = (name, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${name}/${path}`, text]))
const listing = (...names) =>
  json({name: 'kits', owner: {name: 'Docs'}, plugins: names.map((name) => ({name, source: `./${name}`}))})
const agent = (name, body = 'Review.') => `---\nname: ${name}\ndescription: Reviews.\n---\n${body}\n`
const hooks = (command) => json({hooks: {Stop: [{hooks: [{type: 'command', command}]}]}})
const script = (text) => ({text: `#!/bin/sh\n${text}\n`, executable: true})

/** Two plugins whose skills point at each other's files, and name each other's agents. */
const shop = {
  '.claude-plugin/marketplace.json': listing('one', 'two'),
  ...inKit('one', {
    ...gated,
    '.claude-plugin/plugin.json': json({name: 'one', version: '1.0.0'}),
    '.codex-plugin/plugin.json': json({name: 'one', version: '1.0.0'}),
    'agents/one-critic.md': agent('one-critic'),
    'hooks/hooks.json': hooks('"${CLAUDE_PLUGIN_ROOT}/hooks/stop.sh"'),
    'hooks/stop.sh': script('echo Done.'),
    'notes/extra.txt': 'Plain.\n',
  }),
  ...inKit('two', {
    ...twins,
    '.claude-plugin/plugin.json': json({name: 'two'}),
    'agents/two-critic.md': agent('two-critic'),
    'skills/a/references/spare.md': 'Spare.\n',
  }),
  'README.md': 'Run `/plugin install one@kits`.\n',
  'notes.txt': 'one\n',
}
const contents = {
  [`one/${A}`]: [
    leaking[A],
    skill(`${stub}\n\nRead ../../notes/extra.txt.`, 'a'),
    `\uFEFF${skill('Now: !`date`', 'a')}`,
  ],
  [`one/${B}`]: [
    skill('Read `references/gone.md`.', 'a'),
    skill('Start `subagent_type: "one-judge"`. See [it](../../../two/skills/a/ref.md).', 'b'),
  ],
  'one/skills/b/references/deep.md': [`${gatedText}More.\n`, 'Plain.\n'],
  'one/skills/b/references/gone.md': ['Here.\n'],
  'one/notes/extra.txt': ['Ask Fable.\n'],
  'one/hooks/stop.sh': [
    script('echo "$TOOL_INPUT"'),
    script('if then'),
    script('. "${CLAUDE_PLUGIN_ROOT}/hooks/lib.sh"'),
  ],
  'one/hooks/hooks.json': [hooks('sh ${CLAUDE_PLUGIN_ROOT}/hooks/gone.sh'), '{'],
  'one/.codex-plugin/plugin.json': [json({name: 'one', version: '2.0.0', skills: './other'}), '{'],
  'one/agents/one-critic.md': [agent('one-judge')],
  [`two/${A}`]: [
    skill('See [it](references/spare.md) and [that](references/new.md).', 'a'),
    skill('Invoke `one:one-critic`.', 'b'),
  ],
  [`two/${B}`]: [skill('See [it](../a/references/spare.md).', 'b'), skill('Run `bash scripts/go.sh`.', 'b')],
  'two/skills/a/ref.md': ['one\nthree\n'],
  'two/skills/a/references/new.md': ['New.\n'],
  'two/skills/b/scripts/go.sh': [script('mapfile a'), 'echo\r\n'],
  'two/agents/two-critic.md': [agent('one-judge', 'Use `subagent_type: "two-critic"`.')],
  '.claude-plugin/marketplace.json': [listing('one'), listing('one', 'two', 'three')],
  'README.md': ['Run `/plugin install three@kits`.\n'],
  'notes.txt': ['two\n', 'three\n'],
  '.gitattributes': ['*.sh eol=crlf\n'],
  '.gitignore': ['new.md\n'],
  'fable-lint.json': [
    json({hosts: ['claude']}),
    json({parity: [{files: ['notes.txt', 'gone.txt']}]}),
    json({gates: [{host: 'claude', terms: ['spare']}]}),
    json({rules: {'unreached-reference': 'error', 'bash-version': 'warning', 'dead-anchor': 'warning'}}),
    json({
      parity: [{files: ['*/skills/*/ref.md']}],
      banned: [{terms: ['three']}],
      required: [{files: ['notes.txt'], phrases: ['one']}],
    }),
  ],
}
const edit = fc.constantFrom(
  ...Object.entries(contents).flatMap(([path, texts]) =>
    [...texts, shop[path] ?? null, null].map((text) => ({[path]: text})),
  ),
)
const move = fc.constantFrom(
  'mv two/skills/b two/skills/c',
  'mv two/skills/a one/skills/z',
  'mv one/agents/one-critic.md two/agents/',
  'mv two/skills/a/ref.md two/skills/a/REF.md',
  'ln -s ../../one/skills/a two/skills/linked',
  'chmod -x one/hooks/stop.sh',
  'git checkout -q .',
)
const step = fc.tuple(
  fc.oneof({arbitrary: edit, weight: 4}, move),
  fc.constantFrom('true', 'git add -A', 'git add -A', 'git add -u'),
  fc.boolean(),
)

/** All that a user is told, from the working tree, the index and the hook. */
async function reportsOf(root, cacheKey) {
  const options = {staged: true, cacheKey}
  const prepared = await prepare(root, [], rules, options)
  const untouched = untouchedResult(prepared.job)?.counts
  const hook = await onlyNew(prepared, rules, options)
  const {skills, files} = resultOf(hook).summary
  if (untouched) expect([hook.findings, untouched]).toEqual([[], {skills, files, findings: hook.old.length}])
  const whole = (staged) => openSession(root, [], rules, {staged, cacheKey}).then(resultOf)
  return [resultOf(hook), hook.old.length, await whole(true), await whole(false)]
}

test('after any edits, renames, deletions and changes of config, a cached report equals an uncached one', async () => {
  const holds = async (steps) => {
    const project = repo(shop)
    for (const [change, staging, commits] of [[{}, 'true', false], ...steps]) {
      if (typeof change === 'string') project.sh(change)
      else if (Object.entries(change).every(([path, text]) => text !== null || existsSync(project.path(path))))
        project.write(change)
      project.sh(staging)
      const uncached = await reportsOf(project.root)
      // A refused commit is tried again.
      for (const _ of [1, 2]) expect(await reportsOf(project.root, 'build')).toEqual(uncached)
      if (commits) project.sh('git commit -qm change')
    }
  }
  await fc.assert(fc.asyncProperty(fc.array(step, {minLength: 8, maxLength: 8}), holds), {
    seed: 3,
    numRuns: 15,
    endOnFailure: true,
  })
}, 300_000)

test('a commit is judged only in the skills and plugins that it touches', async () => {
  const project = repo(shop)
  const judged = []
  const counting = [
    {name: 'skills', scope: 'skill', severity: 'error', check: (_, __, [{path}]) => judged.push(path)},
    {name: 'plugins', scope: 'plugin', severity: 'error', check: (_, __, {folder}) => judged.push(folder)},
  ]
  const lint = () => openSession(project.root, [], counting, {cacheKey: 'one'})
  await lint()
  judged.length = 0
  project.write({'two/skills/a/ref.md': 'other\n', 'notes.txt': 'other\n'})
  await lint()
  expect(judged).toEqual([`two/${A}`, 'two'])
})

test('the results of skills stay in the cache while only that of their plugin is used', async () => {
  const many = Array.from({length: 300}, (_, index) => [`two/skills/s${index}/SKILL.md`, skill('Do.', `s${index}`)])
  const project = repo({...shop, ...Object.fromEntries(many)})
  const judged = []
  const counting = [{name: 'skills', scope: 'skill', severity: 'error', check: (_, __, [{path}]) => judged.push(path)}]
  const lint = () => openSession(project.root, [], counting, {cacheKey: 'one'})
  await lint()
  project.write({'one/agents/one-critic.md': agent('one-critic', 'Look.')})
  await lint()
  judged.length = 0
  project.write({'two/skills/a/ref.md': 'other\n'})
  await lint()
  expect(judged).toEqual([`two/${A}`])
})

test('files that become like a declared copy are found with a warm cache', () => {
  const extra = (name, text) => ({
    [`skills/${name}/SKILL.md`]: skill('Read `ref.md`.', name),
    [`skills/${name}/ref.md`]: text,
  })
  const parity = [{files: ['skills/a/ref.md', 'skills/b/ref.md']}]
  const project = repo({
    ...twins,
    ...extra('c', 'Other.\n'),
    ...extra('d', 'Other.\n'),
    'fable-lint.json': json({parity}),
  })
  const furtherCopies = () =>
    JSON.parse(project.cli('--format', 'json').stdout)
      .findings.filter(({rule}) => rule === 'file-parity')
      .map(({file}) => file)
  expect(furtherCopies()).toEqual([])
  project.write({...extra('c', 'one\ntwo\nthree\n'), ...extra('d', 'one\ntwo\nthree\n')})
  expect(furtherCopies()).toEqual(['skills/c/ref.md', 'skills/d/ref.md'])
})

test('a commit that touches nothing that is linted is answered from the last one', async () => {
  const project = repo(shop)
  const isUntouched = async () =>
    !!untouchedResult((await prepare(project.root, [], rules, {staged: true, cacheKey: 'one'})).job)
  const options = {staged: true, cacheKey: 'one'}
  await onlyNew(await prepare(project.root, [], rules, options), rules, options)
  project.write({'notes.txt': 'two\n'}).git('add', '-A')
  expect(await isUntouched()).toBe(true)
  project.write({'README.md': 'Other.\n'}).git('add', '-A')
  expect(await isUntouched()).toBe(false)
})

test('the index and the working tree share their results', async () => {
  const project = repo(gated)
  let runs = 0
  const counting = [{name: 'count', scope: 'file', kinds: ['skill'], severity: 'error', check: () => runs++}]
  for (const staged of [true, false]) await openSession(project.root, [], counting, {cacheKey: 'one', staged})
  expect(runs).toBe(2)
})

test('a file rule runs again only for new content, or another build, parser or config', async () => {
  const project = repo(gated)
  let runs = 0
  const counting = [{name: 'count', scope: 'file', kinds: ['skill'], severity: 'error', check: () => runs++}]
  const count = async (options) => {
    runs = 0
    await openSession(project.root, [], counting, {cacheKey: 'one', ...options})
    return runs
  }
  expect([await count(), await count()]).toEqual([2, 0])
  project.write({[A]: skill('Other.', 'a')})
  expect(await count()).toBe(1)
  for (const options of [{cacheKey: 'two'}, {parser: 'remark'}, {config: {hosts: ['codex']}}]) {
    await count()
    expect(await count(options)).toBe(2)
  }
})

test.each([
  ['cut short', (text) => text.slice(0, 200)],
  ['edited', (text) => text.replaceAll('no-gated-term', 'no-gated-tern')],
  ["another tool's", () => '{"files": []}'],
])('a cache that is %s changes no result', (_, damage) => {
  const project = repo(leaking)
  const expected = project.cli()
  for (const name of readdirSync(cacheOf(project)))
    writeFileSync(join(cacheOf(project), name), damage(readFileSync(join(cacheOf(project), name), 'utf8')))
  expect([project.cli(), project.git('status', '--short', '--ignored')]).toEqual([expected, ''])
})

test('neither does one that cannot be written, nor several runs at once', () => {
  const project = repo(leaking)
  const expected = project.cli('--no-cache')
  expect(project.sh(`for n in 1 2 3 4; do node "${cli}" & done; wait`).stdout).toBe(expected.stdout.repeat(4))
  project.write({'.git/fable-lint': null}).write({'.git/fable-lint': 'a file in the way'})
  expect(project.cli()).toEqual(expected)
})

test('the cache forgets most of what the last run did not use, and has a bounded number of files', () => {
  const many = Object.fromEntries(Array.from({length: 200}, (_, index) => [`skills/b/part-${index}.md`, 'Text.\n']))
  const project = repo({...gated, ...many})
  project.write(Object.fromEntries(Array.from({length: 30}, (_, index) => [`.git/fable-lint/cache/old-${index}`, ''])))
  project.cli()
  project.write({'skills/b': null}).commit().cli()
  const texts = readdirSync(cacheOf(project)).map((name) => readFileSync(join(cacheOf(project), name), 'utf8'))
  expect(texts).toHaveLength(12)
  expect(texts.join().match(/^file .*part-/gm).length).toBeLessThan(110)
})

test('the remembered report is never given for a changed repo, or for other flags', () => {
  const project = repo(twins)
  const steps = [
    'true',
    'echo x >> skills/a/ref.md',
    'echo y > skills/b/ref.md',
    'git add skills/a',
    'git commit -qam x',
    'mkdir skills/c; echo x > skills/c/SKILL.md',
    'echo skills/c > .gitignore',
    `echo '{"parity": [{"files": ["skills/*/ref.md"]}]}' > fable-lint.json; echo fable-lint.json >> .gitignore`,
    'rm skills/b/ref.md',
  ]
  for (const step of steps) {
    project.sh(step)
    for (const flags of [[], ['--staged', '--new']])
      expect(project.cli(...flags), step).toEqual(project.cli('--no-cache', ...flags))
  }
  expect(project.cli('--staged', '--format', 'json').stdout).toMatch(/^\{/)
})

test('a file is judged again when nothing but its hosts has changed', async () => {
  const project = repo({...gated, '.claude-plugin/plugin.json': json({name: 'kit'})})
  const check = ({hosts}, report) => report({message: hosts.join()})
  const naming = [{name: 'hosts', scope: 'file', kinds: ['skill'], severity: 'error', check}]
  const hostsSeen = async () =>
    resultOf(await openSession(project.root, [], naming, {cacheKey: 'one'})).findings[0].message
  expect(await hostsSeen()).toBe('claude')
  project.write({'.codex-plugin/plugin.json': json({name: 'kit'})})
  expect(await hostsSeen()).toBe('claude,codex')
})

test('a commit that spoils only the config is refused each time', () => {
  const project = repo({...twins, 'fable-lint.json': json({})})
  project.write({'fable-lint.json': json({parity: [{files: ['skills/a/ref.md', 'gone.md']}]})}).git('add', '-A')
  expect([1, 2].map(() => project.cli('--staged', '--new').status)).toEqual([1, 1])
})

test('two gated plugins each judge the marketplace that they share', () => {
  const entries = ['one', 'two'].map((name) => ({name, source: `./${name}`, description: 'See references/second.md'}))
  const project = repo({
    '.agents/plugins/marketplace.json': json({name: 'kits', plugins: entries}),
    ...inKit('one', {...gated, '.codex-plugin/plugin.json': json({name: 'one'})}),
    ...inKit('two', {
      [A]: skill(stub.replace('deep', 'second'), 'a'),
      'skills/a/references/second.md': gatedText,
      '.codex-plugin/plugin.json': json({name: 'two'}),
    }),
  })
  expect(project.found()).toContainEqual(expect.stringContaining('gate-stub .agents/plugins/marketplace.json'))
})

test('the removal of a file does not make the cache grow with the square of the repo', async () => {
  const skills = Array.from({length: 60}, (_, index) => `s${index}`).map((name) => [
    `skills/${name}/SKILL.md`,
    skill('Read `references/tone.md`.', name),
  ])
  const project = repo({...Object.fromEntries(skills), 'skills/s0/references/tone.md': 'Be brief.\n'})
  const sizeAfterRun = () => {
    project.cli()
    return readFileSync(join(cacheOf(project), readdirSync(cacheOf(project))[0])).length
  }
  const before = sizeAfterRun()
  project.git('rm', 'skills/s0/references/tone.md')
  expect(sizeAfterRun()).toBeLessThan(before * 1.5)
})
