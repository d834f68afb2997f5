// Faults beside the sound files that look most like them, and faults that count for less once they are old.
import {expect, test} from 'vitest'
import {hookedPlugin, hookRunning} from '../rules/shared/samples.ts'
import {A, findings, found, json, skill} from './support/files.js'
import {marketplace, remote, versions} from './support/plugins.js'

test.each([
  [
    'a server by a relative path, in a plugin that may be used from its clone',
    {...marketplace, 'server.js': '', '.mcp.json': json({mcpServers: {docs: {command: 'node', args: ['server.js']}}})},
    'mcp-start',
    'mcp-start?',
  ],
  [
    "a manifest for Claude Code, in a plugin that only Codex's marketplace lists",
    {
      ...versions('1.0.0', '1.0.0'),
      '.claude-plugin/plugin.json': json({name: 'kit', version: '1.0.0', skills: 'skills'}),
      '.agents/plugins/marketplace.json': json({
        name: 'kits',
        plugins: [{name: 'kit', source: {source: 'local', path: './'}}],
      }),
      [A]: skill('Draft.', 'a'),
    },
    'manifest-paths',
    'manifest-paths?',
  ],
  [
    'an agent without its prefix, which users may copy',
    {...marketplace, 'agents/go.md': skill('Go.', 'go'), [A]: skill('Start `subagent_type: "go"`.', 'a')},
    'name-prefix',
    'name-prefix?',
  ],
  [
    "a reference's call of a script that is not there",
    {
      ...marketplace,
      'scripts/go.sh': 'echo\n',
      [A]: skill('Read `references/x.md`.', 'a'),
      'skills/a/references/x.md': '```sh\nsh "${CLAUDE_PLUGIN_ROOT}/scripts/sample.sh"\n```\n',
    },
    'missing-file?',
    undefined,
  ],
  [
    'two skills of one name, which may be the sources of a build',
    {
      '.codex-plugin/plugin.json': json({name: 'kit'}),
      [A]: skill('Go.', 'a'),
      'skills/more/a/SKILL.md': skill('Stop.', 'a'),
    },
    'duplicate-name',
    undefined,
  ],
  [
    "a call from the plugin's root that stands in a sentence",
    {...marketplace, 'scripts/go.sh': 'echo\n', [A]: skill('Run `sh scripts/go.sh` now.', 'a')},
    'unanchored-path?',
    undefined,
  ],
  [
    'the same call as a load-time command, which stays',
    {
      ...marketplace,
      'scripts/go.sh': 'echo\n',
      [A]: skill('!`sh scripts/go.sh`', 'a', 'description: Goes.\nallowed-tools: Bash'),
    },
    'unanchored-path?',
    'unanchored-path?',
  ],
  [
    'a load-time command in a skill that Codex gets too',
    {...versions('1.0.0', '1.0.0'), [A]: skill('Today: !`echo now`', 'a')},
    'claude-only-syntax?',
    undefined,
  ],
  ['an empty file of servers', {...marketplace, '.mcp.json': ''}, 'manifest-json', 'manifest-json?'],
  [
    'a note among the agents',
    {[A]: skill('Draft.', 'a'), '.claude/agents/notes.md': 'What the agents are for.\n'},
    'frontmatter-fields?',
    undefined,
  ],
  [
    'a template among the agents',
    {'.claude/agents/new.md': '---\nname: {agent}\ndescription: Does one job.\n---\nGo.\n'},
    'frontmatter-fields',
    undefined,
  ],
  [
    "a command's load-time command that runs well in a code block",
    {...marketplace, 'commands/go.md': '---\ndescription: Goes.\n---\n```\nToday: !`echo now`\nGo.\n```\n'},
    'load-time-command?',
    undefined,
  ],
  [
    'a shared file that a skill loses when it is installed alone',
    {'README.md': 'npx skills add kit', 'docs/tone.md': 'Brief.\n', [A]: skill('See [it](../../docs/tone.md).', 'a')},
    'outside-skill?',
    undefined,
  ],
  [
    'a reference that is not text',
    {[A]: skill('Read `references/x.md`.', 'a'), 'skills/a/references/x.md': 'a\0b'},
    'unreadable-file?',
    undefined,
  ],
])('a fault is shown when it is written, and lower once it is old: %s', async (_, files, whenNew, whenOld) => {
  const rulesOf = async (before) => [...new Set((await found(files, {before})).map((item) => item.split(' ')[0]))]
  expect(await rulesOf({})).toEqual([whenNew])
  expect(await rulesOf(files)).toEqual(whenOld ? [whenOld] : [])
})

