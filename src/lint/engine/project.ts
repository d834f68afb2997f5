import {existsSync, lstatSync, readFileSync, realpathSync, statSync} from 'node:fs'
import {dirname, isAbsolute, join, relative, resolve, sep} from 'node:path'
import {hosts} from '../../hosts/hosts.ts'
import type {Rule} from '../../rule.ts'
import {messageOf, UsageError} from '../../shared/usage-error.ts'
import {baselineName, parseBaseline} from '../config/baseline-file.ts'
import {parseConfig} from '../config/parse.ts'
import type {Config} from '../config/schema.ts'
import {fileTree} from '../source/file-tree.ts'
import {findRepository, git, isSparse, type Repository, records} from '../source/git.ts'
import {indexSource} from '../source/git-index.ts'
import {branchPoint, namedCommit} from '../source/history.ts'
import {joinPath} from '../source/paths.ts'
import {decode, type Source} from '../source/source.ts'
import {lastSynced} from '../source/sync-record.ts'
import {workingTreeSource} from '../source/working-tree.ts'
import {type Caches, cachesOf} from './cache.ts'
import type {LoadOptions} from './job.ts'
import {configName, type Job} from './job.ts'
import {type ImportModule, withPlugins} from './plugins.ts'

/** The folder that is linted as a whole, and the paths in it that the user asked about. */
export interface Project {
  root: string
  repository?: Repository
  /** Empty for everything. */
  only: string[]
}

export interface JobOptions extends Omit<LoadOptions, 'cache'> {
  staged?: boolean
  since?: string
  guardsChange?: boolean
  /** Lints this commit, in place of the files on disk. */
  commit?: string
  config?: Config
  configFile?: string
  /** Identifies the tool's build. Without it nothing is cached. */
  cacheKey?: string
  plugins?: boolean
  asked?: Job['asked']
  importModule?: ImportModule
  release?(project: Project, config: Config): Job['release']
  /** Takes the files as they are for the last commit, so that twins are those identical now. */
  assumeCommitted?: boolean
}

/** `path` as a repo path, or nothing when it lies outside `root`. */
export function repoPath(root: string, path: string): string | undefined {
  const parts = relative(root, path).split(sep)
  return parts[0] === '..' || isAbsolute(relative(root, path)) ? undefined : parts.join('/')
}

/** Whether a file exists, be it only in the index of a sparse checkout. */
function existenceCheck(repository?: Repository): (file: string) => boolean {
  if (!repository || !isSparse(repository)) return existsSync
  const skipped = records(git(repository.top, ['ls-files', '-t', '-z'])).filter((record) => record[0] === 'S')
  const files = new Set(skipped.map((record) => join(repository.top, record.slice(2))))
  return (file) => files.has(file) || existsSync(file)
}

/** The nearest folder with a config, else the outermost with a manifest, else the skill's own or `fallback`. */
function rootAround(folder: string, repository: Repository | undefined, fallback: string): string {
  const top = repository?.top
  const exists = existenceCheck(repository)
  const chain = [folder]
  for (let at = folder; at !== top && dirname(at) !== at; at = dirname(at)) chain.push(dirname(at))
  const manifests = Object.values(hosts).flatMap(({plugins = [], marketplace}) => [
    ...plugins.filter(({borrowed, recognises}) => !borrowed && !recognises).map(({manifest}) => manifest),
    ...(marketplace ? [marketplace.file] : []),
  ])
  const hasManifest = (at: string): boolean => manifests.some((name) => exists(join(at, name)))
  return (
    chain.find((at) => exists(join(at, configName))) ??
    (top ? chain.findLast(hasManifest) : chain.find(hasManifest)) ??
    (fallback === folder ? chain.find((at) => exists(join(at, 'SKILL.md'))) : undefined) ??
    fallback
  )
}

