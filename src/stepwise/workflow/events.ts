// The journal's format. Fields and types may be added; none may change its meaning without a new version.
import type {Attempt} from '../runtime/dispatch.ts'

export const journalVersion = 1

/** Lightest first. */
export const grades = ['light', 'standard', 'heavy'] as const
export type Grade = (typeof grades)[number]

/** Kinds of evidence that speak of behaviour. The others record a decision, a scan or a handover. */
export const behaviourKinds = ['test', 'build', 'runtime', 'review', 'observation'] as const
export const evidenceKinds = [...behaviourKinds, 'security', 'research', 'receipt', 'handoff'] as const
export type Kind = (typeof evidenceKinds)[number]

export interface Tree {
  id: string
  /** The same, with prose and settings left out. */
  code?: string
  /** Some of the uncommitted files, each as "content path", so that a change can be named. */
  dirty: string[]
}

export interface Goal {
  /** `ambient`: opened by a hook, only to hold a session's events. */
  origin: 'ambient' | 'prompt' | 'command' | 'ladder' | 'import'
  goal: string
  grade?: Grade
  skill?: string
  reasons?: string[]
  /** Edits wait for task.yaml. */
  gated?: boolean
}

export interface Opening extends Goal {
  session?: string
  tree?: Tree
  /** The tree before the work, where that began in an earlier task. */
  baseline?: string
}

export interface Evidence {
  kind: Kind
  result: 'pass' | 'fail'
  how: 'ran' | 'attested' | 'imported'
  detail: string
  command?: string
  /** Where the command ran, from the project's top. */
  folder?: string
  /** A failing command that this one takes the place of. */
  replaces?: string
  /** The agent ran it by itself, and the host reported the result. */
  seen?: boolean
  /** By its own output, it ran no test. */
  empty?: boolean
  tree?: string
  workspace?: string
}

/** What a command can have done to the files, as far as its words show. */
export interface CommandEffects {
  /** It is made of git's own commands and of ones that only read. */
  writesNothing?: boolean
  /** It commits or stages, after which a changed file no longer differs from git's index. */
  commits?: boolean
  /** Git may have put other files in place. */
  movesFiles?: boolean
}

/** `start`: a prompt. `settled`: a stop with nothing left to prove. */
export type TurnMark = 'start' | 'settled'

export interface Unheard {
  command: string
  folder: string
  why: 'hidden' | 'unreported' | 'empty'
}

export interface Background {
  call: string
  commands: string[]
  folder: string
  tree: string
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

/** What an older state file held beside its evidence. */
export interface Imported {
  phase?: string
  substantial: boolean
  failureStreak: number
  generation: number
}

export type Event =
  | ({type: 'open'; version: number; workspace: string} & Opening)
  | ({type: 'goal'} & Goal)
  | {type: 'adopt'; session: string}
  | {type: 'skill'; skill: string; reason: string}
  | {type: 'grade'; grade: Grade; reason: string}
  | {type: 'tree'; tree: Tree; turn?: TurnMark}
  | ({type: 'evidence'; output?: string} & Evidence)
  /** `ungated`: made through the shell while the spec gate was closed. */
  | {type: 'edit'; paths: string[]; ungated?: boolean}
  /** `result` is set for a command that looks like a check, on a host that reports it. */
  | ({type: 'command'; command?: string; result?: 'pass' | 'fail'; output?: string} & CommandEffects)
  /** A check that ran and proves nothing. */
  | ({type: 'unheard'} & Unheard)
  /** A check that goes on in the background. `call` is the host's id for it. */
  | ({type: 'background'} & Background)
  | {type: 'read'; paths: string[]}
  | {type: 'start' | 'compact' | 'prompt' | 'search' | 'plan' | 'todos' | 'reply'; text?: string}
  | {type: 'brief'; text?: string; complete: boolean}
  /** `key` is the same for the same complaint. */
  | {type: 'block'; gate: 'stop' | 'spec'; key: string; text: string}
  | {type: 'spec'; key: string; text: string; observations?: string[]; rejected?: string[]}
  /** The line that the user was shown at the end of a turn. */
  | {type: 'report'; key: string; text: string; flags: string[]}
  | {type: 'bypass'; reason: string}
  | {type: 'rating'; rating: string; note?: string; rules: string[]}
  | ({type: 'import'} & Imported)
  | ({type: 'ladder'} & LadderPlan)
  | ({type: 'attempt'} & LadderAttempt)
  /** `left`: it was given up, or another task was started in its place. */
  | {type: 'close'; outcome: 'done' | 'stop' | 'left'; reason?: string; tree?: string}

export type JournalEntry = Event & {at: string}

export function entriesOf<Type extends JournalEntry['type']>(
  entries: JournalEntry[],
  type: Type,
): (JournalEntry & {type: Type})[] {
  return entries.filter((entry): entry is JournalEntry & {type: Type} => entry.type === type)
}

export function heavier(a: Grade, b: Grade = a): Grade {
  return grades.indexOf(b) > grades.indexOf(a) ? b : a
}
