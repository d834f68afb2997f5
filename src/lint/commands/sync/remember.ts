// After a repair, records which copies are in step, so that the next edit is measured from there.
import type {Session} from '../../engine/session.ts'
import {hasDrifted} from '../../model/copies/leader.ts'
import {mirrorEdits, mirroredFiles} from '../../model/copies/mirror-edits.ts'
import {mirrorGains} from '../../model/copies/mirror-gains.ts'
import {watchedGroups} from '../../model/copies/mirrors.ts'
import {joinPath} from '../../source/paths.ts'
import {writeSyncRecord} from '../../source/sync-record.ts'

/** Joins the lists that share a path, since a file with two shared blocks is recorded as a whole. */
function joinOverlapping(lists: string[][]): string[][] {
  const setOf = new Map<string, Set<string>>()
  for (const list of lists) {
    const overlapping = new Set(list.flatMap((path) => setOf.get(path) ?? []))
    const joined = new Set([...list, ...[...overlapping].flatMap((set) => [...set])])
    for (const path of joined) setOf.set(path, joined)
  }
  return [...new Set(setOf.values())].map((set) => [...set])
}

/** Takes a session that was opened after the last write. Each of `deletions` is a removed file with its twins. */
export function rememberSync(
  {project, repo, job}: Session,
  deletions: {removed: string[]; twins: string[]}[] = [],
): void {
  if (!project.repository) return
  const groups = watchedGroups(repo)
  const behind = new Set([
    ...groups
      .filter((group) => hasDrifted(group) || group.missing.length > 0)
      .flatMap(({copies}) => copies.map(({path}) => path)),
    ...mirrorEdits(repo).flatMap(({lags}) => lags.flatMap(({leader, follower}) => [leader, follower])),
    ...mirrorGains(repo).flatMap(({folder, places}) => places.map((place) => joinPath(folder, place))),
  ])
  const sets = joinOverlapping([...groups.map(({copies}) => copies.map(({path}) => path)), ...mirroredFiles(repo)])
  const isInStep = (paths: string[]): boolean => !paths.some((path) => behind.has(path))
  const gone = deletions.map(({removed, twins}) => [...removed, ...twins])
  const removed = deletions.flatMap((deletion) => deletion.removed)
  writeSyncRecord(project.repository, job.source, [...sets.filter(isInStep), ...gone], removed)
}
