import {expect, test} from 'vitest'
import {json, skill} from './support/files.js'
import {at, checkout, folder} from './support/repos.js'

const manifest = '.claude-plugin/plugin.json'
const kit = {[manifest]: json({name: 'kit'})}

function compat(place, ...args) {
  const {status, stdout} = place.cli('compat', '--format', 'json', ...args)
  expect(status).toBe(0)
  return Object.fromEntries(JSON.parse(stdout).skills.map(({name, hosts}) => [name, hosts]))
}

test('a clean skill works everywhere, and only its own host is targeted', () => {
  const {a} = compat(folder({...kit, 'skills/a/SKILL.md': skill('Draft.', 'a')}))
  expect(Object.keys(a)).toEqual('claude codex copilot cursor gemini opencode pi qwen skills'.split(' '))
  for (const [host, verdict] of Object.entries(a))
    expect(verdict).toEqual({targeted: host === 'claude', status: 'works', reasons: []})
})

test.each(['skills', '.claude/skills'])('a skill in %s is judged for hosts that never get it', (place) => {
  const project = folder({
    ...kit,
    [`${place}/a/SKILL.md`]: skill('Draft.', 'a', 'description: Drafts.\nargument-hint: [file]'),
    [`${place}/b/SKILL.md`]: skill('Run `sh "${CLAUDE_SKILL_DIR}/go.sh"`.', 'b'),
    [`${place}/b/go.sh`]: 'true\n',
    [`${place}/c/SKILL.md`]: skill('Draft.', 'c', 'description: Drafts.\ncontext: fork'),
  })
  const {a, b, c} = compat(project)
  expect(a.copilot).toEqual({targeted: false, status: 'broken', reasons: [expect.stringContaining('argument-hint')]})
  expect([a.claude, b.claude, c.claude].map(({status}) => status)).toEqual(['works', 'works', 'works'])
  expect(b.codex).toMatchObject({status: 'degraded', reasons: [expect.stringContaining('CLAUDE_SKILL_DIR')]})
  expect(c.gemini).toMatchObject({status: 'degraded', reasons: [expect.stringContaining('ignores `context`')]})
  expect(project.cli().status).toBe(0)
})

test('a refused entry of a marketplace breaks its own skills alone, whatever the baseline accepts', () => {
  const project = folder({
    '.claude-plugin/marketplace.json': json({
      name: 'market',
      owner: {name: 'Docs'},
      plugins: [
        {name: 'one', source: './one'},
        {name: 'two', source: 'two'},
      ],
    }),
    'one/skills/a/SKILL.md': skill('Draft.', 'a'),
    'two/skills/b/SKILL.md': skill('Draft.', 'b'),
  })
  project.cli('baseline')
  const {a, b} = compat(project)
  expect([a.claude.status, b.claude.status, b.opencode.status]).toEqual(['works', 'broken', 'works'])
  expect(Object.keys(compat(project, 'b'))).toEqual(['b'])
})

test('names stay text in the terminal and in Markdown', () => {
  const project = folder({...kit, 'skills/a|<b>\u001b/SKILL.md': skill('Read [it](references/gone.md).', 'a')})
  expect(project.cli('compat').stdout).toMatch(/^a\|<b>\\u001b +degraded +\(/m)
  const {stdout} = project.cli('compat', '--format', 'markdown')
  expect(stdout).toContain('| a&#124;&#60;b&#62;')
  expect(stdout).not.toContain('<b>')
})

test('none of our own skills is broken on any host', () => {
  const verdicts = Object.values(compat(at(checkout))).flatMap(Object.values)
  expect(verdicts.length).toBeGreaterThan(100)
  expect(verdicts.filter(({status}) => status === 'broken')).toEqual([])
})

test('hooks, servers and agents have rows of their own, and "not known" where no host was run', () => {
  const project = folder({
    ...kit,
    '.codex-plugin/plugin.json': json({name: 'kit'}),
    'server.js': '',
    '.mcp.json': json({
      mcpServers: {docs: {command: 'node', args: ['${CLAUDE_PLUGIN_ROOT}/server.js']}, notes: {command: 'notes'}},
    }),
    'hooks/hooks.json': json({
      hooks: {PreToolUse: [{hooks: [{type: 'command', command: 'check', if: 'Bash(git *)'}]}]},
    }),
    'agents/checker.md': '---\nname: checker\ndescription: Checks.\n---\nCheck.\n',
  })
  const {parts} = JSON.parse(project.cli('compat', '--format', 'json').stdout)
  expect(
    parts.map(({kind, name, hosts}) =>
      [kind, name, ...['claude', 'codex', 'cursor'].map((id) => hosts[id].status)].join(' '),
    ),
  ).toEqual([
    'hook PreToolUse works degraded not-known',
    'server docs works broken not-known',
    'server notes works works not-known',
    'agent checker works broken not-known',
  ])
  expect(project.cli('compat').stdout).toMatch(/^server docs +works +broken .*\(not known\)/m)
})

test("the hook of an elevated step costs another host nothing, and the author's own hook does", () => {
  const own = 'description: Drafts.\nhooks:\n  Stop:\n    - hooks: [{type: command, command: date}]'
  const project = folder({
    ...kit,
    'skills/a/SKILL.md': skill('Draft.', 'a'),
    'skills/b/SKILL.md': skill('Draft.', 'b', own),
  })
  expect(project.cli('gate', 'a', 'b', '--elevate').status).toBe(0)
  const {a, b} = compat(project)
  expect([a.codex.reasons, b.codex.reasons]).toEqual([[], [expect.stringContaining('ignores `hooks`')]])
})
