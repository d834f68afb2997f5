import {type HostId, hostIds, hosts} from '../../../hosts/hosts.ts'
import type {Config} from '../../config/schema.ts'
import {type Span, spanAt} from '../../source/positions.ts'
import {type Outline, sentenceAt, sentencesIn} from '../outline.ts'
import {findTerms, watchedTerms} from '../terms.ts'
import {isCompanion, isPlainOpening, isStub, saysMoreThanFallback} from './stub-grammar.ts'

/** What a sentence says of the host on which it loads a file. The span is that of the pointer, or of its whole link. */
export interface Condition extends Span {
  host: HostId
  /** `positive`: says "positively". `only`: if, when or only. `loose`: a mere "in Claude Code, see …". */
  strength: 'positive' | 'only' | 'loose'
  /** The sentence names the host, but is no stub. */
  refused?: true
  /** Where the sentences of the stub's paragraph start that are on no list. */
  unknown?: number[]
}

const agentHosts = hostIds.filter((id) => !hosts[id].installer)
const hostByName = new Map(
  agentHosts.flatMap((id) => [[hosts[id].title.toLowerCase(), id] as const, [id, id] as const]),
)
const hostByMarker = new Map(agentHosts.flatMap((id) => hosts[id].markers.map((name) => [name.toLowerCase(), id])))
const hostNames = [...hostByName.keys()].join('|')
const hostMention = new RegExp(
  `\\b(${hostNames})\\b(?![.]\\w|-(?!only))|\\$?\\b(${[...hostByMarker.keys()].join('|')})(?: ?==? ?"?1"?| is (?:set|1))`,
  'g',
)

