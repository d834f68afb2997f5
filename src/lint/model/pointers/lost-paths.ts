// The paths that a change breaks: each led to a file before it, and does not after it. No wording counts here.

import {lineAround} from '../../facts/host-syntax.ts'
import {type PathWord, pathWords} from '../../facts/path-words.ts'
import {isPlaceholderPath} from '../../facts/placeholders.ts'
import {tellsHistory} from '../../facts/prose/name-cues.ts'
import {splitRoot} from '../../facts/root-variables.ts'
import {languageOf, withoutComments} from '../../facts/scripts.ts'
import {type FileTree, fileTree} from '../../source/file-tree.ts'
import {folderOf, isInside, joinPath, nameOf} from '../../source/paths.ts'
import {readText} from '../../source/source.ts'
import {isEdited} from '../git/new-lines.ts'
import {oldPathsOf} from '../git/renames.ts'
import {programsOf} from '../hooks/programs.ts'
import {shippedFiles} from '../installs/manifests.ts'
import type {Document, Repo} from '../model.ts'
import {remembered} from '../reads.ts'
import {isChangelog} from '../roles.ts'
import {hasBinaryName} from '../unread.ts'
import {basesOf, isShown, type Origin, originOf} from './graph.ts'

export interface LostPath {
  from: Document
  word: PathWord
  /** The file or the folder that the word led to. */
  target: string
  /** `moved`: the file that names it has gone elsewhere. */
  fate: Fate | 'moved'
}

/** `untracked`: it is on disk, and would not be committed. */
type Fate = 'removed' | 'untracked' | 'not-executable'

/** Whether this change wrote a piece of a file's text. */
function isNewIn(repo: Repo, file: string, piece: string): boolean {
  const past = repo.past()
  return !!past && !readText(past, file)?.includes(piece)
}

/** Whether this change wrote a line in order to tell of an old name. A line that stood before it is a mention. */
export function tellsOfChange(repo: Repo, file: string, line: string, newName?: string): boolean {
  return (tellsHistory.foundIn(line) || (!!newName && line.includes(newName))) && isNewIn(repo, file, line.trim())
}

/** Whether an offset of a Markdown text lies in a comment that opens its line. That is a note, and orders nothing. */
export function isInComment(text: string, offset: number): boolean {
  const start = text.lastIndexOf('<!--', offset)
  const isOpen = start > text.lastIndexOf('-->', offset) && text.includes('-->', offset)
  return isOpen && lineAround(text, start).before.trim() === ''
}

/**
 * What this change has done to a file, if that breaks what uses it. A file that git never had counts as forgotten only
 * where the change makes `namedIn` name it: otherwise it is somebody's own, or an output.
 */
export function fateOf(repo: Repo, path: string, namedIn?: string): Fate | undefined {
  const [before, now] = [repo.past()?.entries.get(path), repo.entries.get(path)]
  if (now) return before?.mode === 'executable' && now.mode === 'file' ? 'not-executable' : undefined
  if (exists(repo, path)) return undefined
  if (!repo.isUntracked(path)) return before && 'removed'
  return before || (namedIn !== undefined && isNewIn(repo, namedIn, nameOf(path))) ? 'untracked' : undefined
}

const exists = (tree: FileTree, path: string): boolean => !['nothing', 'loop'].includes(tree.lookup(path).found)

/** In a project's own skill, any file of the repo may be meant. A plugin's user has dot folders and docs of their own. */
function isUsersOwn(repo: Repo, {projects, pluginFolder, skillFolder}: Origin, word: PathWord, path: string): boolean {
  if (projects.length > 0 || word.path.startsWith('..')) return false
  const isAmongParts = /(?:^|\/)(?:skills|agents|commands)\//.test(path) && !/^\.\w/.test(word.path)
  const isInSkill = (skillFolder !== undefined && isInside(path, skillFolder)) || isAmongParts
  const isInPlugin =
    isInside(path, pluginFolder) ||
    repo.plugins.some(({folder, inPlugin}) => inPlugin && folder && isInside(path, folder))
  return !isInSkill && (!isInPlugin || (!word.anchored && /^(?:\.\w|docs?\/)/.test(word.path)))
}

