// Makes git run the hook in this clone, without waiting for an install.
import {spawnSync} from 'node:child_process'
import {realpathSync} from 'node:fs'
import {delimiter, join} from 'node:path'
import {shellQuote} from '../../../shared/shell-quote.ts'
import {askGit, git, type Repository} from '../../source/git.ts'
import type {PackageManager} from './command-line.ts'
import {findLayout, type Layout} from './layout.ts'
import {linterSetting, plainHome, plainInstallScript} from './plain-hook.ts'

/** The command that switches the hook on, when it is run in the package's folder. */
export function switchCommand({packageFolder, home, runByGit, usesHusky}: Layout): string {
  if (!usesHusky) return plainInstallScript
  const command = `husky${runByGit ? ' install' : ''}${home === '.husky' ? '' : ` ${shellQuote(home)}`}`
  return packageFolder ? `cd ${packageFolder.replace(/[^/]+/g, '..')} && ${command}` : command
}

/** Tells the hook where this copy of the linter is. Returns whether that was news. */
export function recordLinter({top}: Repository): boolean {
  const linter = realpathSync(process.argv[1] as string)
  if (askGit(top, ['config', linterSetting]) === linter) return false
  git(top, ['config', linterSetting, linter])
  return true
}

/** Where git takes no notice of the executable bit on disk, only the index can carry it. Returns whether it was staged. */
export function stageAsExecutable({top}: Repository, path: string): boolean {
  const isTracked = Boolean(askGit(top, ['ls-files', '--', path]))
  if (!isTracked && askGit(top, ['config', '--type=bool', 'core.fileMode']) !== 'false') return false
  if (askGit(top, ['ls-files', '--stage', '--', path])?.startsWith('100755')) return false
  git(top, ['update-index', '--add', '--chmod=+x', '--', path])
  return true
}

/** Returns what to tell the user. Only husky is run, and never the repository's own install scripts. */
export function switchOn(repository: Repository, layout: Layout, manager: PackageManager | undefined): string {
  const {folder, top} = repository
  if (layout.usesHusky) {
    const programs = [folder, top].map((each) => join(each, 'node_modules/.bin'))
    const env = {...process.env, PATH: [...programs, process.env.PATH].join(delimiter)}
    spawnSync(switchCommand(layout), {cwd: folder, env, shell: true})
  } else git(top, ['config', 'core.hooksPath', plainHome])

  const after = findLayout(repository, manager)
  if (typeof after !== 'string' && after.isOn) return `Switched the hook on: git now runs ${layout.home}/pre-commit.`
  const install = manager ? `Run \`${manager.add} husky\`` : 'Install husky'
  return `The hook is still off, because husky is missing or did not set it up. ${install}, then run init again.`
}
