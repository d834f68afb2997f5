// Tells which of today's faults were there before a change. Each old fault accounts for one of today's.
import {splitLines} from '../facts/positions.ts'
import type {Model} from '../model/model.ts'
import type {FullFinding} from './run.ts'

/** What identifies one place of a finding, without its line number. */
export interface Fault {
  rule: string
  file: string
  isError: boolean
  message: string
  subject?: string
  /** The text of its line. Empty for a fault of the whole file. */
  text: string
}

export function faultsOf(repo: Model, places: FullFinding[]): Fault[] {
  const lines = new Map<string, string[]>()
  return places.map(({rule, file, line, column, severity, message, subject, tiedToContent}) => {
    const isPlaced = line > 1 || column > 1
    if (isPlaced && !lines.has(file)) lines.set(file, splitLines(repo.text(file) ?? ''))
    const text = isPlaced ? (lines.get(file)?.[line - 1]?.trim() ?? '') : ''
    return {
      rule,
      file,
      isError: severity === 'error',
      message,
      text,
      subject: tiedToContent ? repo.entries.get(file)?.id : subject,
    }
  })
}

/** The message without its counts and sizes. A figure in backticks is part of a name, and stays. */
function wording({message}: Fault): string {
  return message.replace(/`[^`]*`|\d[\d,.]*(?: \w+)?/g, (found) => (found.startsWith('`') ? found : '#'))
}

/** The wording without the names in the file's own path, which a rename changes. */
function wordingAnywhere(fault: Fault): string {
  const names = fault.file.split('/')
  return wording(fault).replace(/[\p{L}\d_.-]*[\p{L}\d_]\/?/gu, (word) =>
    names.includes(word.replace('/', '')) ? '' : word,
  )
}

/** Ways to recognise a fault of the same rule and file, the surest first. */
const likenesses: ((fault: Fault) => unknown)[] = [
  // Its line stayed, or moved.
  (fault) => [fault.text, wording(fault)],
  // Its line was edited.
  wording,
  // Its file or its skill was renamed.
  wordingAnywhere,
  // Its message says something else about the same name on the same line.
  ({text, message}) => {
    const name = message.match(/`[^`]*`/)?.[0]
    return text || name ? [text, name] : message
  },
]

/** The faults of `present` that none of `past` accounts for. A warning that has become an error is new. */
export function newFaults(
  past: Fault[],
  present: Fault[],
  newPathOf: (oldPath: string) => string | undefined,
): Set<Fault> {
  const [unused, unmatched] = [new Set(past), new Set(present)]
  for (const likeness of likenesses) {
    if (unmatched.size === 0) break
    const keyOf = (fault: Fault, file: string): string =>
      JSON.stringify([fault.rule, file, fault.subject, likeness(fault)])
    const waiting = new Map<string, Fault[]>()
    for (const old of unused) {
      const key = keyOf(old, newPathOf(old.file) ?? old.file)
      if (!waiting.get(key)?.push(old)) waiting.set(key, [old])
    }
    for (const fault of unmatched) {
      const alike = waiting.get(keyOf(fault, fault.file)) ?? []
      const at = alike.findIndex((old) => old.isError || !fault.isError)
      if (at < 0) continue
      unused.delete(alike.splice(at, 1)[0] as Fault)
      unmatched.delete(fault)
    }
  }
  return unmatched
}
