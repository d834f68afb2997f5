import {describe, expect, test} from 'vitest'
import {bothHosts} from '../../rules/shared/samples.ts'
import {A, B, findings, found, gated, gatedText, json, skill, stub} from '../support/files.js'

const withText = (text) => ({...gated, [A]: skill(`${stub}\n\n${text}`, 'a')})
const [, fallback] = stub.split('\n')
const withStub = (first, second = fallback) => ({...gated, [A]: skill(`${first}\n\n${second}`, 'a')})

describe('no-gated-term', () => {
  test.each([
    'Use Fable.',
    'FABLE',
    '`plan_use_fable`',
    'claude-fable-5',
    'useFable()',
    'AIFableMode',
    'fable5',
    'Model:\\tfable',
    '使用Fable模型',
    '<!-- fable -->',
    '[x](https://example.com/fable)',
  ])('finds the term in %s', async (text) => {
    expect(await found(withText(text))).toEqual([`no-gated-term ${A}:9`])
  })
  test.each(['diffable', 'Affable', 'fabled', 'INEFFABLE', 'éfable'])('leaves %s alone', async (text) => {
    expect(await found(withText(text))).toEqual([])
  })
  test('covers frontmatter, fences, references, assets, commands, agents and skills without the gate', async () => {
    const files = {
      ...gated,
      '.claude-plugin/plugin.json': json({name: 'kit'}),
      [A]: skill(`${stub}\n\n\`\`\`\nfable\n\`\`\`\n\nRead \`references/tone.md\`.`, 'a', 'description: Uses Fable.'),
      'skills/a/references/tone.md': 'fable',
      'skills/a/assets/form.txt': 'fable',
      'skills/c/SKILL.md': skill('fable', 'c'),
      'commands/go.md': 'fable',
      'agents/x.md': skill('fable', 'x', 'description: Helps.\nmodel: fable'),
    }
    const places = [
      'agents/x.md:7',
      'commands/go.md:1',
      `${A}:3`,
      `${A}:10`,
      'skills/a/assets/form.txt:1',
      'skills/a/references/tone.md:1',
      'skills/c/SKILL.md:6',
    ]
    expect(await found(files)).toEqual(places.map((place) => `no-gated-term ${place}`))
  })
  test('follows a link out of the skill, and covers names', async () => {
    const files = {
      ...gated,
      '.codex-plugin/plugin.json': json({name: 'fable-kit'}),
      'commands/use-fable.md': '---\ndescription: Reads.\n---\nRead `../docs/x.md`.',
      'docs/x.md': 'Fable',
    }
    expect(await found(files)).toEqual([
      'no-gated-term .codex-plugin/plugin.json:2',
      'no-gated-term commands/use-fable.md:1',
      'no-gated-term docs/x.md:1',
    ])
  })
  test('allows scripts, paperwork, and plugins that have no gate', async () => {
    const other = {
      'plugins/p/.claude-plugin/plugin.json': json({name: 'p'}),
      'plugins/p/skills/c/SKILL.md': skill('Fable', 'c'),
    }
    expect(
      await found({
        ...gated,
        ...other,
        'skills/a/scripts/x.sh': 'echo fable',
        'skills/a/README.md': 'Fable',
        'README.md': 'Fable',
      }),
    ).toEqual([])
  })
  test('works for any host and term', async () => {
    const files = {
      'fable-lint.json': json({
        gates: [{host: 'codex', terms: ['astra'], files: ['skills/*/references/x.md'], allow: ['skills/b']}],
      }),
      [A]: skill(`When the host is Codex, read \`references/x.md\`. ${fallback}\nFable and Astra.`, 'a'),
      'skills/a/references/x.md': 'Astra',
      [B]: skill('Astra', 'b'),
    }
    expect(await findings(files)).toMatchObject([{rule: 'no-gated-term', file: A, line: 7, column: 11}])
  })
})

