// What both bundles of the command do around it.
import {join} from 'node:path'
import {rules} from '../rules/index.ts'
import type {Command} from './lint/commands/command.ts'
import {explainError} from './lint/engine/crash.ts'
import {runProgram} from './shared/run-program.ts'

/** Filled in by the bundler. */
declare const BUILD: {version: string; build: string}
/** Handed in by tools/launcher.cjs. */
declare const importModule: (url: string) => Promise<unknown>

const packageRoot = join(__filename, '../../..')

export function start(command: Command): Promise<void> {
  return runProgram(
    'fable-lint',
    () => command(process.argv.slice(2), {rules, importModule, packageRoot, ...BUILD}),
    (error) => explainError(error, rules),
  )
}
