// What a reviewer needs to know of a change to skills, agents, commands, hooks and servers.
import type {HostId} from '../../../hosts/hosts.ts'
import type {Document, Repo, Skill} from '../model.ts'
import {contextOf, type Layer} from './context.ts'
import {bodyOf, frontmatterOf, pluginSettings, type ReviewedValue, skillSettings} from './review-settings.ts'

interface RowBase {
  /** The present path, or the last one of what was removed. */
  path: string
  change: 'added' | 'removed' | 'changed' | 'renamed'
}

export type ReviewRow = RowBase &
  (
    | {kind: 'skill' | 'agent' | 'command'; from?: string}
    | {kind: Layer; hosts: HostId[]; before: number; after: number; files: string[]}
    | {kind: ReviewedValue['kind']; name: string; before?: unknown; after?: unknown}
  )

export interface Comparison {
  old: Repo
  now: Repo
  newPath(oldPath: string): string | undefined
  isChosen(skill: Skill): boolean
  /** For agents, commands, hooks and servers. */
  isChosenFile(path: string): boolean
  host?: HostId
}

interface Pair<Item> {
  before?: Item
  after?: Item
}

const layers: Layer[] = ['always', 'onDemand', 'gated']

function paired<Item>(old: Item[], now: Item[], keyOf: (item: Item) => string, oldKeyOf = keyOf): Pair<Item>[] {
  const pairs = new Map<string, Pair<Item>>(now.map((after) => [keyOf(after), {after}]))
  const removed: Pair<Item>[] = []
  for (const before of old) {
    const pair = pairs.get(oldKeyOf(before))
    if (pair && !pair.before) pair.before = before
    else removed.push({before})
  }
  return [...pairs.values(), ...removed]
}

function changeOf({before, after}: Pair<unknown>): RowBase['change'] {
  if (before === undefined) return 'added'
  return after === undefined ? 'removed' : 'changed'
}

function identityRows(kind: 'skill' | 'agent' | 'command', {before, after}: Pair<{path: string}>): ReviewRow[] {
  if (before && after)
    return before.path === after.path ? [] : [{kind, path: after.path, change: 'renamed', from: before.path}]
  return [{kind, path: (after ?? before)?.path ?? '', change: changeOf({before, after})}]
}

/** The order of an object's keys is no change. */
function canonical(value: unknown): string | undefined {
  return JSON.stringify(value, (_, inner) =>
    inner?.constructor === Object
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
      : inner,
  )
}

function settingRows(pairs: Pair<ReviewedValue>[]): ReviewRow[] {
  return pairs
    .filter(({before, after}) => canonical(before?.value) !== canonical(after?.value))
    .map((pair) => {
      const {kind, path, name} = (pair.after ?? pair.before) as ReviewedValue
      return {kind, path, name, change: changeOf(pair), before: pair.before?.value, after: pair.after?.value}
    })
}

/** The row of a rename or an addition already gives the name. */
function ownSettingRows(old: ReviewedValue[], now: ReviewedValue[], identity: ReviewRow[]): ReviewRow[] {
  return settingRows(paired(old, now, ({name}) => name)).filter(
    (row) => identity.length === 0 || !('name' in row) || row.name !== 'name',
  )
}

/** One row for each layer whose text differs. Hosts that see the same difference share it. */
function textRows({old, now, newPath, host}: Comparison, {before, after}: Pair<Skill>): ReviewRow[] {
  const path = (after ?? before)?.path ?? ''
  const hostsOf = (skill?: Skill): HostId[] => (skill ? (host ? [host] : skill.main.hosts) : [])
  const loaded = (repo: Repo, skill: Skill | undefined, id: HostId): Loaded[] => {
    if (!skill || !hostsOf(skill).includes(id)) return []
    return contextOf(repo, skill, id).files.map((file) => {
      // The frontmatter has rows of its own.
      const body = file.path === skill.main.path ? bodyOf(repo, file.path) : undefined
      if (body === undefined) return {...file, key: file.path, content: repo.entries.get(file.path)?.id}
      return {...file, key: '', content: body, bytes: Buffer.byteLength(body)}
    })
  }
  const rows = new Map<string, Extract<ReviewRow, {kind: Layer}>>()
  for (const id of new Set([...hostsOf(after), ...hostsOf(before)])) {
    const [oldFiles, newFiles] = [loaded(old, before, id), loaded(now, after, id)]
    for (const kind of layers) {
      const [was, is] = [oldFiles.filter(({layer}) => layer === kind), newFiles.filter(({layer}) => layer === kind)]
      const files = paired(
        was,
        is,
        ({key}) => key,
        ({key}) => newPath(key) ?? key,
      )
        .filter((pair) => pair.before?.content !== pair.after?.content)
        .map((pair) => (pair.after ?? pair.before)?.path ?? '')
      if (files.length === 0) continue
      const sum = (list: Loaded[]): number => list.reduce((total, {bytes}) => total + bytes, 0)
      const row = {kind, path, change: changeOf({before, after}), before: sum(was), after: sum(is), files}
      const key = JSON.stringify(row)
      rows.set(key, {...row, hosts: [...(rows.get(key)?.hosts ?? []), id]})
    }
  }
  return [...rows.values()]
}

