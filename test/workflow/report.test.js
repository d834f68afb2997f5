import {mkdirSync, symlinkSync} from 'node:fs'
import {expect, test} from 'vitest'
import {folder} from '../support/repos.js'
import {bash, check, gatesOf, switchedOn} from '../support/stepwise.js'

const tests = "test('a', () => {\n  expect(sum()).toBe(2)\n})\n"
const passed = 'Stepwise: `npm test` passed on these files.'
const failure = {tool_response: undefined, error: 'Exit code 1\n1 failed'}

/** In mid-turn, with a.js changed. */
function edited(before = {}) {
  const project = switchedOn({'package.json': '{"scripts": {"test": "node --test"}}', 'a.test.js': tests})
  project.write(before)
  project.hook('UserPromptSubmit', {prompt: 'Fix it'})
  project.write({'a.js': '2'})
  return project
}

test('a check that the hook saw counts until code changes, and the user is told once', () => {
  const project = edited()
  expect(project.hook('Stop').reason).toContain('Run: npm test\n')
  project.hook('PostToolUse', bash('npm test'))
  project.write({'README.md': 'New'})
  expect([project.hook('Stop'), project.hook('Stop')]).toEqual([{systemMessage: passed}, undefined])
  project.write({'a.js': '3'})
  expect(project.hook('Stop').reason).toContain('stale')
})

test.each([
  bash('npm test | tail'),
  bash('cd .. && npm test'),
  bash('npm test', {turn_id: 't', tool_response: 'no exit code'}),
])('what proves nothing does not count (%#)', (call) => {
  const project = edited()
  project.hook('PostToolUse', call)
  expect(project.hook('Stop').decision).toBe('block')
})

test('prose alone needs no check and gets no line', () => {
  const project = edited()
  project.write({'a.js': null, 'docs/a.md': 'x'})
  expect([project.commit().git('status', '--short'), project.hook('Stop')]).toEqual(['', undefined])
  project.json('task start --skill execute Reword it')
  expect(project.json('done').missing).toEqual([])
})

test.each([
  [tests.replace('test(', 'test.skip('), ' Look at: tests skipped in a.test.js.'],
  [tests.replace('2', '3'), ' Look at: expectations changed in a.test.js.'],
  [null, ' Look at: tests removed from a.test.js.'],
  [tests + tests.replace('2', '3'), ''],
  [tests.replace('  expect(sum()).toBe(2)', '\texpect(sum())\n.toBe(2);'), ''],
])('a change to the tests is flagged if it weakens them (%#)', (content, flag) => {
  const project = edited()
  project.write({'a.test.js': content})
  project.hook('PostToolUse', bash('npm test'))
  expect(project.hook('Stop').systemMessage).toBe(passed + flag)
})

test("a commit hides no skipped test, and the user's own is not flagged", () => {
  const skipped = {'a.test.js': tests.replace('test(', 'test.skip(')}
  const [agents, users] = [edited(), edited(skipped)]
  agents.write(skipped)
  agents.sh('GIT_COMMITTER_DATE=2090-01-01T00:00:00Z git commit -qam x')
  const lines = [agents, users].map((project) => project.hook('Stop', {stop_hook_active: true}).systemMessage)
  expect(lines.map((line) => line.includes('skipped'))).toEqual([true, false])
})

test('a failure that was seen stands for its own files, and narrowing it is flagged', () => {
  const project = edited()
  project.hook('PostToolUseFailure', bash('npm test', failure))
  project.hook('PostToolUse', bash('npm test -- one'))
  expect(project.hook('Stop').reason).toContain('`npm test` failed')
  project.write({'a.js': '3'})
  project.hook('PostToolUse', bash('npm test -- one'))
  expect(project.hook('Stop').systemMessage).toContain('`npm test` failed and was narrowed to `npm test -- one`')
})

test('the line and its flags come after done and a later command too', () => {
  const project = edited()
  project.json('task start Add an export')
  project.json('verify -- false')
  project.json('verify --replaces false -- true')
  project.json('done')
  project.hook('PostToolUse', bash('git status'))
  expect(project.hook('Stop').systemMessage).toContain('`true` cannot fail; `false` was replaced by `true`.')
})

test('a bypass is shown', () => {
  const project = edited()
  project.json('task start Add an export')
  project.json('bypass The user is in a hurry')
  expect(project.hook('Stop').systemMessage).toContain('Look at: bypassed ("The user is in a hurry")')
})

