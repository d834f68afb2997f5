import {lineAround} from '../src/lint/facts/host-syntax.ts'
import {bundledPath} from '../src/lint/facts/references.ts'
import {isMarkdown} from '../src/lint/facts/setting.ts'
import {gitIgnores} from '../src/lint/model/git/ignores.ts'
import {newLineTestOf} from '../src/lint/model/git/new-lines.ts'
import {newPathOf, oldPathsOf, renameFix} from '../src/lint/model/git/renames.ts'
import type {Document, Edge, Repo} from '../src/lint/model/model.ts'
import {isInComment, type LostPath, lostPaths, tellsOfChange} from '../src/lint/model/pointers/lost-paths.ts'
import {
  commonName,
  isNewlyWritten,
  isRun,
  leadsToFileFrom,
  meansOwnFile,
  namesakeOf,
  shownEdges,
  shownEdgesTo,
} from '../src/lint/model/pointers/meaning.ts'
import {remembered} from '../src/lint/model/reads.ts'
import {isDocumentation, isNamedAs} from '../src/lint/model/roles.ts'
import {folderOf, isInside, joinPath, nameOf, pathFrom} from '../src/lint/source/paths.ts'
import {locator} from '../src/lint/source/positions.ts'
import {readText} from '../src/lint/source/source.ts'
import {type Report, skillRule} from '../src/rule.ts'
import {commandHint} from '../src/shared/command-hint.ts'
import {nearest} from '../src/shared/nearest.ts'
import {skill, skillPath} from './shared/samples.ts'

const skillFolders = remembered(({skills}: Repo) => new Map(skills.map(({name, folder}) => [name, folder])))

/** `name`, `plugin:name` or `../name/`, in backticks. */
const quotedName = /`(?:[\w-]+:|\.\.\/)?([\w-]+)\/?`/g
/** A name with a hyphen is seldom an ordinary word, so on the path's own line it needs no backticks. */
const joinedName = /(\w+(?:-\w+)+)/g

/** Its file names a skill that has the path, as in "see `other-skill`'s `references/x.md`". */
function belongsToNamedSkill(repo: Repo, edge: Edge): boolean {
  const {from, reference} = edge
  const text = repo.text(from.path) ?? ''
  const {before, after} = lineAround(text, reference.start)
  return [...text.matchAll(quotedName), ...(before + after).matchAll(joinedName)].some(([, name = '']) => {
    const folder = name === from.skill?.name ? undefined : skillFolders(repo).get(name)
    return folder !== undefined && leadsToFileFrom(repo, folder, edge)
  })
}

/** The skill lacks the whole folder, and another skill has the file at that path. */
function isInOtherSkill(repo: Repo, edge: Edge): boolean {
  const {target} = edge
  if (repo.lookup(folderOf(target.path)).found === 'folder' || commonName.test(nameOf(target.path))) return false
  return [...skillFolders(repo).values()].some((folder) => leadsToFileFrom(repo, folder, edge))
}

/** The one file of the skill that has the same name, or a name in the same folder that differs by a slip. */
function likelyMeant(repo: Repo, edge: Edge): string | undefined {
  const {
    from: {skill},
    target,
  } = edge
  const name = nameOf(target.path)
  if (!skill || commonName.test(name)) return undefined
  const beside = repo.list(folderOf(target.path)).slice(0, 200)
  // Names that differ in a digit are different files of a series.
  const slip = nearest(
    name,
    beside.filter((other) => other.replace(/\D/g, '') === name.replace(/\D/g, '')),
    1,
  )
  const meant = namesakeOf(edge) ?? (slip && joinPath(folderOf(target.path), slip))
  return meant && isInside(meant, skill.folder) ? pathFrom(skill.folder, meant) : undefined
}

/** A skill's vendored docs are one finding. So are all the files of a folder that is missing. */
function causeOf(repo: Repo, {from, reference, target}: Edge, isCertain: boolean): string {
  if (!isCertain && reference.form === 'link') return `links in ${from.skill?.path}`
  const folder = folderOf(target.path)
  return repo.lookup(folder).found === 'nothing' ? folder : target.path
}

