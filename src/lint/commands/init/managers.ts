import {existsSync} from 'node:fs'
import {join} from 'node:path'
import {valueAt} from '../../../shared/json.ts'
import {shellQuote} from '../../../shared/shell-quote.ts'
import {rangeOf, readManifest} from './manifest.ts'

/** A tool that installs git hooks, and whose hooks husky would switch off. Any one sign shows that it is in use. */
interface Manager {
  name: string
  files?: string[]
  /** Keys of package.json. */
  keys?: string[]
  packages?: string[]
  /** It refuses to install where `core.hooksPath` is set, so its config then says nothing about what runs. */
  needsDefaultPath?: boolean
  /** Where the line goes, and in what form. */
  advice(line: string): string
}

const names = (stems: string[], endings: string[]): string[] =>
  stems.flatMap((stem) => endings.map((ending) => stem + ending))

const inCommand = (line: string): string => `to the start of its pre-commit command, joined with &&: ${line}`

const managers: Manager[] = [
  {
    name: 'lefthook',
    files: names(names(['lefthook', '.lefthook', '.config/lefthook'], ['', '-local']), [
      '.yml',
      '.yaml',
      '.toml',
      '.json',
      '.jsonc',
    ]),
    packages: ['lefthook', '@evilmartians/lefthook', '@evilmartians/lefthook-installer', '@arkweid/lefthook'],
    advice: (line) => `as the "run" of a command under pre-commit: ${line}`,
  },
  {
    name: 'pre-commit',
    files: ['.pre-commit-config.yaml', '.pre-commit-config.yml', 'prek.toml'],
    needsDefaultPath: true,
    advice(line) {
      // The names of the files tell a commit from `--all-files`.
      const entry = JSON.stringify(`sh -c ${shellQuote(line.replace('--new', '--new --pre-commit "$@"'))} --`)
      const hook = `id: fable-lint, name: fable-lint, entry: ${entry}, language: system, require_serial: true, always_run: true`
      return `under repos: - {repo: local, hooks: [{${hook}}]}`
    },
  },
  {
    name: 'simple-git-hooks',
    files: names(['.simple-git-hooks', 'simple-git-hooks'], ['.json', '.js', '.cjs', '.mjs']),
    keys: ['simple-git-hooks'],
    packages: ['simple-git-hooks'],
    advice: (line) =>
      `to the start of its pre-commit command, joined with &&, then run simple-git-hooks again: ${line}`,
  },
  {
    name: 'husky 4',
    files: [
      ...names(['.huskyrc'], ['', '.json', '.yaml', '.yml', '.js', '.cjs']),
      'husky.config.js',
      'husky.config.cjs',
    ],
    keys: ['husky'],
    needsDefaultPath: true,
    advice: inCommand,
  },
  {name: 'yorkie', keys: ['gitHooks'], packages: ['yorkie'], advice: inCommand},
  {name: 'ghooks', packages: ['ghooks'], advice: inCommand},
  {
    name: 'the pre-commit package',
    packages: ['pre-commit', '@fastify/pre-commit'],
    advice: (line) => `to a script that it runs: ${line}`,
  },
  {name: 'overcommit', files: ['.overcommit.yml'], advice: (line) => `as a PreCommit hook: ${line}`},
  {name: 'hk', files: ['hk.pkl'], advice: (line) => `as a step of pre-commit: ${line}`},
]

/** What to tell the user, if one of the folders shows a sign of another manager. */
export function adviceForManager(folders: string[], hasHooksPath: boolean, line: string): string | undefined {
  for (const folder of folders) {
    const manifest = readManifest(folder)
    for (const {name, files, keys, packages, needsDefaultPath, advice} of managers) {
      if (needsDefaultPath && hasHooksPath) continue
      const file = files?.find((path) => existsSync(join(folder, path)))
      const declared =
        keys?.some((key) => valueAt(manifest, key) !== undefined) ||
        packages?.some((dependency) => rangeOf(manifest, dependency) !== undefined)
      if (file || declared)
        return `Your hooks are managed by ${file ?? name}, and were left alone. Add this ${advice(line)}`
    }
  }
  return undefined
}
