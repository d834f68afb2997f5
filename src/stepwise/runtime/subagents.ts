import {textAt, valueAt} from '../../shared/json.ts'
import {modelOf, pause, visibleText, writeDelay} from './transcript.ts'

export interface Progress {
  state: 'ended' | 'running' | 'unknown'
  /** The subagent's last reply, if it ended with one. */
  reply?: unknown
}

export const stillAtWork = {action: 'wait', reason: 'A subagent is still at work. Run this command again.'} as const

/** Under the Bash tool's own limit of two minutes. */
const patience = 100_000
/** A subagent that has been silent for this long is not waited for. */
const silence = 15 * 60_000

export function progressOf(rows: unknown[]): Progress {
  const reply = rows.findLast((row) => textAt(row, 'type') === 'assistant')
  const stop = textAt(reply, 'message', 'stop_reason')
  if (reply && (!modelOf(reply) || stop === 'end_turn' || stop === 'refusal')) return {state: 'ended', reply}
  const lastInput = rows.findLast((row) => textAt(row, 'type') === 'user')
  if (visibleText(valueAt(lastInput, 'message')).startsWith('[Request interrupted')) return {state: 'ended'}
  const latest = rows.map((row) => textAt(row, 'timestamp')).findLast(Boolean)
  return {state: Date.now() - Date.parse(latest ?? '') < silence ? 'running' : 'unknown'}
}

/**
 * Reads a subagent's records until it has ended, or the command that began at `start` has run out of time. Waiting
 * here keeps the agent's turn open, and with it the skill's grants, which lapse when a turn ends.
 */
export function waitFor(readRows: () => unknown[], start: number): Progress {
  for (;;) {
    const progress = progressOf(readRows())
    const limit = progress.state === 'running' ? patience : writeDelay
    if (progress.state === 'ended' || Date.now() - start > limit) return progress
    pause(250)
  }
}
