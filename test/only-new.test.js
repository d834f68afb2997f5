import {describe, expect, test} from 'vitest'
import {lint} from '../dist/src/index.js'
import {gatedText, stub} from './support/files.js'
import {cli, emptyRepo, folder, repo} from './support/repos.js'

const skill = (name, body) =>
  `---\nname: ${name}\ndescription: Deploys the site. Use when asked to deploy.\n---\n\n${body}\n`
const path = 'skills/deploy/SKILL.md'
const broken = 'Read [the steps](references/steps.md).'
const plugin = {'.claude-plugin/plugin.json': '{"name": "site", "version": "1.0.0", "description": "Site."}\n'}
const withOldFault = (files) => repo({[path]: skill('deploy', broken), 'notes.txt': 'One.\n', ...files})

test('an unrelated commit prints one line and passes', () => {
  const made = withOldFault().write({'notes.txt': 'Two.\n'})
  made.git('add', '-A')
  expect(made.cli('--staged').status).toBe(1)
  expect(made.cli('--staged', '--new')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^No new problems .* 1 older finding not shown.*\n$/),
  })
})

test.each([
  ['moves its line', {[path]: skill('deploy', `First this.\n\n${broken}`)}],
  ['edits its line', {[path]: skill('deploy', `Now: ${broken}`)}],
  ['changes the line endings', {[path]: skill('deploy', broken).replaceAll('\n', '\r\n')}],
  ['renames the skill', {'skills/deploy': null, 'skills/ship/SKILL.md': skill('ship', broken)}],
])('a fault stays old when the change %s', (_, change) => {
  const made = withOldFault().write(change)
  expect(made.found()).toHaveLength(1)
  expect(made.found('--new')).toEqual([])
})

test('a fault whose message names the skill stays old when the skill is renamed', () => {
  const made = repo({[path]: skill('other', 'Ship it.')})
  made.git('mv', 'skills/deploy', 'skills/ship')
  expect(made.found()).not.toEqual([])
  expect(made.found('--new')).toEqual([])
})

test('a second identical fault is new, and so is another fault in place of the old one', () => {
  const made = withOldFault().write({[path]: skill('deploy', `${broken}\n\n${broken}`)})
  expect(made.found('--new')).toEqual([`missing-file ${path}:8`])
  made.write({[path]: skill('deploy', broken.replace('steps.md', 'steps2.md'))})
  expect(made.found('--new')).toEqual([`missing-file ${path}:6`])
})

const manifestWith = (fields) => ({'.claude-plugin/plugin.json': JSON.stringify({name: 'site', ...fields}, null, 2)})
const badPath = ['manifest-paths .claude-plugin/plugin.json:3']

test.each([
  ['edits a value of the wrong type', {version: 3}, {version: 4}, []],
  ['edits a path that still lacks its dot', {skills: 'skills'}, {skills: 'skills/'}, []],
  ['gives the path another kind of fault', {skills: 'skills'}, {skills: './../skills'}, badPath],
  ['makes the same slip under another key', {commands: 'skills'}, {skills: 'skills'}, badPath],
  [
    'moves the slip to another item of a list',
    {skills: ['a', './skills']},
    {skills: ['skills']},
    ['manifest-paths .claude-plugin/plugin.json:4'],
  ],
  ['swaps one dead path for another', {agents: './a.md'}, {agents: './b.md'}, badPath],
])('a fault of form stays old while its place keeps it: the change %s', (_, before, after, expected) => {
  const made = repo({[path]: skill('deploy', 'Ship it.'), ...manifestWith(before)}).write(manifestWith(after))
  expect(made.found()).toHaveLength(1)
  expect(made.found('--new')).toEqual(expected)
})

