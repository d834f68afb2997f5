import {existsSync} from 'node:fs'
import {join} from 'node:path'
import {describe, expect, test} from 'vitest'
import {A, declaredTwins, gated, json, skill, stub, twins} from './support/files.js'
import {at, checkout, cli, emptyRepo, repo} from './support/repos.js'

const [a, b] = ['skills/a/ref.md', 'skills/b/ref.md']

const devDependencies = {'fable-lint': '*', husky: '*', 'lint-staged': '*'}
const manifest = {'package.json': json({devDependencies})}

/** The two commands of set-up: the install, from this checkout's packages, and `init`. */
function install(project) {
  const bin = (name) => ({link: join(checkout, 'node_modules/.bin', name)})
  project.write({
    'node_modules/.bin/fable-lint': {link: cli},
    'node_modules/.bin/husky': bin('husky'),
    'node_modules/.bin/lint-staged': bin('lint-staged'),
  })
  expect(project.cli('init').stdout).toContain('Switched the hook on')
  return project
}

function hooked(files = declaredTwins, name = 'project') {
  const project = emptyRepo({...files, ...manifest, 'notes.md': 'one\n'}, name)
  return install(project).commit()
}

/** A refusal counts only if it is ours. */
function commit(project, ...args) {
  const {status, stdout, stderr} = project.run('git', ['commit', '-m', 'change', ...args])
  return status === 0 ? 'passed' : /\d errors?, \d/.test(stdout + stderr) ? 'refused' : stdout + stderr
}

describe('a real git commit through husky and lint-staged', () => {
  test.each([
    ['only deletes a copy', `git rm -q ${b}`, 'refused'],
    ['partly staged, the staged part good', `echo x | tee -a ${a} ${b}; git add -A; echo y >> ${a}`, 'passed'],
    ['partly staged, the staged part bad', `echo x >> ${a}; git add -A; git show HEAD:${a} > ${a}`, 'refused'],
    ['the twin edited but unstaged', `echo x | tee -a ${a} ${b}; git add ${a}`, 'refused'],
    ['unrelated unstaged drift', `echo x | tee -a ${a} notes.md; git add notes.md`, 'passed'],
    ['the twin removed from the index only', `git rm -q --cached ${b}`, 'refused'],
    ['one path of two staged', `echo x | tee -a ${a} ${b}; git add -A`, 'refused', [a]],
    ['a harmless deletion', 'git rm -q notes.md', 'passed'],
    ['a drifting amend', `echo x >> ${a}; git add -A`, 'refused', ['--amend']],
    ['a good amend', `echo x | tee -a ${a} ${b}`, 'passed', ['--amend', '-a']],
    ['the rule switched off but unstaged', `echo x >> ${a}; git add -A; echo {} > fable-lint.json`, 'refused'],
  ])('%s', (_, script, verdict, args = []) => {
    const project = hooked()
    project.sh(script)
    const state = () => project.git('status', '--short') + project.git('diff')
    const before = state()
    expect(commit(project, ...args)).toBe(verdict)
    if (verdict === 'refused') expect(state()).toBe(before)
  })

  test('lint-staged is started only for a fix or a task of the user', () => {
    const project = hooked().write({'node_modules/.bin/lint-staged': null})
    project.write({'node_modules/.bin/lint-staged': {text: '#!/bin/sh\ntouch .git/started\n', executable: true}})
    function starts(files) {
      project.write(files).sh('rm -f .git/started; git add -A; git commit -qm change; git reset -q --hard')
      return existsSync(project.path('.git/started'))
    }
    const tasks = {'*.{md,sh}': 'fable-lint --fix-only', '*.js': 'true'}
    expect([
      starts({[A]: skill('Read `ref.md` first.', 'a')}),
      starts({'notes.md': 'two\n'}),
      starts({[A]: `\n${skill('Read `ref.md`.', 'a')}`}),
      starts({'package.json': json({devDependencies, 'lint-staged': tasks})}),
      starts({'tools/a.js': '1\n'}),
      starts({'package.json': json({devDependencies, 'lint-staged': {'*.{js}': 'true'}}), 'b.js': '1\n'}),
      starts({'.lintstagedrc': '{}'}),
    ]).toEqual([false, false, true, false, true, true, true])
  })

  test('the first commit', () => {
    const project = emptyRepo({...declaredTwins, ...manifest})
    install(project)
      .write({[a]: 'x'})
      .git('add', '-A')
    expect(commit(project)).toBe('refused')
    project.write({[b]: 'x'}).git('add', '-A')
    expect(commit(project)).toBe('passed')
  })

  test('a merge with conflicts', () => {
    const project = hooked()
    project.git('checkout', '-qb', 'side')
    project
      .write({[a]: 'side', [b]: 'side'})
      .commit()
      .git('checkout', '-q', 'main')
    project
      .write({[a]: 'main', [b]: 'main'})
      .commit()
      .sh('git merge side')
    expect(project.cli('--staged')).toMatchObject({status: 2, stderr: expect.stringContaining('unresolved conflicts')})
    project.write({[a]: 'both', [b]: 'side'}).git('add', '-A')
    expect(commit(project)).toBe('refused')
    project.write({[b]: 'both'}).git('add', '-A')
    expect(commit(project)).toBe('passed')
  })

  test.each([false, true])('a package below the git root (linked worktree: %s)', (linked) => {
    let top = repo(
      Object.fromEntries(
        Object.entries({...declaredTwins, ...manifest}).map(([path, text]) => [`my pkg/${path}`, text]),
      ),
    )
    if (linked) {
      top.git('worktree', 'add', '-q', '../linked')
      top = at(top.path('../linked'))
    }
    const inner = install(at(top.path('my pkg'))).commit()
    expect(commit(inner.write({[a]: 'x'}), '-a')).toBe('refused')
    expect(commit(inner.write({[b]: 'x'}), '-a')).toBe('passed')
  })

  test('typing the hint repairs the commit, whatever the paths hold', () => {
    const [first, second] = ['a', 'b'].map((name) => `skills/${name}/it's é $(x).txt`)
    const project = hooked({...twins, [first]: 'text', [second]: 'text'}, 'my 项目')
    project.write({[first]: 'new'}).git('add', '-A')
    const {stdout, stderr} = project.run('git', ['commit', '-m', 'change'])
    expect(project.sh(/hint: Run: (.*)/.exec(stdout + stderr)[1]).status).toBe(0)
    expect([commit(project), project.git('show', `HEAD:${second}`)]).toEqual(['passed', 'new'])
  })
})

