import {spawnSync} from 'node:child_process'
import {createHash} from 'node:crypto'
import {existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, type Stats} from 'node:fs'
import {dirname, join} from 'node:path'
import {UsageError} from '../../shared/usage-error.ts'
import {isRepository} from '../runtime/project.ts'
import type {Tree} from './events.ts'
import {type HashCache, openHashCache} from './hash-cache.ts'
import {checksum, digest} from './store/digest.ts'
import {storeName} from './store/project.ts'

/** Each path's "mode content". */
type Listing = Map<string, string>

/** A larger file that is not committed counts by its size and time. */
const maxBytes = 50 * 2 ** 20
const maxLooseFiles = 20_000
export const maxNamed = 100

/** Nothing is passed on stdin, which Codex's sandbox does not let Node close. */
export function git(cwd: string, args: string[]): string {
  const {status, stdout, stderr, error} = spawnSync('git', args, {
    cwd,
    stdio: ['ignore', 'pipe', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  })
  if (status !== 0) throw new UsageError(`git ${args[0]} failed: ${error?.message ?? stderr.trim()}`)
  return stdout
}

/** What git lists, one item for each path or commit. */
export function gitRecords(cwd: string, args: string[]): string[] {
  return git(cwd, [...args, '-z'])
    .split('\0')
    .filter(Boolean)
}

/** Uncommitted files get the id and mode that a commit would give them, so that committing changes nothing. */
function gitListing(root: string, dirty: Set<string>, cache: HashCache): Listing {
  const listing: Listing = new Map()
  for (const row of gitRecords(root, ['ls-files', '-v', '-s', '-m', '-o', '--exclude-standard'])) {
    const untracked = row.startsWith('?')
    const path = row.slice(untracked ? 2 : row.indexOf('\t') + 1)
    // An untracked folder is a repository of its own.
    if (path.endsWith('/') || path.startsWith(`${storeName}/`)) continue
    if (!untracked) listing.set(path, row.slice(2, row.indexOf('\t') - 2))
    const hidden = /^[Ss]/.test(row) ? existsSync(join(root, path)) : !row.startsWith('H')
    if (hidden || row.startsWith('160000', 2)) dirty.add(path)
  }
  let trustsModes: boolean | undefined
  let algorithm: string | undefined
  const pending: [path: string, mode: string, stats: Stats][] = []
  for (const path of dirty) {
    const [file, known = '100644'] = [join(root, path), listing.get(path)?.slice(0, 6)]
    // A folder on the way may have become a file, and lstat would throw.
    const stats = existsSync(`${dirname(file)}/`) ? lstatSync(file, {throwIfNoEntry: false}) : undefined
    if (stats?.isDirectory() && known === '160000') {
      if (isRepository(file)) listing.set(path, idOf(gitListing(file, new Set(), cache)))
    } else if (stats?.isSymbolicLink()) {
      const target = readlinkSync(file, 'buffer')
      algorithm ??= git(root, ['rev-parse', '--show-object-format']).trim()
      listing.set(
        path,
        `120000 ${createHash(algorithm).update(`blob ${target.length}\0`).update(target).digest('hex')}`,
      )
    } else if (!stats?.isFile()) listing.delete(path)
    else if (stats.size > maxBytes) listing.set(path, `${stats.size} ${stats.mtimeMs}`)
    else {
      const mode = stats.mode & 0o100 ? '100755' : '100644'
      if (mode !== known)
        trustsModes ??= git(root, ['config', '--type=bool', '--default=true', 'core.fileMode']).trim() === 'true'
      const [trusted, hash] = [trustsModes ? mode : known, cache.get(file, stats)]
      if (hash) listing.set(path, `${trusted} ${hash}`)
      else pending.push([path, trusted, stats])
    }
  }
  while (pending.length > 0) {
    const batch = pending.splice(0, 500)
    const ids = git(root, ['hash-object', '--', ...batch.map(([path]) => path)]).split('\n')
    for (const [index, [path, mode, stats]] of batch.entries())
      listing.set(path, `${mode} ${cache.set(join(root, path), stats, ids[index] as string)}`)
  }
  return listing
}

function looseListing(root: string, cache: HashCache, folder = '', listing: Listing = new Map()): Listing {
  for (const name of readdirSync(join(root, folder))) {
    const [path, file] = [folder + name, join(root, folder, name)]
    const stats = lstatSync(file)
    if (stats.isDirectory()) {
      const skipped = [storeName, '.git', 'node_modules', '__pycache__', '.venv'].includes(name) || isRepository(file)
      if (!skipped) looseListing(root, cache, `${path}/`, listing)
    } else if (stats.isSymbolicLink()) listing.set(path, digest(readlinkSync(file)))
    else if (stats.isFile())
      listing.set(
        path,
        `${stats.mode & 0o100} ${stats.size > maxBytes ? `${stats.size} ${stats.mtimeMs}` : (cache.get(file, stats) ?? cache.set(file, stats, digest(readFileSync(file))))}`,
      )
    if (listing.size > maxLooseFiles)
      throw new UsageError(
        `This folder has over ${maxLooseFiles} files and no git to say which matter. Run git init, with a .gitignore.`,
      )
  }
  return listing
}

function rowsOf(listing: Listing): string[] {
  return [...listing].map(([path, content]) => `${path}\0${content}`).sort()
}

function idOf(listing: Listing): string {
  return digest(rowsOf(listing).join('\0'))
}

const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1)

