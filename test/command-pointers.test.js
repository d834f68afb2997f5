import {expect, test} from 'vitest'
import {hookedPlugin, hookRunning} from '../rules/shared/samples.ts'
import {lint} from '../src/index.ts'
import {runInMemory} from '../src/lint/engine/in-memory.ts'
import {skill} from './support/files.js'

const json = JSON.stringify
const claude = {'.claude-plugin/plugin.json': json({name: 'kit'}), 'skills/a/SKILL.md': skill('Draft.', 'a')}
const root = '${CLAUDE_PLUGIN_ROOT}'
const server = (command, ...args) => ({'.mcp.json': json({mcpServers: {notes: {command, args}}})})

async function said(files) {
  const {findings} = await lint({files})
  return findings
    .filter(({rule}) => ['hook-command', 'script-mode', 'missing-file'].includes(rule))
    .map(({severity, message}) => `${severity}: ${message}`)
}

const gone = 'error: `hooks/gone.sh` does not exist, so the hook fails each time on Claude Code.'
const unquoted =
  "warning: The plugin's root is not in double quotes, so the hook fails on Claude Code wherever the install path has a space."

test.each([
  [`echo "$(cat "${root}/hooks/a.sh")"`, []],
  [`echo "$(cat ${root}/hooks/a.sh)"`, [unquoted]],
  [`true # sh ${root}/hooks/gone.sh`, []],
  [`ROOT=${root} true`, []],
  [`cat < ${root}/hooks/a.sh`, [unquoted]],
  [`bash -euo pipefail "${root}/hooks/gone.sh"`, [gone]],
  [`timeout 5 sh "${root}"/hooks/gone.sh`, [gone]],
  [`[[ -f "${root}/hooks/gone.sh" ]] && sh "${root}/hooks/gone.sh"`, []],
  [`sh "${root}/hooks/a.sh" > "${root}/log"`, []],
  [`cd "${root}" && sh hooks/a.sh`, []],
  ['sh scripts/of-the-user.sh', []],
  ['sh hooks/a.sh', ["error: A hook runs in the user's project on Claude Code, where `hooks/a.sh` is not found."]],
])('the hook %j', async (command, expected) => {
  expect(await said({...claude, 'hooks/a.sh': 'true\n', ...hookRunning(command)})).toEqual(expected)
})

test('a hook that starts in its plugin may use a relative path', async () => {
  const files = (command) => ({
    '.cursor-plugin/plugin.json': json({name: 'kit'}),
    'skills/a/SKILL.md': skill('Draft.', 'a'),
    'hooks/a.sh': 'true\n',
    'hooks/hooks.json': json({version: 1, hooks: {stop: [{command}]}}),
  })
  expect(await said(files('sh hooks/a.sh'))).toEqual([])
  expect(await said(files('sh ./hooks/gone.sh'))).toEqual([gone.replace('Claude Code', 'Cursor')])
  expect(await said(files(`sh ${root}/hooks/a.sh`))).toEqual([
    unquoted.replace('error', 'warning').replace('Claude Code', 'Cursor'),
  ])
})

test("a server's script is checked, and needs no quotes", async () => {
  expect(await said({...claude, 'a.js': '', ...server('node', `${root}/a.js`)})).toEqual([])
  // It may be built by its user. One that a change removes is an error: see rules/changes.test.js.
  expect(await said({...claude, ...server('node', `${root}/a.js`)})).toEqual([])
  expect(await said({...claude, 'a.sh': '#!/bin/sh\n', ...server(`${root}/a.sh`)})).toEqual([
    'warning: This script is run directly but is not executable, so the server fails on Claude Code.',
  ])
})

test('a path may start at the top of a project or of the repo', async () => {
  const text = skill('Run `scripts/collect.py` first.', 'a')
  expect(await said({'.agents/skills/a/SKILL.md': text, 'scripts/collect.py': ''})).toEqual([])
  expect(await said({'app/.agents/skills/a/SKILL.md': text, 'app/scripts/collect.py': ''})).toEqual([])
  const plugin = {'kit/.claude-plugin/plugin.json': json({name: 'kit'}), 'kit/skills/a/SKILL.md': text}
  expect(await said({...plugin, 'scripts/collect.py': ''})).toEqual([])
})

test('manifests, hooks and servers have edges, as Markdown does', async () => {
  const files = {
    ...hookedPlugin,
    ...claude,
    '.claude-plugin/plugin.json': json({name: 'kit', skills: ['./skills']}, null, 2),
    ...hookRunning(`sh "${root}/hooks/a.sh"`),
    'hooks/a.sh': 'true\n',
    ...server('node', `${root}/a.js`),
  }
  const {repo} = await runInMemory(files, [])
  const edgesOf = (path) => repo.edges(repo.documents.get(path))
  const paths = ['.claude-plugin/plugin.json', 'hooks/hooks.json', '.mcp.json']
  expect(paths.flatMap(edgesOf).map(({reference, target}) => [reference.form, target.path, target.found])).toEqual([
    ['manifest', 'skills', 'folder'],
    ['hook', 'hooks/a.sh', 'file'],
    ['server', 'a.js', 'nothing'],
  ])
  expect(edgesOf(paths[0])[0].reference).toMatchObject({line: 4, column: 5})
})

test("a hook that is written into a marketplace's entry starts at that entry's plugin", async () => {
  const hooks = {Stop: [{hooks: [{type: 'command', command: `sh "${root}/hooks/gone.sh"`}]}]}
  const entry = (name) => ({name, source: `./${name}`, strict: false, hooks})
  const listing = {name: 'shop', owner: {name: 'Docs'}, plugins: [entry('a'), entry('b')]}
  const files = {
    '.claude-plugin/marketplace.json': json(listing, null, 2),
    'a/skills/a/SKILL.md': skill('Draft.', 'a'),
    'a/hooks/gone.sh': 'true\n',
    'b/skills/b/SKILL.md': skill('Draft.', 'b'),
  }
  expect(await said(files)).toEqual([gone])
  expect(await said({...files, 'b/hooks/gone.sh': 'true\n'})).toEqual([])
})

const onStop = (script) => ({Stop: [{hooks: [{type: 'command', command: `sh "${root}/hooks/${script}"`}]}]})

test('each item of a list of hooks in a manifest is checked', async () => {
  const manifest = json({name: 'kit', hooks: [onStop('gone.sh'), onStop('a.sh')]})
  expect(await said({...claude, '.claude-plugin/plugin.json': manifest, 'hooks/a.sh': 'true\n'})).toEqual([gone])
})

test.each([onStop('gone.sh'), {hooks: onStop('gone.sh')}])(
  'a hook in the manifest of a host that has no profile is checked: %#',
  async (hooks) => {
    const files = {...claude, '.other-plugin/plugin.json': json({name: 'kit', hooks})}
    expect(await said(files)).toEqual([expect.stringContaining('`hooks/gone.sh` does not exist')])
  },
)
