// Whose file it is that a program could not find: the plugin's, or one that a user would have.
import {isInside, nameOf} from '../../source/paths.ts'
import {allOf, crashWords, type Failure, textOfFiles} from './failure.ts'
import type {Subject} from './subject.ts'
import {gist, quoting} from './verdict.ts'

export const saysMissing = /no such file|can(?:not|'t) (?:open|find)/i

/** The copy in `my plugins`, which a path with no quotes cuts at the space, and the folders where hosts keep a plugin and its data. */
export const inPluginFolder = /\/my(?: plugins\b|\b(?! \w))|\/my home\/\.\w+\/(?:[\w-]*plugins|extensions)\//

/** What an unset variable or an unexpanded `~` leaves of a path, and the author's own absolute paths. */
function isWrongPath(message: string): boolean {
  const isInTrial = /\/(?:my home|project)\//.test(message)
  return (
    /(?:^|[\s'"/])(?:~|undefined|None)\/|module '\./.test(message) || (/(?:^|[\s'"])\//.test(message) && !isInTrial)
  )
}

/** The script's name before a shell's message only says who speaks. */
const withoutSpeaker = (line: string): string => line.replace(/^.*?: (?:line )?\d+: |^\/\S+: /, '')

export function hasFileNamed({repo, plugin}: Subject, name: string): boolean {
  return [...repo.entries.keys()].some((path) => isInside(path, plugin.folder) && nameOf(path) === name)
}

/** The line misses a file of the project or the home folder, and the plugin has none of that name. */
export function isAboutUsersFile(subject: Subject, line: string): boolean {
  const message = withoutSpeaker(line)
  return (
    saysMissing.test(message) &&
    !/(?:module|package) '[^/]/.test(message) &&
    !inPluginFolder.test(message) &&
    !isWrongPath(message) &&
    !message.split(/[\s:'"]+/).some((word) => hasFileNamed(subject, nameOf(word)))
  )
}

export const isAboutScript = (line: string): boolean => /\.(?:sh|py|[cm]?[jt]s)(?:[:']|$)/.test(withoutSpeaker(line))

/** How Node, Python and a shell's redirection fail to write a file. */
const failedWrite =
  /\b(?:(?:write|append)File|mkdir|write_text|touch|tee)|open\(.*["'][wa]|cannot create|line \d+: [^:]*: No such/

/** It could not read data that a user may have set up. */
export function absentUsersFile({subject, words}: Failure): string | undefined {
  const line = words.split('\n').find((item) => isAboutUsersFile(subject, item) && !isAboutScript(item))
  return line && !failedWrite.test(words) ? `It needs a file of the user's: ${gist(line)}` : undefined
}

/** A server has no input yet when it starts. So its crash may come of data that its README asks for, and that its code names. */
export function absentSetUp({subject, words, code}: Failure): string | undefined {
  if (/SyntaxError|NameError|ReferenceError|ImportError|[Mm]odule/.test(words.replaceAll('<module>', '')))
    return undefined
  const asked = allOf(textOfFiles(subject, 'README.md'), /`((?:~\/)?\.?\w[\w./-]*\.[a-z]\w*)`/g).find(
    (path) =>
      !isAboutScript(path) && !hasFileNamed(subject, nameOf(path)) && new RegExp(`["'/]${nameOf(path)}["']`).test(code),
  )
  const missesOwnFile = words.split('\n').some((line) => saysMissing.test(line) && !isAboutUsersFile(subject, line))
  return asked && !missesOwnFile && !subject.repo.config.test?.project
    ? quoting(`It may need ${asked}, which the README names`, words)
    : undefined
}

/** Whether a load-time command failed over a file of the plugin, and not over the project. */
export function blamesPlugin(subject: Subject, reason: string): boolean {
  const complaint = reason.replace(/^.*?`": /s, '')
  const lines = complaint.split('\n')
  const isUnreadable = (line: string): boolean => saysMissing.test(line) || /not found|Permission denied/.test(line)
  if (lines.map(withoutSpeaker).some((line) => isUnreadable(line) && inPluginFolder.test(line))) return true
  return (
    inPluginFolder.test(complaint) &&
    crashWords.test(complaint) &&
    !lines.some((line) => isAboutUsersFile(subject, line))
  )
}