test('a call without its prefix stays old when its agent is renamed, and a second call is new', () => {
  const calling = (...names) => ({
    ...Object.fromEntries(
      names.map((name) => [
        `agents/${name}.md`,
        skill(name, 'Check each page of the site.\nThen check each link.\nReport both.'),
      ]),
    ),
    [path]: skill('deploy', names.map((name) => `Start \`subagent_type: "${name}"\`.`).join('\n')),
  })
  const made = repo({...plugin, ...calling('checker')}).write({'agents/checker.md': null, ...calling('site-checker')})
  expect(made.found('--new')).toEqual([])
  made.write({...calling('site-checker', 'tester'), 'agents/tester.md': skill('tester', 'Run the tests.')})
  expect(made.found('--new')).toEqual([`name-prefix ${path}:7`])
})

test("an entry's fault of form goes by its name, and not by its place in the list", () => {
  const listing = (sources) => ({
    '.claude-plugin/marketplace.json': JSON.stringify({
      name: 'sites',
      owner: {name: 'Docs'},
      plugins: Object.entries(sources).map(([name, source]) => ({name, source})),
    }),
  })
  const made = repo({
    [`x/${path}`]: skill('deploy', 'Go.'),
    [`y/${path}`]: skill('deploy', 'Ship.'),
    ...listing({x: 'x', y: './y'}),
  })
  expect(made.write(listing({y: './y', x: 'x/'})).found('--new')).toEqual([])
  expect(made.write(listing({y: 'y'})).found('--new')).toEqual(['manifest-paths .claude-plugin/marketplace.json:1'])
})

test('a wrong install line stays old when the marketplace is renamed', () => {
  const named = (name) => ({
    '.claude-plugin/marketplace.json': JSON.stringify({
      name,
      owner: {name: 'Docs'},
      plugins: [{name: 'site', source: './'}],
    }),
    'README.md': '/plugin marketplace add docs/site\n/plugin install site@docs\n',
  })
  const made = repo({...plugin, ...named('sites')}).write(named('shop'))
  expect(made.found()).toEqual(['install-line README.md:2'])
  expect(made.found('--new')).toEqual([])
})

test('a new place of an old cause is shown without the old places', () => {
  const made = withOldFault().write({[`.claude/${path}`]: skill('deploy', `Now: ${broken}`)})
  const findings = (...flags) => JSON.parse(made.cli('--format', 'json', ...flags).stdout).findings
  expect(findings()).toMatchObject([{related: [{file: path}]}])
  expect(findings('--new')).toMatchObject([{file: `.claude/${path}`, related: []}])
})

describe('a copy of a file that had the fault', () => {
  const [first, second] = ['a', 'b'].map((name) => `plugins/${name}/skills/deploy`)
  const manifests = Object.fromEntries(
    ['a', 'b'].map((name) => [`plugins/${name}/.claude-plugin/plugin.json`, JSON.stringify({name})]),
  )
  const listing = (name) => ({
    '.claude-plugin/marketplace.json': JSON.stringify({
      name: 'shop',
      owner: {name: 'Shop'},
      plugins: [{name, source: `./plugins/${name}`}],
    }),
  })
  const copyIn = (folder, body = broken) => ({[`${folder}/SKILL.md`]: skill('deploy', body)})

  test('at a new path is old', () => {
    const made = repo({...manifests, ...copyIn(first)}).write(copyIn(second))
    expect(made.cli().stdout).toContain(second)
    expect(made.found('--new')).toEqual([])
  })

  test('that is listed in place of the original is old', () => {
    const made = repo({...manifests, ...listing('a'), ...copyIn(first), ...copyIn(second)})
    made.write({...listing('b'), 'plugins/a': null})
    expect(made.cli().status).toBe(1)
    expect(made.found('--new')).toEqual([])
  })

  test.each([{}, {'plugins/a': null}])('is new where the change breaks it, beside %j', (more) => {
    const steps = `${second}/references/steps.md`
    const made = repo({...manifests, ...copyIn(first), ...copyIn(second), [steps]: 'Ship.\n'})
    expect(made.write({[steps]: null, ...more}).found('--new')).toEqual([`missing-file ${second}/SKILL.md:6`])
  })

  test('is new where the original had only a warning', () => {
    const made = repo({...manifests, ...listing('b'), ...copyIn(first)}).write(copyIn(second))
    expect(made.cli('--new').status).toBe(1)
  })

  test('is new under a guard of the config', () => {
    const config = {
      'fable-lint.json': '{"hosts": ["claude", "codex"], "gates": [{"host": "claude", "terms": ["fable"]}]}',
    }
    const leak = 'Ask Fable.'
    const made = repo({...manifests, ...config, ...copyIn(first, leak)}).write(copyIn(second, leak))
    expect(made.found('--new')).toEqual([`no-gated-term ${second}/SKILL.md:6`])
  })
})

