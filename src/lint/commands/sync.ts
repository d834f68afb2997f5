import {existsSync, mkdirSync, mkdtempSync, realpathSync} from 'node:fs'
import {tmpdir} from 'node:os'
import {join} from 'node:path'
import {parseFlags} from '../../text/flags.ts'
import {UsageError} from '../../text/usage-error.ts'
import {applySplices, type Change} from '../fix.ts'
import {hasDrifted, leadingCopy, withLineEndingsOf} from '../model/drift.ts'
import type {Copy, CopyGroup, Repo} from '../model/model.ts'
import {repoPath} from '../project.ts'
import {openSession, type Session} from '../session.ts'
import {writablePath, writeInside} from '../source/write.ts'
import {type Command, jobOptions, projectFlags, say} from './command.ts'

interface Repair {
  group: CopyGroup
  leader: Copy
}

function stalemate(group: CopyGroup): string {
  const edited = group.copies.filter((copy) => copy.edited).map(({path}) => path)
  const subject = group.block ? `Block \`${group.block}\`: ` : ''
  const others = edited.filter((path) => path !== group.source)
  if (group.source) return `${subject}${others.join(' and ')} changed, and so differs from the source ${group.source}.`
  if (edited.length > 1) return `${subject}${edited.join(' and ')} were edited differently.`
  return `${subject}${group.copies.map(({path}) => path).join(' and ')} differ, and none has changed since the last commit.`
}

function stale({group, leader}: Repair): Copy[] {
  return group.copies.filter(({variant}) => variant !== leader.variant)
}

function contentOf(repo: Repo, path: string): Buffer {
  const content = repo.bytes(path)
  if (!content) throw new UsageError(`Cannot read ${path}, so nothing was changed.`)
  return content
}

/** Blocks first, since a file that is copied whole has to carry its new blocks along. */
function plan(repo: Repo, repairs: Repair[]): Change[] {
  const changes = new Map<string, Change>()
  const splices = new Map<string, Parameters<typeof applySplices>[1]>()
  for (const repair of repairs) {
    const {block, path: from} = repair.leader
    for (const {path, block: old} of block ? stale(repair) : []) {
      const text = withLineEndingsOf(repo.text(path), repo.text(from)?.slice(block?.start, block?.end))
      splices.set(path, [...(splices.get(path) ?? []), {start: old?.start ?? 0, end: old?.end ?? 0, text}])
    }
  }
  for (const [path, list] of splices) changes.set(path, {path, content: applySplices(contentOf(repo, path), list)})
  for (const repair of repairs.filter(({group}) => !group.block)) {
    const from = repair.leader.path
    const content = changes.get(from)?.content ?? contentOf(repo, from)
    const executable = repair.group.origin === 'twin' ? undefined : repo.entries.get(from)?.mode === 'executable'
    for (const path of [...stale(repair).map((copy) => copy.path), ...repair.group.missing])
      changes.set(path, {path, content, executable})
  }
  return [...changes.values()]
}

/** `--from` may replace edits that git has never seen. */
function keepEdits({project, repo}: Session, repairs: Repair[]): void {
  const paths = new Set(
    repairs
      .flatMap(stale)
      .filter(({edited}) => edited)
      .map(({path}) => path),
  )
  if (paths.size === 0) return
  const parent = project.repository ? join(project.repository.gitFolder, 'fable-lint') : tmpdir()
  mkdirSync(parent, {recursive: true})
  const folder = mkdtempSync(join(parent, 'replaced-'))
  for (const path of paths) writeInside(folder, path, contentOf(repo, path))
  say(`The uncommitted text that is replaced is kept in ${folder}`)
}

export const sync: Command = async (args, tool) => {
  const {flags, words} = parseFlags(args, {...projectFlags, from: {type: 'string'}, 'dry-run': {type: 'boolean'}})
  const session = await openSession(process.cwd(), words, tool.rules, jobOptions(flags, tool))
  const {repo, project} = session
  const from =
    flags.from !== undefined && existsSync(flags.from) ? repoPath(project.root, realpathSync(flags.from)) : flags.from
  const holdsFrom = ({copies}: CopyGroup): boolean => copies.some(({path}) => path === from)
  if (flags.from !== undefined && !repo.copyGroups.some(holdsFrom))
    throw new UsageError(`--from ${flags.from}: that is not one of a group of copies.`)

  const broken = repo.copyGroups.filter(
    (group) =>
      (flags.from === undefined || holdsFrom(group)) &&
      group.copies.length > 0 &&
      (hasDrifted(group) || (!group.block && group.missing.length > 0)),
  )
  const repairs = broken.map((group) => {
    const named = group.copies.find(({path}) => path === from)
    // With no history every copy counts as edited, and only the config can say which is right.
    const source = session.job.source.past() ? undefined : group.copies.find(({path}) => path === group.source)
    return {group, leader: named ?? source ?? leadingCopy(group)}
  })
  const stuck = repairs.filter(({leader}) => !leader)
  if (stuck.length > 0) {
    for (const {group} of stuck) say(stalemate(group), process.stderr)
    say('Nothing was changed. Merge the edits into one copy, then run: npx fable-lint sync --from FILE', process.stderr)
    return 1
  }
  const changes = plan(repo, repairs as Repair[])
  for (const {path} of changes) writablePath(project.root, path)
  if (!flags['dry-run']) keepEdits(session, repairs as Repair[])
  for (const {path, content, executable} of changes) {
    if (!flags['dry-run']) writeInside(project.root, path, content, executable)
    say(`${flags['dry-run'] ? 'Would update' : 'Updated'} ${path}`)
  }
  if (changes.length === 0)
    say('All copies already match: those that are declared or gated, and those that were identical at HEAD.')
  return 0
}
