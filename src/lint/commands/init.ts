import {existsSync, readdirSync, readFileSync} from 'node:fs'
import {join, resolve} from 'node:path'
import {applyEdits, modify} from 'jsonc-parser'
import {parseFlags} from '../../text/flags.ts'
import {isObject, textAt, valueAt} from '../../text/json.ts'
import {shellQuote} from '../../text/shell-quote.ts'
import {plural, printable} from '../../text/terminal.ts'
import {messageOf, UsageError} from '../../text/usage-error.ts'
import {configName} from '../engine.ts'
import {withLineEndingsOf} from '../model/drift.ts'
import {repoPath} from '../project.ts'
import {resultOf} from '../result.ts'
import {openSession} from '../session.ts'
import {askGit, type Repository} from '../source/git.ts'
import {writablePath, writeInside} from '../source/write.ts'
import {type Command, jobOptions, projectFlags, say} from './command.ts'
import {formatConfig, proposeConfig} from './propose-config.ts'
import {workflow} from './workflow.ts'

/** Files to write, each with the folder that it may not leave, and what is left for the user to do. */
interface Plan {
  files: {root: string; path: string; content: string}[]
  notes: string[]
}

const fixTask = 'fable-lint --fix-only'

function read(root: string, path: string): string | undefined {
  return existsSync(join(root, path)) ? readFileSync(join(root, path), 'utf8') : undefined
}

/** Edits package.json in place, so that its order, indentation and line endings stay. */
function packageEditor(root: string): {data: unknown; set(keys: string[], value: unknown): void; text(): string} {
  const original = read(root, 'package.json') ?? '{\n  "private": true\n}\n'
  const bom = original.startsWith('\uFEFF') ? '\uFEFF' : ''
  let text = original.slice(bom.length)
  let data: unknown
  try {
    data = JSON.parse(text)
  } catch (error) {
    throw new UsageError(`package.json is not valid JSON: ${messageOf(error)}`)
  }
  const indent = /^[ \t]+/m.exec(text)?.[0] ?? '  '
  const formattingOptions = {insertSpaces: indent[0] === ' ', tabSize: indent.length}
  return {
    data,
    set(keys, value) {
      text = applyEdits(text, modify(text, keys, value, {formattingOptions}))
    },
    text: () => bom + text,
  }
}

