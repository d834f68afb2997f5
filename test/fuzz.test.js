import fc from 'fast-check'
import {expect, test} from 'vitest'
import {rules} from '../rules/index.ts'
import {bothHosts} from '../rules/shared/samples.ts'
import {goodFiles} from '../src/lint/engine/rule-tester.ts'
import {simpleFields, yamlFrontmatter} from '../src/lint/facts/frontmatter.ts'
import {A, B, findings, fixed, gated, json, skill, stub} from './support/files.js'

const numRuns = Number(process.env.FUZZ_RUNS ?? 150)
const pieces = [
  ...[
    stub,
    'Only if',
    'not',
    'Claude Code',
    '(Claude Code only)',
    'load ',
    'see ',
    'Run ',
    'config ',
    'fable',
    '`plan_use_fable`',
  ],
  ...[
    '`references/deep.md`',
    '[a](References/Deep.md)',
    '[b](%zz.md)',
    'FORMS.md',
    '@../x.md',
    '${CLAUDE_SKILL_DIR}/',
    '$CLAUDE_SKILL_DIR/scripts/a.sh',
  ],
  ...[
    '<!-- x:start -->',
    '<!-- x:end -->',
    '<!--lint ignore-->',
    '<!--lint disable no-gated-term-->',
    '<!--lint enable-->',
    '<!--',
    '-->',
  ],
  ...[
    '\n',
    '\n\n',
    '\r\n',
    ' ',
    '\t',
    '```',
    '`',
    '!`',
    '$1',
    '# ',
    '- ',
    '> ',
    '| ',
    '[',
    ']',
    '(',
    ')',
    '*',
    ': ',
    ' #',
    '"',
    '\\',
    '---',
    '😀',
    'é',
    '\u200B',
  ],
]
const text = fc.array(fc.constantFrom(...pieces), {maxLength: 25}).map((parts) => parts.join(''))
const project = fc
  .tuple(fc.constantFrom('', '\uFEFF'), text, text, text, text)
  .map(([mark, field, body, other, template]) => ({
    ...gated,
    ...bothHosts,
    [A]: mark + skill(body, 'a', `description: ${field}`),
    [B]: skill(other, 'b'),
    'skills/a/forms.md': other,
    'skills/a/scripts/a.sh': template,
    'config.example.yaml': template,
    'fable-lint.json': json({parity: [{block: 'x'}]}),
  }))

test('no text crashes a rule, every finding lies in its file, and fixes settle', async () => {
  const holds = async (files) => {
    for (const {file, line, column} of await findings(files)) {
      const shown = (files[file] ?? '').replace(/^\uFEFF/, '').split('\n')[line - 1]
      expect(column).toBeLessThanOrEqual(shown.length + 1)
    }
    await fixed(files)
  }
  await fc.assert(fc.asyncProperty(project, holds), {seed: 5, numRuns})
})

test('no JSON in a manifest, a marketplace or a hooks file crashes a rule', async () => {
  const key = fc.constantFrom(
    ...'name version skills agents hooks plugins source path Stop matcher type command args constructor __proto__ interface logo metadata pluginRoot'.split(
      ' ',
    ),
  )
  const {value} = fc.letrec((tie) => ({
    value: fc.oneof(
      {maxDepth: 5},
      fc.constantFrom(null, 1, true, '', './', '..', 'command', '${CLAUDE_PLUGIN_ROOT}/"x', 'constructor'),
      fc.array(tie('value'), {maxLength: 2}),
      fc.dictionary(key, tie('value'), {maxKeys: 5}),
    ),
  }))
  const paths = [...Object.keys(bothHosts), '.claude-plugin/marketplace.json', 'hooks/hooks.json']
  const holds = async (content) => {
    const files = {[A]: skill('Draft.', 'a'), ...Object.fromEntries(paths.map((path) => [path, json(content)]))}
    for (const {file} of await findings(files)) expect(paths).toContain(file)
  }
  await fc.assert(fc.asyncProperty(value, holds), {seed: 5, numRuns})
})

test("both parsers give the same findings on every rule's examples", async () => {
  for (const files of rules.flatMap(({examples}) => examples).flatMap((example) => [example.bad, goodFiles(example)]))
    expect(JSON.stringify(await findings(files, {parser: 'native'}))).toBe(
      JSON.stringify(await findings(files, {parser: 'remark'})),
    )
})

test('the short cut for simple frontmatter agrees with the YAML parser', () => {
  const words = fc.array(
    fc.constantFrom(
      ...'a a a Z é 😀 1 : # " \' \\ - , [ } & ! | true false Null'.split(' '),
      ' ',
      ' ',
      '\t',
      '\u00a0',
      '\u0085',
      '\uFEFF',
    ),
    {maxLength: 5},
  )
  const line = fc.tuple(
    fc.constantFrom('name', 'a-b', 'true', 'x_1'),
    fc.constantFrom('', '', '"'),
    fc.constantFrom('', 'a'),
    words,
    fc.constantFrom('\n', '\r\n'),
  )
  const holds = (lines) => {
    const yaml = lines
      .map(([key, quote, first, rest, ending]) => `${key}: ${quote}${first}${rest.join('')}${quote}${ending}`)
      .join('')
    const place = [`---\n${yaml}---\n`, 4, 4 + yaml.length]
    const fields = simpleFields(...place)
    fc.pre(fields !== undefined)
    expect(yamlFrontmatter(...place)).toMatchObject({state: 'valid', fields})
  }
  fc.assert(fc.property(fc.array(line, {minLength: 1, maxLength: 2}), holds), {seed: 5, numRuns: numRuns * 10})
})
