// What the targeted hosts make of a file's frontmatter.

import {schemaFaults} from '../../src/hosts/checks.ts'
import {consequence, type HostEffect, isFatal} from '../../src/hosts/effects.ts'
import {type HostId, hosts as profiles} from '../../src/hosts/hosts.ts'
import type {FrontmatterFormat} from '../../src/hosts/profile.ts'
import {specifiedKeys} from '../../src/hosts/specification.ts'
import type {SourceFile} from '../../src/lint/facts/source-file.ts'
import {remembered} from '../../src/lint/model/reads.ts'

/** A host may read a project's own files by other rules than a plugin's. A skill that is installed alone becomes one of those. */
export function formatOf(host: HostId, {kind, inPlugin}: SourceFile): FrontmatterFormat | undefined {
  const profile = profiles[host]
  const component = kind === 'skill' ? 'skills' : kind === 'agent' ? 'agents' : 'commands'
  const format = profile[component]
  const inProject = inPlugin ? undefined : profile.project.frontmatter?.[component]
  return format && inProject ? {...format, ...inProject} : format
}

/** The keys that the specification or a targeted host has. */
export const keysRead = remembered((file: SourceFile): string[] => {
  const specified = file.kind === 'skill' ? specifiedKeys : []
  return specified.concat(...file.hosts.map((host) => formatOf(host, file)?.keys ?? []))
})

type Field = SourceFile['frontmatter']['fields'][number]

export const looksLikeDate = ({plain, value}: Field): boolean => plain && /^\d{4}-\d\d-\d\d$/.test(String(value))

/** The frontmatter as one host's parser hands it on. */
function dataOf({frontmatter}: SourceFile, {keepsBlanks, readsDates}: FrontmatterFormat): object {
  const isBlank = ({value, start, end}: Field): boolean => (typeof value === 'string' ? !value.trim() : start === end)
  const kept = frontmatter.fields.filter((field) => keepsBlanks || !isBlank(field))
  return Object.fromEntries(
    kept.map((field) => [field.key, readsDates && looksLikeDate(field) ? new Date(String(field.value)) : field.value]),
  )
}

type FieldFault = ReturnType<typeof schemaFaults>[number] & {host: HostId}

const allFieldFaults = remembered((file: SourceFile): FieldFault[] =>
  file.hosts.flatMap((host) => {
    const format = formatOf(host, file)
    return format?.checks ? schemaFaults(format.checks, dataOf(file, format)).map((fault) => ({...fault, host})) : []
  }),
)

/** How the value of one key, or its absence, fails the hosts' schemas. */
export function fieldFaults(file: SourceFile, key: string): FieldFault[] {
  return allFieldFaults(file).filter(({keys}) => keys[0] === key)
}

/** Several items of a list may fail in the same way, which is one effect. */
export function fieldEffects(file: SourceFile, key: string): HostEffect[] {
  const distinct = new Map(fieldFaults(file, key).map((fault) => [`${fault.host} ${fault.effect}`, fault]))
  return [...distinct.values()].map(({host, effect}) => ({
    host,
    effect,
    item: effect === 'cuts' || effect === 'ignores' ? key : file.kind,
  }))
}

/** ", so Codex drops the skill", or nothing where no host is known to mind. */
export function so(effects: HostEffect[], joint = ', so '): string {
  return effects.length > 0 ? joint + consequence(effects) : ''
}

/** The fields of a report that says what was found, and then what the hosts do about it. */
export function stated(found: string, effects: HostEffect[], otherwise = ''): {found: string; message: string} {
  return {found, message: `${found}${so(effects) || otherwise}.`}
}

/**
 * An error needs a host that drops the file or ignores its frontmatter. What only breaks the specification's letter is a
 * warning.
 */
export function levelOf(effects: HostEffect[]): 'warning' | undefined {
  return effects.some(isFatal) ? undefined : 'warning'
}
