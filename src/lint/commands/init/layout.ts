import {existsSync} from 'node:fs'
import {join, posix, resolve} from 'node:path'
import {textAt} from '../../../shared/json.ts'
import {repoPath} from '../../engine/project.ts'
import {askGit, type Repository} from '../../source/git.ts'
import {lintLine, type PackageManager} from './command-line.ts'
import {adviceForManager} from './managers.ts'
import {rangeOf, readManifest, runByInstall, scriptsOf} from './manifest.ts'
import {hasPlainHook, plainHome, plainInstallScript} from './plain-hook.ts'
import {readBytes} from './plan.ts'

/** How the hooks are, or will be, set up. Folders are given from the top of the repository. */
export interface Layout {
  /** Without husky, git is pointed at a committed folder of plain scripts. */
  usesHusky: boolean
  packageFolder: string
  home: string
  /** Without husky, or before its version 9, git runs the hooks itself, so they need a shebang and the executable bit. */
  runByGit: boolean
  /** Whether an install already switches the hooks on. */
  inInstall: boolean
  hasHooksPath: boolean
  /** Whether git runs these hooks in this checkout now. */
  isOn: boolean
}

/** The hooks that husky 9 passes on. Git has more. */
export const huskyHooks = [
  'applypatch-msg',
  'commit-msg',
  'post-applypatch',
  'post-checkout',
  'post-commit',
  'post-merge',
  'post-rewrite',
  'pre-applypatch',
  'pre-auto-gc',
  'pre-commit',
  'pre-merge-commit',
  'pre-push',
  'pre-rebase',
  'prepare-commit-msg',
]

