// What `init` does about the config: it writes one, or offers the copies that an existing one does not guard yet.
import {existsSync} from 'node:fs'
import {join} from 'node:path'
import {shellQuote} from '../../../shared/shell-quote.ts'
import {plural} from '../../../shared/terminal.ts'
import {matcher} from '../../config/globs.ts'
import type {Config} from '../../config/schema.ts'
import {configName} from '../../engine/job.ts'
import {run} from '../../engine/run.ts'
import type {Session} from '../../engine/session.ts'
import {hasDrifted} from '../../model/copies/leader.ts'
import {askGit} from '../../source/git.ts'
import {type PackageManager, typedCommand} from './command-line.ts'
import {findMirrors, type Mirror} from './find-mirrors.ts'
import type {Plan} from './plan.ts'
import {formatConfig, inline, proposeConfig} from './propose-config.ts'

const filesShown = 5

function few(folders: string[]): string {
  return folders.length > 2 ? `${folders[0]} and ${folders.length - 1} other folders` : folders.join(' and ')
}

/** When a file was last changed, in seconds. An edit that is not committed is the newest of all. */
function changedAt(root: string, path: string): number {
  const ask = (...words: string[]): string | undefined => askGit(root, ['--literal-pathspecs', ...words, '--', path])
  return ask('status', '--porcelain') ? Number.MAX_SAFE_INTEGER : Number(ask('log', '-1', '--format=%ct') ?? 0)
}

function driftNote({project, repo}: Session, folders: string[], name: string, linter: string): string {
  const lacking = folders.filter((folder) => !repo.entries.has(`${folder}/${name}`))
  if (lacking.length > 0) return `  ${name}: missing from ${few(lacking)}`
  const times = folders.map((folder) => changedAt(project.root, `${folder}/${name}`))
  const newest = folders.filter((_, index) => times[index] === Math.max(...times))
  if (newest.length === folders.length) return `  ${name}: git does not show which side was changed last`
  const repair = `${linter} sync --from ${shellQuote(`${newest[0]}/${name}`)}`
  return `  ${name}: changed last in ${few(newest)}. To keep that text, take the file out of \`except\` and run: ${repair}`
}

function outOfStepNotes(session: Session, {folders, outOfStep}: Mirror, linter: string): string[] {
  if (outOfStep.length === 0) return []
  const rest = outOfStep.length - filesShown
  return [
    `${few(folders)} are already out of step, in ${plural(outOfStep.length, 'file')}:`,
    ...outOfStep.slice(0, filesShown).map((name) => driftNote(session, folders, name, linter)),
    ...(rest > 0 ? [`  and ${rest} more`] : []),
    '  They are listed under `except`. Take out each one that should be guarded.',
  ]
}

/** Leaves out of a proposed config whatever would be an error from the start, so that a clean repo stays clean. */
async function withoutNewErrors({job, findings}: Session, proposed: Config): Promise<Config> {
  const config = structuredClone(proposed)
  const after = await run({...job, config: {...job.config, ...config}})
  const unsound = new Set<number | undefined>()
  for (const group of after.repo.copyGroups) {
    const {index, place, missing, unlisted, unread} = group
    const entry = config.parity?.[index ?? -1]
    if (!entry || !(hasDrifted(group) || missing.length + unlisted.length > 0 || unread)) continue
    if (place) entry.except = [...(entry.except ?? []), place]
    else unsound.add(index)
  }
  const unpaired = [...after.repo.documents.values()].flatMap(({facts}) =>
    facts.blocks.filter((block) => block.unpaired),
  )
  config.parity = config.parity?.filter(
    ({block}, index) => !unsound.has(index) && !unpaired.some(({name}) => name === block),
  )
  if (!config.parity?.length) delete config.parity

  const filesWithTerm = (found: Session['findings']): string[] =>
    found
      .flatMap((finding) => finding.parts ?? finding)
      .flatMap(({rule, file}) => (rule === 'no-gated-term' ? file : []))
  const known = new Set(filesWithTerm(findings))
  const free = [...new Set(filesWithTerm(after.findings))].filter((file) => !known.has(file))
  if (free.length > 0) for (const gate of config.gates ?? []) gate.allow = [...(gate.allow ?? []), ...free]
  return config
}

export async function planConfig(plan: Plan, session: Session, manager: PackageManager | undefined): Promise<void> {
  const {repo, project} = session
  const isDeclared = matcher(repo.config.parity?.flatMap(({files = [], folders = []}) => [...files, ...folders]))
  const isGuarded = ({folders, inStep}: Mirror): boolean =>
    inStep.every((name) => folders.every((folder) => isDeclared(`${folder}/${name}`)))
  const mirrors = findMirrors(repo)
  const fresh = mirrors.filter((mirror) => !isGuarded(mirror))
  const config = await withoutNewErrors(session, proposeConfig(repo, fresh, mirrors))
  // The schema lies in node_modules.
  if (!manager) delete config.$schema
  if (!existsSync(join(project.root, configName)))
    plan.files.push({root: project.root, path: configName, content: formatConfig(config)})
  else if (config.parity)
    plan.notes.push(
      `${configName} does not guard these copies yet. To guard them, add to its "parity" list:`,
      ...config.parity.map((entry) => `  ${inline(entry)},`),
    )
  plan.notes.push(...fresh.flatMap((mirror) => outOfStepNotes(session, mirror, typedCommand(manager))))
}
