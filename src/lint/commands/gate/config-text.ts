// What `fable-lint gate` adds to the config: the gate, and the groups of copies.
import {applyEdits, modify} from 'jsonc-parser'
import type {Keys} from '../../../shared/json.ts'
import {matcher} from '../../config/globs.ts'
import type {Config} from '../../config/schema.ts'
import {defaultTerms} from '../../facts/terms.ts'
import type {Repo, Skill} from '../../model/model.ts'
import {isInside} from '../../source/paths.ts'
import {formatConfig, proposeGates} from '../init/propose-config.ts'
import {byteOrderMark, type Feature} from './feature.ts'

function withGate(repo: Repo, skills: Skill[], references: string[], {host, terms}: Feature): Config['gates'] {
  // Declaring one gate ends the inference of others, so those are written down too.
  const gates = structuredClone(repo.config.gates ?? proposeGates(repo) ?? [])
  const holdsSkill = (folder: string): boolean => skills.some((skill) => isInside(skill.folder, folder))
  const isSameGate = (item: {host: string; terms?: string[]}): boolean =>
    item.host === host && terms.every((term) => (item.terms ?? defaultTerms).includes(term))
  const gate = gates.find(isSameGate)
  if (!gate) {
    // A declared gate covers the whole repo, and a plugin that has no such gate yet has not asked for it.
    const allow = repo.plugins
      .filter((plugin) => !holdsSkill(plugin.folder) && !plugin.gates.some(isSameGate))
      .map(({folder}) => folder)
    return [...gates, {host, terms, files: references, ...(allow.length > 0 && {allow})}]
  }
  gate.files?.push(...references.filter((path) => !matcher(gate.files)(path)))
  if (gate.allow) gate.allow = gate.allow.filter((path) => !skills.some(({plugin}) => plugin.folder === path))
  return gates
}

function withCopies(config: Config, groups: string[][]): Config['parity'] {
  const parity = structuredClone(config.parity ?? [])
  for (const paths of groups.filter(({length}) => length > 1)) {
    const entry = parity.find(({files, block}) => !block && paths.some(matcher(files)))
    if (entry) entry.files?.push(...paths.filter((path) => !matcher(entry.files)(path)))
    else parity.push({files: paths})
  }
  return parity.length > 0 ? parity : undefined
}

/** The smallest edits from one value to another, so that the config keeps its comments and its layout. */
function editsBetween(old: unknown, now: unknown, keys: Keys): [Keys, unknown][] {
  if (JSON.stringify(old) === JSON.stringify(now)) return []
  const hasShrunk = Array.isArray(old) && Array.isArray(now) && now.length < old.length
  if (typeof old !== 'object' || old === null || hasShrunk) return [[keys, now]]
  const entries = Array.isArray(now) ? [...now.entries()] : Object.entries(now as object)
  return entries.flatMap(([key, value]) => editsBetween((old as Record<string, unknown>)[key], value, [...keys, key]))
}

/** `groups` are the lists of files that have to stay identical. The first holds the gated references. */
export function configText(repo: Repo, skills: Skill[], groups: string[][], feature: Feature): string {
  const {config, configPath} = repo
  const parity = withCopies(config, groups)
  const changed = {gates: withGate(repo, skills, groups[0] as string[], feature), ...(parity && {parity})}
  const old = repo.text(configPath)
  if (!old?.trim()) {
    const schema = repo.entries.has('package.json') && {$schema: './node_modules/fable-lint/schema.json'}
    return formatConfig({...schema, version: 1, ...changed})
  }
  const formattingOptions = {insertSpaces: true, tabSize: 2}
  const edit = (text: string, [keys, value]: [Keys, unknown]): string =>
    applyEdits(text, modify(text, keys, value, {formattingOptions}))
  return byteOrderMark(repo, configPath) + editsBetween(config, changed, []).reduce(edit, old)
}
