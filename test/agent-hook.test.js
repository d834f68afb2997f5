import {existsSync} from 'node:fs'
import {dirname} from 'node:path'
import {expect, test} from 'vitest'
import {cli, env, folder, repo} from './support/repos.js'

const skill = (body) => `---\nname: deploy\ndescription: Deploys the site. Use when asked to deploy.\n---\n\n${body}\n`
const path = 'skills/deploy/SKILL.md'
const settings = '.claude/settings.json'
const old = 'Read [the steps](references/old.md).'

/** Runs the installed hook as a host would. `started` tells whether it started the linter. */
function fire(made, file, input) {
  const script = `#!/bin/sh\ntouch "$0.started"\nexec "${process.execPath}" "${cli}" "$@"\n`
  const bin = folder({'fable-lint': {text: script, executable: true}})
  made.git('config', 'fable-lint.path', '/moved/away')
  const {command} = JSON.parse(made.read(file)).hooks.PostToolUse.at(-1).hooks[0]
  const {status, stdout} = made.sh(command, {
    input: JSON.stringify({hook_event_name: 'PostToolUse', cwd: made.root, tool_input: input}),
    env: {PATH: `${bin.root}:${env.PATH}`, CLAUDE_PROJECT_DIR: made.root},
  })
  const note = stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext
  return {status, note, started: existsSync(bin.path('fable-lint.started'))}
}

test.each([
  ['claude', settings, (made, file) => ({file_path: made.path(file)})],
  ['codex', '.codex/hooks.json', (_, file) => ({command: `*** Begin Patch\n*** Update File: ${file}\n*** End Patch`})],
])('the hook for %s answers with the new errors after an edit to a skill', (host, file, edit) => {
  const made = repo({[path]: skill(old)})
  expect(made.cli('init', '--agent', host).status).toBe(0)
  expect(made.found('--new')).toEqual([])
  expect(fire(made, file, edit(made, path))).toEqual({status: 0, note: '', started: true})

  made.write({[path]: skill(`${old}\n\nRead [more](references/new.md).`)})
  const {note} = fire(made, file, edit(made, path))
  expect(note).toMatch(/found 1 error.*\n.*SKILL\.md:8: .*references\/new\.md/)
  expect(fire(made, file, edit(made, 'src/app.js'))).toEqual({status: 0, note: '', started: false})
  expect(fire(made, file, edit(made, 'docs/skills/list.md'))).toEqual({status: 0, note: '', started: true})
})

test.each([
  '{}',
  '\uFEFF{\r\n\t"env": {"NAME": "é"}\r\n}\r\n',
  '{"hooks":{"Stop":[]}}',
  '{\n  "hooks": {\n    "PostToolUse": [ {"hooks": [{"type": "command", "command": "true"}]} ]\n  }\n}\n',
])('the hook is inserted once, and every byte of %j stays', (before) => {
  const made = repo({[path]: skill('Ship it.'), [settings]: before})
  made.cli('init', '--agent', 'claude')
  const after = made.read(settings)
  expect(JSON.stringify(JSON.parse(after.trim()).hooks.PostToolUse.at(-1))).toContain('agent-hook')
  const split = [...before].findIndex((character, index) => after[index] !== character)
  expect(after.endsWith(before.slice(split))).toBe(true)
  made.cli('init', '--agent', 'claude')
  expect(made.read(settings)).toBe(after)
})

test.each(['{"hooks": ', '{"hooks": []}', '[]'])('settings of %j are refused, and nothing is written', (before) => {
  const made = repo({[path]: skill('Ship it.'), [settings]: before})
  expect(made.cli('init', '--agent', 'claude')).toMatchObject({status: 2, stderr: expect.stringContaining(settings)})
  expect(made.git('status', '--short')).toBe('')
})

test('a host with no such hook is refused by name', () => {
  const {stderr} = repo({[path]: skill('Ship it.')}).cli('init', '--agent', 'gemini')
  expect(stderr).toContain('--agent takes claude, codex, not "gemini"')
})

test('with no package.json, the hook runs the copy that ran init', () => {
  const made = repo({[path]: skill('Ship it.')})
  made.cli('init', '--agent', 'claude')
  const {command} = JSON.parse(made.write({[path]: skill(old)}).read(settings)).hooks.PostToolUse[0].hooks[0]
  const input = JSON.stringify({hook_event_name: 'PostToolUse', tool_input: {file_path: made.path(path)}})
  const onlyNode = {PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, CLAUDE_PROJECT_DIR: made.root}
  expect(made.sh(command, {input, env: onlyNode}).stdout).toContain('missing-file')
})
