import {readFileSync} from 'node:fs'
import {join} from 'node:path'
import {describe, expect, test} from 'vitest'
import {digestOf} from '../src/lint/model/gates/generated.ts'
import {A, B, gated, gatedText, json, skill, stub} from './support/files.js'
import {at, checkout, repo} from './support/repos.js'

const plain = {
  '.claude-plugin/plugin.json': json({name: 'kit'}),
  '.codex-plugin/plugin.json': json({name: 'kit'}),
  [A]: skill('# Notes\n\n## Draft\n\nFable may be named.', 'a'),
  [B]: skill('Update.', 'b').replaceAll('\n', '\r\n'),
}

test.each(['claude', 'codex'])('a new gate for %s lints clean, guards its own term, and is added once', (host) => {
  const project = repo(plain)
  const args = ['gate', 'a', 'skills/b', '--host', host, '--term', 'astra', '--file', 'references/deep.md']
  expect(project.cli(...args, '--dry-run').stdout).toContain('Would create skills/b/references/deep.md')
  expect(project.git('status', '--porcelain')).toBe('')
  expect(project.cli(...args).status).toBe(0)
  expect(project.found()).toEqual([])
  expect(project.read(B)).not.toMatch(/[^\r]\n/)
  expect(project.run('node', ['skills/a/scripts/gate.mjs'], {env: {CODEX_CI: '1'}}).stdout).toBe('codex\n')
  expect(project.cli(...args).stdout).toContain('nothing to change')
  project.write({[A]: `${project.read(A)}Astra\n`})
  expect(project.found().map((finding) => finding.split(':')[0])).toEqual([`no-gated-term ${A}`])
})

test('the default term is refused where the plugin uses it freely', () => {
  const project = repo(plain)
  expect(project.cli('gate', 'b')).toMatchObject({status: 2, stderr: expect.stringContaining('--term')})
  expect(project.git('status', '--porcelain')).toBe('')
})

test("an inferred gate, and the config's comments, outlast a second gate", () => {
  const project = repo({...gated, 'fable-lint.json': '{\n  // Ours.\n  "ignore": ["x"]\n}\n'})
  project.cli('gate', 'a', '--term', 'astra')
  expect(project.found()).toEqual([])
  expect(project.read('fable-lint.json')).toContain('// Ours.')
  expect(project.write({[B]: skill(`${stub}\nFable`, 'b')}).found()).toEqual([`no-gated-term ${B}:8`])
})

test('a baseline accepts an unreadable file of a gated plugin only until it is edited', () => {
  const latin1 = (text) => ({[A]: Buffer.from(skill(`${stub}\ncaf\xe9 ${text}`, 'a'), 'latin1')})
  const project = repo({...gated, ...latin1('')})
  project.cli('baseline')
  expect(project.commit().found()).toEqual([])
  expect(project.write(latin1('more')).commit().found()).toContain(`unreadable-file ${A}:1`)
})

test('a later skill joins the gate that is there, and gets its grants', () => {
  const project = repo({...gated, 'skills/c/SKILL.md': skill('Draft.', 'c')})
  project.cli('gate', 'c')
  expect([project.read('skills/c/references/deep.md'), project.found()]).toEqual([gatedText, []])
  expect(project.read('skills/c/SKILL.md')).toContain(
    'allowed-tools: Bash(node "${CLAUDE_SKILL_DIR}/scripts/gate.mjs" *) Read(',
  )
})

