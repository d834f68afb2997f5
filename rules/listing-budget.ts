import {hosts as profiles} from '../src/hosts/hosts.ts'
import type {Document, Install} from '../src/lint/model/model.ts'
import {nameOf} from '../src/lint/source/paths.ts'
import {pluginRule, type Report} from '../src/rule.ts'
import {observed} from './shared/evidence.ts'
import {userOnlyKey} from './shared/invocation.ts'
import {commandNames} from './shared/names.ts'
import {hookedPlugin, skill} from './shared/samples.ts'

const manySkills = (description: string): Record<string, string> =>
  Object.fromEntries(
    Array.from({length: 10}, (_, index) => [
      `skills/notes-${index}/SKILL.md`,
      skill(`Draft part ${index}.`, `notes-${index}`, `description: ${description}Use for part ${index}.`),
    ]),
  )

/** What stands before a description in the listing, and counts towards the budget too. */
function entryStart({name, format}: Install, path: string): string {
  const own = nameOf(path.replace(/(?:\/SKILL)?\.md$/i, ''))
  return `- ${format?.prefixed ? `${name}:` : ''}${own}: `
}

/** How much of a file's frontmatter a host lists. */
function listedLength({facts: {listed, userOnly}}: Document, keys: string[]): number {
  if (!listed || (userOnly && keys.includes(userOnlyKey))) return 0
  return keys.reduce((sum, key) => sum + (listed.lengths[key] ?? 0), 0)
}

/** The report for one install, if the descriptions that its host lists pass that host's budget. */
function overBudget(install: Install): Report[] {
  const {host, likely, skills, commands} = install
  if (host === 'unknown' || likely || install.entry === 'alone') return []
  const {title, skills: format} = profiles[host]
  if (!format?.listingBudget) return []
  const taken = commandNames(install)
  // A command takes the place of a skill of its name.
  const listed = [...skills.filter(({name}) => !taken.has(name)).map(({main}) => main), ...commands]
    .filter(({hosts}) => hosts.includes(host))
    .map((document) => ({document, length: listedLength(document, format.keys)}))
    .filter(({length}) => length > 0)
    .map(({document, length}) => ({document, length: length + entryStart(install, document.path).length}))
    .sort((a, b) => b.length - a.length)
  const total = listed.reduce((sum, {length}) => sum + length, 0)
  if (!listed[0] || total <= format.listingBudget) return []
  const count = (characters: number): string => characters.toLocaleString('en-US')
  return [
    {
      // The manifest stays the same while descriptions change, so a baseline can hold the finding.
      file: install.manifest?.path ?? install.listing?.marketplace.path ?? listed[0].document.path,
      subject: `${host} ${install.name}`,
      message: `The descriptions${install.name ? ` of \`${install.name}\`` : ''} do not fit in the ${count(format.listingBudget)} characters that ${title} lists${format.listingBudgetWhen ? ` ${format.listingBudgetWhen}` : ''}, so some are cut or left out.`,
      hint: `With their names they have ${count(total)} characters. Shorten the longest, or split the skills over several plugins.`,
      related: listed.slice(0, 3).map(({document, length}) => ({
        file: document.path,
        line: document.facts.listed?.line ?? 1,
        message: `${length} characters`,
      })),
      effects: [{host, effect: 'cuts', item: 'listing'}],
    },
  ]
}

export default pluginRule({
  name: 'listing-budget',
  severity: 'warning',
  restsOn: 'profile',
  summary: "The descriptions of a plugin's skills and commands together fit in each host's listing.",
  why: "A model picks a skill by its description. Past the budget, Claude Code lists some skills by name alone, and Codex shortens every description. The user's other plugins share the same budget. A skill is not counted where a command has its name, since Claude Code then lists only the command.",
  fix: 'Shorten the descriptions, mark the skills that only a user starts with `disable-model-invocation`, or split the plugin.',
  evidence: `${observed('claude')} The other hosts' budgets are from single runs, which no eval repeats.`,
  check(_, report, {installs}) {
    const found = installs.flatMap(overBudget)
    for (const once of new Map(found.map((item) => [`${item.file} ${item.message}`, item])).values()) report(once)
  },
  examples: [{bad: {...hookedPlugin, ...manySkills('Drafts notes. '.repeat(65))}, good: manySkills('Drafts notes. ')}],
})
