import {statSync} from 'node:fs'
import {join} from 'node:path'
import {recoveryStreak} from '../routing/route.ts'
import {checkKey, failuresOf} from '../state.ts'
import {storeName} from '../store/project.ts'
import {redact, redactAndClip} from '../store/redact.ts'
import {note} from '../store/task.ts'
import {afterSpecEdit, watchShell} from './edits.ts'
import type {Reaction, ToolCall} from './event.ts'
import {inProject, type Scene} from './scene.ts'
import {recordSeenChecks} from './seen-check.ts'
import {shellUse} from './shell-command.ts'

function isUsers(path: string): boolean {
  return !path.startsWith(`${storeName}/`) && path !== storeName
}

function afterShell(scene: Scene, {command, output}: ToolCall & {kind: 'shell'}): Reaction {
  const {recording, event, last, project} = scene
  const {bookkeeping, check, read, effects} = shellUse(command)
  if (bookkeeping && last?.state.closed) return {}
  const task = scene.task()
  const result = check && event.failed !== undefined ? (event.failed ? 'fail' : 'pass') : undefined
  if (!bookkeeping) {
    const kept = recording ? {command, output: redactAndClip(output, 1000)} : {command: result && command}
    note(task, {type: 'command', ...kept, result, ...effects})
    const files =
      recording && !event.failed
        ? inProject(scene, read).filter((path) => statSync(join(project.root, path), {throwIfNoEntry: false})?.isFile())
        : []
    if (files.length > 0) note(task, {type: 'read', paths: files})
  }
  const streak = result === 'fail' ? failuresOf(task.state, checkKey(redact(command))) : 0
  const advice =
    streak >= recoveryStreak &&
    `This check has failed ${streak} times running. Follow step-recover, by way of the skill stepwise: is the check itself sound, does it run the code that you changed, and which assumption is wrong?`
  // This compares with the last tree that was noted, so it comes first.
  const watched = watchShell(scene, command)
  if (!bookkeeping) recordSeenChecks(scene, command, output, check)
  return {context: [advice, watched].filter(Boolean).join('\n')}
}

export function afterTool(scene: Scene): Reaction {
  const {recording, event, task} = scene
  const {tool} = event
  if (tool?.kind === 'shell') return afterShell(scene, tool)
  if (!tool || event.failed || tool.kind === 'delegate') return {}
  if ('paths' in tool) {
    const all = inProject(scene, tool.paths)
    const paths = all.filter(isUsers)
    if (paths.length > 0 && (recording || tool.kind === 'edit')) note(task(), {type: tool.kind, paths})
    return tool.kind === 'edit' && paths.length < all.length ? afterSpecEdit(scene) : {}
  }
  if (recording && inProject(scene, [tool.path ?? '']).every(isUsers)) note(task(), {type: tool.kind, text: tool.text})
  return {}
}
