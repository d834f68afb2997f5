// Whether lint-staged has anything to do for a commit. Starting it only to find that out takes longer than a lint.

import {realpathSync} from 'node:fs'
import picomatch from 'picomatch'
import {isObject, parseJson, valueAt} from '../../shared/json.ts'
import {plannedFixes} from '../engine/fix.ts'
import type {Compared} from '../engine/only-new.ts'
import type {Prepared} from '../engine/session.ts'
import {nameOf} from '../source/paths.ts'
import {readFile} from '../source/read-file.ts'
import {readText, type Source} from '../source/source.ts'

/** The exit code of `--before-lint-staged` that asks the hook to run it. */
export const lintStagedHasWork = 3
export const fixTask = 'fable-lint --fix-only'

const configName = /^(?:\.lintstagedrc|lint-staged\.config\.|package\.ya?ml$)/

function stagedFiles({entries, past}: Source): string[] {
  const before = past()?.entries
  return [...entries]
    .filter(([path, {id, mode}]) => before?.get(path)?.id !== id || before.get(path)?.mode !== mode)
    .map(([path]) => path)
}

/** Only the tasks in the project's own package.json are read. With any other config, there may be work. */
export function hasOtherTasks(cwd: string, {project: {root}, job: {source}}: Prepared): boolean {
  if (realpathSync.native(cwd) !== root) return true
  const isOtherConfig = (path: string): boolean =>
    configName.test(nameOf(path)) ||
    (path.endsWith('/package.json') && !!readText(source, path)?.includes('"lint-staged"'))
  const tasks = valueAt(parseJson(String(readFile(`${root}/package.json`))), 'lint-staged')
  if (!isObject(tasks) || [...source.entries.keys()].some(isOtherConfig)) return true
  return Object.entries(tasks).some(([glob, task]) => {
    if ([task].flat().every((command) => command === fixTask)) return false
    const matches = picomatch(glob, {dot: true, matchBase: !glob.includes('/')})
    // lint-staged also looks above its folder, and mends braces that hold a single name.
    return /^\.\.\/|\{[^,]*\}/.test(glob) || stagedFiles(source).some((path) => matches(path))
  })
}

/** Our own task also mends the old faults of a staged file. */
export function hasStagedFixes({repo, findings, old = [], job}: Compared): boolean {
  const staged = new Set(stagedFiles(job.source))
  const places = [...findings, ...old].flatMap((finding) => finding.parts ?? [finding])
  return plannedFixes({repo, findings: places.filter(({file}) => staged.has(file))}).length > 0
}
