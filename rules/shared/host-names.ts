import {hostIds, hostTitles} from '../../src/hosts/hosts.ts'
import type {Install} from '../../src/lint/model/model.ts'

/** " on Claude Code and Codex", or nothing where no known host loads the file. */
export function onHosts(installs: Install[]): string {
  const targeted = installs.some(({likely}) => !likely) ? installs.filter(({likely}) => !likely) : installs
  const ids = hostIds.filter((id) => targeted.some(({host}) => host === id))
  return ids.length > 0 ? ` on ${hostTitles(ids)}` : ''
}
