// The page of faults against hosts, read from the profiles.
import {schemaFaults} from '../dist/src/hosts/checks.js'
import {hosts} from '../dist/src/hosts/hosts.js'
import {profiledHosts} from '../dist/src/lint/engine/host-verdict.js'
import {table} from '../dist/src/lint/report/markdown.js'

const profiles = profiledHosts.map((id) => hosts[id])
const notApplicable = '–'

const effectWords = {
  'refuses-marketplace': 'refuses the marketplace',
  'refuses-plugin': 'refuses the plugin',
  'drops-file': 'drops the file',
  drops: 'drops it',
  unlisted: 'not listed',
  cuts: 'cuts it',
  ignores: 'ignores it',
  validator: 'validator objects',
  documented: 'against its format',
}

/** A row from the part of a profile that it is about, and what the host does according to that part. */
const row = (label, partOf, effectOf) => [
  label,
  ...profiles.map((profile) => {
    const part = partOf(profile)
    const effect = part && effectOf(part)
    return part ? (effectWords[effect] ?? effect ?? (profile.observed ? 'loads' : 'not known')) : notApplicable
  }),
]

const skills = (profile) => profile.skills
const plugin = (profile) => profile.plugins?.find(({borrowed, recognises}) => !borrowed && !recognises)
const checked = (valid) => (changes) => (format) => {
  const data = JSON.parse(JSON.stringify({...valid, ...changes}))
  return schemaFaults(format.checks, data)[0]?.effect
}
const skillWith = checked({name: 'notes', description: 'Drafts notes.'})
const manifestWith = checked({name: 'kit', version: '1.0.0'})
const hookWith = (changes) =>
  checked({hooks: {SessionStart: [{hooks: [{type: 'command', command: 'true', ...changes}]}]}})({})
const groupedHooks = (profile) => (profile.hooks?.shape === 'flat' ? undefined : profile.hooks)
const yesOrNo = (key) => (format) => (format[key] ? 'yes' : 'no')

const syntaxFaults = {
  'no-frontmatter': 'No frontmatter',
  'byte-order-mark': 'A byte order mark',
  'colon-in-value': 'An unquoted value that holds `: `',
  'bracket-text': 'Unquoted text that starts with `[`',
  'unclosed-quote': 'A quote that is not closed',
  'tab-indent': 'Indented with tabs',
  'duplicate-key': 'A key that stands twice',
  'dashes-in-value': '`---` inside a value',
}

const sections = {
  'Faults in a skill': [
    ...Object.entries(syntaxFaults).map(([fault, label]) => row(label, skills, ({syntax}) => syntax[fault])),
    row('No `name`', skills, skillWith({name: undefined})),
    row('A `name` of 65 characters', skills, skillWith({name: 'n'.repeat(65)})),
    row('No `description`', skills, skillWith({description: undefined})),
    row('A `description` of 1,100 characters', skills, skillWith({description: 'd'.repeat(1100)})),
    row('`argument-hint` is a list', skills, skillWith({'argument-hint': ['file']})),
    row('SKILL.md is a link', skills, ({linkedFile}) => linkedFile),
    row("The skill's folder is a link", skills, ({linkedFolder}) => linkedFolder),
    row('Two skills of one name', skills, ({sameName}) => sameName && `drops ${sameName}`),
  ],
  'Faults in a plugin': [
    row('The manifest has a byte order mark', plugin, ({byteOrderMark}) => byteOrderMark),
    row('No `name`', plugin, manifestWith({name: undefined})),
    row('`version` is a number', plugin, manifestWith({version: 1})),
    row('`author` is text', plugin, manifestWith({author: 'Docs team'})),
    row('`keywords` is text', plugin, manifestWith({keywords: 'notes'})),
    row('A declared path lacks `./`', plugin, ({paths}) => paths['no-dot-slash']),
    row('A declared path leaves the plugin', plugin, ({paths}) => paths.outside),
    row('A declared path is missing', plugin, ({paths}) => paths.missing),
    row('A hook has no `command`', groupedHooks, hookWith({command: undefined})),
    row("A hook's `timeout` is text", groupedHooks, hookWith({timeout: '5'})),
  ],
  'What a host does with a skill': [
    row('Fills in `$ARGUMENTS`', skills, yesOrNo('fillsArguments')),
    row('Runs load-time commands', skills, yesOrNo('runsLoadTimeCommands')),
    row('Shows the model the frontmatter', skills, yesOrNo('sendsFrontmatter')),
    row("Lists the skill's files", skills, yesOrNo('listsFiles')),
    row('Characters of the body kept', skills, ({bodyLimit}) =>
      bodyLimit ? `${bodyLimit.characters} when ${bodyLimit.when}` : 'no known limit',
    ),
    row('Characters of all descriptions', skills, ({listingBudget}) => String(listingBudget ?? 'no known limit')),
  ],
}

export function hostsPage() {
  const titles = profiles.map(({title}) => title)
  const parts = [
    '<!-- Generated from src/hosts/profiles by `npm run generate`. -->',
    '# What each host does',
    `The rules and [\`compat\`](compat.md) read the same profiles as this page. "loads" means that no harm was seen, and "${notApplicable}" that the host has no such file.`,
    table(
      ['Host', 'Version run', 'Source of the facts'],
      profiles.map(({title, observed, evidence}) => [title, observed ?? 'not run', evidence]),
    ),
    ...Object.entries(sections).flatMap(([title, rows]) => [`## ${title}`, table(['', ...titles], rows)]),
  ]
  return `${parts.join('\n\n')}\n`
}
