import {matcher} from '../../config/globs.ts'
import type {Config} from '../../config/schema.ts'
import {hasDrifted} from '../../model/copies/leader.ts'
import {needsStub} from '../../model/gates/gates.ts'
import type {CopyGroup, Repo} from '../../model/model.ts'
import {isInside, pathFrom} from '../../source/paths.ts'
import type {Mirror} from './find-mirrors.ts'

/** One glob with `*` for the skill's name where it matches exactly these files, else the paths. */
function patternsFor(repo: Repo, paths: string[]): string[] {
  const globs = new Set(
    paths.map((path) => {
      const folder = repo.documents.get(path)?.skill?.folder
      return folder ? `${folder.replace(/[^/]*$/, '*')}/${pathFrom(folder, path)}` : path
    }),
  )
  const matched = [...repo.entries.keys()].filter(matcher([...globs]))
  return globs.size === 1 && matched.length === paths.length ? [...globs] : paths
}

export function proposeGates(repo: Repo): Config['gates'] {
  const documents = [...repo.documents.values()]
  const gated = documents.filter((document) => needsStub(repo, document))
  const gate = gated[0]?.gate
  const gatedPaths = gated.map(({path}) => path)
  const gatedGroups = repo.copyGroups
    .filter(({origin}) => origin === 'gated')
    .map(({copies}) => copies.map(({path}) => path).filter((path) => gatedPaths.includes(path)))
  const files = [
    ...gatedGroups.flatMap((paths) => patternsFor(repo, paths)),
    ...gatedPaths.filter((path) => !gatedGroups.flat().includes(path)),
  ]
  // A declared gate covers the whole repo, while an inferred one leaves other plugins free.
  const free = repo.plugins
    .filter(({gates}) => gates.length === 0)
    .flatMap((plugin) =>
      plugin.folder
        ? [plugin.folder]
        : plugin.documents.filter(({facts}) => facts.terms.length > 0).map(({path}) => path),
    )
  return gate && [{host: gate.host, terms: gate.terms, files, ...(free.length > 0 && {allow: free})}]
}

/** Files and blocks that are identical now, and that no mirror holds. */
function proposeTwins(repo: Repo, mirrors: Mirror[]): NonNullable<Config['parity']> {
  const liesIn = ({copies}: CopyGroup, {folders}: Mirror): boolean =>
    copies.length <= folders.length && copies.every(({path}) => folders.some((folder) => isInside(path, folder)))
  const twins = repo.copyGroups.filter(
    (group) => group.origin === 'twin' && !hasDrifted(group) && !mirrors.some((mirror) => liesIn(group, mirror)),
  )
  const blocks = twins.flatMap(({block}) => block ?? [])
  const groups = twins.filter(({block}) => !block).map(({copies}) => copies.map(({path}) => path))
  const entries = groups.map((paths) => ({files: patternsFor(repo, paths)}))
  return [...entries, ...[...new Set(blocks)].map((block) => ({block}))]
}

/**
 * Writes down what was inferred, so that it is still guarded when the stub, title or history that showed it is gone.
 * `unguarded` are those of the repo's mirrors that its config does not have.
 */
export function proposeConfig(repo: Repo, unguarded: Mirror[], mirrors: Mirror[]): Config {
  const gates = proposeGates(repo)
  const folderEntries = unguarded.map(({folders, ownFrontmatter, except}) => ({
    folders,
    ...(ownFrontmatter && {compare: 'body' as const}),
    ...(except.length > 0 && {except}),
  }))
  const parity = [...folderEntries, ...proposeTwins(repo, mirrors)]
  return {
    $schema: './node_modules/fable-lint/schema.json',
    version: 1,
    ...(gates && {gates}),
    ...(parity.length > 0 && {parity}),
  }
}

/** JSON on one line, with a space after each comma and colon. */
export function inline(value: unknown): string {
  return JSON.stringify(value, null, 1).replace(/,\n */g, ', ').replace(/\n */g, '')
}

/** One line for each gate and group. */
export function formatConfig(config: Config): string {
  const lines = Object.entries(config).map(
    ([key, value]) =>
      `  "${key}": ${Array.isArray(value) ? `[\n${value.map((item) => `    ${inline(item)}`).join(',\n')}\n  ]` : inline(value)}`,
  )
  return `{\n${lines.join(',\n')}\n}\n`
}
