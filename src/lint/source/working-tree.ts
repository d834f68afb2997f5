import {lstatSync, readdirSync, readFileSync, readlinkSync, type Stats} from 'node:fs'
import {basename} from 'node:path'
import {messageOf} from '../../text/usage-error.ts'
import {git, modeOf, type Repository, records} from './git.ts'
import {history} from './git-objects.ts'
import {blobId, type Entry, type Mode, maxFileBytes, type Source, tooLarge} from './source.ts'

interface Known {
  mode?: Mode
  id?: string
}

function readFile(file: string): Buffer | Error {
  try {
    const stats = lstatSync(file)
    if (stats.isSymbolicLink()) return Buffer.from(readlinkSync(file).replaceAll('\\', '/'))
    // Opening a named pipe would wait for ever.
    if (!stats.isFile()) return new Error('it is not a regular file')
    return stats.size > maxFileBytes ? tooLarge(stats.size) : readFileSync(file)
  } catch (error) {
    return new Error((error as NodeJS.ErrnoException).code === 'EACCES' ? 'permission is denied' : messageOf(error))
  }
}

function modeOnDisk(stats: Stats): Mode {
  if (stats.isSymbolicLink()) return 'link'
  if (stats.isDirectory()) return 'submodule'
  if (!stats.isFile()) return 'special'
  return stats.mode & 0o100 ? 'executable' : 'file'
}

/** Takes what git already knows, and looks at the disk only for what is asked. */
function diskEntry(file: string, known: Known, algorithm?: string): Entry {
  let stats: Stats | undefined
  const stat = (): Stats | undefined => {
    try {
      stats ??= lstatSync(file)
    } catch {
      // Reading the file reports the cause.
    }
    return stats
  }
  return {
    get mode(): Mode {
      known.mode ??= stat() ? modeOnDisk(stats as Stats) : 'file'
      return known.mode
    },
    get id(): string {
      if (known.id === undefined) {
        const bytes = readFile(file)
        known.id = bytes instanceof Error ? `unread ${stat()?.size}` : blobId(bytes, algorithm)
      }
      return known.id
    },
    get stamp(): string {
      return `${this.id} ${stat()?.size} ${stats?.ctimeMs}`
    },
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

/** The files on disk, less those that git ignores. */
export function workingTreeSource(folder: string, repository?: Repository, since?: string): Source {
  const tracked = repository && listWithGit(folder)
  // Git lists nothing inside an ignored folder, yet the user asked for this one.
  const files = tracked?.size ? tracked : listFolder(folder)
  const entries = new Map<string, Entry>()
  for (const path of [...files.keys()].sort()) {
    entries.set(path, diskEntry(`${folder}/${path}`, files.get(path) as Known, repository?.algorithm))
  }
  return {
    view: 'working-tree',
    name: basename(folder),
    entries,
    read: (paths) => paths.map((path) => readFile(`${folder}/${path}`)),
    past: repository ? history(repository, since) : () => undefined,
  }
}
