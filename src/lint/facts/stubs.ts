import {type HostId, hostIds, hosts} from '../../hosts/hosts.ts'
import {type Outline, sentenceAt} from './outline.ts'
import {type Span, spanAt} from './positions.ts'
import type {Reference} from './references.ts'

/** The condition under which a sentence loads a file. */
export interface Condition {
  host: HostId
  /** `positive`: says "positively". `only`: if, when or only. `loose`: a mere "in Claude Code, see …". */
  strength: 'positive' | 'only' | 'loose'
}

const hostNames = hostIds.map((id) => `${hosts[id].title}|${id}`).join('|')
const hostPattern = new RegExp(`\\b(?:${hostNames}|CLAUDECODE(?= ?=+ ?"?1))\\b(?![-.]\\w)`, 'gi')
const negation =
  /\b(?:not|no|non|never|neither|nor|cannot|other than|except|outside|besides|without|instead of|rather than)\b|n't\b|!=/i
const doubt =
  /\b(?:even|whether|regardless|unsure|uncertain|unknown|maybe|perhaps|might|may|could|probably|possibly|likely|seems?|looks?|think|guess|assume|mentions?|asks?|wants?|likes?|installed|available|any|every|all|or|also|including|especially)\b/i
const loadVerb = /\b(?:load|read|open|follow|see|consult|use|apply)(?:s|ed|ing)?\b/i
const conditionWord =
  /\b(?:if|when|whenever|once|provided|unless|where|(?:on|in|inside|under|for)(?= (?:the |a )?(?:positively \w+ )?$))\b/gi

function hostOf(name: string): HostId {
  const spelt = name.toLowerCase().replace('claudecode', 'claude')
  return hostIds.find((id) => id === spelt || hosts[id].title.toLowerCase() === spelt) as HostId
}

function plainText(markdown: string): string {
  return markdown
    .replace(/[*`]|\b_|_\b|^[ \t]{0,12}>/gm, '')
    .replaceAll('’', "'")
    .replace(/\s+/g, ' ')
}

/** Reads a sentence in which `\0` stands for the file. Anything negated, doubtful or shared by two hosts is no gate. */
function readCondition(sentence: string): Condition | undefined {
  const whole = plainText(sentence).replace(new RegExp(`\\(((?:${hostNames}) only)\\)`, 'gi'), ', $1,')
  const clause = whole
    .replace(/\([^()\0]*\)/g, (aside) =>
      /^\((?:only )?(?:if|when|on|in) /i.test(aside) ? `, ${aside.slice(1, -1)},` : '',
    )
    .replace(/, and only (if|when),/i, '')
    .split(/;|\b(?:otherwise|else)\b/i)
    .find((part) => part.includes('\0'))
  if (!clause || !loadVerb.test(clause)) return undefined
  const lead = clause.slice(0, clause.indexOf('\0')).split(/[,:—]/).at(-1) as string
  const forbidden = /\b(?:do not|don't|never|must not|skip|avoid)\b/i.test(lead)

  let found: Condition | undefined
  for (const match of clause.matchAll(hostPattern)) {
    const before = clause
      .slice(0, match.index)
      .split(/[,:—\0]/)
      .at(-1) as string
    const after = clause
      .slice(match.index + match[0].length)
      .split(new RegExp(`[,:—\\0]|${loadVerb.source}`, 'i'))[0] as string
    const host = hostOf(match[0])
    if (found) {
      // A second host may be named only to rule it out.
      const between = clause
        .slice(0, match.index)
        .split(/[:—\0]/)
        .at(-1) as string
      if (host !== found.host && !negation.test(between)) return undefined
      continue
    }
    const word = [...before.matchAll(conditionWord)][0]
    const suffixed = /^[ -]only\b/i.test(after)
    if (!word && !suffixed) continue
    const test = before.slice(word?.index ?? 0) + after.replace(/\b(?:and|but) (?:not|no)\b.*/i, '')
    const opening = before
      .slice(0, word?.index ?? 0)
      .trimEnd()
      .split(' ')
      .at(-1) as string
    if (negation.test(test) || doubt.test(test) || negation.test(opening) || doubt.test(opening)) return undefined
    if (forbidden !== (word?.[0].toLowerCase() === 'unless')) return undefined
    const only = suffixed || /^only$/i.test(opening) || /^(?:if|when|once|provided|unless)/i.test(word?.[0] ?? '')
    found = {host, strength: /\bpositive/i.test(test) ? 'positive' : only ? 'only' : 'loose'}
  }
  return found
}

/** The first stub statement: a pointer in a sentence that loads the file on one host only. */
export function conditionOf(text: string, outline: Outline, reference: Reference): Condition | undefined {
  const sentence = sentenceAt(text, outline, reference.start)
  if (!sentence) return undefined
  const link: Span = spanAt(outline.links, reference.start) ?? reference
  const lead = spanAt(outline.passages, reference.start)?.lead
  const opening = lead && text[lead.end - 1] === ':' ? sentenceAt(text, outline, lead.end - 1) : undefined
  const words = `${text.slice(sentence.start, link.start)}\0${text.slice(link.end, sentence.end)}`
  const full = opening ? `${text.slice(opening.start, opening.end)} ${words}` : words
  return full.search(hostPattern) < 0 ? undefined : readCondition(full)
}

const unrecognised =
  /(?:not|n't|cannot) (?:\w+ ){0,2}(?:recogni[sz]|know|support)|\bun(?:recogni[sz]ed|known|familiar)\b/i
const sessionModel =
  /\b(?:session|current|same|default|main)(?:'s)? model\b|\bmodel (?:of|for) (?:this|the) session\b/gi

/** Whether the text has the second stub statement: an unrecognised model means going on with the session's. */
export function hasFallbackStatement(text: string, outline: Outline): boolean {
  for (const match of text.matchAll(/recogni[sz]|know|familiar|support/gi)) {
    const span = sentenceAt(text, outline, match.index)
    const raw = span ? text.slice(span.start, span.end) : ''
    if (!raw.includes('model')) continue
    const sentence = plainText(raw)
    const action = sentence.split(/[,;:—]/).find((clause) => clause.search(sessionModel) >= 0) ?? ''
    const upToModel = action.slice(0, action.search(sessionModel)).replace(unrecognised, '')
    const namesModel = /\bmodel/i.test(sentence.replace(sessionModel, ''))
    if (action && namesModel && unrecognised.test(sentence) && !negation.test(upToModel)) return true
  }
  return false
}

/** The host in a title such as "# Elevation (Claude Code only)". */
export function titleHost(text: string, outline: Outline): HostId | undefined {
  const title = outline.headings[0]
  const name =
    title && new RegExp(`\\((${hostNames})[ -]only\\)`, 'i').exec(plainText(text.slice(title.start, title.end)))?.[1]
  return name ? hostOf(name) : undefined
}