export function findProject(cwd: string, paths: string[] = []): Project {
  // Where letter case does not count, the native call also gives each name as it is spelt on disk.
  const here = realpathSync.native(cwd)
  const targets = (paths.length > 0 ? paths : ['.']).map((path) => {
    if (!existsSync(resolve(here, path))) throw new UsageError(`No such file or folder: ${path}`)
    return realpathSync.native(resolve(here, path))
  })
  const first = targets[0] as string
  const folder = statSync(first).isDirectory() ? first : dirname(first)
  const repository = findRepository(folder)
  const nearby =
    repoPath(here, folder) !== undefined &&
    (repository ? repoPath(repository.top, here) !== undefined : folder !== first || targets.length > 1)
  const root = rootAround(nearby && targets.length > 1 ? here : folder, repository, nearby ? here : folder)
  const only = targets.map((target) => {
    const path = repoPath(root, target)
    if (path === undefined) throw new UsageError(`${target} is outside ${root}. Lint one project at a time.`)
    return path
  })
  // A finding may be about a link itself, so a path that is one counts as it was typed too.
  const links = paths.filter((path) => lstatSync(resolve(here, path)).isSymbolicLink())
  const asked = [...only, ...links.flatMap((path) => repoPath(root, resolve(here, path)) || [])]
  return {root, repository: repository && {...repository, folder: root}, only: only.includes('') ? [] : asked}
}

/** What the index has where a link leads. Nothing for a link out of the repository, which git does not keep. */
function stagedTarget(repository: Repository, name: string): Buffer | Error | undefined {
  const index = indexSource({...repository, folder: repository.top})
  const {found, path} = fileTree(index).lookup(joinPath(repoPath(repository.top, repository.folder) ?? '', name))
  if (found === 'unknown') return undefined
  return found === 'file' ? index.read([path])[0] : new Error(`it is a link to ${path}, which is not staged`)
}

/** A file of our own. Under --staged one that is not in the index does not count, unless the user named it. */
function readOwnFile({root, repository}: Project, source: Source, name: string, named = false): string | undefined {
  const listed = source.entries.get(name)
  const path = resolve(root, name)
  if (!named && !listed && (source.view !== 'working-tree' || !existsSync(path))) return undefined
  try {
    let content = listed && listed.mode !== 'link' ? source.read([name])[0] : undefined
    if (repository && listed && source.view === 'index') content ??= stagedTarget(repository, name)
    if (content instanceof Error) throw content
    const text = decode(content ?? readFileSync(path))
    if (text === undefined) throw new Error('it is not UTF-8 text')
    return text
  } catch (error) {
    throw new UsageError(`Cannot read ${name}: ${messageOf(error)}.`)
  }
}

function openSource({root, repository}: Project, {staged, since, commit, assumeCommitted}: JobOptions): Source {
  if (!repository && (staged || since !== undefined)) {
    throw new UsageError(
      `${staged ? '--staged' : '--since'} needs git and a git repository, and ${root} is not in one.`,
    )
  }
  if (repository && commit !== undefined) {
    const base = branchPoint(repository, since ?? commit, [commit])
    return {...namedCommit(repository, commit), past: () => base}
  }
  const source = repository && staged ? indexSource(repository, since) : workingTreeSource(root, repository, since)
  if (assumeCommitted) source.past = () => source
  else if (repository) source.lastSynced = () => lastSynced(repository, source)
  return source
}

/** Outside git, they live in memory alone. */
export function projectCaches({root, repository}: Project, build: string): Caches {
  return cachesOf(root, build, repository && join(repository.gitFolder, 'fable-lint', 'cache'))
}

export async function prepareJob(project: Project, builtIn: Rule[], options: JobOptions): Promise<Job> {
  const {root, repository} = project
  const {cacheKey, parser} = options
  const source = openSource(project, options)
  const {configFile} = options
  const configPath = configFile === undefined ? configName : (repoPath(root, configFile) ?? configFile)
  const text = options.config ? undefined : readOwnFile(project, source, configPath, configFile !== undefined)
  const config = text === undefined ? (options.config ?? {}) : parseConfig(text, configPath)
  const withoutPlugins = !!config.plugins?.length && options.plugins === false
  const rules =
    config.plugins?.length && !withoutPlugins ? await withPlugins(builtIn, config, root, options.importModule) : builtIn
  // Nothing tells when a plugin's code, or what it imports, has changed. Its repo rules run every time anyway.
  const cacheable = rules.every((rule) => rule.scope === 'repo' || builtIn.includes(rule))
  const cache = cacheKey && repository && cacheable ? projectCaches(project, cacheKey) : undefined
  const accepted = readOwnFile(project, source, baselineName)
  const baseline = accepted === undefined ? undefined : parseBaseline(accepted)
  return {
    source,
    config,
    configPath,
    configText: text,
    rules,
    withoutPlugins,
    asked: options.asked,
    guardsChange: options.guardsChange || options.staged || options.since !== undefined,
    baseline,
    parser,
    cache,
    progress: options.progress,
    release: options.release?.(project, config),
  }
}
