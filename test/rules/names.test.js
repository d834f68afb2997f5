import {describe, expect, test} from 'vitest'
import {rules} from '../../rules/index.ts'
import {formatBaseline} from '../../src/lint/config/baseline-file.ts'
import {fingerprinter} from '../../src/lint/engine/baseline.ts'
import {plannedFixes} from '../../src/lint/engine/fix.ts'
import {runInMemory} from '../../src/lint/engine/in-memory.ts'
import {found, foundWith, json, skill} from '../support/files.js'

const notes = 'skills/notes/SKILL.md'
const long = 'Cut every word that the reader does not need. Keep the order of the sections, and every figure in them.'
const agent = (name) => skill(long, name, 'description: Reviews.')
const plugin = {
  '.claude-plugin/plugin.json': json({name: 'kit'}),
  '.mcp.json': json({mcpServers: {docs: {command: 'docs-server'}}}),
  'skills/tidy-prose/SKILL.md': skill(long, 'tidy-prose'),
  'skills/publish/SKILL.md': skill('Upload.', 'publish', 'description: Uploads.\ndisable-model-invocation: true'),
  'agents/fact-checker.md': agent('fact-checker'),
  'agents/review/style-judge.md': agent('style-judge'),
}
const saying = (body, fields = '') => ({...plugin, [notes]: skill(body, 'notes', `description: Drafts.${fields}`)})
const without = (files, path) => Object.fromEntries(Object.entries(files).filter(([other]) => other !== path))
const fixes = async (files, before) =>
  Object.fromEntries(
    plannedFixes(await runInMemory(files, rules, {before})).map(({path, content}) => [path, `${content}`]),
  )

test.each([
  ['Run `/kit:shorten`.', 'unknown-name?', 6],
  ['Call Skill("kit:shorten").', 'unknown-name?', 6],
  ['Use the `tidy-tables` skill.', 'unknown-name?', 6],
  ['```\nsubagent_type: fact-checker\n```', 'name-prefix', 7],
  ['- Task style-judge(draft)\n- Task fact-checker(draft)', 'name-prefix?', 6],
  ['Then run /kit:shorten on it.', 'unknown-name?', 6],
  ['Use the **tidy-tables** skill.', 'unknown-name?', 6],
  ['Set `subagent_type: "link-tester"`.', 'unknown-name?', 6],
  ['Invoke `publish`.', 'user-only-call?', 6],
])('%j is reported once, with any line endings', async (body, rule, line) => {
  const files = saying(body)
  expect(await foundWith(rule, files)).toEqual([`${rule} ${notes}:${line}`])
  expect(await foundWith(rule, {...files, [notes]: `\uFEFF${files[notes].replaceAll('\n', '\r\n')}`})).toContain(
    `${rule} ${notes}:${line}`,
  )
})

test.each([
  'Invoke the `office:tidy-tables` skill.',
  'Use the `frontend-design` skill.',
  'Use the `tidy-tables` skill if it is installed.',
  'Run `kit:build` with npm.',
  'Next:\n\n- `/notes`\n- `/tidy-prose`\n- `/compact`',
  'Set `subagent_type: "general-purpose"`, or `subagent_type: "kit:review:style-judge"`.',
  'Use the `fact-checker` agent.',
  'Tell the user to invoke `publish`.',
  'Next, run `/publish`.',
  'On Cursor, set `subagent_type: "generalPurpose"`.',
  'Tell the user: "It is ready. Use the `publish` skill."',
])('%j is left alone', async (body) => {
  expect(await found(saying(body))).toEqual([])
})

test.each([
  ['mcp__docs', [`name-prefix? ${notes}:4`]],
  ['mcp__docs__*', [`name-prefix? ${notes}:4`]],
  ['mcp__plugin_kit_wiki__search', [`unknown-name? ${notes}:4`]],
  ['mcp__docs-site__search', []],
  ['mcp__docs__search mcp__plugin_kit_docs__search', []],
])('allowed-tools: %s', async (tools, expected) => {
  expect(await found(saying('Search.', `\nallowed-tools: ${tools}`))).toEqual(expected)
})

test("an agent's bare tool name is an error only in the change that writes it", async () => {
  const granting = (tool) => ({
    ...saying('Search.'),
    'agents/finder.md': `---\nname: finder\ndescription: Finds pages.\ntools: ${tool}\n---\n\nFind.\n`,
  })
  const [before, bare] = [granting('mcp__plugin_kit_docs__search'), granting('mcp__docs__search')]
  expect(await found(bare, {before})).toEqual(['name-prefix agents/finder.md:4'])
  expect(await found(bare, {before: bare})).toEqual(['name-prefix? agents/finder.md:4'])
})

