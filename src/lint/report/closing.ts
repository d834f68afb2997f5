// The end of the text report: a count by rule, the total, and the next step.
import {plural, printable} from '../../shared/terminal.ts'
import type {Finding, Run} from '../engine/finding.ts'
import {plannedFixes} from '../engine/fix.ts'
import {resultOf} from '../engine/result.ts'
import type {Paint} from './paint.ts'

interface Count {
  rule: string
  errors: number
  warnings: number
}

/** The rule with the most errors comes first. */
function countsByRule({findings}: Run): Count[] {
  const counts = new Map<string, Count>()
  for (const {rule, severity} of findings) {
    const count = counts.get(rule) ?? {rule, errors: 0, warnings: 0}
    count[severity === 'error' ? 'errors' : 'warnings']++
    counts.set(rule, count)
  }
  return [...counts.values()].sort((a, b) => b.errors - a.errors || b.warnings - a.warnings)
}

function countLines(counts: Count[]): string[] {
  const width = Math.max(...counts.map(({rule}) => rule.length))
  return counts.map(({rule, errors, warnings}) => {
    const parts = [errors > 0 && plural(errors, 'error'), warnings > 0 && plural(warnings, 'warning')]
    return printable(`${rule.padEnd(width)}  ${parts.filter(Boolean).join(', ')}`)
  })
}

/** What a report leaves out. */
export interface Unshown {
  /** Findings that `--new` left out. */
  old: number
  /** Warnings that `--quiet` left out. */
  quieted: number
  /** Paths that were asked about, and hold nothing to lint. */
  unlinted: string[]
  /** Nothing but those was asked about. */
  isAllUnlinted: boolean
  /** Each reference that could not be read, with the cause. */
  unread: string[]
  /** Errors that a merge brings along. */
  merged: Finding[]
}

const mergedShown = 10

/** One line for each kind of thing that was not shown. Paths are given as they are to be printed. */
export function unshownNotes({old, quieted, unlinted, unread, merged}: Unshown): string[] {
  const notes: string[] = []
  if (old > 0) notes.push(`${plural(old, 'older finding')} not shown, because of --new.`)
  if (quieted > 0) notes.push(`${plural(quieted, 'warning')} not shown, because of --quiet.`)
  if (unlinted.length > 0) notes.push(`Not linted (ignored, or not part of a skill or plugin): ${unlinted.join(', ')}`)
  for (const file of unread) notes.push(`Not linted: ${file}. Mend it, or list it under \`ignore\`.`)
  if (merged.length > 0)
    notes.push(
      `This merge brings in ${plural(merged.length, 'error')} that the other branch already had. Such errors do not block the merge:`,
      ...merged.slice(0, mergedShown).map(({file, line, message, rule}) => `  ${file}:${line}  ${message}  ${rule}`),
      ...(merged.length > mergedShown ? [`  and ${merged.length - mergedShown} more`] : []),
    )
  return notes.map((note) => printable(note))
}

/** What a report with no findings can truthfully say. */
export function cleanVerdict({old, quieted, isAllUnlinted}: Unshown): string {
  if (isAllUnlinted) return 'Nothing was linted'
  return `No ${old > 0 ? 'new ' : ''}${quieted > 0 ? 'errors' : 'problems'}`
}

interface Scope {
  skills: number
  files: number
}

const scopeOf = ({skills, files}: Scope): string => `in ${plural(skills, 'skill')} (${plural(files, 'file')}).`

function cleanLines(scope: Scope, paint: Paint, unshown: Unshown): string[] {
  const verdict = `${paint('green', cleanVerdict(unshown))} ${scopeOf(scope)}`
  const notes = unshownNotes(unshown)
  return unshown.old > 0 ? [`${verdict} ${notes[0]}`, ...notes.slice(1)] : [verdict, ...notes]
}

/** The whole report on a change that touches nothing that is linted. */
export function untouchedLine(counts: Scope & {findings: number}, paint: Paint): string {
  return cleanLines(counts, paint, {
    old: counts.findings,
    quieted: 0,
    unlinted: [],
    isAllUnlinted: false,
    unread: [],
    merged: [],
  }).join('\n')
}

export function closingLines(run: Run, paint: Paint, unshown: Unshown): string[] {
  const {skills, files, errors, warnings} = resultOf(run).summary
  const counts = countsByRule(run)
  const notes = unshownNotes(unshown)
  if (!counts[0] && unshown.isAllUnlinted) return notes
  if (!counts[0]) return cleanLines({skills, files}, paint, unshown)

  const fixed = new Set(plannedFixes(run).map(({path}) => path))
  const fixable = run.findings.filter((finding) => finding.fix && fixed.has(finding.file)).length
  const total = paint(
    errors > 0 ? 'red' : 'yellow',
    `${plural(errors, 'error')}, ${plural(warnings + unshown.quieted, 'warning')}`,
  )
  const nextStep =
    fixable > 0
      ? `--fix repairs ${fixable}.`
      : `Next: \`fable-lint explain ${printable(counts[0].rule)}\` says how to mend ${errors + warnings > 1 ? 'the findings of that rule' : 'it'}.`
  return [
    ...(run.findings.length > 1 ? countLines(counts) : []),
    `${total} ${scopeOf({skills, files})} ${nextStep}`,
    ...notes,
  ]
}
