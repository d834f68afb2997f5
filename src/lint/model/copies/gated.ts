// Gated files that have the same place in several skills of a plugin.

import {pathFrom} from '../../source/paths.ts'
import type {Source} from '../../source/source.ts'
import {stubsOf} from '../gates/gates.ts'
import type {CopyGroup, Document, Edge} from '../model.ts'
import {fileCopies, groupBy, inSkill, type Known} from './members.ts'

/** Its skill shows no trace of a stub for it. */
function isStray(repo: Known, {skill, path}: Document): boolean {
  if (!skill || skill.main.facts.hasFallback) return false
  return !skill.documents.some(
    (from) => from.path !== path && repo.edges(from).some(({target}) => target.path === path),
  )
}

function groupOf(repo: Known, past: Source | undefined, documents: Document[], stubs: Edge[]): CopyGroup {
  const place = inSkill(documents[0] as Document)
  const missing = stubs
    .filter(({from, target}) => target.found === 'nothing' && pathFrom(from.skill?.folder ?? '', target.path) === place)
    .map(({target}) => target.path)
  const strays = documents.filter((document) => isStray(repo, document)).map(({path}) => path)
  const isEstablished = documents.length - strays.length > 1
  const paths = documents.map(({path}) => path)
  return {
    origin: 'gated',
    copies: fileCopies(repo, past, paths, true),
    missing: [...new Set(missing)],
    unlisted: isEstablished ? strays : [],
  }
}

export function gatedGroups(repo: Known, past: Source | undefined): CopyGroup[] {
  return repo.plugins.flatMap(({gates, skills, documents}) => {
    if (gates.length === 0) return []
    const stubs = skills.flatMap((skill) => stubsOf(repo, skill))
    const gated = documents.filter(({gate}) => gate)
    return groupBy(gated, inSkill).map((copies) => groupOf(repo, past, copies, stubs))
  })
}
