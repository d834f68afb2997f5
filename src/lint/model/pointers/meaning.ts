import {lineAround} from '../../facts/host-syntax.ts'
import {bundledPath} from '../../facts/references.ts'
import {pluginRootsIn} from '../../facts/root-variables.ts'
import {folderOf, isInside, joinPath, nameOf} from '../../source/paths.ts'
import {splitLines} from '../../source/positions.ts'
import {readText} from '../../source/source.ts'
import {indexBy} from '../copies/members.ts'
import {isEdited, newLineTestOf} from '../git/new-lines.ts'
import {oldPathsOf} from '../git/renames.ts'
import {hostCommands} from '../hooks/host-commands.ts'
import type {Document, Edge, Plugin, Repo, Skill} from '../model.ts'
import {remembered} from '../reads.ts'
import {holdsSamples, isNamedAs} from '../roles.ts'
import {isInstruction} from './graph.ts'

const loadableKinds = ['skill', 'reference', 'agent', 'command']

/** The pointers in those of the documents that a model can be shown. */
export function shownEdges(repo: Repo, documents: Iterable<Document>, wanted: (edge: Edge) => boolean): Edge[] {
  const shown: Edge[] = []
  for (const from of documents) {
    if (!loadableKinds.includes(from.kind) || from.facts.references.length === 0) continue
    const edges = repo.edges(from).filter(wanted)
    if (edges.length > 0 && isInstruction(repo, from)) shown.push(...edges)
  }
  return shown
}

/** The shown pointers, in the whole repo, that lead to these files. Only a text that has one of their names is resolved. */
export function shownEdgesTo(repo: Repo, paths: Set<string>): Edge[] {
  const nameIn = (path: string): string => nameOf(path.replace(/\/$/, '')).normalize().toLowerCase()
  const names = new Set([...paths, ...repo.links.keys()].map(nameIn))
  const naming = [...repo.documents.values()].filter(({facts}) =>
    facts.references.some(({path}) => names.has(nameIn(path))),
  )
  return shownEdges(repo, naming, ({target}) => paths.has(target.path))
}

/** The paths in the commands of a plugin's hooks and servers. A marketplace may hold those of other plugins too. */
export function commandEdges(repo: Repo, plugin: Plugin): Edge[] {
  return [...new Set(hostCommands(plugin).map(({path}) => path))]
    .flatMap((path) => repo.documents.get(path) ?? [])
    .flatMap((from) => repo.edges(from))
    .filter(
      ({reference, installs}) =>
        reference.form !== 'manifest' && installs.every(({folder}) => folder === plugin.folder),
    )
}

/** The file did not have this path before the change. */
export function isNewlyWritten(repo: Repo, {from, reference}: Edge): boolean {
  const past = repo.past()
  if (!past || !isEdited(repo, from.path)) return false
  const before = readText(past, oldPathsOf(repo).get(from.path) ?? from.path) ?? ''
  const [, ...afterEach] = before.split(reference.path)
  // Where the name goes on, as `notes.md` does in `notes.mdx`, it was another path.
  return afterEach.every((after) => /^\.?[\w-]/.test(after))
}

/** This change writes the pointer's line. With no earlier commit, every line is new. */
function isInNewLine(repo: Repo, {from, reference}: Edge): boolean {
  const line = splitLines(repo.text(from.path) ?? '')[reference.line - 1] ?? ''
  return !repo.past() || newLineTestOf(repo, from)(line)
}

type Certainty = 'certain' | 'likely' | 'possible' | undefined

const hasExtension = (path: string): boolean => /\.[a-z\d]{1,8}$/i.test(path)

/** A pointer, with what its structure says. */
interface Pointer {
  edge: Edge
  repo: Repo
  /** It stands in SKILL.md. */
  inMain: boolean
  /** Its target would be a file of its own skill. */
  isOwn: boolean
  /** That file would lie in one of a skill's usual folders, such as `references/`. */
  isBundled: boolean
  /** The folder that would hold the target exists. */
  hasFolder: boolean
}

