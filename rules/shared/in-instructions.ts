import type {Repo} from '../../src/lint/model/model.ts'
import {isInstruction} from '../../src/lint/model/pointers/graph.ts'
import type {Report} from '../../src/rule.ts'

/** As a rule's `confirm`: keeps the reports in files that a model is led to. */
export function inInstructions(repo: Repo, reports: Report[]): Report[] {
  return reports.filter(({file}) => {
    const document = repo.documents.get(file)
    return document && isInstruction(repo, document)
  })
}
