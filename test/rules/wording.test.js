import {expect, test} from 'vitest'
import {hookedPlugin} from '../../rules/shared/samples.ts'
import {A, findings, found, foundWith, json, skill} from '../support/files.js'

const body = (text, more) => ({
  ...hookedPlugin,
  [A]: skill(`${text}\n\nRead `.concat('`references/tone.md`.'), 'a'),
  'skills/a/references/tone.md': '# Tone\n\n## 2. Short notes 🚀\n\n<a id="end"></a>\n',
  ...more,
})
const script = {'skills/a/scripts/go.sh': 'git log\n'}
const fence = (code, language = 'sh') => `\`\`\`${language}\n${code}\n\`\`\``

test.each([
  ['Do not start before you read `references/steps.md`.', 'missing-file?'],
  ['Read `references/steps.md` for the optional flags.', 'missing-file?'],
  ['If a GPU is available, read `references/steps.md`.', 'missing-file?'],
  ['Read `references/nav-bar.md`.', 'missing-file?'],
  ['请先阅读 `references/steps.md`。', 'missing-file?'],
  ['For example, see [the steps](references/steps.md).', 'missing-file'],
  ['Read `references/built.md`.', 'missing-file?'],
  ['See [it](references/tone.md#long).', 'dead-anchor?'],
  ['See [it](#nowhere).', 'dead-anchor?'],
  ['Run `sh scripts/go.sh`.', 'unanchored-path?'],
  ['Run `sh /Users/kim/kit/skills/a/scripts/go.sh`.', 'install-path?'],
])('%s draws %s', async (text, rule) => {
  expect(await foundWith(rule, body(text, script))).toEqual([`${rule} ${A}:6`])
})

test.each([
  '- **Examples**: `references/billing.md` for billing, `references/legal.md` for contracts',
  'Move the detail out:\n\n- Patterns → `references/patterns.md`',
  '将结果保存到 `references/result.md`。',
  '例如 `references/billing.md`。',
  '- "See [the parts](04-parts.md) for more"',
  '# Title [\u200B](#title)',
  fence('Free: $0 a month', 'markdown'),
  'Run `python "${CLAUDE_PLUGIN_ROOT}/scripts/SCRIPT.py"`.',
  'See `resources/js/Label.tsx`.',
  fence('grep "<input" [FILES] 2>/dev/null\necho "done"', 'bash'),
  'Word it like this: "Read `references/errors.md` if the call fails."',
  '| Banner | `assets/banner.webp` |',
  'Do not create `references/index.md`.',
  'Relay keeps its rules in `TONE.md`.',
  'See [it](references/tone.md#short-notes), [it](references/tone.md#end) and [it](references/tone.md#L3).',
  `<Good>\n${fence('a\n\nb')}\n</Good>\n\n<Bad>\n${fence('c\n\nd')}\n</Bad>\n\nSee [it](references/tone.md).`,
  fence('cd "$dir"\nsh scripts/go.sh'),
  'Write to `~/.claude/skills/new/SKILL.md`, or `/Users/kim/notes/plan.md`.',
])('%s is no fault', async (text) => {
  expect(await found(body(text, script))).toEqual([])
})

test('neighbours in a list and the last commit speak for a pointer in any language', async () => {
  const rules = {'skills/a/regeln/eins.md': 'x\n'}
  expect(await found(body('- `regeln/eins.md`\n- `regeln/zwei.md`', rules))).toEqual([`missing-file? ${A}:7`])
  const files = body('Siehe `regeln/eins.md`.')
  expect(await found(files)).toEqual([])
  expect(await found(files, {before: {...files, ...rules}})).toEqual([`missing-file ${A}:6`])
})

test('a file that git ignores is named as the cause', async () => {
  const [{message}] = await findings(
    body('Read `references/built.md`.', {
      '.gitignore': 'built.*\n',
      'fable-lint.json': json({rules: {'missing-file': 'warning'}}),
    }),
  )
  expect(message).toContain('Git ignores `references/built.md`')
})

