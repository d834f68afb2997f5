// What hosts do with hooks and with a plugin's other files. evals/hook-differential.eval.js asks the hosts themselves.
import {describe, expect, test} from 'vitest'
import {A, findings, json, skill} from '../support/files.js'

const manifests = {
  claude: '.claude-plugin/plugin.json',
  codex: '.codex-plugin/plugin.json',
  gemini: 'gemini-extension.json',
  copilot: '.github/plugin/plugin.json',
}
const on = (ids, fields) =>
  Object.fromEntries(ids.split(' ').map((id) => [manifests[id], json({name: 'kit', version: '1.0.0', ...fields})]))
const table = (event, group = {}, handler = {}) => ({
  [event]: [{...group, hooks: [{type: 'command', command: 'check', ...handler}]}],
})
const hook = (...args) => ({'hooks/hooks.json': json({hooks: table(...args)})})
const script = (event, text) => ({
  ...hook(event, {}, {command: 'sh "${CLAUDE_PLUGIN_ROOT}/a.sh"'}),
  'a.sh': `${text}\n`,
})
const withFields = (lines) => ({[A]: skill('Draft.', 'a', `description: Drafts.\n${lines}`)})
const agent = (lines = '') => ({
  'agents/checker.md': `---\nname: checker\ndescription: Checks.\n${lines}\n---\nCheck.\n`,
})
const market = (...names) => ({
  '.claude-plugin/marketplace.json': json({
    name: 'shop',
    owner: {name: 'Docs'},
    plugins: names.map((name) => ({name, source: './'})),
  }),
})
const agentPlugin = (fields) => ({
  'plugin.json': json({$schema: 'https://agent-plugins.org/schemas/1.0.0/plugin.schema.json', name: 'kit', ...fields}),
})
const agentServer = (server) => ({
  'mcp.json': json({
    $schema: 'https://agent-plugins.org/schemas/1.0.0/mcp.schema.json',
    mcpServers: {docs: {type: 'stdio', ...server}},
  }),
})
const windows = {'fable-lint.json': json({platforms: ['windows']})}
const told = async (files, options) =>
  (await findings({[A]: skill('Draft.', 'a'), ...files}, options)).map(
    ({rule, severity, message}) => `${rule} ${severity} ${message}`,
  )

