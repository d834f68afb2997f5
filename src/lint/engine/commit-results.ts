// The largest unit: the faults of a whole commit. They are kept with the files that they depend on, so they also hold
// for a later commit that changes none of those.

import {isEdited} from '../model/git/new-lines.ts'
import {type Reads, recording} from '../model/reads.ts'
import {digest, type Source} from '../source/source.ts'
import {answersTo, sourceAnswers} from './answers.ts'
import type {Cache} from './cache.ts'
import {placesOf} from './finding.ts'
import {formerConfig} from './former-config.ts'
import {cacheFor, type Job} from './job.ts'
import {rulesToRun} from './levels.ts'
import {type Fault, faultsOf} from './old-faults.ts'
import {judge, type Reading, readFiles} from './run.ts'

export interface CommitResult {
  faults: Fault[]
  counts: {skills: number; files: number; findings: number}
}

interface Kept extends CommitResult {
  /** The key of its reads. They are many and seldom change, so they are kept apart. */
  readsKey: string
  answers: string
}

type Found = Kept & {reads: Reads; slot: Slot}

/** `last`: the commit that was last compared with. `next`: the one that the index was about to become. */
type Slot = 'last' | 'next'

/** The files of a source as a commit: with nothing changed, and nothing left out. */
export function asCommitted({name, entries, read, sparse}: Source): Source {
  const source: Source = {view: 'commit', name, entries, read, sparse, past: () => source}
  return source
}

/** Nothing tells what a plugin's rule depends on. */
function cacheOf(job: Job): Cache | undefined {
  return job.config.plugins?.length ? undefined : cacheFor(job, rulesToRun(job))
}

function keyOf({config, configText, baseline, asked}: Job, slot: Slot): string {
  return `commit ${slot} ${digest(JSON.stringify([config, configText, baseline, asked]))}`
}

function holdsFor(source: Source, {reads, answers}: Found): boolean {
  return answers === answersTo(reads, sourceAnswers(source))
}

/** `mayHold` is a quick test that comes first. */
function keptFor(job: Job, commit: Source, mayHold = (_: Found): boolean => true): Found | undefined {
  const cache = cacheOf(job)
  for (const slot of ['next', 'last'] as const) {
    const kept = cache?.get<Kept>(keyOf(job, slot))
    const reads = kept && cache?.get<Reads>(kept.readsKey)
    const found = kept && reads && {...kept, reads, slot}
    if (found && mayHold(found) && holdsFor(asCommitted(commit), found)) return found
  }
  return undefined
}

function judgeCommit(reading: Reading, job: Job, slot?: Slot): CommitResult {
  const {value: result, reads: all} = recording(() => {
    const {repo, findings} = judge(reading, job)
    const counts = {skills: repo.skills.length, files: repo.documents.size, findings: findings.length}
    return {faults: faultsOf(repo, findings.flatMap(placesOf)), counts}
  })
  const cache = slot && cacheOf(job)
  if (!cache) return result
  // Every other kind of read follows from these.
  const {file = [], untracked = [], everything = []} = all
  const files = [...new Set([...reading.layout.documents.keys(), ...file])]
  const reads = {paths: [''], history: [''], file: files, untracked, everything}
  const readsKey = `reads ${digest(JSON.stringify(reads))}`
  if (!cache.touch(readsKey)) cache.set(readsKey, reads)
  cache.set(keyOf(job, slot), {...result, readsKey, answers: answersTo(reads, sourceAnswers(job.source))})
  return result
}

/** The faults of a source that has a past of its own, as one side of a merge does. */
export async function faultsIn(job: Job, source: Source, slot?: Slot): Promise<Fault[]> {
  const ofSource = {...job, source: {...source, sparse: job.source.sparse}, withoutPlugins: true, progress: undefined}
  return judgeCommit(await readFiles(ofSource), ofSource, slot).faults
}

export async function faultsOfCommit(job: Job, commit: Source): Promise<Fault[]> {
  const found = keptFor(job, commit)
  if (!found) return faultsIn(job, asCommitted(commit), 'last')
  // The next commit may be refused or given up, and this one is then needed again.
  const {reads, slot, ...kept} = found
  if (slot === 'next') cacheOf(job)?.set(keyOf(job, 'last'), kept)
  return kept.faults
}

/** Judges the index as the commit that it is about to become, while its model is at hand. */
export function keepAsNextCommit(reading: Reading, job: Job): void {
  if (cacheOf(job)) judgeCommit(reading, {...job, source: asCommitted(job.source)}, 'next')
}

/** The result of the last commit, if the change touches nothing that it depends on. */
export function untouchedResult(job: Job): CommitResult | undefined {
  const {source} = job
  const past = job.cache && !source.merging?.() ? source.past() : undefined
  if (!past) return undefined
  const kept = keptFor(job, past, ({reads}) => !reads.file?.some((path) => isEdited(source, path)))
  // The last commit was judged by today's config, and may not have had that config's own faults.
  return kept && holdsFor(source, kept) && !formerConfig(job, past) ? kept : undefined
}
