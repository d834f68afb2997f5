import {effectsOn, type HostEffect} from '../src/hosts/effects.ts'
import {hosts as profiles} from '../src/hosts/hosts.ts'
import type {SyntaxFault} from '../src/hosts/profile.ts'
import {readFrontmatter} from '../src/lint/facts/frontmatter.ts'
import type {SourceFile} from '../src/lint/facts/source-file.ts'
import {locator, splitLines} from '../src/lint/source/positions.ts'
import {type FileReport, fileRule} from '../src/rule.ts'
import {observed} from './shared/evidence.ts'
import {fieldEffects, formatOf, keysRead, levelOf, stated} from './shared/frontmatter.ts'
import {skill, skillPath} from './shared/samples.ts'

const described = (fields: string): Record<string, string> => ({[skillPath]: skill('Draft.', 'notes', fields)})
const good = described('description: Drafts notes.')

/** A host that does not list one of these faults treats it as the wider kind. */
const widerKind: Partial<Record<SyntaxFault, SyntaxFault>> = {
  'bad-fence': 'no-frontmatter',
  'leading-star': 'colon-in-value',
  'leading-symbol': 'colon-in-value',
}
const oneLineFaults: SyntaxFault[] = ['colon-in-value', 'bracket-text', 'leading-star', 'leading-symbol']

const descriptiveKeys = ['name', 'description', 'argument-hint']

/** A command whose frontmatter only describes it runs without that. An agent may be written for the host that mends it. */
function isMild(file: SourceFile, fault: SyntaxFault, effects: HostEffect[]): boolean {
  if (file.kind === 'command') {
    const [, yaml = ''] = file.text.split(/^---.*/m, 2)
    const losesSetting = keysRead(file).some((key) => !descriptiveKeys.includes(key) && yaml.includes(`\n${key}:`))
    return !losesSetting && effects.every(({effect}) => effect === 'ignores')
  }
  const isMended = file.hosts.some((id) => profiles[id].observed && !effects.some(({host}) => host === id))
  return file.kind === 'agent' && oneLineFaults.includes(fault) && isMended
}

/** The finding for one kind of fault, with what each host does about it. */
function judged(file: SourceFile, fault: SyntaxFault, found: string, hint?: string, value = ''): FileReport {
  const effects = file.hosts.flatMap((host) => {
    const format = formatOf(host, file)
    if (format?.mendsColons && /^[^"'\n][^\n]*:[^\n]*$/.test(value)) return []
    const effect = format?.syntax[fault] ?? format?.syntax[widerKind[fault] ?? fault]
    // Where there is no frontmatter, there is none to ignore.
    if (fault === 'no-frontmatter' && effect === 'ignores') return []
    return effect ? [{host, effect, item: effect === 'cuts' || effect === 'ignores' ? 'frontmatter' : file.kind}] : []
  })
  return {
    subject: fault,
    ...stated(
      found,
      effects,
      `${file.kind === 'skill' ? ', against the Agent Skills specification' : ''}, so a host with a strict parser drops the file`,
    ),
    hint,
    effects,
    severity: isMild(file, fault, effects) ? 'warning' : levelOf(effects),
  }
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
      return kind === 'skill' || isNews ? {...found, optIn: !found.effects?.length} : undefined
    }
    default:
      return undefined
  }
}

