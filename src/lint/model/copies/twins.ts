// Files and blocks that were identical at the last commit, in several skills or plugins.
import type {Source} from '../../source/source.ts'
import type {Copy, CopyGroup, Document} from '../model.ts'
import {blockCopies, fileCopies, groupBy, type Known, type PastBlocks} from './members.ts'

function haveSeveralOwners(documents: Document[]): boolean {
  return new Set(documents.map(({skill, plugin}) => skill ?? plugin)).size > 1
}

/** Empty files are equal by chance. Where no copy was edited, the size tells without a read. */
function hadText(repo: Known, past: Source, copies: Copy[]): boolean {
  const {path} = copies[0] as Copy
  if (!copies.some(({edited}) => edited)) return (repo.documents.get(path)?.facts.bytes ?? 0) > 2
  const [content] = past.read([path])
  return content instanceof Buffer && content.toString().trim() !== ''
}

function twinFiles(repo: Known, past: Source, shipped: Document[], guardedFiles: CopyGroup[]): CopyGroup[] {
  const guarded = new Set(guardedFiles.flatMap(({copies}) => copies.map(({path}) => path)))
  return groupBy(shipped, ({path}) => past.entries.get(path)?.id)
    .filter((documents) => documents.length > 1 && haveSeveralOwners(documents))
    .map((documents) => documents.map(({path}) => path))
    .filter((paths) => !paths.every((path) => guarded.has(path)))
    .map((paths) => fileCopies(repo, past, paths, false))
    .filter((copies) => hadText(repo, past, copies))
    .map((copies) => ({origin: 'twin', copies, missing: [], unlisted: []}))
}

function twinBlocks(past: Source, pastBlocks: PastBlocks, shipped: Document[], guarded: CopyGroup[]): CopyGroup[] {
  const held = shipped
    .filter(({facts}) => facts.blocks.length > 0)
    .flatMap((document) => pastBlocks(document.path).map(({name, id}) => ({document, name, id})))
    .filter(({name, id}) => id && !guarded.some(({block}) => block === name))
  return groupBy(held, ({name, id}) => `${name} ${id}`).flatMap((equal): CopyGroup[] => {
    const documents = [...new Set(equal.map(({document}) => document))]
    if (!haveSeveralOwners(documents)) return []
    const {name, id} = equal[0] as (typeof held)[number]
    const copies = blockCopies(documents, name, pastBlocks, past).filter(
      ({edited, variant}) => edited || variant === id,
    )
    return [{origin: 'twin', block: name, copies, missing: [], unlisted: []}]
  })
}

function liesWithin(blocks: CopyGroup, files: CopyGroup): boolean {
  return blocks.copies.every(({path}) => files.copies.some((copy) => copy.path === path))
}

/** `guarded` are the declared and the gated groups, which need no twin. */
export function twinGroups(repo: Known, past: Source, pastBlocks: PastBlocks, guarded: CopyGroup[]): CopyGroup[] {
  const shipped = [...repo.documents.values()].filter(
    ({skill, kind}) => skill || kind === 'agent' || kind === 'command',
  )
  const guardedFiles = guarded.filter(({block}) => !block)
  const files = twinFiles(repo, past, shipped, guardedFiles)
  // A block inside files that are copies as a whole is repaired with them.
  const wholes = [...guardedFiles, ...files]
  const blocks = twinBlocks(past, pastBlocks, shipped, guarded)
  return [...files, ...blocks.filter((group) => !wholes.some((whole) => liesWithin(group, whole)))]
}
