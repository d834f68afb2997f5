import {type HostId, hosts} from '../../hosts/hosts.ts'
import {printable} from '../../shared/terminal.ts'
import {profiledHosts, type SkillCompatibility, type Verdict} from '../engine/compatibility.ts'
import {aligned, inert, table} from './markdown.ts'

export interface CompatReport {
  version: 1
  skills: SkillCompatibility[]
}

const legend = 'A status in brackets is for a host that the repo does not target.'

function cell(verdict?: Verdict): string {
  return verdict?.targeted ? verdict.status : `(${verdict?.status})`
}

/** Each row starts with the skill's name, or with its file where two skills have one name. */
function labelled(skills: SkillCompatibility[]): (SkillCompatibility & {label: string})[] {
  const counts = new Map<string, number>()
  for (const {name} of skills) counts.set(name, (counts.get(name) ?? 0) + 1)
  return skills.map((skill) => ({...skill, label: counts.get(skill.name) === 1 ? skill.name : skill.file}))
}

/** Each reason once, with the hosts that it holds for. */
function reasonsOf(skill: SkillCompatibility): [reason: string, hosts: HostId[]][] {
  const reasons = new Map<string, HostId[]>()
  for (const host of profiledHosts)
    for (const reason of skill.hosts[host]?.reasons ?? []) reasons.set(reason, [...(reasons.get(reason) ?? []), host])
  return [...reasons]
}

export function compatText({skills}: CompatReport): string {
  const rows = labelled(skills)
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

export function compatMarkdown({skills}: CompatReport): string {
  const rows = labelled(skills)
  const grid = table(
    ['Skill', ...profiledHosts.map((host) => hosts[host].title)],
    rows.map((row) => [inert(row.label), ...profiledHosts.map((host) => cell(row.hosts[host]))]),
  )
  const reasons = rows.flatMap((row) => reasonsOf(row).map(([reason]) => `- ${inert(`${row.label}, ${reason}`)}`))
  const details =
    reasons.length > 0 ? [`<details><summary>Reasons</summary>\n\n${reasons.join('\n')}\n\n</details>`] : []
  return `${[grid, legend, ...details].join('\n\n')}\n`
}
