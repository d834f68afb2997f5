import {existsSync, readFileSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {describe, expect, test} from 'vitest'
import {parse} from 'yaml'
import {declaredTwins, json, skill} from './support/files.js'
import {at, checkout, cli, repo} from './support/repos.js'

const released = 'npx --no -- fable-lint --staged'
const line = `${released} --new`
const script = (body) => ({text: `#!/bin/sh\n${body}\n`, executable: true})
const manifest = (scripts, more) => ({'package.json': json({scripts, ...more})})
const husky8 = manifest({prepare: 'husky install'}, {devDependencies: {husky: '^8.0.3'}})

const husky9 = {devDependencies: {husky: '^9.1.7'}}

/** Links the programs that an install would bring, runs `init`, and checks that a second run changes nothing. */
function initialised(files, setup = 'true') {
  const project = repo(declaredTwins).write({
    ...files,
    '.git/info/exclude': 'node_modules\n',
    'node_modules/.bin/fable-lint': {link: cli},
    'node_modules/.bin/husky': {link: join(checkout, 'node_modules/.bin/husky')},
  })
  project.sh(setup)
  project.cli('init')
  expect(project.cli('init').stdout).toContain('nothing to change')
  return project
}

function cloneOf(project) {
  project.git('clone', '-q', '.', '../clone')
  return at(project.path('../clone'))
}

function commit(project) {
  const {status, stdout, stderr} = project.sh('git add -A && git commit --allow-empty -m change')
  return status === 0 ? 'passed' : /\d errors?, \d/.test(stdout + stderr) ? 'refused' : 'failed'
}

/** A good commit passes and runs the old hook, and a drifting one is refused. */
function expectBothHooks(project) {
  expect([commit(project), existsSync(project.path('.git/ran'))]).toEqual(['passed', true])
  expect(commit(project.write({'skills/a/ref.md': 'drift'}))).toBe('refused')
}

describe('the new hook and the old one both run', () => {
  const ran = 'touch .git/ran'
  test.each([
    ['an early exit', {'.husky/pre-commit': `${ran}\nif true; then\n  exit 0\nfi\n`}],
    ['exec', {'.husky/pre-commit': `echo start\nexec ${ran}`}],
    ['a change of folder', {'.husky/pre-commit': 'cd .git\ntouch ran\n'}],
    ['set +e', {'.husky/pre-commit': `set +e\n${ran}\n`}],
    ['our line after an exit', {'.husky/pre-commit': `${ran}\nexit 0\n${line}\n`}],
    ['our line only echoed', {'.husky/pre-commit': `echo ${line}\n${ran}\n`}],
    ['CRLF', {'.husky/pre-commit': `${ran} #\r\n`}],
    ['another folder', {...manifest({prepare: 'husky .config/h'}), '.config/h/pre-commit': ran}],
    ['a link in .git/hooks', {'check.sh': script(ran), '.git/hooks/pre-commit': {link: '../../check.sh'}}],
  ])('%s', (_, files) => {
    expectBothHooks(initialised({...manifest({}, husky9), ...files}))
  })

  test.each([
    ['a package without husky', manifest({})],
    ['no package', {}],
  ])('a hook in .git/hooks, in %s', (_, files) => {
    expectBothHooks(initialised({...files, '.git/hooks/pre-commit': script(ran)}))
  })

  test('a CRLF husky hook, with no package', () => {
    expectBothHooks(initialised({'.husky/pre-commit': `${ran} #\r\n`}))
  })

  test.each(['commit-msg', 'pre-commit'])('the layout of husky 8, with a %s hook', (name) => {
    expectBothHooks(initialised({...husky8, [`.husky/${name}`]: script(ran)}, 'git config core.hooksPath .husky'))
  })

  test('an old hook whose last command fails still refuses', () => {
    const files = {...husky8, '.husky/pre-commit': script('node missing.js')}
    expect(commit(initialised(files, 'git config core.hooksPath .husky'))).toBe('failed')
  })
})

test.each([
  ['lefthook.toml', {'lefthook.toml': ''}],
  ['.config/lefthook.yaml', {'.config/lefthook.yaml': ''}],
  ['pre-commit', {'.pre-commit-config.yaml': ''}],
  ['simple-git-hooks', manifest({}, {'simple-git-hooks': {}})],
  ['husky 4 by its config', {'.huskyrc.json': '{}'}],
  ['husky 4 by its version', manifest({}, {devDependencies: {husky: '^4.3.8'}})],
  ['a configured hooksPath', {}, 'git config core.hooksPath tools'],
  ['a hooksPath outside that is named .husky', {}, 'git config core.hooksPath ../.husky'],
  ['a hooksPath set by prepare', manifest({prepare: 'git config core.hooksPath x'})],
  ['a hooksPath set by a file', {...manifest({postinstall: 'sh s.sh'}), 's.sh': 'git config core.hooksPath x'}],
  ['a folder of hooks', {'.githooks/pre-push': script('')}],
  ['a kind that husky never runs', {'.git/hooks/reference-transaction': script('')}],
  ['hooks that work trees share', {'.git/hooks/pre-push': script('')}, 'git worktree add -q ../other'],
  ['a hook in Python', {'.husky/pre-commit': '#!/usr/bin/env python3\nprint(1)\n'}],
  ['a hook that is a link', {'check.sh': script(''), '.husky/pre-commit': {link: '../check.sh'}}],
  ['a husky 8 hook that is switched off', {...husky8, '.husky/pre-commit': 'npm test\n'}],
])('prints the line and adds no hook: %s', (_, files, setup = 'true') => {
  const project = repo({...declaredTwins, ...manifest({})}).write(files)
  project.sh(setup)
  const {stdout} = project.cli('init')
  expect(stdout).toMatch(new RegExp(`left alone\\. Add this .*${line}`))
  expect(stdout).not.toMatch(/(Created|Updated) .*pre-commit|the hook on/)
  expect(JSON.parse(project.read('package.json')).scripts).toEqual({
    ...JSON.parse(files['package.json'] ?? '{}').scripts,
    'release:validate': 'fable-lint release',
  })
})

test('changes no script, and says so where none is free to run husky', () => {
  const scripts = {prepare: 'tsc', postprepare: 'true', 'release:validate': 'node check.js'}
  const project = repo({...declaredTwins, ...manifest(scripts, husky9)})
  const {stdout} = project.cli('init')
  expect(JSON.parse(project.read('package.json')).scripts).toEqual(scripts)
  expect(stdout).toContain('Add this to its end: && husky')
})

test.each([
  ['.husky/pre-commit', 'export PATH="/opt:$PATH"\n', 'export PATH="/opt:$PATH"\n(PATH='],
  ['.gitignore', 'priv\xe9/\r\nout', 'priv\xe9/\r\nout\r\nnode_modules/\r\n'],
  [
    '.husky/pre-commit',
    'echo caf\xe9\n',
    `(PATH="node_modules/.bin:$PATH" && fable-lint --staged --new)\necho caf\xe9\n`,
  ],
  [
    'package.json',
    '\xef\xbb\xbf{\r\n\t"author": "\xe9",\r\n\t"scripts": {},\r\n\t"files": ["a",  "b"]\r\n}',
    '\xef\xbb\xbf{\r\n\t"author": "\xe9",\r\n\t"scripts": {\r\n\t\t"release:validate": "fable-lint release",\r\n\t\t"prepare": "git config core.hooksPath .githooks || exit 0"\r\n\t},\r\n\t"files": ["a",  "b"]\r\n}',
  ],
])('keeps the bytes of %s', (path, before, start) => {
  const project = repo(declaredTwins).write({...manifest({}), 'node_modules/.bin/fable-lint': '', [path]: ''})
  writeFileSync(project.path(path), before, 'latin1')
  project.cli('init')
  expect(readFileSync(project.path(path), 'latin1').slice(0, start.length)).toBe(start)
})

describe('a second clone', () => {
  const drift = {'skills/a/ref.md': 'drift'}

  test.each([
    ['husky', manifest({}, husky9)],
    ['husky and a prepare script', manifest({prepare: 'true', setup: 'husky init'}, husky9)],
    ['no husky', manifest({})],
    ['no husky and a prepare script', manifest({prepare: 'true'})],
  ])('is guarded after its install, with %s', (_, files) => {
    const project = initialised(files).commit()
    const clone = cloneOf(project).write({node_modules: {link: project.path('node_modules')}})
    expect(clone.run('npm', ['run', 'prepare']).status).toBe(0)
    expect([commit(clone), commit(clone.write(drift))]).toEqual(['passed', 'refused'])
    expect(JSON.parse(clone.read('package.json')).devDependencies).toEqual(
      JSON.parse(files['package.json']).devDependencies,
    )
  })

  test('with no package.json is guarded after init, which changes no file', () => {
    const project = repo({...declaredTwins, 'skills/old/SKILL.md': skill('Read [this](references/gone.md).', 'old')})
    project.cli('init')
    expect(project.git('status', '--short')).toBe('?? .githooks/\n')
    const clone = cloneOf(project.commit())
    clone.cli('init')
    expect([clone.git('status', '--short'), clone.cli().status]).toEqual(['', 1])
    expect([commit(clone.write({'notes.txt': 'x'})), commit(clone.write(drift))]).toEqual(['passed', 'refused'])
  })
})

test('the plain hook falls back on a global install, and says what to do without one', () => {
  const project = initialised({}).write({'skills/a/ref.md': 'drift'})
  project.sh('git add -A; git config fable-lint.path /moved/away')
  const hook = (path) => project.run('/bin/sh', ['.githooks/pre-commit'], {env: {PATH: path}})
  expect(hook(`${project.path('node_modules/.bin')}:${process.env.PATH}`)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('ref.md'),
  })
  expect(hook('/nowhere')).toMatchObject({status: 1, stderr: expect.stringContaining('npm install -g')})
})

