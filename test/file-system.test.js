import {expect, test} from 'vitest'
import {A, B, declaredTwins, gated, skill, stub} from './support/files.js'
import {at, cli, folder, repo} from './support/repos.js'

const messages = (project, ...args) =>
  JSON.parse(project.cli('--format', 'json', ...args).stdout).findings.map(({file, message}) => `${file}: ${message}`)
const reading = {[A]: skill('Read `references/x.md`.', 'a')}
const X = 'skills/a/references/x.md'

test.each([
  ['a link in a loop', {[X]: {link: 'x.md'}}, /link in a loop/],
  ['a SKILL.md that links to itself', {[X]: 'x', [B]: {link: 'SKILL.md'}}, /link in a loop/],
  ['UTF-16', {[X]: Buffer.from('\uFEFFText', 'utf16le')}, /UTF-16/],
  ['binary data', {[X]: Buffer.from([0x89, 0, 0xff])}, /binary/],
])('%s is named, in the working tree and in the index', (_, files, cause) => {
  const project = repo({...reading, ...files})
  expect(project.cli().stdout).toMatch(cause)
  expect(messages(project, '--staged')).toEqual([expect.stringMatching(cause)])
})

test('a link out of the repo is not followed, and a folder that links to itself ends', () => {
  const outside = folder({'x.md': 'Fable'})
  const project = repo({
    ...gated,
    'skills/a/out.md': {link: outside.path('x.md')},
    'skills/a/here': {link: '.'},
    'skills/up': {link: '..'},
  })
  expect(messages(project)).toEqual([])
})

test('a named pipe is not opened', () => {
  const project = repo({...reading, [X]: 'x'})
  project.sh(`rm ${X}; mkfifo ${X}`)
  expect(messages(project)).toEqual([expect.stringContaining('not a regular file')])
})

test('a file or folder that may not be read is named', () => {
  const project = folder({...reading, [X]: 'x', 'private/y': ''})
  // Root reads anything, unless it gives up that power.
  const plain = process.getuid() === 0 ? 'setpriv --bounding-set=-dac_override,-dac_read_search' : ''
  const run = (path) => project.sh(`chmod 0 ${path}; ${plain} node "${cli}"; chmod 700 ${path}`)
  expect(run(X).stdout).toContain('permission is denied')
  expect(run('private').stderr).toMatch(/permission denied.*private/)
})

test('a submodule is left alone, and a path into it is not called missing', () => {
  const project = repo({[A]: skill('Read [this](vendor/x.md).', 'a')})
  project.git(
    '-c',
    'protocol.file.allow=always',
    'submodule',
    'add',
    '-q',
    repo({'SKILL.md': 'broken'}).root,
    'skills/a/vendor',
  )
  expect([messages(project), messages(project, '--staged')]).toEqual([[], []])
})

test('a shallow clone is linted, and says so when --since lies beyond it', () => {
  const project = repo(gated).commit()
  project.git('clone', '-q', '--depth=1', `file://${project.root}`, '../shallow')
  const clone = at(project.path('../shallow'))
  expect([clone.cli().status, clone.cli('--since', 'HEAD~1').stderr]).toEqual([0, expect.stringContaining('shallow')])
})

test('with git not installed the folder is linted, and --staged says what it needs', () => {
  const project = repo({...gated, [A]: skill(`${stub}\nFable`, 'a')})
  const run = (...args) => project.run(process.execPath, [cli, ...args], {env: {PATH: ''}})
  expect([run().status, run('--staged').stderr]).toEqual([1, expect.stringContaining('needs git')])
})

test('a closed pipe changes neither the exit code nor the silence', () => {
  const project = repo({...gated, [A]: skill(`${stub}\n${'Fable\n'.repeat(2000)}`, 'a')})
  expect(project.sh(`(node "${cli}"; echo $? >&2) | head -c 1`).stderr).toBe('1\n')
})

test('control characters in a file or its name reach no terminal', () => {
  const project = repo({...gated, 'skills/a/\x1b[2J\n.md': 'Fable \x1b]0;x\x07 \u009b \u202e'})
  for (const format of ['text', 'json']) {
    const {stdout} = project.cli('--format', format)
    expect([stdout.includes('[2J'), stdout.match(/[^\P{Cc}\n]|\u202e/gu)]).toEqual([true, null])
  }
})

test.each([
  ['sync', {...declaredTwins}, {'skills/a/ref.md': 'new\n'}, 'skills/b/ref.md'],
  ['--fix', {[A]: `\uFEFF${skill('Draft.', 'a')}`}, {}, A],
])('a kill in the middle of a write by %s leaves the file whole', (command, files, edit, target) => {
  const project = repo(files).write(edit)
  const killer = `const fs = require('fs'), write = fs.writeSync
    fs.writeSync = (file) => { write(file, 'x'); process.kill(process.pid, 'SIGKILL') }`
  project.write({'../kill.cjs': killer})
  expect(project.run(process.execPath, ['--require', '../kill.cjs', cli, command, '--no-cache']).status).toBe(null)
  expect(project.read(target)).toBe(files[target])
})