export const isRun = ({reference: {use}}: Edge): boolean => use === 'run' || use === 'execute'
const isLink = ({reference}: Edge): boolean => reference.form === 'link' && !reference.image
const isSpan = ({reference}: Edge): boolean => ['code', 'prose'].includes(reference.form) && !reference.doubted

const isRootedScript = (edge: Edge): boolean => !!edge.reference.base && isRun(edge)

/** A script under a root variable, in a file that a host loads. */
const isLoadedCall = (edge: Edge): boolean =>
  isRootedScript(edge) && edge.from.kind !== 'reference' && !edge.reference.inPlainFence
const isLoadedScript = ({edge, hasFolder}: Pointer): boolean => hasFolder && isLoadedCall(edge)

/** The text before the path sets its variable by a command of its own, which may give another plugin's folder. */
function hasOwnRoot({repo, edge: {from, reference}}: Pointer): boolean {
  const before = (repo.text(from.path) ?? '').slice(0, reference.start)
  const [, name] = /\$\{?(\w+)\}?"?\/$/.exec(before.slice(-100)) ?? []
  const setting = before.split('\n').findLast((line) => line.includes(`${name}=$(`))
  return reference.base === 'plugin' && !!setting && pluginRootsIn(setting).length === 0
}

/** The reader is sent there, or no word stands before it, as in a list of a skill's files. Otherwise it may be another skill's. */
function isPointOfLine({repo, edge: {from, reference}}: Pointer): boolean {
  if (reference.directed) return true
  const {before} = lineAround(repo.text(from.path) ?? '', reference.start)
  // A cell of a table starts anew, and so does what follows a label and its colon, dash or arrow.
  return !/\p{L}/u.test(before.split(/[|:：—–→]| - /).at(-1) as string)
}

