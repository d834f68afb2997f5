import {type HostId, hosts} from '../../../hosts/hosts.ts'
import {readFrontmatter} from '../../facts/frontmatter.ts'
import type {Document, Repo, Skill} from '../model.ts'

export type Layer = 'always' | 'onDemand' | 'gated'

interface LoadedFile {
  path: string
  layer: Layer
  /** The file that first points at it. */
  from?: string
  bytes: number
}

export interface SkillContext extends Record<Layer, number> {
  skill: string
  host: HostId
  /** Bytes of the name and the description, which the host may list in every session. */
  listing: number
  limit: {bytes: number; source: string}
  files: LoadedFile[]
}

/** A rough figure for English prose. No host's tokenizer is run. */
export const bytesPerToken = 4

/** The specification advises about 5,000 tokens. */
const advisedBytes = 20_000

function limitOf({main}: Skill, host: HostId): SkillContext['limit'] {
  const bytes = main.byteLimits[host]
  if (bytes) return {bytes, source: 'cut under Agent Plugins'}
  const limit = hosts[host].skills?.bodyLimit
  if (!limit) return {bytes: advisedBytes, source: 'advised by the specification'}
  return {bytes: limit.characters, source: limit.when === 'compacted' ? 'kept after compaction' : 'cut when loaded'}
}

/** Follows the load graph from SKILL.md. A script is run, not read, and a gate opens on its own host alone. */
export function contextOf(repo: Repo, skill: Skill, host: HostId): SkillContext {
  const {main} = skill
  const text = main.facts.problem ? '' : (repo.text(main.path) ?? '')
  const {end, fields} = readFrontmatter(text)
  const format = hosts[host].skills
  // A host that was not observed is taken to send the frontmatter.
  const bodyOnly = hosts[host].observed && !format?.sendsFrontmatter && end > 0
  const own = bodyOnly ? Buffer.byteLength(text.slice(end + 3).trimStart()) : main.facts.bytes
  const files = new Map<Document, LoadedFile>([[main, {path: main.path, layer: 'always', bytes: own}]])
  for (const [from, parent] of files) {
    const includes = ({reference}: ReturnType<Repo['edges']>[number]): boolean =>
      !!format?.attachesIncludes && from === main && reference.use === 'include' && !!reference.base
    for (const edge of repo.edges(from).toSorted((a, b) => +includes(b) - +includes(a))) {
      const target = repo.documents.get(edge.target.path)
      if (
        !target ||
        files.has(target) ||
        !['reference', 'asset', 'template'].includes(target.kind) ||
        target.facts.problem
      )
        continue
      if (edge.gate && edge.gate.host !== host) continue
      const layer = includes(edge)
        ? 'always'
        : edge.gate || (parent.layer === 'gated' && target.gate)
          ? 'gated'
          : 'onDemand'
      files.set(target, {path: target.path, layer, from: from.path, bytes: target.facts.bytes})
    }
  }
  const list = [...files.values()]
  const sum = (layer: Layer): number => list.reduce((total, file) => total + (file.layer === layer ? file.bytes : 0), 0)
  const description = fields.find(({key}) => key === 'description')?.value
  const listing = Buffer.byteLength(skill.name + (typeof description === 'string' ? description : ''))
  return {
    skill: skill.path,
    host,
    listing,
    always: sum('always'),
    onDemand: sum('onDemand'),
    gated: sum('gated'),
    limit: limitOf(skill, host),
    files: list,
  }
}
