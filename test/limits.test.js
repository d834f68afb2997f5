import {describe, expect, test} from 'vitest'
import {A, B, findings, found, skill} from './support/files.js'
import {pathological} from './support/hostile.js'

const beside = (text) => ({[A]: skill('Read `x.md`.', 'a'), 'skills/a/x.md': text, [B]: skill('Draft.', 'wrong')})

describe.each(['native', 'remark'])('with the %s parser', (parser) => {
  test.each(Object.keys(pathological))('%s is linted or refused, and the rest is still linted', async (name) => {
    const others = (await found(beside(`x\n\n${pathological[name]}\n`), {parser})).filter(
      (item) => item !== 'unreadable-file? skills/a/x.md:1',
    )
    expect(others).toEqual([`skill-name? ${B}:2`])
  })

  const aliases = Array.from(
    {length: 9},
    (_, level) => `k${level + 1}: &k${level + 1} [${Array(9).fill(`*k${level}`)}]`,
  )
  test.each([
    ['the limit is 2097152', skill('x'.repeat(2 ** 21), 'a')],
    ['more than 100 deep', skill('>'.repeat(101), 'a')],
    ['10000 paths', skill('a.md '.repeat(10_001), 'a')],
    ['1000 lint comments', skill('<!--lint ignore-->\n'.repeat(1001), 'a')],
    ['addresses or underscores', skill('_a'.repeat(100_000), 'a')],
    ['aliases expand', skill('', 'a', `k0: &k0 x\n${aliases.join('\n')}`)],
    ['frontmatter is longer', skill('', 'a', `description: ${'x'.repeat(70_000)}`)],
    ['frontmatter nests', skill('', 'a', `description: ${'['.repeat(30_000)}`)],
  ])('past a limit there is one finding: %s', async (words, text) => {
    expect(await findings({[A]: text}, {parser})).toMatchObject([
      {rule: 'unreadable-file', message: expect.stringContaining(words)},
    ])
  })
})
