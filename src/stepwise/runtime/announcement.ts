// Tells the user who did the step, whether or not the agent does. The commands leave a note, and the skill's Stop hook
// hands it to the host, which shows it.
import {existsSync, readdirSync, readFileSync, rmSync, statSync} from 'node:fs'
import {basename, join} from 'node:path'
import {parseJson} from '../../shared/json.ts'
import {handoffFolder} from '../../shared/step-settings.ts'
import {replaceFile} from '../../shared/whole-file.ts'
import {confirm} from './confirmation.ts'
import {findHandoff, handoffsIn, type Place, rootOf} from './handoff.ts'
import {titleOf} from './model-names.ts'
import {progressOf} from './subagents.ts'
import {sessionModel, subagentRows} from './transcript.ts'

/** A handoff that was sent off, or what became of one. */
interface Note {
  id?: string
  notice?: string
  result?: string
  author?: string
}

function noteName({env, settings}: Place): string {
  return basename(`${env.CLAUDE_CODE_SESSION_ID}-${settings.skill}.json`)
}

export function leaveNote(place: Place, {id, notice, result, author}: Note): void {
  replaceFile(join(handoffsIn(place), noteName(place)), JSON.stringify({id, notice, result, author}))
}

const firstHeading = (text: string): string | undefined => /^# .+/m.exec(text)?.[0].trim()

/** Writes `author` into the frontmatter of the saved result: a file that has its title, and is newer than the handoff. */
function recordAuthor(place: Place, {id = '', result, author}: Note): void {
  const folder = place.settings.savedIn && join(rootOf(place), place.settings.savedIn)
  if (!folder || !result || !author || !existsSync(folder)) return
  const title = firstHeading(readFileSync(result, 'utf8'))
  const sent = statSync(join(findHandoff(id, place), 'request.md')).mtimeMs
  for (const entry of readdirSync(folder, {withFileTypes: true})) {
    const file = join(folder, entry.name)
    if (!title || !entry.isFile() || !file.endsWith('.md') || statSync(file).mtimeMs < sent) continue
    const bytes = readFileSync(file)
    // In Latin-1 a character is a byte, so the lengths hold for the file.
    const [head, fields = '', lineBreak] = /^(---(\r?\n)(?:.*\r?\n)*?)---/.exec(bytes.toString('latin1')) ?? []
    if (!head || /^author:/m.test(fields) || firstHeading(bytes.toString()) !== title) continue
    const added = Buffer.from(`author: ${author}${lineBreak}`)
    replaceFile(file, Buffer.concat([bytes.subarray(0, fields.length), added, bytes.subarray(fields.length)]))
  }
}

/** The hook's answer at the end of a turn, given the agent's last words. Each note is used once. */
export function announce(place: Place, lastMessage = ''): {systemMessage: string} | undefined {
  const file = join(rootOf(place), handoffFolder(place.settings.configFile), noteName(place))
  if (!existsSync(file)) return undefined
  let note = parseJson(readFileSync(file, 'utf8')) as Note
  if (note.id && !note.notice) {
    const rows = subagentRows(place.env, note.id)
    const confirmation = confirm(note.id, progressOf(rows), place)
    if (confirmation.action === 'wait') return undefined
    note = {...note, ...confirmation}
    if (rows.length === 0 && sessionModel(place.env))
      note.notice = `The step has not gone to ${titleOf(place.settings.model)}: no subagent was given the handoff.`
  }
  rmSync(file)
  recordAuthor(place, note)
  return note.notice && !lastMessage.includes(note.notice) ? {systemMessage: note.notice} : undefined
}
