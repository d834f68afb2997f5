import {type HostCommand, hostCommands} from '../../src/lint/model/hooks/host-commands.ts'
import type {Edge, Repo} from '../../src/lint/model/model.ts'
import {commandEdges, shownEdgesTo} from '../../src/lint/model/pointers/meaning.ts'
import type {Report} from '../../src/rule.ts'
import {isObject, valueAt} from '../../src/shared/json.ts'

/** The commands of hooks that a POSIX shell reads: not those with `args`, and not those for PowerShell. */
export function shellHooks(repo: Repo): HostCommand[] {
  return repo.plugins
    .flatMap((plugin) => hostCommands(plugin))
    .filter(({form, path, keys}) => {
      const handler = valueAt(repo.documents.get(path)?.facts.json, ...keys.slice(0, -1))
      return form === 'hook' && isObject(handler) && !handler.args && handler.shell !== 'powershell'
    })
}

/** By script, a pointer that leads to it. One in a hook is preferred, since no model is there to work around a fault. */
export function scriptCallers(repo: Repo, scripts: Set<string>): Map<string, Edge> {
  const isToScript = ({reference, target}: Edge): boolean => !reference.sample && scripts.has(target.path)
  const byHosts = repo.plugins.flatMap((plugin) => commandEdges(repo, plugin)).filter(isToScript)
  return new Map(
    [...shownEdgesTo(repo, scripts).filter(isToScript), ...byHosts].map((edge) => [edge.target.path, edge]),
  )
}

/** Drops the reports on scripts that nothing runs, and lowers all but those on a hook's script to warnings. */
export function onShellThatRuns(repo: Repo, reports: Report[]): Report[] {
  const scripts = new Set(reports.map(({file}) => file).filter((file) => repo.documents.get(file)?.kind === 'script'))
  const callers = scripts.size > 0 ? scriptCallers(repo, scripts) : undefined
  return reports.flatMap((report): Report[] => {
    if (!scripts.has(report.file)) return [{...report, severity: 'warning'}]
    const caller = callers?.get(report.file)
    if (!caller) return []
    const related = [{file: caller.from.path, line: caller.reference.line, message: 'run here'}]
    return [{...report, related, severity: caller.reference.form === 'hook' ? undefined : 'warning'}]
  })
}
