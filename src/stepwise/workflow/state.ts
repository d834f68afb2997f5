import {
  type Background,
  behaviourKinds,
  type Evidence,
  type Goal,
  type Grade,
  heavier,
  type Imported,
  type JournalEntry,
  type Tree,
  type TurnMark,
  type Unheard,
} from './events.ts'
import {isCode} from './tree.ts'

export type Proof = Evidence & {at: string; generation: number}

/** The present turn. */
interface Turn {
  /** The code as the turn found it, and what was uncommitted then. */
  code?: string
  dirty?: string[]
  /** Unset in a task that was opened in mid-turn. */
  startedAt?: string
  /** The files that an edit tool changed. */
  edited?: string[]
  /** Whether a command may have written code. Unset while none has run. */
  mayHaveWritten?: boolean
  /** Whether a command has staged or committed. */
  hasStored?: boolean
  /** When git last put other files in place, before the agent had written any code. */
  movedAt?: string
  /** Git moved files after the agent may have written code, so that code may now lie in a stash or on another branch. */
  mayHaveSetAside?: boolean
  /** The last check that proved nothing. */
  unheard?: Unheard
}

/** What a journal comes to. */
export interface TaskState {
  revision: number
  /** Lines that could not be read. */
  torn: number
  workspace?: string
  session?: string
  updatedAt?: string
  origin: Goal['origin']
  goal: string
  grade: Grade
  skill?: string
  reasons: string[]
  /** The skill was taken on, not merely suggested, so its gates hold. */
  committed: boolean
  gated: boolean
  baseline?: string
  /** The last that was seen. */
  tree?: Tree
  /** The code of the baseline and of the latest trees, by their ids. */
  codes?: Record<string, string | undefined>
  /** When the baseline was taken, and what was uncommitted then. */
  began?: {at: string; dirty: string[]}
  turn?: Turn
  /** The code as the latest turns found it. */
  turnStarts?: string[]
  /** The checks that are running in the background. */
  background?: Background[]
  /** The key of the last report to the user. */
  reported?: string
  generation: number
  /** An edit has been counted that no tree has shown yet. */
  edited: boolean
  /** Between turns, with nothing left to prove. */
  idle: boolean
  /** The agent has lost its context, and has not been told again. */
  compacted: boolean
  evidence: Proof[]
  /** Failures in a row, for the checks that are failing. */
  streaks: {check: string; count: number; verified: boolean}[]
  briefed: boolean
  blocked: {stop?: string; spec?: string}
  spec?: string
  ungatedEdits: boolean
  /** The reason, while the gates are lifted. */
  bypass?: string
  everBypassed?: boolean
  rating?: {rating: string; note?: string; rules: string[]}
  imported?: Imported
  closed?: {outcome: string; tree?: string}
}

export function emptyState(): TaskState {
  const flags = {
    committed: false,
    gated: false,
    edited: false,
    idle: true,
    compacted: false,
    briefed: false,
    ungatedEdits: false,
  }
  return {
    revision: 0,
    torn: 0,
    origin: 'ambient',
    goal: '',
    grade: 'light',
    reasons: [],
    generation: 0,
    evidence: [],
    streaks: [],
    blocked: {},
    ...flags,
  }
}

/** One check, however it was quoted or spaced. */
export function checkKey(command = '', folder = ''): string {
  return `${folder && `cd ${folder} && `}${command
    .replace(/^(?:ba)?sh -c |["'\\]/g, '')
    .replace(/\s+/g, ' ')
    .trim()}`
}

export function speaksOfBehaviour({kind}: Evidence): boolean {
  return (behaviourKinds as readonly string[]).includes(kind)
}

export function isBehaviourRun(evidence: Evidence): boolean {
  return evidence.how === 'ran' && speaksOfBehaviour(evidence)
}

/** A run whose failure stands in the way of `done`. */
export function isCheckRun(evidence: Evidence): boolean {
  return evidence.how === 'ran' && (speaksOfBehaviour(evidence) || evidence.kind === 'security')
}

/** Gated, and not bypassed. */
export function isHeld({gated, bypass}: TaskState): boolean {
  return gated && !bypass
}

export function failuresOf({streaks}: TaskState, check: string): number {
  return streaks.find((item) => item.check === check)?.count ?? 0
}

export function failureStreak({streaks}: TaskState): number {
  return Math.max(0, ...streaks.map(({count}) => count))
}

function takeGoal(state: TaskState, {origin, goal, grade, skill, reasons = [], gated = false}: Goal): void {
  Object.assign(state, {origin, goal: goal.slice(0, 500), skill, reasons, committed: origin === 'command'})
  state.grade = heavier(state.grade, grade)
  state.gated ||= gated
}

function seeTree(state: TaskState, tree: Tree): void {
  if (state.tree && state.tree.id !== tree.id && !state.edited) state.generation++
  state.edited = false
  state.tree = tree
}

/** A pass under `verify` also clears the failures that were seen outside it, such as a run of one test. */
function countResult(state: TaskState, check: string, passed: boolean, verified: boolean): void {
  const before = state.streaks.find((item) => item.check === check)
  state.streaks = state.streaks.filter((item) => item !== before && (item.verified || !(passed && verified))).slice(-20)
  if (!passed) state.streaks.push({check, count: (before?.count ?? 0) + 1, verified})
}

