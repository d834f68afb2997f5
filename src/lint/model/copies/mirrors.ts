// The same skill under several hosts' folders, which no config declares.

import {bodyOf} from '../../facts/frontmatter.ts'
import {isMarkdown} from '../../facts/setting.ts'
import {folderOf, nameOf} from '../../source/paths.ts'
import {attributesOf} from '../git/attributes.ts'
import type {CopyGroup, Model, Skill} from '../model.ts'
import {isTranslation} from '../roles.ts'
import {declaredTogether} from './folders.ts'
import {groupBy} from './members.ts'

/** The skills of one name that a host gets, or that lie in a dot folder as if for one. */
export function skillFamilies({skills}: Model): Skill[][] {
  const offered = skills.filter(
    ({folder, installs, path, main}) =>
      path === main.path && !isTranslation(folder) && (installs.length > 0 || /(?:^|\/)\./.test(folder)),
  )
  const distinct = [...new Map(offered.map((skill) => [skill.folder, skill])).values()]
  return groupBy(distinct, ({folder}) => nameOf(folder))
}

/** The part of a file that mirrors share: all but the frontmatter of Markdown. */
export function sharedPart(path: string, text: string): string {
  return isMarkdown(path) ? bodyOf(text) : text
}

export function sharedLines(path: string, text: string): string[] {
  return sharedPart(path, text).split(/\r?\n/)
}

/** Half of the shorter text stands in the other. A namesake shares less than that, and so does translated prose. */
export function areAlike(a: string[], b: string[]): boolean {
  const size = (lines: Iterable<string>): number => [...lines].join('').length
  const [left, right] = [a, b].map((lines) => new Set(lines.map((line) => line.trim()))) as [Set<string>, Set<string>]
  const shared = size([...left].filter((line) => right.has(line)))
  return shared > 0 && shared * 2 >= Math.min(size(left), size(right))
}

/** The comment that generators put at the top of a file. */
const generatedMark =
  /^\s*(?:<!--|\/\/|\/?\*|#|>)[\s*_]*(?:@generated|(?:auto-?|code |this file (?:is|was) (?:auto-?)?)?generated (?:file|by|from))\b|^\s*<!--\s*do not edit\b/im

/** A file that a tool writes: by its folder, by `.gitattributes`, or by a mark in it or in its skill's SKILL.md. */
function isGenerated(repo: Model, path: string): boolean {
  const {skill} = repo.documents.get(path) ?? {}
  const isMarked = (file: string): boolean => generatedMark.test(sharedPart(file, repo.text(file) ?? '').slice(0, 400))
  return (
    /(?:^|\/)\.?(?:dist|build|generated)\//.test(skill?.folder ?? path) ||
    attributesOf(repo, path).some((name) => /^linguist-generated(?:=true)?$/.test(name)) ||
    [path, skill?.path ?? path].some(isMarked)
  )
}

/** A generated copy follows its source, and never the other way round. */
export function mayLead(repo: Model, leader: string, follower: string): boolean {
  return !isGenerated(repo, leader) || isGenerated(repo, follower)
}

/**
 * The groups to report and repair. Among twins it skips translated copies, a source whose generated copies alone were
 * edited, and groups that the config already declares.
 */
export function watchedGroups(repo: Model, groups = repo.copyGroups): CopyGroup[] {
  const isDeclared = declaredTogether(repo)
  return groups.flatMap((group) => {
    if (group.origin !== 'twin') return group
    const translated = group.copies.filter(({path}) => isMarkdown(path) && isTranslation(folderOf(path)))
    // Skills that all lie in one language's folder are no translations of each other.
    const isMixed = translated.length < group.copies.length
    const alike = isMixed ? group.copies.filter((copy) => !translated.includes(copy)) : group.copies
    const edited = alike.filter((copy) => copy.edited)
    const copies = alike.filter(
      (copy) => edited.length === 0 || edited.some(({path}) => mayLead(repo, path, copy.path)),
    )
    return isDeclared(copies.map(({path}) => path)) ? [] : {...group, copies}
  })
}
