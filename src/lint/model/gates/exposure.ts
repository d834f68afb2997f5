// What a host other than the gate's own can put in front of a model or a user.

import picomatch from 'picomatch'
import {hosts} from '../../../hosts/hosts.ts'
import {settingsPath} from '../../../shared/step-settings.ts'
import {matcher} from '../../config/globs.ts'
import {type PathWord, pathWords} from '../../facts/path-words.ts'
import {findTerms} from '../../facts/terms.ts'
import {folderOf, isInside, joinPath, nameOf, pathFrom} from '../../source/paths.ts'
import {isFile, placesThroughLinks} from '../copies/members.ts'
import {isScriptName} from '../installs/layout.ts'
import {componentPaths} from '../installs/manifest-files.ts'
import type {DataFile, Document, Gate, Install, Plugin, Repo, Skill} from '../model.ts'
import {basesOf, isShown} from '../pointers/graph.ts'
import {remembered} from '../reads.ts'
import {hasBinaryName, roughText} from '../unread.ts'
import {needsStub} from './gates.ts'
import {elevatePath, isOurScript, settingsFileOf} from './generated.ts'

export interface Exposed {
  path: string
  /** Where the bytes are not UTF-8, this still holds their ASCII words. */
  text: string
  /** `text`: shown whole. `output`: a script, which may print any part of itself. `hooks`: a file of hooks. */
  shown: 'text' | 'output' | 'hooks'
  skill?: Skill
  /** The words that lead to gated files. */
  routes: {word: PathWord; gated: string}[]
  holdsTerm: boolean
}

/** A file that has been reached, and not yet looked into. */
type Reached = Pick<Exposed, 'path' | 'shown' | 'skill'>

/** The file at a path, or those under it. */
function filesAt(repo: Repo, written: string): string[] {
  const {found, path} = repo.lookup(written)
  if (found === 'folder') return placesThroughLinks(repo, path).map((place) => joinPath(path, place))
  return found === 'file' ? [path] : []
}

/** What a host loads besides skills, Markdown commands, agents and hooks, as its profile says. */
function otherFilesOf(repo: Repo, {host, entry, folder, format, manifest, servers}: Install): string[] {
  const usual = (entry === 'project' && host !== 'unknown' ? hosts[host].project : format)?.alsoLoads ?? []
  const roots = [
    ...(format?.otherPaths ?? []).flatMap((key) => componentPaths(manifest?.json, folder, key)),
    ...servers.map(({path}) => path),
  ]
  const inUsualPlaces = usual.flatMap((glob) =>
    filesAt(repo, joinPath(folder, glob.split('/*')[0] as string)).filter(
      (path) => !glob.includes('*') || picomatch.isMatch(nameOf(path), nameOf(glob)),
    ),
  )
  return [...inUsualPlaces, ...roots.flatMap((root) => filesAt(repo, root))]
}

const filesOf = remembered((repo: Repo, {folder}: Plugin) =>
  [...repo.entries.keys()].filter((path) => isInside(path, folder)),
)

