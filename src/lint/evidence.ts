import {testedVersions} from '../hosts/formats.ts'
import {hosts} from '../hosts/hosts.ts'

/** For a rule whose examples the evals feed to these hosts. */
export function observed(...ids: (keyof typeof testedVersions)[]): string {
  return `Observed on ${ids.map((id) => `${hosts[id].title} ${testedVersions[id]}`).join(' and ')}.`
}

export const specification = 'Documented in the Agent Skills specification, https://agentskills.io/specification.'
