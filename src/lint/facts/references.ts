import {type Locate, type Position, type Span, spanAt} from '../source/positions.ts'
import {anchorIn} from './anchors.ts'
import {loadTimeCommands} from './host-syntax.ts'
import {type Outline, sentenceAt} from './outline.ts'
import {isPlaceholderPath} from './placeholders.ts'
import {runNow, wordingAround} from './prose/pointer-cues.ts'
import type {Condition} from './prose/stubs.ts'
import {type Root, splitRoot, textRootVariables} from './root-variables.ts'
import {roleFinder} from './script-calls.ts'
import type {ShellRole} from './shell-roles.ts'
import type {SourceFile} from './source-file.ts'
import {spilledTemplates} from './stray-fences.ts'

/** A path named in a text. The span covers `path` as written, without a variable in front. */
export interface Reference extends Position, Span {
  path: string
  form: 'link' | 'code' | 'fence' | 'prose' | 'manifest' | 'hook' | 'server'
  /** What a variable in front of the path stands for. */
  base?: Root
  /** `include`: after `@`. `run`: given to an interpreter. `execute`: run directly. `read`: the reader is sent there. */
  use?: 'include' | 'run' | 'execute' | 'read'
  /** A verb such as "read" stands right before it. */
  directed?: true
  /** An example, a pattern, or a file that is to be written: it need not exist. */
  sample?: true
  /** Only its wording makes it a sample, so structure may overrule that. */
  doubted?: true
  /** Where its list or table starts. */
  list?: number
  /** An embedded image, which is there for people. */
  image?: true
  /** What follows `#` in a link. */
  anchor?: string
  /** It stands in a fence that names no language, which may hold a sample of output. */
  inPlainFence?: true
  /** It stands in a command that a host runs when it loads the file. */
  atLoadTime?: true
  /** Its code changes the folder before it. */
  afterCd?: true
  /** It stands in a template that an inner fence ended early, at this line. */
  spilledAt?: number
  condition?: Condition
}

const maxReferences = 10_000
const documents = 'md|mdx|markdown|txt'
const bundledFolders = 'references?|scripts|assets|templates|examples|resources'
/** A path that starts with one of a skill's usual folders. */
export const bundledPath = new RegExp(`^(?:\\./)?(${bundledFolders})/`)
// Starting from the dot or the slash, and looking back, is several times faster than starting from a word.
const trigger = new RegExp(
  `\\.(?:${documents})\\b|/(?<=(\\b(?:${bundledFolders})|(?:${textRootVariables.join('|')})\\}?"?|\\.\\.)/)`,
  'gi',
)
const documentName = new RegExp(`\\.(?:${documents})$`, 'i')
const spacedName = new RegExp(`^(?:\\./)?(?:references?|assets)/[^/.\\n]+\\.(?:${documents})$`)
const pathCharacter = /[\w./@${}<>*~%+\u00c0-\u052f-]/
function tokenAround(text: string, index: number, length: number, bounds: Span): Span {
  let [start, end] = [index, index + length]
  while (start > Math.max(bounds.start, index - 300) && pathCharacter.test(text[start - 1] as string)) start--
  while (end < Math.min(bounds.end, index + 300) && pathCharacter.test(text[end] as string)) end++
  // Emphasis and the full stop belong to the sentence.
  if (text[start] === '*' || text[start] === '_') {
    const mark = text[start]
    if (/[*_][.]?$/.test(text.slice(end - 2, end))) while (text[start] === mark) start++
  }
  while (end > index + length && /[.*_]/.test(text[end - 1] as string) && text[end - 2] !== '/') end--
  // Markdown puts a destination in angle brackets.
  const isBracketed = /^<[^<>]+>$/.test(text.slice(start, end))
  return isBracketed ? {start: start + 1, end: end - 1} : {start, end}
}