/** Text for people. Other .txt files are often data or settings, and .mdx holds code. */
export function isProse(path: string): boolean {
  return /^(?:.*\.(?:md|markdown|rst|adoc)|(?:README|LICEN[CS]E|CHANGELOG|NOTICE|AUTHORS)(?:\.txt)?)$/.test(
    nameOf(path),
  )
}

/** Settings of editors, formatters, git and agents, and the lockfiles that an install rewrites. No test speaks of them. */
const settingsName =
  /^(?:\.(?:editorconfig|git(?:ignore|attributes|keep)|mailmap|nvmrc|(?:prettier|docker|eslint|npm)ignore|prettierrc[.\w]*|markdownlint[.\w]*)|CODEOWNERS|dependabot\.ya?ml|renovate\.json|package-lock\.json|pnpm-lock\.yaml|(?:yarn|bun|uv|poetry|Cargo)\.lock)$/
const settingsFolder = /(?:^|\/)\.(?:vscode|idea|zed)\/|^\.(?:claude|codex)\/(?:settings[.\w]*\.json|config\.toml)$/

export function isCode(path: string): boolean {
  return !isProse(path) && !settingsName.test(nameOf(path)) && !settingsFolder.test(path)
}

const itemOf = (path: string, content = ''): string => `${checksum(content)} ${path}`

/** Each file of git's index, as `dirty` would name it. */
export function indexedItems(root: string): string[] {
  // A row is "MODE ID STAGE", a tab and the path. The stage is left out.
  const rows = gitRecords(root, ['ls-files', '-s'])
  return rows.map((row) => itemOf(row.slice(row.indexOf('\t') + 1), row.slice(0, row.indexOf('\t') - 2)))
}

/** The content of every file that git does not ignore. The folder's path is mixed in, so a copy proves nothing. */
export function fingerprint({root, on}: {root: string; on?: boolean}): Tree {
  const dirty = new Set<string>()
  const inGit = isRepository(root)
  const cache = openHashCache(root, inGit ? 'git' : 'loose')
  const listing = inGit ? gitListing(root, dirty, cache) : looseListing(root, cache)
  if (on) cache.save()
  const rows = rowsOf(listing)
  const named = [...(inGit ? dirty : listing.keys())].slice(0, maxNamed)
  return {
    id: digest(`${root} ${digest(rows.join('\0'))}`),
    code: digest(root + rows.filter((row) => isCode(row.slice(0, row.indexOf('\0')))).join('\0')),
    dirty: named.map((path) => itemOf(path, listing.get(path))),
  }
}

/** The path in an item of `dirty`. */
export const pathOf = (item: string): string => item.slice(item.indexOf(' ') + 1)

/** The files that differ between two trees, as far as they name them. */
export function changedPaths(before: Tree | undefined, after: Tree): string[] {
  const only = (a: string[] = [], b: string[] = []): string[] => a.filter((item) => !b.includes(item))
  return [...new Set([...only(after.dirty, before?.dirty), ...only(before?.dirty, after.dirty)].map(pathOf))]
}