test('one slip that is repeated across files is one finding', async () => {
  const unbraced = (name) => skill('Run `sh "$CLAUDE_PLUGIN_ROOT/go.sh"`.', name)
  const plugin = {...marketplace, 'go.sh': 'echo\n'}
  expect(await found({...plugin, [A]: unbraced('a'), 'skills/b/SKILL.md': unbraced('b')})).toEqual([
    `unfilled-variable? ${A}:6`,
  ])
  expect(await found({...plugin, 'skills/x.md': skill('Go.', 'x'), 'skills/y.md': skill('Go.', 'y')})).toEqual([
    'flat-skill? skills/x.md:1',
  ])
})

test.each(['references', 'prompts'])("a copy of another skill's %s starts its paths one folder up", async (folder) => {
  const copy = `skills/a/sources/other/${folder}`
  const files = {
    [A]: skill(`Read \`sources/other/${folder}/start.md\`.`, 'a'),
    [`${copy}/start.md`]: 'Read `references/house-tone.md` first.\n',
  }
  expect(await found({...files, 'skills/a/sources/other/references/house-tone.md': 'Brief.\n'})).toEqual([])
  expect(await found({...files, 'skills/a/house-tone.md': 'Brief.\n'})).toEqual([`missing-file? ${copy}/start.md:1`])
})

test.each([
  ['"<query>" [--deep]', []],
  ['"<query>" [--deep]\r', ['frontmatter-syntax commands/go.md:3']],
  ['"<query>" [--deep]\ndescription: |\n  Goes.', ['frontmatter-syntax commands/go.md:3']],
  ['"query" deep', ['frontmatter-syntax commands/go.md:3']],
  ['"<query>" [--deep]\nstray words', ['frontmatter-syntax commands/go.md:3']],
])(
  'Claude Code mends a value that holds one of the signs of YAML, if that is the only fault: %s',
  async (hint, expected) => {
    const command = `---\ndisable-model-invocation: true\nargument-hint: ${hint}\n---\nGo.\n`
    expect(await found({...marketplace, 'commands/go.md': command})).toEqual(expected)
  },
)

test('an old name that this change writes beside the new one is a warning, even with its prefix', async () => {
  const before = {
    ...marketplace,
    'skills/draft/SKILL.md': skill('Cut every word that the reader does not need.', 'draft'),
  }
  const after = (line) => ({
    ...marketplace,
    'skills/write/SKILL.md': before['skills/draft/SKILL.md'].replace('name: draft', 'name: write'),
    'README.md': line,
  })
  expect(await found(after('Pick `write`, and avoid `/kit:draft`.'), {before})).toEqual(['stale-name? README.md:1'])
  expect(await found(after('Pick `/kit:draft`.'), {before})).toEqual(['stale-name README.md:1'])
})

test('a rename that is carried out in only a part of a line is an error', async () => {
  const body = 'Cut every word that the reader does not need.'
  const before = {
    ...marketplace,
    'skills/draft/SKILL.md': skill(body, 'draft'),
    'README.md': '`/kit:draft`, `/kit:draft`',
  }
  const after = {
    ...marketplace,
    'skills/write/SKILL.md': skill(body, 'write'),
    'README.md': '`/kit:write`, `/kit:draft`',
  }
  expect(await found(after, {before})).toEqual(['stale-name README.md:1'])
})

