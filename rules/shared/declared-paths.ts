// Judges the paths that a manifest or a marketplace's entry declares.
import {hosts as profiles} from '../../src/hosts/hosts.ts'
import type {PathFault} from '../../src/hosts/profile.ts'
import {newLineTest} from '../../src/lint/model/git/new-lines.ts'
import {declarationsOf, writtenFaults} from '../../src/lint/model/installs/declarations.ts'
import {isRemote} from '../../src/lint/model/installs/manifest-files.ts'
import type {Install, Repo} from '../../src/lint/model/model.ts'
import {isInside, joinPath} from '../../src/lint/source/paths.ts'
import {type Keys, valueAt} from '../../src/shared/json.ts'
import {type DataFault, overlayOf} from './data-files.ts'

type Component = Parameters<typeof declarationsOf>[1]

const wordsFor: Partial<Record<PathFault, string>> = {
  outside: 'leads out of the folder that is installed',
  'no-dot-slash': 'does not start with `./`',
  'through-parent': 'goes through `..`',
  glob: 'is a pattern, where a path is expected',
  root: "is the plugin's own folder",
}

/** What is wrong with a path that is written in a manifest and leads to `path`, the gravest first. */
export function faultsOf(repo: Repo, written: string, path: string, extensions?: string[]): [PathFault, string][] {
  const {found, path: onDisk} = repo.lookup(path)
  const faults: [PathFault, string | undefined, boolean][] = [
    ...writtenFaults(written).map((fault): (typeof faults)[number] => [fault, wordsFor[fault], true]),
    ['folder', 'is a folder, where files are expected', found === 'folder'],
    [
      'other-extension',
      `does not end in \`${extensions?.[0]}\``,
      extensions?.some((end) => written.endsWith(end)) === false,
    ],
    ['missing', `is spelt \`${onDisk}\` on disk`, found === 'other-case'],
    ['missing', 'does not exist', !/[*$]/.test(written) && (found === 'nothing' || found === 'loop')],
    ['file', 'is a file, where a folder is expected', found === 'file'],
  ]
  return faults.filter(([, , applies]) => applies).map(([fault, words]) => [fault, `\`${written}\` ${words}`])
}

/** A fault of how the path is written, as against a file that is not there. */
export const formOf = (fault?: PathFault): string | undefined => (fault === 'missing' ? undefined : fault)

/** Whether the host gets to what lies at a path anyway, since it looks there unasked. */
function isReached(repo: Repo, {roots}: Install, path: string): boolean {
  return Object.values(roots)
    .flat()
    .some((root) => isInside(root, path) && repo.lookup(root).found !== 'nothing')
}

function hadFiles(repo: Repo, path: string): boolean {
  return repo.lostFiles().some((file) => isInside(file, path))
}

function* declaredFaults(repo: Repo, install: Install, component: Component): Generator<DataFault> {
  const {host, format, folder} = install
  if (host === 'unknown') return
  const effects = {...format?.paths, ...component.paths}
  for (const {file, keys, value, unread, isSkipped, isInEntry} of declarationsOf(install, component)) {
    const place = {file, keys, host, item: `${component.key} that it names`}
    const path = typeof value === 'string' ? joinPath(folder, value) : undefined
    const isHarmless = (unread || isSkipped) && path !== undefined && isReached(repo, install, path)
    // An entry often repeats what the manifest says.
    const isRepeated = isInEntry && valueAt(install.manifest?.json, component.key ?? '') !== undefined
    if (unread && !isHarmless && !isRepeated) {
      // It may also repeat what lies in the usual place.
      const mayBeSpare = isInEntry && component.usual.some((usual) => repo.entries.has(joinPath(folder, usual)))
      const found = `\`${component.key}\` ${unread}`
      yield {...place, found, effect: 'drops', whenOld: mayBeSpare ? 'warning' : undefined, cause: found}
    }
    if (unread || typeof value !== 'string' || path === undefined || isRemote(value)) continue
    const [fault, found] = faultsOf(repo, value, path, component.extensions).find(([kind]) => effects[kind]) ?? []
    const effect = fault && effects[fault]
    if (!effect || !found) continue
    // A key that is left over loses nothing, and a folder may be built before it is published.
    const leadsNowhere = fault !== 'outside' && fault !== 'glob' && repo.lookup(path).found === 'nothing'
    const isLeftOver = leadsNowhere && effect === 'drops' && !hadFiles(repo, path)
    // A skill's own file, where its folder was meant. The host may find that skill in the usual place.
    const isFoundAnyway = fault === 'file' && effect === 'drops' && install.skills.some((skill) => skill.path === path)
    const outcome =
      isHarmless || isFoundAnyway
        ? {effect: 'ignores' as const, item: 'path', minor: true}
        : {effect, minor: isLeftOver}
    const isOld = isLeftOver && !!repo.past() && !newLineTest(repo, file)(JSON.stringify(value))
    yield {
      ...place,
      found,
      hint: 'Correct the path, or remove the key.',
      // Every manifest of a marketplace may be written in the same wrong way.
      cause: formOf(fault),
      form: formOf(fault),
      optIn: isOld || isFoundAnyway,
      ...outcome,
    }
  }
}

function* pathsAt(json: unknown, keys: Keys): Generator<[Keys, string]> {
  const value = valueAt(json, ...keys)
  for (const [index, written] of [value].flat().entries())
    if (typeof written === 'string' && !isRemote(written))
      yield [Array.isArray(value) ? [...keys, index] : keys, written]
}

function* imageFaults(repo: Repo, {host, format, folder, manifest}: Install): Generator<DataFault> {
  if (host === 'unknown' || !manifest) return
  for (const [keys, written] of (format?.images ?? []).flatMap((key) => [...pathsAt(manifest.json, key)])) {
    const [, found] =
      faultsOf(repo, written, joinPath(folder, written)).find(
        ([kind]) => kind === 'missing' || (kind === 'outside' && profiles[host].observed),
      ) ?? []
    const hint = 'Correct the path, or remove the key.'
    if (found)
      yield {file: manifest.path, keys, found, host, effect: 'ignores', item: 'image', hint, minor: true, optIn: true}
  }
}

/** Skills that are declared for a format that looks only in the usual place. */
function* unreadSkills(repo: Repo, install: Install): Generator<DataFault> {
  const {host, format, folder, manifest, roots} = install
  if (host === 'unknown' || !format?.overlay) return
  for (const {path: file, json} of [manifest, overlayOf(repo, install)].filter((item) => item !== undefined)) {
    for (const [keys, written] of pathsAt(json, ['skills'])) {
      if (roots.skills.some((root) => isInside(joinPath(folder, written), root))) continue
      const found = `\`${written}\` is not read where the plugin is installed through ${manifest?.path}`
      yield {file, keys, found, host, effect: 'drops', item: 'skills that it names', minor: true}
    }
  }
}

export function* componentFaults(repo: Repo, install: Install): Generator<DataFault> {
  const {components = {}, otherPaths = []} = install.format ?? {}
  for (const component of [...Object.values<Component>(components), ...otherPaths.map((key) => ({key, usual: []}))])
    yield* declaredFaults(repo, install, component)
  yield* imageFaults(repo, install)
  yield* unreadSkills(repo, install)
}
