// What a trial needs of a host, on top of its driver.
import type {ChildProcessWithoutNullStreams} from 'node:child_process'
import {createInterface} from 'node:readline'
import {parseJson} from '../../shared/json.ts'
import type {SkillName} from '../drivers/driver.ts'
import type {ToolCall} from '../protocols/protocol.ts'
import type {Exit} from '../sandbox.ts'
import type {Heard, Outcome, Published} from './trial.ts'

export interface Guide {
  /** Installs as a user does. Gives the host's words if it refuses. */
  install(plugin: Published): Promise<string | undefined>
  write(path: string, line: string): ToolCall
  /** The calls of the tour that follow a write of `line` to `path`. The last one starts a subagent. */
  laterCalls(path: string, line: string): ToolCall[]
  /** The call that loads a skill which no user can invoke, on a host that has such skills. */
  modelOnlyCall?(skill: SkillName, plugin?: string): ToolCall
  /** A conversation in which the tools do run, and the host says what it has loaded. */
  tour(prompt: string, modelUrl: string): Promise<Heard>
  /** From here on no command and no write is carried out, whatever a hook answers. */
  hold(): Promise<void>
  /** A conversation after `hold`. */
  converse(prompt: string, modelUrl: string): Promise<Heard>
  /** What the result of a held call shows, by the first pattern that it matches. */
  outcomes: [RegExp, Outcome][]
}

/** The reason with which a held call is denied. */
export const heldMark = 'Held by fable-lint test.'
export const subagentTask = 'Say that you are ready.'
/** The most that one conversation may take. */
export const conversationSeconds = 90

export const nothingHeard = (): Heard => ({loaded: {}, errors: [], remarks: [], servers: [], hookComplaints: []})

export function jsonLines(text: string): unknown[] {
  return text.split('\n').flatMap((line) => parseJson(line) ?? [])
}

/** The complaint of the first command that fails. */
export async function firstRefusal(...commands: (() => Promise<Exit>)[]): Promise<string | undefined> {
  for (const command of commands) {
    const {status, stdout, stderr} = await command()
    if (status !== 0) return (stderr === String(status) ? stdout : stderr).trim()
  }
  return undefined
}

/** A program that speaks one JSON value a line. */
export interface Channel {
  /** All that it has said. */
  messages: unknown[]
  send(message: object): void
  /** The first message from now on that fits. Nothing once the program has ended. */
  next(fits: (message: unknown) => boolean): Promise<unknown>
}

export function channelTo(child: ChildProcessWithoutNullStreams, onMessage: (message: unknown) => void): Channel {
  const messages: unknown[] = []
  const waiting = new Map<(message: unknown) => boolean, (message: unknown) => void>()
  let hasEnded = false
  createInterface({input: child.stdout}).on('line', (line) => {
    const message = parseJson(line)
    messages.push(message)
    onMessage(message)
    for (const [fits, resolve] of waiting) if (fits(message) && waiting.delete(fits)) resolve(message)
  })
  for (const event of ['close', 'error'])
    child.on(event, () => {
      hasEnded = true
      for (const resolve of waiting.values()) resolve(undefined)
    })
  return {
    messages,
    send: (message) => child.stdin.write(`${JSON.stringify(message)}\n`),
    next: (fits) => new Promise((resolve) => (hasEnded ? resolve(undefined) : waiting.set(fits, resolve))),
  }
}
