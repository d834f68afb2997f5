import {effectsOn, isFailure} from '../src/hosts/effects.ts'
import {hosts as profiles} from '../src/hosts/hosts.ts'
import {lineAround} from '../src/lint/facts/host-syntax.ts'
import type {SourceFile} from '../src/lint/facts/source-file.ts'
import {splitLines} from '../src/lint/source/positions.ts'
import {type FileReport, fileRule} from '../src/rule.ts'
import {observed} from './shared/evidence.ts'
import {fieldEffects, formatOf, keysRead} from './shared/frontmatter.ts'
import {skill, skillPath} from './shared/samples.ts'
import {judged} from './shared/syntax-effects.ts'
import {isValid, yamlFaults} from './shared/yaml-faults.ts'

const described = (fields: string): Record<string, string> => ({[skillPath]: skill('Draft.', 'notes', fields)})
const good = described('description: Drafts notes.')

const opensLine = ({text}: SourceFile, at: number): boolean => text[at - 1] === '\n'

/** Whether the dashes at `at` open or end their line, and neither a key nor a further line of a value comes next. */
function endsKeys(file: SourceFile, at: number): boolean {
  const [first = '', ...later] = splitLines(file.text.slice(at))
  const next = later.find((line) => line.trim() && !line.startsWith('#')) ?? ''
  const goesOn = /^(?:[\w-]+:|\s+\S)/.test(later[0] ?? '') || keysRead(file).some((key) => next.startsWith(`${key}:`))
  return (opensLine(file, at) || /^-+\s*$/.test(first)) && !goesOn
}

/** Closing dashes that are no bare line. A host that ends the frontmatter at any three dashes reads it whole. */
function crowdedFence(file: SourceFile): FileReport | undefined {
  const {text, hosts, frontmatter} = file
  if (frontmatter.state !== 'unclosed' && frontmatter.state !== 'invalid') return undefined
  const at = text.indexOf('---', 3)
  const isInComment = lineAround(text, at).before.trimStart().startsWith('#')
  if (at < 0 || isInComment || !endsKeys(file, at) || !isValid(`${text.slice(0, at)}\n---`)) return undefined
  const lenient = hosts.filter((host) => {
    const format = formatOf(host, file)
    return format?.syntax['dashes-in-value'] || (format?.closesAtLeadingDashes && opensLine(file, at))
  })
  const found = 'The line that closes the frontmatter holds more than `---`'
  return {...judged(file, 'bad-fence', found, 'End it with a line that holds only `---`.', lenient), at}
}

function fenceFault(file: SourceFile): FileReport | undefined {
  const {kind, text, frontmatter} = file
  const fault = (found: string, hint: string): FileReport =>
    judged(file, frontmatter.state === 'absent' ? 'no-frontmatter' : 'bad-fence', found, hint)
  switch (frontmatter.state) {
    case 'late':
      return {
        ...fault('Blank space comes before the frontmatter', 'Start the file with `---`.'),
        fix: {start: 0, end: text.indexOf('---'), text: ''},
      }
    case 'language':
      return fault('The frontmatter is not YAML between bare `---` lines', 'Write it as YAML.')
    case 'unclosed':
      return fault('The frontmatter is never closed', 'End it with a line that holds only `---`.')
    case 'absent': {
      if (text.startsWith('---\r'))
        return fault('The lines end in a bare carriage return', 'Save the file with LF or CRLF line endings.')
      const found = fault('There is no frontmatter', 'Start with `---`, `name`, `description` and `---`.')
      // frontmatter-fields tells of an agent that is dropped for want of a description.
      const told = kind === 'agent' ? fieldEffects(file, 'description').filter(({effect}) => effect === 'drops') : []
      const isNews = found.effects?.some(
        ({host, effect}) => effect === 'drops' && !told.some((other) => other.host === host),
      )
      // A SKILL.md that no host is given may be the source of a build.
      if (kind === 'skill') return {...found, optIn: !found.effects?.length}
      // A command that has long had none is most often meant for another host.
      return isNews ? {...found, whenOld: found.effects?.some(isFailure) ? undefined : 'off'} : undefined
    }
    default:
      return undefined
  }
}

