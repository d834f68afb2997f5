// The smallest unit: the facts of one file, and what the file rules say of it.

import type {FileRule, Report, Rule} from '../../rule.ts'
import {endAt, endFinder} from '../facts/ends.ts'
import {extract} from '../facts/extract.ts'
import type {Facts} from '../facts/facts.ts'
import {loadParser, type Parse} from '../facts/markdown.ts'
import {isMarkdown, type Setting, settingKey} from '../facts/setting.ts'
import type {SourceFile} from '../facts/source-file.ts'
import type {Load} from '../model/build.ts'
import {locator} from '../source/positions.ts'
import {digest} from '../source/source.ts'
import {guarded} from './crash.ts'
import {cacheFor, type Job} from './job.ts'
import {rulesWithOptIn} from './levels.ts'

/** All that outlives a file's syntax tree. */
interface FileResult {
  facts: Facts
  /** By rule name. */
  reports?: Record<string, Report[]>
}

/** Bounds how much content is in memory at once. */
const batchSize = 100

function runFileRules(
  rules: FileRule[],
  file: SourceFile,
  wantsOptIn: (rule: string) => boolean,
): FileResult['reports'] {
  let reports: FileResult['reports']
  const [locate, endOf] = [locator(file.text), endFinder(file.path, file.text)]
  for (const rule of rules.filter(({kinds}) => kinds.includes(file.kind))) {
    const report: Parameters<FileRule['check']>[1] = ({at = 0, until, ...rest}) => {
      const start = typeof at === 'number' ? at : (at.position?.start.offset ?? 0)
      const nodeEnd = typeof at === 'number' ? undefined : at.position?.end?.offset
      const valueEnd = file.frontmatter.fields.find((field) => field.start === start)?.end
      const end = until ?? nodeEnd ?? valueEnd ?? endOf(start)
      reports ??= {}
      reports[rule.name] ??= []
      reports[rule.name]?.push({...rest, file: file.path, ...locate(start), ...endAt(locate, end)})
    }
    guarded(rule.name, () => rule.check(file, report, wantsOptIn(rule.name)), file.path)
  }
  return reports
}

/** `load` gives the facts of files, and adds what the file rules say of them to `reports`. */
export function fileResults(job: Job, rules: Rule[]): {load: Load; reports: Map<string, Report[]>} {
  const {source, config, progress} = job
  const cache = cacheFor(job, rules)
  const fileRules = rules.filter((rule) => rule.scope === 'file')
  const wanted = rules.flatMap(({needs = []}) => needs)
  const reports = new Map(fileRules.map(({name}): [string, Report[]] => [name, []]))
  const withOptIn = rulesWithOptIn(job, rules)
  const prefix = `file ${digest(withOptIn.join()).slice(0, 8)}`
  const keyOf = (setting: Setting): string =>
    `${prefix} ${source.entries.get(setting.path)?.stamp} ${settingKey(setting)}`
  let parse: Parse | undefined

  function compute(setting: Setting, content: Buffer | Error): FileResult {
    const read = (): ReturnType<typeof extract> => extract(setting, content, config, wanted, parse as Parse)
    const {facts, file, isTransient} = guarded(undefined, read, setting.path)
    // A comment that silences an opt-in finding is in use too.
    const wantsOptIn = (rule: string): boolean => withOptIn.includes(rule) || facts.suppressions.length > 0
    const result = {facts, reports: file && runFileRules(fileRules, file, wantsOptIn)}
    // What other units make of a file that could not be read must not be kept either.
    if (isTransient) cache?.stopKeeping()
    cache?.set(keyOf(setting), result)
    return result
  }

  async function load(settings: Setting[]): Promise<Facts[]> {
    const results = settings.map((setting) => cache?.get<FileResult>(keyOf(setting)))
    const misses = [...settings.entries()].filter(([index]) => !results[index])
    if (misses.some(([, {path}]) => isMarkdown(path))) parse ??= await loadParser(job.parser)
    for (let done = 0; done < misses.length; done += batchSize) {
      progress?.(done, misses.length)
      // The native parser's memory is given back only between turns of the event loop.
      if (done > 0) await new Promise(setImmediate)
      const batch = misses.slice(done, done + batchSize)
      const contents = source.read(batch.map(([, {path}]) => path))
      for (const [position, [index, setting]] of batch.entries())
        results[index] = compute(setting, contents[position] as Buffer | Error)
    }
    if (misses.length > 0) progress?.(misses.length, misses.length)
    return (results as FileResult[]).map((result, index) => {
      // What a dead link holds is the path of its target, not text.
      if (result.reports && source.entries.get((settings[index] as Setting).path)?.mode !== 'link')
        for (const [rule, found] of Object.entries(result.reports))
          for (const report of found) reports.get(rule)?.push(report)
      return result.facts
    })
  }
  return {load, reports}
}
