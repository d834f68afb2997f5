import {findNodeAtLocation, parseTree} from 'jsonc-parser'
import {matcher} from '../config/globs.ts'
import type {Config} from '../config/schema.ts'
import type {Facts} from '../facts/facts.ts'
import {isMarkdown, type Setting} from '../facts/setting.ts'
import {type FileTree, fileTree} from '../source/file-tree.ts'
import {owner} from '../source/paths.ts'
import {locator} from '../source/positions.ts'
import {decode, maxCopyBytes, readBytes, type Source} from '../source/source.ts'
import {LoadedDocument} from './document.ts'
import {applyGates} from './gates/gates.ts'
import {pluginInstalls, type ReadManifest} from './installs/entry-points.ts'
import {offerEverywhere} from './installs/everywhere.ts'
import {byteLimits, layOut, type Member, newPlugin, targetsOf} from './installs/layout.ts'
import {type ManifestPlace, manifestPlace} from './installs/manifest-files.ts'
import {discoverSkills} from './installs/skill-discovery.ts'
import type {Document, Install, Model, Plugin} from './model.ts'
import {edgeFinder} from './pointers/graph.ts'
import {note, type ReadKind} from './reads.ts'
import {isFixture} from './roles.ts'

/** Asks about each path once, and notes each time that it is asked. */
function memoize<Value>(kind: ReadKind, compute: (path: string) => Value): (path: string) => Value {
  const known = new Map<string, Value>()
  return (path) => {
    note(kind, path)
    const found = known.get(path)
    if (found !== undefined || known.has(path)) return found as Value
    const value = compute(path)
    known.set(path, value)
    return value
  }
}

export type Load = (settings: Setting[]) => Promise<Facts[]>

/** How the files are sorted into skills and plugins. It holds whichever commit they are compared with. */
export interface Layout
  extends Pick<
    Model,
    'config' | 'configPath' | 'documents' | 'installs' | 'plugins' | 'skills' | 'marketplaces' | 'edges'
  > {
  /** The documents that count only because a text leads to them, each with the file that does. */
  reached: string[]
  tree: FileTree
  texts: Pick<Model, 'bytes' | 'wholeBytes' | 'text' | 'locate'>
}

interface Reader {
  documents: Map<string, Document>
  read(members: Member[]): Promise<Document[]>
}

function reader(config: Config, load: Load): Reader {
  const documents = new Map<string, Document>()
  const shared = new Map<Install[], Omit<Setting, 'path' | 'kind'>>()
  function settingOf({path, kind, skill, installs}: Member): Setting {
    if (!shared.has(installs)) {
      const targets = targetsOf(installs, config)
      const inPlugin = installs.some(({entry}) => entry === 'plugin')
      const agentPlugins = installs.some(({manifest}) => manifest?.host === 'agent-plugins')
      shared.set(installs, {inPlugin, agentPlugins, byteLimits: byteLimits(installs, targets.hosts), ...targets})
    }
    return {path, kind, ...(shared.get(installs) as Omit<Setting, 'path' | 'kind'>), skillName: skill?.name}
  }
  async function read(members: Member[]): Promise<Document[]> {
    const settings = members.map(settingOf)
    return (await load(settings)).map((facts, index) => {
      const member = members[index] as Member
      const {plugin, skill, kind, path, installs} = member
      const document = new LoadedDocument(settings[index] as Setting, member, facts)
      documents.set(path, document)
      plugin.documents.push(document)
      skill?.documents.push(document)
      if (skill && kind === 'skill') skill.main = document
      if (kind === 'agent' || kind === 'command') for (const install of installs) install[`${kind}s`].push(document)
      return document
    })
  }
  return {documents, read}
}

/** Manifests come first: they say which hosts the other files are for. */
async function readManifests(
  tree: FileTree,
  paths: string[],
  config: Config,
  {read, documents}: Reader,
): Promise<ReadManifest[]> {
  const nobody = newPlugin('', [], config)
  const places = paths
    .map(manifestPlace)
    .filter((place): place is ManifestPlace => !!place && !isFixture(place.folder))
    .filter(({path, format}) => tree.lookup(path).found === 'file' && !(format?.recognises && tree.links.has(path)))
    .map((place) => ({...place, path: tree.lookup(place.path).path}))
  const files = [...new Set(places.map(({path}) => path))]
  await read(files.map((path) => ({path, kind: 'data', plugin: nobody, installs: nobody.installs})))
  return places.map((place) => ({...place, json: documents.get(place.path)?.facts.json}))
}

