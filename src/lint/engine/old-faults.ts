// Tells which of today's faults were there before a change. Each old fault accounts for one of today's, and
// for the same fault in each copy of its file. It may have moved to another file with its line.
import type {Model} from '../model/model.ts'
import {splitLines} from '../source/positions.ts'
import type {Source} from '../source/source.ts'
import type {FullFinding} from './finding.ts'

/** What identifies one place of a finding. */
export interface Fault {
  rule: string
  file: string
  subject: string
  identity?: string
  isError: boolean
  /** 0 for a fault of the whole file. */
  line: number
}

/** The faults of one state of the repo, and a way to read its files. */
export interface Faults {
  faults: Fault[]
  entries: Source['entries']
  text(path: string): string | undefined
}

export function faultsOf(repo: Model, places: FullFinding[]): Fault[] {
  return places.map(({rule, file, line, column, severity, subject, identity, tiedToContent}) => ({
    rule,
    file,
    identity,
    subject: tiedToContent ? `${subject} ${repo.entries.get(file)?.id}` : subject,
    isError: severity === 'error',
    line: line > 1 || column > 1 ? line : 0,
  }))
}

const keyOf = ({rule, subject}: Fault, place: string): string => [rule, place, subject].join('\0')

function grouped(faults: Fault[], pathOf: (path: string) => string): Map<string, Fault[]> {
  const groups = new Map<string, Fault[]>()
  for (const fault of faults) {
    const key = keyOf(fault, pathOf(fault.file))
    if (!groups.get(key)?.push(fault)) groups.set(key, [fault])
  }
  return groups
}

/** Pairs faults that are alike by `likeness`, and gives those of each side that are left. A warning excuses no error. */
function unpaired(old: Fault[], now: Fault[], likeness: (fault: Fault, isOld: boolean) => string): [Fault[], Fault[]] {
  const waiting = new Map<string, Fault[]>()
  for (const fault of old) {
    const key = likeness(fault, true)
    if (!waiting.get(key)?.push(fault)) waiting.set(key, [fault])
  }
  const left = now.filter((fault) => {
    const alike = waiting.get(likeness(fault, false)) ?? []
    const at = alike.findIndex(({isError}) => isError || !fault.isError)
    if (at >= 0) alike.splice(at, 1)
    return at < 0
  })
  return [[...waiting.values()].flat(), left]
}

function lineReader({text}: Faults): (fault: Fault) => string {
  const lines = new Map<string, string[]>()
  return ({file, line}) => {
    if (line > 0 && !lines.has(file)) lines.set(file, splitLines(text(file) ?? ''))
    return lines.get(file)?.[line - 1]?.trim() ?? ''
  }
}

/** The faults of `present` that none of `past` accounts for, by rule, file and subject. */
export function newFaults(
  past: Faults,
  present: Faults,
  newPathOf: (oldPath: string) => string | undefined,
): Set<Fault> {
  const before = grouped(past.faults, (path) => newPathOf(path) ?? path)
  const [oldLine, newLine] = [lineReader(past), lineReader(present)]
  const anyLine = (): string => ''
  return new Set(
    [...grouped(present.faults, (path) => path)].flatMap(([key, now]) => {
      const old = before.get(key) ?? []
      if (unpaired(old, now, anyLine)[1].length === 0) return []
      // There are more than before. The text of their lines tells which are the new ones.
      return unpaired(...unpaired(old, now, (fault, isOld) => (isOld ? oldLine : newLine)(fault)), anyLine)[1]
    }),
  )
}

/**
 * Tells whether a fault came along with a copy of a file that had it: the same bytes, at a new path or in place of a
 * file that is gone. Where both files were there before and still are, this change has caused the fault.
 */
export function copyFinder(past: Faults, present: Faults): (fault: Fault) => boolean {
  const byContent = grouped(past.faults, (path) => past.entries.get(path)?.id ?? path)
  return (fault) => {
    const id = present.entries.get(fault.file)?.id
    const originals = (id && byContent.get(keyOf(fault, id))) || []
    return originals.some(
      ({file, isError}) => (isError || !fault.isError) && (!past.entries.has(fault.file) || !present.entries.has(file)),
    )
  }
}

/** A key is no sign of one fault: its value may stand in the lines below. */
const leadingKey = /^"?[\w-]+"?:/

/**
 * Those of `fresh` that did not merely move. One has moved where its line names what is at fault, and another file has
 * lost that line with the same fault.
 */
export function notMoved(
  past: Faults,
  present: Faults,
  fresh: Fault[],
  newPathOf: (oldPath: string) => string | undefined,
): Fault[] {
  const [oldLine, newLine] = [lineReader(past), lineReader(present)]
  const subjects = new Set(fresh.map((fault) => keyOf(fault, '')))
  const hasLeft = (fault: Fault): boolean =>
    oldLine(fault).replace(leadingKey, '').includes(fault.subject) &&
    !present.text(newPathOf(fault.file) ?? fault.file)?.includes(oldLine(fault))
  const gone = past.faults.filter((fault) => subjects.has(keyOf(fault, '')) && hasLeft(fault))
  const [, unmoved] = unpaired(gone, fresh, (fault, isOld) => keyOf(fault, (isOld ? oldLine : newLine)(fault)))
  return unmoved
}

/** Those of `fresh` that did not take the place of a fault with the same `identity` in their file, as when a value of the wrong shape is edited. */
export function notRewritten(
  past: Faults,
  present: Faults,
  fresh: Fault[],
  newPathOf: (oldPath: string) => string | undefined,
): Fault[] {
  const fileOf = ({file}: Fault, isOld: boolean): string => (isOld && newPathOf(file)) || file
  const identified = ({faults}: Faults): Fault[] => faults.filter(({identity}) => identity)
  const [gone] = unpaired(identified(past), identified(present), (fault, isOld) => keyOf(fault, fileOf(fault, isOld)))
  const [, left] = unpaired(gone, fresh, (fault, isOld) =>
    [fault.rule, fileOf(fault, isOld), fault.identity].join('\0'),
  )
  return left
}