test.each([
  [{...on('claude'), ...hook('Stop', {}, {if: 'Bash(git *)'})}, /^hook-config error `if` is about a tool call/],
  [{...on('claude'), ...hook('PreToolUse', {if: 'Bash(git *)'})}, /^hook-config warning `if` stands beside/],
  [{...on('claude'), ...hook('PreToolUse', {}, {if: 'Bash(a *)|Bash(b *)'})}, /^hook-config error `if` takes one rule/],
  [
    {...on('claude codex'), ...hook('PreToolUse', {}, {if: 'Bash(git *)'})},
    /^hook-config warning .*so Codex ignores the condition/,
  ],
  [
    {...on('claude codex'), ...hook('PreToolUse', {}, {args: ['--all']})},
    /^hook-config error .*so Codex ignores the arguments/,
  ],
  [
    {...on('claude codex'), ...hook('PreToolUse', {matcher: 'Write, Bash'})},
    /^hook-config error .*commas, so Codex drops/,
  ],
  [
    {...on('claude'), ...hook('UserPromptSubmit', {matcher: 'deploy'})},
    /^hook-config warning UserPromptSubmit takes no matcher/,
  ],
  [{...on('gemini'), ...hook('BeforeTool', {matcher: 'Bash'})}, /^hook-config warning No tool has the name `Bash`/],
  [
    {...on('claude gemini'), ...hook('PreToolUse')},
    /^hook-config warning Every event in this file is Claude Code's, so Gemini/,
  ],
  [
    {...on('claude'), ...hook('SessionStart', {}, {type: 'prompt', prompt: 'Hi.'})},
    /^hook-config error .*fails at SessionStart/,
  ],
  [
    {...on('claude codex'), ...hook('Stop', {}, {type: 'prompt', prompt: 'Done?'})},
    /^hook-config warning .*so Codex drops the hook/,
  ],
  [
    {...on('claude'), '.claude/settings.json': json({hooks: table('sessionStart')})},
    /^hook-config error The event `sessionStart`/,
  ],
  [
    {...on('claude'), ...withFields(`hooks: ${JSON.stringify(table('Stop', {}, {command: '${CLAUDE_SKILL_DIR}/a'}))}`)},
    /^hook-config error `CLAUDE_SKILL_DIR` is empty/,
  ],
  [
    {...on('claude'), ...hook('Stop', {}, {command: 'sh "${PLUGIN_ROOT}/a.sh"'}), 'a.sh': ''},
    /^hook-command error `PLUGIN_ROOT` is not set on Claude Code/,
  ],
  [
    {...on('claude'), ...script('UserPromptSubmit', 'jq -r .user_prompt')},
    /^hook-input warning A hook gets no `user_prompt`/,
  ],
  [
    {...on('claude codex'), ...script('Stop', 'cd "$CLAUDE_PROJECT_DIR"')},
    /^hook-input warning .*`CLAUDE_PROJECT_DIR` on Codex,/,
  ],
  [{...on('claude'), ...script('PreToolUse', 'echo "$1"')}, /^hook-input warning A hook gets no `\$1`/],
  [{...on('claude'), ...agent('permissionMode: plan')}, /^frontmatter-fields warning .*ignores the `permissionMode`/],
  [{...on('claude'), ...agent('tools: read, grep')}, /^frontmatter-typo warning .*cannot start an agent/],
  [{...on('claude'), ...agent(), ...withFields('context: fork\nagent: checker')}, /^name-prefix error `checker` lacks/],
  [{...on('claude', {dependencies: ['base']}), ...market('kit')}, /^manifest-shape error `base` is not in/],
  [on('claude', {name: '@me/kit'}), /^manifest-shape error The `@`/],
  [
    {...on('claude'), '.lsp.json': json({go: {command: 'gopls'}})},
    /^manifest-shape error `extensionToLanguage` is missing/,
  ],
  [{...on('claude'), 'settings.json': json({permissions: {}})}, /^manifest-shape warning `permissions`/],
  [{...on('claude'), '.claude-plugin/commands/go.md': 'Go.\n'}, /^manifest-paths error .*the manifest's own folder/],
  [{...on('gemini'), 'commands/go.toml': 'description = "Go."'}, /^manifest-shape error `prompt` is missing/],
  [{...on('gemini'), 'commands/go.toml': '---\nprompt = "Go."'}, /^manifest-shape error This is not valid TOML/],
  [
    agentPlugin({extensions: {'com.openai': {hooks: './gone.json'}}}),
    /^manifest-paths error `.\/gone.json` does not exist/,
  ],
  [{...agentPlugin(), ...agentServer({command: '${PLUGIN_ROOT}/go'})}, /^mcp-config error .*with no variable/],
  [
    {...on('claude'), '.mcp.json': json({docs: {command: 'node', args: ['${CLAUDE_PLUGIN_ROOT:-/opt}/a.js']}})},
    /^mcp-start error .*replaced by its default/,
  ],
  [
    {'plugin.json': json({name: 'kit', skills: 'skills/'}), ...withFields('argument-hint: [a]')},
    /^frontmatter-fields error .*Copilot CLI drops/,
  ],
  [
    {...on('claude'), ...windows, ...hook('Stop', {}, {command: '/bin/bash -c true'})},
    /^windows-hook warning `\/bin\/bash`/,
  ],
  [
    {...on('claude codex'), ...windows, ...hook('Stop', {}, {command: 'check 2>/dev/null'})},
    /^windows-hook warning .*under Codex on Windows/,
  ],
])('fault %#', async (files, expected) => {
  const [rule] = /[\w-]+/.exec(expected.source)
  expect([...new Set([...(await told(files)), ...(await told(files, {asked: [rule]}))])]).toEqual([
    expect.stringMatching(expected),
  ])
})

test.each([
  ['a comma on the host that splits at it', {...on('claude'), ...hook('PreToolUse', {matcher: 'Write, Bash'})}],
  [
    'arguments and a condition on the host that reads them',
    {...on('claude'), ...hook('PreToolUse', {}, {args: ['--all'], if: 'Bash(git *)'})},
  ],
  ["both hosts' names for a tool", {...on('gemini'), ...hook('BeforeTool', {matcher: 'Bash|run_shell_command'})}],
  [
    "both hosts' events in one file",
    {...on('claude gemini'), 'hooks/hooks.json': json({hooks: {...table('PreToolUse'), ...table('BeforeTool')}})},
  ],
  ['a variable with a default', {...on('claude codex'), ...script('Stop', 'cd "${CLAUDE_PROJECT_DIR:-.}"')}],
  [
    'a wrong field beside the right one',
    {...on('claude'), ...script('UserPromptSubmit', "jq -r '.prompt // .user_prompt'")},
  ],
  ['an argument of a function', {...on('claude'), ...script('Stop', 'say() { echo "$1"; }\nsay Done.')}],
  ['documented values of two keys', {...on('claude'), ...withFields('context: inline\ndisable-model-invocation: yes')}],
  ['an empty `metadata`', {...on('codex'), ...withFields('metadata:')}],
  [
    'a dependency that is listed',
    {...on('claude', {dependencies: ['base', {name: 'far', marketplace: 'other'}]}), ...market('kit', 'base')},
  ],
  [
    'hooks under an extension',
    {...agentPlugin({extensions: {'com.openai': {hooks: './hooks/hooks.json'}}}), ...hook('Stop')},
  ],
  [
    'a command of its own for Windows',
    {...on('codex'), ...windows, ...hook('Stop', {}, {command: 'A=1 check', commandWindows: 'check'})},
  ],
  ['POSIX shell where Windows is not asked for', {...on('codex'), ...hook('Stop', {}, {command: 'A=1 check'})}],
])('nothing is said of %s', async (_, files) => {
  expect(await told(files)).toEqual([])
})

test("`hooks` in frontmatter that names no event is another tool's", async () => {
  const files = {...on('claude'), ...withFields('hooks:\n  pre: echo Ready.')}
  expect(await told(files)).toEqual([])
  expect(await told({...files, ...withFields('hooks:\n  type: command\n  command: ls')})).not.toEqual([])
  expect((await told(files, {asked: ['hook-config']}))[0]).toMatch(/^hook-config .*`pre`/)
})

test("a fault in the repo's own skill is a warning where the repo ships a plugin", async () => {
  const own = {'.claude/skills/b/SKILL.md': skill('Read [it](references/b.md).', 'b')}
  expect(await told({...on('claude'), ...own})).toEqual([expect.stringMatching(/^missing-file warning/)])
  expect(await told({...own, [A]: null})).toEqual([expect.stringMatching(/^missing-file error/)])
})

test('a fault is a warning where only an unlisted plugin meets it', async () => {
  const plugins = ['a', 'b'].map((name) => ({name, source: `./skills/${name}`}))
  const files = {
    [A]: null,
    ...on('codex'),
    '.claude-plugin/marketplace.json': json({name: 'shop', owner: {name: 'Docs'}, plugins}),
    'skills/a/skills/plan/SKILL.md': skill('Plan.', 'plan'),
    'skills/b/skills/plan/SKILL.md': skill('Outline.', 'plan'),
  }
  expect(await told(files)).toContainEqual(expect.stringMatching(/^duplicate-name warning/))
})

test('a shared name is a warning between vendored skills, and an error once a skill of the plugin has it', async () => {
  const clashes = async (files) =>
    (await told({...on('codex'), ...files})).flatMap((line) => line.match(/^duplicate-name \w+/) ?? [])
  const vendored = {[A]: skill('Draft.', 'a'), 'skills/a/references/one/SKILL.md': skill('Plan.', 'plan')}
  expect(await clashes({...vendored, 'skills/a/references/two/SKILL.md': skill('Outline.', 'plan')})).toEqual([
    'duplicate-name warning',
  ])
  expect(await clashes({...vendored, 'skills/plan/SKILL.md': skill('Outline.', 'plan')})).toEqual([
    'duplicate-name error',
  ])
})

test('a fault is a warning where it only hurts a host that borrows the manifest, until the config lists it', async () => {
  const files = {
    ...on('claude', {hooks: table('Stop')}),
    '.agents/plugins/marketplace.json': json({name: 'shop', plugins: [{name: 'kit', source: './'}]}),
  }
  const levels = async (more) =>
    (await told({...files, ...more})).flatMap((line) => line.match(/^manifest-paths \w+/) ?? [])
  expect(await levels({})).toEqual(['manifest-paths warning'])
  expect(await levels({'fable-lint.json': json({hosts: ['claude']})})).toEqual(['manifest-paths warning'])
  expect(await levels({'fable-lint.json': json({version: 1, hosts: ['claude', 'codex']})})).toEqual([
    'manifest-paths error',
  ])
})

test('a fault is an error where the borrower is the only host', async () => {
  const files = {
    '.github/plugin/marketplace.json': json({
      name: 'shop',
      owner: {name: 'Docs'},
      plugins: [{name: 'kit', source: './kit'}],
    }),
    'kit/plugin.json': json({name: 'kit'}),
    'kit/hooks.json': json({hooks: []}),
  }
  expect(await told(files)).toContainEqual(expect.stringMatching(/^hook-config error/))
})

test("an old hook's script without its bit is an error only where a marketplace lists the plugin", async () => {
  const running = (command) => ({
    [A]: skill('Draft.', 'a'),
    ...on('claude'),
    ...hook('Stop', {}, {command}),
    'a.sh': '#!/bin/sh\n',
  })
  const levels = async (files, before = files) =>
    (await findings(files, {before})).map(({rule, severity}) => `${rule} ${severity}`)
  const direct = running('"${CLAUDE_PLUGIN_ROOT}/a.sh"')
  expect(await levels(direct)).toEqual(['script-mode warning'])
  expect(await levels({...direct, ...market('kit')})).toEqual(['script-mode error'])
  expect(await levels(direct, running('sh "${CLAUDE_PLUGIN_ROOT}/a.sh"'))).toEqual(['script-mode error'])
})

describe('a manifest that the host refuses, in a repo with no marketplace', () => {
  const sound = {[A]: skill('Draft.', 'a'), ...on('claude')}
  const refused = {...sound, ...on('claude', {skills: 'skills'})}
  const levels = async (files, options) =>
    (await findings(files, {before: files, ...options})).map(({severity}) => severity)

  test('is a warning while it is old', async () => {
    expect(await levels(refused)).toEqual(['warning'])
    expect(await levels({...refused, [A]: skill('Draft it.', 'a')}, {before: refused})).toEqual(['warning'])
  })

  test('is a warning too where an entry gives only an address, or lists another plugin', async () => {
    const listing = (source) => json({name: 'kits', owner: {name: 'Docs'}, plugins: [{name: 'kit', source}]})
    const byAddress = {'.claude-plugin/marketplace.json': listing({source: 'github', repo: 'docs/kit'})}
    const below = {
      'more/.claude-plugin/marketplace.json': listing('./'),
      'more/skills/b/SKILL.md': skill('Draft.', 'b'),
    }
    expect(await levels({...refused, ...byAddress})).toEqual(['warning'])
    expect(await levels({...refused, ...below})).toEqual(['warning'])
  })

  test("leaves a skill's own fault an error", async () => {
    expect(await levels({...sound, [A]: skill('Read [it](references/tone.md).', 'a')})).toEqual(['error'])
  })

  test('is an error in the change that writes it, and outside git', async () => {
    expect(await levels(refused, {before: sound})).toEqual(['error'])
    expect(await levels(refused, {before: undefined})).toEqual(['error'])
  })

  test('is an error once the config or a marketplace says that the plugin ships', async () => {
    expect(await levels(refused, {config: {hosts: ['claude']}})).toEqual(['error'])
    expect(await levels({...refused, ...market('kit')})).toEqual(['error'])
  })
})

test('a key for a folder that never was is a warning in the change that adds it, and opt-in afterwards', async () => {
  const plain = {[A]: skill('Draft.', 'a'), ...on('codex')}
  const declaring = {...plain, ...on('codex', {mcpServers: './built/servers.json'})}
  expect(await findings(declaring, {before: plain})).toMatchObject([{rule: 'manifest-paths', severity: 'warning'}])
  expect(await findings(declaring, {before: declaring})).toEqual([])
})

test("a hook's command is judged only for the hosts that have its event", async () => {
  const files = {...on('claude'), '.cursor-plugin/plugin.json': json({name: 'kit'}), 'scripts/a.sh': 'echo\n'}
  const faults = async (event) =>
    (await told({...files, ...hook(event, {}, {command: 'sh scripts/a.sh'})})).filter((line) =>
      line.startsWith('hook-command'),
    )
  expect(await faults('afterFileEdit')).toEqual([])
  expect(await faults('Stop')).toEqual([expect.stringContaining('on Claude Code')])
})

test('a path in the wrong case is a warning in a reference, and an error in SKILL.md', async () => {
  const files = {
    [A]: skill('Read [it](references/B.md).', 'a'),
    'skills/a/references/b.md': 'See [the top](../skill.md).\n',
  }
  expect((await told(files)).map((line) => line.split(' `')[0])).toEqual(['path-case error', 'path-case warning'])
})

test('a dead link is a warning where a build may bring the file from elsewhere', async () => {
  const files = {[A]: skill('Read [it](references/b.md).', 'a'), 'shared/references/b.md': 'Be brief.\n'}
  expect(await told(files)).toEqual([expect.stringMatching(/^missing-file warning/)])
})

test("an install line for another marketplace, after a right one for this repo's, is another route", async () => {
  const guide = (...names) => ({
    ...on('claude'),
    ...market('kit'),
    'README.md': `/plugin marketplace add ./\n${names.map((name) => `/plugin install kit@${name}\n`).join('')}`,
  })
  expect(await told(guide('shop', 'curated'))).toEqual([])
  expect(await told(guide('shop', 'shops'))).toEqual([expect.stringMatching(/^install-line error/)])
  expect(await told(guide('curated'))).toEqual([expect.stringMatching(/^install-line error/)])
})

test('an unquoted colon that derails the parser is no fault of the next key', async () => {
  const fields = 'description: It returns `{mode: "gaps", gaps: [...]}` or `{mode: "done", path}`.\ntools: Bash, Read'
  expect(await told({...on('claude'), 'agents/b.md': skill('Check.', 'b', fields)})).toEqual([])
})

test("a link to another skill's file is an error only in the change that writes it", async () => {
  const before = {
    [A]: skill('Draft.', 'a'),
    'skills/b/SKILL.md': skill('Read `references/tone.md`.', 'b'),
    'skills/b/references/tone.md': 'Be brief.\n',
  }
  const linking = {...before, [A]: skill('Read [the tone](references/tone.md) of the b skill.', 'a')}
  expect(await findings(linking, {before})).toMatchObject([{rule: 'missing-file', severity: 'error'}])
  expect(await findings(linking, {before: linking})).toMatchObject([{rule: 'missing-file', severity: 'warning'}])
})

test("a file that is included from a dot folder is the user's", async () => {
  const including = (path) => findings({[A]: skill(`@${path}`, 'a'), ...on('claude')})
  expect(await including('.planning/STATE.md')).toEqual([])
  expect(await including('references/state.md')).toMatchObject([{rule: 'missing-file'}])
})

test('a path that stops a checkout is an error in a plugin that the marketplace leaves out', async () => {
  const unlisted = {'q/.claude-plugin/plugin.json': json({name: 'q'}), 'q/docs/a:b.txt': ''}
  const files = {[A]: skill('Draft.', 'a'), ...on('claude'), ...market('kit'), ...unlisted}
  expect(await findings(files, {config: {platforms: ['windows']}})).toContainEqual(
    expect.objectContaining({rule: 'windows-path', severity: 'error'}),
  )
})

test("a plugin.json at the top is Copilot CLI's only where it gives paths", async () => {
  const declaring = (skills) => ({
    [A]: skill('Draft.', 'a'),
    'plugin.json': json({name: 'kit', skills, commands: ['/build']}),
  })
  expect(await findings(declaring(['a']))).toEqual([])
  expect(await findings(declaring(['skills/']))).toMatchObject([{message: expect.stringContaining('Copilot CLI')}])
})

describe('a plugin that is made of links', () => {
  const linked = {
    'core/a/SKILL.md': skill('Read [the tone](references/tone.md).', 'a'),
    'core/shared/tone.md': 'Be brief.\n',
    'kit/skills/a/SKILL.md': {link: '../../../core/a/SKILL.md'},
    'kit/skills/a/references': {link: '../../../core/shared'},
  }
  const inKit = (host) => ({[`kit/${manifests[host]}`]: json({name: 'kit', version: '1.0.0'})})

  test('has its paths looked for beside the link', async () => {
    expect(await findings({...linked, ...inKit('claude')})).toEqual([])
    const lacking = {...linked, ...inKit('claude'), 'kit/skills/a/references': null}
    expect(await findings(lacking)).toMatchObject([{rule: 'missing-file'}])
  })

  test('needs the file beside every link', async () => {
    const second = {
      'two/.claude-plugin/plugin.json': json({name: 'two'}),
      'two/skills/a/SKILL.md': linked['kit/skills/a/SKILL.md'],
    }
    expect(await findings({...linked, ...inKit('claude'), ...second})).toMatchObject([{rule: 'missing-file'}])
  })

  test('does not excuse a skill that is also loaded where it lies', async () => {
    const inPlace = {'core/.claude-plugin/plugin.json': json({name: 'core', skills: './a'})}
    expect(await findings({...linked, ...inKit('claude'), ...inPlace})).toMatchObject([{rule: 'missing-file'}])
  })

  test("tells a linked folder in a skill from the skill's own", async () => {
    expect(await findings({...linked, ...inKit('codex')})).toMatchObject([
      {severity: 'error', message: 'SKILL.md is a symbolic link, so Codex drops the skill.'},
    ])
    const withFile = {
      ...linked,
      ...inKit('codex'),
      'kit/skills/a/SKILL.md': linked['core/a/SKILL.md'],
      'core/a/SKILL.md': null,
    }
    const inSkill = (file) =>
      expect.objectContaining({file, message: 'This folder is a symbolic link, so Codex drops the folder.'})
    expect(await findings(withFile)).toContainEqual(inSkill('kit/skills/a/references'))
    const deeper = {'kit/skills/a/parts/more': {link: '../../../../core/more'}, 'core/more/a.md': 'More.\n'}
    expect(await findings({...withFile, ...deeper})).toContainEqual(inSkill('kit/skills/a/parts/more'))
  })

  test('has only warnings where the marketplace leaves it out', async () => {
    const files = {...linked, ...inKit('codex'), ...on('claude'), ...market('kit')}
    expect((await findings(files)).map(({severity}) => severity)).toEqual(['warning'])
  })
})

test('a loose skill with no frontmatter is still listed by Claude Code, which reads it as a project skill', async () => {
  expect(await findings({[A]: 'Draft.\n'})).toMatchObject([
    {message: 'There is no frontmatter, so Codex drops the skill.'},
  ])
})

test('a pointer in a linked SKILL.md names the link', async () => {
  const files = {
    'agents/a.md': skill('See [it](b.md).', 'a'),
    'agents/b.md': 'B.\n',
    '.gemini/skills/a/SKILL.md': {link: '../../../agents/a.md'},
  }
  expect((await findings(files)).map(({message}) => message)).toContainEqual(
    expect.stringContaining('through the link .gemini/skills/a/SKILL.md'),
  )
})

test('the scripts of one file of hooks that lack the executable bit are one finding, with one command', async () => {
  const running = (name) => ({type: 'command', command: `"\${CLAUDE_PLUGIN_ROOT}/${name}"`})
  const files = {
    ...on('claude'),
    ...market('kit'),
    'hooks/hooks.json': json({hooks: {Stop: [{hooks: ['a.sh', 'b.sh'].map(running)}]}}),
    'a.sh': '#!/bin/sh\ntrue\n',
    'b.sh': '#!/bin/sh\ntrue\n',
  }
  expect(await findings(files)).toMatchObject([
    {
      rule: 'script-mode',
      file: 'a.sh',
      hint: 'Run: git add --chmod=+x -- a.sh b.sh && chmod +x -- a.sh b.sh',
      related: [{file: 'hooks/hooks.json'}, {file: 'b.sh'}],
    },
  ])
})

test.each(['kit.mcpb', 'kit.dxt'])('a server that is packed as %s need not be text', async (bundle) => {
  const files = {...on('claude', {mcpServers: `./${bundle}`}), ...market('kit'), [bundle]: Buffer.from('PK\x03\x04\0')}
  expect(await findings(files)).toEqual([])
})

test('a linked SKILL.md is a warning where Codex is only assumed', async () => {
  const files = {[A]: {link: 'a.md'}, 'skills/a/a.md': skill('Draft.', 'a')}
  expect(await findings(files)).toMatchObject([{rule: 'skill-file', severity: 'warning'}])
  expect(await findings({...files, ...on('codex')})).toMatchObject([{rule: 'skill-file', severity: 'error'}])
})

test('a key of the hooks that is no event is not told to become a list', async () => {
  const files = {...on('claude'), ...withFields(''), 'hooks/hooks.json': json({hooks: {script: 'a.sh'}})}
  expect(await findings(files)).toMatchObject([
    {severity: 'error', message: expect.stringContaining('`script` is no known event')},
  ])
})

test('an empty `model` is not judged', async () => {
  const withModel = (value) => findings({...on('claude'), ...agent(`model: "${value}"`)})
  expect([await withModel(''), await withModel('sonet')]).toMatchObject([[], [{rule: 'frontmatter-typo'}]])
})
