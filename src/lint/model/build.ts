import {findNodeAtLocation, parseTree} from 'jsonc-parser'
import type {Report} from '../../rule.ts'
import {matcher} from '../config/globs.ts'
import type {Config} from '../config/schema.ts'
import {isMarkdown, type Setting} from '../facts/facts.ts'
import type {Load} from '../facts/load.ts'
import {locator} from '../facts/positions.ts'
import {type FileTree, fileTree} from '../source/file-tree.ts'
import {owner} from '../source/paths.ts'
import {decode, maxCopyBytes, readBytes, type Source} from '../source/source.ts'
import {findCopyGroups} from './copies.ts'
import {pluginInstalls, type ReadManifest} from './entry-points.ts'
import {offerEverywhere} from './everywhere.ts'
import {applyGates} from './gates.ts'
import {edgeFinder} from './graph.ts'
import {byteLimits, layOut, type Member, newPlugin, targetsOf} from './layout.ts'
import {type ManifestPlace, manifestPlace} from './manifest-files.ts'
import type {Document, Install, Model, Plugin} from './model.ts'
import {discoverSkills, isFixture} from './skill-discovery.ts'

function memoize<Value>(compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>()
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key) as Value
}

/** Reads files into documents, and keeps the findings of the file rules on them. */
interface Reader {
  documents: Map<string, Document>
  /** By rule name. */
  reports: Map<string, Report[]>
  read(members: Member[]): Promise<Document[]>
}

function reader(tree: FileTree, config: Config, load: Load): Reader {
  const documents = new Map<string, Document>()
  const reports = new Map<string, Report[]>()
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
    return (await load(settings)).map((extract, index) => {
      const {plugin, skill, kind, path, installs} = members[index] as Member
      const document: Document = Object.assign(settings[index] as Setting, {
        facts: extract.facts,
        plugin,
        skill,
        installs,
      })
      documents.set(path, document)
      plugin.documents.push(document)
      skill?.documents.push(document)
      if (skill && kind === 'skill') skill.main = document
      if (kind === 'agent' || kind === 'command') for (const install of installs) install[`${kind}s`].push(document)
      // What a dead link holds is the path of its target, not text.
      if (tree.links.has(path)) return document
      for (const [rule, found] of Object.entries(extract.reports)) {
        if (!reports.has(rule)) reports.set(rule, [])
        for (const report of found) reports.get(rule)?.push(report)
      }
      return document
    })
  }
  return {documents, reports, read}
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

function textReaders(source: Source): Pick<Model, 'bytes' | 'wholeBytes' | 'text' | 'locate'> {
  const bytes = memoize((path) => readBytes(source, path))
  const text = memoize((path) => (bytes(path) ? decode(bytes(path) as Buffer) : undefined))
  const json = memoize((path) => ({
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

export async function buildModel(
  source: Source,
  config: Config,
  configPath: string,
  load: Load,
  everyHost = false,
): Promise<{model: Model; reports: Reader['reports']}> {
  const tree = fileTree(source)
  const ignored = matcher(config.ignore)
  const paths = [...source.entries.keys()].filter((path) => !ignored(path) && !/(?:^|\/)node_modules\//.test(path))
  const files = reader(tree, config, load)
  const {documents, reports, read} = files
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
  const unread = (list: Member[]): Member[] => list.filter(({path}) => !documents.has(path) && !ignored(path))
  let fresh = await read(unread(members))
  while (fresh.length > 0) fresh = await read(unread(reachedFrom(fresh, edges, plugins)))
  fillInDataFiles(discovery.installs, plugins, documents)

  const known = {
    ...tree,
    ...texts,
    config,
    configPath,
    entries: source.entries,
    sparse: source.sparse,
    documents,
    installs: discovery.installs,
    plugins: [...plugins.values()],
    skills: [...plugins.values()].flatMap(({skills}) => skills),
    marketplaces,
    edges,
    past: source.past,
    isUntracked: source.isUntracked ?? (() => false),
    lastSynced: source.lastSynced?.() ?? source.past(),
  }
  applyGates(known.plugins, config, known)
  return {model: Object.freeze({...known, copyGroups: findCopyGroups(known, known.lastSynced)}), reports}
}
