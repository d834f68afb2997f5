// Which rules and findings are shown unasked, and how to ask for the others.
import {expect, test} from 'vitest'
import {precisionTable} from '../evals/accuracy/clones.js'
import {rules} from '../rules/index.ts'
import {hookedPlugin} from '../rules/shared/samples.ts'
import {A, findings, found, json, skill} from './support/files.js'
import {manifest, marketplace, remote, versions} from './support/plugins.js'
import {folder} from './support/repos.js'

const table = precisionTable()
const leastShare = {error: 0.9, warning: 0.75}
const enoughLabels = 5

test('no level of a default rule with five labels is real too seldom', () => {
  const measured = table.filter(({labelled}) => labelled >= enoughLabels)
  expect(measured.length).toBeGreaterThan(20)
  const below = measured.filter(({severity, real, labelled}) => real / labelled < leastShare[severity])
  expect(below.map(({rule, severity}) => `${rule} ${severity}`)).toEqual([])
})

test('a default rule with fewer labels rests on a profile, on git or on the config', () => {
  const labelsOf = (name) => table.reduce((sum, {rule, labelled}) => sum + (rule === name ? Number(labelled) : 0), 0)
  const unproven = rules.filter(({name, optIn, restsOn}) => !optIn && !restsOn && labelsOf(name) < enoughLabels)
  expect(unproven.map(({name}) => name)).toEqual([])
})

const faulty = {[A]: skill('See [it](#gone) and [that](gone.md).', 'a')}

test('--rule runs one rule, opt-in or not, and --all-rules runs them all', () => {
  const project = folder(faulty)
  const [anchor, file] = [`dead-anchor ${A}:6`, `missing-file ${A}:6`]
  expect(project.found()).toEqual([file])
  expect(project.found('--rule', 'dead-anchor')).toEqual([anchor])
  expect(project.found('--rule', 'dead-anchor', '--rule', 'missing-file')).toEqual([anchor, file])
  expect(project.found('--all-rules')).toEqual([anchor, file])
  expect(project.cli('--rule', 'dead-ancor')).toMatchObject({status: 2, stderr: expect.stringContaining('dead-anchor')})
})

test('a comment or a baseline entry for an opt-in rule is not stale', async () => {
  const baseline = json({version: 1, findings: [{file: A, rule: 'dead-anchor', fingerprint: '0'}]})
  const files = {[A]: skill('<!--lint ignore dead-anchor-->\n\nDraft.', 'a'), 'fable-lint.baseline.json': baseline}
  expect(await found(files)).toEqual([])
})

test.each([
  [{}, []],
  [{'fable-lint.json': json({platforms: ['windows']})}, ['windows-path docs/aux.md:1']],
  [{'install.ps1': 'echo\n'}, ['windows-path docs/aux.md:1']],
  [{'install.ps1': 'echo\n', 'fable-lint.json': json({platforms: ['linux']})}, []],
])('Windows counts by `platforms`, or else where the repo shows that it cares: %j', async (files, expected) => {
  expect(await found({...hookedPlugin, [A]: skill('Draft.', 'a'), 'docs/aux.md': '', ...files})).toEqual(expected)
})

const bare = {[A]: 'Draft.\n'}

