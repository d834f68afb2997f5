import {doneFindings} from './gates/done.ts'
import {hasFreshRun, type Shortfall} from './gates/evidence.ts'
import {skillNamed} from './routing/registry.ts'
import {recoveryStreak} from './routing/route.ts'
import {emptyState, failureStreak, isBehaviourRun, type TaskState} from './state.ts'
import {workspaceOf} from './store/digest.ts'
import type {Workspace} from './store/project.ts'
import type {Task} from './store/task.ts'

function streakOf(state: TaskState): number {
  const ran = state.evidence.some(({how}) => how === 'ran')
  return state.closed ? 0 : Math.max(failureStreak(state), ran ? 0 : (state.imported?.failureStreak ?? 0))
}

export function currentSkill(state: TaskState): string | undefined {
  if (state.closed) return undefined
  return streakOf(state) >= recoveryStreak ? 'recover' : state.skill
}

/** Derived, so there is no transition that could be refused. */
function phaseOf(state: TaskState, tree?: string): string {
  if (state.closed) return state.closed.outcome === 'done' || state.imported?.phase === 'complete' ? 'complete' : 'idle'
  const skill = currentSkill(state)
  if (skill === 'recover') return 'recovering'
  if (tree && hasFreshRun(state, tree)) return state.origin === 'ambient' && state.idle ? 'complete' : 'verifying'
  if (tree !== state.baseline) return 'executing'
  return state.imported?.phase ?? (skill ? skillNamed(skill).phase : 'idle')
}

/** The fields of schema 3, and what stands between the task and `done`. */
export function taskStatus(
  project: Workspace,
  task?: Task,
  tree?: string,
): Record<string, unknown> & {phase: string; missing: Shortfall[]} {
  const state = task?.state ?? emptyState()
  const generation = state.generation + (state.tree && state.tree.id !== tree && !state.edited ? 1 : 0)
  const verified = state.evidence.findLast((proof) => proof.result === 'pass' && isBehaviourRun(proof))
  const substantial = state.grade !== 'light' || state.baseline !== tree
  return {
    schemaVersion: 3,
    stateRevision: state.revision,
    workspaceId: workspaceOf(project),
    phase: phaseOf(state, tree),
    currentSkill: currentSkill(state) ?? null,
    failureStreak: streakOf(state),
    substantial,
    mutationGeneration: generation,
    verifiedGeneration:
      tree && hasFreshRun(state, tree) ? generation : Math.min(verified?.generation ?? -1, generation - 1),
    activeCard: (!state.closed && state.goal) || null,
    lastDecision: state.skill
      ? {
          selectedSkill: state.skill,
          grade: state.grade,
          reasons: state.reasons,
          requiredGates: state.committed ? skillNamed(state.skill).gates : [],
        }
      : null,
    evidence: state.evidence.map((proof) => ({
      kind: proof.kind,
      source: proof.command ?? proof.how,
      result: proof.result,
      detail: proof.detail,
      generation: proof.generation,
      timestamp: proof.at,
      workspaceId: proof.workspace ?? null,
      how: proof.how,
      fresh: proof.tree === tree,
    })),
    updatedAt: state.updatedAt ?? null,
    task: task
      ? {
          id: task.id,
          goal: state.goal,
          grade: state.grade,
          gated: state.gated,
          closed: !!state.closed,
          bypassed: !!state.everBypassed,
        }
      : null,
    missing:
      task && tree && !state.closed && (substantial || state.origin !== 'ambient') ? doneFindings(task, tree) : [],
  }
}

export function handoffOf({state}: Task): string | undefined {
  return state.closed ? undefined : state.evidence.findLast(({kind}) => kind === 'handoff')?.detail
}

/** One line, for a model's context. */
export function taskLine({state}: Task): string | undefined {
  if (state.closed || state.origin === 'ambient') return undefined
  const goal = JSON.stringify(state.goal.length > 80 ? `${state.goal.slice(0, 80)}…` : state.goal)
  const streak = streakOf(state)
  return `Open task: ${goal} (${currentSkill(state) ?? 'no skill'}, ${state.grade}${streak > 0 ? `, one check failed ${streak}×` : ''}).`
}