const direct = (flags) => `(PATH="node_modules/.bin:$PATH" && fable-lint ${flags}`

test.each([
  [`npx --no -- lint-staged\n${released}\n`, '--staged'],
  [`npx --no -- lint-staged --quiet\n${line}\n`, '--staged --new'],
])('the hook of an earlier release is brought up to date, with its flags: %j', (hook, flags) => {
  const project = initialised({...manifest({prepare: 'husky'}, husky9), '.husky/pre-commit': `npm test\n${hook}echo\n`})
  expect(project.read('.husky/pre-commit')).toBe(
    `npm test\n${direct(flags)} --before-lint-staged || { [ $? = 3 ] && lint-staged --quiet && fable-lint ${flags}; })\necho\n`,
  )
  expect(project.cli('init').stdout.includes('add --new')).toBe(flags === '--staged')
})

test('husky is not switched on where that would stop a hook', () => {
  const project = initialised({...manifest({prepare: 'husky'}, husky9), '.git/hooks/reference-transaction': script('')})
  expect(project.sh('git config core.hooksPath').stdout).toBe('')
})

test.each([
  [{'package-lock.json': '{}'}, 'npx --no --', 'npm ci', 'prepare'],
  [{'pnpm-lock.yaml': ''}, 'pnpm exec', 'pnpm install --frozen-lockfile', 'prepare'],
  [{'bun.lock': ''}, 'bun x --no-install', 'bun install --frozen-lockfile', 'prepare'],
  [{'yarn.lock': ''}, 'yarn --silent run', 'yarn install --frozen-lockfile', 'prepare'],
  [{'yarn.lock': '\n__metadata:\n  version: 10\n'}, 'yarn run', 'yarn install --immutable', 'postinstall'],
  [{'yarn.lock': '', '.yarnrc.yml': ''}, 'yarn run', 'yarn install --immutable', 'postinstall'],
])('uses the package manager of %o', (files, exec, install, installScript) => {
  const project = repo({
    ...declaredTwins,
    ...manifest({}, {private: true, devDependencies: {'fable-lint': '*'}}),
    ...files,
  })
  project.cli('init', '--ci')
  expect(project.read('.githooks/pre-commit')).toContain(
    exec === 'yarn run' ? `\n${exec} fable-lint --staged --new\n` : `\n${direct('--staged --new')})\n`,
  )
  expect(parse(project.read('.github/workflows/fable-lint.yml')).jobs.lint.steps.slice(-2)).toEqual([
    {run: install},
    {run: `${exec} fable-lint --format github --new --since "$BASE"`},
  ])
  expect(Object.keys(JSON.parse(project.read('package.json')).scripts)).toEqual(['release:validate', installScript])
})

