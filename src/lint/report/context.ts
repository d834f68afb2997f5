import {type HostId, hosts} from '../../hosts/hosts.ts'
import {plural, printable} from '../../shared/terminal.ts'
import {bytesPerToken, type Layer, type SkillContext} from '../model/context/context.ts'
import type {ReviewRow} from '../model/context/review.ts'
import {folderOf} from '../source/paths.ts'
import {inert, table} from './markdown.ts'
import {localName, number, reviewCells, size} from './review.ts'

export interface ContextReport {
  version: 1
  bytesPerToken: number
  skills: SkillContext[]
  totals: (Record<Layer | 'listing' | 'skills', number> & {host: HostId})[]
  since?: {
    ref: string
    /** Bytes of always-loaded text, for each skill and host where they differ. */
    changes: {skill: string; host: HostId; before: number; after: number}[]
    review: ReviewRow[]
  }
}

const layerNames: Record<Layer, string> = {always: 'always', onDemand: 'on demand', gated: 'gated'}
const estimate = `"Always" is loaded whenever the skill is used. Tokens are estimated as bytes divided by ${bytesPerToken}.`

function bar({always, limit}: SkillContext): string {
  const filled = Math.min(20, Math.ceil((always / limit.bytes) * 20))
  return `${'█'.repeat(filled)}${'░'.repeat(20 - filled)} ${Math.round((always / limit.bytes) * 100)}% of ${number(limit.bytes)} (${limit.source})`
}

/** One entry for each skill, with every file that some host loads. */
function merged(
  contexts: SkillContext[],
): {skill: string; contexts: SkillContext[]; files: (SkillContext['files'][number] & {note: string})[]}[] {
  const bySkill = new Map<string, SkillContext[]>()
  for (const context of contexts) bySkill.set(context.skill, [...(bySkill.get(context.skill) ?? []), context])
  return [...bySkill].map(([skill, own]) => {
    const files = [
      ...new Map(own.flatMap((context) => context.files.map((file) => [file.path, file] as const))).values(),
    ]
    const noteOn = (path: string): string => {
      const readers = own.filter((context) => context.files.some((file) => file.path === path))
      return readers.length < own.length ? ` (${readers.map(({host}) => hosts[host].title).join(', ')} only)` : ''
    }
    return {skill, contexts: own, files: files.map((file) => ({...file, note: noteOn(file.path)}))}
  })
}

export function contextText({skills, totals, since}: ContextReport): string {
  const lines: string[] = []
  for (const {skill, contexts, files} of merged(skills)) {
    lines.push(folderOf(skill) || '.')
    const draw = (parent: string | undefined, indent: string): void => {
      const children = files.filter(({from}) => from === parent)
      for (const [index, {path, layer, bytes, note}] of children.entries()) {
        const last = index === children.length - 1
        lines.push(
          `${`${indent}${last ? '└' : '├'}─ ${localName(path, skill)}`.padEnd(52)} ${layerNames[layer].padEnd(10)} ${size(bytes)}${note}`,
        )
        draw(path, indent + (last ? '   ' : '│  '))
      }
    }
    draw(undefined, '')
    lines.push(...contexts.map((context) => `   ${hosts[context.host].title.padEnd(12)} ${bar(context)}`), '')
  }
  for (const {host, skills: count, listing, ...layers} of totals)
    lines.push(
      `${hosts[host].title}, ${plural(count, 'skill')}: listed ${size(listing)}; ${Object.entries(layerNames)
        .map(([layer, name]) => `${name} ${size(layers[layer as Layer])}`)
        .join('; ')}`,
    )
  if (since) lines.push('', `Since ${since.ref}:${since.review.length > 0 ? '' : ' no change.'}`)
  let heading: string | undefined
  for (const [path, what, how] of since?.review.map(reviewCells) ?? []) {
    if (path !== heading) lines.push(`  ${path}`)
    heading = path
    lines.push(`    ${what.padEnd(19)} ${how}`)
  }
  return `${[...lines, '', estimate].map((line) => printable(line)).join('\n')}\n`
}

export function contextMarkdown({skills, totals, since}: ContextReport): string {
  const parts = ['## What each host loads']
  const changes = since?.review.map((row) => reviewCells(row).map((cell) => inert(cell))) ?? []
  if (since)
    parts.push(
      `Since ${inert(since.ref)}:`,
      changes.length > 0 ? table(['File', 'What', 'Change'], changes) : 'No change.',
    )
  parts.push(
    table(
      ['Host', 'Skills', 'Listed', 'Always', 'On demand', 'Gated'],
      totals.map((total) => [
        hosts[total.host].title,
        String(total.skills),
        ...[total.listing, total.always, total.onDemand, total.gated].map(size),
      ]),
    ),
  )
  // A comment on a pull request has room for the skills that changed.
  for (const {skill, contexts, files} of merged(skills).filter(
    (item) => !since || since.review.some((row) => 'files' in row && row.path === item.skill),
  )) {
    const id = (path?: string): string => `f${files.findIndex((file) => file.path === path)}`
    const graph = files.map(({path, from, layer, bytes, note}) => {
      const arrow = {always: '==>', onDemand: '-->', gated: '-. gated .->'}[layer]
      return `  ${from ? `${id(from)} ${arrow} ` : ''}${id(path)}["${inert(`${localName(path, skill)}, ${size(bytes)}${note}`, '#')}"]`
    })
    parts.push(
      `### ${inert(folderOf(skill) || '.')}`,
      contexts.map((context) => `- ${hosts[context.host].title}: ${bar(context)}`).join('\n'),
      ['```mermaid', 'flowchart LR', ...graph, '```'].join('\n'),
    )
  }
  return `${[...parts, estimate].join('\n\n')}\n`
}
