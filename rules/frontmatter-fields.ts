import {type FileReport, fileRule, kit, type SourceFile} from '../src/rule.ts'

const {skill, skillPath} = kit.sample
const described = (fields: string): Record<string, string> => ({[skillPath]: skill('Draft.', 'notes', fields)})
const good = described('description: Drafts notes.')

type Field = SourceFile['frontmatter']['fields'][number]

const isScalar = (value: unknown): boolean => typeof value !== 'object'
const isWords = (value: unknown): boolean => [value].flat().every(isScalar)

/** What the value should have been, if it is something else. */
function expected({key, value}: Field, {kind, hosts}: SourceFile): string | undefined {
  const type = kit.frontmatterKeys[kind]?.[key]
  if (value === null || !Object.hasOwn(kit.frontmatterKeys[kind] ?? {}, key)) return undefined
  if (Array.isArray(type))
    return type.includes(String(value)) || typeof value === 'number' ? undefined : `one of ${type.join(', ')}`
  if (type === 'text' && !(isScalar(value) && (kind !== 'skill' || key !== 'description' || typeof value === 'string')))
    return 'text'
  if (type === 'words' && !isWords(value)) return 'text or a list of text'
  // Claude Code's own documentation writes `argument-hint: [file]`.
  if (type === 'hint' && !(hosts.includes('copilot') ? isScalar(value) : isWords(value))) return 'text in quotes'
  if (type === 'switch' && !/^(?:true|false)$/.test(String(value))) return 'true or false'
  return type === 'mapping' && !kit.isObject(value) ? 'a mapping' : undefined
}

function typeFault(field: Field, file: SourceFile): FileReport | undefined {
  const wanted = expected(field, file)
  if (!wanted) return undefined
  const {key, value, start, end} = field
  const found = Array.isArray(value) ? 'a list' : kit.isObject(value) ? 'a mapping' : JSON.stringify(value).slice(0, 40)
  const specified =
    file.kind === 'skill' && ['name', 'description', 'license', 'compatibility', 'metadata'].includes(key)
  const drops = ['name', 'metadata'].includes(key) || (key === 'description' && !isScalar(value))
  const effect = !specified
    ? 'so a host may ignore or misread it'
    : drops && file.hosts.includes('codex')
      ? 'so Codex drops the skill'
      : 'against the Agent Skills specification'
  const written = file.text.slice(start, end)
  return {
    at: field.keyStart,
    message: `\`${key}\` is ${found} and should be ${wanted}, ${effect}.`,
    severity: specified ? undefined : 'warning',
    fix: key === 'argument-hint' && /^[[{].*$/.test(written) ? {start, end, text: JSON.stringify(written)} : undefined,
  }
}

export default fileRule({
  name: 'frontmatter-fields',
  severity: 'error',
  summary: 'The required keys are there, and known keys have values of the right type.',
  why: 'A model chooses a skill or an agent by its description alone. Keys of the specification are errors and those of one host are warnings. Claude Code documents `name` as optional, so a skill that ships only there may leave it out. It also documents `allowed-tools` and `argument-hint` as lists, which are therefore not reported.',
  fix: 'Add the key, or correct the value. `--fix` quotes an `argument-hint`.',
  evidence: `${kit.observed('claude', 'codex')} ${kit.specification}`,
  kinds: ['skill', 'agent', 'command'],
  check(file, report) {
    const {kind, hosts, frontmatter} = file
    if (frontmatter.state !== 'valid' && !(kind === 'agent' && frontmatter.state === 'absent')) return
    for (const field of frontmatter.fields) {
      const fault = typeFault(field, file)
      if (fault) report(fault)
    }
    const lacks = (key: string): {at?: number} | undefined => {
      const field = frontmatter.fields.find((item) => item.key === key)
      return (field?.value ?? '') === '' || (typeof field?.value === 'string' && !field.value.trim())
        ? {at: field?.keyStart}
        : undefined
    }
    const [description, name] = [lacks('description'), lacks('name')]
    if (description && kind === 'agent')
      report({
        ...description,
        message: 'There is no `description`, so Claude Code cannot tell the model when to use this agent.',
        severity: 'warning',
      })
    if (description && kind === 'skill')
      report({
        ...description,
        message: `There is no \`description\`, so ${hosts.includes('codex') ? 'Codex drops the skill' : 'the model is not told what the skill is for'}.`,
      })
    if (name && kind === 'skill' && hosts.some((host) => host !== 'claude'))
      report({
        ...name,
        message: 'There is no `name`, which the Agent Skills specification requires.',
        hint: `Add \`name: ${file.skillName}\`.`,
      })
  },
  examples: [
    {bad: described('license: MIT'), good},
    {bad: described('description: [Drafts, notes]'), good},
    {bad: described('description: Drafts notes.\nmetadata: docs'), good},
  ],
})