interface Loaded {
  path: string
  /** Its path, or nothing for SKILL.md, which is the same file wherever the skill lies. */
  key: string
  layer: Layer
  bytes: number
  content?: string
}

function skillRows(comparison: Comparison): ReviewRow[] {
  const {old, now, newPath, isChosen} = comparison
  const newSkills = new Set(now.skills.map(({path}) => path).filter((path) => !old.entries.has(path)))
  // A short SKILL.md may be too altered to be recognised. Most of its other files then show where it went.
  const followsFiles = ({path, documents}: Skill): string | undefined => {
    if (now.entries.has(path)) return undefined
    const homes = documents.map((file) => now.documents.get(newPath(file.path) ?? '')?.skill?.path)
    return homes.find(
      (home) => newSkills.has(home ?? '') && homes.filter((one) => one === home).length * 2 >= homes.length,
    )
  }
  return paired(
    old.skills,
    now.skills,
    ({path}) => path,
    (skill) => newPath(skill.path) ?? followsFiles(skill) ?? skill.path,
  )
    .filter(({before, after}) => [before, after].some((skill) => skill && isChosen(skill)))
    .flatMap((pair) => {
      const {before, after} = pair
      const identity = identityRows('skill', pair)
      const settings = after
        ? ownSettingRows(before ? skillSettings(old, before) : [], skillSettings(now, after), identity)
        : []
      return [...identity, ...textRows(comparison, pair), ...settings]
    })
}

function componentRows({old, now, newPath, host}: Comparison, kind: 'agent' | 'command'): ReviewRow[] {
  const documentsOf = (repo: Repo): Document[] =>
    [...repo.documents.values()].filter((item) => item.kind === kind && (!host || item.hosts.includes(host)))
  return paired(
    documentsOf(old),
    documentsOf(now),
    ({path}) => path,
    ({path}) => newPath(path) ?? path,
  ).flatMap((pair) => {
    const {before, after} = pair
    const identity = identityRows(kind, pair)
    if (!after) return identity
    const bodyChanged = before && bodyOf(old, before.path) !== bodyOf(now, after.path)
    const edit: ReviewRow[] = bodyChanged ? [{kind, path: after.path, change: 'changed'}] : []
    const settings = ownSettingRows(
      before ? frontmatterOf(old, before.path) : [],
      frontmatterOf(now, after.path),
      identity,
    )
    return [...identity, ...edit, ...settings]
  })
}

export function reviewRows(comparison: Comparison): ReviewRow[] {
  const {old, now, newPath, isChosenFile, host} = comparison
  const settingsOf = ({plugins}: Repo): ReviewedValue[] => plugins.flatMap((plugin) => pluginSettings(plugin, host))
  const keyOf = ({path, kind, name}: ReviewedValue): string => JSON.stringify([path, kind, name])
  const oldKeyOf = (setting: ReviewedValue): string => keyOf({...setting, path: newPath(setting.path) ?? setting.path})
  const others = [
    ...componentRows(comparison, 'agent'),
    ...componentRows(comparison, 'command'),
    ...settingRows(paired(settingsOf(old), settingsOf(now), keyOf, oldKeyOf)),
  ]
  return [...skillRows(comparison), ...others.filter(({path}) => isChosenFile(path))]
}
