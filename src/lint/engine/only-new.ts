// `--new`: lints the past commit too, and keeps only the findings that the change introduces.

import type {Rule} from '../../rule.ts'
import {newPathOf, renamesBetween} from '../model/git/renames.ts'
import {readText, type Source} from '../source/source.ts'
import {inOrder, withPlaces} from './causes.ts'
import {asCommitted, faultsIn, faultsOfCommit, keepAsNextCommit} from './commit-results.ts'
import {type FullFinding, placesOf, type Run} from './finding.ts'
import {formerConfig} from './former-config.ts'
import type {Job} from './job.ts'
import {isUsersOwnRule} from './levels.ts'
import {copyFinder, type Fault, type Faults, faultsOf, newFaults, notMoved, notRewritten} from './old-faults.ts'
import type {JobOptions} from './project.ts'
import {narrowed, type Result, resultOf} from './result.ts'
import {judge} from './run.ts'
import type {Session} from './session.ts'
import {lintProject, type Prepared, saved} from './session.ts'

export interface Compared extends Session {
  /** The findings that the change did not introduce. Absent without `--new`. */
  old?: FullFinding[]
  /** The errors that HEAD did not have, and that a commit which is being merged did. */
  merged?: FullFinding[]
}

/**
 * Judges the past by today's config and baseline, so that turning a rule on does not make old faults new. A fault of the
 * config itself, such as a path that leads nowhere, is old only if the config of that time had it.
 */
async function underFormerConfig(job: Job, past: Source, faults: Fault[]): Promise<Fault[]> {
  const isOfConfig = ({file}: Fault): boolean => file === job.configPath || !past.entries.has(file)
  const former = faults.some(isOfConfig) ? formerConfig(job, past) : undefined
  if (!former) return faults
  const ofConfig = (await faultsIn({...job, ...former, cache: undefined}, past)).filter(isOfConfig)
  return [...faults.filter((fault) => !isOfConfig(fault)), ...ofConfig]
}

/** With no commit to compare with, every finding is new. In a merge, a fault that either parent had is old. */
async function compared(opened: Session): Promise<Compared> {
  const {job} = opened
  const merge = job.source.merging?.()
  // Measured from where the branches parted, a name that one side removed and the other still uses shows either way round.
  const sinceParting = (source: Source): Source => ({...source, past: () => merge?.base ?? job.source.past()})
  const session = merge ? {...opened, ...judge(opened.reading, {...job, source: sinceParting(job.source)})} : opened
  const {repo} = session
  const head = session.findings.length > 0 ? job.source.past() : undefined
  if (!head) return {...session, old: []}
  const places = session.findings.flatMap(placesOf)
  const present: Faults = {faults: faultsOf(repo, places), entries: repo.entries, text: repo.text}
  // What the user has forbidden is forbidden in every new place, a copy too.
  const guards = new Set(job.rules.filter(isUsersOwnRule).map(({name}) => name))
  async function lackedBy(parent: Source): Promise<FullFinding[]> {
    const source = merge ? sinceParting(parent) : asCommitted(parent)
    const known = await underFormerConfig(
      job,
      source,
      await (merge ? faultsIn(job, source) : faultsOfCommit(job, parent)),
    )
    const past: Faults = {faults: known, entries: parent.entries, text: (path) => readText(parent, path)}
    const renamed = merge ? renamesBetween(parent, job.source) : (path: string) => newPathOf(repo, path)
    const lacked = newFaults(past, present, renamed)
    if (lacked.size === 0) return []
    const faultAt = (index: number): Fault => present.faults[index] as Fault
    const hasNoExcuse = ({brokenByChange, rule}: FullFinding): boolean => !!brokenByChange || guards.has(rule)
    const isCopied = copyFinder(past, present)
    const doubtful = places.flatMap((place, index) =>
      lacked.has(faultAt(index)) && !hasNoExcuse(place) && !isCopied(faultAt(index)) ? [faultAt(index)] : [],
    )
    const unmoved = notMoved(past, present, doubtful, renamed)
    const fresh = new Set(notRewritten(past, present, unmoved, renamed))
    return places.filter((place, index) => (hasNoExcuse(place) ? lacked : fresh).has(faultAt(index)))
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

/** Lints a project, and keeps only what its change introduces. */
export async function onlyNew(prepared: Prepared, rules: Rule[], options: JobOptions): Promise<Compared> {
  const guarding = {...prepared, job: {...prepared.job, guardsChange: true}}
  const session = await compared(await lintProject(guarding, rules, {...options, guardsChange: true}))
  const {job, reading, findings} = session
  if (job.source.view === 'index' && findings.every(({severity}) => severity !== 'error'))
    keepAsNextCommit(reading, job)
  return saved(session)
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
