import {existsSync, readFileSync} from 'node:fs'
import {bytesFrom} from '../../runtime/files.ts'
import type {Event, Tree, TurnMark} from '../events.ts'
import {apply, checkKey, emptyState, type TaskState} from '../state.ts'
import {checksum} from './digest.ts'
import {append, journalOf, parseJournal, taskFile} from './journal.ts'
import type {Workspace} from './project.ts'
import {writeData} from './writer.ts'

export interface Task {
  project: Workspace
  id: string
  state: TaskState
}

/** Change this whenever `apply` or the state's shape changes: older snapshots are then ignored. */
const snapshotVersion = 5
/** A snapshot is made when this much of a journal had to be folded, so that a hook's time does not grow with it. */
const snapshotEvery = 32_000
const overlap = 200

function fold(state: TaskState, bytes: Buffer): void {
  const {entries, torn} = parseJournal(bytes)
  state.torn += torn
  for (const entry of entries) {
    try {
      apply(state, entry)
    } catch {
      state.torn++
    }
  }
}

/** A snapshot counts only if it is whole, and if the journal still has the bytes that it ended on. */
function fromSnapshot(file: string, journal: string): {state: TaskState; offset: number; rest: Buffer} | undefined {
  try {
    const {state, offset, seal} = JSON.parse(readFileSync(file, 'utf8'))
    const bytes = bytesFrom(journal, offset - overlap)
    return seal === sealOf(state, bytes.subarray(0, overlap))
      ? {state, offset, rest: bytes.subarray(overlap)}
      : undefined
  } catch {
    return undefined
  }
}

function sealOf(state: TaskState, end: Buffer): string {
  return checksum(`${snapshotVersion} ${JSON.stringify(state)} ${end.toString('hex')}`)
}

/** The latest evidence, and of older evidence the last word on each check. */
function pruned(state: TaskState): TaskState {
  const last = new Map(
    state.evidence.map((proof) => [`${proof.kind} ${proof.result} ${checkKey(proof.command, proof.folder)}`, proof]),
  )
  const kept = new Set([...[...last.values()].slice(-60), ...state.evidence.slice(-30)])
  return {...state, evidence: state.evidence.filter((proof) => kept.has(proof))}
}

/** For hooks. */
export function loadTask(project: Workspace, id: string): Task {
  const [journal, snapshot] = [journalOf(project, id), taskFile(project, id, 'state.json')]
  if (!existsSync(journal)) return {project, id, state: emptyState()}
  const {state, offset, rest} = fromSnapshot(snapshot, journal) ?? {
    state: emptyState(),
    offset: 0,
    rest: bytesFrom(journal, 0),
  }
  fold(state, rest)
  if (rest.length > snapshotEvery && rest.at(-1) === 10) {
    const kept = pruned(state)
    writeData(snapshot, {state: kept, offset: offset + rest.length, seal: sealOf(kept, rest.subarray(-overlap))})
  }
  return {project, id, state}
}

/** From the journal alone, for whatever closes or reports on a task. */
export function wholeTask(project: Workspace, id: string): Task {
  const state = emptyState()
  fold(state, bytesFrom(journalOf(project, id), 0))
  return {project, id, state}
}

export function note({project, id, state}: Task, event: Event): void {
  apply(state, append(project, id, event))
}

export function noteTree(task: Task, tree: Tree, turn?: TurnMark): void {
  if (turn || task.state.edited || task.state.tree?.id !== tree.id) note(task, {type: 'tree', tree, turn})
}
