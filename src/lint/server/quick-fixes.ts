import {type CodeAction, CodeActionKind, Range, TextEdit} from 'vscode-languageserver/node.js'
import type {FullFinding, Run} from '../engine/finding.ts'
import {plannedFixes} from '../engine/fix.ts'
import type {Repo} from '../model/model.ts'
import {locator} from '../source/positions.ts'
import {decode} from '../source/source.ts'
import {atEachPlace, diagnosticOf, type Links} from './diagnostics.ts'

/** The edit that `--fix` would make, unless it is to something that an editor's text does not hold. */
function editFor(repo: Repo, finding: FullFinding): TextEdit | undefined {
  const {file, fix} = finding
  const before = repo.text(file)
  if (!fix || before === undefined) return undefined
  const [change] = plannedFixes({repo, findings: [{...finding, parts: undefined}]})
  if (!change) return undefined
  const {start, end, text} = 'copyFrom' in fix ? {start: 0, end: before.length, text: decode(change.content)} : fix
  const isOfMarkOrMode = start < 0 || text === before.slice(start, end)
  if (text === undefined || isOfMarkOrMode) return undefined
  const locate = locator(before)
  const [from, to] = [locate(start), locate(end)]
  return TextEdit.replace(Range.create(from.line - 1, from.column - 1, to.line - 1, to.column - 1), text)
}

function titleOf({rule, fix}: FullFinding): string {
  if (fix && 'copyFrom' in fix) return `Replace this file's text with that of ${fix.copyFrom}`
  return fix && /^.{1,60}$/.test(fix.text) ? `Fix ${rule}: write ${fix.text}` : `Fix ${rule}`
}

/** The fixes of the findings on the lines of `range`. */
export function quickFixes({repo, findings}: Run, path: string, range: Range, links: Links): CodeAction[] {
  return findings
    .flatMap(atEachPlace)
    .filter(({file, line, endLine}) => file === path && line - 1 <= range.end.line && endLine - 1 >= range.start.line)
    .flatMap((finding) => {
      const edit = editFor(repo, finding)
      if (!edit) return []
      return {
        title: titleOf(finding),
        kind: CodeActionKind.QuickFix,
        diagnostics: [diagnosticOf(finding, links)],
        edit: {changes: {[links.uriOf(path)]: [edit]}},
      }
    })
}
