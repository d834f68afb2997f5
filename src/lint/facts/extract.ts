import type {Root} from 'mdast'
import {parseJson} from '../../shared/json.ts'
import type {Config} from '../config/schema.ts'
import {type Locate, locator} from '../source/positions.ts'
import {decode} from '../source/source.ts'
import {anchorFacts} from './anchors.ts'
import {findBlocks} from './blocks.ts'
import {findSuppressions} from './directives.ts'
import type {Facts, OptionalFact} from './facts.ts'
import {readFrontmatter} from './frontmatter.ts'
import {findKeys, findTemplateKeys} from './keys.ts'
import {type Parse, TimeLimitError} from './markdown.ts'
import {findMentions, isUserOnly} from './names.ts'
import {outlineOf} from './outline.ts'
import {migratesKey} from './prose/migration.ts'
import {startsAtSkill} from './prose/pointer-cues.ts'
import {conditionOf, hasFallbackStatement, titleHost} from './prose/stubs.ts'
import {findReferences} from './references.ts'
import {isMarkdown, type Setting} from './setting.ts'
import type {SourceFile} from './source-file.ts'
import {findTerms, watchedTerms} from './terms.ts'

export interface Extract {
  facts: Facts
  /** Absent where the file has a `problem`. */
  file?: SourceFile
  /** The problem lies with the machine, not the content, so the next run has to try again. */
  isTransient?: boolean
}

function sourceFile(setting: Setting, content: Buffer, text: string, config: Config, parse: Parse): SourceFile {
  const markdown = isMarkdown(setting.path)
  const frontmatter = readFrontmatter(markdown && ['skill', 'agent', 'command'].includes(setting.kind) ? text : '')
  const tree: Root = markdown ? parse(text) : {type: 'root', children: []}
  return {
    text,
    bom: content[0] === 0xef && content[1] === 0xbb && content[2] === 0xbf,
    bytes: content.length,
    tree,
    outline: outlineOf(tree),
    frontmatter,
    config,
    gatedTerms: watchedTerms(config),
    // Last, because V8 gives an object that starts with a spread a shape of its own, which slows every rule.
    ...setting,
  }
}

/** A script cannot migrate a key without naming it. */
function retiredKeysFor({config, kind, path, text}: SourceFile): string[] {
  return (config.configKeys?.retired ?? []).filter((key) => kind !== 'script' || !migratesKey(path, text, key))
}

function listedText({frontmatter}: SourceFile, locate: Locate): Facts['listed'] {
  const fields = frontmatter.fields.filter(
    ({key, value}) => ['description', 'when_to_use'].includes(key) && typeof value === 'string',
  )
  const lengths = Object.fromEntries(fields.map(({key, value}) => [key, String(value).trim().length]))
  return fields[0] && {line: locate(fields[0].keyStart).line, lengths}
}

function factsOf(file: SourceFile, locate: Locate, wanted: OptionalFact[]): Facts {
  const {text, outline, kind, gatedTerms} = file
  const markdown = isMarkdown(file.path)
  const terms = [...new Set(findTerms(text, gatedTerms).map(({term}) => term))]
  const facts: Facts = {
    bytes: file.bytes,
    references: kind === 'data' || kind === 'template' ? [] : findReferences(file, locate),
    blocks: findBlocks(text, markdown),
    suppressions: findSuppressions(text, outline, locate),
    keys: findKeys(text, outline, locate, {terms, retired: retiredKeysFor(file)}),
    terms,
  }
  const name = file.frontmatter.fields.find(({key}) => key === 'name')
  if (typeof name?.value === 'string') facts.name = {value: name.value, ...locate(name.start)}
  const hooks = file.frontmatter.fields.find(({key}) => key === 'hooks')
  if (hooks?.value && typeof hooks.value === 'object') facts.hooks = {value: hooks.value, ...locate(hooks.keyStart)}
  if (markdown && wanted.includes('anchors')) Object.assign(facts, anchorFacts(text, outline, locate))
  if (kind === 'skill') {
    facts.namePrefixes = outline.codeSpans.flatMap(({node}) => /^(\w[\w-]*[-_])\*?$/.exec(node.value)?.[1] ?? [])
    if (facts.references.some(({use}) => use === 'run' || use === 'execute'))
      facts.startsAtSkill = startsAtSkill.foundIn(text)
    facts.hasFallback = hasFallbackStatement(text, outline, file.config)
    for (const reference of facts.references) {
      const condition = reference.use === 'include' ? undefined : conditionOf(text, outline, reference, file.config)
      if (condition) reference.condition = condition
    }
  }
  if (markdown && kind !== 'other') facts.mentions = findMentions(file, locate)
  if (kind === 'skill' || kind === 'command') facts.listed = listedText(file, locate)
  if (isUserOnly(file)) facts.userOnly = true
  if (kind === 'reference') facts.titleHost = titleHost(text, outline)
  if (kind === 'template') facts.templateKeys = findTemplateKeys(text)
  // Where it does not parse, the rule for JSON syntax reports the place.
  if (kind === 'data') Object.assign(facts, {json: parseJson(text), bom: file.bom})
  if (kind === 'script') facts.crlf = /^[^\n]*\r\n/.test(text)
  return facts
}

export function extract(
  setting: Setting,
  content: Buffer | Error,
  config: Config,
  wanted: OptionalFact[],
  parse: Parse,
): Extract {
  const broken = (cause: Error, isTransient = false): Extract => ({
    facts: {
      bytes: content instanceof Error ? 0 : content.length,
      problem: cause.message,
      references: [],
      blocks: [],
      suppressions: [],
      keys: [],
      terms: [],
      crlf: setting.kind === 'script' && !(content instanceof Error) && /^[^\n]*\r\n/.test(content.toString('latin1')),
    },
    isTransient,
  })
  if (content instanceof Error) return broken(content, true)
  const text = decode(content)
  if (text === undefined)
    return broken(new Error('it is not UTF-8 text, or has a NUL byte, as UTF-16 and binary data do'))
  try {
    const file = sourceFile(setting, content, text, config, parse)
    return {file, facts: factsOf(file, locator(text), wanted)}
  } catch (error) {
    // Our own limits throw this, and so does a parser that runs out of stack.
    if (error instanceof RangeError) return broken(error, error instanceof TimeLimitError)
    throw error
  }
}
