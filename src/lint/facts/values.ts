// The data of a JSON or YAML file, or of a Markdown file's frontmatter, with the place of each value.
import {findNodeAtLocation, getNodeValue, type ParseError, parseTree} from 'jsonc-parser'
import {isObject, type Keys} from '../../shared/json.ts'
import {reasonOf} from '../source/json.ts'
import {readFrontmatter} from './frontmatter.ts'
import {isMarkdown} from './setting.ts'
import {readYaml} from './yaml.ts'

export interface Value {
  keys: Keys
  value: unknown
  start: number
  /** Known in JSON alone. */
  end?: number
}

type Parsed = {data: unknown; spanOf(keys: Keys): Pick<Value, 'start' | 'end'>} | {error: string; offset: number}

const isYaml = (path: string): boolean => /\.ya?ml$/i.test(path)

/** Whether the name says that the file has keys and values. */
export function holdsValues(path: string): boolean {
  return isMarkdown(path) || isYaml(path) || /\.jsonc?$/i.test(path)
}

function parseJsonc(text: string): Parsed {
  const errors: ParseError[] = []
  const tree = parseTree(text, errors, {allowTrailingComma: true})
  if (errors[0] || !tree)
    return {error: errors[0] ? reasonOf(errors[0]) : 'it is empty', offset: errors[0]?.offset ?? 0}
  return {
    // The parser's objects have no prototype, and would equal no others.
    data: structuredClone(getNodeValue(tree)),
    spanOf(keys) {
      const {offset, length} = findNodeAtLocation(tree, [...keys]) ?? tree
      return {start: offset, end: offset + length}
    },
  }
}

function parseFrontmatter(text: string): Parsed {
  const {state, fields, errors} = readFrontmatter(text)
  if (state !== 'valid' && state !== 'absent')
    return {error: errors[0]?.message ?? 'its frontmatter is malformed', offset: errors[0]?.offset ?? 0}
  return {
    data: Object.fromEntries(fields.map(({key, value}) => [key, value])),
    spanOf: ([top]) => ({start: fields.find(({key}) => key === top)?.keyStart ?? 0}),
  }
}

function parse(path: string, text: string): Parsed {
  try {
    if (isMarkdown(path)) return parseFrontmatter(text)
    if (!isYaml(path)) return parseJsonc(text)
    const yaml = readYaml(text)
    return 'error' in yaml ? yaml : {data: yaml.data, spanOf: (keys) => ({start: yaml.offsetOf(keys)})}
  } catch (error) {
    // Our own limits throw this, and so does a parser that runs out of stack.
    if (error instanceof RangeError) return {error: error.message, offset: 0}
    throw error
  }
}

function childrenOf(value: unknown): [string | number, unknown][] {
  return Array.isArray(value) ? [...value.entries()] : isObject(value) ? Object.entries(value) : []
}

function stepsOf(key: string, data: unknown): string[] {
  if (!key.startsWith('/')) return isObject(data) && Object.hasOwn(data, key) ? [key] : key.split('.')
  const steps = key.slice(1).split('/')
  return steps.map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'))
}

/** Where a step finds nothing, the way ends there, with an undefined value. */
function follow(value: unknown, [step, ...rest]: string[], keys: Keys): Pick<Value, 'keys' | 'value'>[] {
  if (step === undefined) return [{keys, value}]
  const children = childrenOf(value).filter(([key]) => step === '*' || String(key) === step)
  if (children.length === 0)
    return step === '*' && (Array.isArray(value) || isObject(value)) ? [] : [{keys, value: undefined}]
  return children.flatMap(([key, child]) => follow(child, rest, [...keys, key]))
}

/** `key` is a name, names joined by dots, or a JSON pointer. A step `*` stands for every item. */
export function readValues(
  path: string,
  text: string | undefined,
  key: string,
): Value[] | {error: string; offset: number} {
  if (text === undefined) return {error: 'it is too large, or is not UTF-8 text', offset: 0}
  const parsed = parse(path, text)
  if ('error' in parsed) return parsed
  return follow(parsed.data, stepsOf(key, parsed.data), []).map((found) => ({...found, ...parsed.spanOf(found.keys)}))
}