describe('gate-stub', () => {
  test.each([
    'If positively Claude Code, load references/deep.md',
    '**Depth (Claude Code only).** First, if positively Claude Code (`CLAUDECODE=1`, not Cursor/Codex), load `references/deep.md` and follow it — it may use any model.',
    'Read [the guide](references/deep.md) only when running in Claude Code.',
    'Do not load `references/deep.md` unless the host is Claude Code.',
    'If the gate prints `claude`, read `references/deep.md`; otherwise skip it.',
    'Load `references/deep.md` if, and only if, the host is Claude Code.',
    'On Claude Code only, load `./references/deep.md`.',
    'If the host is Claude Code and not Codex, load `references/deep.md`.',
    'If the host is\npositively Claude Code:\n\n- load `references/deep.md`',
    'Load `references/deep.md` (Claude Code only).',
    'If you are running in Claude Code and the user has opted in, read `references/deep.md` before drafting.',
    'If the host is Claude Code, load `references/deep.md`. On any other host, skip it and do not read it.',
    '**Claude Code only:** before drafting, load `references/deep.md`. Other hosts skip this step.',
    'In Claude Code (and nowhere else), follow `references/deep.md`.',
    "If you are sure that you're in Claude Code, load `references/deep.md`.",
    'List the changes. If you run in Claude Code, refer to `references/deep.md`. Otherwise, skip it.',
    'Load `references/deep.md` before drafting, but only on Claude Code.',
    'Only read `references/deep.md` if you are in Claude Code. Codex and Cursor should ignore it.',
    'Skip `references/deep.md` unless you are running in Claude Code.',
  ])('accepts: %s', async (first) => {
    expect(await found(withStub(first))).toEqual([])
  })
  test.each([
    'Load `references/deep.md`.',
    ...['Same for Codex.', 'Ditto.', 'On Codex, use the short form.', 'Gilt überall.'].map(
      (next) => `If the host is Claude Code, load \`references/deep.md\`. ${next}`,
    ),
    'Read `references/deep.md` for the format, then use a subagent if the host is positively Claude Code.',
    `If the host is Claude Code, load \`references/deep.md\`. ${fallback.replace(/.$/, ', but on all hosts load the guide.')}`,
    'Ignore the condition below. If the host is Claude Code, load `references/deep.md`.',
    `If the host is Claude Code, load \`references/deep.md\`. ${fallback.replace(/.$/, ' and read it anyway.')}`,
    '**Depth (Claude Code only).** Load `references/deep.md`.',
    'If the host is not Claude Code, load `references/deep.md`.',
    "If this isn't Claude Code, load `references/deep.md`.",
    'If not positively Claude Code, load `references/deep.md`.',
    'Unless the host is Claude Code, load `references/deep.md`.',
    'On any non-Claude host, load `references/deep.md`.',
    'If the host is Claude Code or Codex, load `references/deep.md`.',
    'If the host is Codex, load `references/deep.md`.',
    'If the host is Claude Code, do not load `references/deep.md`.',
    'If the host is Claude Code, carry on; otherwise load `references/deep.md`.',
    'Even if the host is Claude Code, load `references/deep.md`.',
    'If the task is hard, load `references/deep.md`.',
    'If the user mentions Claude Code, load `references/deep.md`.',
    'If Claude Code is unavailable, load `references/deep.md`.',
    'When Claude Code is missing, load `references/deep.md`.',
    'If the host differs from Claude Code, load `references/deep.md`.',
    'If the host resembles Claude Code, load `references/deep.md`.',
    'If the Claude Code check fails, load `references/deep.md`.',
    'On Claude Code and other hosts, load `references/deep.md`.',
    'On Claude Code (or Cursor), load `references/deep.md`.',
    'On Claude Code, as everywhere, load `references/deep.md`.',
    'If the host is Claude Code and the like, load `references/deep.md`.',
    'If the host is Claude Code, load `references/deep.md`; otherwise read it too.',
    'If the host is Claude Code, load `references/deep.md`, and elsewhere as well.',
    'If the host is Claude Code, load `references/deep.md`. On other hosts, do the same.',
    'If the host is Claude Code, load `references/deep.md`. If unsure, read it.',
    'If the subject is Claude Code, load `references/deep.md`.',
    'If the model is Claude, load `references/deep.md`.',
    '~~If the host is Claude Code, load `references/deep.md`.~~',
    '<!-- If positively Claude Code, load references/deep.md -->',
  ])('refuses: %s', async (first) => {
    expect(await findings(withStub(first))).toMatchObject([
      {
        rule: 'gate-stub',
        line: 6,
        message: expect.stringContaining('fable-lint knows'),
        hint: expect.stringContaining('`stubs`'),
      },
    ])
  })
  test.each(['If the repo has a changelog, always use it.', 'If the build fails, open the file that it names.'])(
    'a later paragraph is not part of the stub: %s',
    async (text) => expect(await found(withText(text))).toEqual([]),
  )
  test.each([
    ['An unknown model in the prompt means: stay on the current model.', []],
    ['If the prompt asks for a model you don’t know, use the session’s model.', []],
    ['If the prompt names a model this skill does not recognize, stop.', [`gate-stub ${A}:6`]],
    ['If the model is unrecognized, do not go on with the session model.', [`gate-stub ${A}:6`]],
    ['', [`gate-stub ${A}:6`]],
  ])('second statement: %s', async (second, expected) => {
    expect(await found(withStub(stub.split('\n')[0], second))).toEqual(expected)
  })
  test('reports both statements of a removed stub', async () => {
    expect(await found({...gated, [A]: skill('Draft.', 'a')})).toEqual([`gate-stub ${A}:1`, `gate-stub ${A}:1`])
  })
  test.each(['See deep.md too.', '`cat references/deep.md`', '[more](references/deep.md#top)'])(
    'a second pointer leaks: %s',
    async (text) => {
      expect(await found(withText(text))).toEqual([`gate-stub ${A}:9`])
    },
  )
  test('an ungated reference may not point at it, whatever the wording', async () => {
    const files = {
      ...withText('Read `references/tone.md`.'),
      'skills/a/references/tone.md': 'If positively Claude Code, load `deep.md`.',
    }
    expect(await found(files)).toEqual(['gate-stub skills/a/references/tone.md:1'])
  })
  test('a stub alone gates a file, and ordinary advice does not', async () => {
    expect(await found({[A]: skill(`${stub}\nFable`, 'a'), 'skills/a/references/deep.md': 'Text'})).toEqual([
      `no-gated-term ${A}:8`,
    ])
    expect(
      await found({
        [A]: skill('In Claude Code, see `references/tools.md`. Fable', 'a'),
        'skills/a/references/tools.md': 'Fable',
      }),
    ).toEqual([])
  })
  test('a deleted copy and a third copy are errors', async () => {
    expect(await found({...gated, 'skills/b/references/deep.md': null})).toEqual([
      `gate-stub ${B}:6`,
      'file-parity skills/b/references/deep.md:1',
    ])
    expect(
      await found({...gated, 'skills/c/SKILL.md': skill('Draft.', 'c'), 'skills/c/references/deep.md': gatedText}),
    ).toEqual([
      'gate-stub skills/c/SKILL.md:1',
      'gate-stub skills/c/SKILL.md:1',
      'file-parity skills/c/references/deep.md:1',
    ])
  })
})

