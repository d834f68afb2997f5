// The one reader of variables that stand for the folder of a plugin or a skill.
import {hosts} from '../../hosts/hosts.ts'

export type Root = 'skill' | 'plugin'

const profiles = Object.values(hosts)
const pluginRoots = new Set(profiles.flatMap(({hooks}) => hooks?.rootVariables ?? []))
const filledInText = profiles.flatMap(({skills, plugins = []}) =>
  [skills, ...plugins].flatMap((format) => format?.variables ?? []),
)
/** No host fills in `SKILL_DIR`, but skills tell the model to set it. */
const skillRoots = new Set(['SKILL_DIR', ...filledInText.filter((name) => name.endsWith('_SKILL_DIR'))])

function rootNamed(name: string): Root | undefined {
  if (pluginRoots.has(name)) return 'plugin'
  return skillRoots.has(name.toUpperCase()) ? 'skill' : undefined
}

/** The root variables that some host fills in within a skill's text. */
export const textRootVariables = [...new Set(filledInText.filter(rootNamed))]

const leadingVariable = /^\$\{?(\w+)\}?"?\//
const skillPlaceholder = /^[<{](?:skill[-_]?(?:dir(?:ectory)?|root)|baseDir)[>}]\//i
const rootLookalike = /^[$%<{]{1,2}([\w-]+)[%>}]{0,2}\//
const rootLikeName = /(?:skill[-_]?(?:dir(?:ectory)?|root|path|folder)|plugin[-_]?(?:root|dir)|baseDir)$/i

/** `${CLAUDE_PLUGIN_ROOT}/hooks/a.sh` is `hooks/a.sh` from the plugin's root. */
export function splitRoot(written: string): {base?: Root; path: string} {
  // Two hosts' variables may stand side by side, since each host fills in its own alone.
  const [, first = '', second = ''] = /^\$\{(\w+)\}\$\{(\w+)\}/.exec(written) ?? []
  if (pluginRoots.has(first) && pluginRoots.has(second)) return splitRoot(written.replace(`\${${first}}`, ''))
  const variable = leadingVariable.exec(written)
  const base = variable && rootNamed(variable[1] as string)
  if (base) return {base, path: written.slice(variable[0].length)}
  const path = written.replace(skillPlaceholder, '')
  return path === written ? {path} : {base: 'skill', path}
}

/** Also takes off what only looks like a root, such as `%MY_SKILL_DIR%/`, since a model would understand it. */
export function withoutLikelyRoot(written: string): string {
  const [prefix = '', name = ''] = rootLookalike.exec(written) ?? []
  return rootNamed(name) || rootLikeName.test(name) ? written.slice(prefix.length) : written
}

/** The variables for a plugin's root that a piece of shell uses. */
export function pluginRootsIn(text: string): string[] {
  const names = [...text.matchAll(/\$\{(\w+)\}|\$(\w+)/g)].map(([, braced, bare]) => (braced ?? bare) as string)
  return names.filter((name) => pluginRoots.has(name))
}
