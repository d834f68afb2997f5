import {existsSync, readFileSync, statSync} from 'node:fs'
import {relative, resolve} from 'node:path'
import {listAt, textAt} from '../../../shared/json.ts'
import {messageOf} from '../../../shared/usage-error.ts'
import {readTextFile} from '../../runtime/files.ts'
import {entriesOf} from '../events.ts'
import type {Shortfall} from '../gates/evidence.ts'
import {parseYaml} from '../libraries/yaml.ts'
import {isHeld} from '../state.ts'
import {checksum} from '../store/digest.ts'
import {readJournal} from '../store/journal.ts'
import {redact} from '../store/redact.ts'
import {note, type Task} from '../store/task.ts'
import {isRealCheck, specGaps} from './gaps.ts'
import {adoptPlan, findPlan, followsPlan} from './plan.ts'
import {blankSpec, specFile} from './template.ts'

export interface Spec {
  data?: unknown
  /** Why the file could not be read. */
  problem?: string
}

const maxBytes = 200_000

export function readSpecFile(file: string): Spec {
  if (!existsSync(file)) return {}
  try {
    if (statSync(file).size > maxBytes) return {problem: `it is larger than ${maxBytes} bytes`}
    return parseYaml(readTextFile(file).replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' '))
  } catch (error) {
    return {problem: messageOf(error)}
  }
}

export function readSpec(task: Task): Spec {
  return readSpecFile(specFile(task))
}

export function criterionChecks({data}: Spec): string[] {
  return [...new Set(listAt(data, 'criteria').map((item) => textAt(item, 'check')?.trim() ?? ''))].filter(isRealCheck)
}

/** Must-read files that the journal does not show as read. */
function unread({project, id}: Task, {data}: Spec): string[] {
  if (listAt(data, 'context').length === 0) return []
  const read = new Set(entriesOf(readJournal(project, id), 'read').flatMap(({paths}) => paths))
  return listAt(data, 'context').flatMap((item) => {
    const written = textAt(item, 'path')?.trim()
    if (!written || /^(?:false|no)$/i.test(textAt(item, 'must_read') ?? '')) return []
    const file = resolve(project.root, written.replaceAll('\\', '/').replace(/:\d+(?:-\d+)?$/, ''))
    const path = relative(project.root, file).replaceAll('\\', '/')
    if (read.has(redact(path)) || path.startsWith('../')) return []
    if (!existsSync(file)) return `context: ${written} does not exist. Correct the path, or add must_read: false.`
    return statSync(file).isDirectory()
      ? `context: ${written} is a folder. Name a file, or add must_read: false.`
      : `context: ${written} has not been read in this task. Read it.`
  })
}

function fileFindings(task: Task, spec: Spec): Shortfall[] {
  const messages = spec.problem
    ? [`task.yaml cannot be read: ${spec.problem}.`]
    : [...specGaps(spec.data, task.state.grade), ...unread(task, spec)]
  return messages.map((message) => ({gate: 'spec', message}))
}

/** What task.yaml lacks, unless a plan stands in for it. */
export function specFindings(task: Task, spec: Spec): Shortfall[] {
  const findings = followsPlan(task.state) ? [] : fileFindings(task, spec)
  return findings.length > 0 && findPlan(task) ? [] : findings
}

/** What keeps the gate closed. A spec that passes goes on the record, and is not parsed again until it changes. */
export function passSpecGate(task: Task): Shortfall[] {
  if (!isHeld(task.state) || followsPlan(task.state)) return []
  const {grade, goal, spec: passed} = task.state
  const file = specFile(task)
  const text = existsSync(file) && statSync(file).size <= maxBytes ? readFileSync(file, 'utf8') : undefined
  const key = checksum(`${grade} ${text}`)
  if (key === passed) return []
  // Most calls while the gate is closed find the blank spec, and need not load the parser.
  const spec = text === redact(blankSpec(goal)) ? {} : readSpec(task)
  const findings = fileFindings(task, spec)
  const plan = findings.length > 0 && findPlan(task)
  if (plan) {
    adoptPlan(task, plan)
    return []
  }
  const decisions = listAt(spec.data, 'decisions').map((item) => textAt(item, 'decision'))
  const observations = listAt(spec.data, 'observations').filter((item) => typeof item === 'string' && item) as string[]
  const rejected = listAt(spec.data, 'decisions')
    .flatMap((item) => listAt(item, 'rejected'))
    .flatMap((item) => (textAt(item, 'option') ? `${textAt(item, 'option')}: ${textAt(item, 'why')}` : []))
  if (findings.length === 0)
    note(task, {type: 'spec', key, text: decisions.filter(Boolean).join('\n'), observations, rejected})
  return findings
}
