// Sorts the files of a repo into plugins and skills, and says of each which installs hold it.

import {type HostId, hostIds} from '../../../hosts/hosts.ts'
import type {ComponentKind} from '../../../hosts/profile.ts'
import {once} from '../../../shared/once.ts'
import {matcher} from '../../config/globs.ts'
import type {Config} from '../../config/schema.ts'
import {isMarkdown, type Kind} from '../../facts/setting.ts'
import type {FileTree} from '../../source/file-tree.ts'
import {folderOf, isInside, nameOf, owner, pathFrom} from '../../source/paths.ts'
import type {Source} from '../../source/source.ts'
import type {DataFile, Install, Plugin, Skill} from '../model.ts'
import {isFixture, isNamedAs} from '../roles.ts'
import type {Discovery} from './skill-discovery.ts'

/** A file to be read, and what it belongs to. */
export interface Member {
  path: string
  kind: Kind
  plugin: Plugin
  skill?: Skill
  installs: Install[]
  /** The document that leads to it, where only that makes it count. */
  from?: string
}

const scriptName =
  /\.(?:sh|bash|zsh|ps1|cmd|bat|py|rb|pl|php|lua|go|rs|swift|[cm]?[jt]s)$|(?:^|\/)(?:scripts|bin)\/[^.]+$/
const templateName =
  /(?:^|[._-])config\b[\w.-]{0,40}\b(?:example|template|sample)(?:\.ya?ml|\.toml)?$|^(?:example|sample)[._-]config\.ya?ml$/i
/** A mode says little about a file with an extension: archives and some file systems make everything executable. */
export function isScriptName(path: string, mode?: string): boolean {
  return scriptName.test(path) || (mode === 'executable' && !nameOf(path).includes('.'))
}

/** The hosts that a file is judged for. The config's list has the last word on which of them count. */
export function targetsOf(installs: Install[], config: Config): {hosts: HostId[]; hostsDeclared: boolean} {
  const declared = installs.filter(({likely}) => !likely)
  const counted = declared.length > 0 ? declared : installs
  const holding = hostIds.filter((id) => counted.some(({host}) => host === id))
  return {
    hosts: config.hosts ? holding.filter((id) => config.hosts?.includes(id)) : holding,
    hostsDeclared: declared.length > 0,
  }
}

export function newPlugin(folder: string, installs: Install[], config: Config, manifests: DataFile[] = []): Plugin {
  return {
    folder,
    installs,
    inPlugin: installs.some(({entry}) => entry === 'plugin'),
    ...targetsOf(installs, config),
    agentPlugins: manifests.some(({host}) => host === 'agent-plugins'),
    manifests,
    hookFiles: [],
    skills: [],
    documents: [],
    gates: [],
  }
}

interface Ground {
  source: Source
  tree: FileTree
  config: Config
  paths: string[]
  /** By folder. */
  plugins: Map<string, Plugin>
  /** Takes the files that belong to no plugin. */
  loose(): Plugin
  skills: Map<string, Skill>
  members: Map<string, Member>
}

function addSkills({source, tree, plugins, loose, skills, members}: Ground, holders: Discovery['holders']): void {
  for (const [path, installs] of [...holders].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const folder = folderOf(path)
    const plugin = (installs[0] ? plugins.get(installs[0].folder) : owner(plugins, path)) ?? loose()
    const target = tree.lookup(path)
    const main = target.found === 'file' && !members.has(target.path) ? target.path : path
    const skill = {
      folder,
      name: nameOf(folder) || source.name,
      path,
      plugin,
      installs,
      documents: [],
    } as unknown as Skill
    skills.set(folder, skill)
    plugin.skills.push(skill)
    for (const install of installs) install.skills.push(skill)
    members.set(main, {path: main, kind: 'skill', plugin, skill, installs})
  }
}

function templateTest({configKeys}: Config): (path: string) => boolean {
  return configKeys?.documentedIn ? matcher(configKeys.documentedIn) : (path) => templateName.test(nameOf(path))
}

/** A skill at the root shares its folder with the repo's own files, so only the usual folders of a skill are its own. */
function isRootSkillFile(path: string): boolean {
  return (
    /^(?:[^./][^/]*$|(?:references?|scripts|assets|templates|resources|agents)\/)/.test(path) &&
    !isFixture(folderOf(path))
  )
}

function addSkillFiles({source, tree, config, paths, skills, members}: Ground): void {
  const isTemplate = templateTest(config)
  function add(path: string, skill: Skill): void {
    if (members.has(path) || tree.links.has(path) || source.entries.get(path)?.mode === 'submodule') return
    const plain = isScriptName(path, source.entries.get(path)?.mode) ? 'script' : 'asset'
    const kind = isTemplate(path) ? 'template' : isMarkdown(path) ? 'reference' : plain
    members.set(path, {path, kind, plugin: skill.plugin, skill, installs: skill.installs})
  }
  for (const path of paths) {
    const skill = owner(skills, path)
    if (skill && (skill.folder !== '' || isRootSkillFile(path))) add(path, skill)
  }
  // What a skill links to is part of it, wherever the real file lies.
  for (const link of tree.links.keys()) {
    const skill = owner(skills, link)
    const target = tree.lookup(link)
    if (!skill || (skill.folder === '' && !isRootSkillFile(link)) || isInside(link, target.path)) continue
    if (target.found === 'file' || target.found === 'folder')
      for (const path of paths) if (isInside(path, target.path)) add(path, skill)
  }
}

