// The pointers in manifests, hooks and servers. They are edges of the same graph as those in Markdown.
import {hosts} from '../../../hosts/hosts.ts'
import {type Keys, valueAt} from '../../../shared/json.ts'
import type {Reference} from '../../facts/references.ts'
import {splitRoot} from '../../facts/root-variables.ts'
import {folderOf} from '../../source/paths.ts'
import {type HostCommand, hostCommands} from '../hooks/host-commands.ts'
import type {Install, Plugin} from '../model.ts'

/** A path in a JSON file, not yet looked up. */
export interface DataPointer {
  file: string
  keys: Keys
  reference: Pick<Reference, 'path' | 'form' | 'base' | 'use' | 'sample'>
  /** The folder that the path starts from. Absent where that is the user's project. */
  folder?: string
  installs: Install[]
}

const uses = {program: 'execute', script: 'run', argument: undefined} as const
const folderFlag = /^--(?:directory|cwd|chdir)(?:=|$)/
const expands = /[$*?{}`]/

/** Where a relative path in a command starts, if that is in this repo. */
function workingFolder({host, entry, folder}: Install, {form}: HostCommand): string | undefined {
  if (entry === 'project') return folderOf(folder)
  return form === 'hook' && host !== 'unknown' && hosts[host].hooks?.runsIn === 'plugin' ? folder : undefined
}

function commandPointers(plugin: Plugin, command: HostCommand): DataPointer[] {
  const {path: file, keys, form, words, testedFiles, installs} = command
  // After a `cd`, or a runner's flag that does the same, it is not known where a relative path starts.
  const script = words.findLastIndex(({role}) => role !== 'argument')
  const changesFolder = words.some(({text, role}, at) =>
    role === 'program' ? text === 'cd' : at < script && folderFlag.test(text),
  )
  return words.flatMap(({text, role}): DataPointer[] => {
    const {base, path} = splitRoot(text)
    if (base === 'skill' || !/[^./]/.test(path) || expands.test(path)) return []
    const reference = {path, form, base, use: uses[role], sample: testedFiles.includes(text) || undefined}
    if (base) return [{file, keys, reference, folder: plugin.folder, installs}]
    if (changesFolder || role === 'argument' || !/^[^/~][^/]*\//.test(path)) return []
    return [...new Set(installs.map((install) => workingFolder(install, command)))].map((folder) => ({
      file,
      keys,
      reference,
      folder,
      installs: installs.filter((install) => workingFolder(install, command) === folder),
    }))
  })
}

const pathKeysByFormat = new Map<Install['format'], string[]>()

/** The keys of a manifest under which a host expects paths. */
function pathKeys({format}: Install): string[] {
  const keys = pathKeysByFormat.get(format) ?? [
    ...Object.values(format?.components ?? {}).flatMap(({key, under}) => (key && !under ? key : [])),
    ...(format?.otherPaths ?? []),
  ]
  pathKeysByFormat.set(format, keys)
  return keys
}

function manifestPointers({manifests, installs: all, folder}: Plugin): DataPointer[] {
  return manifests.flatMap(({path: file, json}) => {
    const readers = all.filter(({manifest}) => manifest?.path === file)
    return [...new Set(readers.flatMap(pathKeys))].flatMap((key) => {
      const value = valueAt(json, key)
      if (value === undefined) return []
      const installs = readers.filter((install) => pathKeys(install).includes(key))
      return [value].flat().flatMap((path, index): DataPointer[] => {
        if (typeof path !== 'string') return []
        const keys = Array.isArray(value) ? [key, index] : [key]
        return [{file, keys, reference: {path, form: 'manifest'}, folder, installs}]
      })
    })
  })
}

export function dataPointers(plugin: Plugin): DataPointer[] {
  return [...manifestPointers(plugin), ...hostCommands(plugin).flatMap((command) => commandPointers(plugin, command))]
}
