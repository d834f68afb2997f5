import type {HostId} from '../../hosts/hosts.ts'
import type {ComponentKind, Depth, PluginFormat} from '../../hosts/profile.ts'
import type {Keys} from '../../shared/json.ts'
import type {Accepted} from '../config/baseline-file.ts'
import type {Config} from '../config/schema.ts'
import type {Block} from '../facts/blocks.ts'
import type {Suppression} from '../facts/directives.ts'
import type {Facts} from '../facts/facts.ts'
import type {Reference} from '../facts/references.ts'
import type {Setting} from '../facts/setting.ts'
import type {FileTree, Lookup} from '../source/file-tree.ts'
import type {Position} from '../source/positions.ts'
import type {Entry, Source} from '../source/source.ts'
import type {Role} from './roles.ts'

/** What one host gets from one entry point. A file is judged for the installs that hold it. */
export interface Install {
  host: HostId | 'unknown'
  /** `plugin`: a manifest or a marketplace's entry. `project`: a folder such as `.claude`. `alone`: each skill by itself. */
  entry: 'plugin' | 'project' | 'alone'
  /** The folder that a plugin is copied from, or the project's dot folder. */
  folder: string
  /** Nothing in the repo names this host: it is only a likely one. */
  likely?: boolean
  /** The plugin's name. */
  name?: string
  format?: PluginFormat
  manifest?: DataFile
  listing?: {marketplace: Marketplace; index: number; json: Record<string, unknown>}
  depth: Depth
  /** Where the host looks for each kind of component, whether or not anything is there. */
  roots: Record<ComponentKind, string[]>
  skills: Skill[]
  /** The links, to a SKILL.md or to a skill's folder, through which the host would reach a skill. */
  links: string[]
  agents: Document[]
  commands: Document[]
  hooks: DataFile[]
  servers: DataFile[]
}

export interface Document extends Setting {
  facts: Facts
  role: Role
  plugin: Plugin
  skill?: Skill
  installs: Install[]
  /** The gate that this file lies behind. */
  gate?: Gate
}

export interface Skill {
  folder: string
  /** The folder's name. */
  name: string
  /** Where the host looks for SKILL.md. `main.path` differs when that is a link. */
  path: string
  main: Document
  documents: Document[]
  plugin: Plugin
  /** Empty for a skill that the repo does not ship, such as a translation under docs/. */
  installs: Install[]
}

/** A plugin manifest, a marketplace, a hooks file or a server config. `json` is undefined when it does not parse. */
export interface DataFile {
  path: string
  host: HostId | 'agent-plugins' | 'unknown'
  json: unknown
}

export interface Marketplace extends DataFile {
  host: HostId
  folder: string
  /** `folder` is set for a plugin that lies in this repo. */
  entries: {index: number; json: Record<string, unknown>; source?: string; folder?: string}[]
}

/** A plugin, or skills that belong to none: those of one host folder such as `.claude`, or all the loose ones. */
export interface Plugin extends Pick<Setting, 'hosts' | 'hostsDeclared' | 'inPlugin' | 'agentPlugins'> {
  folder: string
  installs: Install[]
  manifests: DataFile[]
  hookFiles: DataFile[]
  skills: Skill[]
  documents: Document[]
  gates: Gate[]
}

export interface Gate {
  host: HostId
  terms: string[]
  /** The gated paths, where they follow from stubs and titles and not from the config. */
  inferred?: string[]
  allows(path: string): boolean
  /** Whether a file at this path would be gated, present or not. */
  covers(skill: Skill, path: string): boolean
}

/** One pointer of the load graph: in Markdown, a manifest, a hook or a server's config. */
export interface Edge {
  from: Document
  reference: Reference
  target: Lookup
  /** The installs for which the pointer leads to this target. */
  installs: Install[]
  /** The host looks for it in the user's project, so nothing in this repo is its target. */
  inUsersProject?: true
  /** Set where the pointer is a stub. */
  gate?: Gate
}