function kindOf(code: string, value: string, unquoted: boolean): SyntaxFault {
  if (code === 'DUPLICATE_KEY') return 'duplicate-key'
  if (code === 'TAB_AS_INDENT' || /\n\t/.test(value)) return 'tab-indent'
  if (!unquoted) return /^["']/.test(value) && code === 'MISSING_CHAR' ? 'unclosed-quote' : 'other-yaml'
  if (value.includes('\n')) return 'colon-on-next-line'
  if (value.startsWith('*')) return 'leading-star'
  if (/^[`@%&{]/.test(value)) return 'leading-symbol'
  return value.startsWith('[') ? 'bracket-text' : 'colon-in-value'
}

/** What the YAML parser's codes mean, and what to do about each. */
const plainWords: Record<string, [found: string, hint: string]> = {
  DUPLICATE_KEY: ['This key is given a second time', 'Keep one of the two.'],
  TAB_AS_INDENT: ['This line is indented with a tab, which YAML does not allow', 'Indent it with spaces.'],
  BAD_DQ_ESCAPE: [
    'A backslash between double quotes starts an escape that YAML does not have',
    'Write two backslashes, or use single quotes.',
  ],
  BAD_INDENT: [
    'This line is not indented as YAML needs it',
    'Indent the lines of one value alike, and further than its key.',
  ],
  BAD_ALIAS: [
    'YAML takes a word that starts with `*` for a reference to another value',
    'Put the value in double quotes.',
  ],
  NOT_A_MAPPING: ['The frontmatter is not a list of `key: value` lines', 'Start each line with a key and a colon.'],
}

function inPlainWords(code: string, value: string, isInValue: boolean): [found: string, hint: string] {
  if (plainWords[code]) return plainWords[code]
  if (!isInValue)
    return [
      'This line is neither a `key: value` nor an indented part of the value above it',
      'Indent it, or move it below the frontmatter.',
    ]
  if (/^["']/.test(value))
    return [
      'This value opens with a quote, but the next such quote is not at the end of its line',
      'Put the whole value between one pair of quotes, escape those inside it, and indent any further lines.',
    ]
  return ['YAML cannot read this value', 'Put it in double quotes, or write it as an indented block after `|`.']
}

/** A description that goes on at the margin with `<example>` blocks, as agents' often do. Its fix indents them. */
function unindentedExamples(file: SourceFile): FileReport | undefined {
  const {text, frontmatter} = file
  const yaml = text.slice(frontmatter.start, frontmatter.end)
  const block =
    /^description:[ \t]*(.*)\r?\n((?:(?![\w-]+:).*\r?\n|Examples?:.*\r?\n)*?<example>[\s\S]*<\/example>.*)/m.exec(yaml)
  if (!block || frontmatter.state !== 'invalid') return undefined
  const [whole, first = '', rest = ''] = block
  const outsideExamples = rest.replace(/<example>(?:(?!<example>)[\s\S])*?<\/example>/g, '')
  const swallowsKey = keysRead(file).some((key) => outsideExamples.includes(`\n${key}:`))
  const lines = [...(/^[|>]?[+-]?$/.test(first) ? [] : [first]), ...splitLines(rest)]
  // A quote or a block's header is YAML's own, and would become a part of the text.
  const startsWithText = !/^["'|>]/.test(lines.join('').trimStart())
  const lineBreak = whole.includes('\r\n') ? '\r\n' : '\n'
  const start = frontmatter.start + block.index
  // The first line sets the block's margin, so it is stated where that line is indented already.
  const header = /^\s/.test(lines.find((line) => line.trim()) ?? '') ? 'description: |2-' : 'description: |-'
  const mended = [header, ...lines.map((line) => line && `  ${line}`)].join(lineBreak)
  const fix = {start, end: start + whole.length, text: mended}
  const isMended = readFrontmatter(text.slice(0, start) + mended + text.slice(fix.end)).state === 'valid'
  return {
    ...judged(
      file,
      'other-yaml',
      'The `<example>` lines of `description` are not indented, which is not valid YAML',
      'Write `description: |`, and indent each of its lines by two spaces.',
    ),
    at: start + whole.search(/^<example>/m),
    related: [{file: file.path, line: locator(text)(start).line, message: 'the key that they belong to'}],
    fix: isMended && !swallowsKey && startsWithText ? fix : undefined,
  }
}

/** A quoted value that is closed, but goes on at the margin. Most hosts' parsers take that, though YAML does not. */
function unindentedQuote(file: SourceFile): FileReport | undefined {
  const {text, frontmatter} = file
  if (frontmatter.state !== 'invalid') return undefined
  const yaml = text.slice(frontmatter.start, frontmatter.end)
  const quoted = /^([\w-]+):[ \t]*('(?:[^']|'')*'|"(?:[^"\\]|\\[\s\S])*")[ \t]*$/gm
  const [entry, key] = [...yaml.matchAll(quoted)].find(([whole]) => /\n\S/.test(whole)) ?? []
  if (!entry) return undefined
  const indented = yaml.replace(quoted, (whole) => whole.replace(/\n(?=\S)/g, '\n  '))
  if (readFrontmatter(`---\n${indented}\n---\n`).state !== 'valid') return undefined
  const found = `The quoted value of \`${key}\` goes on in a line that is not indented, which is not valid YAML`
  return {
    ...judged(file, 'unindented-quote', found, 'Indent each further line of the value by two spaces.'),
    // The parser takes the quote for one that is never closed, and baselines know the finding by that.
    subject: `unclosed-quote ${key}`,
    at: frontmatter.start + yaml.indexOf(entry) + entry.search(/\n\S/),
  }
}

/** One report for each top-level entry that holds a YAML error. */
function yamlFaults(file: SourceFile): FileReport[] {
  const {text, kind, frontmatter} = file
  const unindented = unindentedExamples(file) ?? unindentedQuote(file)
  if (unindented) return [unindented]
  const entries = [
    ...text.slice(frontmatter.start, frontmatter.end).matchAll(/^([\w-]+):[ \t]*(.*(?:\r?\n[ \t].*)*)/gm),
  ]
  const reports = new Map<unknown, FileReport>()
  for (const {code, offset} of frontmatter.errors.slice(0, 20)) {
    const entry = entries.findLast(({index}) => index + frontmatter.start <= offset)
    const [whole = '', key, raw = ''] = entry ?? []
    const start = frontmatter.start + (entry?.index ?? 0) + whole.length - raw.length
    const value = raw.trimEnd()
    // Quotes and braces in an earlier value can derail the parser in an entry that is sound by itself.
    const mayBeEcho = reports.size > 0 && code !== 'DUPLICATE_KEY' && offset <= start + value.length
    if (mayBeEcho && readFrontmatter(`---\n${whole}\n---\n`).state === 'valid') continue
    const needsQuotes = offset <= start + value.length && /^(?:[`@%*&[{]|[^"'|>\s].*:(?:\s|$))/s.test(value)
    const fault = kindOf(code, value, needsQuotes)
    const oneLine = oneLineFaults.includes(fault)
    const unquoted = oneLine || fault === 'colon-on-next-line'
    const [found, hint] = unquoted
      ? [`The value of \`${key}\` is not valid YAML without quotes`, 'Put the value in double quotes.']
      : inPlainWords(code, value, !!entry && offset <= start + value.length)
    const report = judged(file, fault, found, hint, needsQuotes || code === 'BAD_INDENT' ? value : '')
    // Commands are documented with hints such as `[a] [b]`.
    if (oneLine && kind === 'command' && key === 'argument-hint' && !report.effects?.length) break
    if (reports.has(entry)) continue
    reports.set(entry, {
      ...report,
      subject: `${fault} ${key}`,
      // The specification has no such key, and Claude Code documents this form of it.
      ...(key === 'argument-hint' && !report.effects?.length && {severity: 'warning', optIn: true}),
      at: unquoted ? Math.max(start, offset) : offset,
      // A broken list may be meant as a list, and a second line may be a key that slipped.
      fix:
        oneLine && ['description', 'argument-hint', 'when_to_use'].includes(key ?? '') && !/^["']/.test(value)
          ? {start, end: start + value.length, text: JSON.stringify(value)}
          : undefined,
    })
    // What follows any other error is seldom a fault of its own, and brackets derail the parser too.
    if (!oneLine || fault === 'bracket-text') break
  }
  return [...reports.values()]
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
  why: 'A skill with broken frontmatter vanishes without a word. Claude Code and Codex mend an unquoted colon on one line, but it is not YAML, which the specification asks for; in a skill it is a warning, and in an agent or a command it is reported only for a host that minds or was never run. It is a warning, too, where another host of an agent mends the line, and where a command loses only its description. CRLF is read well, and is not reported.',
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
    const fence = fenceFault(file)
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
