import type {HostId} from '../../hosts/hosts.ts'
import type {Position} from '../source/positions.ts'
import type {Block} from './blocks.ts'
import type {Suppression} from './directives.ts'
import type {KeyMention, TemplateKey} from './keys.ts'
import type {Mention} from './names.ts'
import type {Reference} from './references.ts'

/** Plain JSON, so that it can be cached. */
export interface Facts {
  bytes: number
  /** Why the file could not be read as text. It then has no other facts. */
  problem?: string
  name?: Position & {value: string}
  references: Reference[]
  /** The skills, commands, agents and tools that the file names. */
  mentions?: Mention[]
  /** The model may not start this skill or command. */
  userOnly?: true
  /** The `hooks` of the frontmatter. */
  hooks?: Position & {value: unknown}
  blocks: Block[]
  suppressions: Suppression[]
  keys: KeyMention[]
  /** The watched terms that the file holds. */
  terms: string[]
  /** The headings and ids of a Markdown file, as `anchorsOf` gives them, and its links to sections that it lacks. */
  anchors?: string
  deadOwnAnchors?: (Position & {anchor: string})[]
  /** Code spans such as `tone-`, by which a skill may name several of its files at once. */
  namePrefixes?: string[]
  /** A skill says that its paths start at its own folder. */
  startsAtSkill?: boolean
  /** The lengths of `description` and `when_to_use`, which a host lists, and the line of the first. */
  listed?: {line: number; lengths: Record<string, number>}
  titleHost?: HostId
  hasFallback?: boolean
  templateKeys?: TemplateKey[]
  json?: unknown
  bom?: boolean
  crlf?: boolean
}

/** Facts that no default rule reads. They are gathered only for a rule that lists them. */
export type OptionalFact = 'anchors'
