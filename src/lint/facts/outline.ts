import type {Code, Definition, Heading, Html, Image, InlineCode, Link, Nodes, Parents, Root} from 'mdast'
import {type Span, spanAt} from '../source/positions.ts'

interface Placed<Node> extends Span {
  node: Node
  parent: Parents
}

interface Passage extends Span {
  /** The paragraph that introduces the list this passage stands in, or the head of its table. */
  lead?: Span
  /** Where that list or table starts. */
  list?: number
  quoted: boolean
}

/** The nodes that facts and rules ask for, from one walk, each list in document order. */
export interface Outline {
  /** Paragraphs, headings and table rows. */
  passages: Passage[]
  headings: Placed<Heading>[]
  fences: Placed<Code>[]
  codeSpans: Placed<InlineCode>[]
  html: Placed<Html>[]
  links: Placed<Link | Image | Definition>[]
}

export const maxDepth = 100

function spanOf(node: Nodes): Span {
  return {start: node.position?.start.offset ?? 0, end: node.position?.end.offset ?? 0}
}

/** The list of the outline that takes each type of node. */
const listOf = new Map<string, Exclude<keyof Outline, 'passages'>>([
  ['inlineCode', 'codeSpans'],
  ['heading', 'headings'],
  ['code', 'fences'],
  ['html', 'html'],
  ['link', 'links'],
  ['image', 'links'],
  ['definition', 'links'],
])

export function outlineOf(tree: Root): Outline {
  const outline: Outline = {passages: [], headings: [], fences: [], codeSpans: [], html: [], links: []}
  walk(outline, tree, 0, false)
  return outline
}

function walk(outline: Outline, parent: Parents, depth: number, quoted: boolean, lead?: Span, list?: number): void {
  if (depth > maxDepth) throw new RangeError(`its markup nests more than ${maxDepth} deep`)
  let paragraph: Span | undefined
  for (const node of parent.children as Nodes[]) {
    const {type} = node
    if (type === 'text') continue
    const {start, end} = spanOf(node)
    if (type === 'paragraph' || type === 'heading' || type === 'tableRow')
      outline.passages.push({start, end, lead, list, quoted})
    const name = listOf.get(type)
    if (name) (outline[name] as Placed<Nodes>[]).push({start, end, node, parent})
    if (type === 'list') walk(outline, node, depth + 1, quoted, paragraph, start)
    else if (type === 'table')
      walk(outline, node, depth + 1, quoted, node.children[0] && spanOf(node.children[0]), start)
    else if ((node as Parents).children)
      walk(outline, node as Parents, depth + 1, quoted || type === 'blockquote', lead, list)
    paragraph = type === 'paragraph' ? {start, end} : undefined
  }
}

const sentenceEnd = /[.!?](?<!\b(?:e\.g|i\.e|etc|vs).)[*_)"”]{0,3}\s|。/g

/** The sentence around `offset`, looking no further than its passage and a few lines each way. */
export function sentenceAt(text: string, outline: Outline, offset: number): Span | undefined {
  const passage = spanAt(outline.passages, offset)
  if (!passage) return undefined
  const from = Math.max(passage.start, offset - 500)
  const to = Math.min(passage.end, offset + 500)
  let start = from
  const near = text.slice(from, to)
  // This runs for every path and name, and `matchAll` would copy the pattern each time.
  sentenceEnd.lastIndex = 0
  for (let match = sentenceEnd.exec(near); match; match = sentenceEnd.exec(near)) {
    const end = from + match.index + match[0].length
    if (end > offset) return {start, end}
    start = end
  }
  return {start, end: to}
}

export function sentencesIn(text: string, passage: Span): Span[] {
  sentenceEnd.lastIndex = 0
  const ends = [...text.slice(passage.start, passage.end).matchAll(sentenceEnd)].map(
    ({index, 0: mark}) => passage.start + index + mark.length,
  )
  return [passage.start, ...ends].map((start, index) => ({start, end: ends[index] ?? passage.end}))
}