test.each([
  ['a host that the repo names', {...bare, 'fable-lint.json': json({hosts: ['codex']})}, [`frontmatter-syntax ${A}:1`]],
  ['a host that is only likely', bare, [`frontmatter-syntax? ${A}:1`]],
  [
    'a retired skill',
    {[A]: skill('Draft.', 'a'), '_legacy/b/SKILL.md': skill('See [it](references/gone.md).', 'b')},
    [],
  ],
  [
    'a hidden skill',
    {[A]: skill('Draft.', 'a'), '.system/b/SKILL.md': skill('See [it](references/gone.md).', 'b')},
    [],
  ],
  [
    'a template of a skill',
    {...hookedPlugin, [A]: skill('Draft.', 'a'), 'templates/SKILL.md': skill('Draft.', 'NAME')},
    [],
  ],
  [
    "a text among a project's agents",
    {'.claude/agents/rules.md': 'Be brief.\n'},
    Array(2).fill('frontmatter-fields? .claude/agents/rules.md:1'),
  ],
  [
    'a list of paths with one habit',
    {'kit/.claude-plugin/plugin.json': manifest({skills: ['../skills/a', '../skills/b']})},
    ['manifest-paths kit/.claude-plugin/plugin.json:4'],
  ],
  [
    'a plugin that the marketplace leaves out',
    {
      ...marketplace,
      'old/.claude-plugin/plugin.json': manifest({skills: ['../skills/a']}),
    },
    [],
  ],
  [
    'a hooks file with no hook',
    {...hookedPlugin, 'hooks/hooks.json': json({description: 'None.'})},
    ['hook-config? hooks/hooks.json:1'],
  ],
  ['a server that is left blank', {...hookedPlugin, '.mcp.json': remote({url: '', type: 'http'})}, []],
  [
    'a server whose name looks like a comment',
    {...hookedPlugin, '.mcp.json': json({mcpServers: {_db: {url: 'https://example.com'}}})},
    ['mcp-config .mcp.json:3'],
  ],
  ['a comment among the servers', {...hookedPlugin, '.mcp.json': json({mcpServers: {_comment: 'None yet.'}})}, []],
  [
    'a server of a plugin that is also a working folder',
    {
      ...hookedPlugin,
      '.claude/settings.json': '{}',
      'server.js': '',
      '.mcp.json': json({mcpServers: {docs: {command: './server.js'}}}),
    },
    ['mcp-start? .mcp.json:4'],
  ],
  [
    'a hook whose program is built',
    {
      ...hookedPlugin,
      '.gitignore': 'build/\n',
      'hooks/hooks.json': json({
        hooks: {Stop: [{hooks: [{type: 'command', command: '"${CLAUDE_PLUGIN_ROOT}/build/guard"'}]}]},
      }),
    },
    ['hook-command? hooks/hooks.json:8'],
  ],
  [
    'a link to a page that has a namesake at the top of the repo',
    {...hookedPlugin, 'SECURITY.md': '', [A]: skill('See [it](./security.md).', 'a')},
    [],
  ],
  ['a server of a wrong type', {...hookedPlugin, '.mcp.json': remote({type: 'url'})}, ['mcp-config .mcp.json:5']],
  [
    'a server that another file defines too',
    {
      '.claude-plugin/plugin.json': manifest({mcpServers: './own.json'}),
      '.mcp.json': remote(),
      'own.json': remote({type: 'http'}),
    },
    [],
  ],
  [
    'a server that cannot start, and that another file defines too',
    {
      '.claude-plugin/plugin.json': manifest({mcpServers: {docs: {command: '${CLAUDE_PLUGIN_ROOT}/server.js'}}}),
      'server.js': {text: '#!/usr/bin/env node\n', executable: true},
      '.mcp.json': json({mcpServers: {docs: {command: 'node', args: ['./server.js']}}}),
    },
    ['mcp-start? .mcp.json:6'],
  ],
  [
    "a skill for work on a marketplace's own repo",
    {
      ...marketplace,
      [A]: skill('Draft.', 'a'),
      '.claude/skills/b/SKILL.md': skill('See [it](references/gone.md).', 'b'),
    },
    ['missing-file? .claude/skills/b/SKILL.md:6'],
  ],
  [
    'a server of a plugin that no marketplace lists',
    {...marketplace, 'old/.claude-plugin/plugin.json': manifest(), 'old/.mcp.json': remote({type: 'url'})},
    ['mcp-config? old/.mcp.json:5'],
  ],
  [
    'a warning in a plugin that no marketplace lists',
    {...marketplace, 'old/.claude-plugin/plugin.json': manifest(), 'old/skills/b/SKILL.md': skill('Draft.', 'other')},
    [],
  ],
  [
    'a server of a plugin that is listed by its address',
    {
      ...hookedPlugin,
      '.claude-plugin/marketplace.json': json({
        name: 'kits',
        owner: {name: 'Docs'},
        plugins: [{name: 'kit', source: {source: 'github', repo: 'docs/kit'}}],
      }),
      '.mcp.json': remote({type: 'url'}),
    },
    ['mcp-config .mcp.json:5'],
  ],
  [
    "a server beside another one in the plugin's manifest",
    {'.claude-plugin/plugin.json': manifest({mcpServers: {own: {command: 'npx'}}}), '.mcp.json': remote({type: 'url'})},
    ['mcp-config .mcp.json:5'],
  ],
  [
    'a loose skill that is about templates',
    {'skills/templates/SKILL.md': skill('See [it](references/gone.md).', 'templates')},
    ['missing-file skills/templates/SKILL.md:6'],
  ],
  ['a long skill for no named host', {[A]: skill('Check.\n'.repeat(4000), 'a')}, []],
  [
    "a long skill beside a host's folder",
    {[A]: skill('Check.\n'.repeat(4000), 'a'), '.claude/settings.json': '{}'},
    [expect.stringContaining('skill-size?')],
  ],
  [
    "a long skill beside a host's own instructions",
    {[A]: skill('Check.\n'.repeat(4000), 'a'), 'CLAUDE.md': 'Be brief.\n'},
    [expect.stringContaining('skill-size?')],
  ],
  [
    'a long skill that runs in a subagent',
    {...hookedPlugin, [A]: skill('Check.\n'.repeat(4000), 'a', 'description: Checks.\ncontext: fork')},
    [],
  ],
  ['a server of a listed plugin', {...marketplace, '.mcp.json': remote({type: 'url'})}, ['mcp-config .mcp.json:5']],
  [
    'a marketplace below the top one',
    {...marketplace, 'old/.claude-plugin/marketplace.json': json({name: 'old', owner: {name: 'Docs'}})},
    ['manifest-shape? old/.claude-plugin/marketplace.json:1'],
  ],
  [
    'a skill that no host loads',
    {...marketplace, 'skills/group/b/SKILL.md': skill('See [it](references/gone.md).', 'b')},
    ['skill-file? skills/group/b/SKILL.md:1'],
  ],
])('an error needs a user who is hurt: %s', async (_, files, expected) => {
  expect(await found(files)).toEqual(expected)
})

