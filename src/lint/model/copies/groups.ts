import {findBlocks} from '../../facts/blocks.ts'
import {isMarkdown} from '../../facts/setting.ts'
import {decode} from '../../source/source.ts'
import {isEdited} from '../git/new-lines.ts'
import type {CopyGroup} from '../model.ts'
import {remembered} from '../reads.ts'
import {declaredGroup} from './declared.ts'
import {folderGroups} from './folders.ts'
import {gatedGroups} from './gated.ts'
import type {Known, PastBlocks} from './members.ts'
import {twinGroups} from './twins.ts'

/** The blocks that each file had at the last commit. Only files that have changed are read. */
const pastBlocksOf = remembered((repo: Known): PastBlocks => {
  const past = repo.lastSynced
  const declaresBlocks = repo.config.parity?.some(({block}) => block)
  const holders = [...repo.documents.values()].filter(
    ({path, facts}) => (declaresBlocks || facts.blocks.length > 0) && past?.entries.has(path),
  )
  const blocksBefore = new Map(holders.map(({path, facts}) => [path, facts.blocks]))
  const changed = holders.map(({path}) => path).filter((path) => isEdited(repo, path))
  for (const [index, content] of past?.read(changed).entries() ?? []) {
    const path = changed[index] as string
    blocksBefore.set(path, findBlocks((content instanceof Error ? '' : decode(content)) ?? '', isMarkdown(path)))
  }
  return (path) => blocksBefore.get(path) ?? []
})

/** The groups that the config declares, and those of gated files. */
export const guardedGroups = remembered((repo: Known): CopyGroup[] => {
  const past = repo.lastSynced
  const declared = (repo.config.parity ?? []).flatMap((entry, index) =>
    entry.folders
      ? folderGroups(repo, past, entry, index)
      : declaredGroup(repo, past, (path) => pastBlocksOf(repo)(path), entry, index),
  )
  const listed = new Set(declared.flatMap(({block, copies}) => (block ? [] : copies.map(({path}) => path))))
  for (const group of declared) if (!group.block) group.unlisted = group.unlisted.filter((path) => !listed.has(path))
  const gated = gatedGroups(repo, past).filter(({copies}) => !copies.every(({path}) => listed.has(path)))
  return [...declared, ...gated]
})

/** Also the twins: files and blocks that were identical at the last commit. */
export const copyGroupsOf = remembered((repo: Known): CopyGroup[] => {
  const [past, guarded] = [repo.lastSynced, guardedGroups(repo)]
  return past ? [...guarded, ...twinGroups(repo, past, pastBlocksOf(repo), guarded)] : guarded
})
