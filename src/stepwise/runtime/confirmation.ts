import {join} from 'node:path'
import {textAt, valueAt} from '../../shared/json.ts'
import {replaceFile} from '../../shared/whole-file.ts'
import {findHandoff, type Place} from './handoff.ts'
import {isModel, titleOf} from './model-names.ts'
import {type Progress, stillAtWork} from './subagents.ts'
import {modelOf, visibleText} from './transcript.ts'

export type Confirmation =
  /** `notice` is for the user, as it stands. `result` is a file with the whole answer, and `author` its model's id. */
  {action: 'done' | 'inline'; notice: string; result?: string; author?: string} | typeof stillAtWork

/** Two host settings swap a subagent's model without a word, so only the host's records say who did the step. */
export function confirm(id: string, {state, reply}: Progress, place: Place): Confirmation {
  const folder = findHandoff(id, place)
  const {skill, model, result: what = `the result of ${skill}`} = place.settings
  const name = titleOf(model)
  if (state === 'running') return stillAtWork
  if (state === 'unknown')
    return {
      action: 'done',
      notice: `${name} was requested for ${what}. The host's records do not show which model answered.`,
    }
  const author = modelOf(reply)
  const answer = visibleText(valueAt(reply, 'message')).trim()
  if (!author || !answer || textAt(reply, 'message', 'stop_reason') !== 'end_turn')
    return {action: 'inline', notice: `${name} was not available, so this step runs on the session model.`}
  const result = join(folder, 'result.md')
  replaceFile(result, `${answer}\n`)
  const notice = isModel(author, model)
    ? `${name} wrote ${what} (${author}).`
    : `${name} was requested for ${what}, but the host ran ${author}.`
  return {action: 'done', notice, result, author}
}
