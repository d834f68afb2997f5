// What `field-value` and `same-value` share.

import {matcher, tidyPattern} from '../../src/lint/config/globs.ts'
import {holdsValues} from '../../src/lint/facts/values.ts'
import type {Repo} from '../../src/lint/model/model.ts'
import {isFixture} from '../../src/lint/model/roles.ts'
import {folderOf} from '../../src/lint/source/paths.ts'
import {locator} from '../../src/lint/source/positions.ts'
import type {Report} from '../../src/rule.ts'

const longestShown = 80

export function shown(value: unknown): string {
  const text = JSON.stringify(value)
  return `\`${text.length > longestShown ? `${text.slice(0, longestShown)}…` : text}\``
}

export function placeIn(repo: Repo, file: string, offset: number): {file: string; line: number; column: number} {
  return {file, ...locator(repo.text(file) ?? '')(offset)}
}

export function unreadable(repo: Repo, file: string, key: string, fault: {error: string; offset: number}): Report {
  return {
    ...placeIn(repo, file, fault.offset),
    subject: key,
    message: `\`${key}\` cannot be read from this file: ${fault.error}.`,
  }
}

/**
 * The real files behind the paths that the globs matched. A file that is named outright always counts. Any other has
 * to be JSON, YAML or Markdown, and may be a test fixture only where a glob leads into the fixtures.
 */
export function filesWithValues(repo: Repo, paths: string[], globs: string[]): string[] {
  const names = globs.map(tidyPattern)
  const ignored = matcher(repo.config.ignore)
  const wantedFixture = matcher(names.filter((name) => isFixture(name)))
  const counts = (path: string): boolean =>
    names.includes(path) || (holdsValues(path) && !ignored(path) && (!isFixture(folderOf(path)) || wantedFixture(path)))
  return [...new Set(paths.filter(counts).map((path) => repo.lookup(path).path))]
}