test('a link to a file that git ignores is a warning, since a step may write it', async () => {
  const all = await findings(body('Read [it](references/built.md).', {'.gitignore': 'built.*\n'}))
  expect(all).toMatchObject([{rule: 'missing-file', severity: 'warning'}])
})

test('one missing file, named often and in a mirror, is one finding', async () => {
  const text = skill('Read [it](gone.md).\n\nRead [it](gone.md) again.', 'a')
  const all = await findings({'.agents/skills/a/SKILL.md': text, '.claude/skills/a/SKILL.md': text})
  expect(all.map(({file, line, related}) => [{file, line}, ...related].map((at) => `${at.file}:${at.line}`))).toEqual([
    ['.agents', '.claude'].flatMap((host) => [6, 8].map((line) => `${host}/skills/a/SKILL.md:${line}`)),
  ])
})

test('the links of a template that an inner fence ended are one finding, at that fence', async () => {
  const template = fence(`# Title\n${fence('make')}\n[One](one.md) and [two](two.md)`, 'markdown')
  expect(await found(body(template))).toEqual([])
  expect(await found(body(template), {asked: ['unclosed-fence']})).toEqual([`unclosed-fence? ${A}:10`])
})

test("an agent's path up into its plugin starts nowhere", async () => {
  const agent = {'agents/r.md': '---\nname: r\ndescription: Reviews.\n---\nRead `../skills/a/references/tone.md`.\n'}
  expect(await found(body('Go.', agent))).toEqual(['unanchored-path? agents/r.md:5'])
})

test('a document that is listed in a fence is not taken for a command', async () => {
  const listing = (path) => body(`\`\`\`sh\n${path}\n\`\`\``, {...hookedPlugin, [path]: ''})
  expect(await found(listing('README.md'))).toEqual([])
  expect(await found(listing('scripts/go.sh'))).toContain(`unanchored-path? ${A}:7`)
})

test('an image in a reference is for people, and a link to a sibling skill only names it', async () => {
  const files = body('See [b](../b/SKILL.md).', {'skills/a/references/tone.md': '![Logo](logo.png)\n'})
  expect(await found(files, {asked: ['missing-file']})).toEqual([`missing-file? ${A}:6`])
})

test('a file that nothing leads to is reported once, and not for what it holds', async () => {
  const stray = {'skills/a/references/old.md': 'See [it](gone.md).\n\n```sh\na\nb\n'}
  expect(await found(body('Go.', stray), {before: body('Go.')})).toEqual([
    'unreached-reference? skills/a/references/old.md:1',
  ])
})

test('a bare call of a script that can run anywhere is left to the model', async () => {
  expect(
    await foundWith('unanchored-path', body('Run `sh scripts/go.sh`.', {'skills/a/scripts/go.sh': 'echo\n'})),
  ).toEqual([])
})

test.each([
  'Schema: `references/config/schema.md`',
  '- **Tone** — `references/voice.md`',
  '| `references/hybrid.md` | Planned |',
])('a reference that SKILL.md names is a warning, even if it is named once: %s', async (text) => {
  expect(await found(body(text, script))).toEqual([`missing-file? ${A}:6`])
})

test('a reference that a sentence only mentions is a warning when it is written, and not once it is old', async () => {
  const files = body('The other kit has a `references/sinks.md` too.', script)
  expect(await found(files, {before: body('Draft.', script)})).toEqual([`missing-file? ${A}:6`])
  expect(await found(files, {before: files})).toEqual([])
})

test('a reference that is named in a comment need not exist', async () => {
  expect(await found(body('<!-- - `references/runbook.md` — To be written -->', script))).toEqual([])
})

test('the marks of a comment in two fences hide no dead link between them', async () => {
  const text = '```html\n<!-- top\n```\n\nRead [it](references/voice.md).\n\n```mermaid\nA --> B\n```'
  expect(await found(body(text, script))).toEqual([`missing-file ${A}:10`])
})
