import type {Rule} from '../../rule.ts'
import type {Accepted} from '../config/baseline-file.ts'
import type {Config} from '../config/schema.ts'
import type {ParserName} from '../facts/markdown.ts'
import type {Release} from '../model/model.ts'
import {startNoting} from '../model/reads.ts'
import type {Source} from '../source/source.ts'
import type {Cache, Caches} from './cache.ts'

export interface LoadOptions {
  parser?: ParserName
  cache?: Caches
  progress?(done: number, total: number): void
}

/** All that one run goes by. */
export interface Job extends LoadOptions {
  source: Source
  config: Config
  configPath: string
  /** The config as it is written. Absent where there is no file. */
  configText?: string
  rules: Rule[]
  /** The config's plugins were left unloaded, so it may name rules that are not here. */
  withoutPlugins?: boolean
  baseline?: Accepted[]
  release?: Release
  /** The run decides whether a change may go in, as under `--staged`, `--since` and `--new`. */
  guardsChange?: boolean
  /** Gives every skill to every host of the config, whether or not the repo ships it there. */
  everyHost?: boolean
  /** Runs these rules alone, or all of them, opt-in or not. */
  asked?: string[] | 'all'
}

export const configName = 'fable-lint.json'

/** The cache for a run of these rules. The levels in the config change no rule's reports, so they are no part of its name. */
export function cacheFor(
  {cache, parser, config, configPath, source, everyHost}: Job,
  rules: Rule[],
): Cache | undefined {
  if (cache) startNoting()
  const {rules: levels, overrides, ...rest} = config
  return cache?.open(
    JSON.stringify([parser, rest, configPath, !!source.sparse, everyHost, rules.map(({name}) => name)]),
  )
}
