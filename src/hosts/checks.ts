import * as v from 'valibot'
import type {Checks, Effect} from './profile.ts'

/** One value that fails a host's schema. */
export interface SchemaFault {
  keys: (string | number)[]
  /** As "`version` is a number and should be text". */
  found: string
  effect: Effect
}

const built = new Map<Checks, ReturnType<Checks>>()

export function describeValue(value: unknown): string {
  if (Array.isArray(value)) return 'a list'
  if (typeof value === 'object' && value !== null) return 'an object'
  const written = JSON.stringify(value) ?? 'nothing'
  return written.length > 40 ? `a text of ${[...String(value)].length} characters` : written
}

function describe(issue: v.BaseIssue<unknown>, keys: SchemaFault['keys']): string {
  const key = keys.findLast((item) => typeof item === 'string')
  const name = key === undefined ? 'The file' : typeof keys.at(-1) === 'number' ? `An item of \`${key}\`` : `\`${key}\``
  if (issue.expected === 'never') return `${name} is not an allowed key`
  if (issue.input === undefined) return `${name} is missing`
  // Where a list would do, the fault lies in what it holds.
  const hasWrongItems =
    Array.isArray(issue.input) &&
    issue.input.some((item) => describeValue(item) === 'an object') &&
    issue.message.includes('list')
  return `${name} is ${hasWrongItems ? 'a list of objects' : describeValue(issue.input)} and should be ${issue.message}`
}

/** Each wrong value once, with the gravest effect that it has. */
export function schemaFaults(checks: Checks | undefined, data: unknown): SchemaFault[] {
  if (!checks) return []
  if (!built.has(checks)) built.set(checks, checks())
  const faults = new Map<string, SchemaFault>()
  for (const [effect, schema] of built.get(checks) ?? []) {
    for (const issue of v.safeParse(schema, data).issues ?? []) {
      const keys = issue.path?.map(({key}) => key as string | number) ?? []
      const place = JSON.stringify(keys)
      if (!faults.has(place)) faults.set(place, {keys, found: describe(issue, keys), effect})
    }
  }
  return [...faults.values()]
}