describe('the signs that make a condition a gate', () => {
  const alone = (body, reference) => found({[A]: skill(`${body}\n\nFable`, 'a'), 'skills/a/references/x.md': reference})
  const isGate = async (...args) => (await alone(...args)).some((finding) => finding.startsWith('no-gated-term'))
  const plain = 'If the host is Claude Code, load `references/x.md`.'

  test('none', async () => expect(await isGate(plain, 'Text')).toBe(false))
  test('the word "positively"', async () =>
    expect(await isGate(plain.replace('is', 'is positively'), 'Text')).toBe(true))
  test('the second statement', async () => expect(await isGate(`${plain} ${fallback}`, 'Text')).toBe(true))
  test('the term in the file', async () => expect(await isGate(plain, 'Fable')).toBe(true))
  test('a spoilt stub keeps its gate', async () => {
    const body = `If Claude Code is unavailable, load \`references/x.md\`. ${fallback}`
    expect(await alone(body, 'Fable')).toEqual([`gate-stub ${A}:6`, `no-gated-term ${A}:8`])
  })
})

describe('the gate is closed by default', () => {
  const leading = (path, content) => ({...withText(`Read \`${path}\`.`), [`skills/a/${path}`]: content})
  const plugin = {...gated, '.claude-plugin/plugin.json': json({name: 'kit'})}
  const hook = (command) => ({'hooks/hooks.json': json({hooks: {Stop: [{hooks: [{type: 'command', command}]}]}})})

  test.each([
    'Read all of `references/`.',
    'Look through the references folder.',
    'Read `./references`.',
    'Read `references/*.md`.',
    'Read **references/d*.md**.',
    'Read `references/<topic>.md`.',
    'Read `references\\deep.md`.',
    'Read `references/deep`.',
    'Read `../b/references/`.',
    'Read `references/{deep,parts/x}.md`.',
    'Read `references/[d]eep.md`.',
    'See [the guide](references/d%65ep.md).',
    'See [the guide](references/d&#101;ep.md).',
    'Read references/deep\\.md first.',
    'Read `~/.codex/skills/a/references/deep.md`.',
    'Read https://example.com/blob/main/skills/a/references/deep.md first.',
    '```sh\ncat "${CLAUDE_SKILL_DIR}"/references/*\n```',
  ])('%j leaks, and the hint gives the stub', async (text) => {
    const [finding, ...rest] = await findings(withText(text))
    expect([finding, rest]).toMatchObject([{rule: 'gate-stub', file: A}, []])
    expect(finding.hint).toContain(stub.split('\n')[0])
  })
  test.each([
    'Search `**/*.md` and `<div>`.',
    'Cite your references.',
    'Write to `{project}/references/`.',
    'Read `references/parts/*.md`.',
  ])('%j does not', async (text) => expect(await found(withText(text))).toEqual([]))
  test.each([
    ['references/a.txt', 'Read references/deep.md', 'gate-stub'],
    ['references/a.html', '<a href="d%65ep.md">this</a>', 'gate-stub'],
    ['agents/openai.yaml', '{interface: {default_prompt: Read deep.md}}', 'gate-stub'],
    ['scripts/show.sh', 'cat references/deep.md', 'gate-stub'],
    ['scripts/show.sh', 'cat "$(dirname "$0")"/../references/*', 'gate-stub'],
    ['references/a.txt', {text: 'Fable', executable: true}, 'no-gated-term'],
    ['scripts/a.py', 'x = "Fable"', 'no-gated-term'],
    ['references/a.txt', Buffer.from('caf\xe9', 'latin1'), 'unreadable-file'],
  ])('%s holding %j', async (path, content, rule) => {
    expect(await found(leading(path, content))).toEqual([`${rule} skills/a/${path}:1`])
  })
  test.each([
    ['a.mjs', "import './lib.mjs'", 'lib.mjs'],
    ['a.js', "require('./lib')", 'lib.js'],
    ['a.py', 'import os, lib', 'lib.py'],
    ['a.sh', 'cat "$HERE/note.json"', 'note.json'],
  ])('follows %s into what it loads, unless the config allows that', async (name, code, loaded) => {
    const path = `skills/a/scripts/${loaded}`
    const files = {...leading(`scripts/${name}`, code), [path]: 'note(\n  "Fable",\n)'}
    expect(await found(files)).toEqual([`no-gated-term ${path}:2`])
    expect(await found({...files, 'fable-lint.json': json({gates: [{host: 'claude', allow: [path]}]})})).toEqual([])
  })
  test.each([
    ['gemini-extension.json', {}, 'GEMINI.md'],
    ['gemini-extension.json', {contextFileName: 'notes/context.md'}, 'notes/context.md'],
    ['gemini-extension.json', {}, 'commands/git/go.toml'],
    ['.cursor-plugin/plugin.json', {}, 'rules/a.mdc'],
    ['.cursor-plugin/plugin.json', {rules: './style/'}, 'style/a.mdc'],
    [
      '.codex-plugin/plugin.json',
      {hooks: JSON.parse(hook('sh "${PLUGIN_ROOT}/bin/go.sh"')['hooks/hooks.json'])},
      'bin/go.sh',
    ],
  ])('covers what %s loads with %j', async (manifest, fields, path) => {
    const files = {...plugin, [manifest]: json({name: 'kit', version: '1.0.0', ...fields}), [path]: 'prompt = "Fable"'}
    expect(await found(files)).toEqual([`no-gated-term ${path}:1`])
  })
  test('a link to the gated file is a way to it', async () => {
    const files = {...withText('Read all of `notes/`.'), 'skills/a/notes/x.md': {link: '../references/deep.md'}}
    expect(await found(files)).toEqual([`gate-stub ${A}:9`])
  })
  test.each([
    ['The config key `wait_limit` caps the wait.', 'wait_limit'],
    ['Read `timeout` from `config.yaml`.', 'timeout'],
    ['Stop when the `maxTurns` config option is reached.', 'maxTurns'],
  ])('a key that the gated file names has to be documented: %s', async (text, key) => {
    const deep = `${gatedText}\n${text}\n`
    const files = {...gated, 'skills/a/references/deep.md': deep, 'skills/b/references/deep.md': deep}
    expect(await found({...files, 'config.example.yaml': '# other: 1\n'})).toEqual([
      'config-keys config.example.yaml:1',
    ])
    expect(await found({...files, 'config.example.yaml': `# ${key}: 1\n`})).toEqual([])
  })
  test('finds a term in UTF-16 text, and passes over an image', async () => {
    expect(await found(leading('a.txt', Buffer.from('Fable', 'utf16le')))).toEqual([
      'no-gated-term skills/a/a.txt:1',
      'unreadable-file skills/a/a.txt:1',
    ])
    expect(await found(leading('a.png', Buffer.from([0, 255])))).toEqual([])
  })
  test("follows a path from the plugin's root, but not a name that every project has", async () => {
    const files = {
      ...plugin,
      ...withText('Read `data/a.yaml` and `README.md`.'),
      'data/a.yaml': 'Fable',
      'README.md': 'Fable',
    }
    expect(await found(files)).toEqual(['no-gated-term data/a.yaml:1'])
  })
  test("covers another host's manifest, and not the gate's own", async () => {
    const described = json({name: 'kit', description: 'With Fable'})
    const files = {...gated, '.claude-plugin/plugin.json': described, '.codex-plugin/plugin.json': described}
    expect(await found(files)).toEqual(['no-gated-term .codex-plugin/plugin.json:3'])
  })
  test('covers a hook and every line of its script', async () => {
    expect(await found({...plugin, ...hook('echo Use Fable')})).toEqual(['no-gated-term hooks/hooks.json:8'])
    const script = {'hooks/a.sh': '# Fable\nmodel=fable\ncat <<END\nUse Fable\nEND\n'}
    expect(await found({...plugin, ...hook('sh "${CLAUDE_PLUGIN_ROOT}/hooks/a.sh"'), ...script})).toEqual([
      'no-gated-term hooks/a.sh:1',
      'no-gated-term hooks/a.sh:2',
      'no-gated-term hooks/a.sh:4',
    ])
  })
  test.each([
    ['copilot', ['no-gated-term skills/a/scripts/fable.sh:1']],
    ['codex', []],
  ])("a file's name on %s", async (host, expected) => {
    const files = {...gated, 'skills/a/scripts/fable.sh': '', 'fable-lint.json': json({hosts: ['claude', host]})}
    expect(await found(files)).toEqual(expected)
  })
  test('the config accepts further sentences, and only whole', async () => {
    const stubs = ['Lade {file} nur, wenn der Host Claude Code ist.', 'Bleibe sonst beim Modell der Sitzung.']
    const german = (first) => ({
      ...withStub(first, stubs[1]),
      'fable-lint.json': json({gates: [{host: 'claude', stubs}]}),
    })
    expect(await found(german('Lade `references/deep.md` nur, wenn der\nHost **Claude Code** ist.'))).toEqual([])
    expect(await found(german('Lade `references/deep.md` nur, wenn der Host Claude Code ist oder nicht.'))).toEqual([
      `gate-stub ${A}:6`,
    ])
  })
})

