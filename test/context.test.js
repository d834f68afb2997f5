import {expect, test} from 'vitest'
import {bothHosts} from '../rules/shared/samples.ts'
import {renamesBetween} from '../src/lint/model/git/renames.ts'
import {memorySource} from '../src/lint/source/memory.ts'
import {A, B, gated, gatedText, skill, stub} from './support/files.js'
import {repo} from './support/repos.js'

const body = `${stub}\nRead \`references/é.md\`, run \`sh scripts/go.sh\`.\n@\${CLAUDE_SKILL_DIR}/now.md`
const files = {
  ...gated,
  ...bothHosts,
  [A]: skill(body, 'a'),
  'skills/a/now.md': 'Now.\n',
  'skills/a/references/é.md': 'See [more](<a"]|@b.md>).\n',
  'skills/a/references/a"]|@b.md': 'More.\n',
  'skills/a/scripts/go.sh': 'echo\n',
}
const report = (project, ...args) => JSON.parse(project.cli('context', '--format', 'json', ...args).stdout)

test('each host gets its own layers', () => {
  const {skills, totals} = report(repo(files), 'a')
  expect(skills).toMatchObject([
    {host: 'claude', always: Buffer.byteLength(`${body}\nNow.\n`), onDemand: 31, gated: gatedText.length},
    {host: 'codex', always: Buffer.byteLength(files[A]), onDemand: 36, gated: 0},
  ])
  expect(totals.map(({host, skills: count}) => [host, count])).toEqual([
    ['claude', 1],
    ['codex', 1],
  ])
})

test('--since gives what was added to and removed from always-loaded text', () => {
  const project = repo(files).write({
    [A]: `${files[A]}1234\n`,
    'skills/a/now.md': 'On demand for Codex.\n',
    'skills/b': null,
  })
  const {changes} = report(project, '--host', 'codex', '--since', 'HEAD').since
  expect(changes.map(({skill: path, before, after}) => [path, after - before])).toEqual([
    [A, 5],
    [B, -files[B].length],
  ])
})

test('the text draws a tree with a bar, and in Markdown a name stays text', () => {
  const project = repo(files)
  expect(project.cli('context', 'skills/a').stdout).toMatch(
    /└─ SKILL\.md +always.*deep\.md +gated .*Claude Code only.*░ \d+% of 20,000.*divided by 4/s,
  )
  const {stdout} = project.cli('context', '--format', 'markdown')
  expect(stdout).toMatch(/```mermaid\nflowchart LR\n.*f0 -\. gated \.-> f\d/s)
  expect(stdout).toContain('a#34;#93;#124;#64;b.md')
})

test('an unknown skill is refused', () => {
  expect(repo(files).cli('context', 'zzz')).toMatchObject({status: 2, stderr: expect.stringContaining('No such skill')})
})

const review = (project, ...args) => report(project, '--since', 'HEAD', ...args).since.review
const withKeys = (lines) => files[A].replace('---\n', `---\n${lines}\n`)
const hooks = (command) =>
  JSON.stringify({hooks: {PreToolUse: [{matcher: 'Bash', hooks: [{type: 'command', command}]}]}})

test('--since shows text, grants, invocation, hooks and servers in every format', () => {
  const project = repo({...files, 'hooks/hooks.json': hooks('true')})
  expect(review(project)).toEqual([])
  project.write({
    [A]: withKeys('allowed-tools: Bash(*)\ndisable-model-invocation: true').replace(
      'description: ',
      'description: New. ',
    ),
    'skills/a/agents/openai.yaml': 'policy:\n  allow_implicit_invocation: false\n',
    'skills/a/references/a"]|@b.md': 'Less.\n',
    'hooks/hooks.json': hooks('echo <b>|@all'),
    '.mcp.json': JSON.stringify({mcpServers: {db: {command: 'serve'}}}),
  })
  expect(review(project, '--host', 'claude').map(({kind, change, name}) => [kind, change, name])).toEqual([
    ['onDemand', 'changed', undefined],
    ['tools', 'added', 'allowed-tools'],
    ['invocation', 'added', 'disable-model-invocation'],
    ['description', 'changed', 'description'],
    ['invocation', 'added', 'policy in agents/openai.yaml'],
    ['hook', 'changed', 'PreToolUse (Bash)'],
    ['server', 'added', 'db'],
  ])
  expect(project.cli('context', '--since', 'HEAD').stdout).toMatch(
    /on-demand text +edited, same size.*tool grants +allowed-tools added: "Bash\(\*\)".*server +db added/s,
  )
  const {stdout} = project.cli('context', '--since', 'HEAD', '--format', 'markdown')
  expect(stdout).toContain('echo &#60;b&#62;&#124;&#64;all')
})

test("--since shows a hook that is written into a marketplace's entry, apart from another entry's", () => {
  const listing = (more) => ({
    '.claude-plugin/marketplace.json': JSON.stringify({
      name: 'shop',
      owner: {name: 'Docs'},
      plugins: [
        {name: 'kit', source: './', strict: false, ...more},
        {name: 'other', source: './', strict: false, ...JSON.parse(hooks('true'))},
      ],
    }),
  })
  const project = repo({[A]: files[A], ...listing()})
  expect(review(project)).toEqual([])
  project.write(listing(JSON.parse(hooks('true'))))
  expect(review(project)).toMatchObject([{kind: 'hook', change: 'added', name: 'PreToolUse (Bash) of kit'}])
})

test('a renamed skill is one row, staged or not, and an edit beside it is another', () => {
  const project = repo(files)
  project.git('mv', 'skills/a', 'skills/z')
  project.write({'skills/z/SKILL.md': skill(body, 'z')})
  const renamed = {kind: 'skill', change: 'renamed', path: 'skills/z/SKILL.md', from: A}
  expect(review(project)).toEqual([renamed])
  project.git('reset', '-q')
  project.write({'skills/z/SKILL.md': skill(`${body}\nMore.`, 'z')})
  expect(review(project, 'z', '--host', 'codex')).toMatchObject([renamed, {kind: 'always', files: [renamed.path]}])
})

test('renames go by identical, then similar content, and each new file is taken once', () => {
  const long = 'The first line.\nThe second line.\nThe third line.\n'
  const present = memorySource(
    {
      'two/new/x': 'same',
      'one/new/x': 'same',
      edited: `${long}More.\n`.replaceAll('\n', '\r\n'),
      other: 'Other.',
      kept: 'k',
    },
    {'one/old/x': 'same', 'two/old/x': 'same', long, twin: `${long}A longer ending.\n`, gone: 'Gone.', kept: 'k'},
  )
  const newPath = renamesBetween(present.past(), present)
  expect(['one/old/x', 'two/old/x', 'long', 'twin', 'gone', 'kept'].map(newPath)).toEqual([
    'one/new/x',
    'two/new/x',
    'edited',
    undefined,
    undefined,
    undefined,
  ])
})
