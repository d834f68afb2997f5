import {readEntry, writeEntry} from './cache-files.ts'
import type {Job} from './run.ts'

/** All that a run prints and returns. */
export interface Printed {
  stdout: string
  stderr: string
  /** For the summary page of a GitHub job. */
  summary?: string
  code: number
}

/**
 * The last report, for a run that would see exactly the same. `view` is whatever else shapes the output. Rules from
 * plugins are not known to be pure, so a run with them gets none. It saves about half of a run with no change.
 */
export function lastReport(
  job: Job,
  view: unknown,
): {get(): Printed | undefined; set(printed: Printed): void} | undefined {
  const {cache, source, config} = job
  if (!cache || !source.state || config.plugins?.length) return undefined
  const place = {
    ...cache.place,
    slot: `${cache.place.slot} report`,
    key: JSON.stringify([cache.place.key, job.baseline, job.configText, view]) + source.state(),
  }
  return {get: () => readEntry(place) as Printed | undefined, set: (printed) => writeEntry(place, printed)}
}
