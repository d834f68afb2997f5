import {execFileSync} from 'node:child_process'
import {appendFileSync, cpSync, mkdirSync, readFileSync, symlinkSync} from 'node:fs'
import {basename, join} from 'node:path'
import {here} from '../install.js'
import {writeFiles} from '../support/stage.js'
import {committed, generateCopies, generatePointers, generateRepo, git} from './generate.js'
import {markdownTable, measure, table} from './measure.js'

const linter = here('../dist/cli/fable-lint.cjs')

function peer(name, command) {
  const {bin} = JSON.parse(readFileSync(here(`node_modules/${name}/package.json`), 'utf8'))
  return here(`node_modules/${name}/${bin[command] ?? bin}`)
}

function copyOf(source, scratch, role) {
  const copy = join(scratch, `${basename(source)}-${role}`)
  cpSync(source, copy, {
    recursive: true,
    verbatimSymlinks: true,
    filter: (path) => !/\/(?:\.git|node_modules)$/.test(path),
  })
  return committed(copy)
}

function middleSkill(copy) {
  const skills = git(copy, 'ls-files', '-z', '*skills/*SKILL.md').split('\0')
  return skills[(skills.length - 1) >> 1]
}

/** Works on copies, since two of the runs edit a file. */
export function compare(source, scratch, rounds) {
  const copies = ['still', 'staged', 'edited'].map((role) => copyOf(source, scratch, role))
  // Git rereads a file that is as new as the index on every run, until the index is written in a later second.
  execFileSync('sleep', ['1.1'])
  for (const copy of copies) git(copy, 'update-index', '--really-refresh', '--force-write-index')
  const [cwd, staged, edited] = copies
  const skill = middleSkill(edited)
  const edit = (copy) => appendFileSync(join(copy, skill), '\nOne more line.\n')
  function stage() {
    edit(staged)
    git(staged, 'add', '--', skill)
  }
  const subjects = [
    {name: 'node -e 0', args: ['-e', '0'], cwd},
    {
      name: 'skill-check',
      args: [peer('skill-check', 'skill-check'), 'check', '.', '--no-security-scan', '--no-installs', '--no-open'],
      cwd,
    },
    {
      name: 'claude-code-lint',
      args: [peer('claude-code-lint', 'claudelint'), 'check-all', '--no-cache'],
      cwd,
      ok: [0, 1, 2],
    },
    {name: 'fable-lint, nothing changed', args: [linter], cwd},
    {name: 'fable-lint --staged, one SKILL.md changed', args: [linter, '--staged'], cwd: staged, before: stage},
    {name: 'fable-lint, one SKILL.md changed', args: [linter], cwd: edited, before: () => edit(edited)},
    {name: 'fable-lint --no-cache', args: [linter, '--no-cache'], cwd},
  ]
  return table(basename(source), measure(subjects, scratch, rounds), [1])
}

const author = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.invalid', '-c', 'gc.auto=0']

/** Sets a repo up as a user does, with the linter installed and the hook that `init` writes. Gives its two kinds of commit. */
function commitsIn(cwd, label = '') {
  writeFiles(cwd, {'package.json': '{"private": true}', 'notes.txt': ''})
  mkdirSync(join(cwd, 'node_modules/.bin'), {recursive: true})
  symlinkSync(linter, join(cwd, 'node_modules/.bin/fable-lint'))
  execFileSync(process.execPath, [linter, 'init'], {cwd})
  committed(cwd)
  const commit = (name, file) => ({
    name: name + label,
    program: 'git',
    args: [...author, 'commit', '-qm', 'An edit'],
    cwd,
    ok: [0],
    before() {
      appendFileSync(join(cwd, file), '\nOne more line.\n')
      git(cwd, 'add', '--', file)
    },
  })
  return [commit('git commit, one SKILL.md', middleSkill(cwd)), commit('git commit, another file', 'notes.txt')]
}

/** A real `git commit`, with all that git, the shell and the hook take. */
export function commits(source, scratch, rounds) {
  const cwd = copyOf(source, scratch, 'commits')
  return table(
    basename(source),
    measure([{name: 'node -e 0', args: ['-e', '0'], cwd}, ...commitsIn(cwd)], scratch, rounds),
    [0],
  )
}

export function commitsAtScale(scratch, rounds) {
  const subjects = [200, 2000].map(
    (count) => commitsIn(generateRepo(join(scratch, `commits-${count}`), count), ` of ${count}`)[0],
  )
  return table('Generated skills', measure(subjects, scratch, rounds), [0])
}

const sizes = [
  ['skills', generateRepo, 200],
  ['copies', generateCopies, 200],
  ['pointers', generatePointers, 500],
]

/** Each kind at one size and at ten times that. */
export function scale(scratch, rounds = 3) {
  const rows = sizes.map(([kind, generate, size]) => {
    const subjects = [size, size * 10].map((count) => ({
      name: `${count} ${kind}`,
      args: [linter, '--no-cache'],
      cwd: generate(join(scratch, `${kind}-${count}`), count),
    }))
    const [small, large] = measure(subjects, scratch, rounds)
    const growth = (figure) => (large[figure] / small[figure]).toFixed(1)
    const name = `${size} to ${size * 10} ${kind}`
    return [name, growth('median'), growth('cpu'), growth('outputBytes'), large.megabytes.toFixed(0)]
  })
  return markdownTable(['Generated, --no-cache', '× time', '× CPU', '× output', 'Peak MB'], rows)
}
