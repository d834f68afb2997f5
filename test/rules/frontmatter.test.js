import {expect, test} from 'vitest'
import {bothHosts, hookedPlugin} from '../../rules/shared/samples.ts'
import {readFrontmatter} from '../../src/lint/facts/frontmatter.ts'
import {A, findings, fixed, found, foundWith, json, skill} from '../support/files.js'

const described = (fields, name = 'a') => ({...bothHosts, [A]: skill('Draft.', name, fields)})
const also = (line) => described(`description: Drafts.\n${line}`)
const agent = (fields) => ({...hookedPlugin, 'agents/r.md': `---\nname: r\n${fields}\n---\nReview.\n`})

test.each([
  described('description: "Use when: bug #12 is open"'),
  described('description: Drafts C# notes. # for the docs team'),
  described(`description: >\n  ${'😀'.repeat(511)}\n  ${'é'.repeat(512)}`),
  also('version: 2\ntags: [a]\nmodels: two'),
  also('allowed-tools: [Read, "Bash(git log:*)", mcp__x__y, NewTool]'),
  also('allowed-tools: Read, Grep\nargument-hint: [file]\nmodel: gpt-6'),
  {[A]: skill('Draft.', 'a').replaceAll('\n', '\r\n')},
  {'skills/größe/SKILL.md': skill('Draft.', 'größe'.normalize('NFD'))},
  {'SKILL.md': skill('Draft.', 'any-name')},
  {...hookedPlugin, [A]: '---\ndescription: Drafts.\n---\n'},
  {...hookedPlugin, 'commands/c.md': '---\nargument-hint: [a] [b]\n---\nGo.', 'commands/d.md': 'Go.'},
  agent('description: Use when: asked'),
  agent('description: Reviews.\ntools: Read, Bash\nmodel: inherit\ncolor: red'),
])('nothing to report (%#)', async (files) => {
  expect(await found(files)).toEqual([])
})

test.each([
  [described('description: Use when: asked'), `frontmatter-syntax? ${A}:3`],
  [described('description: Drafts # of notes'), `frontmatter-syntax? ${A}:3`],
  [described('description: |\n  Drafts\n  ---\n  notes'), `frontmatter-syntax? ${A}:5`],
  [{...hookedPlugin, [A]: `\uFEFF${skill('Draft.', 'a')}`}, `frontmatter-syntax? ${A}:1`],
  [agent('description: Reviews.\n<example>\nuser: x\n</example>'), 'frontmatter-syntax agents/r.md:4'],
  [described('description: ""'), `frontmatter-fields ${A}:3`],
  [{...bothHosts, [A]: '---\ndescription: Drafts.\n---\n'}, `frontmatter-fields? ${A}:1`],
  [also('argument-hint: [since: tag]'), `frontmatter-fields? ${A}:4`],
  [{...also('disable-model-invocation: "never"'), '.codex-plugin/plugin.json': null}, `frontmatter-fields? ${A}:4`],
  [also('effort: huge'), `frontmatter-fields? ${A}:4`],
  [agent('color: red'), 'frontmatter-fields? agents/r.md:1'],
  [also('allowedTools: Read'), `frontmatter-typo? ${A}:4`],
  [agent('description: Reviews.\nallowed-tools: Read'), 'frontmatter-typo? agents/r.md:4'],
  [agent('description: Reviews.\ntools: Raed, Grep'), 'frontmatter-typo? agents/r.md:4'],
  [described('description: Drafts.', 'My_Skill'), `skill-name? ${A}:2`],
  [described(`description: ${'😀'.repeat(1025)}`), `description-length? ${A}:3`],
])('%#: %j', async (files, finding) => {
  expect(await foundWith(finding, files)).toEqual([finding])
})

test('fixes keep the text, the line endings and the place after an emoji and a byte order mark', async () => {
  const written = (start, description, hint) =>
    `${start}---\nname: a\nlicense: 😀\ndescription: ${description}\nargument-hint: ${hint}\n---\nDraft.\n`.replaceAll(
      '\n',
      '\r\n',
    )
  const after = await fixed({
    ...bothHosts,
    'fable-lint.json': json({rules: {'frontmatter-syntax': 'error'}}),
    [A]: written('\uFEFF', 'Say "hi": see #1', '[a] [b]'),
  })
  expect(after[A]).toBe(written('', '"Say \\"hi\\": see #1"', '"[a] [b]"'))
})