describe('a change that renames or removes', () => {
  const readme = (name) =>
    `Run /kit:${name}, or see [${name}](skills/${name}/SKILL.md).\n\n\`tidy-prose\` was renamed.\n`
  const before = {...saying('Invoke `tidy-prose`, and not `tidy-prose-2`.'), 'README.md': readme('tidy-prose')}
  const removed = without(before, 'skills/tidy-prose/SKILL.md')

  test('a removed skill is reported in each file, with no fix', async () => {
    expect(await found(removed, {before})).toEqual(['stale-name README.md:1', `stale-name ${notes}:6`])
    expect(await fixes(removed, before)).toEqual({})
  })

  test('names and links follow a renamed skill, and history stays', async () => {
    expect(await fixes({...removed, 'skills/polish/SKILL.md': skill(long, 'polish')}, before)).toEqual({
      'README.md': readme('polish'),
      [notes]: saying('Invoke `polish`, and not `tidy-prose-2`.')[notes],
    })
  })

  test('names follow an agent whose frontmatter renames it', async () => {
    const old = saying('Set `subagent_type: "kit:prover"`.')
    const changed = await fixes(old, {...old, 'agents/fact-checker.md': agent('prover')})
    expect(changed).toEqual({[notes]: saying('Set `subagent_type: "kit:fact-checker"`.')[notes]})
  })

  test('a name with arguments follows, and so does one of a family in plain text', async () => {
    const named = (name) => ({[`skills/${name}/SKILL.md`]: skill(long, name)})
    const state = (name) => ({
      ...saying(`Run \`${name} now\`. For bugs, use ${name}.`),
      ...named('k-plan'),
      ...named('k-work'),
    })
    const changed = await fixes({...state('k-debug'), ...named('k-mend')}, {...state('k-debug'), ...named('k-debug')})
    expect(changed).toEqual({[notes]: state('k-mend')[notes]})
  })

  test('a file that does not name what was removed is left alone', async () => {
    const old = {
      ...saying('Draft.'),
      'agents/review/deep/style.md': skill('Use `a` and `b`.', 'style', 'description: Styles.'),
    }
    old['skills/notes/references/long/way/down.md'] = 'Use `a`, `/tmp` and `b`.\n'
    const stale = await found(without(old, 'skills/tidy-prose/SKILL.md'), {before: old})
    expect(stale.filter((finding) => finding.startsWith('stale-name'))).toEqual([])
  })

  test('an ordinary word is not taken for a removed skill', async () => {
    const old = saying('Then publish it, with `npm publish` or the `publish` script.')
    expect(await found(without(old, 'skills/publish/SKILL.md'), {before: old})).toEqual([])
  })

  test.each([
    'The server answers GET /health with 200.',
    'Poll `/health` until it answers.',
    'Run the `health` command with `ps`.',
    'Call `health` on the client.',
    '```sh\nhealth=ok\necho "$health" $health\n```',
  ])('--fix leaves what may be a route or a variable: %j', async (text) => {
    const named = (name) => ({...saying(text), [`skills/${name}/SKILL.md`]: skill(long, name)})
    expect(await fixes(named('checkup'), named('health'))).toEqual({})
  })

  test.each([
    ['an empty file', '', {}],
    ['a file that has a twin', long, {'skills/notes/references/twin.md': long}],
  ])('--fix infers no rename from %s', async (_, text, others) => {
    const holding = (name) => ({
      ...saying('Read `references/tone.md`.'),
      ...others,
      [`skills/notes/references/${name}.md`]: text,
    })
    expect(await fixes(holding('voice'), holding('tone'))).toEqual({})
  })

  test.each([
    ['a.json', (version) => `{"version": ${version}}`, {'b.json': '{"version": 1.10}'}],
    ['a.yaml', (version) => `version: ${version}`, {}],
  ])('--fix does not respell the number in %s', async (file, text, expected) => {
    const config = JSON.stringify({same: [{values: [`${file}#/version`, 'b.json#/version']}]})
    const old = {...saying('Draft.'), 'fable-lint.json': config, [file]: text('1.9'), 'b.json': '{"version": 1.9}'}
    expect(await fixes({...old, [file]: text('1.10')}, old)).toEqual(expected)
  })

  test('one pass of --fix quotes every hook command, however many are alike', async () => {
    const handler = {type: 'command', command: 'sh ${CLAUDE_PLUGIN_ROOT}/s.sh'}
    const hooks = JSON.stringify({hooks: {Stop: Array(12).fill({hooks: [handler]})}})
    const changed = await fixes({...saying('Draft.'), 's.sh': 'echo', 'hooks/hooks.json': hooks})
    expect(changed['hooks/hooks.json'].match(/sh \\"/g)).toHaveLength(12)
  })

  test('a path follows its renamed file', async () => {
    const pointing = (name) => ({
      ...saying(`Read [this](./references/${name}.md). Then read \`references/${name}.md\` again.`),
      [`skills/notes/references/${name}.md`]: long,
    })
    const changed = await fixes({...pointing('voice'), [notes]: pointing('tone')[notes]}, pointing('tone'))
    expect(changed).toEqual({[notes]: pointing('voice')[notes]})
  })

  test('a baselined finding follows its file, and the fix keeps it there', async () => {
    const baseline = 'fable-lint.baseline.json'
    const body = `${long} Read \`references/tone.md\` first.`
    const old = saying(body)
    const {repo, findings} = await runInMemory(old, rules)
    old[baseline] = formatBaseline(findings.map((item) => ({...item, fingerprint: fingerprinter(repo, rules)(item)})))
    const moved = {...without(old, notes), 'skills/draft/SKILL.md': skill(body, 'draft', 'description: Drafts.')}
    expect(await found(moved, {before: old})).toEqual([`stale-baseline? ${baseline}:4`])
    expect(await found({...moved, ...(await fixes(moved, old))})).toEqual([])
  })
})
