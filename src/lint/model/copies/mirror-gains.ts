// Skills and files that one host's folder has gained, and that its mirrors lack.
import {hostIds, hosts} from '../../../hosts/hosts.ts'
import {folderOf, joinPath, nameOf} from '../../source/paths.ts'
import {readText} from '../../source/source.ts'
import type {Model, Skill} from '../model.ts'
import {declaredTogether} from './folders.ts'
import {groupBy, placesIn} from './members.ts'
import {areAlike, mayLead, sharedLines, skillFamilies} from './mirrors.ts'

export interface Gain {
  kind: 'skill' | 'file'
  /** The skill's folder that has the files. */
  folder: string
  /** Their paths from that folder. */
  places: string[]
  /** The skill's folders that lack them. */
  mirrors: string[]
}

/** A folder mirrors another if it holds this share of the other's older skills or files. Less is a selection. */
const mirroredShare = 0.75

/** Only one host reads each of these files, so no mirror needs it. */
const hostsOwnFiles = hostIds.flatMap((id) => hosts[id].skills?.sidecar?.file ?? [])

function placesOf(repo: Model, {folder}: Skill): string[] {
  return placesIn(repo, folder).filter((place) => !hostsOwnFiles.includes(place))
}

function wereAlike(repo: Model, a: Skill, b: Skill): boolean {
  const past = repo.lastSynced
  const linesOf = ({path}: Skill): string[] => sharedLines(path, (past ? readText(past, path) : repo.text(path)) ?? '')
  return areAlike(linesOf(a), linesOf(b))
}

/** A file that the mirror has just lost is a choice of its own. */
function lacks(repo: Model, path: string): boolean {
  return repo.lookup(path).found === 'nothing' && !repo.lastSynced?.entries.has(path)
}

function gainedFiles(repo: Model, family: Skill[]): Gain[] {
  const past = repo.lastSynced
  if (!past || family.length < 2) return []
  return family.flatMap((skill) => {
    const places = placesOf(repo, skill)
    const gained = places.filter((place) => !past.entries.has(joinPath(skill.folder, place)))
    const older = places.filter((place) => !gained.includes(place))
    // Where a third copy had the file all along, the mirror's lack of it is an old difference.
    const fresh = gained.filter((place) => !family.some(({folder}) => past.entries.has(joinPath(folder, place))))
    if (fresh.length === 0 || older.length === 0) return []
    const holdsOlder = ({folder}: Skill): boolean =>
      older.filter((place) => past.entries.has(joinPath(folder, place))).length >= older.length * mirroredShare
    return family
      .filter(
        (other) =>
          other !== skill &&
          holdsOlder(other) &&
          mayLead(repo, skill.path, other.path) &&
          wereAlike(repo, skill, other),
      )
      .map(({folder}) => ({
        kind: 'file' as const,
        folder: skill.folder,
        places: fresh.filter((place) => lacks(repo, joinPath(folder, place))),
        mirrors: [folder],
      }))
  })
}

/** Before the first commit, every skill counts as gained. */
function gainedSkills(repo: Model, families: Skill[][]): Gain[] {
  const past = repo.lastSynced
  const familyOf = new Map(families.flatMap((family) => family.map((skill) => [skill, family])))
  const rootOf = ({folder}: Skill): string => folderOf(folder)
  return groupBy(families.flat(), rootOf).flatMap((siblings) => {
    const gained = siblings.filter(({path}) => !past?.entries.has(path))
    if (gained.length === 0) return []
    const older = past ? siblings.filter(({path}) => past.entries.has(path)) : siblings
    const pairs = older.flatMap((own) => (familyOf.get(own) ?? []).flatMap((twin) => (twin === own ? [] : {own, twin})))
    const isMost = ({length}: unknown[]): boolean => length >= Math.max(2, older.length * mirroredShare)
    return groupBy(pairs, ({twin}) => rootOf(twin))
      .filter(isMost)
      .flatMap((held) => {
        const root = rootOf(held[0]?.twin as Skill)
        const absent = gained.filter(({folder, path}) =>
          lacks(repo, joinPath(root, `${nameOf(folder)}/${nameOf(path)}`)),
        )
        const follows = ({own, twin}: (typeof held)[number]): boolean =>
          mayLead(repo, own.path, twin.path) && wereAlike(repo, own, twin)
        if (absent.length === 0 || !isMost(held.filter(follows))) return []
        return absent.map((skill) => ({
          kind: 'skill' as const,
          folder: skill.folder,
          places: placesOf(repo, skill),
          mirrors: [joinPath(root, nameOf(skill.folder))],
        }))
      })
  })
}

export function mirrorGains(repo: Model): Gain[] {
  const families = skillFamilies(repo)
  if (families.every(({length}) => length < 2)) return []
  const isDeclared = declaredTogether(repo)
  // A path that another group misses, or that an earlier gain fills, is reported once.
  const taken = new Set(repo.copyGroups.flatMap(({missing}) => missing))
  const gains = [...gainedSkills(repo, families), ...families.flatMap((family) => gainedFiles(repo, family))]
  for (const gain of gains) {
    const inMirror = (place: string): string => joinPath(gain.mirrors[0] as string, place)
    gain.places = gain.places.filter(
      (place) => !taken.has(inMirror(place)) && !isDeclared([joinPath(gain.folder, place), inMirror(place)]),
    )
    for (const place of gain.places) taken.add(inMirror(place))
  }
  return groupBy(gains, ({folder, places}) => (places.length > 0 ? [folder, ...places].join('\0') : undefined)).map(
    (same) => ({...(same[0] as Gain), mirrors: same.flatMap(({mirrors}) => mirrors)}),
  )
}