/** The link on the way to a path that leads nowhere, if there is one. */
function deadLink(repo: Repo, {from, reference}: Edge): string | undefined {
  const path = joinPath(from.skill?.folder ?? folderOf(from.path), reference.path)
  return [...repo.links.keys()].find((link) => isInside(path, link) && repo.lookup(link).found === 'nothing')
}

/** A link to the pointer's file that lacks the target beside it, though the original has it. */
function linkThatLacks(repo: Repo, edge: Edge): string | undefined {
  const {from, reference, target} = edge
  if (!leadsToFileFrom(repo, folderOf(from.path), edge)) return undefined
  return [...repo.links.keys()].find(
    (link) => joinPath(folderOf(link), reference.path) === target.path && repo.lookup(link).path === from.path,
  )
}

function wording(repo: Repo, edge: Edge): {message: string; hint: string} {
  const {reference, target} = edge
  if (gitIgnores(repo, target.path))
    return {
      message: `Git ignores \`${reference.path}\`, so an installed copy lacks it.`,
      hint: 'Commit the file, or tell the model how to make it.',
    }
  const linkToFile = linkThatLacks(repo, edge)
  if (linkToFile)
    return {
      message: `Hosts read this file through the link ${linkToFile}, and \`${reference.path}\` is not beside that link.`,
      hint: "Link the skill's whole folder, or put the file there too.",
    }
  const link = deadLink(repo, edge)
  const state =
    target.found === 'loop'
      ? 'is a link in a loop'
      : link
        ? `is reached through the link ${link}, whose target ${repo.links.get(link)} does not exist`
        : 'does not exist'
  const verb = isRun(edge) ? 'run' : 'read'
  const meant = link ? undefined : likelyMeant(repo, edge)
  return {
    message: `\`${reference.path}\` ${state}, so the model cannot ${verb} it on any host.`,
    hint: link
      ? 'Correct the link, or replace it by a copy.'
      : meant
        ? `Did you mean \`${meant}\`?`
        : 'Add the file, or remove the pointer.',
  }
}

/** Other rules say what a host makes of a manifest, a stub, and the command of a hook or a server. */
function isReportedElsewhere(repo: Repo, {from, target}: LostPath, edge?: Edge): boolean {
  if (edge?.gate || edge?.reference.spilledAt) return true
  const isJudged = ({reference, target: {path}}: Edge): boolean =>
    path === target && (reference.use ? !reference.sample : reference.form === 'manifest')
  return from.kind === 'data' && repo.edges(from).some(isJudged)
}

/** A folder of the file's own skill, whose files were all removed and not moved. */
function isEmptiedFolder(repo: Repo, {from, target}: LostPath): boolean {
  if (!from.skill || !isInside(target, from.skill.folder) || repo.past()?.entries.has(target)) return false
  return ![...oldPathsOf(repo).values()].some((path) => isInside(path, target))
}

/** A pattern that this change adds may be the very slip, so the patterns of the last commit count too. */
function wasIgnoredAlready(repo: Repo, path: string): boolean {
  const past = repo.past()
  const asBefore = {entries: repo.entries, text: (file: string): string | undefined => past && readText(past, file)}
  return gitIgnores(repo, path) && gitIgnores(asBefore, path)
}

/** A skill that is installed alone never had the repo's other files, so where it names one it may mean the user's. */
function wasNeverInstalled({from, word, target}: LostPath): boolean {
  const isLoose = !from.plugin.inPlugin && from.installs.some(({entry}) => entry === 'alone')
  return isLoose && !word.path.startsWith('..') && !isInside(target, folderOf(from.skill?.folder ?? ''))
}

/** The file has only moved to another folder, and the same text gives its new path elsewhere. */
function isShorthand(repo: Repo, {from, word, target}: LostPath): boolean {
  const moved = newPathOf(repo, target)
  return !!moved && nameOf(moved) === word.path && repo.edges(from).some((edge) => edge.target.path === moved)
}