test('a fix that would push a skill past the size that Codex cuts is not made', async () => {
  const text = skill('', 'a', 'description: Use when: asked').padEnd(7999, 'x')
  const manifest = json({$schema: 'https://agent-plugins.org/schemas/1.0.0/plugin.schema.json', name: 'kit'})
  expect((await fixed({'plugin.json': manifest, [A]: text}))[A]).toBe(text)
})

test("a command's hint of several brackets derails nothing after it", async () => {
  const text = '---\ndescription: Codes.\nargument-hint: [dir] [--plan <file>]\nallowed-tools: Bash, Edit\n---\nCode.\n'
  expect(await found({...hookedPlugin, 'commands/code.md': text})).toEqual([])
})

test.each([
  'Reviews.\n\n<example>\nContext: a draft\nuser: "Check it"\n</example>',
  'Reviews. Examples:\n<example>\nuser: a\n</example>\n\n<example>\n  user: b\n</example>',
])('--fix indents the examples of %j, and keeps every word and the next key', async (description) => {
  const files = await fixed(agent(`description: ${description}\nmodel: opus`))
  const {fields} = readFrontmatter(files['agents/r.md'])
  expect(fields.map(({value}) => value)).toEqual(['r', description, 'opus'])
})

test.each([
  'Reviews.\n<example>\na\n</example>\nmodel: opus\n<example>\nb\n</example>',
  'Reviews.\n<example>\na\ntools: Read\n<example>\nb\n</example>',
  '|2\n  Reviews.\n<example>\na\n</example>',
  '\n  "Reviews."\n<example>\na\n</example>',
])('--fix leaves %j alone, since a key or YAML syntax would become text', async (description) => {
  const files = agent(`description: ${description}`)
  expect(await fixed(files)).toEqual(files)
  expect(await found(files)).toEqual([expect.stringMatching(/^frontmatter-syntax agents/)])
})

test.each([
  ['description: "Drafts notes.\nUse when: asked"', ['claude', 'pi']],
  ["description: 'Drafts the user''s notes.\nUse it.'", ['claude', 'pi']],
  [`description: "Drafts\n${'word\n'.repeat(10_000)}end"`, ['claude', 'pi']],
  ['description: "Drafts notes.\nUse when: asked', ['claude', 'codex', 'pi']],
  ['license: "MIT\ndescription: Drafts notes for a 5"', ['claude', 'codex', 'pi']],
  ['description: "Drafts notes.\nUse it."\nlicense: a\nlicense: b', ['claude', 'codex', 'pi']],
  ['description: Drafts.\nmetadata:\n  tags: [a, @b]', ['claude', 'pi']],
  ['description: Drafts.\nmetadata:\n  team: Docs: all', ['claude', 'pi']],
  ['description: Drafts.\nmetadata:\n  team: Docs: all\nlicense: "MIT', ['claude', 'codex', 'pi']],
  ['description: Drafts.\nmetadata:\n    a: b\n  tags: [a, b]', ['claude', 'codex', 'pi']],
  ['description: Drafts.\nmetadata:\n  team: "Docs" all', ['claude', 'codex', 'pi']],
])('YAML that Codex alone may read is lost on the others (%#)', async (fields, expected) => {
  const files = {...described(fields), 'fable-lint.json': json({hosts: ['claude', 'codex', 'pi']})}
  const [{effects}] = (await findings(files)).filter(({rule}) => rule === 'frontmatter-syntax')
  expect(effects.map(({host}) => host)).toEqual(expected)
})

test('examples that would be too long once they are indented get a finding, and no fix', async () => {
  const files = agent(`description: Reviews.\n<example>\n${'word\n'.repeat(10_000)}</example>`)
  expect(await findings(files)).toMatchObject([{rule: 'frontmatter-syntax', fix: undefined}])
})
