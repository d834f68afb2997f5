// The findings on the folders of a `parity` entry, apart from files that differ.

import {foldersOf} from '../../src/lint/model/copies/folders.ts'
import {guardedGroups} from '../../src/lint/model/copies/groups.ts'
import {leadingCopy, proposedCopy} from '../../src/lint/model/copies/leader.ts'
import {groupBy} from '../../src/lint/model/copies/members.ts'
import type {CopyGroup, Repo} from '../../src/lint/model/model.ts'
import {folderOf} from '../../src/lint/source/paths.ts'
import type {Report} from '../../src/rule.ts'
import {commandHint} from '../../src/shared/command-hint.ts'
import {missingReports, syncCommand} from './drift.ts'

function entryReports(repo: Repo): Report[] {
  return (repo.config.parity ?? []).flatMap((entry, index) => {
    if (!entry.folders) return []
    const {named, unmatched} = foldersOf(repo, entry)
    const messages = unmatched.map((pattern) => `\`${pattern}\` matches no folder, so it is not compared.`)
    if (messages.length === 0 && named.length < 2)
      messages.push('This entry matches one folder, so nothing is compared.')
    const place = repo.locate(repo.configPath, ['parity', index, 'folders'])
    return messages.map((message) => ({
      ...place,
      subject: String(entry.folders),
      message,
      hint: 'Restore the folder, or correct the entry.',
    }))
  })
}

/** The outermost folder that is absent with this file, so that a whole skill is one finding. */
function absentPart(repo: Repo, path: string): string {
  const folder = folderOf(path)
  return folder && repo.lookup(folder).found === 'nothing' ? absentPart(repo, folder) : path
}

function joined(repo: Repo, parts: Report[], message: string, hint?: Partial<Report>): Report[] {
  const partOf = ([first, ...others]: Report[]): Report => ({
    ...(first as Report),
    message,
    related: [...(first?.related ?? []), ...others.map(({file}) => ({file, line: 1, message: 'this file too'}))],
    ...(hint ??
      syncCommand(
        [first as Report, ...others].map(({file}) => file),
        repo.sparse,
      )),
  })
  return parts.map((part) => ({...part, partOf}))
}

function missingTogether(repo: Repo, groups: CopyGroup[]): Report[] {
  if (groups.length === 1 || !groups.every(leadingCopy)) return groups.flatMap((group) => missingReports(repo, group))
  const parts = groups.flatMap((group) => {
    const related = [{file: proposedCopy(group).path, line: 1, message: 'another copy'}]
    return group.missing.map((file) => ({file, subject: 'missing copy', message: 'This copy is missing.', related}))
  })
  return joined(repo, parts, `This copy is missing, as is all of ${absentPart(repo, parts[0]?.file as string)}.`)
}

function extraTogether(repo: Repo, groups: CopyGroup[]): Report[] {
  const gone = absentPart(repo, groups[0]?.surplus?.goneFrom as string)
  const message = `This file is extra: there is no ${gone} for it to mirror.`
  const parts = groups
    .flatMap(({surplus}) => surplus?.extra ?? [])
    .map((file) => ({file, subject: 'extra file', message}))
  const kept = groups.find((group) => !followsDeletion(repo, group))?.copies[0]
  const lead = 'Delete it yourself, or list it under `except`. To keep it in every folder, run:'
  const keep = kept && commandHint(lead, 'npx fable-lint sync --from', {path: kept.path}, {project: true})
  // `git add` would fail on a removed file that git never had.
  const unstage = `&& git rm --quiet --cached --ignore-unmatch ${repo.sparse ? '--sparse ' : ''}--`
  const remove = commandHint(
    'Run:',
    'npx fable-lint sync',
    {project: true},
    unstage,
    ...parts.map(({file}) => ({path: file})),
  )
  return joined(repo, parts, message, keep ?? remove)
}

/** This change deletes the file's twin, and the file holds nothing that the twin lacked. */
function followsDeletion({lastSynced}: Repo, {surplus, copies}: CopyGroup): boolean {
  return (
    !!lastSynced?.entries.has(surplus?.goneFrom ?? '') &&
    copies.every(({edited, history}) => !edited && history === 'established')
  )
}

function unreadReports(repo: Repo): Report[] {
  return guardedGroups(repo)
    .flatMap(({unread = []}) => unread)
    .map((file) => ({
      file,
      subject: 'unread',
      message: 'This link or submodule leads out of the project, so it cannot be compared with its mirrors.',
      hint: 'Give every folder the same link, or list it under `except`.',
    }))
}

export function folderReports(repo: Repo): Report[] {
  const groups = guardedGroups(repo).filter(({place, missing}) => place && missing.length > 0)
  const lacking = groupBy(groups, ({surplus, missing}) =>
    surplus ? undefined : absentPart(repo, missing[0] as string),
  )
  const extra = groupBy(groups, ({surplus}) => surplus && absentPart(repo, surplus.goneFrom))
  return [
    ...entryReports(repo),
    ...unreadReports(repo),
    ...lacking.flatMap((together) => missingTogether(repo, together)),
    ...extra.flatMap((together) => extraTogether(repo, together)),
  ]
}