describe('init', () => {
  test('proposes the gates and twins that it finds', () => {
    const project = repo({...gated, 'skills/a/x.txt': 'same', 'skills/b/x.txt': 'same'})
    project.cli('init')
    expect(JSON.parse(project.read('fable-lint.json'))).toMatchObject({
      gates: [{host: 'claude', terms: ['fable'], files: ['skills/*/references/deep.md']}],
      parity: [{files: ['skills/*/x.txt']}],
    })
    expect(project.write({[A]: skill(`${stub}\nFable`, 'a')}).found()).toEqual([`no-gated-term ${A}:8`])
  })

  test('--dry-run and a second run change nothing', () => {
    const project = repo(twins)
    expect(project.cli('init', '--dry-run').stdout).toContain('Would create .githooks/pre-commit')
    expect(project.git('status', '--short') + project.sh('git config --get-regexp "hookspath|fable"').stdout).toBe('')
    project.cli('init')
    expect(project.commit().cli('init').stdout).toContain('nothing to change')
    expect(project.git('status', '--short')).toBe('')
  })

  test("keeps a husky hook, and package.json's scripts and layout", () => {
    const tabbed =
      '{\n\t"devDependencies": {"lint-staged": "*", "fable-lint": "*"},\n\t"scripts": {\n\t\t"prepare": "tsc"\n\t}\n}\n'
    const project = repo({...twins, '.husky/pre-commit': 'npm test\nexit 0\n', 'package.json': tabbed})
    project.cli('init')
    expect(project.read('.husky/pre-commit')).toBe(
      'npm test\n(PATH="node_modules/.bin:$PATH" && fable-lint --staged --new --before-lint-staged || { [ $? = 3 ] && lint-staged --quiet && fable-lint --staged --new; })\nexit 0\n',
    )
    expect(project.read('package.json')).toContain('\n\t\t"prepare": "tsc",\n\t\t"release:validate"')
  })

  test("git's own hooks still run under husky", () => {
    const hook = (name) => ({[`.git/hooks/${name}`]: {text: `#!/bin/sh\ntouch .git/ran-${name}\n`, executable: true}})
    const project = repo({...twins, ...manifest}).write({...hook('pre-commit'), ...hook('commit-msg')})
    install(project).git('add', '-A')
    expect([
      commit(project),
      existsSync(project.path('.git/ran-pre-commit')),
      existsSync(project.path('.git/ran-commit-msg')),
    ]).toEqual(['passed', true, true])
  })

  test('leaves another hook manager and an existing config alone', () => {
    const project = repo({...twins, 'lefthook.yml': '', 'fable-lint.json': json({})})
    expect(project.cli('init').stdout).toContain('managed by lefthook.yml')
    expect([existsSync(project.path('.husky')), project.read('fable-lint.json')]).toEqual([false, json({})])
  })
})

// lint-staged cannot stash such a file, so this one goes to the command directly.
test('a file that is only intended to be added is not judged', () => {
  const project = hooked()
  project.sh('mkdir skills/c; touch skills/c/SKILL.md; git add -N skills/c')
  expect(JSON.parse(project.cli('--staged', '--format', 'json').stdout)).toMatchObject({
    findings: [],
    summary: {skills: 2},
  })
})
