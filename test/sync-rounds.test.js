import {existsSync, readFileSync} from 'node:fs'
import fc from 'fast-check'
import {describe, expect, test} from 'vitest'
import {carryEdits} from '../src/lint/model/copies/merge.ts'
import {A, B, block, declaredTwins, json, skill, twins} from './support/files.js'
import {repo} from './support/repos.js'

const [a, b] = ['skills/a/ref.md', 'skills/b/ref.md']
const roots = ['.claude/skills', '.agents/skills']
const inBoth = (place) => roots.map((root) => `${root}/a/${place}`)
const [left, right] = inBoth('SKILL.md')
const mirrored = (entry, files) => ({
  [left]: skill('Draft.', 'a'),
  [right]: skill('Draft.', 'a'),
  'fable-lint.json': json({parity: [{folders: roots, ...entry}]}),
  ...files,
})

describe('between two commits', () => {
  test.each([
    ['declared copies', declaredTwins],
    ['twins', twins],
  ])('%s follow each edit, on either side and back to the committed text', (_, files) => {
    const project = repo(files)
    for (const [path, text] of [
      [a, 'first\n'],
      [a, 'second\n'],
      [b, 'first\n'],
      [a, twins[a]],
      [b, 'last\n'],
    ]) {
      project.write({[path]: text})
      expect([project.cli('sync').status, project.read(a), project.read(b)]).toEqual([0, text, text])
    }
  })

  test('so do blocks, and what --fix copies from a source', () => {
    const config = json({parity: [{block: 'shared', files: [A, B], source: A}]})
    const project = repo({[A]: skill(block('old'), 'a'), [B]: skill(block('old'), 'b'), 'fable-lint.json': config})
    for (const [command, text] of [
      ['--fix', 'one'],
      ['--fix', 'two'],
      ['sync', 'three'],
    ]) {
      project.write({[A]: skill(block(text), 'a')}).cli(command)
      expect(project.read(B)).toBe(skill(block(text), 'b'))
    }
  })

  test('a file that is added, edited and deleted again is never brought back', () => {
    const [note, copy] = inBoth('note.txt')
    const project = repo(mirrored())
    for (const text of ['one', 'two']) project.write({[note]: text}).cli('sync')
    expect(project.read(copy)).toBe('two')
    const {stdout} = project.write({[note]: null}).cli('sync')
    expect([existsSync(project.path(note)), existsSync(project.path(copy))]).toEqual([false, false])
    expect(readFileSync(`${/kept in (.*)/.exec(stdout)[1]}/${copy}`, 'utf8')).toBe('two')
  })

  test('a file that is renamed, and then given its name back, stays', () => {
    const [[note, copy], [other]] = [inBoth('note.txt'), inBoth('other.txt')]
    const project = repo(mirrored({}, {[note]: 'text', [copy]: 'text'}))
    project.write({[note]: null, [other]: 'text'}).cli('sync')
    project.write({[note]: 'text', [other]: null}).cli('sync')
    expect(project.git('status', '--short')).toBe('')
  })

  test('an edit is taken back after a stash', () => {
    const project = repo(declaredTwins)
    project.write({[a]: 'first'}).cli('sync')
    project.sh('git stash; git stash pop')
    project.write({[a]: twins[a]}).cli('sync')
    expect(project.git('status', '--short')).toBe('')
  })

  test('work that git has thrown away is forgotten', () => {
    const project = repo(declaredTwins)
    project.write({[a]: 'first'}).cli('sync')
    project.git('checkout', '.')
    project.write({[a]: 'first'}).cli('sync')
    expect([project.read(a), project.read(b)]).toEqual(['first', 'first'])
  })

  test('a hint names no copy that would replace an edit', () => {
    const hintOf = (project) => JSON.parse(project.cli('--format', 'json').stdout).findings[0].hint
    expect(hintOf(repo(declaredTwins).write({[a]: 'mine', [b]: 'yours'}))).toContain('sync --from FILE ')
    const sourced = {...twins, 'fable-lint.json': json({parity: [{files: [a, b], source: a}]})}
    expect(hintOf(repo(sourced).write({[b]: 'edit'}))).toContain(`sync --from ${b} `)
  })
})