function linkPath(url: string): string | undefined {
  const path = url.replace(/[#?].*/s, '')
  if (!path || /^(?:[a-z][a-z\d+.-]*:|\/|www\.)/i.test(path)) return undefined
  try {
    return decodeURIComponent(path)
  } catch {
    return path
  }
}

/** What the code or the words around a path say of it. */
function describe(reference: Reference, span: Span, text: string, outline: Outline, role: ShellRole): void {
  const {form, path, base} = reference
  const sentence = sentenceAt(text, outline, span.start)
  const before = sentence ? text.slice(sentence.start, span.start) : ''
  const {lead, list} = spanAt(outline.passages, span.start) ?? {}
  const wording = wordingAround(before, lead ? text.slice(Math.max(lead.start, lead.end - 200), lead.end) : '')
  const fence = form === 'fence' ? spanAt(outline.fences, span.start) : undefined
  const code = fence ?? spanAt(outline.codeSpans, span.start)
  // A path that stands alone is a command only in a fence that names a shell, or after "run".
  const isCommand = fence ? !!fence.node.lang : runNow.foundIn(before.slice(-20)) && (base || path.startsWith('./'))

  if (role === 'script') reference.use ??= 'run'
  else if (role === 'program' && isCommand) reference.use ??= 'execute'
  else if (wording.sendsThere) reference.use ??= 'read'
  if (
    code &&
    role !== 'argument' &&
    /\b(?:cd|pushd) /.test(text.slice(Math.max(code.start, span.start - 2000), span.start))
  )
    reference.afterCd = true
  if (fence && !fence.node.lang) reference.inPlainFence = true
  if (wording.directs) reference.directed = true
  if (list !== undefined) reference.list = list

  const showsLinkSyntax = form === 'code' && before.endsWith('](')
  // Within a command, the quotes around a root variable are the shell's.
  const opening = code && base ? text.slice(sentence?.start ?? code.start, code.start) : before
  const isQuoted =
    form !== 'prose' && /^[^"“]*["“][^"”]*$/.test(opening) && /["”]/.test(text.slice(span.end, sentence?.end))
  if (showsLinkSyntax || isQuoted || isPlaceholderPath(path)) reference.sample = true
  else if (wording.doubts) Object.assign(reference, {sample: true, doubted: true})
}

/** Every path in a Markdown text that could be one of the skill's own files, in order. */
export function findReferences(file: SourceFile, locate: Locate): Reference[] {
  const {text, outline} = file
  const references: Reference[] = []
  const roleOf = roleFinder(text, outline)
  const spills = spilledTemplates(text, outline)
  const loadTime = loadTimeCommands(file)
  function add(written: string, span: Span, form: Reference['form'], link?: {anchor?: string; image: boolean}): void {
    const included = written.startsWith('@') && form === 'prose'
    const {base, path} = splitRoot(included ? written.slice(1) : written)
    if (!/[^./]/.test(path) || path.startsWith('/') || path.includes('//')) return
    const start = span.start + written.length - path.length
    const {line, column} = locate(start)
    const reference: Reference = {path, form, start, end: span.end, line, column}
    const spill = spanAt(spills, start)
    if (base) reference.base = base
    if (included) reference.use = 'include'
    if (link?.anchor) reference.anchor = link.anchor
    if (link?.image) reference.image = true
    if (spill) reference.spilledAt = locate(spill.start).line
    if (loadTime.some((command) => command.start <= start && start < command.end)) reference.atLoadTime = true
    const canBeRun = form !== 'link' && !documentName.test(path)
    describe(reference, span, text, outline, canBeRun ? roleOf(span) : 'argument')
    if (references.push(reference) > maxReferences) throw new RangeError(`it names more than ${maxReferences} paths`)
  }

  for (const {node, start, end} of outline.links) {
    const path = linkPath(node.url)
    if (path === undefined) continue
    const at = text.slice(start, end).lastIndexOf(path)
    const span = at < 0 ? {start, end: start} : {start: start + at, end: start + at + path.length}
    add(path, span, 'link', {anchor: anchorIn(node.url), image: node.type === 'image'})
  }
  let reached = 0
  for (const match of text.matchAll(trigger)) {
    if (match.index < reached || spanAt(outline.links, match.index)) continue
    const code = spanAt(outline.codeSpans, match.index)
    const value = code?.node.value ?? ''
    const opening = match[1]?.length ?? 0
    // A whole code span may be one path, with spaces or letters of any script.
    const whole = value.length < 300 && (/^[^\s"'():=,;#]+$/.test(value) || spacedName.test(value))
    const at = code && whole ? text.slice(code.start, code.end).indexOf(value) : -1
    const span =
      code && at >= 0
        ? {start: code.start + at, end: code.start + at + value.length}
        : tokenAround(text, match.index - opening, match[0].length + opening, code ?? {start: 0, end: text.length})
    reached = span.end
    add(text.slice(span.start, span.end), span, code ? 'code' : spanAt(outline.fences, match.index) ? 'fence' : 'prose')
  }
  return references.sort((a, b) => a.start - b.start)
}
