import {ordersTheModel} from '../src/lint/facts/prose/name-cues.ts'
import {newLineTest} from '../src/lint/model/git/new-lines.ts'
import type {Plugin, Repo} from '../src/lint/model/model.ts'
import {isShown} from '../src/lint/model/pointers/graph.ts'
import {isInComment, tellsOfChange} from '../src/lint/model/pointers/lost-paths.ts'
import {isChangelog} from '../src/lint/model/roles.ts'
import {folderOf, isInside, nameOf, pathFrom} from '../src/lint/source/paths.ts'
import {locator, splitLines} from '../src/lint/source/positions.ts'
import {type Report, repoRule} from '../src/rule.ts'
import {kindAfterName, type LostName, lostNames} from './shared/lost-names.ts'
import {componentsOf, prefixesOf} from './shared/names.ts'
import {hookedPlugin, skill, skillPath} from './shared/samples.ts'

const caller = (name: string): Record<string, string> => ({
  ...hookedPlugin,
  [skillPath]: skill(`When the draft is done, invoke \`${name}\`.`),
})
const prose = 'Cut every word that the reader does not need. Keep the order of the sections, and every figure.'

/** What a model is shown in any plugin, and the READMEs of this plugin and the repo. A changelog is history. */
function filesToSearch(repo: Repo, {folder}: Plugin): Set<string> {
  const shown = [...repo.documents.values()].filter(
    (document) => ['skill', 'reference', 'agent', 'command'].includes(document.kind) && isShown(repo, document),
  )
  const readmes = [...repo.entries.keys()].filter(
    (path) => /^readme[\w.-]*\.md$/i.test(nameOf(path)) && [folder, ''].includes(folderOf(path)),
  )
  return new Set([...shown.filter((document) => !isChangelog(document)).map(({path}) => path), ...readmes])
}

/** Where several names start with the same word, as `kit-plan` and `kit-work` do, another such is no ordinary word. */
function hasFamily(plugin: Plugin, name: string): boolean {
  const family = /^[^-_:]*./.exec(name)?.[0] ?? name
  return componentsOf(plugin).filter(({names}) => names.some((other) => other.startsWith(family))).length >= 3
}