test('an agent cannot promote a task whose evidence is in doubt', () => {
  const project = edited()
  const {task} = project.json('task start Add an export')
  const decisions = [{decision: 'Export it', rejected: [{option: 'Copy it', why: 'It would drift'}]}]
  const spec = {reading: 'Export the sum', context: [{path: 'a.js', why: 'It sums', must_read: false}], decisions}
  const criteria = [{criterion: 'It is good', check: 'sh check.sh'}]
  project.write({
    [`.stepwise/tasks/${task}/task.yaml`]: JSON.stringify({...spec, observations: ['It is private'], criteria}),
    'a.test.js': null,
  })
  for (const command of [check, 'done', 'rate exemplary']) expect(project.json(command).exit).toBe(0)
  for (const command of ['promote', 'promote --reviewed'])
    expect(project.json(command).refused).toContain('in doubt: tests removed from a.test.js')
})

test('a check that ran and ended with 127 stands, and its output is not kept', () => {
  const project = switchedOn({'t.sh': 'echo printed-words; nosuchtool\n'})
  project.json('verify -- sh t.sh')
  expect(gatesOf(project.json('done'))).toEqual(['no-failed-check'])
  expect(project.stored()).not.toContain('printed-words')
})

test('verify works with no sh on the PATH', () => {
  const project = switchedOn()
  mkdirSync(project.home.path('bin'))
  symlinkSync(project.sh('command -v git').stdout.trim(), project.home.path('bin/git'))
  const run = (code) =>
    project.json(['verify', '--', process.execPath, '-e', `console.error('said'); process.exitCode = ${code}`], {
      env: {PATH: project.home.path('bin')},
    }).runs[0]
  expect([run(0), run(3)]).toMatchObject([
    {result: 'pass', output: 'said'},
    {result: 'fail', ending: 'exit 3'},
  ])
})

test('an unchanged untracked file is hashed once, and a change with the same size and time is seen', () => {
  const project = switchedOn()
  const hashes = (script) => {
    project.sh(script)
    project.home.write({trace: ''})
    project.json('attest --kind receipt Looked at it', {env: {GIT_TRACE: project.home.path('trace')}})
    return project.home.read('trace').includes('hash-object')
  }
  const write = (text) => `echo ${text} > data; touch -t 202001010000 data`
  expect([hashes(write('a')), hashes(':'), hashes(write('b'))]).toEqual([true, false, true])
})

test('an expectation is named also where its line loads the library', () => {
  const inline = (total) => `test('a', () => require('node:assert').equal(sum(), ${total}))\n`
  const project = switchedOn({'package.json': '{"scripts": {"test": "node --test"}}', 'a.test.js': inline(2)})
  project.hook('UserPromptSubmit', {prompt: 'Fix it'})
  project.write({'a.test.js': inline(3)})
  project.hook('PostToolUse', bash('npm test'))
  expect(project.hook('Stop').systemMessage).toBe(`${passed} Look at: expectations changed in a.test.js.`)
})

test('a piped check is answered with the reason and the line to run', () => {
  const project = edited()
  project.hook('PostToolUse', bash('npm test 2>&1 | tail -5'))
  expect(project.hook('Stop').reason).toMatch(/exit status.*Run: npm test/s)
})

test('a check that runs no test is no pass', () => {
  const project = edited()
  project.hook('PostToolUse', bash('npm test', {tool_response: {stdout: '# tests 0\n# pass 0\n'}}))
  expect(project.hook('Stop').decision).toBe('block')
})