const oldDrift = 'plugin-version? .codex-plugin/plugin.json:3'
const writing = {[A]: skill('Keep the cache in `data/`.', 'a')}
const running = {[A]: skill('```sh\nnode dist/cli.js\n```', 'a')}
const reading = {[A]: skill('Read `references/tone.md` first.', 'a')}
const calling = {...hookedPlugin, [A]: skill('Use subagent_type: "code-checker" for it.', 'a')}
const twoFolders = {
  '.claude-plugin/plugin.json': manifest({skills: './kit/skills'}),
  'kit/.claude-plugin/plugin.json': manifest(),
  'kit/commands/draft.md': '---\ndescription: Drafts.\n---\nDraft.\n',
  'README.md': 'Run `/kit:draft`.\n',
}

test.each([
  [
    'versions that part',
    versions('1.0.0', '1.0.0'),
    versions('2.0.0', '1.0.0'),
    ['plugin-version .codex-plugin/plugin.json:3'],
  ],
  ['versions that had parted', versions('2.0.0', '1.0.0'), versions('3.0.0', '1.0.0'), [oldDrift]],
  ['versions that had parted, and are both raised', versions('2.0.0', '1.0.0'), versions('2.0.1', '1.0.1'), [oldDrift]],
  [
    'versions that are raised apart',
    versions('1.0.0', '1.0.0'),
    versions('2.0.0', '1.0.1'),
    ['plugin-version .codex-plugin/plugin.json:3'],
  ],
  [
    "a README that may be the user's",
    {[A]: skill('Cover the `README.md` of the project.', 'a'), 'skills/a/README.md': ''},
    {[A]: skill('Cover the `README.md` of the project.', 'a')},
    [`missing-file? ${A}:6`],
  ],
  [
    "a command of the user's project, which this repo had too",
    {...hookedPlugin, [A]: skill('Write `.claude/commands/go.md`.', 'a'), '.claude/commands/go.md': 'Go.\n'},
    {...hookedPlugin, [A]: skill('Write `.claude/commands/go.md`.', 'a')},
    [],
  ],
  [
    'a command that moves into a plugin whose root is a skill',
    {...hookedPlugin, 'commands/go-on.md': 'Go on with the work.\n', 'README.md': 'Run `/go-on`.\n'},
    {
      ...hookedPlugin,
      'README.md': 'Run `/go-on`.\n',
      'b/.claude-plugin/plugin.json': json({name: 'b'}),
      'b/SKILL.md': skill('Draft.', 'b'),
      'b/commands/go-on.md': 'Go on with the work.\n',
    },
    [],
  ],
  [
    'a file of a retired skill',
    {...writing, 'archive/b/SKILL.md': skill('Read `references/b.md`.', 'b'), 'archive/b/references/b.md': ''},
    {...writing, 'archive/b/SKILL.md': skill('Read `references/b.md`.', 'b')},
    ['missing-file? archive/b/SKILL.md:6'],
  ],
  [
    'a shipped script that git is now told to ignore',
    {...running, 'skills/a/dist/cli.js': '', 'skills/a/dist/data.js': ''},
    {...running, '.gitignore': 'cli.js\n', 'skills/a/dist/data.js': ''},
    [`missing-file ${A}:7`],
  ],
  [
    'a name whose case changes',
    {...reading, 'skills/a/references/tone.md': ''},
    {...reading, 'skills/a/references/Tone.md': ''},
    [`path-case ${A}:6`],
  ],
  [
    'a call of an agent whose file had its own name in backticks',
    {
      ...calling,
      'agents/code-checker.md': '---\nname: code-checker\ndescription: Checks.\n---\nYou are `code-checker`.\n',
    },
    calling,
    [`stale-name ${A}:6`],
  ],
  ['a folder that is emptied', {...writing, 'skills/a/data/seed.json': '{}'}, writing, [`missing-file? ${A}:6`]],
  [
    'a name that another folder of the same plugin still has',
    {...twoFolders, 'kit/skills/draft/SKILL.md': skill('Draft.', 'draft')},
    {...twoFolders, 'kit/skills/notes/SKILL.md': skill('Draft.', 'notes')},
    [],
  ],
])('a change is refused only for what it breaks: %s', async (_, before, files, expected) => {
  expect(await found(files, {before})).toEqual(expected)
})

