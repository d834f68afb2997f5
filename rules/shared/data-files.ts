// Judges manifests, marketplaces, hooks and servers, once for each host that reads them.

import {schemaFaults} from '../../src/hosts/checks.ts'
import {type HostEffect, isFailure} from '../../src/hosts/effects.ts'
import {hosts as profiles} from '../../src/hosts/hosts.ts'
import type {Effect} from '../../src/hosts/profile.ts'
import type {DataPart} from '../../src/lint/model/installs/data-parts.ts'
import type {Install, Repo} from '../../src/lint/model/model.ts'
import {joinPath} from '../../src/lint/source/paths.ts'
import type {Report} from '../../src/rule.ts'
import {type Keys, textAt, valueAt} from '../../src/shared/json.ts'
import {stated} from './frontmatter.ts'

/** What one host does about one value in a JSON file. */
export interface DataFault extends HostEffect {
  file: string
  keys: Keys
  found: string
  hint?: string
  /** A warning, although the host loses something: the loss is small, or may be meant. */
  minor?: boolean
  /** No user is sent to this file, so the fault is shown only where the rule is asked for. */
  optIn?: boolean
  whenOld?: Report['whenOld']
  cause?: string
  /** Which check of its form the value fails, where another value could fail it too. */
  form?: string
}

/** The manifest that lies beside the install's own and must be sound too. */
export function overlayOf(repo: Repo, {folder, format}: Install): Install['manifest'] {
  if (!format?.overlay) return undefined
  const path = joinPath(folder, format.overlay)
  const facts = repo.documents.get(path)?.facts
  return facts && {path, host: 'unknown', json: facts.json}
}

export function checked(
  host: Install['host'],
  item: string,
  checks: Parameters<typeof schemaFaults>[0],
  {path, at = [], data}: DataPart,
): DataFault[] {
  // manifest-json reports a file that does not parse.
  if (host === 'unknown' || data === undefined) return []
  return schemaFaults(checks, data).map(({keys, found, effect}) => ({
    file: path,
    keys: [...at, ...keys],
    found,
    form: 'schema',
    host,
    effect,
    item: effect === 'ignores' && item === 'plugin' ? 'value' : item,
  }))
}

/** The value and the keys that lead to it, but not its place in a list, which an edit above it would change. */
function subjectOf(repo: Repo, {file, keys, found}: DataFault): string {
  if (keys.length === 0) return found
  const value = valueAt(repo.documents.get(file)?.facts.json, ...keys)
  return `${keys.filter((key) => typeof key === 'string').join('.')} ${typeof value === 'object' ? '' : value}`
}

/** A fault of form goes by the keys that lead to it. The items of a list come and go, so one needs a name to be told apart. */
function identityOf(repo: Repo, {file, keys, form}: DataFault): string | undefined {
  const json = repo.documents.get(file)?.facts.json
  const steps = keys.map((key, at) => (typeof key === 'number' ? textAt(json, ...keys.slice(0, at + 1), 'name') : key))
  return form && !steps.includes(undefined) ? `${steps.join('.')} ${form}` : undefined
}

/** One report for each wrong value, with what every host does about it. */
export function reportsOf(repo: Repo, faults: Iterable<DataFault>): Report[] {
  const byPlace = new Map<string, DataFault[]>()
  for (const fault of faults) {
    const place = JSON.stringify([fault.file, fault.keys])
    const alike = byPlace.get(place) ?? []
    if (!alike.some(({host}) => host === fault.host)) byPlace.set(place, [...alike, fault])
  }
  return [...byPlace.values()].map((alike) => {
    // What a host that was never run does is only read from its documents.
    const grave = alike.find((fault) => isFailure(fault) && !fault.minor && profiles[fault.host].observed)
    const lead = grave ?? (alike[0] as DataFault)
    const {file, keys, found, hint, cause, whenOld} = lead
    const effects = alike.map(({host, effect, item}) => ({host, effect, item}))
    return {
      ...repo.locate(file, keys),
      subject: subjectOf(repo, lead),
      ...stated(found, effects),
      hint: hint ?? alike.find((fault) => fault.hint)?.hint,
      cause,
      identity: identityOf(repo, lead),
      effects,
      severity: grave ? undefined : 'warning',
      whenOld,
      optIn: alike.every(({optIn, effect}) => optIn || effect === 'validator'),
    }
  })
}

/** The hosts that read a JSON file, with what each does if it cannot. */
export function readersOf(repo: Repo, file: string): {unreadable: HostEffect; byteOrderMark?: Effect}[] {
  const readers = new Map<string, ReturnType<typeof readersOf>[number]>()
  function add(host: Install['host'], effect: Effect, item: string, byteOrderMark?: Effect): void {
    if (host !== 'unknown') readers.set(host, {unreadable: {host, effect, item}, byteOrderMark})
  }
  for (const {host, path} of repo.marketplaces)
    if (path === file) add(host, 'refuses-marketplace', 'plugin', profiles[host].marketplace?.byteOrderMark)
  for (const {host, manifest, format, hooks, servers} of repo.installs) {
    const profile = host === 'unknown' ? undefined : profiles[host]
    if (manifest?.path === file) add(host, 'refuses-plugin', 'plugin', format?.byteOrderMark)
    if (hooks.some(({path}) => path === file)) add(host, 'drops-file', 'hook', profile?.hooks?.byteOrderMark)
    if (servers.some(({path}) => path === file)) add(host, 'drops-file', 'server', profile?.servers?.byteOrderMark)
  }
  return [...readers.values()]
}
