import {accessSync, constants, existsSync, lstatSync, readdirSync} from 'node:fs'
import {join, resolve} from 'node:path'
import {askGit, type Repository} from '../../source/git.ts'
import {withLf} from '../../source/line-endings.ts'
import {commandLine, enter, lintLine, type PackageManager} from './command-line.ts'
import {hookLine, withCurrentLine} from './hook-line.ts'
import {addCommands, openingOf, whyNotEditable} from './hook-script.ts'
import {adviceForScript, findLayout, huskyHooks, type Layout} from './layout.ts'
import {rangeOf, readManifest} from './manifest.ts'
import {isPlainHook, linterSetting, plainAttributes, plainHeader, standaloneLint} from './plain-hook.ts'
import {type Plan, readBytes} from './plan.ts'

/** The rest of githooks(5). */
const otherHooks = [
  'fsmonitor-watchman',
  'p4-changelist',
  'p4-post-changelist',
  'p4-pre-submit',
  'p4-prepare-changelist',
  'post-index-change',
  'post-receive',
  'post-update',
  'pre-receive',
  'proc-receive',
  'push-to-checkout',
  'reference-transaction',
  'sendemail-validate',
  'update',
]

/** A merge with no conflict runs the second, and not the first. */
const lintHooks = ['pre-commit', 'pre-merge-commit']

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK)
    return true
  } catch {
    return false
  }
}

function isCommittedExecutable(top: string, path: string): boolean {
  return isExecutable(join(top, path)) && !askGit(top, ['ls-files', '--stage', '--', path])?.startsWith('100644')
}

/** The hooks in .git/hooks that git runs today, and stops running once core.hooksPath is set. */
function ownHooks({folder, gitFolder}: Repository): string[] {
  const own = join(resolve(folder, askGit(folder, ['rev-parse', '--git-common-dir']) ?? gitFolder), 'hooks')
  if (!existsSync(own)) return []
  const known = [...huskyHooks, ...otherHooks]
  return readdirSync(own).filter((name) => known.includes(name) && isExecutable(join(own, name)))
}

/** Why not every call can be passed on to these hooks, if it cannot. */
function whyNotForwardable({top}: Repository, {home, usesHusky}: Layout, own: string[]): string | undefined {
  if (own.length === 0) return undefined
  const lost = own.find((name) => !huskyHooks.includes(name))
  if (lost) return `${usesHusky ? 'husky' : `A hook in ${home}`} would stop .git/hooks/${lost} from running`
  const isTaken = (name: string): boolean =>
    Boolean(lstatSync(join(top, home, name), {throwIfNoEntry: false})) &&
    !forwards(readBytes(top, `${home}/${name}`), name)
  const twice = own.find((name) => !lintHooks.includes(name) && isTaken(name))
  if (twice) return `Both .git/hooks and ${home} have a ${twice} hook`
  const worktrees = askGit(top, ['worktree', 'list', '--porcelain'])?.match(/^worktree /gm) ?? []
  if (worktrees.length > 1) return 'Setting core.hooksPath would switch .git/hooks off in the other work trees'
  return undefined
}

function forwards(hook: Buffer | undefined, name: string): boolean {
  return hook?.includes(`/hooks/${name}"`) ?? false
}

function forwardTo(name: string): string {
  const own = `"$(git rev-parse --git-common-dir)/hooks/${name}"`
  return `if [ -x ${own} ]; then ${own} "$@"; fi`
}

/** Why a hook is not ours to edit, or would not run afterwards. */
function whyNotWirable(top: string, {home, runByGit}: Layout, name: string): string | undefined {
  const folder = lstatSync(join(top, home), {throwIfNoEntry: false})
  if (folder && !folder.isDirectory()) return `${home} is a link or a file`
  const path = `${home}/${name}`
  const stats = lstatSync(join(top, path), {throwIfNoEntry: false})
  if (!stats) return undefined
  if (!stats.isFile()) return `${path} is a link or a folder`
  // What a checkout has done to a hook of ours is undone.
  if (isPlainHook(readBytes(top, path))) return undefined
  if (runByGit && !isExecutable(join(top, path))) return `${path} is not executable, and git skips it until it is`
  const reason = whyNotEditable(readBytes(top, path) as Buffer, runByGit)
  return reason && `${path} ${reason}`
}

