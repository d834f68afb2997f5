import {valueAt} from '../../text/json.ts'
import {isPlaceholder} from '../../text/placeholder.ts'
import {specSections} from '../spec/gaps.ts'

export interface Difference {
  section: string
  text: string
}

const common =
  /^(?:the|and|for|that|this|with|not|are|was|from|would|will|can|has|have|its|into|when|than|but|all|any|only|one)$/

function textsIn(value: unknown): string[] {
  if (typeof value === 'object' && value !== null)
    return Object.entries(value).flatMap(([key, inner]) => (key === 'must_read' ? [] : textsIn(inner)))
  return isPlaceholder(value) ? [] : [String(value)]
}

/** A file is told from another by its path, whatever is said about it. */
function itemsOf(spec: unknown, section: string): string[] {
  const items = [valueAt(spec, section)].flat()
  return items.map((item) => textsIn(section === 'context' ? valueAt(item, 'path') : item).join('; ')).filter(Boolean)
}

function keywords(text: string): string[] {
  const words = text.toLowerCase().match(/[\p{L}\d]{3,}/gu) ?? []
  return [
    ...new Set(words.filter((word) => !common.test(word)).map((word) => word.replace(/(?<=...)(?:ing|ed|s)$/, ''))),
  ]
}

function isCovered(item: string, others: string[], section: string): boolean {
  if (others.includes(item)) return true
  const [own, theirs] = [keywords(item), keywords(others.join(' '))]
  return section !== 'context' && own.filter((word) => theirs.includes(word)).length * 3 >= Math.max(1, own.length)
}

export function isEmptySpec(spec: unknown): boolean {
  return specSections.every((section) => itemsOf(spec, section).length === 0)
}

/** The items of one spec that have under a third of their words in the same section of the other. */
export function onlyIn(spec: unknown, other: unknown): Difference[] {
  return specSections.flatMap((section) =>
    itemsOf(spec, section)
      .filter((item) => !isCovered(item, itemsOf(other, section), section))
      .map((text) => ({section, text})),
  )
}
