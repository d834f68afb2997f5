import {filesMatching} from '../../src/lint/model/matching.ts'
import type {Repo} from '../../src/lint/model/model.ts'
import type {Report} from '../../src/rule.ts'
import type {Keys} from '../../src/shared/json.ts'

/** The files that a list of patterns in the config names. A pattern that names none guards nothing, which is a fault. */
export function filesNamed(repo: Repo, patterns: string[], keys: Keys): {paths: string[]; faults: Report[]} {
  const faults = [...patterns.entries()]
    .filter(([, pattern]) => !pattern.startsWith('!') && filesMatching(repo, [pattern]).length === 0)
    .map(([index, pattern]) => ({
      ...repo.locate(repo.configPath, [...keys, index]),
      subject: pattern,
      message: `\`${pattern}\` matches no file, so nothing is checked.`,
      hint: 'Restore the file, or correct the path.',
    }))
  return {paths: [...filesMatching(repo, patterns)], faults}
}
