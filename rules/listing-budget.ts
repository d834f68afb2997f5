import {fileRule, type Install, kit, type Report} from '../src/rule.ts'
import {isUserOnly, userOnlyKey} from './shared/invocation.ts'

const {hookedPlugin, skill} = kit.sample
const manySkills = (description: string): Record<string, string> =>
  Object.fromEntries(
    Array.from({length: 10}, (_, index) => [
      `skills/notes-${index}/SKILL.md`,
      skill(`Draft part ${index}.`, `notes-${index}`, `description: ${description}Use for part ${index}.`),
    ]),
  )

/** What stands before a description in the listing, and counts towards the budget too. */
function entryStart({name, format}: Install, path: string): string {
  const own = kit.nameOf(path.replace(/(?:\/SKILL)?\.md$/i, ''))
  return `- ${format?.prefixed ? `${name}:` : ''}${own}: `
}

/** The report for one install, if the descriptions that its host lists pass that host's budget. */
function overBudget(install: Install, byFile: Map<string, Report>): Report[] {
  const {host, likely, skills, commands} = install
  if (host === 'unknown' || likely || install.entry === 'alone') return []
  const {title, skills: format} = kit.profiles[host]
  if (!format?.listingBudget) return []
  const listed = [...skills.map(({main}) => main), ...commands]
    .filter(({hosts}) => hosts.includes(host))
    .flatMap(({path}) => byFile.get(path) ?? [])
    .map((report) => ({report, length: Number(JSON.parse(report.tag as string)[host] ?? 0)}))
    .filter(({length}) => length > 0)
    .map(({report, length}) => ({report, length: length + entryStart(install, report.file).length}))
    .sort((a, b) => b.length - a.length)
  const total = listed.reduce((sum, {length}) => sum + length, 0)
  if (!listed[0] || total <= format.listingBudget) return []
  const count = (characters: number): string => characters.toLocaleString('en-US')
  return [
    {
      // The manifest stays the same while descriptions change, so a baseline can hold the finding.
      file: install.manifest?.path ?? install.listing?.marketplace.path ?? listed[0].report.file,
      message: `The descriptions${install.name ? ` of \`${install.name}\`` : ''} do not fit in the ${count(format.listingBudget)} characters that ${title} lists${format.listingBudgetWhen ? ` ${format.listingBudgetWhen}` : ''}, so some are cut or left out.`,
      hint: `With their names they have ${count(total)} characters. Shorten the longest, or split the skills over several plugins.`,
      related: listed
        .slice(0, 3)
        .map(({report, length}) => ({file: report.file, line: report.line ?? 1, message: `${length} characters`})),
      effects: [{host, effect: 'cuts', item: 'listing'}],
    },
  ]
}

export default fileRule({
  name: 'listing-budget',
  severity: 'warning',
  restsOn: 'profile',
  summary: "The descriptions of a plugin's skills and commands together fit in each host's listing.",
  why: "A model picks a skill by its description. Past the budget, Claude Code lists some skills by name alone, and Codex shortens every description. The user's other plugins share the same budget.",
  fix: 'Shorten the descriptions, mark the skills that only a user starts with `disable-model-invocation`, or split the plugin.',
  evidence: `${kit.observed('claude')} The other hosts' budgets are from single runs, which no eval repeats.`,
  kinds: ['skill', 'command'],
  // Each file gives its length on each host, so that the sum needs no file to be read again.
  check(file, report) {
    const fields = file.frontmatter.fields.filter(
      ({key, value}) => ['description', 'when_to_use'].includes(key) && typeof value === 'string',
    )
    const lengths = file.hosts.map((host) => {
      const keys = kit.profiles[host].skills?.keys ?? []
      const shown = isUserOnly(file) && keys.includes(userOnlyKey) ? [] : fields.filter(({key}) => keys.includes(key))
      return [host, shown.reduce((sum, {value}) => sum + String(value).trim().length, 0)]
    })
    if (fields[0])
      report({at: fields[0].keyStart, message: 'A description.', tag: JSON.stringify(Object.fromEntries(lengths))})
  },
  confirm(repo, reports) {
    const byFile = new Map(reports.map((report) => [report.file, report]))
    const found = repo.installs.flatMap((install) => overBudget(install, byFile))
    return [...new Map(found.map((report) => [`${report.file} ${report.message}`, report])).values()]
  },
  examples: [{bad: {...hookedPlugin, ...manySkills('Drafts notes. '.repeat(65))}, good: manySkills('Drafts notes. ')}],
})