/** `husky`, `is-ci || npx husky install` or `cd .. && husky 'my app/.husky'`, with the folder if one is given. */
const huskyCall =
  /(?:^|[;&|(])\s*(?:(?:npx|pnpm|yarn|bunx)(?: exec| -[\w-]+)* )?husky(?:@\S+)?(?! +(?:init|add|set|uninstall)\b)(?: +install)?(?: +('.*?'(?:\\''.*?')*|".*?"|[\w.@][\w./@+=:,%-]*(?![>\w])))?(?=$|[\s;&|)])/m
const huskyImport = /(?:from |import\(|require\()['"]husky['"]/
const installsHooks = /hookspath|\.git\/hooks|['"]\.git['"], *['"]hooks/i

export function adviceForScript(reason: string, hook: string, line: string): string {
  return `${reason}, so your hooks were left alone. Add this near the top of ${hook}: ${line} || exit`
}

/** A folder such as .githooks or tools/git-hooks, which people switch on by hand or with a setup script. */
function otherHookFolder(top: string, home: string | undefined): string | undefined {
  const patterns = ['*hooks', '*/*hooks', '.husky', '*/.husky'].map((folder) => `:(glob)${folder}/*`)
  return askGit(top, ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--', ...patterns])
    ?.split('\0')
    .filter((path) => huskyHooks.includes(posix.basename(path)))
    .map((path) => posix.dirname(path))
    .find((folder) => folder !== home)
}

function huskyVersion(folders: string[]): number | undefined {
  const versions = folders.flatMap((folder) => [
    rangeOf(readManifest(folder), 'husky'),
    textAt(readManifest(join(folder, 'node_modules/husky')), 'version'),
  ])
  const major = versions.map((version) => /\d+/.exec(version ?? '')?.[0]).find(Boolean)
  return major === undefined ? undefined : Number(major)
}

/** Finds where the hooks go. Where ours would displace other hooks, returns what to tell the user instead. */
export function findLayout({folder, top}: Repository, manager: PackageManager | undefined): Layout | string {
  const packageFolder = repoPath(top, folder) ?? ''
  const folders = [...new Set([folder, top])]
  const hooksPath = askGit(folder, ['config', '--path', 'core.hooksPath'])
  const hasHooksPath = hooksPath !== undefined
  const line = lintLine(manager, packageFolder)
  const leave = (reason: string, hook = 'your pre-commit hook'): string => adviceForScript(reason, hook, line)

  const advice = adviceForManager(folders, hasHooksPath, line)
  if (advice) return advice
  const version = huskyVersion(folders)
  if (version !== undefined && version < 5)
    return `Your hooks are managed by husky ${version}, and were left alone. Add this to its pre-commit command: ${line}`

  const scripts = folders.flatMap((each) => scriptsOf(readManifest(each)))
  const installed = folders.flatMap(runByInstall)
  const plain = {
    usesHusky: false,
    packageFolder,
    home: plainHome,
    runByGit: true,
    inInstall: installed.some((text) => text.includes(plainInstallScript)),
    hasHooksPath,
    isOn: hasHooksPath,
  }
  // Our setting outlasts our hook where that was never committed, or on a branch without it.
  const isOurs = hasPlainHook(top) || (hooksPath === plainHome && !existsSync(join(top, plainHome, 'pre-commit')))
  if (isOurs && (!hasHooksPath || hooksPath === plainHome)) return plain

  const call = scripts.map((script) => huskyCall.exec(script)).find(Boolean)
  const named = call?.[1]?.replace(/^['"]|['"]$/g, '').replaceAll("'\\''", "'")
  const configured = hasHooksPath ? repoPath(top, resolve(top, hooksPath)) : undefined
  const throughShims = configured?.endsWith('/_') ?? false
  const configuredHome = configured?.replace(/\/_$/, '')
  const usual = packageFolder && !call && !existsSync(join(top, '.husky')) ? `${packageFolder}/.husky` : '.husky'
  const home = named ? repoPath(top, resolve(top, named)) : call ? usual : (configuredHome ?? usual)
  if (!home) return leave(`husky is given the folder ${named}`)

  const shim = readBytes(top, `${home}/_/pre-commit`)?.toString()
  const hasShim = shim?.includes('/h"') ?? false
  if (hasHooksPath) {
    const looksLikeHusky = throughShims
      ? hasShim || (shim === undefined && /husky/.test(home))
      : version !== undefined && (Boolean(call) || posix.basename(home) === '.husky')
    if (configuredHome !== home || !(looksLikeHusky || (call && shim === undefined)))
      return leave(
        `core.hooksPath is ${hooksPath || 'empty'}`,
        `the executable script ${posix.join(hooksPath, 'pre-commit')}`,
      )
  }

  if ([...scripts, ...installed].some((text) => installsHooks.test(text)))
    return leave('A script in package.json sets up git hooks')
  const inInstall = installed.some((text) => huskyCall.test(text) || huskyImport.test(text))
  const isDeclared = folders.some((each) => rangeOf(readManifest(each), 'husky') !== undefined)
  const usesHusky = isDeclared || Boolean(call) || inInstall || hasHooksPath || existsSync(join(top, home))
  const other = hasHooksPath || inInstall ? undefined : otherHookFolder(top, usesHusky ? home : undefined)
  if (other) return leave(`${other} holds git hooks`, `the executable script ${other}/pre-commit`)
  if (!usesHusky) return plain

  // husky does nothing, and still succeeds, unless it is run at the top of the repository.
  const startsAtTop = runByInstall(top).some((text) => huskyCall.test(text) || huskyImport.test(text))
  if (inInstall && !hasHooksPath && !startsAtTop && !installed.some((text) => /\bcd |chdir/.test(text)))
    return leave('package.json runs husky below the top of the repository, where it installs nothing')

  const isOld = version === undefined ? /husky +install/.test(call?.[0] ?? '') : version < 9
  const isOn = hasHooksPath && (!throughShims || hasShim)
  const runByGit = isOld || (hasHooksPath && !throughShims)
  return {usesHusky, packageFolder, home, runByGit, inInstall, hasHooksPath, isOn}
}
