// Turns the YAML parser's errors into kinds of fault, in plain words and with their fixes.
import type {HostId} from '../../src/hosts/hosts.ts'
import type {SyntaxFault} from '../../src/hosts/profile.ts'
import {readFrontmatter} from '../../src/lint/facts/frontmatter.ts'
import type {SourceFile} from '../../src/lint/facts/source-file.ts'
import {locator, splitLines} from '../../src/lint/source/positions.ts'
import type {FileReport} from '../../src/rule.ts'
import {formatOf, keysRead} from './frontmatter.ts'
import {judged, oneLineFaults} from './syntax-effects.ts'

function kindOf(code: string, value: string, unquoted: boolean): SyntaxFault {
  if (code === 'DUPLICATE_KEY') return 'duplicate-key'
  if (code === 'TAB_AS_INDENT' || /\n\t/.test(value)) return 'tab-indent'
  if (!unquoted) return /^["']/.test(value) && code === 'MISSING_CHAR' ? 'unclosed-quote' : 'other-yaml'
  if (value.includes('\n')) return 'colon-on-next-line'
  if (value.startsWith('*')) return 'leading-star'
  if (/^[`@%&{]/.test(value)) return 'leading-symbol'
  return value.startsWith('[') ? 'bracket-text' : 'colon-in-value'
}

/** What the YAML parser's codes, and one kind of our own, mean, and what to do about each. */
const plainWords: Record<string, [found: string, hint: string]> = {
  'unindented-quote': [
    'This quoted value goes on in a line that is not indented, which is not valid YAML',
    'Indent each further line of the value by two spaces.',
  ],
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

/** Whether a changed text has valid frontmatter. The change may have taken it past one of our limits. */
export function isValid(text: string): boolean {
  try {
    return readFrontmatter(text).state === 'valid'
  } catch (error) {
    if (error instanceof RangeError) return false
    throw error
  }
}

/** A description that goes on at the margin with `<example>` blocks, as agents' often do. Its fix indents them. */
function unindentedExamples(file: SourceFile): FileReport | undefined {
  const {text, frontmatter} = file
  const yaml = text.slice(frontmatter.start, frontmatter.end)
  const block =
    /^description:[ \t]*(.*)\r?\n((?:(?![\w-]+:).*\r?\n|Examples?:.*\r?\n)*?<example>[\s\S]*<\/example>.*)/m.exec(yaml)
  if (!block) return undefined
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
  const isMended = isValid(text.slice(0, start) + mended + text.slice(fix.end))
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

const proseKeys = ['description', 'when_to_use']

/** The quoted value at `start` is closed in a line at the margin, and nothing else is wrong with the YAML. */
function goesOnAtMargin(file: SourceFile, start: number): boolean {
  const {text, frontmatter} = file
  const [quoted] = /^(?:'(?:[^']|'')*'|"(?:[^"\\]|\\[\s\S])*")/.exec(text.slice(start, frontmatter.end)) ?? []
  if (!quoted || keysRead(file).some((key) => quoted.includes(`\n${key}:`))) return false
  return isValid(`${text.slice(0, start)}""${text.slice(start + quoted.length)}`)
}

/** An indented `key: value` line whose value may need quotes. */
const nestedValue = /^([ \t]+[\w-]+:)[ \t]+(?:[`@%&[{]|[^"'|>*\s].*:(?:[ \t]|$)).*/gm

/** Nothing is wrong with the YAML but such values. */
function lacksNestedQuotes({text, frontmatter: {end}}: SourceFile): boolean {
  return isValid(text.slice(0, end).replace(nestedValue, '$1 x') + text.slice(end))
}

/** The hosts whose own repair makes the YAML valid. */
function mendingHosts(file: SourceFile): HostId[] {
  const {text, frontmatter, hosts} = file
  return hosts.filter((host) => {
    const mends = formatOf(host, file)?.mends
    if (!mends) return false
    const lines = text.slice(0, frontmatter.end).split('\n')
    const mended = lines.map((line) => (mends.test(line) ? `${line.split(':')[0]}: ""` : line))
    return isValid(`${mended.join('\n')}---`)
  })
}

/** One report for each top-level entry that holds a YAML error. */
export function yamlFaults(file: SourceFile): FileReport[] {
  const {text, kind, frontmatter} = file
  if (frontmatter.state !== 'invalid') return []
  const examples = unindentedExamples(file)
  if (examples) return [examples]
  const entries = [
    ...text.slice(frontmatter.start, frontmatter.end).matchAll(/^([\w-]+):[ \t]*(.*(?:\r?\n[ \t].*)*)/gm),
  ]
  const mending = mendingHosts(file)
  const reports = new Map<unknown, FileReport>()
  for (const {code, offset} of frontmatter.errors.slice(0, 20)) {
    const entry = entries.findLast(({index}) => index + frontmatter.start <= offset)
    const [whole = '', key, raw = ''] = entry ?? []
    const start = frontmatter.start + (entry?.index ?? 0) + whole.length - raw.length
    const value = raw.trimEnd()
    // Quotes and braces in an earlier value can derail the parser in an entry that is sound by itself.
    const mayBeEcho = reports.size > 0 && code !== 'DUPLICATE_KEY' && offset <= start + value.length
    if (mayBeEcho && isValid(`---\n${whole}\n---\n`)) continue
    const needsQuotes = offset <= start + value.length && /^(?:[`@%*&[{]|[^"'|>\s].*:(?:\s|$))/s.test(value)
    const fault = kindOf(code, value, needsQuotes)
    const oneLine = oneLineFaults.includes(fault)
    const unquoted = oneLine || fault === 'colon-on-next-line'
    const isInValue = !!entry && offset <= start + value.length
    const isAtMargin = fault === 'unclosed-quote' && proseKeys.includes(key ?? '') && goesOnAtMargin(file, start)
    const isNested = fault === 'other-yaml' && /^\r?\n/.test(value) && lacksNestedQuotes(file)
    const narrowKind = isAtMargin ? 'unindented-quote' : isNested ? 'nested-value' : fault
    const [found, hint] = unquoted
      ? [`The value of \`${key}\` is not valid YAML without quotes`, 'Put the value in double quotes.']
      : inPlainWords(isAtMargin ? narrowKind : code, value, isInValue)
    const report = judged(file, narrowKind, found, hint, mending)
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
