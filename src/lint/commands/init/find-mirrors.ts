// Finds the folders that a repo keeps as copies of each other.
import {hosts} from '../../../hosts/hosts.ts'
import {bodyOf} from '../../facts/frontmatter.ts'
import {isMarkdown} from '../../facts/setting.ts'
import type {Repo} from '../../model/model.ts'
import {folderOf, isInside, nameOf, pathFrom} from '../../source/paths.ts'

export interface Mirror {
  folders: string[]
  /** Files that are the same in every folder, by their path within it. Their frontmatter may differ. */
  inStep: string[]
  /** Files that differ, or that some folder lacks. */
  outOfStep: string[]
  /** Some file is the same only below its frontmatter. */
  ownFrontmatter: boolean
  /** Globs for the files that one host keeps for itself. */
  except: string[]
}

/** Such as Codex's `agents/openai.yaml`, which no other host's copy needs. */
const hostFiles = Object.values(hosts).flatMap(({skills}) => skills?.sidecar?.file ?? [])

function compareFolders(
  repo: Repo,
  folders: string[],
  filesIn: (folder: string) => string[],
  holdSkills: boolean,
): Mirror {
  const mirror: Mirror = {folders, inStep: [], outOfStep: [], ownFrontmatter: false, except: []}
  const allSame = (values: unknown[]): boolean => values.every((value) => value !== undefined && value === values[0])
  for (const name of new Set(folders.flatMap(filesIn))) {
    const paths = folders.map((folder) => `${folder}/${name}`)
    const hostFile = hostFiles.find((file) => name === file || name.endsWith(`/${file}`))
    const isEverywhere = paths.every((path) => repo.entries.has(path))
    if (allSame(paths.map((path) => repo.entries.get(path)?.id))) mirror.inStep.push(name)
    else if (hostFile) mirror.except = [...new Set([...mirror.except, `**/${hostFile}`])]
    // A README or a .gitkeep beside the skills belongs to none of them.
    else if (holdSkills && !name.includes('/')) mirror.except.push(name)
    else if (isEverywhere && isMarkdown(name) && allSame(paths.map((path) => bodyOf(repo.text(path) ?? path)))) {
      mirror.inStep.push(name)
      mirror.ownFrontmatter = true
    } else mirror.outOfStep.push(name)
  }
  return mirror
}

/** Lists of paths that may be one file in several places: identical files, and shipped skills of one name. */
function likelyCopies(repo: Repo): string[][] {
  const byName = new Map<string, string[]>()
  for (const {name, path, installs} of repo.skills)
    if (installs.length > 0) byName.set(name, [...(byName.get(name) ?? []), path])
  const twins = repo.copyGroups.filter(({origin, block}) => origin === 'twin' && !block)
  return [...byName.values(), ...twins.map(({copies}) => copies.map(({path}) => path))]
}

/** The folders around some copies, from the inside out, for as long as they have the same name in every place. */
function foldersAround(paths: string[]): string[][] {
  const chain: string[][] = []
  const haveOneName = (list: string[]): boolean =>
    list.every((path) => path && nameOf(path) === nameOf(list[0] as string))
  const areApart = (list: string[]): boolean =>
    list.every((one, index) => list.every((other, at) => at === index || !isInside(one, other)))
  if (paths.length < 2 || !haveOneName(paths)) return chain
  for (let folders = paths.map(folderOf); haveOneName(folders) && areApart(folders); folders = folders.map(folderOf))
    chain.push(folders.toSorted())
  return chain
}

const lead = ({inStep, outOfStep}: Mirror): number => inStep.length - outOfStep.length

/**
 * Each mirror once, and none inside another. Skills, and folders of skills, are a mirror when at least half of their
 * files are in step, and other folders when all are. A whole folder of skills is preferred, since it also guards the
 * skills that are added later.
 */
export function findMirrors(repo: Repo): Mirror[] {
  const skillHolders = new Set(repo.skills.map(({folder}) => folderOf(folder)))
  const files = [...repo.entries].filter(([, {mode}]) => mode !== 'link' && mode !== 'submodule').map(([path]) => path)
  const filesIn = (folder: string): string[] =>
    files.filter((path) => isInside(path, folder)).map((path) => pathFrom(folder, path))
  const holdsSkills = ({folders}: Pick<Mirror, 'folders'>): boolean =>
    folders.every((folder) => skillHolders.has(folder))
  const isSkill = ({folders}: Mirror): boolean => folders.every((folder) => repo.entries.has(`${folder}/SKILL.md`))
  const chains = likelyCopies(repo).flatMap(foldersAround)
  const candidates = [...new Map(chains.map((folders) => [folders.join('\0'), folders])).values()]
    .map((folders) => compareFolders(repo, folders, filesIn, holdsSkills({folders})))
    .filter((mirror) => {
      if (!holdsSkills(mirror) && !isSkill(mirror)) return mirror.outOfStep.length === 0 && mirror.inStep.length >= 2
      return lead(mirror) >= 0 && mirror.inStep.length >= (holdsSkills(mirror) || mirror.ownFrontmatter ? 1 : 2)
    })
    .sort(
      (a, b) =>
        Number(holdsSkills(b)) - Number(holdsSkills(a)) ||
        lead(b) * b.folders.length - lead(a) * a.folders.length ||
        (b.folders[0] as string).length - (a.folders[0] as string).length,
    )
  const chosen: Mirror[] = []
  const overlap = (one: Mirror, other: Mirror): boolean =>
    one.folders.filter((a) => other.folders.some((b) => isInside(a, b) || isInside(b, a))).length > 1
  for (const mirror of candidates) if (!chosen.some((taken) => overlap(mirror, taken))) chosen.push(mirror)
  return chosen
}
