// The shape of what is known about a host. Rules ask a profile, and never name a host.

import type {FrontmatterFormat, HookFormat, ServerStart, SkillFormat} from './component-formats.ts'
import type {Checks, Effect} from './outcome.ts'

export type * from './component-formats.ts'
export type * from './outcome.ts'

export type ComponentKind = 'skills' | 'agents' | 'commands' | 'hooks' | 'servers'

/** `flat`: `skills/NAME` only. `grouped`: any depth, but not inside a skill. `anywhere`: inside a skill too. */
export type Depth = 'flat' | 'grouped' | 'anywhere'

/** The ways in which a path in a manifest or a marketplace can be wrong. */
export type PathFault =
  'no-dot-slash' | 'outside' | 'through-parent' | 'root' | 'missing' | 'glob' | 'folder' | 'file' | 'other-extension'

export interface Component {
  /** Where the host looks unasked, from the plugin's root. */
  usual: string[]
  /** The manifest's key for other places. */
  key?: string
  /** The keys that lead to that one, where it is not at the manifest's top. */
  under?: string[]
  /**
   * How those places stand to the usual ones. `adds`, the default: on top. `replaces`: instead. `replaces-if-read`:
   * instead, once one of them is read. `fallback`: only where no usual place exists.
   */
  declared?: 'adds' | 'replaces' | 'replaces-if-read' | 'fallback'
  /** A value that fails this counts as left out. */
  accepts?(value: unknown): boolean
  /** Of the usual places, only the first that exists is read. */
  firstOnly?: true
  /** The usual places apply when the declared ones are in the plugin and do not exist. */
  usualIfMissing?: true
  /** Only the files directly in a folder load. */
  flat?: true
  /** The names of files that do not load. */
  skips?: RegExp
  /**
   * The objects that may stand under the key. `bare`: the contents of a file's own key. `wrapped`: a whole file.
   * `by-name`: `{NAME: {source: PATH}}`. Absent: nothing is known against any value.
   */
  inline?: 'bare' | 'wrapped' | 'either' | 'by-name' | 'never'
  takesLists?: false
  /** How a declared path must end. */
  extensions?: string[]
  /** For servers. Absent where it was not observed. */
  start?: ServerStart
  /** For servers, in place of the host's. */
  checks?: Checks
  /** In place of the format's, for this component. */
  paths?: Partial<Record<PathFault, Effect>>
}

export interface PluginFormat {
  manifest: string
  /** For a file name that other tools use too. */
  recognises?(json: unknown): boolean
  /** The host installs through this manifest, but the manifest is another host's, and makes no target of this one. */
  borrowed?: true
  /** Where such a borrowed manifest at the repo's top is the only one and passes this, it does make a target of the host. */
  claims?(json: unknown): boolean
  checks?: Checks
  byteOrderMark?: Effect
  components: Partial<Record<ComponentKind, Component>>
  depth: Depth
  paths: Partial<Record<PathFault, Effect>>
  /** A path with one of these faults counts as not given. */
  skipsPaths?: PathFault[]
  /** Another of the host's manifests, which must be sound if it lies beside this one, but names no components. */
  overlay?: string
  /** A SKILL.md at the plugin's root is never loaded. */
  rootSkill?: false
  /** Installing leaves linked folders out. */
  copiesLinks?: false
  /** `skills/SKILL.md` is loaded, and hides the folders beside it. */
  folderAsSkill?: 'hides'
  /** Further keys whose values are paths in the plugin. */
  otherPaths?: string[]
  /** Further files of JSON or TOML that it reads, by a path or a glob from the plugin's root. */
  otherFiles?: {files: string; item: string; checks: Checks}[]
  /** Paths and globs, from the plugin's root, for further files that the host shows a model unasked. */
  alsoLoads?: string[]
  /** Keys whose values are paths of images. */
  images?: string[][]
  /** The host passes on no more of a SKILL.md than this many bytes. */
  skillBytes?: number
  /** With one of these lockfiles at the plugin's root, installing it installs its packages, dev dependencies too. */
  installsPackagesFrom?: string[]
  /** The variables that the host fills in within a plugin's skills, on top of `skills.variables`. */
  variables?: string[]
  /** Skills, commands and agents are named `plugin:name`. */
  prefixed?: true
}

