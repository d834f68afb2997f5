import {expect, test} from 'vitest'
import {skill} from './support/files.js'
import {repo} from './support/repos.js'

const parityOf = (project) => JSON.parse(project.read('fable-lint.json')).parity
const each = (names, filesOf) => Object.assign({}, ...names.map(filesOf))
const mirrored = each(['a', 'b', 'c'], (name) => ({
  [`.claude/skills/${name}/SKILL.md`]: skill(`Do ${name}.`, name, 'description: Drafts.\nmodel: opus'),
  [`.agents/skills/${name}/SKILL.md`]: skill(`Do ${name}.`, name),
  [`.agents/skills/${name}/agents/openai.yaml`]: `interface:\n  display_name: ${name}\n`,
}))
const sharing = (names) =>
  each(names, (name) => ({
    [`skills/${name}/SKILL.md`]: skill(`Run \`scripts/${name}.py\`.`, name),
    [`skills/${name}/scripts/${name}.py`]: `print('${name}')\n`,
    [`skills/${name}/scripts/office/pack.py`]: 'print("pack")\n',
    [`skills/${name}/scripts/office/schemas/one.xsd`]: '<schema/>\n',
  }))

test('a mirrored folder of skills is one entry, which leaves each host its frontmatter and its own files', () => {
  const project = repo(mirrored)
  expect(project.cli('init').stdout).not.toContain('out of step')
  expect(parityOf(project)).toEqual([
    {folders: ['.agents/skills', '.claude/skills'], compare: 'body', except: ['**/agents/openai.yaml']},
  ])
  expect(project.found()).toEqual([])
})

test('a folder that several skills share is one entry', () => {
  const project = repo(sharing(['a', 'b', 'c']))
  project.cli('init')
  expect(parityOf(project)).toEqual([{folders: ['a', 'b', 'c'].map((name) => `skills/${name}/scripts/office`)}])
})

test('init says what is out of step, and which side was changed last', () => {
  const project = repo(mirrored).write({'.claude/skills/b/SKILL.md': skill('Do better.', 'b')})
  project.run('git', ['commit', '-qam', 'later'], {env: {GIT_COMMITTER_DATE: '2090-01-01T00:00:00Z'}})
  const {stdout} = project.cli('init')
  expect(stdout).toContain('.agents/skills and .claude/skills are already out of step, in 1 file:')
  expect(stdout).toContain('b/SKILL.md: changed last in .claude/skills.')
  expect(project.found()).toEqual([])
  project.write({'fable-lint.json': project.read('fable-lint.json').replace(', "b/SKILL.md"', '')})
  expect(project.cli('sync', '--from', '.claude/skills/b/SKILL.md').status).toBe(0)
  expect(project.read('.agents/skills/b/SKILL.md')).toBe(skill('Do better.', 'b'))
})

test('a second init offers what is new, and leaves the config as it is', () => {
  const project = repo(mirrored)
  project.cli('init')
  const config = project.read('fable-lint.json')
  expect(project.cli('init').stdout).not.toContain('does not guard')
  const {stdout} = project
    .write(sharing(['x', 'y']))
    .commit()
    .cli('init')
  expect(stdout.match(/\{".*/g)).toEqual(['{"folders": ["skills/x/scripts/office", "skills/y/scripts/office"]},'])
  expect(project.read('fable-lint.json')).toBe(config)
})

test('folders are no mirror where one has a file of its own, and a clean repo stays clean', () => {
  const files = {...sharing(['a', 'b']), 'skills/a/scripts/office/own.py': 'print("own")\n'}
  const project = repo({...files, 'skills/a/scripts/office/pack.py': {text: 'print("pack")\n', executable: true}})
  project.cli('init')
  expect([parityOf(project), project.found()]).toEqual([[{files: ['skills/*/scripts/office/schemas/one.xsd']}], []])
})