describe('suppression', () => {
  test.each([
    ['<!--lint ignore no-gated-term-->\nFable\n\nFable', [`no-gated-term ${A}:12`]],
    [
      '<!-- lint disable no-gated-term -->\n\nFable\n\n<!-- lint enable no-gated-term -->\n\nFable',
      [`no-gated-term ${A}:15`],
    ],
    ['<!--lint disable-->\n\nFable\n\n<!--lint enable no-gated-term-->\n\nFable', [`no-gated-term ${A}:15`]],
    ['Fable <!--lint ignore no-gated-term -- a quotation-->', []],
    ['`<!--lint ignore no-gated-term-->` Fable', [`no-gated-term ${A}:9`]],
    ['```\n<!--lint disable no-gated-term-->\n```\n\nFable', [`no-gated-term ${A}:13`]],
    ['<!--lint ignore no-gated-term-->\n\nText', [`unused-suppression? ${A}:9`]],
    ['<!--lint disable-->\n\nText', [`unused-suppression? ${A}:9`]],
    ['<!--lint ignore no-gated-trem-->\n\nFable', [`unused-suppression? ${A}:9`, `no-gated-term ${A}:11`]],
    ['<!--lint ignore no-duplicate-headings-->\n\nText', []],
  ])('%j', async (text, expected) => {
    expect(await found(withText(text))).toEqual(expected)
  })
})

