import type {Reference} from '../facts/references.ts'
import type {FileTree, Lookup} from '../source/file-tree.ts'
import {folderOf, joinPath, pathFrom} from '../source/paths.ts'
import type {Document, Edge, Repo} from './model.ts'

/** Tries the places a model would: the skill's folder, the file's own, then the plugin's root. */
function resolve(tree: FileTree, from: Document, {path, base, form}: Reference): Lookup {
  const {skill, plugin} = from
  const own = from.kind === 'skill' && skill ? skill.folder : folderOf(from.path)
  const home = skill?.folder ?? own
  const near = form === 'link' || path.startsWith('.') ? [own, home] : [home, own]
  const folders =
    base === 'plugin'
      ? [plugin.folder]
      : base === 'skill'
        ? [home]
        : path.startsWith('..')
          ? near
          : [...near, plugin.folder]
  let best: Lookup | undefined
  for (const folder of new Set(folders)) {
    const target = tree.lookup(joinPath(folder, path))
    if (target.found === 'file' || target.found === 'folder') return target
    if (!best || (best.found === 'nothing' && target.found === 'other-case')) best = target
  }
  return best as Lookup
}

export function edgeFinder(tree: FileTree): (from: Document) => Edge[] {
  const known = new Map<Document, Edge[]>()
  return (from) => {
    const edges =
      known.get(from) ??
      from.facts.references.map((reference) => ({from, reference, target: resolve(tree, from, reference)}))
    known.set(from, edges)
    return edges
  }
}

const paperwork =
  /^(?:evals?|tests?)\/|^(?:readme|changelog|licen[cs]e|contributing|notice)\b[^/]*$|^package(?:-lock)?\.json$/i

/** False for a skill's own paperwork, such as its README, unless the skill points at it. */
export function isShown(repo: Repo, {skill, path}: Document): boolean {
  if (!skill || !paperwork.test(pathFrom(skill.folder, path))) return true
  return skill.documents.some((from) => from.path !== path && repo.edges(from).some(({target}) => target.path === path))
}
