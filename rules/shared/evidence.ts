import {type HostId, hosts} from '../../src/hosts/hosts.ts'

/** For a rule whose examples the evals feed to these hosts. */
export function observed(...ids: HostId[]): string {
  return `Observed on ${ids.map((id) => `${hosts[id].title} ${hosts[id].observed}`).join(' and ')}.`
}

export const specification = 'Documented in the Agent Skills specification, https://agentskills.io/specification.'
