// The commits that a change is compared with.
import {existsSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {UsageError} from '../../shared/usage-error.ts'
import {askGit, type Repository} from './git.ts'
import {commitSource, headBehindIndex} from './git-objects.ts'
import type {Source} from './source.ts'

function isShallow(folder: string): boolean {
  return askGit(folder, ['rev-parse', '--is-shallow-repository']) === 'true'
}

/** A commit that the user named. It has to exist. */
export function namedCommit({folder}: Repository, ref: string): Source {
  const source = commitSource(folder, ref)
  if (source) return source
  const advice = isShallow(folder) ? ' This clone is shallow: run `git fetch --unshallow`.' : ''
  throw new UsageError(`--since ${ref}: git knows no such commit.${advice}`)
}

/**
 * The ids of the commits that are being merged into HEAD. When a merge has no conflicts, git runs its hook before it
 * writes MERGE_HEAD, and names them only in variables called GITHEAD_ID.
 */
function mergeHeads({gitFolder}: Repository): string[] {
  const file = join(gitFolder, 'MERGE_HEAD')
  if (existsSync(file)) return readFileSync(file, 'utf8').split('\n').filter(Boolean)
  return Object.keys(process.env).flatMap((name) => /^GITHEAD_([\da-f]{40,64})$/.exec(name)?.[1] ?? [])
}

/** Where the history of `tips` left that of `since`. What `since` has gained or mended later is not their doing. */
export function branchPoint(repository: Repository, since: string, tips: string[]): Source | undefined {
  const {folder} = repository
  const base = askGit(folder, ['merge-base', '--end-of-options', since, ...tips])
  if (base !== undefined) return namedCommit(repository, base)
  const isBeforeFirstCommit = /^HEAD[~^]1?$/.test(since) && !isShallow(folder)
  return isBeforeFirstCommit ? undefined : namedCommit(repository, since)
}

/** HEAD is read when it is first needed, and may be missing. */
export function history(
  repository: Repository,
  since?: string,
  index?: Source['entries'],
): Pick<Source, 'past' | 'merging'> {
  const {folder} = repository
  if (since !== undefined) {
    const base = branchPoint(repository, since, ['HEAD', ...mergeHeads(repository)])
    return {past: () => base}
  }
  let head: {source?: Source} | undefined
  return {
    past() {
      head ??= {source: index && repository.head ? headBehindIndex(folder, index) : commitSource(folder, 'HEAD')}
      return head.source
    },
    merging() {
      const ids = mergeHeads(repository)
      if (ids.length === 0) return undefined
      const base = askGit(folder, ['merge-base', 'HEAD', ...ids])
      return {
        others: ids.flatMap((id) => commitSource(folder, id) ?? []),
        base: base ? commitSource(folder, base) : undefined,
      }
    },
  }
}
