// `--new`: lints the past commit too, and keeps only the findings that the change introduces.
import type {Rule} from '../../rule.ts'
import {UsageError} from '../../shared/usage-error.ts'
import {parseConfig} from '../config/parse.ts'
import type {Config} from '../config/schema.ts'
import {newPathOf, renamesBetween} from '../model/renames.ts'
import {fileTree} from '../source/file-tree.ts'
import {readText, type Source} from '../source/source.ts'
import {readEntry, writeEntry} from './cache-files.ts'
import {inOrder, withPlaces} from './causes.ts'
import {type Fault, faultsOf, newFaults} from './old-faults.ts'
import {narrowed, type Result, resultOf} from './result.ts'
import {type FullFinding, type Job, type Run, run} from './run.ts'
import type {Session} from './session.ts'

export interface Compared extends Session {
  /** The findings that the change did not introduce. Absent without `--new`. */
  old?: FullFinding[]
  /** The errors that HEAD did not have, and that a commit which is being merged did. */
  merged?: FullFinding[]
}

const placesOf = (finding: FullFinding): FullFinding[] => finding.parts ?? [finding]

/** A rule that finds nothing today need not run on the past. File rules stay, since their reports are cached together. */
function rulesForPast({job, findings}: Session): Rule[] {
  const found = new Set(findings.map(({rule}) => rule))
  const needsAll = job.rules.some(({name, runsLast}) => runsLast && found.has(name))
  return job.rules.filter(
    ({name, scope}) =>
      needsAll || (Array.isArray(job.asked) && job.asked.includes(name)) || scope === 'file' || found.has(name),
  )
}

/** The config that a commit had, where that is not today's. One that could not be read guarded nothing. */
function formerConfig({configPath, configText}: Job, past: Source): Pick<Job, 'config' | 'configText'> | undefined {
  const {found, path} = fileTree(past).lookup(configPath)
  const text = readText(past, path)
  if (configText === undefined || found === 'unknown' || text === configText) return undefined
  let config: Config = {}
  try {
    config = parseConfig(text ?? '', configPath)
  } catch (error) {
    if (!(error instanceof UsageError)) throw error
  }
  return {config, configText: text}
}

/**
 * Judges the past by today's config and baseline, so that turning a rule on does not make old faults new. A fault of the
 * config itself, such as a path that leads nowhere, is old only if the config of that time had it.
 */
async function lintPast(job: Job, past: Source, rules: Rule[]): Promise<Fault[]> {
  const common = {...job, source: past, rules, withoutPlugins: true, progress: undefined}
  const faultsUnder = async (changes: Partial<Job>): Promise<Fault[]> => {
    const {repo, findings} = await run({...common, ...changes})
    return faultsOf(repo, findings.flatMap(placesOf))
  }
  const faults = await faultsUnder({cache: job.cache && {...job.cache, set() {}, save() {}}})
  const isOfConfig = ({file}: Fault): boolean => file === job.configPath || !past.entries.has(file)
  const former = faults.some(isOfConfig) ? formerConfig(job, past) : undefined
  if (!former) return faults
  const ofConfig = (await faultsUnder({...former, cache: undefined})).filter(isOfConfig)
  return [...faults.filter((fault) => !isOfConfig(fault)), ...ofConfig]
}

async function pastFaults(session: Session, past: Source): Promise<Fault[]> {
  const {job} = session
  const rules = rulesForPast(session)
  // Nothing tells when a plugin's code has changed.
  const source: Source = {...past, past: () => source}
  if (!job.cache || job.config.plugins?.length) return lintPast(job, source, rules)
  const commit = [...past.entries].map(([path, {mode, id}]) => `${mode} ${id} ${path}`).join('\0')
  const {folder, slot, key} = job.cache.place
  const place = {folder, slot: `${slot} past`, key: JSON.stringify([key, job.baseline, job.configText]) + commit}
  const known = readEntry(place) as {rules: string[]; faults: Fault[]} | undefined
  if (known && rules.every(({name}) => known.rules.includes(name))) return known.faults
  const faults = await lintPast(job, source, rules)
  writeEntry(place, {rules: rules.map(({name}) => name), faults})
  return faults
}

/** With no commit to compare with, every finding is new. In a merge, a fault that either parent had is old. */
export async function onlyNew(opened: Session): Promise<Compared> {
  const {job} = opened
  const merge = job.source.merging?.()
  // Measured from where the branches parted, a name that one side removed and the other still uses shows either way round.
  const sinceParting = (source: Source): Source => ({...source, past: () => merge?.base ?? job.source.past()})
  const session = merge ? {...opened, ...(await run({...job, source: sinceParting(job.source)}))} : opened
  const {repo} = session
  const head = session.findings.length > 0 ? job.source.past() : undefined
  if (!head) return {...session, old: []}
  const places = session.findings.flatMap(placesOf)
  const faults = faultsOf(repo, places)
  async function lackedBy(parent: Source): Promise<FullFinding[]> {
    const known = await (merge
      ? lintPast(job, sinceParting(parent), rulesForPast(session))
      : pastFaults(session, parent))
    const lacked = newFaults(
      known,
      faults,
      merge ? renamesBetween(parent, job.source) : (path) => newPathOf(repo, path),
    )
    return places.filter((_, index) => lacked.has(faults[index] as Fault))
  }

  const notInHead = await lackedBy(head)
  let introduced = new Set(notInHead)
  for (const parent of merge?.others ?? [])
    introduced = new Set((await lackedBy(parent)).filter((place) => introduced.has(place)))

  const findings: FullFinding[] = []
  const old: FullFinding[] = []
  for (const finding of session.findings) {
    const fresh = placesOf(finding).filter((place) => introduced.has(place))
    const kept = fresh.length > 0 ? withPlaces(finding, fresh, repo) : []
    findings.push(...kept)
    if (kept[0] !== finding) old.push(finding)
  }
  const merged = notInHead.filter((place) => !introduced.has(place) && place.severity === 'error')
  return {...session, findings: inOrder(findings), old, merged}
}

/** How many old findings there are in the paths that were asked about. */
export function countOld({repo, old, project}: Compared): number | undefined {
  return old && narrowed({repo, findings: old}, project.only).findings.length
}

/** What `--format json` prints. Under `--new` its summary also has `old`. */
export function resultWithOld(shown: Run, old: number | undefined): Result {
  const result = resultOf(shown)
  return old === undefined ? result : {...result, summary: {...result.summary, old}}
}
