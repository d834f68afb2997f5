// How a host reads a skill, an agent, a command and a file of hooks.
import type {LoadTimeCheck} from './load-time-check.ts'
import type {Checks, Effect} from './outcome.ts'

/**
 * Frontmatter that is not clean YAML. Where a host does not list it, `bad-fence` counts as `no-frontmatter`,
 * `leading-star` and `leading-symbol` as `colon-in-value`, `unindented-quote` as `unclosed-quote`, and `nested-value` as
 * `other-yaml`.
 */
export type SyntaxFault =
  | 'no-frontmatter'
  | 'bad-fence'
  | 'byte-order-mark'
  | 'leading-star'
  | 'leading-symbol'
  | 'colon-in-value'
  | 'bracket-text'
  | 'colon-on-next-line'
  | 'unclosed-quote'
  | 'unindented-quote'
  | 'nested-value'
  | 'tab-indent'
  | 'duplicate-key'
  | 'other-yaml'
  | 'dashes-in-value'

/** The frontmatter of a skill, an agent or a command. A fault that is not listed does no harm. */
export interface FrontmatterFormat {
  /** The keys that the host acts on. */
  keys: string[]
  /** `false`: the host reads this one well, though not the wider kind. */
  syntax: Partial<Record<SyntaxFault, Effect | false>>
  /** Any line that opens with three dashes ends the frontmatter, whatever follows them. */
  closesAtLeadingDashes?: true
  /** The files are written for another host. This one converts those that it can, so a loss is only a warning. */
  secondHand?: true
  /** A plugin's command whose body holds `$ARGUMENTS`. */
  withArguments?: Effect
  /** Where the YAML does not parse, it puts the value of each such line in quotes, and tries again. */
  mends?: RegExp
  checks?: Checks
  /** Blank text reaches the checks as it is. Otherwise it counts as a key that is left out. */
  keepsBlanks?: true
  /** Its parser takes an unquoted `2024-01-02` for a date, and not for text. */
  readsDates?: true
  /** Keys that take other values here than `field-types.ts` gives, and that only the checks judge. */
  ownTypes?: string[]
  /** Keys that it acts on in a project's own file, and ignores in a plugin's. */
  notInPlugins?: string[]
}

export interface SkillFormat extends FrontmatterFormat {
  linkedFile?: Effect
  linkedFolder?: Effect
  /** A SKILL.md that lies directly in a project's folder of skills. */
  bareFileInProject?: Effect
  /** Of two skills with one name: `both` are lost, or `one` is. */
  sameName?: 'both' | 'one'
  /** What the skill is invoked by. */
  knownBy: 'folder' | 'name'
  /** Characters of a body that reach the model, and when that limit applies. */
  bodyLimit?: {characters: number; when: 'loaded' | 'compacted'}
  /** Characters of all descriptions together that the listing holds. */
  listingBudget?: number
  /** The condition under which that budget holds, as the end of a sentence. */
  listingBudgetWhen?: string
  /** An app that installs this host's plugins, and refuses one with an HTML tag in a skill's description. */
  tagsRefusedBy?: string
  /** It loads `skills/NAME.md` as a skill. */
  loadsFlatFiles?: true
  sendsFrontmatter?: true
  listsFiles?: true
  /** The variables that the host fills in within a skill's text. */
  variables?: string[]
  /** It replaces `$ARGUMENTS` and `$1`, however the skill is invoked. */
  fillsArguments?: true
  runsLoadTimeCommands?: true
  loadTimeCheck?: LoadTimeCheck
  /** It attaches a file that the body names after `@` and a variable. */
  attachesIncludes?: true
  /** A file of the host's own in the skill's folder. `offersToModel` leads to the flag that hides the skill when false. */
  sidecar?: {file: string; checks: Checks; offersToModel: string[]}
}

export interface HookFormat {
  /** `grouped`: events hold `{matcher, hooks}` groups. `flat`: they hold handlers directly. */
  shape: 'grouped' | 'flat' | 'either'
  byteOrderMark?: Effect
  events: string[]
  /** The events by what a hook does there. Absent where the host was not run. */
  roles?: EventRoles
  /** The values of a handler's `type` that it runs. */
  handlerTypes?: string[]
  /** Of those types, the ones that fail at some events. */
  failingTypes?: {types: string[]; events: string[]}
  /** The events whose matcher is held against a tool's name. */
  toolEvents?: string[]
  /** The events at which it ignores a matcher. */
  unmatchedEvents?: string[]
  /** Names that a matcher never sees here, each with the one that it does see. */
  toolsRenamed?: Record<string, string>
  /** It reads `Write, Bash` as two names. */
  splitsAtCommas?: true
  /** The variables that hold the project's root in a hook's environment. */
  projectVariables?: string[]
  /** Fields that guides teach and that a hook's input lacks, each with the one that it has. */
  absentFields?: Record<string, string>
  /** It refuses to put a user's setting into a command for the shell. */
  settingsNeedArguments?: true
  /** The shell of a hook on Windows, and the key of a handler's own command for it. Documented, and not observed. */
  onWindows?: {shell: 'powershell' | 'bash'; key?: string}
  /** The keys of another host's handlers that it reads past. */
  ignoredKeys?: string[]
  checks?: Checks
  /** An event that the host does not know. */
  unknownEvent?: Effect
  /** Whether a matcher's regular expression may look ahead or behind, or refer back to a group. */
  lookAround: boolean
  /** The variables that hold the plugin's root in a hook's command, the host's own first. */
  rootVariables: string[]
  /** Where a hook's command starts. */
  runsIn: 'project' | 'plugin'
  timeoutUnit: 'seconds' | 'milliseconds'
  /** Absent where the host was not seen to answer a hook. */
  replies?: HookReplies
}

export interface EventRoles {
  /** A hook can stop the tool call. */
  guards: string[]
  /** A hook answers in the user's place. */
  permits: string[]
  /** A hook is given the user's prompt. */
  prompts: string[]
  /** A hook can send the model back to work. */
  stops: string[]
  /** The model is given a hook's `additionalContext`. */
  informs: string[]
}

/** What a host makes of a hook's output and exit code. */
export interface HookReplies {
  /** What `hookSpecificOutput` must hold as its `hookEventName`: the event that ran the hook, or any event. */
  eventName?: 'same' | 'any'
  /** The keys that it also reads outside `hookSpecificOutput`. */
  topLevelKeys: string[]
  /** The values of `decision` that stop a tool call. */
  refusals: string[]
  /** The events at which exit code 2 stops the action, and exit code 1 does not. */
  blockedByTwoOnly: string[]
  /** With no user there, a hook's `ask` keeps it waiting. */
  waitsOnAsk?: true
}

/** How a host starts a plugin's local MCP server. */
export interface ServerStart {
  /** Where it starts, unless `cwd` says otherwise. */
  runsIn: 'project' | 'plugin'
  /** Where a relative `cwd` starts from. Absent where `cwd` is ignored. */
  cwdFrom?: 'project' | 'plugin'
  /** The host's own variables that it fills in, the one for the plugin's root first. */
  variables: string[]
  /** The forms in which it fills in a variable of the environment: `${NAME}` and `$NAME`. */
  environment: ('braced' | 'bare')[]
}
