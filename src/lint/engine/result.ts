import {UsageError} from '../../shared/usage-error.ts'
import {baselineName} from '../config/baseline-file.ts'
import type {Document, Model} from '../model/model.ts'
import {isAsked, isInside} from '../source/paths.ts'
import {inOrder, isMendedAsOne, withPlaces} from './causes.ts'
import type {Finding, Run} from './finding.ts'
import {publicPart} from './finding.ts'

export interface Result {
  version: 1
  findings: Finding[]
  summary: {skills: number; files: number; errors: number; warnings: number; old?: number}
}

/** The asked paths, and where the links among them and inside them lead. */
export function askedPaths(repo: Model, only: string[]): string[] {
  if (only.length === 0) return only
  const asked = new Set(only.flatMap((path) => [path, repo.lookup(path).path]))
  // The loop also visits what it adds.
  for (const path of asked)
    for (const link of repo.links.keys()) if (isInside(link, path)) asked.add(repo.lookup(link).path)
  return [...asked]
}

/** Keeps the findings in, or related to, the given paths. Each is told from the place that was asked about. */
export function narrowed({repo, findings}: Run, only: string[]): Run {
  if (only.length === 0) return {repo, findings}
  const asked = askedPaths(repo, only)
  const isWanted = ({file}: {file: string}): boolean => isAsked(file, asked)
  const shown = findings.flatMap((finding) => {
    if (isWanted(finding)) return finding
    const own = finding.parts?.filter(isWanted) ?? []
    if (own.length > 0 && !isMendedAsOne(finding)) return withPlaces(finding, own, repo)
    const related = finding.related.toSorted((a, b) => Number(isWanted(b)) - Number(isWanted(a)))
    return own.length > 0 || related.some(isWanted) ? {...finding, related} : []
  })
  return {repo, findings: inOrder(shown)}
}

/** The asked paths in which nothing was read as a part of a skill or a plugin, and nothing was found. */
export function unlintedPaths({repo, findings}: Run, only: string[]): string[] {
  const seen = [...repo.documents.keys(), ...findings.map(({file}) => file), repo.configPath, baselineName]
  return only.filter((path) => {
    const asked = askedPaths(repo, [path])
    return !seen.some((file) => isAsked(file, asked))
  })
}

/** The references that could not be read, and have no finding that says so. */
export function unreadReferences({repo, findings}: Run, only: string[]): Document[] {
  return [...repo.documents.values()]
    .filter(({path, kind, facts}) => kind === 'reference' && facts.problem && isAsked(path, only))
    .filter(({path}) => !findings.some(({file}) => file === path))
}

export function hasAnythingToLint({repo}: Run, only: string[] = []): boolean {
  const linted = [
    ...[...repo.documents.values()].filter(({kind}) => !['data', 'other', 'template'].includes(kind)),
    ...repo.plugins.flatMap(({manifests}) => manifests),
    ...repo.marketplaces,
  ]
  return linted.some(({path}) => isAsked(path, only))
}

export function requireSomethingToLint(run: Run, where: string, only: string[] = []): void {
  if (hasAnythingToLint(run, only)) return
  throw new UsageError(
    `Nothing to lint in ${where}: no SKILL.md, plugin manifest or marketplace that is not ignored or a test fixture.`,
  )
}

export function resultOf({repo, findings}: Run): Result {
  const errors = findings.filter(({severity}) => severity === 'error').length
  return {
    version: 1,
    findings: findings.map(publicPart),
    summary: {skills: repo.skills.length, files: repo.documents.size, errors, warnings: findings.length - errors},
  }
}
