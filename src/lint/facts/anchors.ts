// The places in a document that a link can name after `#`.

import type {Locate, Position} from '../source/positions.ts'
import type {Outline} from './outline.ts'
import {markInPath} from './placeholders.ts'

/** Renderers differ in how they spell a heading's anchor, and a model reads past that. So only letters and digits count. */
function anchorKey(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{Nd}]/gu, '')
}

/** The keys of a document's headings and HTML ids, with a space between them. */
function anchorsOf(text: string, {headings, html, fences}: Outline): string {
  // A stray fence can hide a heading from the parser, but not from a model.
  const hidden = fences.flatMap(({node}) => node.value.match(/^##+ .*/gm) ?? [])
  const titles = [...headings.map(({start, end}) => text.slice(start, end).replace(/\]\([^)]*\)/g, '')), ...hidden]
  const ids = html.flatMap(({node}) =>
    [...node.value.matchAll(/\b(?:id|name)=["']?([^\s"'>]+)/g)].map((match) => match[1] as string),
  )
  return [...titles, ...ids].map(anchorKey).join(' ')
}

/** What follows `#` in a link, unless it names lines, the top of the page or a placeholder. */
export function anchorIn(url: string): string | undefined {
  const anchor = new URLSearchParams(`a=${/#(.*)/s.exec(url)?.[1] ?? ''}`).get('a') as string
  return anchorKey(anchor) && !/^(?:L\d+(?:-L?\d+)?|top)$|\//.test(anchor) && !markInPath.test(anchor)
    ? anchor
    : undefined
}

/** True also where a heading only holds the anchor's words, as "2. Install it" holds `#install`. */
export function hasAnchor(anchors: string, anchor: string): boolean {
  // The second heading of one name gets `-1`.
  return anchors.includes(anchorKey(anchor.replace(/-\d+$/, '')))
}

const maxDeadAnchors = 100

export function anchorFacts(
  text: string,
  outline: Outline,
  locate: Locate,
): {anchors: string; deadOwnAnchors?: (Position & {anchor: string})[]} {
  const anchors = anchorsOf(text, outline)
  const dead = outline.links.flatMap(({node, start}) => {
    const anchor = node.url.startsWith('#') ? anchorIn(node.url) : undefined
    return anchor && !hasAnchor(anchors, anchor) ? [{anchor, start}] : []
  })
  if (dead.length === 0) return {anchors}
  return {anchors, deadOwnAnchors: dead.slice(0, maxDeadAnchors).map(({anchor, start}) => ({anchor, ...locate(start)}))}
}