test.each([
  ['file:../lint.tgz', 'outside the repository'],
  ['/elsewhere/lint.tgz', 'outside the repository'],
  ['file:out/lint.tgz', 'git add -f out/lint.tgz'],
  ['file:tools/lint.tgz', undefined],
  ['^0.1.0', undefined],
])('says whether other clones can install %s', (range, remedy) => {
  const files = {...manifest({}, {devDependencies: {'fable-lint': range}}), '.gitignore': 'out/\n'}
  const lines = repo({...declaredTwins, ...files})
    .cli('init')
    .stdout.split('\n')
  expect(lines.filter((text) => text.includes('other clones'))).toEqual(remedy ? [expect.stringContaining(remedy)] : [])
})

describe('init mends its own hook', () => {
  const drift = {'skills/a/ref.md': 'drift'}

  test.each([
    ['that is gone', 'rm -r .githooks'],
    ['that has CRLF line endings', "sed -i 's/$/\\r/' .githooks/pre-commit"],
    ['that is not executable', 'chmod -x .githooks/pre-commit'],
  ])('%s', (_, damage) => {
    const project = initialised({})
    project.sh(damage)
    project.cli('init')
    expect(commit(project.write(drift))).toBe('refused')
  })

  test('and a clone gets it executable and with LF, whatever the settings of git', () => {
    const project = initialised({}, 'git config core.fileMode false').commit()
    project.git('clone', '-q', '-c', 'core.autocrlf=true', '.', '../clone')
    const clone = at(project.path('../clone'))
    expect(clone.cli('init').stdout).not.toContain('Updated')
    expect(commit(clone.write(drift))).toBe('refused')
  })
})

