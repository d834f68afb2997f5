// What differs between skills with an elevated step. The linter writes this file, and the skill's script reads it.
import {isObject} from './json.ts'

/** From the skill's folder. */
export const settingsPath = 'scripts/elevate.json'

export interface StepSettings {
  /** The skill's name. */
  skill: string
  /** A name that the host's subagent tool takes as `model`. */
  model: string
  /** The config key that switches elevation on. */
  key: string
  /** The user's config, from the root of their project. */
  configFile: string
  /** One sentence that says what the step is to produce. */
  goal?: string
  /** What notices call the result, such as "the plan". */
  result?: string
  /** The skill's file that describes the result. Default: SKILL.md. */
  format?: string
  /** In place of the usual tip. */
  tip?: string
  /** The name of the file that remembers that the user has had the tip. */
  tipMarker?: string
  /** The project's folder where the result is saved as Markdown. Its frontmatter then gets an `author`. */
  savedIn?: string
}

const isText = (value: string): boolean => value.trim() !== ''
const isRelative = (value: string): boolean => isText(value) && !/^(?:[/~]|[a-z]:)|\\|(?:^|\/)\.\.(?:\/|$)/i.test(value)

/** For each setting, its test and what that expects. */
const expected: Record<keyof StepSettings, [(value: string) => boolean, string]> = {
  skill: [(value) => isText(value) && !/[/\\]|^\./.test(value), "the name of a skill's folder"],
  model: [(value) => /^[a-z]+$/.test(value), "a model's short name in lower case, with no version"],
  key: [(value) => /^\w+$/.test(value), 'letters, digits and underscores'],
  configFile: [isRelative, "a path from the project's root, written with /"],
  goal: [isText, 'a sentence'],
  result: [isText, 'a few words'],
  format: [isRelative, "a path from the skill's folder, written with /"],
  tip: [isText, 'a sentence'],
  tipMarker: [(value) => /^[\w-]+$/.test(value), 'a plain name'],
  savedIn: [isRelative, "a path from the project's root, written with /"],
}
const required = ['skill', 'model', 'key', 'configFile']

/** What is wrong with these settings, if anything, with the key at fault. */
export function settingsFault(settings: unknown): {key: string; message: string} | undefined {
  if (!isObject(settings)) return {key: '', message: 'the settings are not a JSON object'}
  if ((settings.version ?? 1) !== 1) return {key: 'version', message: 'this release reads `version` 1 alone'}
  for (const [key, [isValid, wanted]] of Object.entries(expected)) {
    const value = settings[key]
    if (value === undefined ? !required.includes(key) : typeof value === 'string' && isValid(value)) continue
    return {key, message: `\`${key}\` takes ${wanted}, and is ${JSON.stringify(value) ?? 'missing'}`}
  }
  return undefined
}

export function usualKey(skill: string, model: string): string {
  return `${skill.toLowerCase().replace(/\W+/g, '_')}_use_${model}`
}

/** Handoffs lie beside the config where that has a dot folder, and otherwise in a dot folder of their own. */
export function handoffFolder(configFile: string): string {
  const [first = '', ...rest] = configFile.split('/')
  return `${first.startsWith('.') && rest.length > 0 ? first : '.elevation'}/handoff`
}