const httpMethod = /\b(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS) +\/$/
const callsCommand = /\b(?:run|invoke|type)(?: the)? [`*]*[/$]$/i

const callsByName = /(?:subagent_type\W{1,5}|Skill\(["']?)$/

/**
 * Whether the word between these two parts of a line is written as a name. It is `certain` where nothing else is written
 * so. It is `likely` where a route, a variable or a package could be meant, and `--fix` then leaves it alone.
 */
function certaintyOf(
  {plugin, name}: LostName,
  before: string,
  after: string,
  inFence: boolean,
): 'certain' | 'likely' | undefined {
  if (/^(?:[/:.]\w|\/)/.test(after) || httpMethod.test(before)) return undefined
  if (prefixesOf(plugin).some((prefix) => before.endsWith(prefix))) return 'certain'
  if (callsByName.test(before)) return 'certain'
  const isLabelled = !inFence && kindAfterName.test(after)
  // A shell's commands are called that too.
  const isCommand = !inFence && /^[`*]* command\b/.test(after)
  const isCompound = /[-_:]/.test(name)
  if (/(?:^|[\s`"*])[/$]$/.test(before)) {
    if (before.endsWith('$') && (inFence || before.endsWith('"$'))) return undefined
    return isLabelled || isCommand || (isCompound && !inFence && callsCommand.test(before)) ? 'certain' : 'likely'
  }
  if (before.endsWith('Task ')) return 'likely'
  if (/[/:.@]$/.test(before)) return undefined
  const isMarked = /(?:`|\*\*|\[|\| ?)$/.test(before) && /^(?:`|\*\*|\]| ?\|)/.test(after)
  const isOrdered = isMarked && ordersTheModel.foundIn(before.slice(0, -1))
  const isLinkText = before.endsWith('[') && /^\]\([^:)]*\)/.test(after) && after.split(')')[0]?.includes(name)
  // A single word is an ordinary word too.
  if (!isCompound)
    return isMarked && isLabelled ? 'certain' : isOrdered || (isMarked && isCommand) ? 'likely' : undefined
  if (isLabelled || isOrdered || isLinkText || /^(?:agent|skills):/.test(before)) return 'certain'
  if (hasFamily(plugin, name)) return inFence ? 'likely' : 'certain'
  return isMarked || isCommand || before.endsWith('`') ? 'likely' : undefined
}

/** The words of a line that are written as names: after a backtick, a slash or a plugin's prefix. */
const markedWordsIn = (line: string): string[] => line.match(/(?<=[`/:])[\w-]+/g) ?? []

function* placesOf(repo: Repo, lost: LostName, file: string): Generator<Omit<Report, 'message' | 'subject'>> {
  const text = repo.text(file) ?? ''
  if (!text.includes(lost.name) && !(lost.path && text.includes(nameOf(lost.path)))) return
  const locate = locator(text)
  const isInSibling = (repo.documents.get(file)?.plugin ?? lost.plugin) !== lost.plugin
  const isShipped = lost.plugin.installs.some(({entry}) => entry !== 'project')
  const place = (start: number, old: string, replacement?: string): Omit<Report, 'message' | 'subject'> => ({
    file,
    ...locate(start),
    fix: replacement && lost.isCertain ? {start, end: start + old.length, text: replacement} : undefined,
  })
  const isNewLine = newLineTest(repo, file)
  const fenceMarks = [...text.matchAll(/^[ \t>]*(?:```|~~~)/gm)].map(({index}) => index)
  for (const {index} of text.matchAll(new RegExp(`(?<![\\w-])${lost.name}(?![\\w-])`, 'g'))) {
    const before = splitLines(text.slice(Math.max(0, index - 300), index)).at(-1) ?? ''
    const after = splitLines(text.slice(index + lost.name.length, index + 300))[0] ?? ''
    const inFence = fenceMarks.filter((mark) => mark < index).length % 2 === 1
    const certainty = certaintyOf(lost, before, after, inFence)
    const prefix = prefixesOf(lost.plugin).find((one) => before.endsWith(one))
    const isPrefixed = prefix !== undefined
    // A bare name in another plugin may mean something of that plugin's users, who have a project of their own too.
    const isMeant = isPrefixed || (!lost.isTakenElsewhere && (!isInSibling || (certainty === 'certain' && isShipped)))
    if (!certainty || !isMeant || tellsOfChange(repo, file, before + lost.name + after)) continue
    const isInField = callsByName.test(before) || /^(?:agent|skills):/.test(before)
    const isCall = isInField || /[/$]$/.test(before)
    const mayBeNamesake = lost.hadNamesake && !isPrefixed && !isCall && !kindAfterName.test(after)
    // Whoever writes the line in the very change that removes the name, or beside the new name, knows that it is gone.
    const around = `${before.slice(0, before.length - (prefix?.length ?? 0))} ${after}`
    const knowsOfIt = lost.newName ? markedWordsIn(around).includes(lost.newName) : !isPrefixed
    const mayBeOnPurpose =
      knowsOfIt && !isInField && isNewLine(isPrefixed ? prefix + lost.name : before + lost.name + after)
    const isTitle =
      !lost.newName &&
      !isPrefixed &&
      !isCall &&
      !inFence &&
      /^#+ /.test(before) &&
      !ordersTheModel.foundIn(before.slice(0, -1))
    const found = place(index, lost.name, certainty === 'certain' ? lost.newName : undefined)
    if (mayBeNamesake || mayBeOnPurpose || isTitle) yield {...place(index, lost.name), severity: 'warning'}
    else yield isInComment(text, index) ? {...found, severity: 'warning'} : found
  }
  // In the files that a model is shown, paths are missing-file's to report.
  if (!lost.path || !isInside(lost.path, folderOf(file))) return
  if (repo.documents.get(file)?.facts.references.length) return
  const fromHere = (path: string): string => pathFrom(folderOf(file), path)
  const old = fromHere(lost.path)
  for (const {0: opening, index} of text.matchAll(/(?:\]\(|`)(?:\.\/)?/g)) {
    const start = index + opening.length
    if (text.startsWith(old, start) && /[/)`#]/.test(text.charAt(start + old.length)))
      yield place(start, old, lost.newPath && fromHere(lost.newPath))
  }
}

export default repoRule({
  name: 'stale-name',
  severity: 'error',
  restsOn: 'git',
  summary: 'A skill, command or agent that this change renames or removes is no longer named.',
  why: 'The model, or a reader of the README, asks for something that is gone. The change is what differs from the last commit, or from `--since`. Other plugins of the repo are searched too. A changelog is not reported, nor is a line that this change writes to tell of the renaming. Where the plugin has the name too, or the old file used the name as that of a tool, in backticks or in a call, a bare mention is a warning. A mention in a comment that opens its line is a warning too, as is a removed name that stands in a heading with no slash, prefix or order. In a line that this change writes, a name without its prefix is a warning if it was removed, or if the new name stands beside it. So is one with its prefix beside the new name, if the file did not have it before.',
  fix: 'Write the new name, or remove the mention. `--fix` writes it where the file was certainly renamed, and the word can be nothing but its name.',
  check(repo, report) {
    for (const lost of lostNames(repo)) {
      const {name, newName, plugin} = lost
      const fate = newName ? `renames it to \`${newName}\`` : 'removes it'
      for (const file of filesToSearch(repo, plugin))
        for (const place of placesOf(repo, lost, file))
          report({
            ...place,
            subject: name,
            message: `\`${name}\` is still mentioned here, but this change ${fate}, so the name leads nowhere on any host.`,
            hint: place.fix
              ? '`--fix` writes the new name.'
              : newName
                ? `If this means the renamed one, write \`${newName}\`.`
                : 'Remove the mention, or name what takes its place.',
            brokenByChange: true,
            cause: `${file}\0${name}`,
          })
    }
  },
  examples: [
    {
      before: {...caller('tidy-prose'), 'skills/tidy-prose/SKILL.md': skill(prose, 'tidy-prose')},
      bad: {...caller('tidy-prose'), 'skills/polish/SKILL.md': skill(prose, 'polish')},
      good: {[skillPath]: skill('When the draft is done, invoke `polish`.')},
    },
  ],
})
