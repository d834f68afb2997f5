// Judges manifests, marketplaces, hooks and servers, once for each host that reads them.
import {type Install, kit, type Repo, type Report} from '../../src/rule.ts'
import {so} from './frontmatter.ts'

/** What one host does about one value in a JSON file. */
export interface DataFault extends kit.HostEffect {
  file: string
  keys: kit.Keys
  found: string
  hint?: string
  /** A warning, although the host loses something: the loss is small, or may be meant. */
  minor?: boolean
  /** No user is sent to this file, so the fault is shown only where the rule is asked for. */
  optIn?: boolean
  cause?: string
}

/** A whole file, or the part of a manifest at `at` that stands in for one. */
export interface DataPart {
  path: string
  at?: kit.Keys
  data: unknown
}

/** The manifest that lies beside the install's own and must be sound too. */
export function overlayOf(repo: Repo, {folder, format}: Install): Install['manifest'] {
  if (!format?.overlay) return undefined
  const path = kit.joinPath(folder, format.overlay)
  return repo.plugins.flatMap(({manifests}) => manifests).find((manifest) => manifest.path === path)
}

export function checked(
  host: Install['host'],
  item: string,
  checks: Parameters<typeof kit.schemaFaults>[0],
  {path, at = [], data}: DataPart,
): DataFault[] {
  // manifest-json reports a file that does not parse.
  if (host === 'unknown' || data === undefined) return []
  return kit.schemaFaults(checks, data).map(({keys, found, effect}) => ({
    file: path,
    keys: [...at, ...keys],
    found,
    host,
    effect,
    item: effect === 'ignores' && item === 'plugin' ? 'value' : item,
  }))
}

/** An install's files of hooks or servers, and those that are written into its manifest, in the shape of a file. */
export function partsOf(install: Install, kind: 'hooks' | 'servers'): DataPart[] {
  const component = install.format?.components[kind]
  const key = component?.key ?? kind
  const isHidden = component?.declared === 'fallback' && install[kind].length > 0
  const inline = (component && !isHidden ? kit.declarationsOf(install, component) : []).flatMap(
    ({file: path, keys, value, unread}): DataPart[] => {
      if (unread || !kit.isObject(value)) return []
      return kit.isObject(value[key])
        ? [{path, at: keys, data: value}]
        : [{path, at: keys.slice(0, keys.lastIndexOf(key)), data: {[key]: value}}]
    },
  )
  return [...install[kind].map(({path, json}) => ({path, data: json})), ...inline]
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
    const grave = alike.find((fault) => kit.isFailure(fault) && !fault.minor && kit.profiles[fault.host].observed)
    const {file, keys, found, hint, cause} = grave ?? (alike[0] as DataFault)
    const effects = alike.map(({host, effect, item}) => ({host, effect, item}))
    return {
      ...repo.locate(file, keys),
      message: `${found}${so(effects)}.`,
      hint,
      cause,
      effects,
      severity: grave ? undefined : 'warning',
      optIn: alike.every(({optIn}) => optIn),
    }
  })
}

/** The hosts that read a JSON file, with what each does if it cannot. */
export function readersOf(repo: Repo, file: string): {unreadable: kit.HostEffect; byteOrderMark?: kit.Effect}[] {
  const readers = new Map<string, ReturnType<typeof readersOf>[number]>()
  function add(host: Install['host'], effect: kit.Effect, item: string, byteOrderMark?: kit.Effect): void {
    if (host !== 'unknown') readers.set(host, {unreadable: {host, effect, item}, byteOrderMark})
  }
  for (const {host, path} of repo.marketplaces)
    if (path === file) add(host, 'refuses-marketplace', 'plugin', kit.profiles[host].marketplace?.byteOrderMark)
  for (const {host, manifest, format, hooks, servers} of repo.installs) {
    const profile = host === 'unknown' ? undefined : kit.profiles[host]
    if (manifest?.path === file) add(host, 'refuses-plugin', 'plugin', format?.byteOrderMark)
    if (hooks.some(({path}) => path === file)) add(host, 'drops-file', 'hook', profile?.hooks?.byteOrderMark)
    if (servers.some(({path}) => path === file)) add(host, 'drops-file', 'server', profile?.servers?.byteOrderMark)
  }
  return [...readers.values()]
}
