import {appendFileSync, fstatSync, writeFileSync} from 'node:fs'
import {join, resolve} from 'node:path'
import {oneOf, parseFlags, wholeNumber} from '../../shared/flags.ts'
import {printableJson} from '../../shared/terminal.ts'
import {UsageError} from '../../shared/usage-error.ts'
import {untouchedResult} from '../engine/commit-results.ts'
import {type Compared, countOld, onlyNew, resultWithOld} from '../engine/only-new.ts'
import {repoPath} from '../engine/project.ts'
import {narrowed, resultOf, unlintedPaths, unreadReferences} from '../engine/result.ts'
import {withEnds} from '../engine/run.ts'
import {lintProject, type Prepared, prepare, saved} from '../engine/session.ts'
import {cleanVerdict, type Unshown, unshownNotes, untouchedLine} from '../report/closing.ts'
import {formatGithub, jobSummary} from '../report/github.ts'
import {painter} from '../report/paint.ts'
import {sarifLog} from '../report/sarif.ts'
import {formatText} from '../report/text.ts'
import {type ProjectFlags, pathBetween, shellFolder, viewpoint, withHintsFrom} from '../report/viewpoint.ts'
import {type Command, jobOptions, projectFlags, type Tool} from './command.ts'
import {fixAll} from './fix.ts'
import {hasOtherTasks, hasStagedFixes, lintStagedHasWork} from './lint-staged.ts'
import {underPreCommit} from './pre-commit.ts'

/** All that a run prints and returns. */
interface Printed {
  stdout: string
  stderr: string
  /** For the summary page of a GitHub job. */
  summary?: string
  code: number
}

export const reportFlags = {
  format: {type: 'string'},
  'max-warnings': {type: 'string'},
  quiet: {type: 'boolean'},
} as const

/** Checks the flags at once, and returns what makes the report. */
export function reporter(
  flags: {format?: string; 'max-warnings'?: string; quiet?: boolean} & ProjectFlags,
  {version}: Tool,
): (session: Compared) => Printed {
  const format = oneOf('--format', flags.format ?? 'text', ['text', 'json', 'github', 'sarif'])
  const limit =
    flags['max-warnings'] === undefined
      ? Number.POSITIVE_INFINITY
      : wholeNumber('--max-warnings', flags['max-warnings'])
  return (session) => {
    const {root, only} = session.project
    // The text shows only where each finding starts.
    const all = narrowed(format === 'text' ? session : withEnds(session, session.job), only)
    const run = flags.quiet ? {...all, findings: all.findings.filter(({severity}) => severity === 'error')} : all
    const old = countOld(session)
    const cwd = process.cwd()
    const here = shellFolder(session.project)
    const shownPath = (path: string): string => (here === root ? path : pathBetween(here, resolve(root, path)))
    const top = session.project.repository?.top ?? cwd
    const fromTop = (path: string): string => repoPath(top, join(root, path)) ?? path
    const unlinted = unlintedPaths(all, only)
    const unshown: Unshown = {
      old: old ?? 0,
      quieted: all.findings.length - run.findings.length,
      unlinted: unlinted.map(shownPath),
      isAllUnlinted: only.length > 0 && unlinted.length === only.length,
      unread: session.job.guardsChange
        ? []
        : unreadReferences(all, only).map(({path, facts}) => `${shownPath(path)}: ${facts.problem}`),
      merged: (session.merged ?? []).map((finding) => ({...finding, file: shownPath(finding.file)})),
    }
    const namesFiles = only.length > 0 && only.every((path) => session.repo.lookup(path).found === 'file')
    const formats = {
      text: () =>
        formatText(
          withHintsFrom(viewpoint(session.project, here, flags), run),
          painter(),
          shownPath,
          unshown,
          namesFiles,
        ),
      json: () => printableJson(resultWithOld(run, old)),
      github: () => formatGithub(withHintsFrom(viewpoint(session.project, top, flags), run).findings, fromTop),
      sarif: () => printableJson(sarifLog(run, {rules: session.job.rules, version}, fromTop)),
    }
    const {errors, warnings} = resultOf(all).summary
    // The text has these notes in its closing lines, and JSON counts the old findings in its summary.
    const notes = format === 'text' ? [] : unshownNotes(format === 'json' ? {...unshown, old: 0} : unshown)
    if (warnings > limit) notes.push(`More warnings than --max-warnings ${limit} allows.`)
    return {
      stdout: formats[format](),
      summary: format === 'github' ? jobSummary(run.findings, fromTop, cleanVerdict(unshown)) : undefined,
      stderr: notes.map((note) => `${note}\n`).join(''),
      code: errors > 0 || warnings > limit ? 1 : 0,
    }
  }
}

export function print({stdout, stderr, summary, code}: Printed): number {
  if (summary && process.env.GITHUB_STEP_SUMMARY) appendFileSync(process.env.GITHUB_STEP_SUMMARY, summary)
  // On a file, process.stdout ignores a short write, and a full disk would cut the report without a word.
  if (fstatSync(1).isFile()) writeFileSync(1, stdout)
  else process.stdout.write(stdout)
  if (stderr) process.stderr.write(stderr)
  return code
}

export const check: Command = async (args, tool) => {
  const {flags: given, words: files} = parseFlags(args, {
    ...projectFlags,
    ...reportFlags,
    'pre-commit': {type: 'boolean'},
    'before-lint-staged': {type: 'boolean'},
    staged: {type: 'boolean'},
    new: {type: 'boolean'},
    fix: {type: 'boolean'},
    'fix-only': {type: 'boolean'},
  })
  const words = given['pre-commit'] ? [] : files
  const flags = {...given, ...underPreCommit(given, given['pre-commit'] ? files : [])}
  const report = reporter(flags, tool)
  const options = {...jobOptions(flags, tool), staged: flags.staged, guardsChange: given.staged, commit: flags.commit}
  const open = (): Promise<Prepared> => prepare(process.cwd(), words, tool.rules, options)
  const lint = async (prepared: Prepared): Promise<Compared> =>
    flags.new ? onlyNew(prepared, tool.rules, options) : saved(await lintProject(prepared, tool.rules, options))
  if (flags.fix || flags['fix-only']) {
    if (flags.staged) throw new UsageError('--staged touches nothing, so it cannot be combined with --fix.')
    const session = await fixAll(() => open().then(lint))
    return flags['fix-only'] ? 0 : print(report(session))
  }
  const prepared = await open()
  const isFirstOfTwo = flags['before-lint-staged']
  if (isFirstOfTwo && hasOtherTasks(process.cwd(), prepared)) return lintStagedHasWork
  const isHook = flags.new && words.length === 0 && (flags.format ?? 'text') === 'text'
  const untouched = isHook ? untouchedResult(prepared.job) : undefined
  if (untouched) return print({stdout: `${untouchedLine(untouched.counts, painter())}\n`, stderr: '', code: 0})
  const session = await lint(prepared)
  return isFirstOfTwo && hasStagedFixes(session) ? lintStagedHasWork : print(report(session))
}
