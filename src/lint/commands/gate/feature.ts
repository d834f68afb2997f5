// What `fable-lint gate` is asked to add, with the defaults filled in from what the repo has already.
import {type HostId, hosts} from '../../../hosts/hosts.ts'
import {UsageError} from '../../../shared/usage-error.ts'
import {tidyPattern} from '../../config/globs.ts'
import type {Parse} from '../../facts/markdown.ts'
import {isMarkdown} from '../../facts/setting.ts'
import {inSkill} from '../../model/copies/members.ts'
import type {Document, Repo, Skill} from '../../model/model.ts'
import {isInside, joinPath, pathFrom} from '../../source/paths.ts'

/** The flags of `--elevate`. Those that are left out keep the values that a skill has, or get their defaults. */
export interface Elevation {
  model: string
  key?: string
  configFile?: string
  goal?: string
}

export interface Feature {
  host: HostId
  terms: string[]
  /** From each skill's folder. */
  reference: string
  elevation?: Elevation
  parse: Parse
}

/** The new text of each file, by path. */
export type Files = Record<string, string>

/** The gated files that the plugins of these skills have for this host and these terms. */
function gatedAlready(skills: Skill[], host: HostId, terms: string[]): Document[] {
  return [...new Set(skills.map(({plugin}) => plugin))]
    .flatMap(({documents}) => documents)
    .filter(({gate}) => gate?.host === host && terms.every((term) => gate.terms.includes(term)))
}

/** Without `--file`, a skill joins the gate that its neighbours have. */
export function usualReference(skills: Skill[], host: HostId, terms: string[]): string {
  const places = [...new Set(gatedAlready(skills, host, terms).flatMap((document) => inSkill(document) ?? []))]
  return places.length === 1 ? (places[0] as string) : `references/${host}-only.md`
}

/** `--file` is a path from the skill's folder, or from the project's root into one of the skills. */
export function referencePath(given: string, skills: Skill[]): string {
  const path = joinPath('', tidyPattern(given))
  const holder = skills.find(({folder}) => folder && isInside(path, folder))
  const local = pathFrom(holder?.folder ?? '', path)
  if (!isInside(local, '') || given.startsWith('/') || !isMarkdown(local) || /^skill\.md$|[`\s]/i.test(local))
    throw new UsageError(`--file ${given}: expected a Markdown file inside the skill, such as references/deep.md.`)
  return local
}

export function modelsOf(host: HostId): string[] {
  const {title, subagentModels} = hosts[host]
  if (!subagentModels)
    throw new UsageError(`--elevate does not work on ${title}, whose subagents' models are not known.`)
  return subagentModels
}

export function byteOrderMark(repo: Repo, path: string): string {
  return repo.bytes(path)?.toString().startsWith('\uFEFF') ? '\uFEFF' : ''
}
