import {resolve} from 'node:path'
import {rules as builtIn} from '../rules/index.ts'
import {checkConfig} from './lint/config/parse.ts'
import type {Config} from './lint/config/schema.ts'
import {runInMemory} from './lint/engine/in-memory.ts'
import {countOld, onlyNew, resultWithOld} from './lint/engine/only-new.ts'
import {narrowed, type Result, requireSomethingToLint, resultOf} from './lint/engine/result.ts'
import {withEnds} from './lint/engine/run.ts'
import {openSession, prepare} from './lint/engine/session.ts'
import type {ParserName} from './lint/facts/markdown.ts'
import type {MemoryFiles} from './lint/source/memory.ts'
import type {Rule} from './rule.ts'
import {asOutsideRule} from './rule.ts'

export type {Finding} from './lint/engine/finding.ts'
export type {Config, Result}

export interface LintOptions {
  /** Default: the current folder. */
  cwd?: string
  /** As on the command line. */
  paths?: string[]
  staged?: boolean
  since?: string
  /** Only what the change introduces, against HEAD or `since`. `summary.old` counts the rest. */
  new?: boolean
  /** A config, or the path of one. Default: the project's `fable-lint.json`. */
  config?: Config | string
  /** Lints these files, by path, in place of the disk. */
  files?: MemoryFiles
  /** Runs beside the built-in rules. */
  rules?: Rule[]
  /** False leaves the config's `plugins` unloaded. */
  plugins?: boolean
  parser?: ParserName
}

/** Gives what `--format json` prints, and rejects where the command would exit 2. Writes nothing. */
export async function lint(options: LintOptions = {}): Promise<Result> {
  const {cwd = process.cwd(), paths = [], files, parser, staged, since, plugins} = options
  const rules = [...builtIn, ...(options.rules ?? []).map(asOutsideRule)]
  const config = typeof options.config === 'object' ? checkConfig(options.config) : undefined
  if (files) {
    const run = await runInMemory(files, rules, {config, parser})
    requireSomethingToLint(run, 'the given files')
    return resultOf(narrowed(run, paths))
  }
  const configFile = typeof options.config === 'string' ? resolve(cwd, options.config) : undefined
  const settings = {config, configFile, parser, staged, since, plugins}
  const shown = options.new
    ? await onlyNew(await prepare(cwd, paths, rules, settings), rules, settings)
    : await openSession(cwd, paths, rules, settings)
  return resultWithOld(narrowed(withEnds(shown, shown.job), shown.project.only), countOld(shown))
}
