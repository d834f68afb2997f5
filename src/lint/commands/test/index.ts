import {existsSync, rmSync} from 'node:fs'
import {availableParallelism, constants} from 'node:os'
import {join, resolve} from 'node:path'
import {hosts, hostTitles} from '../../../hosts/hosts.ts'
import {bubblewrap, runTrial} from '../../../hosts-run/confine.ts'
import {installPinned, pinnedProgram} from '../../../hosts-run/pinned.ts'
import {findProgram} from '../../../hosts-run/programs.ts'
import {newRoot} from '../../../hosts-run/sandbox.ts'
import {type TestedHost, testedHosts} from '../../../hosts-run/trial/trial.ts'
import {oneOf, parseFlags} from '../../../shared/flags.ts'
import {printableJson} from '../../../shared/terminal.ts'
import {UsageError} from '../../../shared/usage-error.ts'
import {matcher} from '../../config/globs.ts'
import {repoPath} from '../../engine/project.ts'
import {run} from '../../engine/run.ts'
import {prepare} from '../../engine/session.ts'
import {formatGithub} from '../../report/github.ts'
import {painter} from '../../report/paint.ts'
import {type Result, testMarkdown, testReport, testText} from '../../report/test.ts'
import {findingLines} from '../../report/text.ts'
import {pathBetween} from '../../report/viewpoint.ts'
import {print} from '../check.ts'
import {type Command, jobOptions, say} from '../command.ts'
import {resultsOf} from './judge.ts'
import {prepareTrial} from './publish.ts'
import {type Subject, subjectsOf} from './subject.ts'

const text = {type: 'string'} as const
const ownFlags = {
  claude: text,
  codex: text,
  gemini: text,
  copilot: text,
  format: text,
  config: text,
  install: {type: 'boolean'},
  host: {type: 'string', multiple: true},
} as const
const mostAtOnce = 4

const tell = (line: string): void => say(line, process.stderr)

/** The one that a flag names. Else, under `--install`, the pinned one. Else the one on the PATH, or a pinned one from before. */
function programOf(host: TestedHost, given: string | undefined, installs?: boolean): string | undefined {
  if (given !== undefined || !installs) return findProgram(host, given) ?? pinnedProgram(host)
  if (!pinnedProgram(host)) tell(`Fetching ${hosts[host].title} ${hosts[host].observed} from npm…`)
  return pinnedProgram(host) ?? installPinned(host)
}

/** Runs a few at a time. An interrupt or a fault ends every trial, and removes its folder. */
async function runAll(
  subjects: Subject[],
  runOne: (subject: Subject, root: string, signal: AbortSignal) => Promise<Result[]>,
): Promise<Result[]> {
  const stop = new AbortController()
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const
  const interrupt = (signal: (typeof signals)[number]): void => {
    process.exitCode = 128 + constants.signals[signal]
    stop.abort(new UsageError('Interrupted. Every process of the test has been ended.'))
  }
  const results: Result[][] = []
  const waiting = subjects.entries()
  async function work(): Promise<void> {
    for (const [index, subject] of waiting) {
      if (stop.signal.aborted) return
      const root = newRoot()
      try {
        results[index] = await runOne(subject, root, stop.signal)
      } catch (error) {
        stop.abort(error)
      } finally {
        rmSync(root, {recursive: true, force: true, maxRetries: 3})
      }
    }
  }
  for (const signal of signals) process.on(signal, interrupt)
  await Promise.all(Array.from({length: Math.min(mostAtOnce, availableParallelism())}, work))
  for (const signal of signals) process.off(signal, interrupt)
  stop.signal.throwIfAborted()
  return results.flat()
}

export const test: Command = async (args, tool) => {
  const {flags, words} = parseFlags(args, ownFlags)
  const format = oneOf('--format', flags.format ?? 'text', ['text', 'json', 'github', 'markdown'])
  const asked = flags.host?.map((host) => oneOf('--host', host, testedHosts)) ?? testedHosts
  const {job, project} = await prepare(process.cwd(), words, tool.rules, {...jobOptions(flags, tool), plugins: false})
  // A host also gets the files that the config ignores. No rule runs: only the model is needed.
  const {repo} = await run({
    ...job,
    config: {...job.config, ignore: undefined},
    rules: [],
    withoutPlugins: true,
    cache: undefined,
  })
  const sample = repo.config.test?.project
  if (sample && !existsSync(resolve(project.root, sample)))
    throw new UsageError(`${repo.configPath}: \`test.project\` names ${sample}, which does not exist.`)
  const subjects = subjectsOf(repo, project.only, matcher(job.config.ignore)).filter(({host}) => asked.includes(host))
  const targets = testedHosts.filter((host) => subjects.some((subject) => subject.host === host))
  if (targets.length === 0)
    throw new UsageError(
      `Nothing to test: this ships to none of ${hostTitles(asked)}. \`hosts\` in the config adds a host.`,
    )
  const programs = new Map(targets.map((host) => [host, programOf(host, flags[host], flags.install)]))
  if (![...programs.values()].some(Boolean))
    throw new UsageError(
      `No host to test on. Add --install to fetch ${hostTitles(targets)}, or give a path with ${targets.map((host) => `--${host}`).join(' or ')}.`,
    )

  tell("This runs the plugin's own hooks, servers and load-time commands, with a temporary HOME and a mock model.")
  const worker = join(tool.packageRoot, 'dist/cli/trial.cjs')
  const results = await runAll(subjects, async (subject, root, signal) => {
    const [program, {title}] = [programs.get(subject.host), hosts[subject.host]]
    if (!program) return resultsOf(subject, `${title} is not installed. Add --install to fetch it.`)
    const trial = prepareTrial(subject, program, project.root, root)
    return resultsOf(
      subject,
      await runTrial(worker, trial, (step) => tell(`${subject.name} on ${title}: ${step}`), signal),
    )
  })

  const report = testReport(results, bubblewrap() ? 'bubblewrap' : 'none')
  const {findings} = report
  const fromTop = (path: string): string =>
    repoPath(project.repository?.top ?? process.cwd(), join(project.root, path)) ?? path
  const fromHere = (path: string): string => pathBetween(process.cwd(), resolve(project.root, path))
  const formats = {
    text: () => testText(report, findingLines({repo, findings}, painter(), fromHere, true), painter()),
    json: () => printableJson(report),
    github: () => formatGithub(findings, fromTop),
    markdown: () => testMarkdown(report, fromTop),
  }
  const summary = format === 'github' ? formats.markdown() : undefined
  return print({stdout: formats[format](), stderr: '', summary, code: findings.length > 0 ? 1 : 0})
}