function filesUnder(tree: FileTree, root: string): string[] {
  const {found, path} = tree.lookup(root)
  if (found !== 'folder') return found === 'file' ? [path] : []
  return tree.list(path).flatMap((name) => {
    const child = path ? `${path}/${name}` : name
    return tree.links.has(child) && tree.lookup(child).found === 'folder' ? [] : filesUnder(tree, child)
  })
}

function componentFiles(
  tree: FileTree,
  under: (root: string) => string[],
  {roots, format}: Install,
  component: ComponentKind,
): string[] {
  const {flat, skips} = format?.components[component] ?? {}
  return roots[component].flatMap((root) =>
    under(root).filter(
      (path) => !skips?.test(nameOf(path)) && (!flat || [path, folderOf(path)].includes(tree.lookup(root).path)),
    ),
  )
}

/** Agents, commands, hooks and servers. A root skill's claim to such a file yields to a host's. */
function addComponents({tree, plugins, members, config}: Ground, installs: Install[]): void {
  const ignored = matcher(config.ignore)
  const under = once((root: string) => filesUnder(tree, root))
  const kinds = {agents: 'agent', commands: 'command', hooks: 'data', servers: 'data'} as const
  for (const install of installs) {
    const plugin = plugins.get(install.folder) as Plugin
    for (const [component, kind] of Object.entries(kinds) as [keyof typeof kinds, Kind][]) {
      for (const path of componentFiles(tree, under, install, component)) {
        const known = members.get(path)
        const isLoaded =
          kind === 'data'
            ? install.roots[component].some((root) => tree.lookup(root).path === path)
            : known?.kind === kind || (isMarkdown(path) && !isNamedAs('note', path))
        if (!isLoaded || ignored(path) || known?.kind === 'skill' || known?.skill?.folder) continue
        const holders = known && !known.skill ? known.installs : []
        if (!holders.includes(install)) members.set(path, {path, kind, plugin, installs: [...holders, install]})
        if (component === 'hooks' || component === 'servers')
          install[component].push({path, host: install.host, json: undefined})
      }
    }
  }
}

function pathsInConfig(config: Config): string[] {
  const groups = config.parity?.filter(({block}) => block) ?? []
  const blocks = groups.flatMap(({files = [], source}) => (source ? [...files, source] : files))
  return [...blocks, ...(config.banned?.flatMap(({files = []}) => files) ?? [])].filter((glob) => !glob.startsWith('!'))
}

/** A plugin's templates and scripts, and the files that only the config names. */
function addOtherFiles({tree, config, paths, plugins, loose, members}: Ground): void {
  const [isTemplate, isNamed] = [templateTest(config), matcher(pathsInConfig(config))]
  for (const path of paths) {
    if (members.has(path) || tree.links.has(path)) continue
    const plugin = owner(plugins, path)
    const local = pathFrom(plugin?.folder ?? '', path)
    const isNearTop = !!config.configKeys?.documentedIn || /^(?:\.[^/]+\/|config\/)?[^/]+$/.test(local)
    let kind: Kind | undefined
    if (isNearTop && isTemplate(path)) kind = 'template'
    else if (plugin?.inPlugin && /^(?:hooks|scripts|bin)\//.test(local) && !/\.(?:json|md)$/.test(path)) kind = 'script'
    else if (isNamed(path)) kind = 'other'
    if (kind) members.set(path, {path, kind, plugin: plugin ?? loose(), installs: plugin?.installs ?? []})
  }
}

export function layOut(
  start: Pick<Ground, 'source' | 'tree' | 'config' | 'paths'>,
  {installs, holders}: Discovery,
  manifests: Map<string, DataFile[]>,
): {plugins: Map<string, Plugin>; members: Member[]} {
  const byFolder = new Map<string, Install[]>()
  for (const install of installs) byFolder.set(install.folder, [...(byFolder.get(install.folder) ?? []), install])
  const plugins = new Map(
    [...byFolder].map(([folder, own]) => [folder, newPlugin(folder, own, start.config, manifests.get(folder))]),
  )
  function loose(): Plugin {
    if (!plugins.has('')) plugins.set('', newPlugin('', [], start.config))
    return plugins.get('') as Plugin
  }
  const ground: Ground = {...start, plugins, loose, skills: new Map(), members: new Map()}
  addSkills(ground, holders)
  addSkillFiles(ground)
  addComponents(ground, installs)
  addOtherFiles(ground)
  return {plugins, members: [...ground.members.values()]}
}

/** The most bytes of a SKILL.md that each host passes on, where an install has such a limit. */
export function byteLimits(installs: Install[], targets: HostId[]): Partial<Record<HostId, number>> {
  const limited = installs.filter(({host, format}) => format?.skillBytes && targets.includes(host as HostId))
  return Object.fromEntries(limited.map(({host, format}) => [host, format?.skillBytes]))
}
