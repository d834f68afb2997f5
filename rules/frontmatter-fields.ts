import {describeValue} from '../src/hosts/checks.ts'
import {effectsOn} from '../src/hosts/effects.ts'
import {frontmatterKeys} from '../src/hosts/field-types.ts'
import {hostTitles, hosts as profiles} from '../src/hosts/hosts.ts'
import {specifiedKeys, specifiedLengths} from '../src/hosts/specification.ts'
import type {SourceFile} from '../src/lint/facts/source-file.ts'
import {type FileReport, fileRule} from '../src/rule.ts'
import {isObject} from '../src/shared/json.ts'
import {observed, specification} from './shared/evidence.ts'
import {
  fieldEffects,
  fieldFaults,
  formatOf,
  keysRead,
  levelOf,
  looksLikeDate,
  so,
  stated,
} from './shared/frontmatter.ts'
import {skill, skillPath} from './shared/samples.ts'

const described = (fields: string): Record<string, string> => ({[skillPath]: skill('Draft.', 'notes', fields)})
const good = described('description: Drafts notes.')

type Field = SourceFile['frontmatter']['fields'][number]

const isScalar = (value: unknown): boolean => typeof value !== 'object'
const isWords = (value: unknown): boolean => [value].flat().every(isScalar)

/** What the value should have been, if it is something else. */
function expected({key, value}: Field, file: SourceFile): string | undefined {
  const {kind} = file
  const type = keysRead(file).includes(key) ? frontmatterKeys[kind]?.[key] : undefined
  const hasOwnType = file.hosts.every((host) => formatOf(host, file)?.ownTypes?.includes(key))
  if (value === null || (hasOwnType && kind !== 'skill')) return undefined
  if (Array.isArray(type))
    return type.includes(String(value)) || typeof value === 'number' ? undefined : `one of ${type.join(', ')}`
  if (type === 'text' && !(isScalar(value) && (kind !== 'skill' || key !== 'description' || typeof value === 'string')))
    return 'text'
  // A hint may be a list: Claude Code's own documentation writes `argument-hint: [file]`.
  if ((type === 'words' || type === 'hint') && !isWords(value))
    return type === 'hint' ? 'text in quotes' : 'text or a list of text'
  if (type === 'switch' && !/^(?:true|false|yes|no)$/.test(String(value))) return 'true or false'
  return type === 'mapping' && !isObject(value) ? 'a mapping' : undefined
}

const isBlank = (value: unknown): boolean => (value ?? '') === '' || (typeof value === 'string' && !value.trim())

