import {resolve} from 'node:path'
import type {Rule} from '../../rule.ts'
import {type Flags, oneOf} from '../../shared/flags.ts'
import {printable} from '../../shared/terminal.ts'
import type {JobOptions} from '../engine/project.ts'
import {showProgress} from './progress.ts'

/** What the entry point hands to every command. */
export interface Tool {
  rules: Rule[]
  version: string
  /** The folder of the installed package. */
  packageRoot: string
  /** Changes with the code, and so keys the cache. */
  build: string
  /** The bundle cannot import by itself. */
  importModule: JobOptions['importModule']
}

export type Command = (words: string[], tool: Tool) => Promise<number>

export const projectFlags = {
  since: {type: 'string'},
  config: {type: 'string'},
  parser: {type: 'string'},
  rule: {type: 'string', multiple: true},
  'all-rules': {type: 'boolean'},
  'no-cache': {type: 'boolean'},
  'no-plugins': {type: 'boolean'},
} as const

export function jobOptions(flags: Flags<typeof projectFlags>, tool: Tool): JobOptions {
  return {
    since: flags.since,
    configFile: flags.config === undefined ? undefined : resolve(flags.config),
    parser: flags.parser === undefined ? undefined : oneOf('--parser', flags.parser, ['remark', 'native']),
    cacheKey: flags['no-cache'] ? undefined : tool.build,
    asked: flags.rule ?? (flags['all-rules'] ? 'all' : undefined),
    plugins: !flags['no-plugins'],
    importModule: tool.importModule,
    progress: showProgress,
  }
}

export function say(line: string, stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(`${printable(line)}\n`)
}