test('the line names a changed package that the check cannot have covered', () => {
  const project = edited({'core/Cargo.toml': ''})
  project.write({'core/src/lib.rs': 'pub fn two() {}\n'})
  project.hook('PostToolUse', bash('npm test'))
  expect(project.hook('Stop').systemMessage).toMatch(/^Stepwise: `npm test` passed.*core\//)
})

test.each([
  ['settings', 'echo root >> .editorconfig', {'.editorconfig': 'root\n'}],
  ["the user's own edit while the agent reads", 'cat a.test.js', {'a.js': '2'}],
  ['a change that git makes', 'git stash pop', {'a.js': '2'}],
])('the stop is not blocked for %s', (_, command, files) => {
  const project = switchedOn({'package.json': '{"scripts": {"test": "node --test"}}', 'a.test.js': tests})
  project.hook('UserPromptSubmit', {prompt: 'Go on'})
  project.write(files)
  project.hook('PostToolUse', bash(command))
  expect(project.hook('Stop')).toBeUndefined()
})

test.each([false, true])("a switch is not blocked for the user's edit, with an earlier turn: %s", (hasTurn) => {
  const project = switchedOn({'a.js': '1'})
  if (hasTurn) for (const event of ['UserPromptSubmit', 'Stop']) project.hook(event, {prompt: 'Why?'})
  project.write({'a.js': '2'})
  project.hook('UserPromptSubmit', {prompt: '/stepwise:enable'})
  expect(project.hook('Stop')).toBeUndefined()
})

test.each([
  [['git commit -m "Docs <a@example.invalid>"', 'git merge other'], undefined],
  [['git stash pop', 'npm install'], undefined],
  [['git checkout main -- a.js', 'npm install'], undefined],
  [['git checkout -b other', 'node write.js'], 'block'],
  [['git log --grep revert', 'node write.js'], 'block'],
  [['git stash list', 'node write.js'], 'block'],
  [['git diff -- a.js', 'node write.js'], 'block'],
  [['git -C . apply fix.patch'], 'block'],
  [['echo "a" > a.js', 'git checkout -b other'], 'block'],
])('after %j, the stop gets %s', (commands, decision) => {
  const project = switchedOn({'a.js': '1'})
  project.hook('UserPromptSubmit', {prompt: 'Go on'})
  project.write({'a.js': '2'})
  for (const command of commands) project.hook('PostToolUse', bash(command))
  expect(project.hook('Stop')?.decision).toBe(decision)
})

test.each([
  ['make test', {Makefile: 'test:\n# All of them\n\t@echo Testing\n\n\tnode --test\n'}],
  ['npm test -- a.test.js', {}],
  ['npm --prefix . test', {}],
])('%s is followed to the program that it runs', (command, files) => {
  const project = edited({...files, 'core/Cargo.toml': ''})
  project.write({'core/src/lib.rs': 'broken'})
  project.hook('PostToolUse', bash(command))
  expect(project.hook('Stop').systemMessage).toMatch(/passed.*no check covered core\//)
})

test.each([
  ['cargo test -p cli', true],
  ['cargo test --package=cli', true],
  ['cargo test --package core', false],
])('%s leaves the changed crate uncovered: %s', (command, isNamed) => {
  const project = edited({'core/Cargo.toml': '[package]\nname    = "core"\n'})
  project.write({'core/src/lib.rs': 'broken'})
  project.hook('PostToolUse', bash(command))
  expect(project.hook('Stop').systemMessage.includes('core/')).toBe(isNamed)
})

test.each(['git restore b.js', 'git reset --hard', 'git -C . switch main'])(
  'what a command writes after `%s` still blocks',
  (move) => {
    const project = switchedOn({'a.js': '1'})
    project.hook('UserPromptSubmit', {prompt: 'Go on'})
    project.hook('PostToolUse', bash(move))
    project.write({'a.js': '2'})
    project.hook('PostToolUse', bash('sed -i s/1/2/ a.js'))
    expect(project.hook('Stop')?.decision).toBe('block')
  },
)

test("the user's edit after the agent has only switched branches does not block", () => {
  const project = switchedOn({'a.js': '1'})
  project.hook('UserPromptSubmit', {prompt: 'Switch'})
  project.hook('PostToolUse', bash('git switch other'))
  project.write({'a.js': '2'})
  expect(project.hook('Stop')?.decision).toBeUndefined()
})

test("an edit whose hook fires after that of git's command still blocks", () => {
  const project = switchedOn({'a.js': '1'})
  project.hook('UserPromptSubmit', {prompt: 'Go on'})
  project.write({'a.js': '2'})
  project.hook('PostToolUse', bash('git restore b.js'))
  project.hook('PostToolUse', {tool_name: 'Edit', tool_input: {file_path: project.path('a.js')}})
  expect(project.hook('Stop')?.decision).toBe('block')
})

test.each([
  [{'README.md': 'New'}, undefined],
  [{'b.js': '1'}, 'block'],
  [{'a.js': null}, 'block'],
])('after a checkout of other code, a command that writes %j gets %s, committed or not', (files, decision) => {
  for (const commits of [false, true]) {
    const project = switchedOn({'a.js': '1'})
    project.hook('UserPromptSubmit', {prompt: 'Go on'})
    project.write({'a.js': '2'}).commit()
    // As if that work were old.
    project.git('reflog', 'expire', '--expire=all', '--all')
    project.hook('PostToolUse', bash('git switch other'))
    project.write(files)
    project.hook('PostToolUse', bash('node write.js'))
    if (commits) {
      project.commit()
      project.hook('PostToolUse', bash('git commit -am Work'))
    }
    expect(project.hook('Stop')?.decision).toBe(decision)
  }
})

test.each([[[]], [['git switch main']]])('code that is staged after %j still blocks', (moves) => {
  const project = switchedOn({'a.js': '1'})
  project.hook('UserPromptSubmit', {prompt: 'Go on'})
  for (const move of moves) project.hook('PostToolUse', bash(move))
  project.write({'a.js': '2'}).git('add', '--all')
  for (const command of ['node write.js', 'git add --all']) project.hook('PostToolUse', bash(command))
  expect(project.hook('Stop')?.decision).toBe('block')
})

test('what git put in place does not block once it is committed', () => {
  const project = switchedOn({'a.js': '1'})
  project.hook('UserPromptSubmit', {prompt: 'Go on'})
  project.write({'a.js': '2'})
  for (const command of ['git stash pop', 'npm install']) project.hook('PostToolUse', bash(command))
  project.commit()
  project.hook('PostToolUse', bash('git commit -am Work'))
  expect(project.hook('Stop')?.decision).toBeUndefined()
})

/** Plays the git commands of a turn for real. The branch `other` changes a.js and a test's expectation. */
function withBranch() {
  const project = switchedOn({'package.json': '{"scripts": {"test": "node --test"}}', 'a.js': '1', 'a.test.js': tests})
  project.git('switch', '-qc', 'other')
  project.write({'a.js': '2', 'a.test.js': tests.replace('2', '3')}).commit()
  project.git('switch', '-q', '-')
  project.write({'a.js': '3'}).commit()
  // As if that work were old.
  project.git('reflog', 'expire', '--expire=all', '--all')
  project.hook('UserPromptSubmit', {prompt: 'Go on'})
  function run(...lines) {
    for (const line of lines) {
      if (line.startsWith('git ')) project.run('sh', ['-c', line.split(' && npm')[0]], {env: {GIT_EDITOR: 'true'}})
      project.hook('PostToolUse', bash(line))
    }
  }
  function edit(path, text) {
    project.write({[path]: text})
    project.hook('PostToolUse', {tool_name: 'Write', tool_input: {file_path: project.path(path)}})
  }
  return {...project, run, edit}
}

test('code that resolves the conflict of a rebase blocks, whatever runs after it', () => {
  const {run, edit, hook, git} = withBranch()
  run('git rebase other')
  edit('a.js', '4')
  run('git add a.js', 'git rebase --continue', 'npm install')
  expect(git('reflog', '-1')).toContain('rebase (finish)')
  expect(hook('Stop')?.decision).toBe('block')
})

test('prose that is committed after a switch and an install does not block', () => {
  const {run, edit, hook} = withBranch()
  run('git switch other && npm install', 'git remote add upstream ../none')
  edit('README.md', 'New')
  run('git add README.md', 'git commit -m Docs')
  expect(hook('Stop')?.decision).toBeUndefined()
})

test('a commit that is undone after a switch does not block', () => {
  const {run, edit, hook} = withBranch()
  run('git switch other')
  edit('a.js', '4')
  run('git commit -am Try', 'git reset --hard HEAD~1')
  expect(hook('Stop')?.decision).toBeUndefined()
})

test("an expectation that a switch brought in an earlier turn is not flagged as the agent's", () => {
  const {run, edit, hook} = withBranch()
  run('git switch other')
  hook('Stop')
  hook('UserPromptSubmit', {prompt: 'Fix it'})
  edit('a.js', '4')
  run('npm test')
  expect(hook('Stop')).toEqual({systemMessage: passed})
})

test('a package that was changed after `git mv`, and then committed, is named as uncovered', () => {
  const project = edited({'core/Cargo.toml': ''})
  project.hook('PostToolUse', bash('git mv b.js c.js'))
  project.write({'core/src/lib.rs': 'broken'})
  project.hook('PostToolUse', bash('npm test'))
  project.commit()
  project.hook('PostToolUse', bash('git commit -am Work'))
  expect(project.hook('Stop').systemMessage).toContain('no check covered core/')
})

test("a commit under git's alias hides no code", () => {
  const {run, edit, hook} = withBranch()
  edit('a.js', '4')
  run('git -c alias.ci=commit ci -am Work')
  expect(hook('Stop')?.decision).toBe('block')
})

test("a commit that the user made in the prompt's own second does not block when the agent pulls it", () => {
  const {run, hook, sh, stored} = withBranch()
  const [, second] = [...stored().matchAll(/"at":"([^".]+)/g)].at(-1)
  const commit = 'git switch -qc late && echo 4 > a.js && git commit -qam Late && git switch -q -'
  expect(sh(commit, {env: {GIT_COMMITTER_DATE: `${second}Z`}}).status).toBe(0)
  run('git pull . late && npm install')
  expect(hook('Stop')?.decision).toBeUndefined()
})

