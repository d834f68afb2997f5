import {expect, test} from 'vitest'
import {bothHosts} from '../src/lint/sample-files.ts'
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
