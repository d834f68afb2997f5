import {matcher} from '../../src/lint/config/globs.ts'
import type {Repo} from '../../src/lint/model/model.ts'
import type {Report} from '../../src/rule.ts'
import type {Keys} from '../../src/shared/json.ts'

/** The files that a list of patterns in the config names. A pattern that names none guards nothing, which is a fault. */
export function filesNamed(repo: Repo, patterns: string[], keys: Keys): {paths: string[]; faults: Report[]} {
  const all = [...repo.entries.keys()]
  const faults = [...patterns.entries()]
    .filter(([, pattern]) => !pattern.startsWith('!') && !all.some(matcher([pattern])))
    .map(([index, pattern]) => ({
      ...repo.locate(repo.configPath, [...keys, index]),
      subject: pattern,
      message: `\`${pattern}\` matches no file, so nothing is checked.`,
      hint: 'Restore the file, or correct the path.',
    }))
  return {paths: all.filter(matcher(patterns)), faults}
}
