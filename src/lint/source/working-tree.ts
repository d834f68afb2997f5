import {lstatSync, readdirSync, type Stats} from 'node:fs'
import {basename} from 'node:path'
import {git, modeOf, type Repository, records} from './git.ts'
import {history} from './git-objects.ts'
import {readFile} from './read-file.ts'
import {blobId, type Entry, type Mode, type Source} from './source.ts'

interface Known {
  mode?: Mode
  id?: string
}

function modeOnDisk(stats?: Stats): Mode {
  if (!stats) return 'file'
  if (stats.isSymbolicLink()) return 'link'
  if (stats.isDirectory()) return 'submodule'
  if (!stats.isFile()) return 'special'
  return stats.mode & 0o100 ? 'executable' : 'file'
}

/** Takes what git already knows, and looks at the disk only for what is asked. */
class DiskEntry implements Entry {
  readonly #file: string
  readonly #known: Known
  readonly #algorithm?: string

  constructor(file: string, known: Known, algorithm?: string) {
    this.#file = file
    this.#known = known
    this.#algorithm = algorithm
  }

  #stats(): Stats | undefined {
    try {
      return lstatSync(this.#file)
    } catch {
      // Reading the file reports the cause.
      return undefined
    }
  }

  get mode(): Mode {
    this.#known.mode ??= modeOnDisk(this.#stats())
    return this.#known.mode
  }

  get id(): string {
    if (this.#known.id === undefined) {
      const bytes = readFile(this.#file)
      this.#known.id = bytes instanceof Error ? `unread ${this.#stats()?.size}` : blobId(bytes, this.#algorithm)
    }
    return this.#known.id
  }

  get stamp(): string {
    const stats = this.#stats()
    return `${this.id} ${stats?.size} ${stats?.ctimeMs}`
  }
}

function listWithGit(folder: string): Map<string, Known> {
  const files = new Map<string, Known>()
  for (const record of records(git(folder, ['ls-files', '-z', '-v', '--stage', '--others', '--exclude-standard']))) {
    // "? PATH" when untracked, else "TAG MODE ID STAGE\tPATH". Only under tag H does git watch the file.
    const tab = record.indexOf('\t')
    if (record[0] === '?') files.set(record.slice(2).replace(/\/$/, ''), {})
    else if (record[0] === 'H')
      files.set(record.slice(tab + 1), {mode: modeOf(record.slice(2, 8)), id: record.slice(9, tab - 2)})
    else if (lstatSync(`${folder}/${record.slice(tab + 1)}`, {throwIfNoEntry: false}))
      files.set(record.slice(tab + 1), {})
  }
  const changes = records(git(folder, ['diff-files', '--relative', '--raw', '--ignore-submodules', '-z']))
  for (let index = 0; index < changes.length; index += 2) {
    const [change, path] = [changes[index] as string, changes[index + 1] as string]
    const mode = change.slice(8, 14)
    if (change.endsWith('D')) files.delete(path)
    else if (mode !== '000000') files.set(path, {mode: modeOf(mode)})
  }
  return files
}

function listFolder(root: string, prefix = '', files = new Map<string, Known>()): Map<string, Known> {
  for (const item of readdirSync(`${root}/${prefix}`, {withFileTypes: true})) {
    if (item.name === '.git' || item.name === 'node_modules') continue
    if (item.isDirectory()) listFolder(root, `${prefix}${item.name}/`, files)
    else files.set(prefix + item.name, {})
  }
  return files
}

/** The index's own stamp is part of it: under core.autocrlf, `git add` can hide new line endings behind an old id. */
function stateOf({folder, gitFolder, head}: Repository, files: Map<string, Known>): string {
  const stampOf = (file: string): string => {
    const stats = lstatSync(file, {throwIfNoEntry: false})
    return `${stats?.ino} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`
  }
  const lines = [...files].map(([path, {id, mode}]) => `${path}\0${mode} ${id ?? stampOf(`${folder}/${path}`)}`)
  return `${head} ${stampOf(`${gitFolder}/index`)} ${lines.join('\0')}`
}

/** The files on disk, less those that git ignores. */
export function workingTreeSource(folder: string, repository?: Repository, since?: string): Source {
  const tracked = repository && listWithGit(folder)
  // Git lists nothing inside an ignored folder, yet the user asked for this one.
  const files = tracked?.size ? tracked : listFolder(folder)
  const entries = new Map<string, Entry>()
  for (const path of [...files.keys()].sort()) {
    entries.set(path, new DiskEntry(`${folder}/${path}`, files.get(path) as Known, repository?.algorithm))
  }
  return {
    view: 'working-tree',
    name: basename(folder),
    entries,
    read: (paths) => paths.map((path) => readFile(`${folder}/${path}`)),
    past: repository ? history(repository, since) : () => undefined,
    state: repository && (() => stateOf(repository, files)),
  }
}
