// What `fable-lint/rule` gives to rules outside this package.
import type {Finding} from './lint/engine/finding.ts'
import {asOutsideRule, type Rule} from './rule.ts'

export type {HostId} from './hosts/hosts.ts'
export * as kit from './kit/index.ts'
export type {SourceFile} from './lint/facts/source-file.ts'
export type {CopyGroup, DataFile, Document, Edge, Gate, Install, Plugin, Repo, Skill} from './lint/model/model.ts'
export type {Example, FileReport, FileRule, Fix, Related, RepoRule, Report, Rule, Severity} from './rule.ts'
export {fileRule, repoRule} from './rule.ts'

/** Rejects unless each example's bad files draw a finding and its good ones none. Gives the findings on the bad. */
export async function testRule(rule: Rule): Promise<Finding[][]> {
  return (await import('./lint/engine/rule-tester.ts')).checkExamples(asOutsideRule(rule))
}
