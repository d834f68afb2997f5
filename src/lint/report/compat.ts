import {type HostId, hosts} from '../../hosts/hosts.ts'
import {printable} from '../../shared/terminal.ts'
import type {SkillCompatibility} from '../engine/compatibility.ts'
import {profiledHosts, type Verdict} from '../engine/host-verdict.ts'
import type {PartCompatibility} from '../engine/part-compatibility.ts'
import {aligned, inert, table} from './markdown.ts'

export interface CompatReport {
  version: 1
  skills: SkillCompatibility[]
  parts: PartCompatibility[]
}

const legend = 'A status in brackets is for a host that the repo does not target.'

function cell(verdict?: Verdict): string {
  const words = verdict?.status.replace('-', ' ')
  return verdict?.targeted ? String(words) : `(${words})`
}

/** Each row starts with a name, and has the file where two have one name. */
function labelled({skills: own, parts}: CompatReport): (SkillCompatibility & {label: string})[] {
  const skills = [...own, ...parts.map((part) => ({...part, name: `${part.kind} ${part.name}`}))]
  const counts = new Map<string, number>()
  for (const {name} of skills) counts.set(name, (counts.get(name) ?? 0) + 1)
  return skills.map((row, index) => ({
    ...row,
    label: counts.get(row.name) === 1 ? row.name : index < own.length ? row.file : `${row.name} in ${row.file}`,
  }))
}

/** Each reason once, with the hosts that it holds for. */
function reasonsOf(skill: SkillCompatibility): [reason: string, hosts: HostId[]][] {
  const reasons = new Map<string, HostId[]>()
  for (const host of profiledHosts)
    for (const reason of skill.hosts[host]?.reasons ?? []) reasons.set(reason, [...(reasons.get(reason) ?? []), host])
  return [...reasons]
}

export function compatText(report: CompatReport): string {
  const rows = labelled(report)
  const grid = [
    ['skill', ...profiledHosts],
    ...rows.map((row) => [row.label, ...profiledHosts.map((host) => cell(row.hosts[host]))]),
  ]
  const lines = aligned(grid)
  lines.push('', legend)
  for (const row of rows) {
    const reasons = reasonsOf(row).map(([reason, ids]) => `  ${ids.join(', ')}: ${reason}`)
    if (reasons.length > 0) lines.push('', row.label, ...reasons)
  }
  return `${lines.map((line) => printable(line.trimEnd())).join('\n')}\n`
}

export function compatMarkdown(report: CompatReport): string {
  const rows = labelled(report)
  const grid = table(
    ['Skill', ...profiledHosts.map((host) => hosts[host].title)],
    rows.map((row) => [inert(row.label), ...profiledHosts.map((host) => cell(row.hosts[host]))]),
  )
  const reasons = rows.flatMap((row) => reasonsOf(row).map(([reason]) => `- ${inert(`${row.label}, ${reason}`)}`))
  const details =
    reasons.length > 0 ? [`<details><summary>Reasons</summary>\n\n${reasons.join('\n')}\n\n</details>`] : []
  return `${[grid, legend, ...details].join('\n\n')}\n`
}