/** Returns the command that `prepare` has to run, or nothing where another tool owns the hooks. */
function planHook(plan: Plan, {folder, top, gitFolder}: Repository): string | undefined {
  const below = repoPath(top, folder) ?? ''
  const inPackage = (command: string): string =>
    below ? `(cd ${shellQuote(below)} && npx --no -- ${command})` : `npx --no -- ${command}`
  const hooksPath = askGit(folder, ['config', 'core.hooksPath'])
  const manager = ['lefthook.yml', '.lefthook.yml', 'lefthook.yaml', '.pre-commit-config.yaml'].find((name) =>
    existsSync(join(top, name)),
  )
  if (manager || (hooksPath && !/\.husky(\/_)?\/?$/.test(hooksPath))) {
    plan.notes.push(
      `Your hooks are managed by ${manager ?? hooksPath}, and were left alone. Add this to pre-commit there: ${inPackage('fable-lint --staged')}`,
    )
    return undefined
  }
  const home =
    hooksPath?.replace(/\/_\/?$/, '') ?? (below && !existsSync(join(top, '.husky')) ? `${below}/.husky` : '.husky')
  const husky = repoPath(top, resolve(top, home)) ?? '.husky'
  // husky takes over core.hooksPath, which would silence the hooks in git's own folder.
  const own = join(resolve(folder, askGit(folder, ['rev-parse', '--git-common-dir']) ?? gitFolder), 'hooks')
  const active = hooksPath || !existsSync(own) ? [] : readdirSync(own).filter((name) => !name.includes('.'))
  for (const name of new Set([...active, 'pre-commit'])) {
    const path = `${husky}/${name}`
    const before = read(top, path) ?? ''
    const lines: string[] = []
    if (active.includes(name) && !before.includes(`/hooks/${name}"`)) {
      lines.push(`own="$(git rev-parse --git-common-dir)/hooks/${name}"`, 'if [ -x "$own" ]; then "$own" "$@"; fi')
    }
    const has = (pattern: RegExp): boolean =>
      before.split('\n').some((line) => !/^\s*#/.test(line) && pattern.test(line))
    if (name === 'pre-commit' && !has(/lint-staged/)) lines.push(inPackage('lint-staged'))
    if (name === 'pre-commit' && !has(/fable-lint.* --staged/)) lines.push(inPackage('fable-lint --staged'))
    if (lines.length === 0) continue
    // Lines after a closing `exit` or `exec` would never run.
    const [, body = before, closing = ''] = /^(.*\n|)((?:exit|exec)\b[^\n]*\n*)$/s.exec(before) ?? []
    plan.files.push({
      root: top,
      path,
      content: `${body}${body && !body.endsWith('\n') ? '\n' : ''}${withLineEndingsOf(before, `${lines.join('\n')}\n`)}${closing}`,
    })
  }
  const up = below.replace(/[^/]+/g, '..')
  return below ? `cd ${up} && husky ${shellQuote(husky)}` : husky === '.husky' ? 'husky' : `husky ${shellQuote(husky)}`
}

function planPackage(plan: Plan, root: string, prepare: string | undefined): void {
  const editor = packageEditor(root)
  const script = (name: string): string | undefined => textAt(editor.data, 'scripts', name)
  const append = (name: string, command: string, present: string): void => {
    if (!script(name)?.includes(present))
      editor.set(['scripts', name], script(name) ? `${script(name)} && ${command}` : command)
  }
  append('release:validate', 'fable-lint release', 'fable-lint')
  const installed = (name: string): boolean =>
    ['dependencies', 'devDependencies'].some((key) => valueAt(editor.data, key, name))
  if (prepare) {
    append('prepare', prepare, 'husky')
    for (const [name, range] of Object.entries({husky: '^9.1.7', 'lint-staged': '^16.4.0'})) {
      if (!installed(name)) editor.set(['devDependencies', name], range)
    }
    const elsewhere = readdirSync(root).find((name) => /^(\.lintstagedrc|lint-staged\.config\.)/.test(name))
    const tasks = valueAt(editor.data, 'lint-staged')
    const glob = ['*.{md,sh}', '**/*.{md,sh}'].find((pattern) => !isObject(tasks) || !(pattern in tasks)) as string
    if (elsewhere && !read(root, elsewhere)?.includes('fable-lint'))
      plan.notes.push(`To have staged files fixed, add the task "${fixTask}" to ${elsewhere}.`)
    else if (!elsewhere && !JSON.stringify(tasks ?? '').includes('fable-lint'))
      editor.set(['lint-staged', glob], fixTask)
  }
  if (editor.text() !== read(root, 'package.json')) {
    plan.files.push({root, path: 'package.json', content: editor.text()})
    if (prepare) plan.notes.push('Run `npm install` to switch the hook on.')
  }
  if (!installed('fable-lint') && textAt(editor.data, 'name') !== 'fable-lint') {
    plan.notes.push('The hook needs fable-lint as a dev dependency: npm install --save-dev TARBALL_OR_GIT_URL')
  }
}

export const init: Command = async (args, tool) => {
  const {flags, words} = parseFlags(args, {...projectFlags, 'dry-run': {type: 'boolean'}, ci: {type: 'boolean'}})
  const session = await openSession(process.cwd(), words, tool.rules, {
    ...jobOptions(flags, tool),
    cacheKey: undefined,
    assumeCommitted: true,
  })
  const {root, repository} = session.project
  const plan: Plan = {files: [], notes: []}
  if (!existsSync(join(root, configName)))
    plan.files.push({root, path: configName, content: formatConfig(proposeConfig(session.repo))})
  if (!repository) plan.notes.push('This is not a git repository, so no hook was added.')
  planPackage(plan, root, repository && planHook(plan, repository))
  if (repository && askGit(root, ['check-ignore', 'node_modules/']) === undefined) {
    const before = read(root, '.gitignore') ?? ''
    plan.files.push({
      root,
      path: '.gitignore',
      content: `${before}${before && !before.endsWith('\n') ? '\n' : ''}node_modules/\n`,
    })
  }

  const [top, workflowPath] = [repository?.top ?? root, '.github/workflows/fable-lint.yml']
  if (flags.ci && read(top, workflowPath) === undefined)
    plan.files.push({root: top, path: workflowPath, content: workflow(repoPath(top, root) ?? '')})
  for (const file of plan.files) writablePath(file.root, file.path)
  for (const {root: folder, path, content} of plan.files) {
    const verb = existsSync(join(folder, path)) ? 'update' : 'create'
    if (flags['dry-run'])
      process.stdout.write(printable(`Would ${verb} ${path}:\n${content.replace(/^(?=.)/gm, '    ')}\n`, true))
    else {
      writeInside(folder, path, content)
      say(`${verb === 'update' ? 'Updated' : 'Created'} ${path}`)
    }
  }
  if (plan.files.length === 0) say('Already set up: nothing to change.')
  const {errors} = resultOf(session).summary
  if (errors > 0)
    plan.notes.push(
      `The hook would refuse commits over ${plural(errors, 'error')} today. See them with \`npx fable-lint\`, or accept them with \`npx fable-lint baseline\`.`,
    )
  for (const note of plan.notes) say(note)
  return 0
}
