import {claude} from './drivers/claude.ts'
import {codex} from './drivers/codex.ts'
import {copilot} from './drivers/copilot.ts'
import {gemini} from './drivers/gemini.ts'
import {opencode} from './drivers/opencode.ts'

/** Each key is also the name of the host's program. */
export const drivers = {claude, codex, gemini, opencode, copilot}
export type DrivenHost = keyof typeof drivers
