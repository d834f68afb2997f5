import {existsSync, realpathSync} from 'node:fs'
import {basename, dirname, isAbsolute, join, relative, resolve, sep} from 'node:path'
import type {Tree} from '../events.ts'
import {type DetectedHost, shownPath} from '../neutral.ts'
import {followsPlan} from '../spec/plan.ts'
import {specFile} from '../spec/template.ts'
import {isHeld} from '../state.ts'
import type {Workspace} from '../store/project.ts'
import type {Task} from '../store/task.ts'
import type {HookEvent} from './event.ts'

/** What a handler works with. */
export interface Scene {
  project: Workspace
  event: HookEvent
  host: DetectedHost
  /** The session's task as the event found it, open or not. */
  last?: Task
  /** Its open task, which is made if there is none. */
  task(): Task
  /** The working tree's fingerprint, taken once for each event. */
  tree(): Tree
  recording: boolean
  /** How the agent runs stepwise. */
  self: string
}

function realPath(path: string): string {
  return existsSync(path) || dirname(path) === path ? realpathSync(path) : join(realPath(dirname(path)), basename(path))
}

/** The paths that lie in the project, from its top. */
export function inProject({project, event}: Scene, paths: string[]): string[] {
  return paths
    .map((path) => relative(project.root, realPath(resolve(event.cwd, path))))
    .filter((path) => path && !isAbsolute(path) && path.split(sep)[0] !== '..')
    .map((path) => path.replaceAll(sep, '/'))
}

export function shownSpec({host, event, task}: Scene): string {
  return shownPath({host, cwd: event.cwd}, specFile(task()))
}

export function specReminder(scene: Scene): string | undefined {
  const {state} = scene.task()
  if (!scene.recording || !isHeld(state) || scene.event.planning) return undefined
  if (followsPlan(state)) return 'Its plan is its spec.'
  return state.spec ? `Its spec is ${shownSpec(scene)}.` : `Edits wait for ${shownSpec(scene)}.`
}
