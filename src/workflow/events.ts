// The journal's format. Fields and types may be added; none may change its meaning without a new version.
import type {Attempt, Step} from '../runtime/dispatch.ts'

export const journalVersion = 1

export interface Opening {
  origin: 'ladder'
  goal: string
  session?: string
}

export interface LadderPlan {
  tier: string
  check?: string
  /** Where the check runs, from the project's top. */
  folder: string
  seconds: number
  scope?: string
  constraints?: string
  userWords?: string
  /** What the check printed before any work. */
  output?: string
}

export interface LadderAttempt extends Attempt {
  /** The lead's account of what was tried. */
  note?: string
  /** How the check ended, where it was run. */
  ending?: string
  output?: string
}

export type Event =
  | ({type: 'open'; version: number; workspace: string} & Opening)
  | ({type: 'ladder'} & LadderPlan)
  | ({type: 'attempt'} & LadderAttempt)
  | {type: 'close'; outcome: Step['action']; reason?: string}

export type Entry = Event & {at: string}

export function entriesOf<Type extends Entry['type']>(entries: Entry[], type: Type): Extract<Entry, {type: Type}>[] {
  return entries.filter((entry): entry is Extract<Entry, {type: Type}> => entry.type === type)
}
