// The two places in which a skill says who may start it: its frontmatter, and a host's own file beside it.
import {type HostId, hosts as profiles} from '../../src/hosts/hosts.ts'
import type {SourceFile} from '../../src/lint/facts/source-file.ts'

type Sidecar = NonNullable<NonNullable<(typeof profiles)[HostId]['skills']>['sidecar']>

export const userOnlyKey = 'disable-model-invocation'

export function isUserOnly({frontmatter}: SourceFile): boolean {
  return frontmatter.fields.some(({key, value}) => key === userOnlyKey && /^(?:true|yes)$/i.test(String(value)))
}

/** The hosts whose own settings file this is. */
export function sidecarsOf({path, hosts, skillName}: SourceFile): {host: HostId; sidecar: Sidecar}[] {
  return hosts.flatMap((host) => {
    const sidecar = profiles[host].skills?.sidecar
    return sidecar && (path === sidecar.file || `/${path}`.endsWith(`/${skillName}/${sidecar.file}`))
      ? [{host, sidecar}]
      : []
  })
}
