import type {Rule} from '../../rule.ts'
import {baselineName, parseBaseline} from '../config/baseline-file.ts'
import {parseConfig} from '../config/parse.ts'
import type {Config} from '../config/schema.ts'
import {type MemoryFiles, memorySource} from '../source/memory.ts'
import {readText} from '../source/source.ts'
import type {Run} from './finding.ts'
import type {LoadOptions} from './job.ts'
import {configName, type Job} from './job.ts'
import {previousRelease} from './release.ts'
import {run} from './run.ts'

export function runInMemory(
  files: MemoryFiles,
  rules: Rule[],
  options: LoadOptions & {config?: Config; before?: MemoryFiles; packed?: string[]; asked?: Job['asked']} = {},
): Promise<Run> {
  const source = memorySource(files, options.before)
  const configText = options.config ? undefined : readText(source, configName)
  const config = options.config ?? parseConfig(configText ?? '', configName)
  const [past, {packed}] = [source.past(), options]
  const release = packed && {previous: past && previousRelease('the last release', past), packed: () => new Set(packed)}
  const stored = readText(source, baselineName)
  const baseline = stored === undefined ? undefined : parseBaseline(stored)
  return run({
    ...options,
    release,
    baseline,
    withoutPlugins: !!config.plugins?.length,
    source,
    config,
    configPath: configName,
    configText,
    rules,
  })
}