/** The command by which the hook already lints this folder on every commit, whoever wrote it. */
function presentLint(hook: Buffer, {packageFolder, runByGit}: Layout): string | undefined {
  const isForFolder = (command: string): boolean =>
    packageFolder ? command.startsWith(`(${enter(packageFolder)} && `) : !/^(?:echo|\(cd )/.test(command)
  return openingOf(hook, runByGit).commands.find(
    (command) => isForFolder(command) && /fable-lint\S* .*--staged/.test(command),
  )
}

function missingCommands(
  plan: Plan,
  name: string,
  hook: Buffer,
  top: string,
  layout: Layout,
  {manager, runner}: Record<'manager' | 'runner', PackageManager | undefined>,
): string[] {
  const {packageFolder, home} = layout
  const missing: string[] = []
  const hasLintStaged = rangeOf(readManifest(join(top, packageFolder)), 'lint-staged') !== undefined
  const lacksLintStaged = name === 'pre-commit' && hasLintStaged && !/^[^#\n]*lint-staged/m.test(hook.toString())
  const present = presentLint(hook, layout)
  if (runner && !present && !hook.includes(linterSetting))
    return [hookLine({top, packageFolder, manager: runner}, '--staged --new', lacksLintStaged)]
  if (lacksLintStaged) missing.push(commandLine(manager, packageFolder, 'lint-staged --quiet'))
  if (present && !present.includes('--new'))
    plan.notes.push(
      `${home}/${name} refuses a commit over old errors too. To refuse only new ones, add --new after --staged.`,
    )
  const standalone = standaloneLint(packageFolder)
  const hasStandalone = hook
    .toString()
    .replace(/(?: #)?\r\n/g, '\n')
    .includes(standalone.slice(0, standalone.indexOf(linterSetting)))
  if (!present && !hasStandalone)
    missing.push(runner ? hookLine({top, packageFolder, manager: runner}, '--staged --new', false) : standalone)
  return missing
}

/** A planned hook. `init` does not switch it on where that would stop a hook that runs today. */
export interface Hook {
  layout: Layout
  maySwitchOn: boolean
}

/**
 * Plans the hook, or notes the line that the user has to add and returns nothing. `runner` is the package manager, if the
 * linter is among its packages.
 */
export function planHooks(
  plan: Plan,
  repository: Repository,
  manager: PackageManager | undefined,
  runner: PackageManager | undefined,
): Hook | undefined {
  const {top} = repository
  const layout = findLayout(repository, manager)
  if (typeof layout === 'string') {
    plan.notes.push(layout)
    return undefined
  }
  const {home, runByGit, packageFolder, usesHusky} = layout
  const leave = (reason: string, hook: string): undefined => {
    plan.notes.push(adviceForScript(reason, hook, lintLine(manager, packageFolder)))
  }
  const unwirable = whyNotWirable(top, layout, 'pre-commit')
  if (unwirable) return leave(unwirable, 'the shell script that runs before a commit')
  const own = layout.hasHooksPath ? [] : ownHooks(repository)
  const unforwardable = whyNotForwardable(repository, layout, own)
  if (unforwardable && !layout.inInstall) return leave(unforwardable, 'the executable script .git/hooks/pre-commit')
  if (unforwardable) plan.notes.push(`${unforwardable}, so the hook stays off until your next install.`)

  const forwarded = unforwardable ? [] : own
  const shebang = usesHusky ? '#!/usr/bin/env sh\n' : plainHeader
  for (const name of new Set([...forwarded, ...lintHooks])) {
    const reason = lintHooks.includes(name) && whyNotWirable(top, layout, name)
    if (reason) {
      plan.notes.push(
        `${reason}, so it was left alone. To check merges, add this to it: ${lintLine(manager, packageFolder)}`,
      )
      continue
    }
    const path = `${home}/${name}`
    const existing = readBytes(top, path)
    const isOurs = runByGit && (!existing || isPlainHook(existing))
    const found = existing ? (isOurs ? withLf(existing) : existing) : Buffer.from(isOurs ? `${shebang}set -e\n` : '')
    const hook = runner ? withCurrentLine(found, {top, packageFolder, manager: runner}) : found
    const commands = lintHooks.includes(name) ? missingCommands(plan, name, hook, top, layout, {manager, runner}) : []
    if (forwarded.includes(name) && !forwards(hook, name)) commands.push(forwardTo(name))
    const content = commands.length > 0 ? addCommands(hook, runByGit, commands) : hook
    const isSound = existing?.equals(content) && (!isOurs || isCommittedExecutable(top, path))
    if (!isSound) plan.files.push({root: top, path, content, executable: isOurs || undefined})
  }
  if (!usesHusky && !existsSync(join(top, home, '.gitattributes')))
    plan.files.push({root: top, path: `${home}/.gitattributes`, content: plainAttributes})
  return {layout, maySwitchOn: !unforwardable}
}
