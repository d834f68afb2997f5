import {hosts} from '../../hosts/hosts.ts'
import {bytesPerToken} from '../model/context/context.ts'
import type {ReviewRow} from '../model/context/review.ts'
import {folderOf, isInside, pathFrom} from '../source/paths.ts'

const titles: Record<ReviewRow['kind'], string> = {
  skill: 'skill',
  agent: 'agent',
  command: 'command',
  always: 'always-loaded text',
  onDemand: 'on-demand text',
  gated: 'gated text',
  description: 'description',
  tools: 'tool grants',
  invocation: 'who may invoke',
  hook: 'hook',
  server: 'server',
  setting: 'setting',
}
const maxFilesNamed = 5

export const number = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ',')
export const size = (bytes: number): string => `${number(bytes)} B, ~${number(Math.ceil(bytes / bytesPerToken))} tokens`

export function localName(path: string, skill: string): string {
  return isInside(path, folderOf(skill)) ? pathFrom(folderOf(skill), path) : path
}

function detailOf(row: ReviewRow): string {
  if ('files' in row) {
    const growth = row.after - row.before
    const amount = growth === 0 ? 'edited, same size' : `${growth < 0 ? '-' : '+'}${size(Math.abs(growth))}`
    const named = row.files.slice(0, maxFilesNamed).map((file) => localName(file, row.path))
    const more = row.files.length > named.length ? ` and ${row.files.length - named.length} more` : ''
    return `${amount} on ${row.hosts.map((id) => hosts[id].title).join(', ')}: ${named.join(', ')}${more}`
  }
  if (!('name' in row)) return row.from === undefined ? row.change : `renamed from ${row.from}`
  // Values are never cut: what matters in a grant or a command may be at its end.
  const values = [row.before, row.after].filter((value) => value !== undefined).map((value) => JSON.stringify(value))
  return `${row.name} ${row.change}: ${values.join(' → ')}`
}

/** The file, what changed in it, and how. */
export function reviewCells(row: ReviewRow): [string, string, string] {
  return [row.path, titles[row.kind], detailOf(row)]
}