/** A link that opens an item of an unnumbered list or a row of a table. */
function isIndexEntry({repo, edge: {from, reference}}: Pointer): boolean {
  const {before} = lineAround(repo.text(from.path) ?? '', reference.start)
  return reference.list !== undefined && !/[\p{L}\d]/u.test(before.replace(/\[[^[]*$/, ''))
}

/** Another path of the same list or table leads to a file in the same folder of the skill. */
function hasNeighbours({repo, edge: {from, reference}}: Pointer): boolean {
  const folder = folderOf(reference.path)
  if (reference.list === undefined || !/\w/.test(folder)) return false
  return repo
    .edges(from)
    .some(
      ({reference: other, target}) =>
        other.list === reference.list &&
        folderOf(other.path) === folder &&
        repo.documents.get(target.path)?.skill === from.skill,
    )
}

/** Names that many folders have, so that another file of the same name says nothing. */
export const commonName =
  /^(?:skill|index|readme|overview|examples?|references?|main|config|setup|guide|api|utils?|test|template)\.\w+$/i

const withoutEnding = (path: string): string => path.replace(/\.\w+$/, '')

/** A skill's files by their name, and by their path without its ending. */
const filesByName = remembered(({documents}: Skill) => {
  const paths = documents.map(({path}) => path)
  return {byName: indexBy(paths, nameOf), byStem: indexBy(paths, withoutEnding)}
})

/** The one file of the pointer's skill that has the name of its missing target, or its path with another ending. */
export function namesakeOf({from: {skill}, target}: Edge): string | undefined {
  const name = nameOf(target.path)
  if (!skill || commonName.test(name)) return undefined
  const {byName, byStem} = filesByName(skill)
  const namesakes = new Set([...(byName.get(name) ?? []), ...(byStem.get(withoutEnding(target.path)) ?? [])])
  return namesakes.size === 1 ? [...namesakes][0] : undefined
}

/** As `references/x.md` beside `reference/x.md`. A path such as `src/x.ts` may be the user's copy of the skill's file. */
function isMisspelt({edge, isBundled, hasFolder}: Pointer): boolean {
  const isInSkillsFolder = /^(?:\.\/)?ref\w*\/.*\.md$/.test(edge.reference.path)
  const namesake = namesakeOf(edge)
  return (
    !!namesake && (isInSkillsFolder || (isBundled && hasFolder && folderOf(namesake) === folderOf(edge.target.path)))
  )
}

/** Whether the pointer would lead to a file if it started in another skill's folder. */
export function leadsToFileFrom(repo: Repo, folder: string, {reference}: Edge): boolean {
  return repo.lookup(joinPath(folder, reference.path)).found === 'file'
}

/** Another skill of the same name, as in a mirror, has the file. */
function isInCopy({repo, edge}: Pointer): boolean {
  return repo.skills.some(({name, folder}) => name === edge.from.skill?.name && leadsToFileFrom(repo, folder, edge))
}

/** The files outside the skills by their name, but for those of samples and tests. */
const sharedFilesByName = remembered((repo: Repo) =>
  indexBy(
    [...repo.entries.keys()].filter(
      (path) => !repo.documents.get(path)?.skill && !holdsSamples(folderOf(folderOf(path))),
    ),
    nameOf,
  ),
)

/** The skill lacks the whole folder, and the repo has that folder with this file outside any skill. */
function liesElsewhere({repo, edge: {reference}, hasFolder}: Pointer): boolean {
  const [ending, name] = [`/${joinPath('', reference.path)}`, nameOf(reference.path)]
  return (
    !hasFolder &&
    !commonName.test(name) &&
    !!sharedFilesByName(repo)
      .get(name)
      ?.some((path) => path.endsWith(ending))
  )
}

const isBundledLink = ({edge, inMain, isOwn, isBundled}: Pointer): boolean =>
  inMain && isLink(edge) && isOwn && isBundled

const isLinkToDocument = ({edge, inMain}: Pointer): boolean =>
  isLink(edge) &&
  !edge.reference.doubted &&
  (inMain || !isNamedAs('paperwork', edge.from.path)) &&
  /\.md$/.test(edge.reference.path)

const namesReference = ({edge, inMain}: Pointer): boolean =>
  inMain && isSpan(edge) && /^(?:\.\/)?references?\/.*\.md$/.test(edge.reference.path)

/** The path would lead to a file with another number of `../` steps. */
function hasWrongDepth({repo, edge: {from, reference}}: Pointer): boolean {
  const rest = reference.path.replace(/^(?:\.\.\/)+/, '')
  if (rest === reference.path) return false
  const steps = from.path.split('/')
  return steps.some((_, depth) => repo.lookup(joinPath(steps.slice(0, depth).join('/'), rest)).found === 'file')
}

/**
 * From evidence to certainty. The first row that fits counts, and where none does, nothing is said. Only structure makes
 * a pointer `certain`. What git says of a pointer is in lost-paths.ts.
 */
const evidence: [Certainty, (pointer: Pointer) => boolean][] = [
  // A script that the shell looks for in a folder of the text's choosing.
  ['possible', (pointer) => isRun(pointer.edge) && hasOwnRoot(pointer)],
  // A call that this change writes.
  ['certain', (pointer) => isLoadedScript(pointer) && isInNewLine(pointer.repo, pointer.edge)],
  // An old call may name a placeholder, or a script that a step writes.
  ['likely', isLoadedScript],
  // The same in a reference, where it is often a sample. One under the skill's own variable may be quoted from another skill.
  [
    'possible',
    ({edge, hasFolder}) =>
      isRootedScript(edge) && hasFolder && edge.reference.base === 'plugin' && edge.from.kind === 'reference',
  ],
  // A link from SKILL.md into one of the skill's usual folders. Where the file lies elsewhere, a build may bring it.
  ['likely', (pointer) => isBundledLink(pointer) && liesElsewhere(pointer)],
  // The same as an entry of an index, which the skill's work may never need.
  [
    'likely',
    (pointer) => isBundledLink(pointer) && isIndexEntry(pointer) && !isNewlyWritten(pointer.repo, pointer.edge),
  ],
  ['certain', isBundledLink],
  // A link to another skill only names it, and an installer may put that skill beside this one.
  ['possible', (pointer) => isLinkToDocument(pointer) && nameOf(pointer.edge.target.path) === 'SKILL.md'],
  // A dot folder that the skill lacks is more likely one of the user's project.
  [
    'possible',
    (pointer) =>
      (isLinkToDocument(pointer) || pointer.edge.reference.use === 'include') &&
      !pointer.hasFolder &&
      /^\.\w/.test(pointer.edge.reference.path),
  ],
  // A link from SKILL.md to any other document.
  ['likely', (pointer) => isLinkToDocument(pointer) && pointer.inMain],
  // A link to a document that the repo has, in another folder than the link says.
  ['likely', (pointer) => isLinkToDocument(pointer) && (!!namesakeOf(pointer.edge) || hasWrongDepth(pointer))],
  // Any other link to a document. Many are left over in pages that were copied from a site.
  ['possible', isLinkToDocument],
  // A file that is included with @. A folder that skills do not have, and that this one lacks, is the user's.
  [
    'likely',
    ({edge: {reference}, isOwn, isBundled, hasFolder}) =>
      reference.use === 'include' &&
      (!!reference.base || (isOwn && (isBundled || hasFolder))) &&
      reference.path.includes('/'),
  ],
  // The skill has a file of that distinctive name, in another folder or with another ending.
  [
    'likely',
    (pointer) =>
      pointer.isOwn &&
      isSpan(pointer.edge) &&
      isMisspelt(pointer) &&
      (pointer.inMain || !!pointer.edge.reference.directed),
  ],
  // The same in a reference that does not send the reader there. Notes on a skill's past have many.
  ['possible', (pointer) => pointer.isOwn && isSpan(pointer.edge) && isMisspelt(pointer)],
  // A script that SKILL.md runs: in a fence, from the skill's own folder of scripts, or one that a copy of the skill has.
  [
    'likely',
    (pointer) =>
      pointer.inMain &&
      pointer.isBundled &&
      isRun(pointer.edge) &&
      ((pointer.hasFolder && pointer.edge.reference.form === 'fence') || isInCopy(pointer)),
  ],
  // A span of SKILL.md that stands among files which exist.
  [
    'likely',
    (pointer) =>
      pointer.inMain && pointer.isOwn && isSpan(pointer.edge) && hasNeighbours(pointer) && isPointOfLine(pointer),
  ],
  // A span of SKILL.md that names one of the skill's references.
  ['likely', (pointer) => namesReference(pointer) && isPointOfLine(pointer)],
  // One that only mentions it may mean an output, or a file of another skill.
  ['possible', namesReference],
  // A call whose folder is absent too may be a sample, or the first script of its skill.
  ['possible', ({edge}) => isLoadedCall(edge)],
]

/**
 * How sure it is that a pointer means a file that the plugin ships. Most paths in a skill do not: they are examples,
 * outputs, or files of the user's project.
 */
export function meansOwnFile(repo: Repo, edge: Edge): Certainty {
  const {from, reference, target} = edge
  const {base, sample, doubted, path} = reference
  const hasHome = base === 'plugin' ? from.plugin.inPlugin : !!from.skill
  if (!hasHome || (sample && !doubted) || (from.role === 'template' && !base)) return undefined
  if (!hasExtension(path) && !(base && isRun(edge))) return undefined
  const pointer: Pointer = {
    edge,
    repo,
    inMain: from.kind === 'skill',
    isOwn: !!from.skill && isInside(target.path, from.skill.folder),
    isBundled: bundledPath.test(path),
    hasFolder: repo.lookup(folderOf(target.path)).found === 'folder',
  }
  return evidence.find(([, fits]) => fits(pointer))?.[0]
}
