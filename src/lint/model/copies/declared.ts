// The groups that the config lists under `parity`.
import {isGlob, matcher, tidyPattern} from '../../config/globs.ts'
import type {Config} from '../../config/schema.ts'
import {splitLines} from '../../source/positions.ts'
import type {Source} from '../../source/source.ts'
import type {CopyGroup, Document} from '../model.ts'
import {hasBinaryName, roughText} from '../unread.ts'
import {bodyCopies} from './bodies.ts'
import {blockCopies, fileCopies, inSkill, type Known, type PastBlocks} from './members.ts'

type Members = Pick<CopyGroup, 'copies' | 'missing' | 'unlisted'>

/** The files that a group names. */
interface Selection {
  matches(path: string): boolean
  /** Left out by a `!` pattern. */
  excludes(path: string): boolean
  /** Named without a glob, so they have to be there. */
  required: string[]
}

/** More than half of the lines in common. */
function isAlike(a = '', b = ''): boolean {
  const [left, right] = [a, b].map((text) => new Set(splitLines(text).filter((line) => line.trim()))) as [
    Set<string>,
    Set<string>,
  ]
  return [...left].filter((line) => right.has(line)).length * 2 > Math.max(left.size, right.size)
}

/** Whether a file still has most of a block's lines. One that dropped the text with the markers has left the group. */
function keepsText(repo: Known, path: string, [holder]: Document[], name?: string): boolean {
  const block = holder?.facts.blocks.find((item) => item.name === name)
  if (!holder || !block || holder.path === path) return false
  const lines = splitLines(repo.text(holder.path)?.slice(block.start, block.end) ?? '').filter((line) => line.trim())
  const own = new Set(splitLines(repo.text(path) ?? ''))
  return lines.filter((line) => own.has(line)).length * 2 >= Math.max(1, lines.length)
}

function blockMembers(
  repo: Known,
  name: string,
  {matches, required}: Selection,
  pastBlocks: PastBlocks,
  past?: Source,
): Members {
  const documents = [...repo.documents.values()]
  const holders = documents.filter(({facts}) => facts.blocks.some((block) => block.name === name))
  // A glob cannot say which files must hold the block, but the last commit shows which did.
  const formerHolders = documents
    .map(({path}) => path)
    .filter((path) => matches(path) && pastBlocks(path).some((block) => block.name === name))
    .filter((path) => keepsText(repo, path, holders, name))
  const unreadHolders = documents
    .filter(({path, facts}) => facts.problem && matches(path) && !hasBinaryName(path))
    .map(({path}) => path)
    .filter((path) => roughText(repo, path).includes(`${name}:start`))
  const lacksBlock = (path: string): boolean =>
    repo.lookup(path).found !== 'folder' && !holders.some((holder) => holder.path === path)
  const listed = holders.filter(({path}) => matches(path))
  return {
    copies: blockCopies(listed, name, pastBlocks, past),
    missing: [...new Set([...required, ...formerHolders, ...unreadHolders])].filter(lacksBlock),
    unlisted: holders.map(({path}) => path).filter((path) => !matches(path)),
  }
}

/** A link counts as the file that it leads to. */
function presentFiles(repo: Known, {matches, required}: Selection): string[] {
  const named = [...[...repo.entries.keys()].filter(matches), ...required.map((path) => repo.lookup(path).path)]
  const real = named.map((path) => (repo.links.has(path) ? repo.lookup(path).path : path))
  return [...new Set(real)].filter((path) => repo.entries.has(path) && (matches(path) || !required.includes(path)))
}

function missingFiles(repo: Known, {matches, required}: Selection): string[] {
  // A glob cannot name a deleted copy, but a pointer that is left behind does.
  const pointedAt = repo.skills
    .flatMap(({main}) => repo.edges(main))
    .filter(({target, reference}) => target.found === 'nothing' && !reference.sample && matches(target.path))
    .map(({target}) => target.path)
  return [...new Set([...required.filter((path) => repo.lookup(path).found === 'nothing'), ...pointedAt])]
}

/** Files of other skills that equal a member, or are like the member that has their place in its skill. */
function unlistedFiles(repo: Known, paths: string[], {excludes}: Selection): string[] {
  const ids = new Set(paths.map((path) => repo.entries.get(path)?.id))
  const members = paths.flatMap((path) => repo.documents.get(path) ?? [])
  const byPlace = new Map(members.map((member) => [inSkill(member), member]))
  function isCopy(document: Document): boolean {
    const {path, facts} = document
    if (ids.has(repo.entries.get(path)?.id)) return !!repo.text(path)?.trim() || !!facts.problem
    const namesake = byPlace.get(inSkill(document) ?? '')
    return !!namesake && isAlike(repo.text(namesake.path), repo.text(path))
  }
  return [...repo.documents.values()]
    .filter(({skill, path}) => skill && !paths.includes(path) && !excludes(path))
    .filter(isCopy)
    .map(({path}) => path)
}

export function declaredGroup(
  repo: Known,
  past: Source | undefined,
  pastBlocks: PastBlocks,
  declared: NonNullable<Config['parity']>[number],
  index: number,
): CopyGroup {
  const source = declared.source && tidyPattern(declared.source)
  const patterns = [...(declared.files ?? []), ...(source ? [source] : [])]
  const selection: Selection = {
    matches: declared.files ? matcher(patterns) : () => true,
    excludes: matcher(patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1))),
    required: [...new Set(patterns.filter((pattern) => !isGlob(pattern)).map(tidyPattern))],
  }
  const group = {origin: 'declared' as const, index, source, block: declared.block}
  if (declared.block) return {...group, ...blockMembers(repo, declared.block, selection, pastBlocks, past)}
  const paths = presentFiles(repo, selection)
  return {
    ...group,
    copies: declared.compare === 'body' ? bodyCopies(repo, past, paths) : fileCopies(repo, past, paths, true),
    missing: missingFiles(repo, selection),
    unlisted: unlistedFiles(repo, paths, selection),
  }
}