const foldersAbove = (path: string): string[] => (path ? [folderOf(path), ...foldersAbove(folderOf(path))] : [])

const isInUsersHome = (text: string, {start}: PathWord): boolean =>
  /^(?:~|\$\{?HOME\b)/.test(text.slice(start, start + 8))

/** In a skill `notes`, `~/.claude/skills/notes/a.sh` is its own `a.sh`. Nothing else in the user's home is the repo's. */
function installedAs({skillFolder}: Origin, {path}: PathWord): string[] {
  const rest = skillFolder && path.split(`/skills/${nameOf(skillFolder)}/`)[1]
  return rest ? [joinPath(skillFolder, rest)] : []
}

/**
 * The places that a word can mean. Outside its skill, a bare name or a folder such as `docs/` is more likely the user's
 * own, unless a variable says otherwise.
 */
function placesOf(repo: Repo, tree: FileTree, origin: Origin, text: string, word: PathWord): string[] {
  const {base} = splitRoot(text.slice(word.start, word.end))
  const isFileInFolder = /\/[^/]*\.\w+$/.test(word.path)
  const home = origin.skillFolder ?? folderOf(origin.path)
  if (isInUsersHome(text, word)) return installedAs(origin, word)
  // Where no manifest marks the plugin's root, any folder above the file may be it.
  const isRootUnknown = word.anchored && base !== 'skill' && !word.path.startsWith('..') && !origin.inPlugin
  return [...basesOf(tree, origin, {path: word.path, base, form: 'code'}), ...(isRootUnknown ? foldersAbove(home) : [])]
    .filter((folder) => word.anchored || isFileInFolder || (isInside(folder, home) && folder !== ''))
    .map((folder) => joinPath(folder, word.path))
    .filter((path) => path !== home && path !== origin.pluginFolder && !isUsersOwn(repo, origin, word, path))
}

function wordsOf(text: string, from: Document): PathWord[] {
  const code = from.kind === 'script' ? withoutComments(text, languageOf(from.path, text)) : text
  return pathWords(code).filter(
    ({path, start, end}) =>
      // The text of a link is no pointer: its destination is.
      !/^[^[\]\n]*\]\(/.test(text.slice(end, end + 100)) &&
      /[./]/.test(path) &&
      // Steps alone, such as `../..`, name nothing that could be lost.
      /[^./]/.test(path) &&
      !isPlaceholderPath(path.replace(/^~\//, '')) &&
      !text.startsWith('//', start),
  )
}

/** Whether a command starts with this word. After an interpreter, or as an argument, a file needs no executable bit. */
function isRunDirectly(text: string, {start, end}: PathWord): boolean {
  // The word may start within a variable that has a default.
  const before = text
    .slice(Math.max(text.lastIndexOf('\n', start) + 1, start - 200), start)
    .replace(/\$\{?[^\s"'}(]*$/, '')
  // A code span that holds a bare path and nothing else only names the file.
  if (before.endsWith('`')) return text[end] !== '`' || /^[.$]/.test(text.charAt(start))
  return /(?:^[\s>$]*|[`|;&]\s*|\$\(|"command": *"|\b(?:exec|then|do|sudo|\w+=\S+) +)(?:\\?["'])?$/.test(before)
}

/** The names to search for: those of the files and folders that are gone, or no longer executable. */
const namesLost = remembered((repo: Repo): Set<string> => {
  const names = new Set<string>()
  for (const path of repo.lostFiles()) {
    names.add(nameOf(path))
    for (let folder = folderOf(path); folder && !exists(repo, folder); folder = folderOf(folder))
      names.add(nameOf(folder))
  }
  return names
})

export const treeOf = remembered(fileTree)

function isRunByPlugin(repo: Repo, {path, plugin}: Document): boolean {
  return (
    shippedFiles(repo, plugin).includes(path) ||
    programsOf(repo, plugin).some(({code}) => code.some((piece) => piece.path === path))
  )
}

/** A path in a manifest or a marketplace starts at the root of a plugin that the file describes. */
function leadsIntoDescribedPlugin(repo: Repo, {kind, path}: Document, word: PathWord): boolean {
  return (
    kind === 'data' &&
    repo.installs.some(
      ({manifest, listing, folder}) =>
        [manifest?.path, listing?.marketplace.path].includes(path) && exists(repo, joinPath(folder, word.path)),
    )
  )
}

/** The paths in these documents that the change breaks. */
export function lostPaths(repo: Repo, documents: Document[]): LostPath[] {
  const before = repo.past()
  if (!before) return []
  const past = before
  const [names, oldPaths] = [namesLost(repo), oldPathsOf(repo)]

  function lostIn(from: Document): LostPath[] {
    const isChanged = isEdited(repo, from.path)
    const text =
      (isChanged || names.size > 0) && from.kind !== 'template' && !hasBinaryName(from.path)
        ? repo.text(from.path)
        : undefined
    if (text === undefined || !isShown(repo, from) || isChangelog(from)) return []
    // A manifest is read before it is known which plugin it belongs to.
    const described =
      from.kind === 'data'
        ? repo.plugins.find(({manifests}) => manifests.some(({path}) => path === from.path))
        : undefined
    const origin = {...originOf(from), pluginFolder: (described ?? from.plugin).folder}
    const oldPath = oldPaths.get(from.path)
    const oldSkill = from.skill && oldPaths.get(from.skill.path)
    const oldOrigin = {
      ...origin,
      enclosing: undefined,
      path: oldPath ?? origin.path,
      skillFolder: oldSkill ? folderOf(oldSkill) : origin.skillFolder,
    }
    const words = wordsOf(text, from).filter(({path}) => isChanged || names.has(nameOf(path.replace(/\/$/, ''))))
    return words.flatMap((word): LostPath[] => {
      const places = placesOf(repo, repo, origin, text, word)
      const present = places.map((path) => repo.lookup(path)).find(({found}) => found !== 'nothing' && found !== 'loop')
      if (present) {
        return fateOf(repo, present.path) === 'not-executable' && isRunDirectly(text, word)
          ? [{from, word, target: present.path, fate: 'not-executable'}]
          : []
      }
      if (leadsIntoDescribedPlugin(repo, from, word)) return []
      // In a project, a file outside the skill that git never had is most often somebody's own.
      const isBundled = (path: string): boolean =>
        origin.projects.length === 0 || isInside(path, origin.skillFolder ?? folderOf(from.path))
      const untracked = places.find(
        (path) => fateOf(repo, path, isBundled(path) ? from.path : undefined) === 'untracked',
      )
      if (untracked !== undefined) return [{from, word, target: untracked, fate: 'untracked'}]
      if (names.size === 0) return []
      const tree = treeOf(past)
      const targets = placesOf(repo, tree, oldOrigin, text, word)
        .map((path) => tree.lookup(path))
        .filter(({found}) => found === 'file' || found === 'folder')
      // A linked SKILL.md has a target beside each of its links.
      const target = (oldPath ? undefined : targets.find(({path}) => !exists(repo, path))) ?? targets[0]
      return target ? [{from, word, target: target.path, fate: exists(repo, target.path) ? 'moved' : 'removed'}] : []
    })
  }
  // A script of the repo's own upkeep, which no skill and no hook runs, may hold made-up paths for its tests.
  return documents.flatMap(lostIn).filter(({from}) => from.kind !== 'script' || from.skill || isRunByPlugin(repo, from))
}
