import type {HostEffect} from '../../hosts/effects.ts'
import type {Fix, Related, Report, Severity} from '../../rule.ts'
import type {CommandHint} from '../../shared/command-hint.ts'
import type {Repo} from '../model/model.ts'

export interface Finding {
  rule: string
  severity: Severity
  file: string
  line: number
  column: number
  /** The position after the fault. It is the start again where there is no text, as in a missing file. */
  endLine: number
  endColumn: number
  message: string
  hint?: string
  related: Related[]
  /** What each host that loads the file does about it, where that is known. */
  effects?: HostEffect[]
}

/** A finding, with what only the commands need. */
export interface FullFinding extends Finding {
  subject: string
  found?: string
  /** Set where the rule orders the places of one cause itself. */
  order?: number
  /** Set where the rule words the finding that this one is a part of. */
  asPart?: Report
  cause?: string
  identity?: string
  fix?: Fix
  tiedToContent?: boolean
  brokenByChange?: boolean
  command?: CommandHint
  /** What this one finding stands for. Fixes and baseline entries belong to the parts. */
  parts?: FullFinding[]
}

export interface Run {
  repo: Repo
  findings: FullFinding[]
}

/** A finding without what only the commands need. */
export function publicPart(finding: FullFinding): Finding {
  const {subject, found, order, asPart, cause, identity, fix, tiedToContent, brokenByChange, command, parts, ...rest} =
    finding
  return rest
}

/** The places of a finding, each of which can be silenced, accepted or fixed alone. */
export function placesOf(finding: FullFinding): FullFinding[] {
  return finding.parts ?? [finding]
}
