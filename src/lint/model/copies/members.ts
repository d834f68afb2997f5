// The copies of one file or block, each with what the last commit says of it.
import type {Block} from '../../facts/blocks.ts'
import {isInside, joinPath, pathFrom} from '../../source/paths.ts'
import type {Entry, Source} from '../../source/source.ts'
import type {Copy, Document, Model} from '../model.ts'

/** The model, before it has its groups of copies. */
export type Known = Omit<Model, 'copyGroups'>
export type PastBlocks = (path: string) => Block[]

/** An item with no key is left out. */
export function indexBy<Item>(
  items: Iterable<Item>,
  keyOf: (item: Item) => string | undefined,
): Map<string | undefined, Item[]> {
  const groups = new Map<string, Item[]>()
  for (const item of items) {
    const key = keyOf(item)
    if (key !== undefined && !groups.get(key)?.push(item)) groups.set(key, [item])
  }
  return groups
}

export function groupBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string | undefined): Item[][] {
  return [...indexBy(items, keyOf).values()]
}

export function isFile(entry?: Entry): boolean {
  return entry?.mode === 'file' || entry?.mode === 'executable'
}

/** The paths, from a folder, of all the files under it. Links are not followed. */
export function placesIn(repo: Known, folder: string): string[] {
  return repo.list(folder).flatMap((name) => {
    const path = joinPath(folder, name)
    if (isFile(repo.entries.get(path))) return name
    return name === 'node_modules' ? [] : placesIn(repo, path).map((place) => `${name}/${place}`)
  })
}

/** As `placesIn`, and a link counts as what it leads to. `above` are the folders that a link must not lead back into. */
export function placesThroughLinks(repo: Known, folder: string, above: string[] = []): string[] {
  const entered = [...above, folder]
  return repo.list(folder).flatMap((name) => {
    const {found, path} = repo.lookup(joinPath(folder, name))
    if (found === 'file' || found === 'unknown') return name
    if (found !== 'folder' || name === 'node_modules' || entered.some((outer) => isInside(outer, path))) return []
    return placesThroughLinks(repo, path, entered).map((place) => `${name}/${place}`)
  })
}

/** A file's path from its skill's folder. */
export function inSkill({skill, path}: Document): string | undefined {
  return skill && isInside(path, skill.folder) ? pathFrom(skill.folder, path) : undefined
}

/** Under `eol=crlf` or a filter, an id is that of the stored form, so different ids may still be equal bytes. */
function mergeEqualBytes(repo: Known, copies: Copy[], withMode: boolean): void {
  const variants = groupBy(copies, ({variant}) => variant)
  if (variants.length < 2) return
  const contents = groupBy(variants, ([first]) => {
    const {path, variant} = first as Copy
    const mode = withMode ? repo.entries.get(path)?.mode : ''
    return `${mode} ${repo.bytes(path)?.toString('latin1') ?? variant}`
  })
  for (const equal of contents.map((group) => group.flat())) {
    const {path, variant} = equal[0] as Copy
    for (const copy of equal) copy.variant = variant
    if (contents.length < 2) continue
    const empty = repo.bytes(path)?.toString().trim() === ''
    for (const copy of equal) copy.empty = empty
  }
}

export function fileCopies(repo: Known, past: Source | undefined, paths: string[], withMode: boolean): Copy[] {
  const variantOf = (entry?: Entry): string => `${entry?.id} ${withMode ? entry?.mode : ''}`
  const old = new Set(paths.map((path) => variantOf(past?.entries.get(path))))
  const copies = paths.map((path): Copy => {
    const [variant, before] = [variantOf(repo.entries.get(path)), past?.entries.get(path)]
    const edited = before ? variantOf(before) !== variant : !old.has(variant)
    return {path, variant, edited, history: before ? 'established' : past ? 'new' : 'none'}
  })
  mergeEqualBytes(repo, copies, withMode)
  return copies
}

export function blockCopies(documents: Document[], name: string, pastBlocks: PastBlocks, past?: Source): Copy[] {
  const named = (blocks: Block[]): Block[] => blocks.filter((block) => block.name === name && !block.unpaired)
  const old = new Set(documents.flatMap(({path}) => named(pastBlocks(path)).map(({id}) => id)))
  return documents.flatMap(({path, facts}) => {
    const [now, then] = [named(facts.blocks), named(pastBlocks(path))]
    return now.map((block, index): Copy => {
      // Where a file has gained or lost a block, only the text tells which is which.
      const before = now.length === then.length ? then[index] : then.find(({id}) => id === block.id)
      const edited = before ? before.id !== block.id : !old.has(block.id)
      const history = before ? 'established' : past ? 'new' : 'none'
      return {path, block, variant: block.id, edited, history, empty: block.id === ''}
    })
  })
}
