// One plugin on one host: what is asked of the host, and what was seen. Both are plain JSON, since the trial runs in a
// confined process of its own.
import type {ComponentKind} from '../../hosts/profile.ts'
import type {SkillName} from '../drivers/driver.ts'
import type {Invocation} from '../invoke.ts'

export const testedHosts = ['claude', 'codex', 'gemini', 'copilot'] as const
export type TestedHost = (typeof testedHosts)[number]

/** A copy of a plugin, and of the marketplace that offers it. */
export interface Published {
  name: string
  folder: string
  /** `entry` is the name that it is installed by. */
  market: {name: string; folder: string; entry: string}
}

/** What a scenario does. It has one of these. */
export interface Action {
  run?: string
  write?: string
  prompt?: string
  skill?: SkillName
}

export interface Trial {
  host: TestedHost
  program: string
  /** The temporary folder. It holds the copy and the project already. */
  root: string
  env: Record<string, string>
  /** Absent for skills outside a plugin. */
  plugin?: Published
  /** `place` is a skill's folder in the copy. */
  skills: (SkillName & {place: string; isForModelOnly: boolean})[]
  scenarios: Action[]
  /** Also note what the host sends with no plugin at all. */
  needsGreeting: boolean
}

/** One run of a hook. `code` is absent where it was stopped. */
export interface HookRun {
  hook: number
  code?: number
  stdout: string
  stderr: string
}

/** A host's complaint about a run of a hook. Not every host says which hook it was. */
export interface HookComplaint {
  words: string
  hook?: number
  event?: string
  stdout?: string
}

/** What a host tells of itself during one conversation. */
export interface Heard {
  /** Names, and for hooks their commands. A kind is absent where the host does not list it. */
  loaded: Partial<Record<Exclude<ComponentKind, 'servers'>, string[]>>
  /** What it could not load, in its own words. */
  errors: string[]
  /** Further words, which may explain why a part is missing. */
  remarks: string[]
  servers: {name: string; isStarted: boolean; words: string}[]
  hookComplaints: HookComplaint[]
  /** A hook made it ask the user about a tool call. */
  hookAsked?: boolean
  /** Why the conversation did not come to its end. */
  breakdown?: string
}

export type Outcome = 'blocked' | 'asks' | 'allowed'

export interface Conversation extends Heard {
  runs: HookRun[]
  /** Every text that the model was sent. */
  sent: string[]
  /** A hook stopped a tool call, or had the user asked about one. */
  wasGuarded: boolean
  /** What became of a scenario's command, write or prompt. Absent where the host itself stood in the way. */
  outcome?: Outcome
  /** The host's words on that. */
  words?: string
}

export interface Seen {
  /** The host's words, where it would not install the plugin. Nothing else is then seen. */
  refusal?: string
  greeting: string[]
  tour?: Conversation
  skills: Invocation[]
  /** The runs of hooks while the skills were invoked. */
  otherRuns: HookRun[]
  scenarios: Conversation[]
}
