import {describe, expect, test} from 'vitest'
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
      'commands/use-fable.md': 'Read `../docs/x.md`.',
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
  ])('accepts: %s', async (first) => {
    expect(await found(withStub(first))).toEqual([])
  })
  test.each([
    'Load `references/deep.md`.',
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
    '<!-- If positively Claude Code, load references/deep.md -->',
  ])('refuses: %s', async (first) => {
    expect(await found(withStub(first))).toEqual([`gate-stub ${A}:6`])
  })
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