test('the hook runs where package.json does not have the linter', () => {
  const project = repo({...declaredTwins, ...manifest({})})
  project.cli('init')
  expect([commit(project), commit(project.write({'skills/a/ref.md': 'drift'}))]).toEqual(['passed', 'refused'])
})

test("a plugin at the repo's top gets no script or dependency, since its users would install them", () => {
  const files = {...declaredTwins, ...manifest({}), '.claude-plugin/plugin.json': json({name: 'kit'})}
  const project = repo(files)
  project.cli('init')
  expect(project.read('package.json')).toBe(files['package.json'])
  expect(commit(project.write({'skills/a/ref.md': 'drift'}))).toBe('refused')
})

test('says so when the hook would run an older copy than the one that ran init', () => {
  const installed = {'node_modules/fable-lint/package.json': json({name: 'fable-lint', version: '0.0.1'})}
  const project = repo({...declaredTwins, ...manifest({}, {devDependencies: {'fable-lint': 'file:lint.tgz'}})})
  expect(project.write(installed).cli('init').stdout).toContain('The hook runs fable-lint 0.0.1 from node_modules')
})

test.each([
  ['Use tmux.', undefined],
  ['Ask Fable.', [{host: 'claude', terms: ['fable'], files: ['skills/*/references/deep.md']}]],
])('a title for one host is declared as a gate only where the skill has something to hide: %s', (text, gates) => {
  const project = repo({
    'skills/a/SKILL.md': skill('Load `references/deep.md`.', 'a'),
    'skills/a/references/deep.md': `# Deep draft (Claude Code only)\n\n${text}\n`,
  })
  project.cli('init')
  expect(JSON.parse(project.read('fable-lint.json')).gates).toEqual(gates)
})

const titledPlugin = (name, text) => ({
  [`${name}/.claude-plugin/plugin.json`]: json({name}),
  [`${name}/skills/${name}/SKILL.md`]: skill('Load `references/deep.md`.', name),
  [`${name}/skills/${name}/references/deep.md`]: `# Deep draft (Claude Code only)\n\n${text}\n`,
})
const marketplaceOf = (...names) => ({
  '.claude-plugin/marketplace.json': json({
    name: 'kits',
    owner: {name: 'Docs'},
    plugins: names.map((name) => ({name, source: `./${name}`})),
  }),
})

test("a title that is advice is not declared beside another plugin's gate", () => {
  const project = repo({
    ...marketplaceOf('p', 'q'),
    ...titledPlugin('p', 'Use tmux.'),
    ...titledPlugin('q', 'Ask Fable.'),
  })
  project.cli('init')
  expect(JSON.parse(project.read('fable-lint.json')).gates).toMatchObject([{files: ['q/skills/*/references/deep.md']}])
})

test('a plugin with such a title keeps its term guarded when `gate` writes the first gate', () => {
  const plain = {'q/.claude-plugin/plugin.json': json({name: 'q'}), 'q/skills/b/SKILL.md': skill('Draft.', 'b')}
  const project = repo({...marketplaceOf('p', 'q'), ...titledPlugin('p', 'Use tmux.'), ...plain})
  project.cli('gate', 'b')
  expect(JSON.parse(project.read('fable-lint.json')).gates.map(({allow}) => allow)).toEqual([undefined])
})
