import {realpathSync} from 'node:fs'
import {relative} from 'node:path'
import {type Flags, oneOf, parseFlags, wholeNumber} from '../../../shared/flags.ts'
import {plural} from '../../../shared/terminal.ts'
import {UsageError} from '../../../shared/usage-error.ts'
import {aliases, titleOf, topModel} from '../../runtime/models.ts'
import {overruled} from '../../runtime/roster.ts'
import {
  advanceLadder,
  allLadders,
  currentStep,
  describeAttempt,
  type Ladder,
  type LadderStep,
  reports,
  startLadder,
} from '../ladder/ladder.ts'
import {readPrices} from '../ladder/prices.ts'
import {recordingState} from '../records/recording.ts'
import {defaultSeconds} from '../run-check.ts'
import {passSpecGate} from '../spec/spec-gate.ts'
import {scaffoldSpec} from '../spec/template.ts'
import {workspaceOf} from '../store/digest.ts'
import {redact} from '../store/redact.ts'
import {sessionTask} from '../store/sessions.ts'
import {type Answer, type Command, type Context, inline, lines, onClaude, required} from './command.ts'

const text = {type: 'string'} as const
const options = {
  check: text,
  tier: text,
  timeout: text,
  scope: text,
  constraints: text,
  words: text,
  outcome: text,
  note: text,
  id: text,
  host: text,
}

/** This session's one open ladder or, after a restart, the project's. A copied store's commands are never run. */
function chosen({project, session}: Context, id?: string): Ladder {
  const here = allLadders(project).filter(({workspace}) => workspace === workspaceOf(project))
  const named = here.find((item) => item.id === id)
  if (named?.ended) throw new UsageError(`${id} has ended. ${named.ended.reason}`)
  if (id && !named) throw new UsageError(`No ladder ${id} was started in this folder.`)
  const open = named ? [named] : here.filter(({ended}) => !ended)
  const own = open.filter((item) => item.session === session)
  const [first, ...others] = own.length > 0 ? own : open
  if (!first) throw new UsageError('No ladder is open. Run: stepwise ladder start --check COMMAND TASK')
  if (others.length === 0) return first
  throw new UsageError(
    lines(
      'Several ladders are open. Name one with --id:',
      [first, ...others].map((item) => `  ${item.id}  ${item.goal.slice(0, 60)}`),
    ),
  )
}

function start(words: string[], flags: Flags<typeof options>, {project, cwd, session}: Context): Promise<LadderStep> {
  const {check, scope, constraints} = flags
  if (check?.trim() === '') throw new UsageError('--check is empty. Leave it out if nothing can check the task.')
  if (check && redact(check) !== check)
    throw new UsageError(
      'The check seems to hold a secret, and it has to be stored. Pass that value in the environment.',
    )
  const plan = {
    tier: oneOf(
      '--tier',
      flags.tier ?? 'sonnet',
      aliases.filter((alias) => alias !== topModel),
    ),
    folder: relative(project.root, realpathSync(cwd)),
    seconds: flags.timeout ? wholeNumber('--timeout', flags.timeout) : defaultSeconds,
    userWords: flags.words,
  }
  return startLadder(project, required(words, 'the task'), {...plan, check, scope, constraints}, session)
}

/** Our own refusal of an edit is no failure of a model, so no attempt starts while edits wait for a spec. */
function specWait({project, session}: Context): Answer | undefined {
  const task = sessionTask(project, session)
  const isRecording = task && !task.state.closed && recordingState(project, session).recording !== 'off'
  const missing = isRecording ? passSpecGate(task).map(({message}) => message) : []
  if (!task || missing.length === 0) return undefined
  const reason = `Edits wait for a spec. Complete ${scaffoldSpec(task)}, then start the ladder again.`
  return {
    data: {action: 'wait', reason, missing},
    text: lines(
      `wait: ${reason}`,
      missing.map((item) => `- ${item}`),
    ),
  }
}

function shown(step: LadderStep, {cwd, env}: Context): Answer {
  if (step.action !== 'dispatch') {
    const attempts = step.attempts?.map((attempt, index) => `${index + 1}. ${describeAttempt(attempt)}`)
    return {data: step, text: lines(`${step.action}: ${step.reason}`, attempts, step.action === 'stop' && step.output)}
  }
  const warnings = overruled([step.model], cwd, env)
  const prompt = `Read your brief in ${JSON.stringify(step.brief)} to its end, and carry it out.`
  const text = lines(
    `dispatch: ${step.reason}`,
    warnings.map((warning) => `warning: ${warning}`),
    `Call Agent with model ${step.model}${step.effort ? `, effort ${step.effort},` : ''} and the prompt: ${prompt}`,
    `Then run: stepwise ladder next --id ${step.id} --outcome ${reports.join('|')}`,
  )
  return {data: {...step, prompt, warnings}, text}
}

function report({project}: Context): Answer {
  const ended = allLadders(project).filter((item) => item.ended)
  const escalated = ended.filter(({attempts}) =>
    attempts.some(({model, outcome}) => model === topModel && outcome !== 'unavailable'),
  ).length
  const solved = ended.filter((item) => item.ended?.outcome === 'done').length
  const share = ended.length > 0 ? escalated / ended.length : null
  const text =
    share === null
      ? 'No ladder has ended in this project.'
      : `${escalated} of ${plural(ended.length, 'task')} (${Math.round(share * 100)}%) went up to ${titleOf(topModel)}. ${solved} ended done.`
  return {data: {tasks: ended.length, escalated, solved, share}, text}
}

function prices(): Answer {
  const data = readPrices()
  const rows = Object.entries(data.models).map(
    ([name, {input, output}]) => `${name.padEnd(8)}${input} in, ${output} out`,
  )
  return {data, text: lines(`${data.unit}, as of ${data.date}:`, rows, data.warning && `warning: ${data.warning}`)}
}

export const ladder: Command = async (args, context) => {
  const {flags, words} = parseFlags(args, options)
  if (!onClaude(context, flags.host))
    return inline(
      context,
      'Do the task on the session model and run the check yourself. After two failures, stop and report both.',
    )
  const action = oneOf('ladder', words.shift(), ['start', 'next', 'resume', 'report', 'prices'])
  if (action === 'report') return report(context)
  if (action === 'prices') return prices()
  const wait = action === 'start' && specWait(context)
  if (wait) return wait
  if (action === 'start') return shown(await start(words, flags, context), context)
  if (action === 'resume') return shown(currentStep(context.project, chosen(context, flags.id)), context)
  const told = {report: oneOf('--outcome', flags.outcome, reports), note: flags.note, session: context.session}
  return shown(await advanceLadder(context.project, chosen(context, flags.id), told), context)
}