test('a link is not excused by a file of that name one folder up', async () => {
  const files = {
    [A]: skill('Read `references/aws/start.md`.', 'a'),
    'skills/a/references/aws/start.md': 'See [it](./setup.md).\n',
    'skills/a/references/setup.md': 'General.\n',
  }
  const before = {...files, 'skills/a/references/aws/setup.md': 'For one cloud only.\n'}
  expect(await found(files, {before})).toEqual(['missing-file skills/a/references/aws/start.md:1'])
})

test('--fix leaves a version that was numbered on its own', async () => {
  const all = await findings(versions('2.0.0', '1.0.1'), {before: versions('2.0.0', '1.0.0')})
  expect(all.map(({rule, fix}) => [rule, fix])).toEqual([['plugin-version', undefined]])
})

test('a file that lies only beside the original of a linked SKILL.md names the link', async () => {
  const core = {
    'core/a/SKILL.md': skill('Read [it](references/tone.md).', 'a'),
    'core/a/references/tone.md': 'Brief.\n',
  }
  const all = await findings({...marketplace, ...core, [A]: {link: '../../core/a/SKILL.md'}})
  expect(all.map(({message}) => message)).toEqual([expect.stringContaining(`through the link ${A}`)])
})

test.each([
  ['uv run --directory "${CLAUDE_PLUGIN_ROOT}" ./scripts/main.py', []],
  ['uv run --project "${CLAUDE_PLUGIN_ROOT}" ./scripts/main.py', [expect.stringMatching(/^hook-command hooks/)]],
  ['uv run ./scripts/main.py --directory "${CLAUDE_PLUGIN_ROOT}"', [expect.stringMatching(/^hook-command hooks/)]],
])('a runner may change folder by a flag, and a repeated slip is one finding: %s', async (command, expected) => {
  const entry = [{hooks: [{type: 'command', command}]}]
  const hooks = json({hooks: {Stop: entry, SessionStart: entry}})
  expect(await found({...marketplace, 'scripts/main.py': 'pass\n', 'hooks/hooks.json': hooks})).toEqual(expected)
})

test("the loss of a hook's script is an error, though no marketplace lists its plugin", async () => {
  const files = {
    ...marketplace,
    'other/.claude-plugin/plugin.json': json({name: 'other'}),
    'other/hooks/hooks.json': json({
      hooks: {Stop: [{hooks: [{type: 'command', command: 'sh "${CLAUDE_PLUGIN_ROOT}/go.sh"'}]}]},
    }),
  }
  expect(await found(files, {before: {...files, 'other/go.sh': 'echo\n'}})).toEqual([
    expect.stringMatching(/^hook-command other/),
  ])
})

test('a command that is renamed in its folder breaks no path under the root variable', async () => {
  const text =
    '---\ndescription: Sets the status line up.\n---\nCopy `${CLAUDE_PLUGIN_ROOT}/status/line.sh` into place.\n'
  const plugin = {...hookedPlugin, 'commands/status/line.sh': 'echo\n'}
  expect(
    await found({...plugin, 'commands/ui/new.md': text}, {before: {...plugin, 'commands/ui/old.md': text}}),
  ).toEqual([])
})

test('a server with an address and no type is told to add the type', async () => {
  const all = await findings({
    ...marketplace,
    '.mcp.json': remote(),
  })
  expect(all.map(({hint}) => hint)).toEqual([expect.stringContaining('`type`')])
})

test("the plugin's prefix is not taken for a skill's new name", async () => {
  const body = 'Cut every word that the reader does not need.'
  const before = {...marketplace, 'skills/draft/SKILL.md': skill(body, 'draft')}
  const after = {...marketplace, 'skills/kit/SKILL.md': skill(body, 'kit'), 'README.md': 'Then run `/kit:draft`.'}
  expect(await found(after, {before})).toEqual(['stale-name README.md:1'])
})

const plugins = (paths) => ({
  '.claude-plugin/marketplace.json': json({
    name: 'kits',
    owner: {name: 'Docs'},
    plugins: Object.keys(paths).map((name) => ({name, source: `./${name}`})),
  }),
  ...Object.fromEntries(
    Object.entries(paths).flatMap(([name, skills]) => [
      [`${name}/.claude-plugin/plugin.json`, json({name, skills})],
      [`${name}/skills/notes/SKILL.md`, skill(`Draft for ${name}.`)],
    ]),
  ),
})

