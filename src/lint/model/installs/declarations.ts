// Reads what a manifest, or a marketplace's entry, declares under a component's key, as the install's host does.
import {hosts} from '../../../hosts/hosts.ts'
import type {Component, PathFault} from '../../../hosts/profile.ts'
import {isObject, type Keys, textAt, valueAt} from '../../../shared/json.ts'
import {isInside, joinPath} from '../../source/paths.ts'
import type {Install} from '../model.ts'

/** One path, or one object that stands in for a file. */
export interface Declaration {
  file: string
  keys: Keys
  value: unknown
  isInEntry: boolean
  /** Why the host does not read this value at all, as the end of a sentence. */
  unread?: string
  /** The host reads the path, and takes it as not given. */
  isSkipped?: boolean
}

/** The faults that show in how a path is written, the gravest first. */
export function writtenFaults(written: string): PathFault[] {
  const hasParent = /(?:^|\/)\.\.(?:\/|$)/.test(written)
  const faults: [PathFault, boolean][] = [
    ['outside', written.startsWith('/') || !isInside(joinPath('', written), '')],
    ['no-dot-slash', !written.startsWith('./') && written !== '.'],
    ['through-parent', hasParent],
    // For a host that does not tell the two apart.
    ['outside', hasParent],
    ['glob', written.includes('*')],
    ['root', /^\.\/?$/.test(written)],
  ]
  return faults.filter(([, applies]) => applies).map(([fault]) => fault)
}

function whyUnread({key = '', inline, takesLists}: Component, value: unknown, isInList: boolean): string | undefined {
  if (isInList && takesLists === false) return 'is a list, and should be one path or one object'
  if (typeof value === 'string' || !inline) return undefined
  if (!isObject(value) || inline === 'never') return 'should be a path'
  const isWrapped = isObject(value[key])
  if (inline === 'bare' && isWrapped) return `holds a second \`${key}\`, and should hold its contents directly`
  const isBare = !isWrapped && Object.keys(value).length > 0
  return inline === 'wrapped' && isBare ? `should hold a second \`${key}\`, as a file does` : undefined
}

function itemsOf(component: Component, value: unknown, keys: Keys): [Keys, unknown, boolean][] {
  if (Array.isArray(value)) return value.map((item, index) => [[...keys, index], item, true])
  if (component.inline !== 'by-name' || !isObject(value)) return [[keys, value, false]]
  return Object.keys(value)
    .filter((name) => textAt(value, name, 'source') !== undefined)
    .map((name) => [[...keys, name, 'source'], textAt(value, name, 'source'), false])
}

export function declarationsOf({manifest, listing, format}: Install, component: Component): Declaration[] {
  const {key, under = []} = component
  const inManifest = valueAt(manifest?.json, ...under)
  if (!key || (valueAt(inManifest, key) ?? valueAt(listing?.json, key)) === undefined) return []
  const readsEntry = listing && hosts[listing.marketplace.host].marketplace?.declaresComponents
  const places = [
    ...(manifest ? [{file: manifest.path, at: under, json: inManifest, isInEntry: false}] : []),
    ...(readsEntry && under.length === 0
      ? [{file: listing.marketplace.path, at: ['plugins', listing.index], json: listing.json, isInEntry: true}]
      : []),
  ]
  return places.flatMap(({file, at, json, isInEntry}) => {
    const declared = valueAt(json, key)
    if (declared === undefined || declared === null || component.accepts?.(declared) === false) return []
    const isPassedOver = isInEntry && typeof readsEntry === 'function' && !readsEntry(key, declared, !!manifest)
    return itemsOf(component, declared, [...at, key]).map(([keys, value, isInList]) => ({
      file,
      keys,
      value,
      isInEntry,
      unread: isPassedOver ? "is not read from this marketplace's entry" : whyUnread(component, value, isInList),
      isSkipped: typeof value === 'string' && writtenFaults(value).some((fault) => format?.skipsPaths?.includes(fault)),
    }))
  })
}

function replacesUsual(component: Component, {manifest, folder, listing}: Install, taken: Declaration[]): boolean {
  const {key = '', declared, accepts} = component
  // Several entries can carve plugins out of the marketplace's own folder, each with the skills that it lists.
  if (key === 'skills' && folder === listing?.marketplace.folder && taken.some(({isInEntry}) => isInEntry)) return true
  if (taken.length > 0) return declared === 'replaces' || declared === 'replaces-if-read'
  const value = valueAt(manifest?.json, key) ?? undefined
  return declared === 'replaces' && value !== undefined && (accepts?.(value) ?? true)
}

/** Where the host looks for a component. */
export function rootsOf(
  component: Component | undefined,
  install: Install,
  exists: (path: string) => boolean,
): string[] {
  if (!component) return []
  const {folder} = install
  const everyUsual = component.usual.map((path) => joinPath(folder, path))
  const first = component.firstOnly && everyUsual.find(exists)
  const usual = first ? [first] : everyUsual
  if (component.declared === 'fallback' && usual.some(exists)) return usual

  const taken = declarationsOf(install, component).filter(({unread, isSkipped}) => !unread && !isSkipped)
  if (taken.length === 0) return replacesUsual(component, install, taken) ? [] : usual
  const paths = taken
    .flatMap(({value}) => (typeof value === 'string' && !value.startsWith('/') ? [joinPath(folder, value)] : []))
    .filter((path) => isInside(path, ''))
  const areMissing = paths.length > 0 && paths.every((path) => isInside(path, folder) && !exists(path))
  const keepsUsual = !replacesUsual(component, install, taken) || (component.usualIfMissing && areMissing)
  return [...new Set([...(keepsUsual ? usual : []), ...paths])]
}
