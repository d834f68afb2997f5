// Holds findings against the baseline's entries.
import {createHash} from 'node:crypto'
import type {Rule} from '../../rule.ts'
import {firstQuote, type Numbered, requotedSinceVersion1} from '../config/baseline-file.ts'
import {isEdited} from '../model/git/new-lines.ts'
import {newPathOf} from '../model/git/renames.ts'
import type {Model} from '../model/model.ts'
import {splitLines} from '../source/positions.ts'
import type {FullFinding} from './finding.ts'
import type {Job} from './job.ts'

/** As a finding, with what stands for its subject in a fingerprint. */
type Named = Omit<FullFinding, 'subject'> & {subject?: string}

/**
 * Names a finding by its rule, its file, the text of its line and its subject. So it outlasts moved lines, other line
 * endings and a reworded message. Stored baselines depend on this recipe.
 * `filedUnder` is the path that a renamed file had when its entry was written.
 */
export function fingerprinter(repo: Model, rules: Rule[]): (finding: Named, filedUnder?: string) => string {
  const lines = new Map<string, string[]>()
  const aboutTheWholeFile = new Set(rules.filter(({wholeFile}) => wholeFile).map(({name}) => name))
  return ({rule, file, line, column, subject, tiedToContent}, filedUnder = file) => {
    const isPlaced = !aboutTheWholeFile.has(rule) && (line > 1 || column > 1)
    if (isPlaced && !lines.has(file)) lines.set(file, splitLines(repo.text(file) ?? ''))
    const parts = [rule, filedUnder, isPlaced ? lines.get(file)?.[line - 1]?.trim() : '', subject]
    if (tiedToContent) parts.push(repo.entries.get(file)?.id)
    return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 16)
  }
}

/**
 * Each entry excuses one finding, also in a file that this change renames. `unused` lists the entries that have excused
 * none so far, and `moved` gives those that followed a file as they should now be stored.
 */
export function baselineFilter(
  repo: Model,
  {baseline: entries = [], rules}: Job,
): {accepts(finding: FullFinding): boolean; unused(): Numbered[]; moved(): Numbered[]} {
  const fingerprintOf = fingerprinter(repo, rules)
  const waiting = new Map<string, Numbered[]>()
  for (const [index, entry] of entries.entries())
    if (!waiting.get(entry.fingerprint)?.push({...entry, index})) waiting.set(entry.fingerprint, [{...entry, index}])
  const oldPaths = new Map(entries.map(({file}) => [newPathOf(repo, file), file]))
  const ofVersion1 = entries.filter(({recipe}) => recipe === 1)
  const moved: Numbered[] = []

  function take(item: Named): boolean {
    if (waiting.get(fingerprintOf(item))?.shift()) return true
    const entry = oldPaths.has(item.file) && waiting.get(fingerprintOf(item, oldPaths.get(item.file)))?.shift()
    if (entry) moved.push({...entry, file: item.file, fingerprint: fingerprintOf(item)})
    return !!entry
  }

  function takeOfVersion1(finding: FullFinding): boolean {
    const quoting = (message = ''): Named => ({...finding, subject: firstQuote(message)})
    if (take(quoting(finding.message))) return true
    // An entry that names no content holds for the file as it was last committed.
    if (finding.tiedToContent)
      return !(repo.past() && isEdited(repo, finding.file)) && take({...quoting(finding.message), tiedToContent: false})
    if (!requotedSinceVersion1.includes(finding.rule)) return false
    return ofVersion1
      .filter(({rule, file}) => rule === finding.rule && [finding.file, oldPaths.get(finding.file)].includes(file))
      .some(({message}) => take(quoting(message)))
  }

  return {
    accepts: (finding) => waiting.size > 0 && (take(finding) || (ofVersion1.length > 0 && takeOfVersion1(finding))),
    moved: () => moved,
    unused: () => [...waiting.values()].flat(),
  }
}
