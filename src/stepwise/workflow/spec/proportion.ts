// Which edits are worth a spec.
import {readFileSync, statSync} from 'node:fs'
import type {Role} from '../../runtime/roster-block.ts'
import type {Change} from '../hooks/change.ts'

export const plansFolder = 'docs/plans/'
/** Where the planning skills keep their config and their handoffs. */
const configFolder = '.compound-engineering'

/** The subagents that are sent to edit. */
export const editingRoles: Role[] = ['implementer', 'worker']

/** What one turn may change without a spec. */
const small = {lines: 100, files: 5}

/** Markdown, and the files of our planning skills, never wait for a spec. */
export function needsSpec(path: string): boolean {
  return !/\.(?:md|markdown)$/i.test(path) && !path.startsWith(plansFolder) && !path.startsWith(`${configFolder}/`)
}

function linesOf(text: string): string[] {
  return text.split('\n').flatMap((line) => line.trim() || [])
}

/** The lines that an edit adds or those that it removes, whichever are more. Moved and blank lines do not count. */
export function changedLines({before, after}: Change, file: string): number {
  const onDisk = (): string => (statSync(file, {throwIfNoEntry: false})?.isFile() ? readFileSync(file, 'utf8') : '')
  const [old, fresh] = [linesOf(before ?? onDisk()), linesOf(after)]
  const missing = (lines: string[], from: Set<string>): number => lines.filter((line) => !from.has(line)).length
  return Math.max(missing(fresh, new Set(old)), missing(old, new Set(fresh)))
}

/** Why these edits are no longer small, if they are not. */
export function outgrown({lines, paths}: {lines: number; paths: string[]}): string | undefined {
  if (lines > small.lines) return `This turn's edits come to ${lines} lines, and more than ${small.lines} need a spec.`
  if (paths.length > small.files)
    return `This turn's edits reach ${paths.length} files, and more than ${small.files} need a spec.`
  return undefined
}