const linking = (link) => ({
  [A]: skill('Read `references/a.md`.', 'a'),
  'skills/a/references/a.md': `See [it](${link}).\n`,
})
const inReference = ['missing-file? skills/a/references/a.md:1']

test.each([
  ['was there before', linking('tone.md'), linking('tone.md'), []],
  ['is added by this change', linking('a.md'), linking('tone.md'), inReference],
  ['names a file in another folder', undefined, {...linking('tone.md'), 'skills/a/style/tone.md': ''}, inReference],
  ['climbs too few folders', undefined, {...linking('../docs/tone.md'), 'docs/tone.md': ''}, inReference],
])('a dead link in a reference that %s', async (_, before, files, expected) => {
  expect(await found(files, {before})).toEqual(expected)
})

test("a dead link in a skill's changelog is left alone", async () => {
  const files = (name) => ({
    [A]: skill(`Read \`references/${name}\`.`, 'a'),
    [`skills/a/references/${name}`]: 'See [it](tone.md).\n',
    'skills/a/style/tone.md': '',
  })
  expect([await found(files('CHANGELOG.ja.md')), await found(files('a.md'))]).toEqual([[], inReference])
})

const indexed = {[A]: skill('- [Tone](references/tone.md): how to write', 'a')}

test.each([
  ['an old entry of an index', indexed, indexed, '?'],
  ['an entry that this change adds', {[A]: skill('Draft.', 'a')}, indexed, ''],
  ['a step of a list', undefined, {[A]: skill('1. [Read the tone](references/tone.md) first.', 'a')}, ''],
])('a dead link in SKILL.md that is %s', async (_, before, files, mark) => {
  expect(await found(files, {before})).toEqual([`missing-file${mark} ${A}:6`])
})

