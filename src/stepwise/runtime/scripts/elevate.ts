import {readFileSync, writeFileSync} from 'node:fs'
import {basename, dirname, join} from 'node:path'
import {oneOf, parseFlags} from '../../../shared/flags.ts'
import {parseJson, textAt} from '../../../shared/json.ts'
import {settingsPath} from '../../../shared/step-settings.ts'
import {printableJson} from '../../../shared/terminal.ts'
import {messageOf, UsageError} from '../../../shared/usage-error.ts'
import {announce, leaveNote} from '../announcement.ts'
import {confirm} from '../confirmation.ts'
import {decideFor, inert, type RunFacts} from '../elevation.ts'
import {handOverRecorded, handOverWritten, openHandoff, type Place, skillOf} from '../handoff.ts'
import {detectHost} from '../host.ts'
import {isModel} from '../model-names.ts'
import {settingsIn} from '../settings.ts'
import {waitFor} from '../subagents.ts'
import {takeTipFor} from '../tip.ts'
import {subagentRows} from '../transcript.ts'

type Answer = object | string | undefined

/** This script's own skill or, where another is named, the one beside it. */
function placeOf(skill?: string): Place {
  const own = dirname(dirname(process.argv[1] as string))
  const isOwn = skill === undefined || skill === basename(own) || skill === settingsIn(own)?.skill
  const skillFolder = isOwn ? own : join(dirname(own), basename(skill))
  const settings = settingsIn(skillFolder)
  if (!settings) throw new UsageError(`${join(skillFolder, settingsPath)} is missing.`)
  return {settings, skillFolder, cwd: process.cwd(), env: process.env}
}

/** In `yes:NAME` and `no:NAME`, NAME is what the prompt asks for or declines. The agent need not know which model is meant. */
function intentOf(given: string, model: string): RunFacts['intent'] {
  const [verdict, ...name] = given.split(':')
  const intent = oneOf('--intent', verdict, ['yes', 'no', 'none'])
  return name.length === 0 || isModel(name.join(' '), model) ? intent : 'none'
}

/** Leaves what the user has to be told for the Stop hook. */
function noted(place: Place, answer: {action: string; notice?: string}, id?: string): object {
  if (answer.action === 'dispatch' || answer.notice) leaveNote(place, {id, ...answer})
  return answer
}

function run(args: string[]): Answer {
  const {flags, words} = parseFlags(args, {
    skill: {type: 'string'},
    intent: {type: 'string'},
    'session-model': {type: 'string'},
    pipeline: {type: 'boolean'},
    failed: {type: 'boolean'},
  })
  const commands = ['prepare', 'decide', 'handoff', 'brief', 'confirm', 'tip', 'announce'] as const
  const [command, id = ''] = [oneOf('The command', words[0], commands), words[1]]
  const place = placeOf(flags.skill ?? skillOf(id))
  const facts: RunFacts = {
    intent: intentOf(flags.intent ?? 'none', place.settings.model),
    sessionModel: flags['session-model'],
    pipeline: flags.pipeline,
  }
  switch (command) {
    case 'decide':
      return decideFor(place.settings, facts)
    case 'prepare': {
      const decision = decideFor(place.settings, facts)
      return noted(place, decision.action === 'dispatch' ? handOverRecorded(place) : decision)
    }
    case 'handoff':
      return openHandoff(place)
    case 'brief': {
      const handover = handOverWritten(id, place)
      if (handover.action === 'refused') process.exitCode = 1
      return noted(place, handover)
    }
    case 'confirm': {
      const progress = flags.failed ? {state: 'ended' as const} : waitFor(() => subagentRows(place.env, id), Date.now())
      return noted(place, confirm(id, progress, place), id)
    }
    case 'tip':
      return takeTipFor(place.settings, facts)
    case 'announce': {
      const event = parseJson(readFileSync(0, 'utf8'))
      return announce({...place, cwd: textAt(event, 'cwd') ?? place.cwd}, textAt(event, 'last_assistant_message'))
    }
  }
}

function answer(args: string[]): Answer {
  const isOptional = args[0] === 'tip' || args[0] === 'announce'
  // Before the arguments are even looked at, since a message about one could repeat it.
  if (detectHost() !== 'claude') return isOptional ? undefined : inert
  try {
    return run(args)
  } catch (error) {
    // To the host, a hook's exit code 2 means that the turn may not end.
    if (error instanceof UsageError && args[0] !== 'announce') process.exitCode = 2
    else if (isOptional) return undefined
    const reason = messageOf(error)
    return {action: 'inline', reason, notice: 'Elevation could not be set up, so this step runs on the session model.'}
  }
}

const output = answer(process.argv.slice(2))
if (output) writeFileSync(1, typeof output === 'string' ? `${output}\n` : printableJson(output))