describe('--elevate', () => {
  const kit = {...plain, [A]: skill('Review.', 'a', 'description: Reviews.\nallowed-tools:\n  - Grep\nlicense: MIT')}
  const settingsOf = (project, name) => JSON.parse(project.read(`skills/${name}/scripts/elevate.json`))
  const shared = ['references/reasoning-elevation.md', 'scripts/gate.mjs', 'scripts/elevate.mjs']

  test.each(['fable', 'opus'])('for %s lints clean, is guarded, and is added once', (model) => {
    const project = repo(kit)
    for (const name of ['a', 'b']) expect(project.cli('gate', name, '--elevate', '--model', model).status).toBe(0)
    expect(project.found()).toEqual([])
    expect(settingsOf(project, 'b')).toMatchObject({model, key: `b_use_${model}`, configFile: '.kit/config.local.yaml'})
    expect(project.read('.kit/config.local.example.yaml')).toMatch(
      new RegExp(`# a_use_${model}: true .*# b_use_${model}: `, 's'),
    )
    expect(project.read('.gitignore')).toBe('/.kit/config.local.yaml\n/.kit/handoff/\n')
    expect(project.read(A)).toMatch(/allowed-tools:\n {2}- Grep\n( {2}- .*\n){5}license: MIT\nhooks:/)
    expect(project.read(B)).not.toMatch(/[^\r]\n/)
    for (const place of shared) {
      expect(project.read(`skills/a/${place}`)).toBe(readFileSync(join(checkout, 'skills/ce-plan', place), 'utf8'))
      expect(project.read(`skills/b/${place}`)).not.toMatch(/fable|opus/i)
    }
    expect(project.cli('gate', 'a', 'b', '--elevate').stdout).toContain('nothing to change')
    project.write({
      [A]: `${project.read(A)}\nAsk ${model}.\n`,
      '.kit/config.local.example.yaml': `# a_use_${model}: true # Claude Code only\n`,
    })
    expect(project.found().map((finding) => finding.split(' ')[0])).toEqual(['config-keys', 'no-gated-term'])
  })

  test('replaces a hand-written reference in every skill, and keeps the documented key', () => {
    const named = (path) => path.replace('skills/a/', 'skills/my-plan/')
    const files = Object.fromEntries(
      Object.entries(gated).map(([path, text]) => [named(path), text.replace('name: a', 'name: my-plan')]),
    )
    const project = repo({...files, '.kit/config.example.yaml': '# plan_use_fable: true # Claude Code only\n'})
    project.cli('gate', 'my-plan', '--elevate', '--file', 'references/deep.md')
    expect(project.found()).toEqual([])
    expect(project.read('skills/b/references/deep.md')).toContain('scripts/elevate.mjs')
    expect(settingsOf(project, 'my-plan')).toMatchObject({key: 'plan_use_fable', configFile: '.kit/config.yaml'})
  })

  test('--fix updates a script of an older release, and leaves an edited one', () => {
    const project = repo(kit)
    project.cli('gate', 'a', '--elevate')
    const path = 'skills/a/scripts/elevate.mjs'
    const [current, code] = [project.read(path), 'detectHost("fable")\n']
    const old = `// Generated for release 0.0.9. Digest: ${digestOf(code)}\n${code}`
    expect(project.write({[path]: old}).found()).toEqual([`outdated-script ${path}:1`])
    project.cli('--fix')
    expect(project.read(path)).toBe(current)
    for (const text of [`${current}// Mine.\n`, old.replace('0.0.9', '99.0.0')]) {
      expect(project.write({[path]: text}).found('--fix')).toEqual([])
      expect(project.read(path)).toBe(text)
    }
  })

  test.each([
    ['--model', 'gpt'],
    ['--key', 'a b'],
    ['--config-file', '../x.yaml'],
  ])('refuses %s %s', (...flag) => {
    const project = repo(kit)
    expect([project.cli('gate', 'a', '--elevate', ...flag).status, project.git('status', '--short')]).toEqual([2, ''])
  })

  test('points to --fix where the frontmatter is not YAML, and works after it', () => {
    const project = repo({...kit, [A]: skill('Review.', 'a', 'description: Reviews. Use when: asked')})
    expect(project.cli('gate', 'a', '--elevate')).toMatchObject({status: 2, stderr: expect.stringContaining('--fix')})
    project.cli('--fix')
    expect(project.cli('gate', 'a', '--elevate').status).toBe(0)
  })

  test('keeps the comments of a key that it adds to, and refuses frontmatter that it would spoil', () => {
    const fields = 'description: Reviews.\nallowed-tools:\n  - Grep # read only\nhooks:\n  # Ours.\n  Stop: []'
    const project = repo({
      ...kit,
      [A]: skill('Review.', 'a', fields),
      [B]: '---\n{name: b, description: Drafts.}\n---\n',
    })
    expect([project.cli('gate', 'b', '--elevate').status, project.git('status', '--short')]).toEqual([2, ''])
    project.cli('gate', 'a', '--elevate')
    expect(project.read(A)).toMatch(/- Grep # read only\n.*# Ours\..*announce.*gate\.mjs.*\nReview\.\n$/s)
  })

  test.each([
    [{'SKILL.md': skill('Review.', 'project')}, ['.']],
    [{[`.claude/${A}`]: skill('Review.', 'a'), [`.claude/${B}`]: skill('Draft.', 'b')}, ['a', 'b']],
    [{[A]: skill('Review.', 'a'), [B]: skill('Draft.', 'b')}, ['a', 'b']],
  ])('lints clean with no manifest (%#)', (files, names) => {
    const project = repo(files)
    expect([project.cli('gate', ...names, '--elevate').status, project.found()]).toEqual([0, []])
  })

  test('has made our own two skills', () => {
    expect(at(checkout).cli('gate', 'ce-plan', 'ce-brainstorm', '--elevate', '--dry-run').stdout).toContain(
      'nothing to change',
    )
  })
})
