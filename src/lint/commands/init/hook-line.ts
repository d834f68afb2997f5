// The line of a hook that starts the installed linter, and how an older one of ours is brought up to date.
import {existsSync} from 'node:fs'
import {join} from 'node:path'
import {lintStagedHasWork} from '../lint-staged.ts'
import {commandLine, enter, type PackageManager} from './command-line.ts'

/** Where a hook finds the linter. */
export interface Installed {
  top: string
  packageFolder: string
  manager: PackageManager
}

/** A package manager takes several times as long to start as the linter does, so the hook does without it where it can. */
function searchPath({top, packageFolder, manager}: Installed): string | undefined {
  const hasFolder = [packageFolder, ''].some((folder) => existsSync(join(top, folder, 'node_modules/.bin')))
  if (manager.mayUsePlugAndPlay && !hasFolder) return undefined
  // A workspace keeps the programs of its packages at its top.
  const atTop = packageFolder && `${packageFolder.replace(/[^/]+/g, '..')}/node_modules/.bin:`
  return `PATH="node_modules/.bin:${atTop}$PATH"`
}

/** With `lintStaged`, the linter says by its exit code whether that has any work, and is run again after it. */
export function hookLine(installed: Installed, flags: string, lintStaged: boolean): string {
  const {packageFolder, manager} = installed
  const path = searchPath(installed)
  const run = (command: string): string => (path ? command : `${manager.exec} ${command}`)
  const lint = run(`fable-lint ${flags}`)
  const line = lintStaged
    ? `${lint} --before-lint-staged || { [ $? = ${lintStagedHasWork} ] && ${run('lint-staged --quiet')} && ${lint}; }`
    : lint
  const steps = [packageFolder && enter(packageFolder), path, line].filter(Boolean)
  return steps.length > 1 || lintStaged ? `(${steps.join(' && ')})` : line
}

/** Whether a line is one that `hookLine` writes. It cannot end the script with success, or change its folder. */
export function isHookLine(line: string): boolean {
  const inFolder = String.raw`(?:cd (?:[^\s';&|()]|'[^']*'|\\')+ && )?(?:PATH="[\w./:]+\$PATH" && )?`
  const command = String.raw`[\w -]+`
  const second = String.raw`(?: \|\| \{ \[ \$\? = \d \] && ${command} && ${command}; \})?`
  return new RegExp(String.raw`^\(${inFolder}${command}${second}\)$`).test(line)
}

/** Replaces the lines that an earlier release wrote, which went through the package manager. Their flags stay. */
export function withCurrentLine(hook: Buffer, installed: Installed): Buffer {
  const {manager, packageFolder} = installed
  const lines = hook.toString('latin1').split(/(?<=\n)/)
  const asWritten = (exec: string, command: string): string =>
    Buffer.from(commandLine({...manager, exec}, packageFolder, command)).toString('latin1')
  const commandOf = (line = ''): string => line.replace(/(?: \|\| exit)?(?: #)?\r?\n?$/, '')
  // The first release knew only npm.
  const isOurs = (line: string | undefined, command: string): boolean =>
    [manager.exec, 'npx --no --'].some((exec) => commandOf(line) === asWritten(exec, command))
  for (const flags of ['--staged --new', '--staged']) {
    const at = lines.findIndex((line) => isOurs(line, `fable-lint ${flags}`))
    if (at < 0) continue
    const hasLintStaged = ['lint-staged', 'lint-staged --quiet'].some((command) => isOurs(lines[at - 1], command))
    const old = lines[at] as string
    const line =
      Buffer.from(hookLine(installed, flags, hasLintStaged)).toString('latin1') + old.slice(commandOf(old).length)
    lines.splice(hasLintStaged ? at - 1 : at, hasLintStaged ? 2 : 1, line)
  }
  return Buffer.from(lines.join(''), 'latin1')
}