test.each([
  ['staged', 'echo 1 > b.js && git add b.js'],
  ['removed', 'rm package.json'],
  ['changed in a file that the merge changes too', 'echo 4 > a.js'],
])('what the user %s does not block when the agent tests, commits and merges it', (_, change) => {
  const {run, sh, hook} = withBranch()
  sh(change)
  hook('UserPromptSubmit', {prompt: 'Test and commit this'})
  run('node --test', 'git commit -am Work', 'git rebase -X ours other')
  expect(hook('Stop')?.decision).toBeUndefined()
})

test('a check that runs while the code is stashed does not hide that code', () => {
  const {run, write, hook} = withBranch()
  write({'a.js': '4'})
  run('sed -i s/3/4/ a.js', 'git stash', 'npm test', 'git stash pop')
  expect(hook('Stop')?.decision).toBe('block')
})

test("rewording the user's commit does not block, and amending its code does", () => {
  const {run, edit, hook} = withBranch()
  run('git switch other && npm install', 'git commit --amend -m Better')
  expect(hook('Stop')?.decision).toBeUndefined()
  hook('UserPromptSubmit', {prompt: 'Go on'})
  edit('a.js', '4')
  run('git commit -a --amend -m Best')
  expect(hook('Stop')?.decision).toBe('block')
})

