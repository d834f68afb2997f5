import {execFileSync} from 'node:child_process'
import {appendFileSync, cpSync, readFileSync} from 'node:fs'
import {basename, join} from 'node:path'
import {here} from '../install.js'
import {committed, generateRepo, git} from './generate.js'
import {measure, table} from './measure.js'

const linter = here('../dist/cli/fable-lint.cjs')

function peer(name, command) {
  const {bin} = JSON.parse(readFileSync(here(`node_modules/${name}/package.json`), 'utf8'))
  return here(`node_modules/${name}/${bin[command] ?? bin}`)
}

/** Works on copies, since one of the runs edits and stages a file. */
export function compare(source, scratch) {
  const [cwd, edited] = ['still', 'edited'].map((role) => {
    const copy = join(scratch, `${basename(source)}-${role}`)
    cpSync(source, copy, {
      recursive: true,
      verbatimSymlinks: true,
      filter: (path) => !/\/(?:\.git|node_modules)$/.test(path),
    })
    return committed(copy)
  })
  // Git rereads a file that is as new as the index on every run, until the index is written in a later second.
  execFileSync('sleep', ['1.1'])
  for (const copy of [cwd, edited]) git(copy, 'update-index', '--really-refresh', '--force-write-index')
  const skills = git(edited, 'ls-files', '-z', '*skills/*SKILL.md').split('\0')
  const skill = skills[(skills.length - 1) >> 1]
  function edit() {
    appendFileSync(join(edited, skill), '\nOne more line.\n')
    git(edited, 'add', '--', skill)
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
    {name: 'fable-lint --staged, one SKILL.md changed', args: [linter, '--staged'], cwd: edited, before: edit},
    {name: 'fable-lint --no-cache', args: [linter, '--no-cache'], cwd},
  ]
  return table(basename(source), measure(subjects, scratch), [0, 1])
}

export function scale(scratch) {
  const subjects = [200, 2000, 10_000].map((count) => ({
    name: `${count} skills`,
    args: [linter, '--no-cache'],
    cwd: generateRepo(join(scratch, `scale-${count}`), count),
    ok: [0],
  }))
  return table('Generated, --no-cache', measure(subjects, scratch, 3), [0])
}