function cutValues(file: SourceFile): FileReport[] {
  const {text, hosts, frontmatter} = file
  const reports: FileReport[] = []
  const dashes = text.slice(0, frontmatter.end).indexOf('---', frontmatter.start)
  const early =
    dashes >= 0
      ? judged(
          file,
          'dashes-in-value',
          'These three dashes are taken for the end of the frontmatter',
          'Replace `---` with other punctuation, such as one dash. Quoting the value does not help.',
        )
      : undefined
  if (early?.effects?.length) reports.push({...early, at: dashes})
  for (const {key, plain, start, end} of frontmatter.state === 'valid' ? frontmatter.fields : []) {
    const rest = plain && end > start && /^[ \t]+#.*/.exec(text.slice(end, frontmatter.end))?.[0].trimEnd()
    if (!rest || !['description', 'when_to_use'].includes(key)) continue
    // After a finished sentence, "# note" is a comment that is meant as one.
    const spaced = /^\s+#(?:\s|$)/.test(rest)
    if (spaced && /[.!?]/.test(text[end - 1] as string)) continue
    const value = text.slice(start, end + rest.length).replace(/\r?\n\s*/g, ' ')
    reports.push({
      at: end + rest.indexOf('#'),
      subject: `comment in ${key}`,
      message: `YAML reads this \` #\` as the start of a comment, so every host cuts \`${key}\` here.`,
      hint: 'Put the value in double quotes.',
      effects: effectsOn(hosts, 'description', ({observed}) => !!observed && 'cuts'),
      severity: 'warning',
      fix: spaced ? undefined : {start, end: end + rest.length, text: JSON.stringify(value)},
    })
  }
  return reports
}

export default fileRule({
  name: 'frontmatter-syntax',
  severity: 'error',
  restsOn: 'profile',
  summary: 'Frontmatter is YAML that every host reads whole.',
  why: 'A skill with broken frontmatter vanishes without a word. Claude Code and Codex mend an unquoted colon on one line, but it is not YAML, which the specification asks for; in a skill it is a warning, and in an agent or a command it is reported only for a host that minds or was never run. It is a warning, too, where another host of an agent mends the line, and where a command loses only its description. Codex drops a command that has no frontmatter; in a plain run, an old one is reported only on request. Claude Code also mends a one-line value that holds a sign such as `[` or `>`, unless its line ends in CRLF. It reads frontmatter whose closing dashes share their line with other text, which Codex does not. CRLF by itself is read well, and is not reported.',
  fix: '`--fix` quotes a one-line value, indents `<example>` blocks, and removes a byte order mark or blank lines at the start.',
  evidence: observed('claude', 'codex'),
  kinds: ['skill', 'agent', 'command'],
  check(file, report) {
    if (file.bom) {
      const found = judged(
        file,
        'byte-order-mark',
        'A byte order mark comes before the frontmatter',
        'Save the file as UTF-8 without one.',
      )
      const hurts = !!found.effects?.length
      if (hurts || file.kind === 'skill')
        report({...found, fix: {start: -1, end: 0, text: ''}, severity: hurts ? undefined : 'warning'})
    }
    const fence = crowdedFence(file) ?? fenceFault(file)
    const faults = fence ? [fence] : [...yamlFaults(file), ...cutValues(file)]
    // Hosts document commands and agents whose frontmatter is not YAML, so there a fault counts only where some host may mind.
    const allMend = file.kind !== 'skill' && file.hosts.every((host) => profiles[host].observed)
    if (allMend && faults.every(({effects}) => !effects?.length)) return
    for (const found of faults) report({...found, cause: file.path})
  },
  examples: [
    {
      bad: described('description: Fixes bug #12 in the notes.'),
      good: described('description: "Fixes bug #12 in the notes."'),
    },
    {bad: described('description: Drafts notes\n  such as: these.'), good},
    {bad: described('description: "Drafts notes.'), good},
    {bad: described('description: Drafts notes.\n\n<example>\nuser: Draft them.\n</example>'), good},
    {bad: described('description: Drafts --- or edits --- notes.'), good},
    {bad: described('description: Drafts.\ndescription: Drafts notes.'), good},
    {bad: described('description: Drafts notes.\nmetadata:\n\tteam: docs'), good},
    {bad: {[skillPath]: `\uFEFF${good[skillPath]}`}, good},
    {bad: {[skillPath]: `\n${good[skillPath]}`}, good},
    {bad: {[skillPath]: '---\nname: notes\ndescription: Drafts notes.\n\nDraft.\n'}, good},
    {bad: {[skillPath]: '---js\n{name: "notes", description: "Drafts notes."}\n---\n'}, good},
    {bad: {[skillPath]: 'Draft.\n'}, good},
  ],
})
