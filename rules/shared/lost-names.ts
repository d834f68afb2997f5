// The names that a plugin had at the last commit, and has no more.

import {readFrontmatter} from '../../src/lint/facts/frontmatter.ts'
import {isEdited} from '../../src/lint/model/git/new-lines.ts'
import {certainNewPathOf, newPathOf} from '../../src/lint/model/git/renames.ts'
import {isSkillFile} from '../../src/lint/model/installs/skill-discovery.ts'
import type {Plugin, Repo} from '../../src/lint/model/model.ts'
import {treeOf} from '../../src/lint/model/pointers/lost-paths.ts'
import {remembered} from '../../src/lint/model/reads.ts'
import {isFixture} from '../../src/lint/model/roles.ts'
import {folderOf, isInside, joinPath, nameOf, pathFrom} from '../../src/lint/source/paths.ts'
import {readText} from '../../src/lint/source/source.ts'
import {componentsOf, isComponent, isTaken, namesOfFile, prefixesOf, withoutPrefix} from './names.ts'

export interface LostName {
  plugin: Plugin
  name: string
  /** Absent where it was removed, and not renamed. */
  newName?: string
  /** The skill's folder or the file, where that is gone too. */
  path?: string
  newPath?: string
  /** No other file could be the one that it became, so `--fix` may write the new name. */
  isCertain: boolean
  /** Another plugin or a host has this name too, so only a mention with the plugin's prefix is broken. */
  isTakenElsewhere?: boolean
  /** The plugin has this name too, or the file called something of this name, as a skill does that wraps a tool. */
  hadNamesake: boolean
}

export const kindAfterName = /^[`*]* (?:skill|agent|subagent)\b/

type Past = NonNullable<ReturnType<Repo['past']>>

const isSkill = (path: string): boolean => isSkillFile(nameOf(path))
const placeOf = (path: string): string => (isSkill(path) ? folderOf(path) : path)

function wasComponent({installs}: Plugin, path: string): boolean {
  const holds = (root: string): boolean => isInside(path, root) && !isFixture(pathFrom(root, folderOf(path)))
  return installs.some(({roots}) => (isSkill(path) ? roots.skills : [...roots.agents, ...roots.commands]).some(holds))
}

/** The names that the file at `path` had, each paired with its like in the file at `newPath`. */
function namesBefore(repo: Repo, past: Past, plugin: Plugin, path: string, newPath?: string): LostName[] {
  const text = readText(past, path) ?? ''
  const field = readFrontmatter(text).fields.find(({key}) => key === 'name')
  const declared = typeof field?.value === 'string' ? field.value : undefined
  const names = isSkill(path) ? [nameOf(placeOf(path)), declared] : namesOfFile(path, plugin.installs, declared)
  const now = componentsOf(plugin).find(({document}) => document.path === newPath)?.names
  const places = repo.lookup(placeOf(path)).found === 'nothing' && {
    path: placeOf(path),
    newPath: newPath && placeOf(newPath),
  }
  const isCertain = newPath === path || certainNewPathOf(repo, path) !== undefined
  const hadNamesake = (name: string): boolean =>
    prefixesOf(plugin).includes(`${name}:`) ||
    text.includes(`${name}(`) ||
    text
      .split(`\`${name}\``)
      .slice(1)
      .some((after) => !kindAfterName.test(after))
  return names.flatMap((name, index) =>
    name ? {plugin, name, newName: now?.[index] ?? now?.[0], isCertain, hadNamesake: hadNamesake(name), ...places} : [],
  )
}

/** The plugin, and those in other folders that are installed under its name. */
function namesakesOf({plugins}: Repo, plugin: Plugin): Plugin[] {
  return plugins.filter(
    (other) => other === plugin || prefixesOf(other).some((prefix) => prefixesOf(plugin).includes(prefix)),
  )
}

/** A link among the plugin's skills gives a skill this name too. */
function isLinkedSkill(repo: Repo, {installs}: Plugin, name: string): boolean {
  return installs
    .flatMap(({roots}) => roots.skills.map((root) => joinPath(root, name)))
    .some((path) => repo.links.has(path) && repo.lookup(joinPath(path, 'SKILL.md')).found === 'file')
}

/** The file has kept its name, and now lies where another plugin has its commands or agents. */
function hasMovedOver(repo: Repo, {path, newPath, plugin}: LostName): boolean {
  if (!path || !newPath || nameOf(path) !== nameOf(newPath)) return false
  return repo.plugins.some((other) => other !== plugin && wasComponent(other, newPath))
}

export const lostNames = remembered((repo: Repo): LostName[] => {
  const past = repo.past()
  if (!past) return []
  const gone = repo
    .lostFiles()
    .filter((path) => path.endsWith('.md') && !repo.entries.has(path) && !/^readme/i.test(nameOf(path)))
    // A link that led nowhere gave no name.
    .filter((path) => past.entries.get(path)?.mode !== 'link' || treeOf(past).lookup(path).found !== 'nothing')
  const isRewritten = (path: string): boolean => past.entries.has(path) && isEdited(repo, path)
  const candidates = repo.plugins.flatMap((plugin) => [
    ...gone
      .filter((path) => wasComponent(plugin, path))
      .flatMap((path) => namesBefore(repo, past, plugin, path, newPathOf(repo, path))),
    ...plugin.documents
      .filter((item) => isComponent(item) && isRewritten(item.path) && item.facts.name)
      .flatMap(({path}) => namesBefore(repo, past, plugin, path, path)),
  ])
  const stillResolves = ({plugin, name}: LostName): boolean =>
    isLinkedSkill(repo, plugin, name) ||
    namesakesOf(repo, plugin)
      .flatMap((other) => componentsOf(other))
      .some(({names}) => names.includes(name) || names.includes(withoutPrefix(plugin, name)))
  return [...new Map(candidates.map((lost) => [`${lost.plugin.folder}\0${lost.name}`, lost])).values()]
    .filter((lost) => /^[\w:-]+$/.test(lost.name) && !stillResolves(lost))
    .map((lost) => ({
      ...lost,
      isTakenElsewhere: isTaken(repo, lost.name) || hasMovedOver(repo, lost),
    }))
})