test('a call of a missing script is an error in the change that adds it, and a warning afterwards', async () => {
  const before = {[A]: skill('Draft.', 'a'), 'skills/a/scripts/go.sh': 'echo\n'}
  const calling = {...before, [A]: skill('Run `bash "${CLAUDE_SKILL_DIR}/scripts/gone.sh"`.', 'a')}
  expect(await found(calling, {before})).toContain(`missing-file ${A}:6`)
  expect(await found(calling, {before: calling})).toContain(`missing-file? ${A}:6`)
})

test('an old entry of an index stays a warning when its skill is renamed', async () => {
  const renamed = {'skills/b/SKILL.md': indexed[A].replace('name: a', 'name: b')}
  expect(await found(renamed, {before: indexed})).toEqual(['missing-file? skills/b/SKILL.md:6'])
})

test('a path belongs to another skill wherever the file names that skill', async () => {
  const other = {'skills/b/SKILL.md': skill('Read `references/tone.md`.', 'b'), 'skills/b/references/tone.md': ''}
  const after = (opening) => found({...other, [A]: skill(`${opening}\n\nRead \`references/tone.md\`.`, 'a')})
  expect(await after('The references are those of `kit:b`.')).toEqual([])
  expect(await after('Make a plan b.')).toEqual([`missing-file? ${A}:8`])
})

test('a skill with a name of several words needs no backticks on the line of the path', async () => {
  const other = {'skills/b-c/SKILL.md': skill('Read `references/tone.md`.', 'b-c'), 'skills/b-c/references/tone.md': ''}
  expect(await found({...other, [A]: skill('Read `references/tone.md` of the b-c skill.', 'a')})).toEqual([])
})

test.each([
  ['python3 "$PLUGIN_ROOT/scripts/gone.py"', 1],
  ['python3 "$PLUGIN_ROOT/scripts/SCRIPTNAME"', 0],
  ['PLUGIN_ROOT=$(find-plugin other)\npython3 "$PLUGIN_ROOT/scripts/gone.py"', 0],
  ['PLUGIN_ROOT=$(cd "${CLAUDE_PLUGIN_ROOT}" && pwd)\npython3 "$PLUGIN_ROOT/scripts/gone.py"', 1],
  ['python3 "$PLUGIN_ROOT/scripts/gone.py"\nPLUGIN_ROOT=$(pwd) make', 1],
])('a script is looked for where the text says: %j', async (code, count) => {
  const files = {'scripts/a.py': '', [A]: skill(`\`\`\`sh\n${code}\n\`\`\``, 'a')}
  expect((await found({...hookedPlugin, ...files})).filter((item) => item.startsWith('missing'))).toHaveLength(count)
})

test("servers under another program's key are named as that", async () => {
  const files = {...hookedPlugin, '.mcp.json': json({mcp_servers: {docs: {type: 'http', url: 'https://example.com'}}})}
  expect(await findings(files)).toMatchObject([{line: 2, hint: 'Write `mcpServers`.'}])
})

const installing = (repo) => ({'README.md': `/plugin marketplace add docs/${repo}\n/plugin install kit@kits\n`})

test.each([
  [
    'a listed plugin whose only skill lies elsewhere',
    {...marketplace, 'skill/SKILL.md': skill('Draft.', 'a')},
    ['skill-file? skill/SKILL.md:1'],
  ],
  [
    'a repo that is added as a marketplace and is none',
    {...hookedPlugin, ...installing('kit')},
    ['install-line? README.md:2'],
  ],
  [
    'a name that is guessed from the address, after a line that is right',
    {
      ...marketplace,
      'README.md': '/plugin install kit@kits\n\n/plugin marketplace add acme/kit\n/plugin install kit@acme-kit\n',
    },
    ['install-line README.md:4'],
  ],
  ["another repo's marketplace", {...hookedPlugin, ...installing('plugins')}, []],
  [
    'a server that is started in a folder of the plugin',
    {
      ...hookedPlugin,
      'server/main.py': '',
      '.mcp.json': json({mcpServers: {docs: {command: 'uv', args: ['run', '--directory', 'server', 'main.py']}}}),
    },
    ['mcp-start .mcp.json:8'],
  ],
  [
    'a template among loose skills',
    {[A]: skill('Draft.', 'a'), 'skills/_template/SKILL.md': skill('Draft.', 'NAME')},
    [],
  ],
  [
    'a variable that the text tests',
    {
      ...hookedPlugin,
      [A]: skill('If `$CLAUDE_PLUGIN_ROOT` is set, read `$CLAUDE_PLUGIN_ROOT/README.md`.', 'a'),
      'README.md': '',
    },
    [],
  ],
])('%s', async (_, files, expected) => {
  expect(await found(files)).toEqual(expected)
})

