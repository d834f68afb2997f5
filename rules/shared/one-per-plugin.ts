import type {Repo} from '../../src/lint/model/model.ts'
import type {Report} from '../../src/rule.ts'

/** Makes one finding of the reports in a plugin that say the same. */
export function onePerPlugin(repo: Repo, reports: Report[]): Report[] {
  return reports.map((report) => ({
    ...report,
    cause: `${repo.documents.get(report.file)?.plugin.folder}\0${report.message}`,
  }))
}