/** The word may name a file of the user's or an output: it led to that place by chance, or git ignores the place. */
function mayMeanAnother(repo: Repo, lost: LostPath, edge?: Edge): boolean {
  const {from, word, fate} = lost
  if (fate === 'untracked') return false
  if (word.anchored || edge?.reference.form === 'link') return fate === 'removed' && isEmptiedFolder(repo, lost)
  const isOnlyRead = (edge?.reference.use ?? 'read') === 'read'
  const isBareName = isOnlyRead && !/\/./.test(word.path)
  if (fate === 'moved') return isBareName
  // An agent or a command is not told where its own file lies, so a bare name did not lead to a file beside it.
  if (isBareName && (from.kind === 'agent' || from.kind === 'command')) return true
  const isCommonName = isNamedAs('note', word.path) || (word.path.endsWith('/') && !bundledPath.test(word.path))
  if (isBareName && isCommonName) return true
  if (isMarkdown(from.path) && (isShorthand(repo, lost) || (isOnlyRead && wasNeverInstalled(lost)))) return true
  return wasIgnoredAlready(repo, lost.target) || isEmptiedFolder(repo, lost)
}

/** A page of the repo's own docs or examples that only other pages lead to, such as a plan or a record. */
const isBackground = remembered(
  (repo: Repo, {path, skill}: Document): boolean =>
    !skill?.folder &&
    isDocumentation(folderOf(path)) &&
    shownEdgesTo(repo, new Set([path])).every(({from}) => from.kind === 'reference'),
)

/**
 * A text may tell of a file that was removed. Whoever writes such a line in the very change that removes the file knows
 * that it is gone, unless the line links to it, includes it or runs it.
 */
function mayBeOnPurpose(repo: Repo, {from, fate, target}: LostPath, line: string, edge?: Edge): boolean {
  if (fate !== 'removed' || newPathOf(repo, target) || !isMarkdown(from.path)) return false
  if (from.kind === 'reference' && isBackground(repo, from)) return true
  const isFollowed = !!edge && (edge.reference.form === 'link' || edge.reference.use === 'include' || isRun(edge))
  return !isFollowed && newLineTestOf(repo, from)(line)
}

function lostReport(repo: Repo, lost: LostPath): Report[] {
  const {from, word, target, fate} = lost
  // In prose a pointer has only ASCII letters, so it may be just the tail of the word.
  const isWholeWord = ({reference: {start, end, path}}: Edge): boolean =>
    start < word.end && end > word.start && !(start > word.start && /\P{ASCII}/u.test(word.path) && path !== word.path)
  const edge = repo.edges(from).find(isWholeWord)
  if (fate === 'not-executable' || isReportedElsewhere(repo, lost, edge)) return []
  const moved = newPathOf(repo, target)
  const {before, after} = lineAround(repo.text(from.path) ?? '', word.start)
  const newName = moved && nameOf(moved) !== nameOf(target) ? nameOf(moved) : undefined
  if (fate === 'removed' && tellsOfChange(repo, from.path, before + after, newName)) return []
  const causes = {
    removed: moved ? `this change renames it to ${moved}` : 'this change removes it',
    moved: 'this change moves the file that names it',
    untracked: 'it has not been added to git',
  }
  // Of a list such as `{a,b}/x.md`, a pointer holds only a part.
  const written = edge && !/[{}]/.test(edge.reference.path) ? edge.reference.path : word.path
  const advice =
    fate === 'untracked'
      ? commandHint('Run:', 'git add --', {path: target})
      : {hint: moved || fate === 'moved' ? 'Correct the path.' : 'Restore the file, or remove the mention.'}
  const {line, column} = edge?.reference.start ? edge.reference : locator(repo.text(from.path) ?? '')(word.start)
  const isNote = isMarkdown(from.path) && isInComment(repo.text(from.path) ?? '', word.start)
  const isDoubtful = mayMeanAnother(repo, lost, edge) || mayBeOnPurpose(repo, lost, before + after, edge)
  const fix = edge && fate === 'removed' && !isDoubtful ? renameFix(repo, edge) : undefined
  return [
    {
      file: from.path,
      line,
      column,
      subject: written,
      message: `\`${written}\` leads nowhere on any host, because ${causes[fate]}.`,
      ...advice,
      fix,
      severity: isDoubtful || isNote ? 'warning' : undefined,
      cause: target,
      brokenByChange: true,
    },
  ]
}