interface MarketplaceFormat {
  file: string
  checks?: Checks
  byteOrderMark?: Effect
  /** The effect on one entry of a `source` that is a wrong path, or a URL where a path belongs. */
  sources: Partial<Record<PathFault | 'url', Effect>>
  /** `metadata.pluginRoot` is put in front of every source, and not only of one that is a bare name. */
  rootsEverySource?: true
  /** An entry whose name is not its manifest's. */
  otherName?: Effect
  /** An entry may declare components itself, as a manifest does: always, or where this says so. */
  declaresComponents?: true | ((key: string, value: unknown, hasManifest: boolean) => boolean)
  /** Further checks of an entry, by whether its plugin has a manifest. */
  entryChecks?: {besideManifest?: Checks; withoutManifest?: Checks}
  /** A plugin does not load unless its marketplace lists each of its `dependencies` that names no other. */
  holdsDependencies?: true
  /** Names that only the host's maker may give a marketplace. */
  reservedNames?: string[]
}

/** How `--fix` writes this host's files for a plugin that other hosts have. */
interface Starter {
  /** The `manifest` of the format to write. */
  manifest: string
  /** The keys to copy from another host's manifest, beside `name`. */
  keys: string[]
  needsVersion?: true
  /** A marketplace's entry for the plugin at a path, beside `name`. Default: its `source` and its description. */
  entry?(path: string): Record<string, unknown>
  /** Its marketplace names no owner. */
  hasNoOwner?: true
}

export interface Profile {
  title: string
  /** The version that was run. Absent for a host that is known from documents alone. */
  observed?: string
  /** Where the facts of this profile come from. */
  evidence: string
  /** Environment variables that the host sets for the commands or the hooks that it runs. */
  markers: string[]
  /** It copies skills into place for other hosts, and runs none itself. */
  installer?: true
  /** How a README tells its readers to use that installer. */
  installCommand?: RegExp
  project: {
    /** Dot folders whose `skills/` makes this host a target. */
    folders: string[]
    /** Further folders that it reads, which make no target of it. */
    alsoReads?: string[]
    /** The file of standing instructions that has its name. It shows that the authors use this host. */
    ownInstructions?: string
    depth: Depth
    /** The file of a project's own hooks, and the variable that holds the project's root in their commands. */
    hooks?: {file: string; rootVariable: string}
    /** Where a project's hook goes that runs after the model edits a file, and what the user must do before it runs. */
    editHook?: {file: string; event: string; matcher: string; consent?: string}
    /** What else it loads from its first folder. */
    components?: Partial<Record<ComponentKind, Component>>
    /** Further files and folders in its own dot folder that it shows a model. */
    alsoLoads?: string[]
    /** Where a project's files are read otherwise than a plugin's. */
    frontmatter?: Partial<Record<'skills' | 'agents' | 'commands', Partial<FrontmatterFormat>>>
  }
  /** How it walks a folder of skills: past `.name` folders, and into a skill's `examples/` and the like. */
  discovery?: {skipsHidden?: true; entersSamples?: true}
  /** In the order in which the host tries them. */
  plugins?: PluginFormat[]
  marketplace?: MarketplaceFormat
  starter?: Starter
  /** Absent where nothing is known but the host's markers and folders. */
  skills?: SkillFormat
  agents?: FrontmatterFormat
  commands?: FrontmatterFormat
  hooks?: HookFormat
  servers?: {checks: Checks; byteOrderMark?: Effect}
  tools?: string[]
  /** How skills, agents and tools are called by name. */
  names?: {
    /** The commands, skills and agents that the host brings itself. */
    builtIn: string[]
    /** What stands before the server's name in the tools of a `{plugin}`. */
    serverTools: string
    /** The model's call of a skill with `disable-model-invocation` fails. */
    refusesUserOnly?: true
  }
  /** Tools that skills call by name, and that no other host has under that name. */
  ownTools?: string[]
  /** What its subagent tool takes as `model`. */
  subagentModels?: string[]
  /** Present where frontmatter names the host's own tools and models. What could be a model's name. */
  modelName?: RegExp
}
