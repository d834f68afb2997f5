import type {Rule} from '../rule.ts'
import {parseConfig} from './config/parse.ts'
import type {Config} from './config/schema.ts'
import {configName, type Run, run} from './engine.ts'
import type {LoadOptions} from './facts/load.ts'
import {type MemoryFiles, memorySource} from './source/memory.ts'
import {readText} from './source/source.ts'

export function runInMemory(
  files: MemoryFiles,
  rules: Rule[],
  options: LoadOptions & {config?: Config; before?: MemoryFiles} = {},
): Promise<Run> {
  const source = memorySource(files, options.before)
  const config = options.config ?? parseConfig(readText(source, configName) ?? '', configName)
  return run({...options, source, config, configPath: configName, rules})
}
