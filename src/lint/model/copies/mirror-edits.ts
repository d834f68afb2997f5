// Edits of text that the copies of a mirrored skill shared at the last commit.
import {joinPath} from '../../source/paths.ts'
import {decode} from '../../source/source.ts'
import type {Model} from '../model.ts'
import {declaredTogether} from './folders.ts'
import {isFile, placesIn} from './members.ts'
import {carryEdits, type FirstEdit} from './merge.ts'
import {areAlike, mayLead, sharedLines, sharedPart, skillFamilies} from './mirrors.ts'

/** One copy that lacks an edit of another. Its lines count from 1, in the whole file. */
export interface Lag extends FirstEdit {
  leader: string
  follower: string
  conflict: boolean
  /** Both copies added lines of their own at one place, which may well be meant. Nothing else is lacking. */
  isOwnWording: boolean
}

/** One file of a mirrored skill. */
interface MirrorEdit {
  lags: Lag[]
  /** The new text of each copy that is behind. */
  merged: Map<string, string>
}

interface Options {
  /** Carry only this file's edits. */
  from?: string
  /** The text of a file, where other repairs come first. */
  textOf?(path: string): string | undefined
}

function mergeCopies(repo: Model, before: Map<string, string>, leaders: string[], textOf: Model['text']): MirrorEdit {
  const isDeclared = declaredTogether(repo)
  const areGrouped = (paths: string[]): boolean =>
    isDeclared(paths) ||
    repo.copyGroups.some(
      ({block, copies}) => !block && paths.every((path) => copies.some((copy) => copy.path === path)),
    )
  const headOf = (path: string, text: string): string => text.slice(0, text.length - sharedPart(path, text).length)
  const edit: MirrorEdit = {lags: [], merged: new Map()}

  for (const leader of leaders) {
    const leaderText = repo.text(leader) as string
    const led = {before: sharedLines(leader, before.get(leader) as string), now: sharedLines(leader, leaderText)}
    // An emptied copy has nothing to give.
    if (!led.now.join('').trim()) continue
    for (const [follower, old] of before) {
      if (follower === leader || areGrouped([leader, follower]) || !mayLead(repo, leader, follower)) continue
      const text = edit.merged.get(follower) ?? textOf(follower) ?? ''
      const followed = {before: sharedLines(follower, old), now: sharedLines(follower, text)}
      const merge = areAlike(led.before, followed.before) && carryEdits(led, followed)
      if (!merge) continue
      const {first, conflict, isOwnWording, lines} = merge
      const head = headOf(follower, text)
      const leaderLine = first.leaderLine + headOf(leader, leaderText).split('\n').length
      const followerLine = first.followerLine + head.split('\n').length
      edit.lags.push({...first, leader, follower, conflict, isOwnWording, leaderLine, followerLine})
      if (!conflict) edit.merged.set(follower, head + lines.join(/^[^\n]*\r\n/.test(text) ? '\r\n' : '\n'))
    }
  }
  return edit
}

/** For each file that several copies of a skill have, the paths of its copies. */
export function mirroredFiles(repo: Model): string[][] {
  return skillFamilies(repo)
    .filter((family) => family.length > 1)
    .flatMap((family) =>
      [...new Set(family.flatMap(({folder}) => placesIn(repo, folder)))].map((place) =>
        family.map(({folder}) => joinPath(folder, place)).filter((path) => isFile(repo.entries.get(path))),
      ),
    )
    .filter((copies) => copies.length > 1)
}

/** Reads nothing unless a file has changed that another copy of its skill has too. */
export function mirrorEdits(repo: Model, {from, textOf = repo.text}: Options = {}): MirrorEdit[] {
  const past = repo.lastSynced
  if (!past) return []
  const leads = (path: string): boolean =>
    repo.entries.get(path)?.id !== past.entries.get(path)?.id && (from === undefined || path === from)
  const files = mirroredFiles(repo)
    .map((copies) => copies.filter((path) => isFile(past.entries.get(path))))
    .filter((copies) => copies.length > 1 && copies.some(leads))
  const paths = files.flat()
  const contents = new Map(past.read(paths).map((content, index) => [paths[index], content]))

  // A skill inside another skill's folder gives its files twice.
  return [...new Map(files.map((copies) => [copies.join('\0'), copies])).values()]
    .map((copies) => {
      const before = new Map<string, string>()
      for (const path of copies) {
        const content = contents.get(path)
        const text = content instanceof Buffer ? decode(content) : undefined
        if (text !== undefined && repo.text(path) !== undefined) before.set(path, text)
      }
      return mergeCopies(repo, before, [...before.keys()].filter(leads), textOf)
    })
    .filter(({lags}) => lags.length > 0)
}
