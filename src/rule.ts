// The types of a rule. `fable-lint/rule` is rule-api.ts, which adds `kit` and `testRule`.
import type {HostEffect} from './hosts/effects.ts'
import type {OptionalFact} from './lint/facts/facts.ts'
import type {Kind} from './lint/facts/setting.ts'
import type {SourceFile} from './lint/facts/source-file.ts'
import type {Document, Plugin, Repo} from './lint/model/model.ts'
import type {MemoryFiles} from './lint/source/memory.ts'
import type {End, Position, Span} from './lint/source/positions.ts'
import type {CommandHint} from './shared/command-hint.ts'

export type Severity = 'error' | 'warning'

export interface Related {
  file: string
  line: number
  message?: string
}

/** Replaces a span of the reported file's text (its byte order mark lies at -1), or the file or its body by another's. */
export type Fix = (Span & {text: string}) | {copyFrom: string; bodyOnly?: true}

export interface Report extends Partial<Position>, Partial<End> {
  file: string
  message: string
  /** What is at fault, such as a path, a key or a name. The baseline and `--new` know a finding by its rule, file and subject. */
  subject: string
  /** The message without what the hosts do about it, where it says that. `compat` words it anew for each host. */
  found?: string
  hint?: string
  /** The hint as data, where it ends in a command with paths. */
  command?: CommandHint
  /** Reports that share this function have one cause. It words the finding for those that are not silenced or accepted. */
  partOf?(parts: Report[]): Report
  /** A rule's reports with the same cause are one finding, with the others as its related places. */
  cause?: string
  /** Tells this fault from the others of its file, whatever its subject. `--new` takes a fault for old while this stays the same. */
  identity?: string
  related?: Related[]
  fix?: Fix
  /** Lowers an error rule's finding that is only likely. The user's config has the last word. */
  severity?: 'warning'
  /** Its evidence is too weak for the default set. It is shown where the config or a flag asks for the rule. */
  optIn?: boolean
  /** Its level in a plain run where its file is unchanged; `off` makes it opt-in. A repo that has long had such a fault has most often worked round it. */
  whenOld?: 'warning' | 'off'
  /** Git shows that this change broke it, so it keeps its level in a skill that no known host is given. */
  brokenByChange?: boolean
  /** What each host that loads the file does about it. */
  effects?: HostEffect[]
  /** A baseline accepts the finding only while its file stays as it is. */
  tiedToContent?: boolean
  /** Carried from a rule's `check` to its `confirm`. */
  tag?: string
}

export interface FileReport extends Omit<Report, 'file' | keyof Position | keyof End | 'partOf'> {
  /** An offset into the text, or an mdast node. Default: the start of the file. */
  at?: number | {position?: {start: {offset?: number}; end?: {offset?: number}}}
  /** The offset after the fault. Default: the end of the node, or of the value, word or line at the offset. */
  until?: number
}

/** A small repo. `bad` draws the rule's finding, and draws none once `good` is laid over it. */
export interface Example {
  bad: MemoryFiles
  /** `null` deletes a file. */
  good: Record<string, MemoryFiles[string] | null>
  /** The last commit, for rules that compare with it. */
  before?: MemoryFiles
  /** Lints as `release` does, with these paths in the npm tarball. */
  packed?: string[]
}

interface RuleBase {
  name: string
  severity: Severity
  /** Runs only where the config gives it a severity, or a flag asks for it. */
  optIn?: boolean
  /** How it knows. A default rule that has none of these needs labelled findings: see docs/linter/accuracy.md. */
  restsOn?: 'profile' | 'git' | 'config'
  /** Runs after the other rules, since it reports on what became of their findings. */
  runsLast?: boolean
  /** It holds the repo to its own config, so its errors stand in a skill that no host is given too. */
  housekeeping?: boolean
  /** Its findings with the same message come from one habit of the author's, and are told as one. */
  habitual?: boolean
  /** Of its reports with one cause, the first that it makes leads, and not the first by place. Mirrors are not joined. */
  firstLeads?: boolean
  /** Its findings go away at the next commit or are about the baseline, so a baseline holds none. */
  transient?: boolean
  /** Its findings are about a whole file, and their place moves with every edit. */
  wholeFile?: boolean
  /** No host can make up for its errors, so they name none. */
  hurtsEveryHost?: boolean
  needs?: OptionalFact[]
  isOutside?: boolean
  summary: string
  /** What goes wrong for the plugin's users. */
  why?: string
  /** How to mend a finding. */
  fix?: string
  /** Where the claim about a host comes from. */
  evidence?: string
  examples?: Example[]
  /** Has the last word on what `check` found, with the whole repo in view. */
  confirm?(repo: Repo, reports: Report[]): Report[]
}

export interface FileRule extends RuleBase {
  scope: 'file'
  /** Default: the Markdown that a model can be shown. */
  kinds: Kind[]
  /** Findings are cached, so this may depend on nothing but its arguments. Without `wantsOptIn`, an opt-in report is of no use. */
  check(file: SourceFile, report: (report: FileReport) => void, wantsOptIn?: boolean): void
}

export interface SkillRule extends RuleBase {
  scope: 'skill'
  /** Gets the documents of one skill, or those of one plugin that lie in no skill. */
  check(repo: Repo, report: (report: Report) => void, documents: Document[]): void
}

export interface PluginRule extends RuleBase {
  scope: 'plugin'
  check(repo: Repo, report: (report: Report) => void, plugin: Plugin): void
}

export interface RepoRule extends RuleBase {
  scope: 'repo'
  check(repo: Repo, report: (report: Report) => void): void
}

export type Rule = FileRule | SkillRule | PluginRule | RepoRule

export function fileRule(rule: Omit<FileRule, 'scope' | 'kinds'> & {kinds?: Kind[]}): FileRule {
  return {kinds: ['skill', 'reference', 'agent', 'command'], ...rule, scope: 'file'}
}

export function skillRule(rule: Omit<SkillRule, 'scope'>): SkillRule {
  return {...rule, scope: 'skill'}
}

export function pluginRule(rule: Omit<PluginRule, 'scope'>): PluginRule {
  return {...rule, scope: 'plugin'}
}

export function repoRule(rule: Omit<RepoRule, 'scope'>): RepoRule {
  return {...rule, scope: 'repo'}
}

/** A rule from outside this package does not say which facts it needs, and gets them all. */
export function asOutsideRule(rule: Rule): Rule {
  return {...rule, needs: ['anchors'], isOutside: true}
}
