// Which files of a skill a model can get to from SKILL.md.

import {markInPath} from '../../facts/placeholders.ts'
import {folderOf, isInside, nameOf} from '../../source/paths.ts'
import type {Document, Edge, Repo, Skill} from '../model.ts'
import {remembered} from '../reads.ts'

/** The folder that a pointer names, or that a pattern such as `references/<topic>.md` starts in. */
function folderNamedBy({target, reference}: Edge): string | undefined {
  if (target.found === 'folder') return target.path
  const isPattern = markInPath.test(reference.path) && reference.path.includes('/')
  return isPattern ? folderOf(target.path.split(markInPath)[0] as string) : undefined
}

/** Generous, since a model is: a bare name, the start of a name, a pattern or the folder is enough to find a file. */
function leadsFrom(repo: Repo, from: Document, home: string): (to: Document) => boolean {
  const edges = repo.edges(from)
  const files = new Set(edges.map(({target}) => target.path))
  const names = new Set(edges.map(({reference}) => nameOf(reference.path).toLowerCase()))
  const folders = edges.flatMap((edge) => folderNamedBy(edge) ?? []).filter(({length}) => length > home.length)
  const prefixes = from.facts.namePrefixes ?? []
  return ({path}) =>
    files.has(path) ||
    names.has(nameOf(path).toLowerCase()) ||
    prefixes.some((prefix) => nameOf(path).startsWith(prefix)) ||
    folders.some((folder) => isInside(path, folder))
}

/** `entered` are files that something outside the skill points at. Scripts count as reached. */
export function unreachedIn(repo: Repo, {main, folder, documents}: Skill, entered?: Set<string>): Set<Document> {
  const isStart = (item: Document): boolean => item === main || item.kind === 'script' || !!entered?.has(item.path)
  const waiting = new Set(documents.filter((item) => !isStart(item)))
  const reached = documents.filter(isStart)
  for (const from of reached) {
    if (waiting.size === 0) break
    if (from.facts.references.length === 0 && !from.facts.namePrefixes?.length) continue
    const leadsTo = leadsFrom(repo, from, folder)
    for (const document of waiting) if (leadsTo(document) && waiting.delete(document)) reached.push(document)
  }
  return waiting
}

const unreachedOf = remembered((repo: Repo, skill: Skill) => unreachedIn(repo, skill))

export function isReached(repo: Repo, document: Document): boolean {
  const {skill} = document
  return !skill || document === skill.main || !unreachedOf(repo, skill).has(document)
}
