import type {JournalEntry} from '../events.ts'
import {describeAttempt} from '../ladder/ladder.ts'

export const rowKinds = [
  'task',
  'session',
  'prompt',
  'read',
  'search',
  'plan',
  'todos',
  'brief',
  'spec',
  'observed',
  'rejected',
  'block',
  'edit',
  'command',
  'evidence',
  'reply',
  'bypass',
  'attempt',
  'rating',
] as const

export interface Row {
  at: string
  kind: (typeof rowKinds)[number]
  text: string
}

function told(entry: JournalEntry): [Row['kind'], string | undefined] | undefined {
  switch (entry.type) {
    case 'open':
    case 'goal':
      return entry.origin === 'ambient'
        ? undefined
        : ['task', `Opened (${[entry.skill, entry.grade].filter(Boolean).join(', ') || entry.origin}): ${entry.goal}`]
    case 'skill':
      return ['task', `Skill set to ${entry.skill}: ${entry.reason}`]
    case 'grade':
      return ['task', `Raised to ${entry.grade}: ${entry.reason}`]
    case 'close':
      return ['task', `Closed: ${entry.outcome}${entry.reason ? `. ${entry.reason}` : ''}`]
    case 'start':
    case 'compact':
      return ['session', `${entry.type === 'start' ? 'Started' : 'Compacted'}${entry.text ? ` (${entry.text})` : ''}`]
    case 'read':
      return ['read', entry.paths.join(', ')]
    case 'edit':
      return [
        'edit',
        `${entry.paths.join(', ') || 'Files'}${entry.ungated ? ' (through the shell, before the spec)' : ''}`,
      ]
    case 'command':
      return ['command', entry.command && `${entry.command}${entry.result ? ` (${entry.result})` : ''}`]
    case 'evidence':
      return [
        'evidence',
        `${entry.result}, ${entry.kind}, ${entry.seen ? 'seen' : entry.how}: ${entry.command ?? entry.detail}${entry.replaces ? `, in place of ${entry.replaces}` : ''}`,
      ]
    case 'report':
      return ['evidence', entry.text]
    case 'block':
      return ['block', `${entry.gate === 'spec' ? 'The spec was incomplete' : 'A stop was refused'}: ${entry.text}`]
    case 'spec':
      return ['spec', `Complete. Decided: ${entry.text}`]
    case 'bypass':
      return ['bypass', entry.reason]
    case 'attempt':
      return ['attempt', describeAttempt(entry)]
    case 'rating':
      return ['rating', [entry.rating, entry.note].filter(Boolean).join(': ')]
    case 'prompt':
    case 'search':
    case 'plan':
    case 'todos':
    case 'brief':
    case 'reply':
      return [entry.type, entry.text]
    default:
      return undefined
  }
}

/** In the journal's own order, which holds even within one millisecond. */
export function timelineOf(entries: JournalEntry[]): Row[] {
  return entries.flatMap((entry) => {
    const [kind, text] = told(entry) ?? []
    const rows = (name: Row['kind'], texts: string[] = []): Row[] =>
      texts.map((item) => ({at: entry.at, kind: name, text: item}))
    const own = kind && text ? rows(kind, [text]) : []
    return entry.type === 'spec'
      ? [...rows('observed', entry.observations), ...own, ...rows('rejected', entry.rejected)]
      : own
  })
}

function oneLine(text: string): string {
  const line = text.replace(/\s+/g, ' ').trim()
  return line.length > 160 ? `${line.slice(0, 159)}…` : line
}

export function timelineText(rows: Row[]): string {
  return rows.map(({at, kind, text}) => `${at.slice(11, 19)}  ${kind.padEnd(8)}  ${oneLine(text)}`).join('\n')
}

/** In a code span nothing is a link, a mention or HTML. */
function code(text: string): string {
  const line = oneLine(text)
  const ticks = '`'.repeat(Math.max(0, ...(line.match(/`+/g) ?? []).map(({length}) => length)) + 1)
  const pad = ticks.length > 1 ? ' ' : ''
  return ticks + pad + line + pad + ticks
}

/** A list, since a table's cells cannot hold every text safely. */
export function timelineMarkdown(goal: string, rows: Row[]): string {
  const items = rows.map(({at, kind, text}, index) => `${index + 1}. ${at.slice(11, 19)} **${kind}** ${code(text)}`)
  return `### Timeline${goal ? `: ${code(goal)}` : ''}\n\n${items.join('\n')}\n`
}