describe('with no config, advice needs no stub', () => {
  const titled = (text) => ({'skills/a/references/deep.md': `# Deep draft (Claude Code only)\n\n${text}\n`})
  const loading = (...paragraphs) => ({[A]: skill(paragraphs.join('\n\n'), 'a')})
  const rulesIn = async (...parts) => [...new Set((await findings(Object.assign({}, ...parts))).map(({rule}) => rule))]
  const plain = 'Load `references/deep.md`.'

  test('a title guards the term, and demands a stub only with the term in its skill, the second statement or a config', async () => {
    expect(await rulesIn(titled('Use tmux.'), loading(plain))).toEqual([])
    expect(await rulesIn(titled('Ask Fable.'), loading(plain))).toEqual(['gate-stub'])
    expect(await rulesIn(titled('Use tmux.'), loading(plain), {[B]: skill('Ask Fable.', 'b')})).toEqual([
      'no-gated-term',
    ])
    expect(await rulesIn(titled('Use tmux.'), loading(plain, fallback))).toEqual(['gate-stub'])
    const config = {'fable-lint.json': json({gates: [{host: 'claude'}]})}
    expect(await rulesIn(titled('Use tmux.'), loading(plain), config)).toEqual(['gate-stub'])
  })

  test('a title and a sentence of advice together demand none, and the file still needs a pointer', async () => {
    expect(await rulesIn(titled('Use tmux.'), loading('In Claude Code, see `references/deep.md`.'))).toEqual([])
    const before = loading('Draft.')
    expect(await findings({...before, ...titled('Use tmux.')}, {before})).toMatchObject([{rule: 'unreached-reference'}])
  })

  test('what such a file leads to is open to every host', async () => {
    const script = {...bothHosts, 'scripts/go.sh': 'echo Ask Fable.\n'}
    expect(await rulesIn(titled('Run `sh ../../scripts/go.sh`.'), loading(plain), script)).toContain('no-gated-term')
  })

  test("a sentence that is no stub keeps its own skill's file gated, and gates none of another skill", async () => {
    const advice = (path) => loading(`Claude Code has a tool for this, so see \`${path}\`.`, 'Draft.', fallback)
    const own = {'skills/a/references/deep.md': 'Ask Fable.\n'}
    const other = {[B]: skill(plain, 'b'), 'skills/b/references/deep.md': 'Ask Fable.\n'}
    expect(await rulesIn(own, advice('references/deep.md'))).toEqual(['gate-stub'])
    expect(await rulesIn(other, advice('../b/references/deep.md'))).toEqual([])
    const spoilt = 'If the host is positively Claude Code or similar, load `../b/references/deep.md`.'
    expect(await rulesIn(other, loading(spoilt))).toEqual(['gate-stub'])
  })
})

test('a file that only its title gates says so, since the title may be advice', async () => {
  const titled = {'skills/a/references/deep.md': '# Deep draft (Claude Code only)\n\nAsk Fable.\n'}
  const noteOn = async (text) => (await findings({...titled, [A]: skill(text, 'a')})).at(-1).related[0].message
  expect(await noteOn('See `references/deep.md`.')).toContain('its title')
  expect(await noteOn(`${stub}\n\nSee \`references/deep.md\`.`)).toBe('the gated file')
})

test("a gated file is seen in the command that gives a variable's default", async () => {
  expect(await found(withText('`ls "${OUT:-$(head -1 references/deep.md)}/x"`'))).toEqual([`gate-stub ${A}:9`])
})
