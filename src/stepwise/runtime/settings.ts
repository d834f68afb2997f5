import {existsSync} from 'node:fs'
import {join} from 'node:path'
import {type StepSettings, settingsFault, settingsPath} from '../../shared/step-settings.ts'
import {messageOf} from '../../shared/usage-error.ts'
import {readTextFile} from './files.ts'

/** Throws a TypeError that names the setting at fault. */
export function checkedSettings(settings: unknown, origin = 'Bad settings for elevation'): StepSettings {
  const fault = settingsFault(settings)
  if (fault) throw new TypeError(`${origin}: ${fault.message}.`)
  return settings as StepSettings
}

/** Nothing for a skill that has no elevated step. */
export function settingsIn(skillFolder: string): StepSettings | undefined {
  const file = join(skillFolder, settingsPath)
  if (!existsSync(file)) return undefined
  let settings: unknown
  try {
    settings = JSON.parse(readTextFile(file))
  } catch (error) {
    throw new TypeError(`${file} cannot be read: ${messageOf(error)}`)
  }
  return checkedSettings(settings, file)
}
