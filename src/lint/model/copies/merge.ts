// A three-way merge that carries only the edits of lines which two copies shared.
import {diffIndices} from 'node-diff3'

/** Lines `start` to `end` of the old text became `lines`, which begin at `at` in the new one. */
interface Hunk {
  start: number
  end: number
  at: number
  lines: string[]
}

interface Versions {
  before: string[]
  now: string[]
}

/** The first edit that the follower lacks, as a line from 0 in each copy. */
export interface FirstEdit {
  leaderLine: number
  followerLine: number
  /** A line that the leader has `removed`, or else added. */
  text: string
  removed: boolean
}

interface Merge {
  /** The follower's lines, with every edit that fits. */
  lines: string[]
  conflict: boolean
  /** The only conflict is that both copies added lines: other ones at one place, or the same at different places. */
  isOwnWording: boolean
  first: FirstEdit
}

/** The diff is quadratic, so a longer stretch between the first and the last change counts as one change. */
const maxDiffLines = 5000

function hunksBetween(old: string[], now: string[]): Hunk[] {
  const shortest = Math.min(old.length, now.length)
  let head = 0
  while (head < shortest && old[head] === now[head]) head++
  let tail = 0
  while (head + tail < shortest && old.at(-1 - tail) === now.at(-1 - tail)) tail++
  const [left, right] = [old.slice(head, old.length - tail), now.slice(head, now.length - tail)]
  if (Math.max(left.length, right.length) > maxDiffLines)
    return [{start: head, end: head + left.length, at: head, lines: right}]
  // The library keeps lines as the keys of an object, where `constructor` would be no line.
  const keys = (lines: string[]): string[] => lines.map((line) => ` ${line}`)
  return diffIndices(keys(left), keys(right)).map(({buffer1: [start, length], buffer2: [at, count]}) => ({
    start: head + start,
    end: head + start + length,
    at: head + at,
    lines: right.slice(at, at + count),
  }))
}

/** Where each line of `base` stands in `other`. The places before the first line and after the last are in it too. */
function align(base: string[], other: string[]): Map<number, number> {
  const places = new Map([[-1, -1]])
  let [line, shift] = [0, 0]
  for (const {start, end, at, lines} of hunksBetween(base, other)) {
    for (; line < start; line++) places.set(line, line + shift)
    line = end
    shift = at + lines.length - end
  }
  for (; line <= base.length; line++) places.set(line, line + shift)
  return places
}

/** Where the other copy has all that a hunk replaces or, for an insertion, both of its neighbours side by side. */
function placeFor({start, end}: Hunk, places: Map<number, number>): number | undefined {
  const [from, to] = start === end ? [start - 1, start] : [start, end - 1]
  const origin = places.get(from)
  if (origin === undefined) return undefined
  for (let line = from; line <= to; line++) if (places.get(line) !== origin + line - from) return undefined
  return places.get(start)
}

const hasText = (line = ''): boolean => line.trim() !== ''

function counts(lines: string[]): (line: string) => number {
  const found = new Map<string, number>()
  for (const line of lines) found.set(line, (found.get(line) ?? 0) + 1)
  return (line) => found.get(line) ?? 0
}

/** How many more times each line stands in a text than it did before. */
function gains({before, now}: Versions): (line: string) => number {
  const [had, has] = [counts(before), counts(now)]
  return (line) => has(line) - had(line)
}

/**
 * Whether a merge gives the follower more of a line, or less, than the leader's edit accounts for. Half of a move does
 * that: it takes a line out and puts it nowhere, or puts it in a second time. So may a line that both copies changed.
 */
function isDoubtful(leader: Versions, follower: Versions, merged: string[]): boolean {
  const [byLeader, byFollower, byMerge] = [gains(leader), gains(follower), gains({before: follower.now, now: merged})]
  return [...follower.now, ...merged]
    .filter((line) => hasText(line) && byMerge(line) !== 0)
    .some(
      (line) =>
        byFollower(line) !== 0 ||
        byMerge(line) < Math.min(0, byLeader(line)) ||
        byMerge(line) > Math.max(0, byLeader(line)),
    )
}

/** Whether the follower has a hunk's new lines after the same line as the leader has. */
function standsIn(follower: string[], leader: string[], {at, lines}: Hunk): boolean {
  const [top, text] = ['\0', (part: string[]): string => `\n${part.join('\n')}\n`]
  return text([top, ...follower]).includes(text([top, ...leader].slice(at, at + 1 + lines.length)))
}

/** Nothing, unless the leader's change touches shared text and the follower lacks it. */
export function carryEdits(leader: Versions, follower: Versions): Merge | undefined {
  const base = leader.before
  const [then, now] = [align(base, follower.before), align(base, follower.now)]
  const [inLeader, inFollower, byLeader] = [counts(leader.now), counts(follower.now), gains(leader)]
  const hadAllAlong = gains({before: base, now: follower.before})
  const fitting: (Hunk & {place: number})[] = []
  const lacking: FirstEdit[] = []
  const addedInBoth: FirstEdit[] = []
  let conflict = false

  for (const hunk of hunksBetween(base, leader.now)) {
    const old = base.slice(hunk.start, hunk.end).map((_, offset) => hunk.start + offset)
    const stale = old.find((line) => hasText(base[line]) && then.has(line) && now.has(line))
    const wasShared = placeFor(hunk, then) !== undefined
    const place = wasShared ? placeFor(hunk, now) : undefined
    const written = hunk.lines.filter(hasText)
    const lacked = written.find((line) => inFollower(line) < inLeader(line))
    if (stale === undefined) {
      const catchesUp = written.every((line) => hadAllAlong(line) > 0)
      const isMade = lacked === undefined && place === undefined && standsIn(follower.now, leader.now, hunk)
      if (!wasShared || catchesUp || isMade) continue
    }
    const edit = {
      leaderLine: Math.min(hunk.at + Math.max(0, hunk.lines.indexOf(lacked ?? '\0')), leader.now.length - 1),
      followerLine: now.get(stale ?? -2) ?? place ?? (now.get(hunk.start - 1) ?? -1) + 1,
      text: (stale === undefined ? (lacked ?? written[0]) : base[stale]) ?? '',
      removed: stale !== undefined,
    }
    const hasThemElsewhere = stale === undefined && lacked === undefined && written.some((line) => byLeader(line) > 0)
    const hasOthersThere = place === undefined && old.length === 0 && now.has(hunk.start - 1) && now.has(hunk.start)
    if (hasThemElsewhere || hasOthersThere) addedInBoth.push(edit)
    else lacking.push(edit)
    if (place === undefined || hasThemElsewhere) conflict = true
    else fitting.push({...hunk, place})
  }
  const [first] = [...lacking, ...addedInBoth]
  if (!first) return undefined
  let lines = follower.now
  for (const {place, start, end, lines: added} of fitting.toReversed())
    lines = [...lines.slice(0, place), ...added, ...lines.slice(place + end - start)]
  return {lines, conflict: conflict || isDoubtful(leader, follower, lines), isOwnWording: lacking.length === 0, first}
}
