import {UsageError} from '../../shared/usage-error.ts'
import {parseConfig} from '../config/parse.ts'
import type {Config} from '../config/schema.ts'
import {fileTree} from '../source/file-tree.ts'
import {readText, type Source} from '../source/source.ts'
import type {Job} from './job.ts'

/** The config that a commit had, where that is not today's. One that could not be read guarded nothing. */
export function formerConfig(
  {configPath, configText}: Job,
  past: Source,
): Pick<Job, 'config' | 'configText'> | undefined {
  if (configText === undefined) return undefined
  const {found, path} = fileTree(past).lookup(configPath)
  const text = readText(past, path)
  if (found === 'unknown' || text === configText) return undefined
  let config: Config = {}
  try {
    config = parseConfig(text ?? '', configPath)
  } catch (error) {
    if (!(error instanceof UsageError)) throw error
  }
  return {config, configText: text}
}