/** The files of the plugin that a word can mean, from the places where a model would try it. */
function filesMeant(repo: Repo, plugin: Plugin, from: Reached & {text: string}, {path, anchored}: PathWord): string[] {
  const home = from.skill?.folder
  const origin = {path: from.path, skillFolder: home, pluginFolder: plugin.folder, projects: [], installs: []}
  // A bare name at the plugin's root, such as README.md, more likely means the user's own. So does one at the repo's top.
  const isNear = (base: string): boolean => base === home || base === folderOf(from.path)
  const isTried = (base: string): boolean => (base === plugin.folder ? anchored || path.includes('/') : base !== '')
  const bases = new Set(basesOf(repo, origin, {path: '', form: 'code'}).filter((base) => isNear(base) || isTried(base)))
  const isPattern = /[*?]/.test(path)
  return [...bases].flatMap((base) => {
    const full = joinPath(base, path)
    const stem = isPattern ? folderOf(full.split(/[*?]/)[0] as string) : full
    const inSkill = plugin.skills.some(({folder}) => stem !== folder && isInside(stem, folder))
    if (isPattern) {
      const namesPart = !path.includes('/') && /^[\w-]{3}/.test(path) && base === home
      if (namesPart)
        return filesOf(repo, plugin).filter((file) => isInside(file, base) && picomatch.isMatch(nameOf(file), path))
      // A pattern that opens with its wildcard, such as `*.md` or `<name>`, is about the user's files.
      if (!(anchored || (inSkill && /^[^*?]+\//.test(path)))) return []
      const matches = picomatch([full, `${full}/**`], {dot: true, nocase: true})
      // Only what lies under the fixed start of the pattern can match it.
      const start = stem.toLowerCase()
      return filesOf(repo, plugin).filter(
        (file) => (/[[{(\\!]/.test(stem) || file.toLowerCase().startsWith(start)) && matches(file),
      )
    }
    const target = repo.lookup(full)
    // A document or a module is often named without its ending.
    const withEnding = (): string[] =>
      repo.list(folderOf(full)).filter((name) => name.replace(/\.\w+$/, '') === nameOf(full))
    if (target.found === 'nothing')
      return path.includes('/') ? withEnding().map((name) => joinPath(folderOf(full), name)) : []
    if (repo.entries.has(target.path)) return [target.path]
    // The folder of a skill or of the plugin, named alone, is where things are run from.
    return inSkill || (anchored && /\w/.test(path) && target.path !== plugin.folder && !/skills$/.test(target.path))
      ? filesAt(repo, target.path)
      : []
  })
}

function startingPoints(repo: Repo, plugin: Plugin, gate: Gate): Reached[] {
  const foreign = plugin.installs.filter(({host}) => host !== gate.host)
  const readElsewhere = new Set(
    foreign.flatMap(({manifest, hooks}) => [manifest?.path, ...hooks.map(({path}) => path)]),
  )
  const isForeign = ({host, path}: DataFile): boolean => host !== gate.host || readElsewhere.has(path)
  // Where the other hosts have skills of their own, they never see those of the gate's host.
  const isKeptApart = ({installs}: Skill): boolean =>
    foreign.length > 0 &&
    !installs.some((item) => foreign.includes(item)) &&
    installs.every(({host}) => host === gate.host)
  const marketplaces = repo.marketplaces.filter(({entries}) => entries.some(({folder}) => folder === plugin.folder))
  // Only our script reads these, unless something else leads there.
  const settings = new Set(plugin.skills.map((skill) => settingsFileOf(repo, skill)))
  const usualHooks = joinPath(plugin.folder, 'hooks/hooks.json')
  return [
    ...plugin.documents
      .filter((document) => ['skill', 'reference', 'agent', 'command', 'asset'].includes(document.kind))
      .filter(
        (document) => document.gate?.host !== gate.host && !settings.has(document.path) && isShown(repo, document),
      )
      .filter(({skill}) => !skill || !isKeptApart(skill))
      .map(({path, skill}) => ({path, skill, shown: 'text' as const})),
    ...[...plugin.manifests, ...marketplaces].filter(isForeign).map(({path}) => ({path, shown: 'text' as const})),
    ...plugin.hookFiles
      .filter((file) => file.path === usualHooks || isForeign(file))
      .map(({path}) => ({path, shown: 'hooks' as const})),
    ...foreign
      .flatMap((install) => otherFilesOf(repo, install))
      .filter((path) => repo.documents.get(path)?.gate?.host !== gate.host)
      .map((path) => ({path, shown: 'text' as const})),
  ]
}

/** A bare file name, or a path that ends in the one from its skill, is enough for a model to find a file. */
function isNamedBy({path: word}: PathWord, {skill, path}: Document): boolean {
  const [written, local] = [word.toLowerCase(), pathFrom(skill?.folder ?? '', path).toLowerCase()]
  const stem = nameOf(local).replace(/\.\w+$/, '')
  const isDistinctStem = written === stem && /[-_]/.test(stem)
  return (
    [nameOf(local), local].includes(written) || isDistinctStem || (local.includes('/') && written.endsWith(`/${local}`))
  )
}

/** The words that lead from a file to others, each with the files that it can mean. */
function leadsOf(
  repo: Repo,
  plugin: Plugin,
  from: Reached & {text: string},
  gated: Document[],
): [PathWord, string[]][] {
  const document = repo.documents.get(from.path)
  const own = gated.filter(({skill}) => skill === from.skill || !from.skill)
  // The paths in a manifest say where the components are. They are not read out.
  const isManifest =
    document?.kind === 'data' && [...plugin.manifests, ...repo.marketplaces].some(({path}) => path === from.path)
  const leads = pathWords(from.text).map((word): [PathWord, string[]] => {
    const meant = isManifest ? [] : filesMeant(repo, plugin, from, word)
    const namesake = own.find((item) => isNamedBy(word, item))
    const isOtherFile = meant.length > 0 && word.path.startsWith('../')
    return [word, namesake && !isOtherFile ? [namesake.path] : meant]
  })
  const wordAt = (path: string, start: number, length: number): PathWord => ({
    path,
    anchored: true,
    start,
    end: start + length,
  })
  // The parsers know what no pattern does: where a link leads however it is written, and what a hook or a server starts.
  for (const {reference, target} of document ? repo.edges(document) : []) {
    if (target.found !== 'file' || !['link', 'hook', 'server'].includes(reference.form)) continue
    if (reference.form === 'link' && !gated.some(({path}) => path === target.path)) continue
    leads.push([wordAt(reference.path, reference.start, reference.end - reference.start), [target.path]])
  }
  for (const {path} of own.filter((item) => item.path.includes(' '))) {
    const parts = from.text.split(nameOf(path)).slice(0, -1)
    let start = 0
    for (const {length} of nameOf(path).includes(' ') ? parts : []) {
      leads.push([wordAt(nameOf(path), start + length, nameOf(path).length), [path]])
      start += length + nameOf(path).length
    }
  }
  if (from.path.endsWith('.py')) {
    for (const {index, 0: statement} of from.text.matchAll(pythonImport)) {
      const modules = statement
        .split(/[^\w.]+/)
        .map((name) => joinPath(folderOf(from.path), name.replace(/^\.+/, '').replaceAll('.', '/')))
      const own = modules.filter((module) => module !== folderOf(from.path))
      leads.push([wordAt(statement, index, 0), own.flatMap((module) => [`${module}.py`, module])])
    }
  }
  return leads.sort(([a], [b]) => a.start - b.start)
}

const pythonImport = /^[ \t]*(?:from|import) .*/gm

/** What one file holds and leads to. It is plain JSON, so that it can be kept while the file stays as it is. */
function lookInto(
  repo: Repo,
  plugin: Plugin,
  gate: Gate,
  from: Reached,
): Pick<Exposed, 'routes' | 'holdsTerm'> & {leads: string[]} {
  const text = roughText(repo, from.path)
  const isGated = (document?: Document): boolean => document?.gate?.host === gate.host && needsStub(repo, document)
  const gated = plugin.documents.filter(isGated)
  const [routes, leads]: [Exposed['routes'], Set<string>] = [[], new Set()]
  for (const [word, meant] of leadsOf(repo, plugin, {...from, text}, gated)) {
    for (const path of meant.flatMap((written) => filesAt(repo, written))) {
      if (isGated(repo.documents.get(path))) routes.push({word, gated: path})
      else leads.add(path)
    }
  }
  return {routes, leads: [...leads], holdsTerm: findTerms(text, gate.terms).length > 0}
}

function walk(repo: Repo, plugin: Plugin, gate: Gate): Exposed[] {
  const ignored = matcher(repo.config.ignore)
  const manifests = new Set([...plugin.manifests, ...repo.marketplaces].map(({path}) => path))
  const reached = new Map<string, Reached>()
  function add(item: Reached): void {
    const {path} = item
    // Beside a skill at the root, the linter's own files would count as the skill's.
    if (reached.has(path) || path === repo.configPath || /^fable-lint\./.test(path)) return
    if (hasBinaryName(path) || ignored(path) || gate.allows(path)) return
    if (repo.documents.get(path)?.kind === 'template' || !isFile(repo.entries.get(path)) || isOurScript(repo, path))
      return
    reached.set(path, item)
  }
  for (const item of startingPoints(repo, plugin, gate)) add({...item, path: repo.lookup(item.path).path})

  const exposed: Exposed[] = []
  // The loop also visits what it adds.
  for (const from of reached.values()) {
    const name = `exposed ${plugin.gates.indexOf(gate)} ${from.skill?.folder} ${from.path}`
    const {leads, ...held} = repo.keep({name, plugin, paths: [from.path]}, () => lookInto(repo, plugin, gate, from))
    exposed.push({
      ...from,
      ...held,
      get text() {
        return roughText(repo, from.path)
      },
    })
    // Our script reads its settings only once the gate is open, and is taken to do so after an edit too.
    const isSettings = (path: string): boolean => from.path.endsWith(elevatePath) && path.endsWith(settingsPath)
    for (const path of leads.filter((lead) => !reached.has(lead) && !manifests.has(lead) && !isSettings(lead))) {
      const document = repo.documents.get(path)
      const isScript = document ? document.kind === 'script' : isScriptName(path, repo.entries.get(path)?.mode)
      add({path, skill: document?.skill ?? from.skill, shown: isScript ? 'output' : 'text'})
    }
  }
  return exposed
}

/** Every file that the other hosts load, or that what they load leads to. */
export const exposedFiles = remembered(walk)
