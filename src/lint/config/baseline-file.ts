// The stored form of a baseline.
import {listAt, textAt, valueAt} from '../../shared/json.ts'
import {messageOf, UsageError} from '../../shared/usage-error.ts'

export const baselineName = 'fable-lint.baseline.json'

/** One accepted finding. `message` is for the reader alone. */
export interface Accepted {
  rule: string
  file: string
  fingerprint: string
  /** Set where the fingerprint was made as version 1 of the format did. */
  recipe?: 1
  message?: string
}

export type Numbered = Accepted & {index: number}
export function parseBaseline(text: string): Accepted[] {
  const refuse = (reason: string): never => {
    throw new UsageError(`${baselineName}: ${reason}`)
  }
  let data: unknown
  try {
    data = JSON.parse(text)
  } catch (error) {
    refuse(/^<{7} /m.test(text) ? 'it has an unresolved merge conflict.' : `not valid JSON: ${messageOf(error)}`)
  }
  const version = valueAt(data, 'version')
  if (version !== 1 && version !== 2)
    refuse(`its format version is ${JSON.stringify(version) ?? 'missing'}, and this fable-lint reads versions 1 and 2.`)
  const entries = listAt(data, 'findings')
  if (
    !Array.isArray(valueAt(data, 'findings')) ||
    entries.some((entry) => ['rule', 'file', 'fingerprint'].some((key) => !textAt(entry, key)))
  )
    refuse('`findings` has to be a list, each with a rule, a file and a fingerprint.')
  return (entries as Accepted[]).map((entry) => (version === 1 ? {...entry, recipe: 1} : entry))
}

/** One line for each entry, in an order that moved lines do not change, so that branches merge. */
export function formatBaseline(entries: Accepted[]): string {
  // A file that has only old entries stays readable for the release that wrote it.
  const version = entries.length > 0 && entries.every(({recipe}) => recipe === 1) ? 1 : 2
  const lines = entries.map(({file, rule, fingerprint, recipe, message}) => {
    const entry = {file, rule, fingerprint, recipe: version === 1 ? undefined : recipe, message}
    return `\n    ${JSON.stringify(entry)}`
  })
  return `{\n  "version": ${version},\n  "findings": [${lines.sort().join(',')}\n  ]\n}\n`
}

/** The entries, with those that have followed a file in place of their old selves. */
export function withMoved(entries: Accepted[], moved: Numbered[]): Accepted[] {
  const byIndex = new Map(moved.map((entry) => [entry.index, entry]))
  return entries.map((entry, index) => byIndex.get(index) ?? entry)
}

/** Version 1 knew a finding by the first thing that its message quotes, and not by its subject. */
export function firstQuote(message: string): string | undefined {
  return message.match(/`[^`]*`/)?.[0]
}

/** The messages of these rules came from the hosts' schemas, so what they quote has changed while the faults stayed. */
export const requotedSinceVersion1 = [
  'manifest-shape',
  'manifest-paths',
  'hook-config',
  'frontmatter-fields',
  'frontmatter-syntax',
]