describe('every line that nobody deleted is in every copy, or there is a conflict', () => {
  const steps = ['Prepare the branch.', 'Wait.', 'Run the tests.', 'Build the package.', 'Wait.', 'Publish it.', 'End.']
  const edit = fc.record({kind: fc.constantFrom('add', 'repeat', 'remove', 'move'), at: fc.nat(20), to: fc.nat(20)})
  /** The last line stays last. In a mirror, a line that is added after it is the copy's own. */
  function edited(lines, edits, author) {
    const result = lines.slice(0, -1)
    const deleted = []
    for (const [index, {kind, at, to}] of edits.entries()) {
      if (result.length === 0) break
      const line = kind === 'add' ? `Added by ${author} ${index}.` : result[at % result.length]
      if (kind === 'remove' || kind === 'move') result.splice(at % result.length, 1)
      if (kind === 'remove') deleted.push(line)
      else result.splice(to % (result.length + 1), 0, line)
    }
    return {lines: [...result, lines.at(-1)], deleted}
  }
  const count = (lines, line) => lines.filter((other) => other === line).length
  function expectNothingLost(changes, copies) {
    const deleted = changes.flatMap((change) => change.deleted)
    for (const line of changes.flatMap(({lines}) => lines)) {
      const most = Math.max(...changes.map(({lines}) => count(lines, line)))
      for (const copy of copies) expect(count(copy, line), line).toBeGreaterThanOrEqual(most - count(deleted, line))
    }
  }

  test('in one merge', () => {
    const edits = fc.array(edit, {maxLength: 3})
    let merged = 0
    const property = fc.property(edits, edits, (ours, theirs) => {
      const changes = [edited(steps, ours, 'us'), edited(steps, theirs, 'them')]
      const versions = changes.map(({lines}) => ({before: steps, now: lines}))
      const merges = [carryEdits(versions[1], versions[0]), carryEdits(versions[0], versions[1])]
      if (merges.some((merge) => merge?.conflict)) return
      const copies = merges.map((merge, index) => merge?.lines ?? changes[index].lines)
      expectNothingLost(changes, copies)
      expect(copies[0]).toEqual(copies[1])
      merged++
    })
    fc.assert(property, {seed: 21, numRuns: 5000})
    expect(merged).toBeGreaterThan(1500)
  })

  test.each([
    ['merged', {}, (index) => `Only in copy ${index}.\n`],
    ['declared', {'fable-lint.json': json({parity: [{folders: roots}]})}, () => ''],
  ])('over several rounds, in %s mirrors', (_, config, own) => {
    const round = fc.tuple(fc.array(edit, {maxLength: 2}), fc.array(edit, {maxLength: 1}), fc.boolean())
    const page = (lines, index) => skill(`${lines.join('\n')}\n${own(index)}`, 'a')
    const property = fc.property(fc.array(round, {minLength: 3, maxLength: 3}), (rounds) => {
      const project = repo({...config, [left]: page(steps, 0), [right]: page(steps, 1)})
      const copies = () =>
        [left, right].map((path) =>
          project
            .read(path)
            .split(/(?<=End\.)/)[0]
            .split('\n')
            .slice(5),
        )
      for (const [number, [more, fewer, isLeft]] of rounds.entries()) {
        const changes = copies().map((lines, side) =>
          edited(lines, !side === isLeft ? more : fewer, `${number}${side}`),
        )
        project.write({[left]: page(changes[0].lines, 0), [right]: page(changes[1].lines, 1)})
        if (project.cli('sync').status !== 0) {
          expect(copies()).toEqual(changes.map(({lines}) => lines))
          expect(fewer).not.toEqual([])
          return
        }
        expectNothingLost(changes, copies())
        expect(project.cli('sync').stdout).toMatch(/^All copies already match/)
      }
    })
    fc.assert(property, {seed: 21, numRuns: 6})
  })
})

describe('copies are bytes', () => {
  const bytesOf = (project, path) => readFileSync(project.path(path))
  const [data, dataCopy] = inBoth('data.txt')

  test.each([
    ['a large file', Buffer.alloc(2_200_000, 'x'), Buffer.alloc(2_200_000, 'y')],
    ['UTF-16 over text that git gave CRLF', 'to do\r\n', Buffer.from('\uFEFFone\ntwo\n', 'utf16le')],
  ])('%s', (_, before, after) => {
    const project = repo(mirrored())
    project.git('config', 'core.autocrlf', 'true')
    project
      .write({[data]: before, [dataCopy]: before})
      .commit()
      .write({[data]: after})
    expect(project.found()).toEqual([`file-parity ${data}:1`])
    project.cli('sync')
    expect([bytesOf(project, dataCopy).equals(after), project.found()]).toEqual([true, []])
  })

  test.each([
    ['latin1', '', 'café'],
    ['utf16le', '\uFEFF', 'café'],
    ['utf8', '', 'long '.repeat(450_000)],
  ])('a body in %s keeps the frontmatter of its copy', (encoding, mark, body) => {
    const page = (own, text) => Buffer.from(`${mark}---\nfor: ${own}\n---\n${text}\n`, encoding)
    const [one, two] = inBoth('notes.md')
    const project = repo(mirrored({compare: 'body'}, {[one]: page('é', 'old'), [two]: page('ü', 'old')}))
    project.write({[one]: page('é', body)}).cli('sync')
    expect(bytesOf(project, two).equals(page('ü', body))).toBe(true)
  })

  test('a link counts as what it leads to, and one that leads outside is said', () => {
    const project = repo(mirrored({}, {'lib/c/SKILL.md': skill('Check.', 'c')}))
    project.write({'.claude/skills/c': {link: '../../lib/c'}}).cli('sync')
    expect(project.read('.agents/skills/c/SKILL.md')).toBe(skill('Check.', 'c'))
    expect(project.write({[data]: {link: '/elsewhere'}}).found()).toEqual([`file-parity ${data}:1`])
  })
})

test.each([
  [
    'is only ignored',
    'is still on disk',
    (project, twin) => project.write({'.gitignore': twin}).git('rm', '--cached', twin),
  ],
  ['has a link to it', 'leads to it', (project, twin, path) => project.write({[twin]: null, 'note.txt': {link: path}})],
  [
    'is named by a skill',
    'leads to it',
    (project, twin) => project.write({[twin]: null, [left]: skill('Read `note.md`.', 'a')}),
  ],
  [
    'never existed',
    'never was',
    (project, twin) => project.write({[twin]: null}).git('commit', '-qa', '--amend', '--no-edit'),
  ],
])('sync keeps an extra file whose twin %s', (_, reason, change) => {
  const [twin, path] = inBoth('note.md')
  const project = repo(mirrored({source: roots[0]}, {[twin]: 'A note.', [path]: 'A note.'}))
  change(project, twin, path)
  expect(project.cli('sync')).toMatchObject({status: 1, stderr: expect.stringContaining(reason)})
  expect(project.read(path)).toBe('A note.')
})