test('one habit in the manifests of a marketplace is one finding', async () => {
  expect(await found(plugins({a: 'skills', b: 'skills'}))).toEqual(['manifest-paths a/.claude-plugin/plugin.json:3'])
})

test.each([
  ['a blank line', '\nGo.\n', []],
  ['a later rule', '\nGo: now: please.\n\n---\n', []],
  ['a key and no other dashes', 'tools: Read\n\nGo.\n', [expect.stringMatching(/^frontmatter-syntax/)]],
  ['a blank line and a key', '\ntools: Read\n\nGo.\n', [expect.stringMatching(/^frontmatter-syntax/)]],
  ['more keys, which are lost', 'tools: a: b\n  c: d\n---\n', [expect.stringMatching(/^frontmatter-syntax/)]],
])('Claude Code closes frontmatter at dashes that follow a value, before %s', async (_, rest, expected) => {
  const agent = `---\nname: go\ndescription: "Goes."---\n${rest}`
  expect(await found({...marketplace, 'agents/go.md': agent})).toEqual(expected)
})

test('Claude Code closes frontmatter at dashes that a heading follows on their line', async () => {
  expect(await found({...marketplace, 'commands/go.md': '---\ndescription: Goes.\n---# Go\n\nGo.\n'})).toEqual([])
})

test('a marketplace among retired work offers nothing, and one in another folder does', async () => {
  const files = {...marketplace, ...hookRunning('sh "${CLAUDE_PLUGIN_ROOT}/gone.sh"')}
  const within = (folder) => ({
    [A]: skill('Draft.', 'a'),
    ...Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text])),
  })
  expect(await found(within('archive/kit'))).toEqual([])
  expect(await found(within('docs/kit'))).toEqual([expect.stringMatching(/^hook-command /)])
})

test('closing dashes after a value are an error for a host that wants a bare line', async () => {
  const [{severity, message}] = await findings({...versions(), [A]: '---\nname: a\ndescription: "Goes."---\n\nGo.\n'})
  expect([severity, message]).toEqual([
    'error',
    'The line that closes the frontmatter holds more than `---`, so Codex drops the skill.',
  ])
})

test.each([
  ['claude', ['install-line README.md:2']],
  ['claude.exe', ['install-line README.md:2']],
  ['npx @anthropic-ai/claude-code', ['install-line README.md:2']],
  ['other', []],
])('an install line is judged only for a known host: %s', async (program, expected) => {
  const lines = `${program} plugin marketplace add docs/kit\n${program} plugin install kit@docs/kit\n`
  expect(await found({...marketplace, 'README.md': lines})).toEqual(expected)
})

test.each([
  ['Read `skills/x.md` first.', []],
  ['Go.', ['flat-skill? skills/x.md:1']],
])('a loose file that a command reads is no lost skill: %s', async (body, expected) => {
  const files = {...marketplace, 'skills/x.md': skill('Go.', 'x'), 'commands/go.md': skill(body, 'go')}
  expect(await found(files)).toEqual(expected)
})

test.each([
  ['references/x.md', [`missing-file? ${A}:6`]],
  ['docs/x.md', []],
])("an include from a folder that skills do not have is the user's: %s", async (path, expected) => {
  expect(await found({[A]: skill(`Read @${path} first.`, 'a')})).toEqual(expected)
})

test("skills that move to where their manifest's path leads break nothing", async () => {
  const {'a/skills/notes/SKILL.md': text, ...manifests} = plugins({a: './skills/'})
  const before = {...manifests, 'a/.claude-plugin/skills/notes/SKILL.md': text}
  expect(await found({...manifests, 'a/skills/notes/SKILL.md': text}, {before})).toEqual([])
})