test.each([
  ['./kit', []],
  ['./plugins/kit', ['manifest-paths .github/plugin/marketplace.json:12']],
])('Copilot CLI puts `pluginRoot` in front of the source %s', async (source, expected) => {
  const listing = {
    name: 'kits',
    owner: {name: 'Docs'},
    metadata: {pluginRoot: './plugins'},
    plugins: [{name: 'kit', source}],
  }
  const files = {'.github/plugin/marketplace.json': json(listing), 'plugins/kit/.github/plugin/plugin.json': manifest()}
  expect(await found(files)).toEqual(expected)
})

test.each([
  [
    "a prompt hook's text is not read as shell",
    {
      ...hookedPlugin,
      'hooks/hooks.json': json({hooks: {Stop: [{hooks: [{type: 'prompt', command: 'Check (all).'}]}]}}),
    },
    ['hook-config hooks/hooks.json:6'],
  ],
  [
    'a path that was never filled in loses nothing',
    {'.codex-plugin/plugin.json': manifest({hooks: '[TODO: ./hooks.json]'}), [A]: skill('Draft.', 'a')},
    ['manifest-paths? .codex-plugin/plugin.json:3'],
  ],
  [
    'no host is sent to a marketplace below the top',
    {[A]: skill('Draft.', 'a'), 'data/.claude-plugin/marketplace.json': json({name: 'old', owner: {name: 'Docs'}})},
    ['manifest-shape? data/.claude-plugin/marketplace.json:1'],
  ],
  [
    'a plugin that only a marketplace of its own lists',
    {
      ...marketplace,
      'demo/.claude-plugin/marketplace.json': json({
        name: 'demos',
        owner: {name: 'Docs'},
        plugins: [{name: 'demo', source: './'}],
      }),
      'demo/.claude-plugin/plugin.json': json({name: 'demo', dependencies: {}}),
    },
    ['manifest-shape? demo/.claude-plugin/plugin.json:3'],
  ],
  [
    "a skill's file in place of its folder, where the host finds it anyway",
    {'.claude-plugin/plugin.json': manifest({skills: `./${A}`}), [A]: skill('Draft.', 'a')},
    [],
  ],
  [
    'a nested skill that a loaded one reads by its path',
    {
      ...hookedPlugin,
      [A]: skill('Read `skills/group/b/SKILL.md`.', 'a'),
      'skills/group/b/SKILL.md': skill('Draft.', 'b'),
    },
    [],
  ],
  [
    'a declared argument in a load-time command is pasted in, and is no variable of the shell',
    {...hookedPlugin, [A]: skill('!`echo "$window"`', 'a', 'description: Drafts.\narguments: [window]')},
    [`load-time-command? ${A}:7`],
  ],
  [
    'a command that runs without its frontmatter',
    {...hookedPlugin, 'commands/go.md': '\n---\ndescription: Goes on.\n---\nGo.\n'},
    ['frontmatter-syntax? commands/go.md:1'],
  ],
  [
    'an agent that one of its two hosts loads',
    {
      ...hookedPlugin,
      '.github/plugin/plugin.json': manifest(),
      'agents/a.md': '---\nname: a\ndescription: Checks: all\n---\nGo.\n',
    },
    ['frontmatter-syntax? agents/a.md:3'],
  ],
  [
    'a command that loses a setting with its frontmatter',
    {...hookedPlugin, 'commands/go.md': '\n---\ndisable-model-invocation: true\n---\nGo.\n'},
    ['frontmatter-syntax commands/go.md:1'],
  ],
  [
    "a fault on Codex, in a plugin that only Claude Code's marketplace lists",
    {
      ...marketplace,
      '.codex-plugin/plugin.json': manifest(),
      [A]: skill('Go.', 'a', 'description: A.\ndescription: B.'),
    },
    [`frontmatter-syntax ${A}:4`],
  ],
  [
    'a singular of a key of two words',
    {...hookedPlugin, [A]: skill('Go.', 'a', 'description: Drafts.\nargument: a\nallowed-tool: Read')},
    [`frontmatter-typo? ${A}:5`],
  ],
  ["a link into a dot folder may be the user's", {[A]: skill('See [it](.wiki/page.md).', 'a')}, []],
])('%s', async (_, files, expected) => {
  expect(await found(files)).toEqual(expected)
})