/** Markdown outside the skills counts once a skill names it by a path that cannot mean the user's own project. */
function reachedFrom(fresh: Document[], edges: Model['edges'], plugins: Map<string, Plugin>): Member[] {
  const reached = new Map<string, Member>()
  for (const from of fresh) {
    if (from.kind === 'other' || !isMarkdown(from.path)) continue
    const isRootSkill = from.skill?.folder === ''
    const isExplicit = ({base, path}: Document['facts']['references'][number]): boolean =>
      base === 'plugin' || path.startsWith('../') || (isRootSkill && path.includes('/'))
    if (!from.facts.references.some(isExplicit)) continue
    for (const {reference, target} of edges(from)) {
      const {path} = target
      if (!isExplicit(reference) || reference.sample || target.found !== 'file' || !isMarkdown(path)) continue
      if (owner(plugins, path) !== from.plugin) continue
      reached.set(path, {
        path,
        from: from.path,
        kind: 'reference',
        plugin: from.plugin,
        installs: from.installs,
        skill: isRootSkill ? from.skill : undefined,
      })
    }
  }
  return [...reached.values()]
}

function fillInDataFiles(installs: Install[], plugins: Map<string, Plugin>, documents: Map<string, Document>): void {
  for (const {hooks, servers, folder} of installs) {
    for (const file of [...hooks, ...servers]) file.json = documents.get(file.path)?.facts.json
    const {hookFiles} = plugins.get(folder) as Plugin
    hookFiles.push(...hooks.filter(({path}) => !hookFiles.some((file) => file.path === path)))
  }
}

function textReaders(source: Source): Layout['texts'] {
  const bytes = memoize('file', (path) => readBytes(source, path))
  const text = memoize('file', (path) => (bytes(path) ? decode(bytes(path) as Buffer) : undefined))
  const json = memoize('file', (path) => ({
    tree: parseTree(text(path) ?? '', [], {allowTrailingComma: true}),
    position: locator(text(path) ?? ''),
  }))
  const locate: Model['locate'] = (file, keys) => {
    const {tree, position} = json(file)
    const node = tree && findNodeAtLocation(tree, [...keys])
    return node || keys.length === 0 ? {file, ...position(node?.offset ?? 0)} : locate(file, keys.slice(0, -1))
  }
  return {bytes, wholeBytes: (path) => bytes(path) ?? readBytes(source, path, maxCopyBytes), text, locate}
}

export async function buildLayout(
  source: Source,
  config: Config,
  configPath: string,
  load: Load,
  everyHost = false,
): Promise<Layout> {
  const {lookup, list, links} = fileTree(source)
  const tree = {lookup: memoize('lookup', lookup), list: memoize('list', list), links}
  const ignored = matcher(config.ignore)
  const paths = [...source.entries.keys()].filter((path) => !ignored(path) && !/(?:^|\/)node_modules\//.test(path))
  const files = reader(config, load)
  const {documents, read} = files
  const texts = textReaders(source)

  const {
    installs: ofPlugins,
    marketplaces,
    manifests,
  } = pluginInstalls(await readManifests(tree, paths, config, files), tree, config)
  const discovery = discoverSkills(tree, paths, ofPlugins, config)
  if (everyHost) offerEverywhere(discovery, config.hosts ?? [])
  for (const path of discovery.holders.keys()) if (ignored(path)) discovery.holders.delete(path)
  const {plugins, members} = layOut({source, tree, config, paths}, discovery, manifests)
  const edges = edgeFinder(tree, texts.locate, () => [...plugins.values()])
  const unread = (all: Member[]): Member[] => all.filter(({path}) => !documents.has(path) && !ignored(path))
  let fresh = await read(unread(members))
  const reached: string[] = []
  while (fresh.length > 0) {
    const found = unread(reachedFrom(fresh, edges, plugins))
    reached.push(...found.map(({path, from}) => `${path}\0${from}`))
    fresh = await read(found)
  }
  fillInDataFiles(discovery.installs, plugins, documents)

  const all = [...plugins.values()]
  applyGates(all, config, {documents, edges})
  const skills = all.flatMap((plugin) => plugin.skills)
  return {
    reached,
    tree,
    texts,
    config,
    configPath,
    documents,
    installs: discovery.installs,
    plugins: all,
    skills,
    marketplaces,
    edges,
  }
}
