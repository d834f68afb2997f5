import type {Change} from './change.ts'

/** A tool call, in no host's terms. Paths are as the host gave them. */
export type ToolCall =
  | {kind: 'edit' | 'read'; paths: string[]; change?: Change}
  | {kind: 'shell'; command: string; output: string}
  | {kind: 'delegate'; text: string; agent?: string}
  | {kind: 'search' | 'plan' | 'todos'; text: string; path?: string}

export type Moment = 'start' | 'compact' | 'prompt' | 'before' | 'after' | 'stop'

export interface HookEvent {
  moment?: Moment
  session: string
  cwd: string
  /** The session's model, and so not set inside a subagent. */
  model?: string
  transcript?: string
  /** The host is in plan mode, where the agent may write nothing but its plan. */
  planning?: boolean
  /** The prompt, the last reply, or why the session started. */
  text?: string
  tool?: ToolCall
  /** Unset where the host does not say. */
  failed?: boolean
  /** The host's id for a command that goes on in the background. */
  backgroundCall?: string
  /** Something is still running in the background. */
  isWaiting?: boolean
  /** A stop that follows a blocked one, or that only waits for a subagent. */
  mayNotBlock?: boolean
}

export interface Reaction {
  /** Refuses the prompt, the tool call or the stop, with this reason. */
  block?: string
  /** For the model. */
  context?: string
  /** For the user. */
  notice?: string
}

export interface Adapter {
  /** The host's events, and what each is to us. */
  events: Record<string, Moment>
  /** The host's tools. */
  tools: Record<string, ToolCall['kind']>
  /** True for an event that fires although its moment has not come. */
  ignores?(payload: unknown, moment?: Moment): boolean
  read(payload: unknown, eventName: string): Omit<HookEvent, 'moment'>
  /** What to print, if anything. A list is printed one item to a line. */
  write(reaction: Reaction, eventName: string): object | undefined
}
