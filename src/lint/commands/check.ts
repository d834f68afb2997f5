import {join} from 'node:path'
import {oneOf, parseFlags, wholeNumber} from '../../text/flags.ts'
import {printableJson} from '../../text/terminal.ts'
import {UsageError} from '../../text/usage-error.ts'
import type {Run} from '../engine.ts'
import {repoPath} from '../project.ts'
import {formatText, painter} from '../report/text.ts'
import {narrowed, resultOf} from '../result.ts'
import {openSession, type Session} from '../session.ts'
import {type Command, jobOptions, projectFlags, say} from './command.ts'

export const reportFlags = {format: {type: 'string'}, 'max-warnings': {type: 'string'}} as const

/** Checks the flags at once, and returns what prints a report and gives its exit code. */
export function reporter(flags: {
  format?: string
  'max-warnings'?: string
}): (session: Session, run: Run) => Promise<number> {
  const format = oneOf('--format', flags.format ?? 'text', ['text', 'json'])
  const limit =
    flags['max-warnings'] === undefined
      ? Number.POSITIVE_INFINITY
      : wholeNumber('--max-warnings', flags['max-warnings'])
  return async ({project}, run) => {
    const result = resultOf(run)
    const shownPath = (path: string): string => repoPath(process.cwd(), join(project.root, path)) ?? path
    process.stdout.write(
      format === 'json' ? printableJson(result) : formatText(run, painter(process.stdout), shownPath),
    )
    const {errors, warnings} = result.summary
    if (warnings > limit) say(`More warnings than --max-warnings ${limit} allows.`, process.stderr)
    return errors > 0 || warnings > limit ? 1 : 0
  }
}

export const check: Command = async (args, tool) => {
  const {flags, words} = parseFlags(args, {
    ...projectFlags,
    ...reportFlags,
    staged: {type: 'boolean'},
    fix: {type: 'boolean'},
    'fix-only': {type: 'boolean'},
  })
  const report = reporter(flags)
  const fixing = flags.fix || flags['fix-only']
  if (fixing && flags.staged) throw new UsageError('--staged touches nothing, so it cannot be combined with --fix.')
  const open = (): Promise<Session> =>
    openSession(process.cwd(), words, tool.rules, {...jobOptions(flags, tool), staged: flags.staged})
  const session = fixing ? await (await import('./fix.ts')).fixAll(open) : await open()
  return flags['fix-only'] ? 0 : report(session, narrowed(session, session.project.only))
}