describe('a line with a fault, in a file that is not a copy', () => {
  const other = 'skills/release/SKILL.md'
  const added = (line) => ({[other]: skill('release', `Tag the release.\n\n${line}`)})
  const mended = {[path]: skill('deploy', 'Ship it.')}

  test.each([
    ['is old where it has moved there', {...mended, ...added(broken)}, []],
    ['is new where it stays in its old place too', added(broken), [`missing-file ${other}:8`]],
    [
      'is new where only the old place is mended',
      {'skills/deploy/references/steps.md': 'Go.\n', ...added(broken)},
      [`missing-file ${other}:8`],
    ],
    ['is new where it is written anew', {...mended, ...added(`Now: ${broken}`)}, [`missing-file ${other}:8`]],
  ])('%s', (_, change, expected) => {
    expect(withOldFault().write(change).found('--new')).toEqual(expected)
  })
})

test('a long description is new, though another skill has just lost one', () => {
  const long = (name, word) => ({
    [`skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: >\n  ${`${word} `.repeat(300)}\n---\nGo.\n`,
  })
  const made = repo({...long('deploy', 'Ships.'), 'fable-lint.json': '{"hosts": ["copilot"]}'})
  made.write({[path]: skill('deploy', 'Go.'), ...long('release', 'Tags.')})
  expect(made.found('--new')).toEqual(['description-length skills/release/SKILL.md:3'])
})

test('a size that changes is not a new fault', () => {
  const long = (lines) => ({[path]: skill('deploy', 'Ship the site with care, and check it twice.\n'.repeat(lines))})
  const made = repo({...long(3000), 'fable-lint.json': '{"hosts": ["claude", "codex"]}'}).write(long(3100))
  expect(made.found().join()).toContain('skill-size')
  expect(made.found('--new')).toEqual([])
})

test('a finding is new wherever it lands', () => {
  const steps = 'skills/deploy/references/steps.md'
  expect(
    withOldFault({[steps]: 'Steps.\n'})
      .write({[steps]: null})
      .found('--new'),
  ).toEqual([`missing-file ${path}:6`])
})

test('a drift between twins stays', () => {
  const steps = (name) => `skills/${name}/references/steps.md`
  const text = 'Build the site, then check each page by hand before you upload it.\n'.repeat(5)
  const made = withOldFault({
    ...plugin,
    'skills/ship/SKILL.md': skill('ship', broken),
    [steps('deploy')]: text,
    [steps('ship')]: text,
  }).write({[steps('ship')]: `${text}More.\n`})
  expect(made.found('--new').join()).toContain('twin-drift')
})

test('--since moves the point of comparison, and the cached past follows it', () => {
  const made = withOldFault().write({[path]: skill('deploy', `${broken}\n\nRead [more](references/more.md).`)})
  const added = [`missing-file ${path}:8`]
  expect(made.found('--new')).toEqual(added)
  expect(made.commit().found('--new')).toEqual([])
  expect(made.found('--new', '--since', 'HEAD~')).toEqual(added)
  expect(made.found('--new', '--since', 'HEAD~')).toEqual(added)
})

test('a warning that a config raises to an error stays old', () => {
  const made = withOldFault({'fable-lint.json': '{"rules": {"missing-file": "warn"}}'})
  expect(made.found('--new')).toEqual([])
  expect(made.write({'fable-lint.json': '{}'}).found('--new')).toEqual([])
})

test.each([emptyRepo, folder])('with no commit every finding is new', (make) => {
  expect(make({[path]: skill('deploy', broken)}).found('--new')).toHaveLength(1)
})

test('every format and the library count the old findings', async () => {
  const made = withOldFault()
  for (const format of ['github', 'sarif']) {
    const {status, stdout, stderr} = made.cli('--new', '--format', format)
    expect([status, stdout.includes('references/steps.md')]).toEqual([0, false])
    expect(stderr).toContain('1 older finding')
  }
  const result = await lint({cwd: made.root, new: true})
  expect(result).toMatchObject({findings: [], summary: {errors: 0, old: 1}})
  expect(JSON.parse(made.cli('--new', '--format', 'json').stdout)).toEqual(result)
})

describe('a merge', () => {
  /** `side` is checked out, and `main` has gained a fault. */
  function diverged(onSide = {}) {
    const made = repo({[path]: skill('deploy', 'Ship it.'), 'notes.txt': 'One.\n'})
    made.cli('init')
    made.commit().git('branch', 'side')
    made.write({[path]: skill('deploy', broken), 'notes.txt': 'Main.\n'}).commit()
    made.git('checkout', '-q', 'side')
    return made.write({'other.txt': 'Side.\n', ...onSide}).commit()
  }
  const told = {status: 0, stderr: expect.stringMatching(/merge brings in 1 error.*\n.*missing-file/)}

  test('without conflicts passes, and names the error that it brings', () => {
    expect(diverged().sh('git merge --no-edit main')).toMatchObject(told)
  })

  test('with conflicts does the same, and is refused for a fault of its own', () => {
    const made = diverged({'notes.txt': 'Side.\n'})
    made.sh('git merge main')
    made.write({'notes.txt': 'Both.\n', [path]: skill('deploy', `${broken} [More](references/more.md).`)})
    expect(made.sh('git commit -am merge').status).toBe(1)
    expect(made.write({[path]: skill('deploy', broken)}).sh('git commit -am merge')).toMatchObject(told)
  })

  test.each([
    ['main', 'side'],
    ['side', 'main'],
  ])('of %s into %s is refused for a name that one side removed', (from, into) => {
    const made = repo({
      ...plugin,
      [path]: skill('deploy', 'Ship it.'),
      'skills/old-thing/SKILL.md': skill('old-thing', 'Old.'),
    })
    made.git('branch', 'side')
    made.write({'skills/old-thing': null}).commit().git('checkout', '-q', 'side')
    made.write({[path]: skill('deploy', 'Use the `old-thing` skill.')}).commit()
    made.sh(`git checkout -q ${into}; git merge --no-commit ${from}`)
    expect(made.found('--staged', '--new')).toEqual([`stale-name ${path}:6`])
  })

  test('--since starts where the branch left the other', () => {
    const made = diverged({[path]: skill('deploy', `First: ${broken}`)})
    expect(made.found('--new', '--since', 'main')).toEqual([`missing-file ${path}:6`])
  })
})

test('the first commit has no parent to be compared with', () => {
  expect(withOldFault().found('--new', '--since', 'HEAD^')).toEqual([`missing-file ${path}:6`])
})

test.each([
  ['required-phrase', (file) => ({required: [{files: [file], phrases: ['Ship']}]})],
  ['banned-term', (file) => ({banned: [{files: [file], terms: ['acme']}]})],
  ['file-parity', (file) => ({parity: [{files: [file, 'copy.md']}]})],
])('a misspelt path is the fault of its own commit alone: %s', (rule, config) => {
  const text = skill('deploy', 'Ship it.')
  const made = repo({[path]: text, 'copy.md': text, 'fable-lint.json': JSON.stringify(config(path))})
  const misspelt = config('skills/depoly/SKILL.md')
  made.write({'fable-lint.json': JSON.stringify(misspelt)})
  expect(made.cli('--new')).toMatchObject({status: 1, stdout: expect.stringContaining(rule)})
  made.commit().write({'fable-lint.json': JSON.stringify({version: 1, ...misspelt})})
  expect(made.found('--new')).toEqual([])
})

test.each([
  '{"banned": [{"terms": ["a"]}], "banned": [{"terms": ["b"]}]}',
  '{"banned": [{"patterns": ["\\bship\\b"]}]}',
  '{"banned": [{"terms": []}]}',
])('a config that guards nothing is new: %s', (config) => {
  expect(withOldFault().write({'fable-lint.json': config}).found('--new')).toEqual(['config-mistake fable-lint.json:1'])
})

test('a second fault does not hide behind a first', () => {
  const command = 'node "${CLAUDE_PLUGIN_ROOT}/hooks/s.mjs"'
  const made = withOldFault({
    ...plugin,
    'hooks/hooks.json': JSON.stringify({hooks: {Stop: [{hooks: [{type: 'command', command}]}]}}),
    'hooks/s.mjs': 'import "./a.mjs"\n',
    'a.txt': 'one\ntwo\n',
    'b.txt': 'ONE\ntwo\n',
    'fable-lint.json': '{"parity": [{"files": ["a.txt", "b.txt"], "source": "a.txt"}]}',
  })
  expect(made.write({'a.txt': 'one\n2\n', 'b.txt': 'ONE\n2\n'}).found('--new')).toEqual([])
  made.write({'hooks/s.mjs': 'import "./a.mjs"\nimport "./b.mjs"\n', 'b.txt': 'ONE\nthree\n'})
  expect(made.found('--new')).toEqual(['file-parity b.txt:1', 'started-script hooks/s.mjs:2'])
})

test('a warning that becomes an error is new', () => {
  const made = repo({[path]: skill('deploy', 'Read `references/go.md` first.')})
  expect(made.cli()).toMatchObject({status: 0, stdout: expect.stringContaining('missing-file')})
  expect(made.write({[path]: skill('deploy', 'Read [it](references/go.md) first.')}).cli('--new').status).toBe(1)
})

test('a cached past that lacks a rule is not used for it', () => {
  const made = withOldFault({...plugin, '.codex-plugin/plugin.json': '{"name": "site", "version": "2.0.0"}'})
  expect(made.write({[path]: skill('deploy', 'Ship it.')}).found('--new')).toEqual([])
  expect(made.write({[path]: skill('deploy', broken)}).found('--new')).toEqual([])
})

test('--staged takes a linked config from the index', () => {
  const made = repo({
    [path]: skill('deploy', 'Ask acme.'),
    'cfg/lint.json': '{"banned": [{"terms": ["acme"]}]}',
    'fable-lint.json': {link: 'cfg/lint.json'},
  })
  expect(made.write({'cfg/lint.json': '{}'}).found('--staged')).toEqual([`banned-term ${path}:6`])
})

test('under the pre-commit framework, each way of running it judges what it asks about', () => {
  const made = repo({[path]: skill('deploy', 'Ship it.')})
    .write({[path]: skill('deploy', broken)})
    .commit()
  made.write({'notes.txt': 'One.\n'}).git('add', '-A')
  const status = (files, env) =>
    made.run(process.execPath, [cli, '--staged', '--new', '--pre-commit', ...files], {env: {PRE_COMMIT: '1', ...env}})
      .status
  const range = (from) => ({PRE_COMMIT_FROM_REF: from, PRE_COMMIT_TO_REF: 'HEAD'})
  expect([status(['notes.txt']), status(['notes.txt', path])]).toEqual([0, 1])
  expect([status([], range('HEAD')), status([path], range('HEAD~'))]).toEqual([0, 1])
})

test.each([
  [`${stub} Then write.`, `${stub} Same for Codex.`],
  [`${stub}\n\n<!-- Not for Fable. -->`, `${stub}\n\nUse Fable.`],
])('an old fault of a gate does not excuse another in its place (%#)', (before, after) => {
  const made = repo({[path]: skill('deploy', before), 'skills/deploy/references/deep.md': gatedText})
  expect(made.write({[path]: skill('deploy', after)}).cli('--new').status).toBe(1)
})

test('a warning that becomes an error is new', () => {
  const loose = {[path]: 'Ship it.\n', 'fable-lint.json': '{}'}
  const made = repo(loose).write({'.codex-plugin/plugin.json': '{"name": "site"}'})
  made.git('add', '-A')
  expect(made.found('--staged', '--new')).toEqual([`frontmatter-syntax ${path}:1`])
})

test('what is kept of the last commit is not used for a run with other rules', () => {
  const made = repo({[path]: skill('deploy', `${broken} See [below](#gone).`), 'notes.txt': 'One.\n'})
  made.write({'notes.txt': 'Two.\n'}).git('add', '-A')
  for (const flags of [['--rule', 'missing-file'], [], ['--all-rules'], ['--rule', 'dead-anchor']])
    expect(made.found('--staged', '--new', ...flags)).toEqual([])
})

const twoHooks = (...types) => ({
  'hooks/hooks.json': JSON.stringify(
    {hooks: {Stop: [{hooks: types.map((type) => ({type, command: 'true'}))}]}},
    null,
    1,
  ),
})
const licensed = (license) => ({
  'package.json': JSON.stringify({license}),
  'fable-lint.json': JSON.stringify({fields: [{files: ['package.json'], key: 'license', equals: 'MIT'}]}),
})

test.each([
  [twoHooks('comand', 'command'), twoHooks('command', 'shell'), 'hook-config'],
  [licensed('ISC'), licensed('GPL'), 'field-value'],
])('another wrong value under the same key is new: %#', (before, after, rule) => {
  const made = repo({...plugin, [path]: skill('deploy', 'Ship it.'), ...before}).write(after)
  expect(made.found('--new')).toEqual([expect.stringContaining(rule)])
})

describe('in a plugin that no marketplace lists', () => {
  const hooks = {Stop: [{hooks: [{type: 'command', command: 'node "${CLAUDE_PLUGIN_ROOT}/hooks/stop.js"'}]}]}
  const hooked = {...plugin, 'hooks/hooks.json': JSON.stringify({hooks}), 'notes.txt': 'One.\n'}
  const staged = (made) => {
    made.git('add', '-A')
    return made.cli('--staged', '--new').status
  }

  test('an old fault is a warning, and stays old when a file is removed', () => {
    const made = repo(hooked)
    expect(made.cli()).toMatchObject({status: 0, stdout: expect.stringContaining('hook-command')})
    expect(staged(made.write({'notes.txt': null}))).toBe(0)
  })

  test('the pre-commit framework refuses an old fault when it is asked about all files', () => {
    const asked = ['--staged', '--new', '--pre-commit', 'hooks/hooks.json']
    expect(repo(hooked).run(process.execPath, [cli, ...asked], {env: {PRE_COMMIT: '1'}}).status).toBe(1)
  })

  test('parts that move beside the manifest are refused', () => {
    const made = repo({...plugin, [path]: skill('deploy', 'Ship it.')})
    made.git('mv', 'skills', '.claude-plugin/skills')
    expect(staged(made)).toBe(1)
  })

  test('a fault that another file causes is refused', () => {
    const made = repo({...hooked, 'hooks/stop.js': "require('node:fs')\n"})
    expect(staged(made.write({'package.json': '{"type": "module"}\n'}))).toBe(1)
  })
})

test('the hook refuses the loss of a file beside one of the links to a SKILL.md', () => {
  const linking = (name) => ({
    [`${name}/.claude-plugin/plugin.json`]: JSON.stringify({name}),
    [`${name}/skills/a/SKILL.md`]: {link: '../../../core/a/SKILL.md'},
    [`${name}/skills/a/references/tone.md`]: 'Be brief.\n',
  })
  const core = {'core/a/SKILL.md': skill('a', 'Read `references/tone.md`.'), 'core/a/references/tone.md': 'Be brief.\n'}
  const made = repo({...core, ...linking('one'), ...linking('two')})
  made.git('rm', 'two/skills/a/references/tone.md')
  expect(made.cli('--staged', '--new')).toMatchObject({status: 1, stdout: expect.stringContaining('removes')})
})

test('the hook refuses frontmatter that no likely host reads, which is a warning once it is old', () => {
  const unclosed = {[path]: '---\nname: deploy\ndescription: Deploys.\n\nShip it.\n'}
  const made = repo({[path]: skill('deploy', 'Ship it.')}).write(unclosed)
  made.git('add', '-A')
  expect(made.cli('--staged', '--new').status).toBe(1)
  for (const flags of [[], ['--all-rules']])
    expect(repo(unclosed).cli(...flags)).toMatchObject({status: 0, stdout: expect.stringContaining('never closed')})
})

test('the hook tells of a command that loses its frontmatter, which is opt-in once it is old', () => {
  const both = {...plugin, 'fable-lint.json': JSON.stringify({hosts: ['claude', 'codex']})}
  const bare = {'commands/ship.md': 'Ship it.\n'}
  const made = repo({...both, 'commands/ship.md': '---\ndescription: Ships.\n---\n\nShip it.\n'}).write(bare)
  made.git('add', '-A')
  expect(made.found('--staged', '--new')).toEqual([expect.stringContaining('frontmatter-syntax')])
  expect(repo({...both, ...bare}).found()).not.toContainEqual(expect.stringContaining('frontmatter-syntax'))
})

test('a marketplace that loses its list of plugins is refused, and is a warning once that is old', () => {
  const file = '.claude-plugin/marketplace.json'
  const shop = (fields) => ({...plugin, [file]: JSON.stringify({name: 'shop', owner: {name: 'Docs'}, ...fields})})
  const made = repo(shop({plugins: []})).write(shop())
  made.git('add', '-A')
  expect(made.cli('--staged', '--new').status).toBe(1)
  expect(repo(shop()).cli()).toMatchObject({status: 0, stdout: expect.stringContaining('`plugins` is missing')})
  expect(repo(shop({plugins: {kit: './'}})).cli().status).toBe(1)
})

test.each([
  [
    'hook-config',
    {
      'hooks/hooks.json': JSON.stringify({
        hooks: {Stop: [{matcher: 'Edit', hooks: [{type: 'command', command: 'date'}]}]},
      }),
    },
  ],
  ['frontmatter-fields', {'agents/checker.md': '---\nname: checker\ndescription: Checks.\ncolor: red\n---\nCheck.\n'}],
  ['missing-file', {[path]: skill('deploy', 'Run `sh "${CLAUDE_SKILL_DIR}/scripts/go.sh"`.')}],
])('the hook warns of a doubtful fault of %s, which is opt-in once it is old', (rule, files) => {
  const sound = {
    ...plugin,
    'gemini-extension.json': plugin['.claude-plugin/plugin.json'],
    [path]: skill('deploy', 'Ship it.'),
  }
  const made = repo(sound).write(files)
  made.git('add', '-A')
  const ofRule = expect.stringContaining(rule)
  expect(made.cli('--staged', '--new').status).toBe(0)
  expect(made.found('--staged', '--new')).toContainEqual(ofRule)
  expect(made.commit().found()).not.toContainEqual(ofRule)
  expect(made.found('--rule', rule)).toContainEqual(ofRule)
})

test('of the scripts of one file of hooks, each is blamed and mended only where it counts', () => {
  const running = (...names) => ({
    'hooks/hooks.json': JSON.stringify({
      hooks: {Stop: [{hooks: names.map((name) => ({type: 'command', command: `"\${CLAUDE_PLUGIN_ROOT}/${name}"`}))}]},
    }),
    ...Object.fromEntries(names.map((name) => [name, `#!/bin/sh\necho ${name}\n`])),
  })
  const made = repo({...plugin, ...running('a.sh', 'b.sh')}).write(running('a.sh', 'b.sh', 'c.sh'))
  made.git('add', '-A')
  expect(made.found('--staged', '--new')).toEqual(['script-mode c.sh:1'])
  expect(made.found('b.sh')).toEqual(['script-mode b.sh:1'])
  expect(made.write({'fable-lint.json': '{"ignore": ["b.sh"]}'}).cli().stdout).toContain('chmod +x -- a.sh c.sh\n')
})