/** Lower case, on one line, without emphasis or quote marks. */
function plainText(markdown: string): string {
  return markdown
    .replace(/[*`]|\b_|_\b|^[ \t]{0,12}>/gm, '')
    .replaceAll('’', "'")
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase()
}

function hostsIn(text: string): HostId[] {
  return [...text.matchAll(hostMention)].map(
    ([, name = '', marker = '']) => (hostByName.get(name) ?? hostByMarker.get(marker)) as HostId,
  )
}

/** The text in the grammar's terms. */
function seenFrom(host: HostId, text: string): string {
  return text.replace('\0', 'FILE').replace(hostMention, (whole, name?: string, marker = '') => {
    if (name) return hostByName.get(name) === host ? 'HOST' : 'OTHER'
    return hostByMarker.get(marker) === host ? 'MARKER' : whole
  })
}

function sentencesOf(text: string): string[] {
  return text.split(/(?<=[.!?])\s+|(?<=[。！？])|\n\s*\n/).map(plainText)
}

/** The sentences of `gates[].stubs`, with `\0` for the file. One with no file is a second statement. */
function declaredSentences(config: Config): {host: HostId; sentence: string}[] {
  return (config.gates ?? []).flatMap(({host, stubs = []}) =>
    stubs.flatMap(sentencesOf).map((sentence) => ({host, sentence: sentence.replace('{file}', '\0')})),
  )
}

/** The sentence around a pointer, with `\0` in its place. In a list item, also with the line that introduces the list. */
function readingsOf(text: string, outline: Outline, sentence: Span, pointer: Span): string[] {
  // A variable in front of the path is part of the pointer.
  const before = text.slice(sentence.start, pointer.start).replace(/\$\{\w+\}\/$/, '')
  const own = plainText(`${before}\0${text.slice(pointer.end, sentence.end)}`)
  const lead = spanAt(outline.passages, pointer.start)?.lead
  const opening = lead && text[lead.end - 1] === ':' ? sentenceAt(text, outline, lead.end - 1) : undefined
  return opening ? [own, `${plainText(text.slice(opening.start, opening.end))} ${own}`] : [own]
}

function strengthOf(sentence: string): Condition['strength'] {
  if (/\bpositive/.test(sentence)) return 'positive'
  return /\b(?:only|if|when|once|provided|unless)\b/.test(sentence) ? 'only' : 'loose'
}

/** The other sentences of a stub's paragraph that are not known to leave it as it is. */
function unknownSentences(text: string, outline: Outline, stub: Span, host: HostId, config: Config): number[] {
  const declared = declaredSentences(config).map(({sentence}) => sentence)
  const isKnown = ({start, end}: Span): boolean => {
    const plain = plainText(text.slice(start, end).replace(/<!--\s*lint .*?-->/gs, ''))
    const seen = seenFrom(host, plain)
    // A second stub has a pointer of its own, which is judged by itself.
    const withFile = plain.replace(/\[[^\]]*\]\([^)]*\)|[^\s(]+\.md\b/, '\0')
    const isSecondStub = declared.includes(withFile) || hostsIn(plain).some((id) => isStub(seenFrom(id, withFile)))
    // A sentence with a gated term is reported for that.
    if (findTerms(plain, watchedTerms(config)).length > 0) return true
    if (!plain || isSecondStub || isCompanion(seen)) return true
    return isFallback(plain) ? !saysMoreThanFallback(seen) : start < stub.start && isPlainOpening(seen)
  }
  return sentencesIn(text, spanAt(outline.passages, stub.start) as Span)
    .filter((span) => (span.end <= stub.start || span.start >= stub.end) && !isKnown(span))
    .map(({start, end}) => start + Math.max(0, text.slice(start, end).search(/[^\s>]/)))
}

/** The first stub statement: a pointer in a sentence that loads the file on one host only. */
export function conditionOf(text: string, outline: Outline, reference: Span, config: Config): Condition | undefined {
  const sentence = sentenceAt(text, outline, reference.start)
  if (!sentence) return undefined
  const {start, end} = spanAt(outline.links, reference.start) ?? reference
  const readings = readingsOf(text, outline, sentence, {start, end})
  const declared = declaredSentences(config).find((item) => readings.includes(item.sentence))
  const widest = readings.at(-1) as string
  const named = declared ? [declared.host] : hostsIn(widest)
  if (named[0] === undefined) return undefined

  const accepted = named.find((host) => declared || readings.some((reading) => isStub(seenFrom(host, reading))))
  const strength = declared ? 'positive' : strengthOf(widest)
  if (!accepted) return {host: named[0], strength, start, end, refused: true}
  return {host: accepted, strength, start, end, unknown: unknownSentences(text, outline, sentence, accepted, config)}
}

const negation = /\b(?:not|no|never|neither|nor|cannot|other than|except|without|instead of|rather than)\b|n't\b/
const unrecognised =
  /(?:not|n't|cannot) (?:\w+ ){0,2}(?:recogni[sz]|know|support|available)|\bun(?:recogni[sz]ed|known|familiar|available|supported)\b/
const sessionModel = /\b(?:session|current|same|default|main)(?:'s)? model\b|\bmodel (?:of|for) (?:this|the) session\b/g

function isFallback(sentence: string): boolean {
  const action = sentence.split(/[,;:—]/).find((clause) => clause.search(sessionModel) >= 0) ?? ''
  const upToModel = action.slice(0, action.search(sessionModel)).replace(unrecognised, '')
  const namesModel = /\bmodel/.test(sentence.replace(sessionModel, ''))
  return !!action && namesModel && unrecognised.test(sentence) && !negation.test(upToModel)
}

/** Whether the text has the second stub statement: an unrecognised model means going on with the session's. */
export function hasFallbackStatement(text: string, outline: Outline, config: Config): boolean {
  const declared = declaredSentences(config).filter(({sentence}) => sentence && !sentence.includes('\0'))
  const isDeclared = ({start, end}: Span): boolean =>
    declared.some(({sentence}) => plainText(text.slice(start, end)).includes(sentence))
  if (declared.length > 0 && outline.passages.some(isDeclared)) return true
  if (!text.includes('model')) return false
  for (const match of text.matchAll(/recogni[sz]|know|familiar|support|available/gi)) {
    const span = sentenceAt(text, outline, match.index)
    const raw = span ? text.slice(span.start, span.end) : ''
    if (raw.includes('model') && isFallback(plainText(raw))) return true
  }
  return false
}

/** The host in a title such as "# Elevation (Claude Code only)". */
export function titleHost(text: string, outline: Outline): HostId | undefined {
  const {start = 0, end = 0} = outline.headings[0] ?? {}
  const title = text.slice(start, end)
  const name = /only/i.test(title) && /\(([\w -]{2,30}?)[ -]only\)/.exec(plainText(title))?.[1]
  return name ? hostByName.get(name) : undefined
}

/** The wording that hints and `fable-lint gate` give. */
export const standardStub = {
  first: (host: HostId, file: string): string =>
    `Only if the host is positively ${hosts[host].title}, load \`${file}\`.`,
  second: 'If the prompt names a model that this skill does not recognize, go on with the session model.',
}
