// One cause is one finding. The other places where it shows become related places.

import type {Model} from '../model/model.ts'
import {pathFrom} from '../source/paths.ts'
import type {FullFinding} from './finding.ts'
import {wordedWhole} from './from-report.ts'

/** Joins the findings that have the same key. The first error among them leads, or else the first of all. */
function joinBy(
  findings: FullFinding[],
  keyOf: (finding: FullFinding) => string | undefined,
  note: string,
): FullFinding[] {
  const groups = new Map<string | FullFinding, FullFinding[]>()
  for (const finding of findings) {
    const key = keyOf(finding)
    const id = key === undefined ? finding : `${finding.rule}\0${key}`
    const group = groups.get(id)
    if (group) group.push(finding)
    else groups.set(id, [finding])
  }
  return [...groups.values()].map((group) => {
    group.sort((a, b) => (a.order ?? 0) - (b.order ?? 0))
    const lead = group.find(({severity}) => severity === 'error') ?? (group[0] as FullFinding)
    const partOf = !lead.parts && lead.asPart?.partOf
    if (partOf) return wordedWhole(partOf, group)
    if (group.length === 1) return lead
    const isListed = ({file, line, order}: FullFinding): boolean =>
      order !== undefined && lead.related.some((place) => place.file === file && place.line === line)
    const others = group
      .filter((finding) => finding !== lead && !isListed(finding))
      .flatMap(({file, line, message, related, parts}) => [
        {file, line, message: message === lead.message ? note : message},
        ...(parts ? related : []),
      ])
    return {
      ...lead,
      related: [...lead.related, ...others],
      parts: group.flatMap((finding) => finding.parts ?? [finding]),
    }
  })
}

/** Takes findings in the order of their places. Fixes and baseline entries stay with the parts. */
export function byCause(findings: FullFinding[], {documents}: Model): FullFinding[] {
  function inMirrors({file, message, order}: FullFinding): string | undefined {
    const skill = documents.get(file)?.skill
    // A finding whose rule orders its places, such as a drift, is about the copies themselves.
    if (!skill || order !== undefined) return undefined
    return [skill.name, pathFrom(skill.folder, file), message].join('\0')
  }
  const joined = joinBy(findings, ({cause}) => cause, 'here too')
  // The same words twice in one file are two faults, so each copy's first joins the others' first, and so on.
  const seen = new Map<string, number>()
  return joinBy(
    joined,
    (finding) => {
      const key = inMirrors(finding)
      if (key === undefined) return undefined
      const inFile = [finding.rule, finding.file, finding.message].join('\0')
      seen.set(inFile, (seen.get(inFile) ?? 0) + 1)
      return `${key}\0${seen.get(inFile)}`
    },
    'the same fault in a copy',
  )
}

export function inOrder(findings: FullFinding[]): FullFinding[] {
  const compare = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0)
  return findings.toSorted(
    (a, b) => compare(a.file, b.file) || a.line - b.line || a.column - b.column || compare(a.rule, b.rule),
  )
}

/** It has a command of repair that its parts lack, as a drift has, so it cannot be shown in part. */
export function isMendedAsOne({command, parts}: FullFinding): boolean {
  return !!command && !parts?.every((part) => part.command)
}

/** What is left of a finding when only some of its places are shown. */
export function withPlaces(finding: FullFinding, places: FullFinding[], model: Model): FullFinding[] {
  if (places.length === (finding.parts?.length ?? 1) || isMendedAsOne(finding)) return [finding]
  return byCause(
    places.map((place) => ({
      ...place,
      hint: place.hint ?? finding.hint,
      asPart: undefined,
      cause: place.asPart ? undefined : place.cause,
    })),
    model,
  )
}
