// Finds the values that an entry of `same` names.
import {isDeepStrictEqual as isSameValue} from 'node:util'
import {matcher, tidyPattern} from '../../src/lint/config/globs.ts'
import {splitPlace} from '../../src/lint/config/house-rules.ts'
import {readValues, type Value} from '../../src/lint/facts/values.ts'
import type {Repo} from '../../src/lint/model/model.ts'
import {readText} from '../../src/lint/source/source.ts'
import type {Report} from '../../src/rule.ts'
import {filesWithValues, placeIn, unreadable} from './values.ts'

export interface Member extends Value {
  file: string
  pointer: string
}

/** A file that is named outright has to hold the value. Of those that a glob matches, one has to. */
export function membersOf(repo: Repo, index: number, report: (report: Report) => void): Member[] {
  const places = repo.config.same?.[index]?.values.map(splitPlace) ?? []
  const exceptions = places.map(({glob}) => glob).filter((glob) => glob.startsWith('!'))
  const members = new Map<string, Member>()
  for (const [at, {glob, pointer}] of places.entries()) {
    if (!pointer) continue
    const paths = [...repo.entries.keys()].filter(matcher([glob, ...exceptions]))
    let isAnswered = false
    for (const file of filesWithValues(repo, paths, [glob])) {
      const values = readValues(file, repo.text(file), pointer)
      if ('error' in values) {
        report(unreadable(repo, file, pointer, values))
        isAnswered = true
        continue
      }
      for (const found of values) {
        if (found.value !== undefined) members.set(JSON.stringify([file, found.keys]), {...found, file, pointer})
        else if (!paths.includes(tidyPattern(glob))) continue
        else
          report({
            ...placeIn(repo, file, found.start),
            subject: pointer,
            message: `\`${pointer}\` is missing, so it is not compared.`,
          })
        isAnswered = true
      }
    }
    if (isAnswered) continue
    report({
      ...repo.locate(repo.configPath, ['same', index, 'values', at]),
      subject: glob,
      message: `\`${glob}\` matches no file${paths.length > 0 ? ` with \`${pointer}\`` : ''}, so nothing is checked.`,
      hint: 'Restore the value, or correct the path.',
    })
  }
  return [...members.values()]
}

function pastValue(repo: Repo, {file, pointer, keys}: Member): unknown {
  const past = repo.past()
  const values = readValues(file, past && readText(past, file), pointer)
  return 'error' in values ? undefined : values.find((found) => isSameValue(found.keys, keys))?.value
}

/** The one value that changed since the last commit. A new value that differs is the user's work too, so then none leads. */
export function onlyChanged(repo: Repo, members: Member[]): Member | undefined {
  const history = members.map((member) => ({member, before: pastValue(repo, member)}))
  const [changed, ...others] = history.filter(
    ({member, before}) => before !== undefined && !isSameValue(before, member.value),
  )
  if (!changed || others.length > 0) return undefined
  const added = history.filter(({before}) => before === undefined)
  return added.every(({member}) => isSameValue(member.value, changed.member.value)) ? changed.member : undefined
}
