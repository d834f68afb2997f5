// Gives an end to each finding whose rule gave only a start.
import {endAt, endFinder} from '../facts/ends.ts'
import type {Model} from '../model/model.ts'
import {lineStarts, locator} from '../source/positions.ts'
import {decode, type Source} from '../source/source.ts'
import type {Finding} from './finding.ts'

function pointerLength({documents}: Model, {file, line, column}: Finding): number | undefined {
  const pointer = documents.get(file)?.facts.references.find((item) => item.line === line && item.column === column)
  return pointer && pointer.end - pointer.start
}

function endInText(path: string, text: string, findings: Finding[]): void {
  const [starts, locate, endOf] = [lineStarts(text), locator(text), endFinder(path, text)]
  for (const finding of findings) {
    const start = (starts[finding.line - 1] ?? text.length) + finding.column - 1
    if (start < (starts[finding.line] ?? text.length)) Object.assign(finding, endAt(locate, endOf(start)))
  }
}

/** A pointer's end is among the facts. The other files with a finding are read, all at once. */
export function fillInEnds(findings: Finding[], model: Model, source: Source): void {
  const open = new Map<string, Finding[]>()
  for (const finding of findings) {
    const {file, line, column, endLine, endColumn} = finding
    if (endLine !== line || endColumn !== column) continue
    const length = pointerLength(model, finding)
    if (length) finding.endColumn += length
    else if (open.has(file)) open.get(file)?.push(finding)
    else if (['file', 'executable'].includes(source.entries.get(file)?.mode ?? '')) open.set(file, [finding])
  }
  if (open.size === 0) return
  const contents = source.read([...open.keys()])
  for (const [index, [path, inFile]] of [...open].entries()) {
    const content = contents[index] as Buffer | Error
    const text = content instanceof Error ? undefined : decode(content)
    if (text !== undefined) endInText(path, text, inFile)
  }
}
