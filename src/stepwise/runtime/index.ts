import {basename, join} from 'node:path'
import {packageRoot} from '../../shared/package-root.ts'
import {type StepSettings, usualKey} from '../../shared/step-settings.ts'
import {type Decision, decideFor, inert, type RunFacts} from './elevation.ts'
import {detectHost} from './host.ts'
import {aliases, topModel} from './models.ts'
import {checkedSettings, settingsIn} from './settings.ts'
import {takeTipFor} from './tip.ts'

export type {Decision}
export {detectHost}

/** A skill's settings, as in its `scripts/elevate.json`, and what is known of this run. Only `skill` is required. */
export interface ElevationRequest extends RunFacts, Partial<StepSettings> {
  skill: string
}

/** A skill of this package's own plugin has its settings as defaults. */
function settingsFor(request: ElevationRequest): StepSettings {
  const {skill, intent = 'none'} = request
  const root = packageRoot()
  const own = root && typeof skill === 'string' ? settingsIn(join(root, 'skills', basename(skill))) : undefined
  const model = request.model ?? own?.model ?? topModel
  if (!aliases.includes(model))
    throw new TypeError(
      `Bad settings for elevation: \`model\` takes ${aliases.join(', ')}, and is ${JSON.stringify(model)}.`,
    )
  if (!['yes', 'no', 'none'].includes(intent))
    throw new TypeError(
      `Bad request for elevation: \`intent\` takes yes, no or none, and is ${JSON.stringify(intent)}.`,
    )
  const defaults = {
    key: usualKey(String(skill), model),
    configFile: `.${skill}/config.local.yaml`,
    ...(own?.model === model && own),
  }
  const given = Object.fromEntries(Object.entries(request).filter(([, value]) => value !== undefined))
  return checkedSettings({...defaults, ...given, skill, model})
}

/** Whether this run hands its step to the model. Throws a TypeError for bad settings, but only on Claude Code. */
export function decide(request: ElevationRequest): Decision {
  return detectHost(request.env) === 'claude' ? decideFor(settingsFor(request), request) : {...inert}
}

/** The tip, to a user who has never had it and shows no sign of knowing the feature. Marks it as seen. */
export function takeTip(request: ElevationRequest): string | undefined {
  return detectHost(request.env) === 'claude' ? takeTipFor(settingsFor(request), request) : undefined
}
