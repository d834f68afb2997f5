import {existsSync, lstatSync, mkdtempSync, readdirSync, readFileSync, rmSync} from 'node:fs'
import {basename, join} from 'node:path'
import {valueAt} from '../../shared/json.ts'
import {handoffFolder, type StepSettings} from '../../shared/step-settings.ts'
import {replaceFile} from '../../shared/whole-file.ts'
import {renderBrief} from './brief.ts'
import {conversation, dialogueGaps, latestRun} from './dialogue.ts'
import type {Env} from './host.ts'
import {privateFolder, projectRoot} from './project.ts'
import {progressOf, stillAtWork, waitFor} from './subagents.ts'
import {modelOf, pause, rowsOfAgent, sessionRows, visibleText, writeDelay} from './transcript.ts'

/** The skill that a script works for, and where it runs. */
export interface Place {
  settings: StepSettings
  skillFolder: string
  cwd: string
  env: Env
}

export type Handover =
  | {action: 'dispatch'; id: string; model: string; effort: string; prompt: string}
  | {action: 'refused'; id: string; reason: string; missing: string[]}
  | typeof stillAtWork

const lifetime = 7 * 24 * 3600 * 1000
/** Without one, the host runs a subagent at medium effort. */
const effort = 'high'

/** The files that the agent writes where the host has no records. */
const parts = ['request', 'findings', 'decisions']

/** The skill of a handoff, from its id. */
export function skillOf(id: string): string | undefined {
  return /^([^/\\]+)-[A-Za-z\d]{6}$/.exec(id)?.[1]
}

export function rootOf({cwd, settings}: Place): string {
  return projectRoot(cwd, settings.configFile)
}

export function handoffsIn(place: Place): string {
  return privateFolder(rootOf(place), ...handoffFolder(place.settings.configFile).split('/'))
}

/** A new folder inside the project, since a subagent may not read the temporary one. Clears those a week old. */
export function openHandoff(place: Place): {id: string; write: Record<string, string>} {
  const [parent, {skill}] = [handoffsIn(place), place.settings]
  for (const name of readdirSync(parent).filter((item) => skillOf(item) === skill)) {
    const changed = lstatSync(join(parent, name), {throwIfNoEntry: false})?.mtimeMs ?? Date.now()
    if (Date.now() - changed > lifetime) rmSync(join(parent, name), {recursive: true, force: true})
  }
  const folder = mkdtempSync(join(parent, `${skill}-`))
  return {id: basename(folder), write: Object.fromEntries(parts.map((name) => [name, join(folder, `${name}.md`)]))}
}

export function findHandoff(id: string, place: Place): string {
  const folder = skillOf(id) && join(handoffsIn(place), id)
  if (!folder || !existsSync(folder)) throw new Error(`there is no handoff ${id}`)
  return folder
}

function read(path: string): string {
  return existsSync(path) ? readFileSync(path, 'utf8').trim() : ''
}

/**
 * Adds the dialogue and the form of the answer to a handoff, and names every file with text in the prompt. `lacking` is
 * what is known to be missing already.
 */
function dispatchOf(id: string, place: Place, lacking: string[]): Handover {
  const folder = findHandoff(id, place)
  const {skill, model, goal = `Produce the result of the skill ${skill}.`, format} = place.settings
  const rows = sessionRows(place.env)
  const dialogue = conversation(rows)
  const ofDialogue = dialogue ? dialogueGaps(rows) : ['The dialogue.']
  const gaps = [...lacking, ...ofDialogue]
  replaceFile(join(folder, 'conversation.md'), dialogue)
  replaceFile(join(folder, 'format.md'), `${read(join(place.skillFolder, format ?? 'SKILL.md'))}\n`)
  const contents = {
    findings: 'what the research found',
    decisions: 'the questions asked, the answers given and what is settled',
    conversation: `${gaps.length > 0 ? 'what was found of the dialogue' : 'the dialogue, word for word'}, without the output of tools`,
    format: format
      ? 'the form of your answer'
      : "the skill's instructions. Take the form of your answer from them, and carry out none of their steps but your goal",
  }
  const prompt = renderBrief({
    goal,
    scope: 'Read any file of the project that you need. Change none.',
    constraints: 'You cannot ask the user. Keep to what is settled, and state any assumption that you have to make.',
    done: 'Your last message is the finished document and nothing else.',
    userWords: read(join(folder, 'request.md')),
    evidence: gaps.length > 0 ? [{heading: "Not found in the host's records", text: gaps.join('\n')}] : [],
    files: Object.entries(contents)
      .map(([name, holds]) => ({path: join(folder, `${name}.md`), holds}))
      .filter(({path}) => read(path) !== ''),
  })
  return {action: 'dispatch', id, model, effort, prompt}
}

/** The dispatch for a handoff that the agent wrote itself, or the files that it has yet to write. */
export function handOverWritten(id: string, place: Place): Handover {
  const folder = findHandoff(id, place)
  const missing = parts.map((name) => join(folder, `${name}.md`)).filter((path) => read(path) === '')
  if (missing.length > 0)
    return {action: 'refused', id, reason: 'These files are missing or empty. Write them, then run brief.', missing}
  return dispatchOf(id, place, [
    "The user's words, the findings and the decisions. The agent wrote them down, and may have shortened them.",
  ])
}

/** Waits for the run's researchers, and fills a handoff from the host's records. Without records the agent must. */
export function handOverRecorded(place: Place): Handover {
  const start = Date.now()
  pause(writeDelay)
  const readRun = (): ReturnType<typeof latestRun> =>
    latestRun(sessionRows(place.env), [place.settings.skill, basename(place.skillFolder)])
  const reports: string[] = []
  const lacking: string[] = []
  for (const {agentId, topic, report, isEarlier} of readRun().researchers) {
    const readRows = (): unknown[] => rowsOfAgent(place.env, agentId)
    // An earlier subagent that is still at work may have nothing to do with this step.
    const {state, reply} = isEarlier ? progressOf(readRows()) : waitFor(readRows, start)
    if (state === 'running' && !isEarlier) return stillAtWork
    const text = (modelOf(reply) ? visibleText(valueAt(reply, 'message')) : report).trim()
    if (text) reports.push(`## ${topic}${isEarlier ? ' (earlier in the conversation)' : ''}\n\n${text}\n`)
    else lacking.push(`The report of the subagent "${topic}".`)
  }
  // The user may have typed more during the wait.
  const {request, additions} = readRun()
  const {id} = openHandoff(place)
  if (!request) return handOverWritten(id, place)
  const folder = findHandoff(id, place)
  replaceFile(join(folder, 'request.md'), `${[request, ...additions].join('\n\n')}\n`)
  replaceFile(join(folder, 'findings.md'), reports.join('\n'))
  return dispatchOf(id, place, lacking)
}