test('an edit blocks whichever command has staged it', () => {
  const {run, edit, hook} = withBranch()
  edit('a.js', '4')
  run('git diff --name-only | xargs git add')
  expect(hook('Stop')?.decision).toBe('block')
})

test('a patch that is applied to the index blocks', () => {
  const {run, hook} = withBranch()
  run('git diff HEAD other -- a.js | git apply --index')
  expect(hook('Stop')?.decision).toBe('block')
})

test('removing code blocks outside git too', () => {
  const {sh, hook} = switchedOn({'a.js': '1'}, {make: folder})
  hook('UserPromptSubmit', {prompt: 'Go on'})
  sh('rm a.js')
  hook('PostToolUse', bash('rm a.js'))
  expect(hook('Stop')?.decision).toBe('block')
})

test("the user's work does not block when the agent commits and rebases it", () => {
  const {run, write, hook} = withBranch()
  write({'b.js': '1'})
  hook('UserPromptSubmit', {prompt: 'Commit this'})
  run('node -v', 'git add b.js', 'git commit -m Work', 'git rebase -X ours other')
  expect(hook('Stop')?.decision).toBeUndefined()
})

test.each([
  ['README.md', undefined],
  ['a.js', 'block'],
])('in a folder with code, the agent sets git up, commits %s and then more prose, and gets %s', (path, decision) => {
  const project = switchedOn({'old.js': '1'}, {make: folder})
  project.hook('UserPromptSubmit', {prompt: 'Set git up'})
  project.run('git', ['init', '-q'])
  for (const file of [path, 'NOTES.md']) {
    project.write({[file]: '1'})
    project.run('sh', ['-c', 'git add -A && git commit -qm Work'])
    project.hook('PostToolUse', bash(`echo 1 > ${file} && git add -A && git commit -m Work`))
  }
  expect(project.hook('Stop')?.decision).toBe(decision)
})