test('a removed file with a Chinese name is named whole', async () => {
  const files = {[A]: skill('| Mode | docs/指南/Agent模式.md |', 'a')}
  const [{message}] = await findings(files, {before: {...files, 'skills/a/docs/指南/Agent模式.md': ''}})
  expect(message).toContain('`docs/指南/Agent模式.md`')
})

test("--fix leaves a README that may be the user's", async () => {
  const text = {[A]: skill('Update the `README.md` of the project.', 'a')}
  const all = await findings(
    {...text, 'docs/about.md': 'About this skill.'},
    {before: {...text, 'skills/a/README.md': 'About this skill.'}},
  )
  expect(all.map(({severity, fix}) => [severity, fix])).toEqual([['warning', undefined]])
})

test.each([
  ['gemini', 'gemini-extension.json', {type: 'command', command: 'check'}],
  ['codex', '.codex-plugin/plugin.json', {type: 'prompt', prompt: 'Done?'}],
])('a hook for another reader of the file is a warning only where the config names %s', async (host, path, handler) => {
  const files = {
    ...hookedPlugin,
    [path]: manifest({version: '1.0.0'}),
    'hooks/hooks.json': json({hooks: {Stop: [{hooks: [handler]}]}}),
  }
  const ofHooks = async (more) => (await found({...files, ...more})).filter((item) => item.startsWith('hook-config'))
  expect(await ofHooks({})).toEqual([])
  expect(await ofHooks({'fable-lint.json': json({hosts: ['claude', host]})})).toEqual([
    expect.stringMatching(/^hook-config\? hooks\/hooks.json/),
  ])
})

test('a server that may be meant so is a warning for those who ask', async () => {
  const files = {...hookedPlugin, '.mcp.json': remote({url: '', type: 'http'})}
  expect(await found(files, {asked: ['mcp-config']})).toEqual(['mcp-config? .mcp.json:4'])
})

const withoutFrontmatter = {[A]: 'Draft.\n'}
const usedWithClaude = {...withoutFrontmatter, 'CLAUDE.md': 'Be brief.\n'}
const dropped = [`frontmatter-syntax? ${A}:1`]

test.each([
  ['shows no host', withoutFrontmatter, {before: withoutFrontmatter}, dropped],
  ['shows only a host that loads it', usedWithClaude, {before: usedWithClaude}, []],
  ['shows that host too', {...usedWithClaude, '.codex/config.toml': ''}, {before: usedWithClaude}, dropped],
  ["has that host's instructions too", {...usedWithClaude, 'AGENTS.md': ''}, {before: usedWithClaude}, dropped],
  [
    'shows only a host that was never run',
    {...withoutFrontmatter, '.cursor/a.mdc': ''},
    {before: withoutFrontmatter},
    dropped,
  ],
  ['has just lost its frontmatter', usedWithClaude, {before: {...usedWithClaude, [A]: skill('Draft.', 'a')}}, dropped],
  ['asks for the rule', usedWithClaude, {before: usedWithClaude, asked: ['frontmatter-syntax']}, dropped],
])('a skill that one assumed host drops, where the repo %s', async (_, files, options, expected) => {
  expect(await found(files, options)).toEqual(expected)
})
