import type {Layout} from '../model/build.ts'
import type {Keep, Unit} from '../model/model.ts'
import {note, noteAll, type ReadKind, type Reads, recording, remembered} from '../model/reads.ts'
import {digest, type Source} from '../source/source.ts'
import {answersTo, layoutAnswers, sourceAnswers} from './answers.ts'
import type {Cache} from './cache.ts'

/** Absent fields are empty. */
interface Kept<Value> {
  value: Value
  /** What the work read beside the unit's own files, and a digest of what that gave. */
  reads?: Reads
  answers?: string
  /** Which files it looked for. That is checked only once the repo's `paths` have changed. */
  searched?: {paths: string; found: string}
  /** The keys of the results that went into this one. They stay in the cache as long as it does. */
  parts?: string[]
}

/** Work on the whole repo that reads more files than this would have to be done again at nearly every commit. */
const mostFiles = 300
/** A shorter key is quicker to look up as it is than to digest. */
const longestKey = 300

/** The same files are judged twice for a commit: as a change, and as the commit that they become. */
const resultsOf = remembered((_: Layout) => new Map<string, {source: Source; key: string; kept: Kept<unknown>}>())

/** Tells a unit from the others of one repo. Its key adds the state that it is in. */
const idOf = ({name, plugin}: Unit): string => (plugin ? `${name} in ${plugin.folder}` : name)

export function keeper(layout: Layout, source: Source, cache: Cache): Keep {
  const {answers, shapeOf} = layoutAnswers(layout, source, cache)
  const earlier = resultsOf(layout)
  const allPaths = (): string => answers.paths?.('') as string
  /** For each unit that is being worked out, the keys of the results that it has used so far. */
  const partsOfOpen: string[][] = []

  /** It stands for the unit's own files, what the change did to them, and how their plugin is laid out. */
  function keyOf(unit: Unit): string {
    const {plugin, paths} = unit
    let state = `${plugin ? shapeOf(plugin) : answers.layout?.('')} ${answers.history?.('')}`
    for (const path of paths) state += ` ${answers.file?.(path)}${answers.past?.(path)}`
    return `${idOf(unit)} ${state.length > longestKey ? digest(state) : state}`
  }

  function workOut<Value>(
    key: string,
    {plugin, paths}: Unit,
    work: () => Value,
    isPlain?: (value: Value) => boolean,
  ): Kept<Value> {
    const parts: string[] = []
    partsOfOpen.push(parts)
    const {value, reads: all} = recording(work)
    partsOfOpen.pop()
    if (isPlain?.(value) === false || (!plugin && (all.file?.length ?? 0) > mostFiles)) return {value, reads: all}
    const {lookup, list, has, history, file = [], past = [], document = [], ...others} = all
    const own = new Set(paths)
    const isOutside = (path: string): boolean => !own.has(path)
    const isOfOtherPlugin = (path: string): boolean => {
      const found = layout.documents.get(path)
      return !!plugin && (found?.plugin !== plugin || found.kind === 'data')
    }
    const outside = {
      ...others,
      file: file.filter(isOutside),
      past: past.filter(isOutside),
      document: document.filter(isOfOtherPlugin),
    }
    const reads = Object.fromEntries(Object.entries(outside).filter(([, read]) => read.length > 0))
    const kept: Kept<Value> =
      Object.keys(reads).length > 0 ? {value, reads, answers: answersTo(reads, answers)} : {value}
    if (parts.length > 0) kept.parts = parts
    if (lookup || list || has) {
      const searches = {lookup: lookup ?? [], list: list ?? [], has: has ?? []}
      kept.searched = {paths: allPaths(), found: answersTo(searches, answers)}
      cache.set(`${key} searches`, searches)
    }
    cache.set(key, kept)
    return kept
  }

  function stillHolding<Value>(key: string): Kept<Value> | undefined {
    const kept = cache.get<Kept<Value>>(key)
    if (!kept || (kept.reads && kept.answers !== answersTo(kept.reads, answers))) return undefined
    if (!kept.searched) return kept
    if (kept.searched.paths === allPaths()) return kept
    const searches = cache.get<Reads>(`${key} searches`)
    if (!searches || kept.searched.found !== answersTo(searches, answers)) return undefined
    cache.set(key, {...kept, searched: {...kept.searched, paths: allPaths()}})
    return kept
  }

  /** Only the past, and which files are left out, can differ between two passes. */
  function fromEarlierPass<Value>(unit: Unit): {key: string; kept: Kept<Value>} | undefined {
    const found = earlier.get(idOf(unit))
    if (!found) return undefined
    const [before, {past = [], untracked = [], ...others} = {}] = [sourceAnswers(found.source), found.kept.reads]
    const isSame =
      (kind: ReadKind) =>
      (path: string): boolean =>
        before[kind]?.(path) === answers[kind]?.(path)
    const wide = (['history', 'changes', 'past-paths', 'everything'] as const).filter(
      (kind) => kind === 'history' || kind in others,
    )
    const holds =
      wide.every((kind) => isSame(kind)('')) &&
      unit.paths.every(isSame('past')) &&
      past.every(isSame('past')) &&
      untracked.every(isSame('untracked'))
    return holds ? {key: found.key, kept: found.kept as Kept<Value>} : undefined
  }

  return <Value>(unit: Unit, work: () => Value, isPlain?: (value: Value) => boolean): Value => {
    const known = fromEarlierPass<Value>(unit)
    const key = known?.key ?? keyOf(unit)
    const kept = known?.kept ?? stillHolding<Value>(key) ?? workOut(key, unit, work, isPlain)
    if (!known) earlier.set(idOf(unit), {source, key, kept})
    const inUse = [...(kept.searched ? [`${key} searches`] : []), ...(kept.parts ?? [])]
    if (!known) for (const other of inUse) cache.touch(other)

    // Whoever asked has read what the work did. A whole commit depends on every document anyway.
    const partsOfAsker = partsOfOpen.at(-1)
    noteAll(kept.reads)
    if (partsOfAsker) for (const path of unit.paths) note('file', path)
    if (kept.searched) note('paths')
    for (const other of [key, ...inUse]) partsOfAsker?.push(other)
    return kept.value
  }
}
