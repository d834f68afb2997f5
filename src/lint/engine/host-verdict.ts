// What `compat` says of one thing on one host.
import {consequence, type HostEffect} from '../../hosts/effects.ts'
import {hostIds, hosts} from '../../hosts/hosts.ts'
import type {Install, Repo} from '../model/model.ts'
import type {FullFinding} from './finding.ts'

type Status = 'works' | 'degraded' | 'broken' | 'not-known'

export interface Verdict {
  targeted: boolean
  status: Status
  reasons: string[]
}

export interface Reason {
  status: 'degraded' | 'broken'
  text: string
}

/** The hosts of which more is known than their folders. */
export const profiledHosts = hostIds.filter((id) => hosts[id].skills)

/** A finding's message names all the hosts that it hurts. A reason names one. */
export function worded({file, line, message, found}: FullFinding, effect?: HostEffect): string {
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
export function refusals(repo: Repo, install: Install, inFile: (path?: string) => FullFinding[]): Reason[] {
  const {manifest, listing, host} = install
  return [...inFile(manifest?.path), ...inFile(listing?.marketplace.path)].flatMap((finding): Reason[] => {
    const effect = finding.effects?.find((item) => item.host === host && item.effect.startsWith('refuses'))
    const isAboutEntry = listing && finding.file === listing.marketplace.path && effect?.effect === 'refuses-plugin'
    if (!effect || (isAboutEntry && !isInEntry(repo, listing, finding))) return []
    return [{status: 'broken', text: worded(finding, effect)}]
  })
}

export function verdictOf(reasons: Reason[]): Omit<Verdict, 'targeted'> {
  const broken = reasons.filter(({status}) => status === 'broken')
  const status = broken.length > 0 ? 'broken' : reasons.length > 0 ? 'degraded' : 'works'
  return {status, reasons: [...new Set([...broken, ...reasons].map(({text}) => text))]}
}
