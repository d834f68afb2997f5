import {existsSync} from 'node:fs'
import {describe, expect, test} from 'vitest'
import {findings, json} from './support/files.js'
import {repo} from './support/repos.js'

const roots = ['.claude/skills', '.agents/skills', '.cursor/skills']
const [claude, codex, cursor] = roots.map((root) => `${root}/review/SKILL.md`)
const steps = ['Read the whole change first.', 'Run the tests that cover it.', 'Write down what you find.']
const page = (own, lines = steps, name = 'review') =>
  `---\nname: ${name}\ndescription: Reviews a change. Use when asked in ${own}.\n---\n\n${lines.join('\n')}\n`
const edited = steps.with(1, 'Run every test.')

/** The findings on copies, each as its file and its related files. */
async function drifts(files, before) {
  return (await findings(files, {before}))
    .filter(({rule}) => ['twin-drift', 'file-parity'].includes(rule))
    .map(({file, related}) => [file, ...related.map((place) => place.file)])
}

describe('with no config', () => {
  const adapted = (own, lines = steps) => page(own, [...lines, `Ask in ${own}.`])
  const before = {[claude]: adapted('Claude'), [codex]: adapted('Codex'), [cursor]: adapted('Cursor')}
  const after = (change, old = before) => drifts({...old, ...change}, old)

  test('an edit of shared text is one finding, at its line in each copy', async () => {
    const found = await findings({...before, [claude]: adapted('Claude', edited)}, {before})
    expect(found).toMatchObject([{rule: 'twin-drift', file: claude, line: 7, related: [{line: 7}, {line: 7}]}])
  })

  test('which an identical twin joins', async () => {
    const old = {...before, [cursor]: before[claude]}
    expect(await after({[claude]: adapted('Claude', edited)}, old)).toEqual([[claude, cursor, codex]])
  })

  test.each([
    ['a line that always differed', {[claude]: page('Claude', [...steps, 'Use the question tool.'])}],
    ['a line added after it', {[claude]: page('Claude', [...steps, 'Ask in Claude.', 'Then wait.'])}],
    ['frontmatter', {[claude]: page('a review', [...steps, 'Ask in Claude.'])}],
    ['line endings', {[claude]: `\uFEFF${before[claude].replaceAll('\n', '\r\n')}`}],
    ['a file that only one host reads', {'.agents/skills/review/agents/openai.yaml': 'interface: {}\n'}],
    [
      'every copy',
      {[claude]: adapted('Claude', edited), [codex]: adapted('Codex', edited), [cursor]: adapted('Cursor', edited)},
    ],
  ])('is silent on a change of %s', async (_, change) => expect(await after(change)).toEqual([]))

  test('is silent when a copy catches up', async () => {
    const old = {...before, [codex]: adapted('Codex', steps.slice(1))}
    expect(await after({[codex]: before[codex]}, old)).toEqual([])
  })

  test.each([
    ['a translation', 'docs/ja-JP/skills/review/SKILL.md', before[claude]],
    [
      'a namesake',
      codex,
      page('Codex', [steps[1], 'Review the budget of the quarter.', 'Compare it with the last one.']),
    ],
  ])('is silent on %s', async (_, path, text) => {
    expect(await after({[claude]: adapted('Claude', edited)}, {[claude]: before[claude], [path]: text})).toEqual([])
  })

  test('sync merges, and keeps what each copy has of its own', () => {
    const crlf = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`
    const lines = [...steps.slice(0, 2), 'constructor']
    const project = repo({...before, [codex]: crlf(before[codex])}).write({[claude]: adapted('Claude', lines)})
    project.write({[cursor]: adapted('Cursor', steps).replace('Ask in', 'Inquire in')})
    expect(project.cli('sync').status).toBe(0)
    expect([codex, cursor].map(project.read)).toEqual([
      crlf(adapted('Codex', lines)),
      adapted('Cursor', lines).replace('Ask in', 'Inquire in'),
    ])
  })

  test.each([
    ['two edits of one line', {[claude]: adapted('Claude', edited), [codex]: adapted('Codex', steps.with(1, 'No.'))}],
    ['an edit of shared and own lines at once', {[claude]: page('Claude', [...steps.slice(0, 2), 'Stop.'])}],
  ])('sync changes nothing on %s', (_, change) => {
    const project = repo(before).write(change)
    const diff = project.git('diff')
    expect([project.cli('sync').status, project.git('diff')]).toEqual([1, diff])
    expect(project.cli().stdout).toContain('by hand')
  })

  test('--staged judges the index, and --since the commits', () => {
    const project = repo(before).write({[claude]: adapted('Claude', edited)})
    const warns = (...flags) => project.cli(...flags).stdout.includes('twin-drift')
    expect(warns('--staged')).toBe(false)
    project.git('add', '-A')
    expect(warns('--staged')).toBe(true)
    project.commit()
    expect([warns(), warns('--since', 'HEAD~1')]).toEqual([false, true])
    project.cli('sync', '--since', 'HEAD~1')
    expect(project.read(codex)).toBe(adapted('Codex', edited))
  })

  const skills = (root, names) =>
    Object.fromEntries(names.map((name) => [`${root}/${name}/SKILL.md`, page(root, steps, name)]))

  test('a gained skill and a gained file are reported, and sync copies them', async () => {
    const old = {...skills(roots[0], ['a', 'b']), ...skills(roots[1], ['a', 'b'])}
    const gains = {...skills(roots[0], ['c']), '.agents/skills/a/notes.txt': 'Notes.\n'}
    expect(await after(gains, old)).toEqual([
      ['.agents/skills/a/notes.txt', '.claude/skills/a/notes.txt'],
      ['.claude/skills/c/SKILL.md', '.agents/skills/c/SKILL.md'],
    ])
    const project = repo(old).write(gains)
    project.cli('sync')
    expect(['.claude/skills/a/notes.txt', '.agents/skills/c/SKILL.md'].map(project.read)).toEqual([
      'Notes.\n',
      gains['.claude/skills/c/SKILL.md'],
    ])
  })

  test('a folder that holds a selection need not take a new skill', async () => {
    const old = {...skills(roots[0], ['a', 'b', 'c', 'd']), ...skills(roots[1], ['a', 'b'])}
    expect(await after(skills(roots[0], ['e']), old)).toEqual([])
  })
})

describe('declared folders', () => {
  const config = (entry) => ({'fable-lint.json': json({parity: [{folders: roots.slice(0, 2), ...entry}]})})
  const [note, mirroredNote] = roots.map((root) => `${root}/review/note.txt`)
  const bodies = {[claude]: page('Claude'), [codex]: page('Codex'), ...config({compare: 'body'})}
  const sourced = {...bodies, ...config({compare: 'body', source: roots[0], except: ['**/own.txt']})}

  test('frontmatter counts unless bodies are compared', async () => {
    expect(await drifts({...bodies, ...config({})})).toEqual(
      [[claude, codex]].map((pair) => expect.arrayContaining(pair)),
    )
    expect(await drifts(bodies)).toEqual([])
  })

  test.each([
    ['sync', bodies],
    ['sync', {...bodies, 'fable-lint.json': json({parity: [{files: [claude, codex], compare: 'body'}]})}],
    ['--fix', sourced],
  ])('%s copies a body and keeps the frontmatter (%#)', (command, files) => {
    const project = repo(files).write({[claude]: page('Claude', edited)})
    expect(project.found()).toEqual([`file-parity ${files === sourced ? codex : claude}:7`])
    project.cli(command)
    expect([project.read(codex), project.found()]).toEqual([page('Codex', edited), []])
  })

  test('a missing folder is one finding, and an excepted file is none', async () => {
    const files = {...sourced, '.claude/skills/review/x/a.txt': 'a', '.claude/skills/review/x/b.txt': 'b'}
    expect(await drifts({...files, '.agents/skills/review/own.txt': 'own'})).toEqual([
      ['.agents/skills/review/x/a.txt', '.claude/skills/review/x/a.txt', '.agents/skills/review/x/b.txt'],
    ])
  })

  test('sync removes an extra file only when git has it', () => {
    const draft = '.agents/skills/review/draft.txt'
    const project = repo({...sourced, [note]: 'old', [mirroredNote]: 'old'}).write({[note]: null, [draft]: 'mine'})
    expect(project.cli('sync', '--dry-run').stdout).toBe(`Would remove ${mirroredNote}\n`)
    expect(project.cli('sync').status).toBe(1)
    expect([existsSync(project.path(mirroredNote)), project.read(draft)]).toEqual([false, 'mine'])
    project.cli('sync', '--from', draft)
    expect(project.read('.claude/skills/review/draft.txt')).toBe('mine')
  })

  test('with no source a deletion spreads, unless another copy was edited', () => {
    const files = {...bodies, [note]: 'one', [mirroredNote]: 'one'}
    const [deleted, contested] = [{}, {[mirroredNote]: 'two'}].map((edit) => repo(files).write({[note]: null, ...edit}))
    for (const project of [deleted, contested]) project.cli('sync')
    expect([existsSync(deleted.path(mirroredNote)), contested.read(note)]).toEqual([false, 'two'])
  })

  test('a glob names the folders', async () => {
    const files = {...bodies, ...config({folders: ['.*/skills/*/lib']})}
    const [one, two] = roots.map((root) => `${root}/review/lib/x.txt`)
    expect((await drifts({...files, [one]: '1', [two]: '2'})).map((pair) => pair.sort())).toEqual([[two, one]])
  })

  test.each([{source: 'gone'}, {folders: [...roots.slice(0, 2), 'gone/*']}, {folders: [roots[0]]}])(
    'an entry that matches too little is reported: %j',
    async (entry) =>
      expect(await drifts({...bodies, ...config({compare: 'body', ...entry})})).toEqual([['fable-lint.json']]),
  )
})
