// The groups that the config lists under `parity`.

import {once} from '../../../shared/once.ts'
import {isGlob, matcher, plainEnd, tidyPattern} from '../../config/globs.ts'
import type {Config} from '../../config/schema.ts'
import {joinPath} from '../../source/paths.ts'
import {splitLines} from '../../source/positions.ts'
import {digest, type Source} from '../../source/source.ts'
import {filesMatching} from '../matching.ts'
import type {CopyGroup, Document} from '../model.ts'
import {basesOf, originOf, resolve} from '../pointers/graph.ts'
import {remembered} from '../reads.ts'
import {hasBinaryName, roughText} from '../unread.ts'
import {bodyCopies} from './bodies.ts'
import {blockCopies, fileCopies, groupBy, indexBy, inSkill, type Known, type PastBlocks} from './members.ts'

type Members = Pick<CopyGroup, 'copies' | 'missing' | 'unlisted'>

/** The files that a group names. */
interface Selection {
  matches(path: string): boolean
  /** Left out by a `!` pattern. */
  excludes(path: string): boolean
  patterns: string[]
  /** Named without a glob, so they have to be there. */
  required: string[]
  /** Each path that matches holds one of these. */
  ends: string[]
}

const linesOf = remembered(
  (repo: Known, {path}: Document) => new Set(splitLines(repo.text(path) ?? '').filter((line) => line.trim())),
)

/** More than half of the lines in common. */
function isAlike(left: Set<string>, right: Set<string>): boolean {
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
function presentFiles(repo: Known, {matches, required, patterns}: Selection): string[] {
  const named = [...filesMatching(repo, patterns), ...required.map((path) => repo.lookup(path).path)]
  const real = named.map((path) => (repo.links.has(path) ? repo.lookup(path).path : path))
  return [...new Set(real)].filter((path) => repo.entries.has(path) && (matches(path) || !required.includes(path)))
}

/** Gives the absent files that a SKILL.md points to, for the endings of a group's patterns. Many groups have the same ones. */
const absentTargets = remembered((repo: Known) =>
  once((joinedEnds: string): string[] => {
    const ends = joinedEnds.split('\0')
    return repo.skills.flatMap(({main, path, folder}) =>
      main.facts.references
        .filter(
          (reference) => !reference.sample && ends.some((end) => reference.path.includes(end) || path.includes(end)),
        )
        // Nearly all lead to a file of their own skill, which is quick to see.
        .filter(
          (reference) => reference.base === 'plugin' || repo.lookup(joinPath(folder, reference.path)).found !== 'file',
        )
        .map((reference) => resolve(repo, basesOf(repo, originOf(main), reference), reference.path))
        .filter((target) => target.found === 'nothing')
        .map((target) => target.path),
    )
  }),
)

function missingFiles(repo: Known, {matches, required, ends, patterns}: Selection): string[] {
  // A glob cannot name a deleted copy, but a pointer that is left behind does.
  const mayLack = patterns.some(isGlob) || required.some((path) => repo.lookup(path).found !== 'file')
  const pointedAt = mayLack && ends.length > 0 ? absentTargets(repo)(ends.join('\0')).filter(matches) : []
  return [...new Set([...required.filter((path) => repo.lookup(path).found === 'nothing'), ...pointedAt])]
}

/** The files of skills by their content, and for each place in a skill, one file of each content that is found there. */
const skillFiles = remembered((repo: Known) => {
  const all = [...repo.documents.values()].filter(({skill}) => skill)
  const idOf = ({path}: Document): string | undefined => repo.entries.get(path)?.id
  const byPlace = indexBy(all, inSkill)
  const versionsAt = once((place: string | undefined) => groupBy(byPlace.get(place) ?? [], idOf))
  return {all, byId: indexBy(all, idOf), versionsAt}
})

/** Files of other skills that equal a member, or are like the member that has their place in its skill. */
function unlistedFiles(repo: Known, paths: string[], {excludes}: Selection): string[] {
  const {all, byId, versionsAt} = skillFiles(repo)
  const listed = new Set(paths)
  const isOther = ({path}: Document): boolean => !listed.has(path) && !excludes(path)
  const ids = new Set(paths.map((path) => repo.entries.get(path)?.id))
  const equal = [...ids].flatMap((id) => byId.get(id) ?? []).filter(isOther)
  const copies = new Set(equal.filter(({path, facts}) => facts.problem || repo.text(path)?.trim()))
  const members = paths.flatMap((path) => repo.documents.get(path) ?? [])
  for (const [place, member] of new Map(members.map((item) => [inSkill(item), item]))) {
    const versions = versionsAt(place).filter((files) => files.some(isOther))
    const samples = versions.map((files) => files[0] as Document)
    const read = [member, ...samples].map(({path}) => path)
    const unit = {name: `like ${member.path} ${digest(read.join('\0'))}`, plugin: member.plugin, paths: read}
    const areAlike = repo.keep(unit, () => samples.map((item) => isAlike(linesOf(repo, member), linesOf(repo, item))))
    for (const file of versions.filter((_, index) => areAlike[index]).flat())
      if (isOther(file) && !ids.has(repo.entries.get(file.path)?.id)) copies.add(file)
  }
  return copies.size > 0 ? all.filter((document) => copies.has(document)).map(({path}) => path) : []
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
    patterns,
    matches: declared.files ? matcher(patterns) : () => true,
    excludes: matcher(patterns.filter((pattern) => pattern.startsWith('!')).map((pattern) => pattern.slice(1))),
    ends: patterns.filter((pattern) => !pattern.startsWith('!')).map(plainEnd),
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
