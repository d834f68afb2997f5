// How each skill would fare on each host: the findings of a run for all hosts, sorted by the skills that they hurt.

import {consequence, type HostEffect} from '../../hosts/effects.ts'
import {type HostId, hostIds, hosts} from '../../hosts/hosts.ts'
import type {Rule} from '../../rule.ts'
import {readFrontmatter} from '../facts/frontmatter.ts'
import type {Install, Repo, Skill} from '../model/model.ts'
import type {FullFinding} from './finding.ts'
import type {Job} from './job.ts'
import {run} from './run.ts'

type Status = 'works' | 'degraded' | 'broken'

export interface Verdict {
  targeted: boolean
  status: Status
  reasons: string[]
}

export interface SkillCompatibility {
  name: string
  file: string
  hosts: Partial<Record<HostId, Verdict>>
}

interface Reason {
  status: Exclude<Status, 'works'>
  text: string
}

/** The hosts of which more is known than their folders. */
export const profiledHosts = hostIds.filter((id) => hosts[id].skills)

/** Frontmatter keys that change what a skill does. A host that does not know one runs the skill differently. */
const behaviourKeys = ['disallowed-tools', 'context', 'agent', 'hooks', 'paths', 'model']

/** A finding's message names all the hosts that it hurts. A reason names one. */
function worded({file, line, message, found}: FullFinding, effect?: HostEffect): string {
  return `${file}:${line}: ${effect && found ? `${found}, so ${consequence([effect])}.` : message}`
}

function isInEntry(repo: Repo, {marketplace, index}: NonNullable<Install['listing']>, finding: FullFinding): boolean {
  const startsBefore = (entry: number): boolean => {
    const {line, column} = repo.locate(marketplace.path, ['plugins', entry])
    return line < finding.line || (line === finding.line && column <= finding.column)
  }
  return marketplace.entries.findLast((entry) => startsBefore(entry.index))?.index === index
}

/** The findings for which the host takes nothing of an install. */
function refusals(repo: Repo, install: Install, inFile: (path?: string) => FullFinding[]): Reason[] {
  const {manifest, listing, host} = install
  return [...inFile(manifest?.path), ...inFile(listing?.marketplace.path)].flatMap((finding): Reason[] => {
    const effect = finding.effects?.find((item) => item.host === host && item.effect.startsWith('refuses'))
    const isAboutEntry = listing && finding.file === listing.marketplace.path && effect?.effect === 'refuses-plugin'
    if (!effect || (isAboutEntry && !isInEntry(repo, listing, finding))) return []
    return [{status: 'broken', text: worded(finding, effect)}]
  })
}

function ownFaults(findings: FullFinding[], host: HostId, rules: Rule[]): Reason[] {
  return findings.flatMap((finding): Reason[] => {
    if (finding.severity === 'error' && rules.some(({name, hurtsEveryHost}) => hurtsEveryHost && name === finding.rule))
      return [{status: 'degraded', text: worded(finding)}]
    const effect = finding.effects?.find((item) => item.host === host && item.effect !== 'validator')
    if (!effect) return []
    const isLost = effect.item === 'skill' && (effect.effect === 'drops' || effect.effect === 'unlisted')
    return [{status: isLost ? 'broken' : 'degraded', text: worded(finding, effect)}]
  })
}

function ignoredKeys(keys: string[], {main}: Skill, host: HostId): Reason[] {
  const {title, installer, skills} = hosts[host]
  if (installer) return []
  return keys
    .filter((key) => behaviourKeys.includes(key) && !skills?.keys.includes(key))
    .map((key) => ({status: 'degraded', text: `${main.path}: ${title} ignores \`${key}\`.`}))
}

function verdictOf(reasons: Reason[], targeted: boolean): Verdict {
  const broken = reasons.filter(({status}) => status === 'broken')
  const status = broken.length > 0 ? 'broken' : reasons.length > 0 ? 'degraded' : 'works'
  return {targeted, status, reasons: [...new Set([...broken, ...reasons].map(({text}) => text))]}
}

/** Neither the baseline nor a rule's level in the config changes what a host does, so neither counts here. */
export async function compatibility(job: Job, chosen: Skill[]): Promise<SkillCompatibility[]> {
  const config = {...job.config, hosts: profiledHosts, rules: undefined, overrides: undefined}
  const {repo, findings} = await run({
    ...job,
    config,
    baseline: undefined,
    cache: undefined,
    everyHost: true,
    asked: 'all',
  })
  const byFile = new Map<string | undefined, FullFinding[]>()
  for (const finding of findings.flatMap((item) => item.parts ?? [item]))
    byFile.set(finding.file, [...(byFile.get(finding.file) ?? []), finding])
  const inFile = (path?: string): FullFinding[] => byFile.get(path) ?? []
  const everywhere = new Map(repo.skills.map((skill) => [skill.path, skill]))

  return chosen.map((shipped) => {
    const skill = everywhere.get(shipped.path) ?? shipped
    const own = [...new Set([skill.path, skill.folder, ...skill.documents.map(({path}) => path)])].flatMap(inFile)
    const {fields} = readFrontmatter(repo.text(skill.main.path) ?? '')
    const keys = fields.filter(({value}) => value && value !== 'inherit').map(({key}) => key)
    const verdicts = profiledHosts.map((host) => {
      const refused = skill.installs.filter((item) => item.host === host).map((item) => refusals(repo, item, inFile))
      // One way in is enough.
      const shutOut = refused.every((reasons) => reasons.length > 0) ? refused.flat() : []
      const reasons = [...shutOut, ...ownFaults(own, host, job.rules), ...ignoredKeys(keys, skill, host)]
      return [host, verdictOf(reasons, shipped.main.hosts.includes(host))]
    })
    return {name: skill.name, file: skill.path, hosts: Object.fromEntries(verdicts)}
  })
}