export default skillRule({
  name: 'missing-file',
  severity: 'error',
  hurtsEveryHost: true,
  restsOn: 'git',
  summary: 'Links, backticked paths, includes and script calls lead to files that exist.',
  why: [
    'The model goes looking, finds nothing and makes do.',
    'It is an error where git or structure shows that the file is meant: the path led to a file before this change, SKILL.md links into a folder such as `references/`, or this change writes a line of a skill, an agent or a command that runs a script under a root variable, from a folder that exists.',
    'A new call into a folder that does not exist is a warning, and an old one is opt-in.',
    'An old call into a folder that exists is a warning. So is an old link that is an entry of an index, or whose file git ignores. So is a link whose folder lies outside the skills, since a build may copy it in, and in a plain run an old link whose file another skill has.',
    "A path that this change breaks is a warning where it may be the user's own: `tests/`, `AGENTS.md`, or a file of the repo that a loose skill is installed without. It is a warning too in a comment that opens its line, as a bare name in an agent or a command, and as the bare name of a moved file whose new path the text gives as well.",
    "The mere mention of a removed file is a warning in a line that the same change writes. It is one too in a page of the repo's docs that no SKILL.md, agent or command names.",
    'Other warnings are: any other link from SKILL.md to a document, a link or such a call that this change adds to a reference, a link to a file that lies in another folder, a path in SKILL.md to a document under `references/` that opens its line or its cell, that comes right after a colon, a dash or a verb such as "read", or that this change writes, and a path in text that sends the reader into the skill\'s other folders.',
    "Other dead links, and paths in a comment, are reported only where the config or a flag asks for this rule. Most paths in a skill are examples, outputs or the user's own files, and are not reported.",
  ].join(' '),
  fix: 'Add the file, or correct the path. Where this change renames the file, `--fix` writes the new path.',
  check(repo, report, documents) {
    const lost = lostPaths(repo, documents).flatMap((item) => lostReport(repo, item))
    lost.forEach(report)
    const taken = new Set(lost.map(({file, line, column}) => `${file}:${line}:${column}`))
    // gate-stub reports a stub that leads nowhere.
    for (const edge of shownEdges(
      repo,
      documents,
      ({target, gate}) => !gate && (target.found === 'nothing' || target.found === 'loop'),
    )) {
      const {from, reference, target} = edge
      const certainty = meansOwnFile(repo, edge)
      // The pointers of a template are not the skill's. unclosed-fence reports the fence that let them out.
      if (!certainty || reference.spilledAt || taken.has(`${from.path}:${reference.line}:${reference.column}`)) continue
      if (reference.form !== 'link' && !reference.base && belongsToNamedSkill(repo, edge)) continue
      // A file that git ignores is most often made by a step of the skill, or private.
      const isIgnored = gitIgnores(repo, target.path)
      const isIgnoredSpan = isIgnored && reference.form !== 'link'
      if (isIgnoredSpan && !reference.directed) continue
      const isCertain = certainty === 'certain' && (!isIgnored || (!isIgnoredSpan && isNewlyWritten(repo, edge)))
      const isNote = !isCertain && isInComment(repo.text(from.path) ?? '', reference.start)
      report({
        file: from.path,
        line: reference.line,
        column: reference.column,
        subject: reference.path,
        ...wording(repo, edge),
        severity: isCertain ? undefined : 'warning',
        whenOld: isCertain && isInOtherSkill(repo, edge) ? 'warning' : undefined,
        optIn: isIgnoredSpan || isNote || (certainty === 'possible' && !isNewlyWritten(repo, edge)),
        cause: causeOf(repo, edge, isCertain),
      })
    }
  },
  examples: [
    {
      bad: {[skillPath]: skill('Read [the tone](references/tone.md) first.')},
      good: {'skills/notes/references/tone.md': 'Be brief.\n'},
    },
    {
      before: {[skillPath]: skill('The tone is set in `tone.txt`.'), 'skills/notes/tone.txt': 'Be brief.\n'},
      bad: {[skillPath]: skill('The tone is set in `tone.txt`.')},
      good: {'skills/notes/tone.txt': 'Be brief.\n'},
    },
  ],
})
