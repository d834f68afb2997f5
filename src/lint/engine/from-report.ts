// Turns what a rule reports into a finding.
import {isFailure} from '../../hosts/effects.ts'
import type {Report, Rule, Severity} from '../../rule.ts'
import type {Finding, FullFinding} from './finding.ts'

type PartOf = NonNullable<Report['partOf']>

function placeOf({
  file,
  line = 1,
  column = 1,
  endLine = line,
  endColumn = column,
}: Report): Pick<Finding, 'file' | 'line' | 'column' | 'endLine' | 'endColumn'> {
  // A rule may have moved the start of a report that had an end already.
  const isInOrder = endLine > line || (endLine === line && endColumn > column)
  return isInOrder ? {file, line, column, endLine, endColumn} : {file, line, column, endLine: line, endColumn: column}
}

/** One cause holds for every rule. Otherwise the report says what its cause is. */
function causeOf(rule: Rule, {message, cause, effects = []}: Report): string | undefined {
  const isSecondHand = effects.length > 0 && effects.every((lost) => lost.effect === 'drops' && !isFailure(lost))
  if (isSecondHand) return 'these commands were written for another host'
  return cause ?? (rule.habitual ? message : undefined)
}

/** A rule from outside this package may give no subject. Its message, without counts and sizes, then stands for one. */
function subjectOf({subject, message}: Report): string {
  return subject ?? message.replace(/`[^`]*`|\d[\d,.]*(?: \w+)?/g, (found) => (found.startsWith('`') ? found : '#'))
}

/** Makes the findings of one run. Reports that share a `partOf` get one cause. */
export function findingMaker(): (rule: Rule, report: Report, severity: Severity) => FullFinding {
  const causes = new Map<PartOf, string>()
  let count = 0
  return (rule, report, severity) => {
    const {message, found, hint, command, related = [], fix, partOf, tiedToContent} = report
    if (partOf && !causes.has(partOf)) causes.set(partOf, `\0${causes.size}`)
    return {
      rule: rule.name,
      severity,
      ...placeOf(report),
      message,
      hint,
      related,
      effects: report.effects?.length ? report.effects : undefined,
      subject: subjectOf(report),
      found,
      fix,
      command,
      tiedToContent,
      brokenByChange: report.brokenByChange,
      cause: partOf ? causes.get(partOf) : causeOf(rule, report),
      identity: report.identity,
      order: partOf || rule.firstLeads ? count++ : undefined,
      asPart: partOf && report,
    }
  }
}

/** The finding that a rule's `partOf` makes of these parts. */
export function wordedWhole(partOf: PartOf, parts: FullFinding[]): FullFinding {
  const whole = partOf(parts.flatMap(({asPart}) => asPart ?? []))
  const {message, hint, command, related = []} = whole
  const severity = parts.some((part) => part.severity === 'error') ? 'error' : 'warning'
  const lead = parts.find(({file}) => file === whole.file) ?? (parts[0] as FullFinding)
  return {...lead, severity, ...placeOf(whole), message, hint, related, command, parts}
}
