import {describe, expect, test} from 'vitest'
import {lint} from '../src/index.ts'
import {runInMemory} from '../src/lint/engine/in-memory.ts'
import {A, found, gated, json, skill, stub} from './support/files.js'
import {at, folder, repo} from './support/repos.js'

const skills = (project, ...args) => JSON.parse(project.cli('--format', 'json', ...args).stdout).summary.skills
const leak = {...gated, [A]: skill(`${stub}\nFable`, 'a')}

test('finds skills wherever hosts do, and counts a linked folder once', () => {
  const project = repo({
    'skills/test/SKILL.md': skill('x', 'test'),
    '.claude/skills/b/SKILL.md': skill('x', 'b'),
    '.agents/skills/c/SKILL.md': skill('x', 'c'),
    '.cursor/skills': {link: '../skills'},
    'skills/d': {link: '../vendor/d'},
    'vendor/d/SKILL.md': skill('x', 'd'),
    'plugins/p/.claude-plugin/plugin.json': json({name: 'p', skills: './extra'}),
    'plugins/p/extra/e/SKILL.md': skill('x', 'e'),
  })
  expect([skills(project), skills(project, '--staged')]).toEqual([5, 5])
})

test('skips fixtures and ignored files, unless asked for that folder', () => {
  const project = repo({
    [A]: skill('x', 'a'),
    '.gitignore': 'out/\n',
    'fable-lint.json': json({ignore: ['skills/old']}),
    'out/skills/b/SKILL.md': 'x',
    'skills/old/SKILL.md': 'x',
    'test/fixtures/one/skills/c/SKILL.md': 'x',
    'test/fixtures/one/skills/d/SKILL.md': 'x',
  })
  expect([skills(project), skills(project, 'test/fixtures/one'), skills(project, 'out')]).toEqual([1, 2, 1])
})

test('lints a lone skill outside git', () => {
  const project = folder({'SKILL.md': skill(`${stub}\nFable`, 'lone'), 'references/deep.md': 'x'}, 'lone')
  expect(project.found()).toEqual(['no-gated-term SKILL.md:8'])
})

test('arguments and the current folder narrow the report, while the repo is read whole', () => {
  const project = repo({...leak, '.claude-plugin/plugin.json': json({name: 'kit'}), 'README.md': 'x'})
  const all = [`no-gated-term ${A}:8`]
  expect([
    project.found(A),
    project.found('skills/a'),
    at(project.path('skills/a')).found(),
    folder().found(project.root),
  ]).toEqual([all, all, all, all])
  expect([project.found('skills/b'), project.found('README.md')]).toEqual([[], []])
})

test('severity comes from rules, then from the last matching override', async () => {
  const severities = async (config) => (await lint({files: leak, config})).findings.map(({severity}) => severity)
  expect(await severities({rules: {'no-gated-term': 'warn'}})).toEqual(['warning'])
  const overrides = [
    {files: ['skills/**'], rules: {'no-gated-term': 'error'}},
    {files: ['skills/a'], rules: {'no-gated-term': 'off'}},
  ]
  expect(await severities({overrides})).toEqual([])
})

describe('installs', () => {
  const manifest = (name) => ({[`.${name}-plugin/plugin.json`]: json({name: 'kit'})})
  const skillsAt = (...folders) =>
    Object.fromEntries(folders.map((at) => [`${at}/SKILL.md`, skill('x', at.split('/').at(-1))]))
  const hostsBySkill = async (files) =>
    Object.fromEntries((await runInMemory(files, [])).repo.skills.map(({folder, main}) => [folder, main.hosts.join()]))

  test('a skill is judged for the hosts that load it', async () => {
    const files = {
      ...manifest('claude'),
      ...manifest('codex'),
      ...skillsAt('skills/a', 'skills/group/b', '.gemini/skills/a', '.unheard-of/skills/a', 'docs/ja/skills/a'),
    }
    expect(await hostsBySkill(files)).toEqual({
      'skills/a': 'claude,codex',
      'skills/group/b': 'codex',
      '.gemini/skills/a': 'gemini',
      '.unheard-of/skills/a': '',
      'docs/ja/skills/a': '',
    })
  })

  test('skills at the top of a repo are found beside a root SKILL.md', async () => {
    const files = {'SKILL.md': skill('x', 'project'), ...skillsAt('a', 'b')}
    expect(Object.keys(await hostsBySkill(files)).sort()).toEqual(['', 'a', 'b'])
  })

  test('a linked SKILL.md that sorts before its target is the same skill', async () => {
    const files = {...skillsAt('skills/a'), '.gemini/skills/a/SKILL.md': {link: '../../../skills/a/SKILL.md'}}
    expect(Object.keys(await hostsBySkill(files))).toEqual(['skills/a'])
  })

  test('a skill that no host is given draws warnings at most', async () => {
    const broken = skill('Read [the guide](references/gone.md).', 'a')
    const files = {...manifest('claude'), [A]: broken, 'docs/ja/skills/a/SKILL.md': broken}
    expect((await found(files)).filter((finding) => !finding.includes('?'))).toEqual([`missing-file ${A}:6`])
  })
})
