import {describe, expect, test} from 'vitest'
import {A, B, block, declaredTwins, findings, found, json, skill, twins} from '../support/files.js'

const copy = 'skills/b/ref.md'
const config = (...parity) => ({'fable-lint.json': json({parity})})
const third = (text) => ({'skills/c/SKILL.md': skill('Read `ref.md`.', 'c'), 'skills/c/ref.md': text})

describe('file-parity', () => {
  test.each([
    ['one\ntwa\n', 2, 'here: found "twa", expected "two"'],
    ['one\n', 2, 'here: found nothing, expected "two"'],
    ['one\r\ntwo\r\n', 1, 'only in line endings'],
    ['one\ntwo', 2, 'only in the final line break'],
    ['\uFEFFone\ntwo\n', 1, 'only in a byte order mark'],
    [{text: 'one\ntwo\n', executable: true}, 1, 'only in its mode: this copy alone is executable'],
  ])('says how %j differs', async (content, line, words) => {
    expect(await findings({...declaredTwins, [copy]: content})).toMatchObject([
      {rule: 'file-parity', file: copy, line, message: `This file must match skills/a/ref.md, but differs ${words}.`},
    ])
  })
  test('blames the edited copy, or with no history the odd one out', async () => {
    expect(await found({...declaredTwins, 'skills/a/ref.md': 'x'}, {before: declaredTwins})).toEqual([
      'file-parity skills/a/ref.md:1',
    ])
    expect(
      await found({...twins, ...third('one\ntwo\n'), ...config({files: ['skills/*/ref.md']}), 'skills/a/ref.md': 'x'}),
    ).toEqual(['file-parity skills/a/ref.md:1'])
  })
  test('a missing copy is an error, named or matched by a glob', async () => {
    expect(await found({...declaredTwins, [copy]: null})).toEqual([`file-parity ${copy}:1`])
    expect(await found({...twins, ...third(null), ...config({files: ['skills/*/ref.md']})})).toEqual([
      'file-parity skills/c/ref.md:1',
    ])
  })
  test('a further copy is an error, but a mere namesake is not', async () => {
    expect(await found({...declaredTwins, ...third('one\ntwo\n')})).toEqual(['file-parity skills/c/ref.md:1'])
    expect(await found({...declaredTwins, ...third('one\ntwo\nthree\n')})).toEqual(['file-parity skills/c/ref.md:1'])
    expect(await found({...declaredTwins, ...third('other\n')})).toEqual([])
  })
  test('a group that compares nothing is an error', async () => {
    expect(await found({...twins, ...config({files: ['skils/*/ref.md']})})).toEqual(['file-parity fable-lint.json:3'])
  })
})

describe('block-parity', () => {
  const files = {
    [A]: skill(block('one'), 'a'),
    [B]: skill(`Other.\n\n${block('one')}`, 'b'),
    ...config({block: 'shared'}),
  }
  test('compares the blocks and nothing around them', async () => {
    expect(await found(files)).toEqual([])
    expect(await found({...files, [B]: skill(`Other.\n\n${block('two')}`, 'b')})).toEqual([`block-parity ${B}:9`])
  })
  test('reads script comments', async () => {
    const scripts = {
      'skills/a/scripts/x.sh': '# fn:start\nx=1\n# fn:end\n',
      'skills/b/scripts/x.js': '  // fn:start\nx=2\n  // fn:end\n',
    }
    expect(await found({...files, ...scripts, ...config({block: 'fn'})})).toEqual([
      'block-parity skills/b/scripts/x.js:2',
    ])
  })
  test('ignores a sample in a fence', async () => {
    expect(await found({...files, [B]: skill(`\`\`\`\n${block('two')}\n\`\`\``, 'b')})).toEqual([])
  })
  test('reports an unclosed, a missing, an unlisted and an unknown block', async () => {
    expect(await found({...files, [B]: skill('<!-- shared:start -->', 'b')})).toEqual([`block-parity ${B}:6`])
    expect(await found({...files, 'AGENTS.md': 'Text', ...config({block: 'shared', files: [A, 'AGENTS.md']})})).toEqual(
      ['block-parity AGENTS.md:1', `block-parity ${B}:8`],
    )
    expect(await found({...files, ...config({block: 'shard'})})).toEqual(['block-parity fable-lint.json:4'])
  })
})

describe('twin-drift', () => {
  test('warns on the edited twin only while the others lag', async () => {
    expect(await found({...twins, [copy]: 'x'}, {before: twins})).toEqual([`twin-drift? ${copy}:1`])
    expect(await found({...twins, [copy]: 'x', 'skills/a/ref.md': 'x'}, {before: twins})).toEqual([])
  })
  test.each([
    ['a shared name', 'one', 'two'],
    ['an empty file', '', ''],
    ['a blank file', '\n', '\n'],
  ])('%s makes no twin', async (_, a, b) => {
    const before = {...twins, 'skills/a/ref.md': a, [copy]: b}
    expect(await found({...before, [copy]: 'x'}, {before})).toEqual([])
  })
  test('covers blocks', async () => {
    const before = {[A]: skill(block('one'), 'a'), [B]: skill(block('one'), 'b')}
    expect(await found({...before, [A]: skill(block('two'), 'a')}, {before})).toEqual([`twin-drift? ${A}:7`])
    expect(await found({...before, [A]: skill(`New.\n\n${block('one')}`, 'a')}, {before})).toEqual([])
  })
})

test('a command that two plugins ship is a twin', async () => {
  const before = Object.fromEntries(
    ['a', 'b'].flatMap((name) => [
      [`plugins/${name}/.claude-plugin/plugin.json`, json({name})],
      [`plugins/${name}/commands/tidy.md`, 'Tidy up.\n'],
    ]),
  )
  expect(await found({...before, 'plugins/b/commands/tidy.md': 'Tidy.\n'}, {before})).toEqual([
    'twin-drift? plugins/b/commands/tidy.md:1',
  ])
})

test('a declared block cannot shed its markers and keep its text', async () => {
  const before = {
    'fable-lint.json': json({parity: [{block: 'shared'}]}),
    [A]: skill(block('Write under docs/.'), 'a'),
    [B]: skill(block('Write under docs/.'), 'b'),
  }
  expect(await found({...before, [B]: skill('Write under docs/.', 'b')}, {before})).toEqual([`block-parity ${B}:1`])
  expect(await found({...before, [B]: skill('Draft.', 'b')}, {before})).toEqual([])
})
