import {plural, printable} from '../../shared/terminal.ts'
import type {Finding} from '../engine/finding.ts'
import {inert, table} from './markdown.ts'

type FromTop = (path: string) => string

const escaped = (text: string, special: RegExp): string => printable(text.replace(special, encodeURIComponent))
const relatedShown = 10
/** GitHub refuses a summary of more than 1 MiB. */
const summaryRows = 200

/**
 * Workflow commands for GitHub Actions. No text of the user's can start a line, and so a command of its own. GitHub's
 * log drops the file and line of an annotation, so its text repeats them.
 */
export function formatGithub(findings: Finding[], fromTop: FromTop): string {
  return findings
    .map(({severity, file, line, column, endLine, endColumn, rule, message, hint, related}) => {
      // GitHub takes columns only for an annotation within one line.
      const range = endLine > line ? {line, endLine} : {line, col: column, endColumn}
      const properties = Object.entries({file: fromTop(file), ...range, title: rule}).map(
        ([key, value]) => `${key}=${escaped(String(value), /[%\r\n:,]/g)}`,
      )
      const others = related.slice(0, relatedShown).map((item) => `See ${fromTop(item.file)}:${item.line}`)
      const text = [`${fromTop(file)}:${line}: ${message}`, hint, ...others].filter(Boolean).join('\n')
      return `::${severity} ${properties.join(',')}::${escaped(text, /[%\r\n]/g)}\n`
    })
    .join('')
}

/** Markdown for the job's summary page. GitHub shows only ten annotations of each level, and this shows the rest. */
export function jobSummary(findings: Finding[], fromTop: FromTop, verdict: string): string {
  const errors = findings.filter(({severity}) => severity === 'error')
  const warnings = findings.filter(({severity}) => severity === 'warning')
  if (findings.length === 0) return `## fable-lint: ${verdict.toLowerCase()}\n`
  const rows = [...errors, ...warnings]
    .slice(0, summaryRows)
    .map(({severity, file, line, rule, message}) =>
      [severity, `${fromTop(file)}:${line}`, rule, message].map((cell) => inert(cell)),
    )
  const rest = findings.length - rows.length
  const parts = [
    `## fable-lint: ${plural(errors.length, 'error')}, ${plural(warnings.length, 'warning')}`,
    table(['Level', 'Place', 'Rule', 'Finding'], rows),
    ...(rest > 0 ? [`The step's log has ${rest} more.`] : []),
  ]
  return `${parts.join('\n\n')}\n`
}
