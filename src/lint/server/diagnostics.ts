// Turns findings into the protocol's diagnostics.
import {type Diagnostic, DiagnosticSeverity, Range} from 'vscode-languageserver/node.js'
import type {Related} from '../../rule.ts'
import type {FullFinding} from '../engine/finding.ts'

export interface Links {
  uriOf(path: string): string
  /** Nothing for a plugin's rule. */
  pageOf(rule: string): string | undefined
}

/** A habit may show in hundreds of places, and each would list all the others. */
const maxOtherPlaces = 10

function isSamePlace(a: Related, b: Related): boolean {
  return a.file === b.file && a.line === b.line
}

/** A finding that stands for several places becomes one for each, with the others as related places. */
export function atEachPlace(finding: FullFinding): FullFinding[] {
  const {parts} = finding
  if (!parts) return [finding]
  const places = parts.some(({file}) => file === finding.file) ? parts : [finding, ...parts]
  const first = places.slice(0, maxOtherPlaces + 1)
  return places.map((part) => {
    const others = first
      .filter((other) => ![part, ...part.related].some((known) => isSamePlace(known, other)))
      .map(({file, line, message}) => ({file, line, message: message === part.message ? 'here too' : message}))
    return {...part, related: [...part.related, ...others.slice(0, maxOtherPlaces)]}
  })
}

function rangeOf({line, column, endLine, endColumn}: FullFinding): Range {
  return Range.create(line - 1, column - 1, endLine - 1, endColumn - 1)
}

export function diagnosticOf(finding: FullFinding, {uriOf, pageOf}: Links): Diagnostic {
  const href = pageOf(finding.rule)
  return {
    range: rangeOf(finding),
    severity: finding.severity === 'error' ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    source: 'fable-lint',
    code: finding.rule,
    codeDescription: href === undefined ? undefined : {href},
    message: finding.hint ? `${finding.message}\n${finding.hint}` : finding.message,
    relatedInformation: finding.related.map(({file, line, message = 'related place'}) => ({
      location: {uri: uriOf(file), range: Range.create(line - 1, 0, line - 1, 0)},
      message,
    })),
  }
}
