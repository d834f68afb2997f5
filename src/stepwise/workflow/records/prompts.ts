import {existsSync} from 'node:fs'
import {textAt, valueAt} from '../../../shared/json.ts'
import {pause, rowsOf, visibleText, writeDelay} from '../../runtime/transcript.ts'
import {heavier} from '../events.ts'
import {type Scene, shownSpec} from '../hooks/scene.ts'
import {clearWork, route} from '../routing/route.ts'
import {passSpecGate} from '../spec/spec-gate.ts'
import {scaffoldSpec} from '../spec/template.ts'
import {redactAndClip} from '../store/redact.ts'
import {note} from '../store/task.ts'

/** These skills write a document, whatever work their arguments describe. */
const planningSkill = /^\s*[/$](?:stepwise:)?(?:ce-plan|ce-brainstorm|step-plan)(?=\s|$)/

/** Logs a prompt, and opens or raises the task if it asks for work. Returns what the model has to be told. */
export function recordPrompt(scene: Scene, prompt: string): string | undefined {
  if (!scene.recording || /^\s*\/stepwise:(?:start|status|timeline|done|shadow|promote)\b/.test(prompt))
    return undefined
  const task = scene.task()
  const {state} = task
  // The router's reasons quote the prompt in lower case and in pieces, where a secret would no longer be known.
  const text = redactAndClip(prompt)
  note(task, {type: 'prompt', text})
  if (scene.event.planning || planningSkill.test(text)) return undefined
  const request = text.replace(/^\s*[/$][\w:-]+(?=\s|$)/, '')
  const wasGated = state.gated
  // Only a clear order opens a task. Once work is under way, any mention of a risk raises it.
  const work = wasGated ? route(request) : clearWork(request)
  if (!work) return undefined
  const {skill, grade, reasons} = work
  if (wasGated && heavier(state.grade, grade) === state.grade) return undefined
  if (state.origin === 'ambient')
    note(task, {type: 'goal', origin: 'prompt', goal: text, skill, grade, reasons, gated: true})
  else note(task, {type: 'grade', grade, reason: reasons.join(' ')})
  if (passSpecGate(task).length === 0)
    return wasGated ? undefined : `Stepwise opened a ${state.grade} task, and is recording. The plan is its spec.`
  scaffoldSpec(task)
  if (wasGated) return `Stepwise raised this task to heavy. Add risks and a rollback to ${shownSpec(scene)}.`
  return `Stepwise opened a ${state.grade} task, and is recording. Read the code, then fill in ${shownSpec(scene)}: edits wait for it. When the work is finished, run \`${scene.self} verify\` for its criteria, then \`done\` the same way. Suggested step of the skill stepwise: step-${skill}.`
}

function lastPrompt(transcript: string): string | undefined {
  const rows = existsSync(transcript) ? rowsOf(transcript, 2 ** 21) : []
  const prompts = rows
    .filter((row) => textAt(row, 'type') === 'user' && !valueAt(row, 'isMeta'))
    .map((row) => visibleText(valueAt(row, 'message')))
  return prompts.findLast(Boolean)
}

/** Takes the prompt that went by before the model was known from Claude Code's own records, which may lag. */
export function catchUp(scene: Scene): string | undefined {
  const {transcript} = scene.event
  if (!transcript) return undefined
  const deadline = Date.now() + writeDelay
  let prompt = lastPrompt(transcript)
  while (!prompt && Date.now() < deadline) {
    pause(50)
    prompt = lastPrompt(transcript)
  }
  if (!prompt) return undefined
  const typed = [/<command-name>(.*)<\/command-name>/, /<command-args>(.*)<\/command-args>/s].flatMap(
    (tag) => tag.exec(prompt)?.[1] ?? [],
  )
  return recordPrompt(scene, typed.join(' ') || prompt)
}