test('steps upwards that name no folder are not lost with a move', async () => {
  const text = skill('The test app depends on `file:../../..`.')
  const before = {'old/kit/skills/notes/SKILL.md': text, 'old/kit/.claude-plugin/plugin.json': json({name: 'kit'})}
  const after = Object.fromEntries(Object.entries(before).map(([path, file]) => [path.replace('old', 'new'), file]))
  expect(await found(after, {before})).toEqual([])
})

test('an edit to a skill.md in lower case renames nothing', async () => {
  const at = (body) => ({...marketplace, 'skills/a/skill.md': skill(body, 'a')})
  const after = await found(at('Run the `/skill` command now.'), {before: at('Run the `/skill` command.')})
  expect(after).toEqual(['skill-file? skills/a/skill.md:1'])
})

test.each([
  ['CHANGELOG.md', []],
  ['NOTES.md', ['stale-name NOTES.md:1']],
])('a changelog that a skill leads to may name what is gone: %s', async (name, expected) => {
  const files = {...marketplace, [A]: skill(`Read [it](../../${name}).`, 'a'), [name]: 'Added `kit:old-one`.\n'}
  expect(await found(files, {before: {...files, 'skills/old-one/SKILL.md': skill('Go.', 'old-one')}})).toEqual(expected)
})

test('an error in a plugin that the marketplace leaves out is a warning, until it is old', async () => {
  const files = {...plugins({a: './skills'}), 'b/.claude-plugin/plugin.json': json({name: 'b'}), 'b/.lsp.json': '{'}
  expect(await found(files, {before: {}})).toEqual(['manifest-shape? b/.lsp.json:1'])
  expect(await found(files, {before: files})).toEqual([])
  expect(await found(files, {before: files, asked: 'all'})).toContain('manifest-shape? b/.lsp.json:1')
})

test.each([
  [{'skills/old-one': {link: '../shared/new-one'}}, []],
  [{'skills/new-one': {link: '../shared/new-one'}}, ['stale-name README.md:1']],
])("a link keeps a moved skill's name: %j", async (link, expected) => {
  const files = {...marketplace, 'README.md': 'Run `/kit:old-one`.\n'}
  const before = {...files, 'skills/old-one/SKILL.md': skill('Go.', 'old-one')}
  const after = {...files, ...link, 'shared/new-one/SKILL.md': skill('Go.', 'new-one')}
  expect(await found(after, {before})).toEqual(expected)
})

test('a command that writes a changelog is no changelog', async () => {
  const files = {...marketplace, 'commands/changelog.md': skill('Run `/kit:old-one`.', 'changelog')}
  const before = {...files, 'skills/old-one/SKILL.md': skill('Go.', 'old-one')}
  expect(await found(files, {before})).toEqual(['stale-name commands/changelog.md:6'])
})

test('a list with several wrong items counts once for each host', async () => {
  const agent = skill('Go.', 'go', 'description: Goes.\ntools: [Read, Grep]')
  const gemini = json({name: 'kit', version: '1.0.0'})
  expect(await findings({...marketplace, 'gemini-extension.json': gemini, 'agents/go.md': agent})).toMatchObject([
    {rule: 'frontmatter-fields', severity: 'warning', effects: [{host: 'gemini'}]},
  ])
})

test.each([
  ['.claude/commands/go.md', []],
  ['docs/notes.md', ['skill-file? .claude/skills/group/deep/SKILL.md:1']],
])('a skill that lies too deep is no fault where a loaded text gives its path: %s', async (path, expected) => {
  const deep = '.claude/skills/group/deep/SKILL.md'
  expect(await found({[deep]: skill('Go.', 'deep'), [path]: skill(`Read ${deep}.`, 'go')})).toEqual(expected)
})

test('versions that differ only after a plus sign are one release', async () => {
  const before = versions('1.2.0', '1.2.0')
  expect(await found(versions('1.2.0', '1.2.0+codex.7'), {before})).toEqual([])
  const forgotten = await found(versions('1.3.0', '1.2.0+codex.7'), {before: versions('1.2.0', '1.2.0+codex.7')})
  expect(forgotten).toEqual([expect.stringMatching(/^plugin-version /)])
})
