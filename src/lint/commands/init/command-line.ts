// How the repository's own package manager runs, installs and adds a package.
import {existsSync} from 'node:fs'
import {join} from 'node:path'
import {detect} from 'package-manager-detector/detect'
import {shellQuote} from '../../../shared/shell-quote.ts'
import {readBytes} from './plan.ts'

export interface PackageManager {
  /** Runs an installed program, prints nothing of its own, and never downloads one of that name. */
  exec: string
  /** The same, as a person would type it. */
  typed: string
  install: string
  installFromLockfile: string
  add: string
  /** The scripts that it runs when it installs a checkout, and not when the package is installed as a dependency. */
  checkoutScripts: string[]
  /** The step of a GitHub workflow that provides it. */
  setupStep?: string
  /** It may keep no node_modules folder, and then only it can start a program. */
  mayUsePlugAndPlay?: true
}

const yarn = {typed: 'yarn', install: 'yarn install', add: 'yarn add -D', setupStep: 'run: corepack enable'}
const npm: PackageManager = {
  exec: 'npx --no --',
  typed: 'npx',
  install: 'npm install',
  installFromLockfile: 'npm ci',
  add: 'npm install -D',
  checkoutScripts: ['prepare', 'postprepare'],
}

const packageManagers: Record<string, PackageManager> = {
  npm,
  pnpm: {
    exec: 'pnpm exec',
    typed: 'pnpm exec',
    install: 'pnpm install',
    installFromLockfile: 'pnpm install --frozen-lockfile',
    add: 'pnpm add -D',
    checkoutScripts: ['prepare'],
    setupStep: 'run: corepack enable',
  },
  bun: {
    exec: 'bun x --no-install',
    typed: 'bun run',
    install: 'bun install',
    installFromLockfile: 'bun install --frozen-lockfile',
    add: 'bun add -D',
    checkoutScripts: ['prepare', 'postprepare'],
    setupStep: 'uses: oven-sh/setup-bun@v2',
  },
  yarn: {
    ...yarn,
    exec: 'yarn --silent run',
    installFromLockfile: 'yarn install --frozen-lockfile',
    checkoutScripts: ['prepare'],
  },
  'yarn@berry': {
    ...yarn,
    exec: 'yarn run',
    installFromLockfile: 'yarn install --immutable',
    checkoutScripts: [],
    mayUsePlugAndPlay: true,
  },
}

/** Without a `packageManager` field, only the settings file or the lockfile's format tells Yarn 2 and later from Yarn 1. */
function hasModernYarn(folder: string): boolean {
  return existsSync(join(folder, '.yarnrc.yml')) || Boolean(readBytes(folder, 'yarn.lock')?.includes('\n__metadata:'))
}

/** Nothing for a folder with no package.json. */
export async function findPackageManager(root: string, top: string): Promise<PackageManager | undefined> {
  if (!existsSync(join(root, 'package.json'))) return undefined
  const found = await detect({cwd: root, stopDir: top})
  if (found?.name === 'yarn' && [root, top].some(hasModernYarn)) return packageManagers['yarn@berry']
  return (found && (packageManagers[found.agent] ?? packageManagers[found.name])) ?? npm
}

/** The linter's command, for a hint. */
export function typedCommand(manager: PackageManager | undefined): string {
  return manager ? `${manager.typed} fable-lint` : 'fable-lint'
}

/** How a hook runs an installed program. Git starts a hook at the top of the repository. */
export function commandLine(manager: PackageManager | undefined, packageFolder: string, command: string): string {
  const line = manager ? `${manager.exec} ${command}` : command
  return packageFolder ? `(${enter(packageFolder)} && ${line})` : line
}

/** The line that judges a commit. */
export function lintLine(manager: PackageManager | undefined, packageFolder: string): string {
  return commandLine(manager, packageFolder, 'fable-lint --staged --new')
}

export function enter(folder: string): string {
  return `cd ${shellQuote(folder.startsWith('-') ? `./${folder}` : folder)}`
}