function typeFault(field: Field, file: SourceFile): FileReport | undefined {
  const {key, value, start, end} = field
  const isRequired = key === 'name' || key === 'description'
  // missingKey reports the absence of these, skill-name the text of a name, and description-length a long one.
  const isLong = (text: string): boolean =>
    text.length > specifiedLengths.description && [...text.trim()].length > specifiedLengths.description
  const isJudgedElsewhere = file.kind === 'skill' && typeof value === 'string' && (key === 'name' || isLong(value))
  if (isRequired && (isBlank(value) || isJudgedElsewhere)) return undefined
  const wanted = expected(field, file)
  const effects = fieldEffects(file, key)
  if (!wanted && effects.length === 0) return undefined
  const found = wanted
    ? `\`${key}\` is ${isObject(value) ? 'a mapping' : describeValue(value)} and should be ${wanted}`
    : looksLikeDate(field)
      ? `\`${key}\` is read as a date, since it has no quotes`
      : (fieldFaults(file, key)[0]?.found as string)
  const specified = file.kind === 'skill' && specifiedKeys.includes(key) && key !== 'allowed-tools'
  const written = file.text.slice(start, end)
  // An agent is mostly written for one host, and another finds it only because it lies in the usual folder.
  const isForOthers = file.kind === 'agent' && effects.length < file.hosts.length
  const failing = effects.map(({host}) => host)
  const isSeenToLoad = file.hosts.some((id) => profiles[id].observed && formatOf(id, file) && !failing.includes(id))
  const hurtsOnlyUnnamedHosts =
    isForOthers && !wanted && isSeenToLoad && !failing.some((id) => file.config.hosts?.includes(id))
  // YAML reads a template's `{name}` as a mapping, and its `[name]` as a list.
  const isTemplate = file.kind !== 'skill' && key === 'name' && !isScalar(value)
  return {
    at: field.keyStart,
    subject: key,
    ...stated(
      found,
      effects,
      specified ? ', against the Agent Skills specification' : ', so a host may ignore or misread it',
    ),
    hint:
      isForOthers && effects.length > 0 && file.inPlugin
        ? `No one form of this key suits every host. Remove it. Or keep the agent from ${hostTitles(failing)}: move it out of \`agents/\`, and list its file in the other manifests, as in \`"agents": ["./team/NAME.md"]\`.`
        : undefined,
    severity: isForOthers ? 'warning' : levelOf(effects),
    optIn: effects.length === 0 && !specified,
    whenOld: isTemplate || hurtsOnlyUnnamedHosts ? 'off' : undefined,
    effects,
    cause: file.kind === 'agent' ? `${key} of agents${so(effects)}` : undefined,
    fix: key === 'argument-hint' && /^[[{].*$/.test(written) ? {start, end, text: JSON.stringify(written)} : undefined,
  }
}

function ignoredInPlugin({key, keyStart, value}: Field, file: SourceFile): FileReport | undefined {
  const effects = effectsOn(
    file.hosts,
    `\`${key}\``,
    (_, host) => !!formatOf(host, file)?.notInPlugins?.includes(key) && 'ignores',
  )
  if (
    !file.inPlugin ||
    effects.length === 0 ||
    isBlank(value) ||
    value === 'default' ||
    JSON.stringify(value).length <= 2
  )
    return undefined
  return {
    at: keyStart,
    subject: `${key} in a plugin`,
    ...stated(`This ${file.kind} lies in a plugin`, effects),
    hint: 'Remove it, or have users copy the file into their project.',
    severity: 'warning',
    optIn: true,
    effects,
  }
}

function missingKey(key: 'name' | 'description', file: SourceFile): FileReport | undefined {
  const {kind, hosts, frontmatter, text} = file
  const field = frontmatter.fields.find((item) => item.key === key)
  if (!isBlank(field?.value)) return undefined
  const effects = fieldEffects(file, key)
  const knownByFolder = hosts.length > 0 && hosts.every((id) => profiles[id].skills?.knownBy === 'folder')
  const specified = kind === 'skill' && (key === 'description' || !knownByFolder)
  const isChosenByIt = kind === 'agent' && key === 'description' && file.inPlugin
  if (!specified && !isChosenByIt && effects.length === 0) return undefined
  const reason = specified
    ? ', which the Agent Skills specification requires'
    : ', so a model cannot tell when to use it'
  // What stands in a fence is a sample.
  const [opening = ''] = text.slice(0, 2000).split('```')
  const isLate = frontmatter.state === 'absent' && /^---\r?\n(?:.+\r?\n){0,5}description:/m.test(opening)
  // Markdown among the agents that has no frontmatter is often a text that one of them reads.
  const isPlainText = frontmatter.state === 'absent' && !isLate
  const found = isLate
    ? `The \`${key}\` is not read, since other text stands before the frontmatter`
    : `There is no \`${key}\``
  return {
    at: field?.keyStart,
    subject: `no ${key}`,
    ...stated(found, effects, reason),
    optIn: isPlainText && effects.length === 0,
    whenOld: isPlainText ? 'off' : undefined,
    hint: key === 'name' && file.skillName ? `Add \`name: ${file.skillName}\`.` : undefined,
    severity: isPlainText ? 'warning' : levelOf(effects),
    effects,
  }
}

export default fileRule({
  name: 'frontmatter-fields',
  severity: 'error',
  restsOn: 'profile',
  habitual: true,
  summary: 'The required keys are there, and known keys have values of the right type.',
  why: 'A model chooses a skill or an agent by its description alone. A wrong value is an error where a targeted host drops the file, and a warning where a host minds it or the specification forbids it. Any other wrong value, and a key that a host ignores in a plugin, is reported only where the config or a flag asks for this rule. Claude Code documents `name` as optional, so a skill that ships only there may leave it out. It also documents `allowed-tools` and `argument-hint` as lists, which are reported only for a host that refuses them. A plain run shows three old faults only on request. The first is a file among the agents that has no frontmatter, which is often a note. The second is a `name` of an agent or a command in braces or brackets, which is that of a template. The third is a key of an agent that has the usual type, and that one host loads and another refuses. That one is always shown if `hosts` in the config names the host that refuses it.',
  fix: 'Add the key, or correct the value. `--fix` quotes an `argument-hint`.',
  evidence: `${observed('claude', 'codex')} ${specification}`,
  kinds: ['skill', 'agent', 'command'],
  check(file, report) {
    const {kind, frontmatter} = file
    if (frontmatter.state !== 'valid' && !(kind === 'agent' && frontmatter.state === 'absent')) return
    const faults = [
      ...frontmatter.fields.map((field) => ignoredInPlugin(field, file) ?? typeFault(field, file)),
      missingKey('description', file),
      missingKey('name', file),
    ]
    for (const fault of faults) if (fault) report(fault)
  },
  examples: [
    {bad: described('license: MIT'), good},
    {bad: described('description: [Drafts, notes]'), good},
    {bad: described('description: Drafts notes.\nmetadata: docs'), good},
  ],
})