export interface Copy {
  path: string
  /** Equal for equal content and, for a file in a declared or gated group, equal mode. */
  variant: string
  /** Differs from the last commit or, where `sync` has run since, from what that left. */
  edited: boolean
  /** Whether the last commit had this copy. `none`: there is no commit to ask. */
  history: 'established' | 'new' | 'none'
  /** Holds white space at most. Known only in a group that has drifted. */
  empty?: boolean
  block?: Block
  /** What follows the frontmatter, where only that is compared. `line` counts the lines above it. */
  body?: {start: number; end: number; line: number}
}

export interface CopyGroup {
  origin: 'declared' | 'gated' | 'twin'
  /** The block's name, for a group of blocks. */
  block?: string
  /** Its place in the config's `parity` list. */
  index?: number
  source?: string
  /** For a file of mirrored folders: its path from each of them. */
  place?: string
  /** The file is absent from the folder that leads, so its other copies are extra. */
  surplus?: {goneFrom: string; extra: string[]}
  copies: Copy[]
  /** Links out of the repository and submodules, which differ and cannot be read. */
  unread?: string[]
  missing: string[]
  unlisted: string[]
}

/** What tells a plugin's tags from those of the repo's other parts. */
export interface ReleaseSubject {
  names: string[]
  /** The names of the repo's other plugins. */
  otherNames: string[]
  versionAt(release: NonNullable<Release['previous']>): string | undefined
}

export interface Release {
  /** The last release of one plugin. Absent where `previous` holds for them all. */
  previousOf?(subject: ReleaseSubject): Release['previous']
  /** The last release. Absent before the first. */
  previous?: {ref: string; entries: Map<string, Entry>; json(path: string): unknown}
  /** The repo paths in the npm tarball of the package in this folder. Nothing where there is none to publish. */
  packed(folder: string): Set<string> | undefined
}

/** A part of the repo whose results are kept apart. */
export interface Unit {
  /** No other unit of its plugin has this name. */
  name: string
  /** Absent for work on the whole repo. */
  plugin?: Plugin
  /** Its own files. */
  paths: string[]
}

/** Gives what `work` gives, or what it gave before where all that it read is unchanged. Only plain JSON can be kept. */
export type Keep = <Value>(unit: Unit, work: () => Value, isPlain?: (value: Value) => boolean) => Value

/** What the files say. It is read-only once built. */
export interface Model extends FileTree {
  config: Config
  /** The name that findings about the config are filed under. */
  configPath: string
  /** A sparse checkout. */
  sparse?: boolean
  entries: Map<string, Entry>
  documents: Map<string, Document>
  installs: Install[]
  plugins: Plugin[]
  skills: Skill[]
  marketplaces: Marketplace[]
  copyGroups: CopyGroup[]
  edges(from: Document): Edge[]
  keep: Keep
  /** Reads a file, which is slow under `--staged`: ask only where there is something to report. */
  bytes(path: string): Buffer | undefined
  /** As `bytes`, and also for a file that is too large to be parsed. */
  wholeBytes(path: string): Buffer | undefined
  text(path: string): string | undefined
  /** The place of a value in a JSON file, or of the nearest one around it. */
  locate(path: string, keys: Keys): Position & {file: string}
  /** The last commit, or `--since`. */
  past(): Source | undefined
  /** False where these files are the last commit itself, so that a rule about changes has nothing to look for. */
  mayHaveChanges(): boolean
  /** The files of `past` that are gone, or no longer executable. */
  lostFiles(): string[]
  /** Under `--staged`: the file is on disk, and was not added. */
  isUntracked(path: string): boolean
  /** What edits of copies are measured from: `past`, or what `sync` has left since. */
  lastSynced: Source | undefined
}

/** What a rule gets: the model, and what is known of this run. */
export interface Repo extends Model {
  /** Set by `release` alone. */
  release?: Release
  /** The config as it is written. Absent where there is no file. */
  configText?: string
  ruleNames: string[]
  /** Entries of the baseline that have excused nothing so far. */
  staleBaseline(): (Accepted & {index: number})[]
  /** Entries of the baseline that have followed a renamed file, as they should now be stored. */
  movedBaseline(): (Accepted & {index: number})[]
  /** Suppressions that have silenced nothing so far. */
  idleSuppressions(): (Suppression & {file: string})[]
}
