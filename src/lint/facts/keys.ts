import {once} from '../../shared/once.ts'
import {type Locate, type Position, type Span, spanAt, splitLines} from '../source/positions.ts'
import {type Outline, sentenceAt} from './outline.ts'
import {findTerms} from './terms.ts'

/** A word that may be a config key. */
export interface KeyMention extends Position {
  key: string
  /**
   * `user`: a `${user_config.KEY}`. `config`: its sentence speaks of config. `called`: the words right beside it call it
   * a config key. `gated`: it holds a gated term.
   */
  context: 'user' | 'config' | 'gated' | 'called' | 'retired' | 'other'
}

/** A top-level key of a config template, active or commented out, with the comments that describe it. */
export interface TemplateKey extends Position {
  key: string
  comment: string
}

const snakeCase = /^([a-z][a-z\d]*(?:_[a-z\d]+)+)(?::.*)?$/
const aboutConfig =
  /\bconfig(?:\.[a-z]+)*\.(?:ya?ml|toml|json)\b|\bconfig(?:uration)?(?: file)? (?:key|setting|option)|\b(?:in|from) (?:the |its |your )?(?:\w+ )?config\b/i
const anyKey = /^([a-z][\w.-]{0,99}?)(?:: .*|=.*|:)?$/
const keyNoun = 'config(?:uration)?(?: file)? (?:key|setting|option|flag|field)s?'
/** "the config keys `a` and ", before a key. */
const announcesKey = new RegExp(
  `${keyNoun}[:,]?\\s+(?:(?:is|are|named|called)\\s+)?(?:\`[^\`]+\`,?\\s+(?:(?:and|or)\\s+)?)*[*_]*$`,
  'i',
)
/** " config key", " from `config.yaml`" or " is true in the project's config", after a key. */
const placesKey = new RegExp(
  `^[*_]*\\s+(?:(?:is an? )?${keyNoun}|(?:(?:key|setting|option|is(?: set(?: to)?)?)(?: \\S+)?\\s+)?(?:in|from)\\s+(?:(?:the|its|your)\\s+)?(?:[\\w']+\\s+)?\`?(?:\\S*/)?config\\b(?! (?:folder|dir)|/))`,
  'i',
)
const aboutThePast = /\b(?:retired|legacy|obsolete|deprecated|no longer|removed|renamed)\b/i

function wordAround(text: string, index: number): {word: string; start: number} {
  const before = /\w*$/.exec(text.slice(Math.max(0, index - 60), index))?.[0] ?? ''
  return {word: before + (/^\w*/.exec(text.slice(index, index + 100))?.[0] ?? ''), start: index - before.length}
}

/** The first mention of each key in each context. */
export function findKeys(
  text: string,
  outline: Outline,
  locate: Locate,
  watched: {terms: string[]; retired: string[]},
): KeyMention[] {
  const mentions = new Map<string, KeyMention>()
  const add = (key: string, context: KeyMention['context'], offset: number): void => {
    if (!mentions.has(`${context} ${key}`)) mentions.set(`${context} ${key}`, {key, context, ...locate(offset)})
  }
  if (text.includes('{user_config.')) {
    for (const match of text.matchAll(/\$\{user_config\.(\w{1,100})\}/g)) add(match[1] as string, 'user', match.index)
  }
  for (const {start, term} of findTerms(text, [...watched.terms, ...watched.retired])) {
    const {word, start: wordStart} = wordAround(text, start)
    if (watched.retired.includes(term)) {
      if (wordStart === start && word.length <= term.length && text.startsWith(term, start)) add(term, 'retired', start)
    } else if (
      snakeCase.test(word) &&
      !/^[./-]\w/.test(text.slice(wordStart + word.length, wordStart + word.length + 2))
    ) {
      if (spanAt(outline.passages, start) || text[wordStart + word.length] === ':') add(word, 'gated', wordStart)
    }
  }
  const speaksOfConfig = once(({start, end}: Span) => /config/i.test(text.slice(start, end)))
  if (/config/i.test(text)) {
    for (const {node, start, end} of outline.codeSpans) {
      const key = node.value.length < 200 ? anyKey.exec(node.value)?.[1] : undefined
      const passage = key && spanAt(outline.passages, start)
      if (!key || !passage) continue
      // Most passages do not speak of config, and their sentences need not be read.
      if (!speaksOfConfig(passage)) {
        if (snakeCase.test(key)) add(key, 'other', start + 1)
        continue
      }
      const span = sentenceAt(text, outline, start) as Span
      const sentence = text.slice(span.start, span.end)
      const isPresent = !aboutThePast.test(sentence)
      const isValueOrFile = /^(?:true|false|null)$|\.(?:ya?ml|toml|json|md)$/.test(key)
      const isCalled = announcesKey.test(text.slice(span.start, start)) || placesKey.test(text.slice(end, span.end))
      if (isPresent && isCalled && !isValueOrFile) add(key, 'called', start + 1)
      if (snakeCase.test(key)) add(key, isPresent && aboutConfig.test(sentence) ? 'config' : 'other', start + 1)
    }
  }
  return [...mentions.values()]
}

export function findTemplateKeys(text: string): TemplateKey[] {
  const keys: TemplateKey[] = []
  let comments = ''
  let afterKey = false
  let gap = false
  for (const [index, line] of splitLines(text).entries()) {
    // `key: value`, `# key: value`, `key = value`, `"key": value`, or a Markdown row or item that opens with `key`.
    const match =
      /^(\s{0,8}(?:#{1,3}|\/\/)?\s{0,8}"?)([a-z_][\w.-]{0,99})"?[ \t]{0,40}[:=](?=\s|$|["\d]|true|false)/.exec(line) ??
      /^([|*-] {0,4}`)([a-z_][\w.-]{0,99})[:`]/.exec(line)
    if (match) {
      keys.push({
        key: match[2] as string,
        line: index + 1,
        column: (match[1] as string).length + 1,
        comment: `${comments} ${line.slice(match[0].length, 2000)}`,
      })
      afterKey = true
      gap = false
    } else if (line.trim() === '') {
      gap = true
    } else {
      // A comment after a key and a blank line opens a new section.
      if (afterKey && gap) [comments, afterKey] = ['', false]
      comments = `${comments} ${line.replace(/^\s*#+/, '')}`.slice(-2000)
    }
  }
  return keys
}
