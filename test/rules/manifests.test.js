import {expect, test} from 'vitest'
import {hookedPlugin, hookRunning, hooks} from '../../rules/shared/samples.ts'
import {A, findings, fixed, found, foundWith, json, skill} from '../support/files.js'

const [manifest, marketplace] = ['.claude-plugin/plugin.json', '.claude-plugin/marketplace.json']
const plugin = (fields, path = manifest) => ({
  [A]: skill('Draft.', 'a'),
  [path]: JSON.stringify({name: 'kit', ...fields}),
})
const market = (plugins, fields) => ({
  [marketplace]: JSON.stringify({name: 'kits', owner: {name: 'Docs'}, plugins, ...fields}),
  'plugins/kit/.claude-plugin/plugin.json': json({name: 'kit', version: '1.0.0'}),
})
const script = {...hookedPlugin, 'hooks/go.sh': 'echo\n'}
const handler = {type: 'command', command: 'true'}

test.each([
  plugin({
    version: '1.0.0-rc.1+2',
    future: true,
    skills: ['./skills/'],
    hooks: {},
    mcpServers: {a: {command: 'serve'}},
  }),
  plugin({skills: 'skills', logo: 'https://example.com/a.png'}, '.cursor-plugin/plugin.json'),
  {...plugin({}), 'plugin.json': "// another tool's"},
  {...plugin({}), 'skills/_shared/x.md': 'x', 'skills/README.md': 'x'},
  {...plugin({skills: './skills/group'}), 'skills/group/b/SKILL.md': skill('Draft.', 'b')},
  market([{name: 'kit', source: 'kit'}], {metadata: {pluginRoot: './plugins'}}),
  market([{name: 'kit', version: '9.0.0', source: {source: 'github', repo: 'a/b'}}]),
  {'one/skills/a/SKILL.md': skill('Draft.', 'a'), 'two/skills/a/SKILL.md': skill('Draft.', 'a')},
  {
    ...script,
    ...hookRunning('R=${CLAUDE_PLUGIN_ROOT} sh "${CLAUDE_PLUGIN_ROOT}"/hooks/go.sh > "${CLAUDE_PLUGIN_ROOT}/log"'),
  },
  {
    ...script,
    ...hooks({Stop: [{hooks: [{type: 'command', command: 'sh', args: ['${CLAUDE_PLUGIN_ROOT}/hooks/go.sh']}]}]}),
  },
  {
    ...script,
    ...hooks({PreToolUse: ['*', '', 'Edit|Write', 'mcp__.*'].map((matcher) => ({matcher, hooks: [handler]}))}),
  },
  {
    ...plugin({hooks: './cursor.json'}, '.cursor-plugin/plugin.json'),
    'cursor.json': json({version: 1, hooks: {sessionStart: [{command: 'true'}]}}),
  },
])('nothing to report (%#)', async (files) => {
  expect(await found(files)).toEqual([])
})

test.each([
  [{...plugin({}), [manifest]: '{\n"name": "kit",\n}'}, `manifest-json ${manifest}:2`],
  [{...plugin({}), [manifest]: '[]'}, `manifest-shape ${manifest}:1`],
  [plugin({author: 'Docs'}), `manifest-shape? ${manifest}:1`],
  [
    plugin({$schema: 'https://agent-plugins.org/schemas/1.0.0/plugin.schema.json', skills: './skills'}, 'plugin.json'),
    'manifest-shape? plugin.json:1',
  ],
  [market([], {owner: undefined}), `manifest-shape ${marketplace}:1`],
  [plugin({commands: '../commands'}), `manifest-paths ${manifest}:1`],
  [
    plugin({interface: {logo: './logo.png'}}, '.codex-plugin/plugin.json'),
    'manifest-paths? .codex-plugin/plugin.json:1',
  ],
  [market([{name: 'kit', source: 'gone'}], {metadata: {pluginRoot: './plugins'}}), `manifest-paths ${marketplace}:1`],
  [market([{name: 'kit', source: './plugins/kit', version: '1.1.0'}]), `plugin-version? ${marketplace}:1`],
  [plugin({version: 'v1'}), `plugin-version? ${manifest}:1`],
  [plugin({hooks: {OnFuture: [{hooks: [handler]}]}}), `hook-config? ${manifest}:1`],
  [
    {...script, ...hooks({PreToolUse: [{matcher: 'Bash(git *)', hooks: [handler]}]})},
    'hook-config? hooks/hooks.json:5',
  ],
  [
    {...script, ...hookRunning('node --no-warnings "${CLAUDE_PLUGIN_ROOT}/hooks/Go.sh"')},
    'hook-command hooks/hooks.json:8',
  ],
  [
    {...script, 'hooks/go.sh': 'echo\r\n', ...hookRunning('bash "${CLAUDE_PLUGIN_ROOT}/hooks/go.sh"')},
    'script-mode hooks/go.sh:1',
  ],
])('%#: %j', async (files, finding) => {
  expect(await foundWith(finding, files)).toEqual([finding])
})

test('an unquoted root is quoted, and a script gets Unix line endings', async () => {
  const call = (path) => hookRunning(`sh ${path} a && sh ${path}`)
  const after = await fixed({...script, 'hooks/go.sh': 'a\r\nb\r\n', ...call('${CLAUDE_PLUGIN_ROOT}/hooks/go.sh')})
  expect(after).toMatchObject({'hooks/go.sh': 'a\nb\n', ...call('"${CLAUDE_PLUGIN_ROOT}/hooks/go.sh"')})
})

test('a list that holds objects in place of paths is named as that', async () => {
  const files = {'.claude-plugin/plugin.json': JSON.stringify({name: 'kit', skills: [{path: './skills/a'}]})}
  const messages = (await findings(files)).map(({message}) => message)
  expect(messages).toContainEqual(expect.stringContaining('`skills` is a list of objects and should be text or a list'))
})
