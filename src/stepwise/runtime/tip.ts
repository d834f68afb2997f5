import {mkdirSync} from 'node:fs'
import {isAbsolute, join} from 'node:path'
import type {StepSettings} from '../../shared/step-settings.ts'
import {writeOnce} from '../../shared/whole-file.ts'
import {configSwitch} from './config.ts'
import {isSessionOn, type RunFacts} from './elevation.ts'
import {detectHost, type Env} from './host.ts'
import {titleOf} from './model-names.ts'

function tipText({skill, model, key, configFile, tip, result = `the result of ${skill}`}: StepSettings): string {
  const usual = `add "use ${model}" to your prompt and ${titleOf(model)} will write ${result}, while your session stays on its model. Set ${key}: true in ${configFile} to make it the default.`
  return `💡 Tip: ${tip ?? usual}`
}

function stateFolder(env: Env): string | undefined {
  const below = process.platform === 'darwin' ? 'Library/Application Support' : '.local/state'
  const usual = process.platform === 'win32' ? env.LOCALAPPDATA : env.HOME && join(env.HOME, below)
  return [env.XDG_STATE_HOME, usual].find((folder) => folder && isAbsolute(folder))
}

/** The tip, to a user who has never had it and shows no sign of knowing the feature. Marks it as seen. */
export function takeTipFor(settings: StepSettings, run: RunFacts): string | undefined {
  const {model, key, configFile} = settings
  const {intent = 'none', pipeline, cwd = process.cwd(), env = process.env} = run
  if (detectHost(env) !== 'claude' || pipeline || intent !== 'none' || isSessionOn(model, run)) return undefined
  const nudge = configSwitch(cwd, configFile, `${model}_nudge`)
  // Whoever set the key to something like "no" or "off" has had enough of the tip too.
  if (configSwitch(cwd, configFile, key).value || nudge.value === false || nudge.problem) return undefined
  const state = stateFolder(env)
  if (!state) return undefined
  // Skills that share a config and a model share one tip.
  const marker = settings.tipMarker ?? `tip-seen-${model}-${configFile.replace(/\W+/g, '-')}`
  try {
    mkdirSync(join(state, 'stepwise'), {recursive: true})
    return writeOnce(join(state, 'stepwise', `${marker}.json`), '{"version": 1}\n') ? tipText(settings) : undefined
  } catch {
    // With nowhere to remember it, the tip would come back on every run.
    return undefined
  }
}