/** Keeps what tells a change to code from a change to prose, and this turn's work from earlier work. */
function markTree(state: TaskState, tree: Tree, at: string, moment?: 'open' | TurnMark): void {
  const kept = Object.entries(state.codes ?? {}).filter(
    ([id], index, all) => id === state.baseline || index >= all.length - 20,
  )
  state.codes = {...Object.fromEntries(kept), [tree.id]: tree.code}
  const atBaseline = state.baseline === tree.id
  if (moment === 'open') state.turn = {code: atBaseline ? tree.code : undefined}
  if (moment === 'start') {
    state.turn = {code: tree.code, dirty: tree.dirty, startedAt: at}
    state.turnStarts = [...(state.turnStarts ?? []), tree.code ?? ''].slice(-20)
  }
  if (moment === 'open' || (moment === 'start' && atBaseline)) state.began = {at, dirty: atBaseline ? tree.dirty : []}
}

/** Whether nothing was left to prove when the present turn began. */
export function beganThisTurn({began, turn}: TaskState): boolean {
  return !!began && began.at === (turn?.movedAt ?? turn?.startedAt)
}

/** Until the agent has written code, what git has moved or committed is as if the turn had begun with it. */
function takeMove(state: TaskState, at: string): void {
  const {began, turn} = state
  if (turn?.mayHaveWritten || turn?.edited?.some(isCode)) {
    turn.mayHaveSetAside = true
    return
  }
  if (began && beganThisTurn(state)) began.at = at
  state.turn = {...turn, movedAt: at, hasStored: false}
}

/** A check that finds the code as the turn did shows that no command has written any so far. */
function seeNothingWritten({turn, codes}: TaskState, tree = ''): void {
  if (turn?.mayHaveWritten && !turn.mayHaveSetAside && turn.code && turn.code === codes?.[tree])
    turn.mayHaveWritten = false
}

function takeEvidence(
  state: TaskState,
  {type: _type, output: _output, ...proof}: JournalEntry & {type: 'evidence'},
): void {
  state.evidence.push({...proof, detail: proof.detail.slice(0, 300), generation: state.generation})
  if (state.turn)
    state.turn.unheard = proof.empty
      ? {command: proof.command ?? '', folder: proof.folder ?? '', why: 'empty'}
      : undefined
  state.background = state.background?.filter(({commands}) => !commands.includes(proof.command ?? ''))
  // A check that was only seen is counted by its `command` entry.
  if (!isCheckRun(proof) || proof.seen) return
  countResult(state, checkKey(proof.command, proof.folder), proof.result === 'pass', true)
  if (proof.replaces && proof.result === 'pass') countResult(state, proof.replaces, true, true)
}

export function apply(state: TaskState, entry: JournalEntry): void {
  switch (entry.type) {
    case 'open':
      // Hooks that race each write one.
      if (state.workspace) return
      takeGoal(state, entry)
      Object.assign(state, {workspace: entry.workspace, session: entry.session, tree: entry.tree})
      state.baseline = entry.baseline ?? entry.tree?.id
      state.idle = state.baseline === entry.tree?.id
      if (entry.tree) markTree(state, entry.tree, entry.at, 'open')
      break
    case 'goal':
      takeGoal(state, entry)
      break
    case 'adopt':
      state.session ??= entry.session
      break
    case 'skill':
      Object.assign(state, {skill: entry.skill, reasons: [entry.reason], committed: true})
      break
    case 'grade':
      state.grade = heavier(state.grade, entry.grade)
      state.gated = true
      // It was granted for lighter work.
      state.bypass = undefined
      break
    case 'tree':
      seeTree(state, entry.tree)
      // What changed between turns is the user's own work.
      if (entry.turn === 'start' && state.idle && state.origin === 'ambient') state.baseline = entry.tree.id
      markTree(state, entry.tree, entry.at, entry.turn)
      if (entry.turn) state.idle = entry.turn === 'settled'
      if (entry.turn === 'start') state.compacted = false
      break
    case 'evidence':
      takeEvidence(state, entry)
      seeNothingWritten(state, entry.tree)
      break
    case 'edit':
      state.generation++
      state.turn = {...state.turn, edited: [...new Set([...(state.turn?.edited ?? []), ...entry.paths])].slice(-500)}
      Object.assign(state, {edited: true, idle: false, ungatedEdits: state.ungatedEdits || !!entry.ungated})
      break
    case 'command':
      state.idle = false
      state.turn = {
        ...state.turn,
        mayHaveWritten: state.turn?.mayHaveWritten || !entry.writesNothing,
        hasStored: state.turn?.hasStored || entry.commits,
      }
      if (entry.movesFiles) takeMove(state, entry.at)
      if (entry.result) countResult(state, checkKey(entry.command), entry.result === 'pass', false)
      break
    case 'unheard':
      state.turn = {...state.turn, unheard: {command: entry.command, folder: entry.folder, why: entry.why}}
      break
    case 'background':
      state.background = [...(state.background ?? []), entry].slice(-10)
      break
    case 'start':
    case 'compact':
      state.compacted = entry.type === 'compact'
      break
    case 'brief':
      state.briefed ||= entry.complete
      break
    case 'block':
      state.blocked[entry.gate] = entry.key
      state.idle = false
      break
    case 'spec':
      state.spec = entry.key
      state.blocked.spec = undefined
      break
    case 'report':
      state.reported = entry.key
      break
    case 'bypass':
      Object.assign(state, {bypass: entry.reason, everBypassed: true})
      break
    case 'rating':
      state.rating = {rating: entry.rating, note: entry.note, rules: entry.rules}
      break
    case 'import':
      state.imported = entry
      state.generation = entry.generation
      break
    case 'close':
      state.closed ??= {outcome: entry.outcome, tree: entry.tree}
      break
  }
  state.revision++
  state.updatedAt = entry.at
}
