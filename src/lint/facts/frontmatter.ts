import matter from 'gray-matter'
import {isMap, isNode, isScalar, parseDocument} from 'yaml'
import {messageOf} from '../../shared/usage-error.ts'
import type {Span} from '../source/positions.ts'
import {maxDepth} from './outline.ts'

/** A top-level key. The span is that of its value. */
export interface Field extends Span {
  key: string
  keyStart: number
  value: unknown
  /** Written with no quotes, brackets or block indicator. */
  plain: boolean
}

export interface Frontmatter extends Span {
  /** `late`: blank lines come first. `language`: the fence names one, as in `---js`. */
  state: 'absent' | 'late' | 'language' | 'unclosed' | 'invalid' | 'valid'
  fields: Field[]
  errors: {code: string; message: string; offset: number}[]
}

const maxFrontmatterLength = 64 * 1024
const fence = '---'
const maxAliases = 100
const deepYaml = new RegExp(`(?:[[{] ?|[-?] ){${maxDepth}}`)

/** Dashes, any blank lines and comments, then a key. Without the key the dashes may be a thematic break. */
const opensFrontmatter = /^---[ \t]*\r?\n(?:[ \t]*(?:#.*)?\r?\n)*[ \t]*["']?[\w-]+["']?[ \t]*:/

function refuse(): never {
  throw new Error('Frontmatter is never run as code.')
}

/** gray-matter would evaluate a `---js` block. It only splits here: `yaml` parses, because it gives positions. */
const splitOnly = {engines: {javascript: refuse, yaml: () => ({})}}

/**
 * The span of the YAML between the fences, and the offset of the body. Else the reason why there is none.
 * gray-matter takes any line that starts with dashes for a fence, so both fences are checked to be bare.
 */
export function splitFrontmatter(text: string): (Span & {body: number}) | 'unopened' | 'unclosed' | 'too-long' {
  const opener = /^---[ \t]*\r?\n/.exec(text)
  if (!opener) return 'unopened'
  const head = text.slice(0, maxFrontmatterLength + fence.length)
  const dashes = head.indexOf(`\n${fence}`)
  if (dashes < 0) return text.includes(`\n${fence}`) ? 'too-long' : 'unclosed'
  const end = fence.length + matter(head.slice(0, dashes + fence.length + 1), splitOnly).matter.length + 1
  const closer = /^---[ \t]*(?:\r?\n|$)/.exec(text.slice(end, end + 200))
  return closer ? {start: opener[0].length, end, body: end + closer[0].length} : 'unclosed'
}

/** A file's text without its byte order mark and its frontmatter. */
export function bodyOf(content: string): string {
  const text = content.replace(/^\uFEFF/, '')
  const split = splitFrontmatter(text)
  return typeof split === 'string' ? text : text.slice(split.body)
}

/** The span is that of the YAML between the fences. */
export function readFrontmatter(text: string): Frontmatter {
  const without = (state: Frontmatter['state']): Frontmatter => ({state, start: 0, end: 0, fields: [], errors: []})
  const split = splitFrontmatter(text)
  if (split === 'unopened') {
    if (/^---[ \t]*[a-z]/i.test(text)) return without('language')
    return without(opensFrontmatter.test(text.trimStart().slice(0, maxFrontmatterLength)) ? 'late' : 'absent')
  }
  if (split === 'unclosed') return without('unclosed')
  if (split === 'too-long') throw new RangeError(`its frontmatter is longer than ${maxFrontmatterLength} characters`)

  const {start, end} = split
  const fields = simpleFields(text, start, end)
  return fields ? {state: 'valid', start, end, fields, errors: []} : yamlFrontmatter(text, start, end)
}

const simpleLine = /([a-z][\w-]{0,60}): (?:([A-Za-z][^\p{C}\u2028\u2029]*)|"([^"\\\p{C}\u2028\u2029]*)")\r?\n/uy
const notPlainText = /: | #|[: ]$|^(?:true|false|null)$/i
const switches = new Map<string | undefined, boolean>([
  ['true', true],
  ['false', false],
])

/** Most frontmatter is lines of `key: some words`, and the YAML parser would add an eighth to a cold run over them. */
export function simpleFields(text: string, start: number, end: number): Field[] | undefined {
  const fields: Field[] = []
  for (simpleLine.lastIndex = start; simpleLine.lastIndex < end; ) {
    const {
      index: keyStart = 0,
      1: key,
      2: plain,
      3: quoted = '',
    } = simpleLine.exec(text) ?? ([] as unknown as RegExpExecArray)
    if (
      !key ||
      notPlainText.test(key) ||
      (notPlainText.test(plain ?? '') && !switches.has(plain)) ||
      fields.length > 30 ||
      fields.some((field) => field.key === key)
    )
      return undefined
    const from = keyStart + key.length + 2
    fields.push({
      key,
      keyStart,
      start: from,
      end: from + (plain?.length ?? quoted.length + 2),
      value: switches.get(plain) ?? plain ?? quoted,
      plain: !!plain,
    })
  }
  return fields
}

export function yamlFrontmatter(text: string, start: number, end: number): Frontmatter {
  if (deepYaml.test(text.slice(start, end))) throw new RangeError(`its frontmatter nests more than ${maxDepth} deep`)
  const document = parseDocument(text.slice(start, end), {prettyErrors: false, logLevel: 'error'})
  const errors = document.errors.map(({code, message, pos}) => ({
    code: code as string,
    message,
    offset: Math.min(pos[0] + start, end - 1),
  }))
  const fields: Field[] = []
  if (isMap(document.contents)) {
    for (const {key, value} of document.contents.items) {
      if (!isScalar(key) || !key.range) continue
      const [from, to] = isNode(value) && value.range ? value.range : [key.range[1], key.range[1]]
      let data: unknown
      try {
        data = isNode(value) ? value.toJS(document, {maxAliasCount: maxAliases}) : null
      } catch (error) {
        if (/alias count/.test(messageOf(error)))
          throw new RangeError(`its YAML aliases expand more than ${maxAliases} times`)
        errors.push({code: 'BAD_ALIAS', message: messageOf(error), offset: from + start})
      }
      const plain = isScalar(value) && value.type === 'PLAIN'
      fields.push({
        key: String(key.value),
        keyStart: key.range[0] + start,
        start: from + start,
        end: to + start,
        value: data,
        plain,
      })
    }
  } else if (document.contents && errors.length === 0) {
    errors.push({code: 'NOT_A_MAPPING', message: 'It is not a list of `key: value` lines', offset: start})
  }
  return {state: errors.length > 0 ? 'invalid' : 'valid', start, end, fields, errors}
}
