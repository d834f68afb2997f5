import {realpathSync} from 'node:fs'
import {join, relative} from 'node:path'
import {oneOf, parseFlags, wholeNumber} from '../../text/flags.ts'
import {isPlaceholder} from '../../text/placeholder.ts'
import {shellQuote} from '../../text/shell-quote.ts'
import {UsageError} from '../../text/usage-error.ts'
import {type Evidence, evidenceKinds} from '../events.ts'
import {runsByCheck} from '../gates/evidence.ts'
import {recoveryStreak} from '../routing/route.ts'
import {type CheckResult, defaultSeconds, runCheck} from '../run-check.ts'
import {criterionChecks, readSpec} from '../spec/spec-gate.ts'
import {checkKey} from '../state.ts'
import {workspaceOf} from '../store/digest.ts'
import {redact} from '../store/redact.ts'
import {note, noteTree, type Task} from '../store/task.ts'
import {changedPaths, fingerprint} from '../tree.ts'
import {type Command, lines, required} from './command.ts'
import {openOne, taskFlag} from './tasks.ts'

type Check = Required<Pick<Evidence, 'kind' | 'command' | 'folder'>> & Pick<Evidence, 'replaces'>
type Run = CheckResult & {command: string; result: 'pass' | 'fail'; notes: string[]}

async function runAndRecord(task: Task, check: Check, seconds: number): Promise<Run> {
  const {project, state} = task
  const tree = fingerprint(project)
  const ran = await runCheck(check.command, join(project.root, check.folder), seconds)
  const command = redact(check.command)
  const result = ran.verdict === 'pass' ? 'pass' : 'fail'
  const after = fingerprint(project)
  noteTree(task, tree)
  // A command that was mistyped is no failed check, but one that has worked before and no longer starts is.
  if (ran.verdict === 'broken' && !runsByCheck(state).has(checkKey(command, check.folder)))
    return {...ran, command, result, notes: ['It could not be started, so nothing was recorded.']}
  note(task, {
    type: 'evidence',
    ...check,
    command,
    result,
    how: 'ran',
    detail: ran.ending,
    output: ran.output,
    tree: tree.id,
    workspace: workspaceOf(project),
  })
  const streak = state.streaks.find((item) => item.check === checkKey(command, check.folder))?.count ?? 0
  const notes = [
    after.id !== tree.id &&
      `Files changed while it ran (${changedPaths(tree, after).slice(0, 5).join(', ')}), so this is stale already. Run it again, or have git ignore what it writes.`,
    streak >= recoveryStreak && `It has failed ${streak} times running. Stop retrying, and use the skill step-recover.`,
  ]
  return {...ran, command, result, notes: notes.filter((item) => item !== false)}
}

export const verify: Command = async (args, context) => {
  const text = {type: 'string'} as const
  const {flags, words} = parseFlags(args, {...taskFlag, kind: text, timeout: text, replaces: text})
  const kind = oneOf('--kind', flags.kind ?? 'test', evidenceKinds)
  const seconds = flags.timeout ? wholeNumber('--timeout', flags.timeout) : defaultSeconds
  const task = openOne(context, flags.task, true)
  const replaces = flags.replaces && checkKey(flags.replaces)
  if (replaces && !runsByCheck(task.state).has(replaces))
    throw new UsageError(`--replaces: this task has no check \`${replaces}\`.`)
  // One word is a line for the shell. Several are a program and its arguments, each as it was given.
  const typed = words.length === 1 ? words[0]?.trim() : words.map(shellQuote).join(' ')
  if (!typed && task.state.workspace !== workspaceOf(task.project))
    throw new UsageError(
      'This task was opened in another folder, so the commands in its task.yaml are not run. Give the command.',
    )
  const spec = typed ? {} : readSpec(task)
  if (spec.problem) throw new UsageError(`task.yaml cannot be read: ${spec.problem}.`)
  const checks: Check[] = typed
    ? [{kind, command: typed, folder: relative(task.project.root, realpathSync(context.cwd)), replaces}]
    : criterionChecks(spec).map((command) => ({kind, command, folder: ''}))
  if (checks.length === 0) throw new UsageError('Give the command: stepwise verify --kind test -- COMMAND')
  const runs: Run[] = []
  for (const check of checks) runs.push(await runAndRecord(task, check, seconds))
  const passed = runs.every(({result}) => result === 'pass')
  return {
    data: {task: task.id, kind, result: passed ? 'pass' : 'fail', runs},
    text: lines(runs.map((run) => lines(run.output, `${run.result}: ${run.command} (${run.ending})`, run.notes))),
    code: passed ? 0 : 1,
  }
}

export const attest: Command = (args, context) => {
  const {flags, words} = parseFlags(args, {...taskFlag, kind: {type: 'string'}, fail: {type: 'boolean'}})
  const kind = oneOf('--kind', flags.kind, evidenceKinds)
  if (['test', 'build', 'runtime'].includes(kind))
    throw new UsageError(`Evidence of the kind ${kind} is run, not attested: stepwise verify --kind ${kind} -- COMMAND`)
  const detail = required(
    words.filter(() => !isPlaceholder(words.join(' '))),
    'what you saw, in words',
  )
  const task = openOne(context, flags.task, true)
  const tree = fingerprint(task.project)
  const result = flags.fail ? 'fail' : 'pass'
  noteTree(task, tree)
  note(task, {
    type: 'evidence',
    kind,
    result,
    how: 'attested',
    detail,
    tree: tree.id,
    workspace: workspaceOf(task.project),
  })
  return {data: {task: task.id, kind, result, how: 'attested'}, text: `The ${kind} is recorded as attested.`}
}
