import type {StepSettings} from '../../shared/step-settings.ts'
import {configSwitch} from './config.ts'
import {detectHost, type Env} from './host.ts'
import {isModel, titleOf} from './model-names.ts'
import {sessionModel} from './transcript.ts'

/** What is known of one run of a skill. */
export interface RunFacts {
  /** The agent's verdict on whether the prompt asks for the model. Default: none. */
  intent?: 'yes' | 'no' | 'none'
  /** Default: the latest model in the session's records. */
  sessionModel?: string
  /** No person wrote the prompt or reads the output. */
  pipeline?: boolean
  /** Default: the current folder. */
  cwd?: string
  /** Default: that of this process. */
  env?: Env
}

export type Decision =
  | {action: 'dispatch'; model: string; reason: string}
  /** `notice` is for the user: a config value that was meant to switch elevation on could not be read. */
  | {action: 'inline'; reason: string; notice?: string}

export const inert: Decision = {action: 'inline', reason: 'This host runs every step on the session model.'}

export function isSessionOn(model: string, run: RunFacts): boolean {
  return isModel(run.sessionModel || sessionModel(run.env ?? process.env), model)
}

/** Intent outranks config, which outranks off. Off Claude Code nothing is read and no model is named. */
export function decideFor({key, model, configFile}: StepSettings, run: RunFacts): Decision {
  const {pipeline, cwd = process.cwd(), env = process.env} = run
  if (detectHost(env) !== 'claude') return {...inert}
  const intent = pipeline ? 'none' : (run.intent ?? 'none')
  if (intent === 'no') return {action: 'inline', reason: 'The prompt declines elevation.'}
  if (intent === 'none') {
    const {value, problem} = configSwitch(cwd, configFile, key)
    const notice = problem && `In ${configFile}, ${problem}, so elevation is off.`
    if (!value) return {action: 'inline', reason: `${key} is off.`, ...(notice && {notice})}
  }
  if (isSessionOn(model, run)) return {action: 'inline', reason: `The session already runs on ${titleOf(model)}.`}
  return {action: 'dispatch', model, reason: intent === 'yes' ? 'The prompt asks for it.' : `${key} is on.`}
}
