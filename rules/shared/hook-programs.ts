// What the rules about a hook's code share.

import {type HostId, hostIds, hosts as profiles} from '../../src/hosts/hosts.ts'
import {type Code, type Program, programsOf, projectHooks} from '../../src/lint/model/hooks/programs.ts'
import type {Plugin, Repo} from '../../src/lint/model/model.ts'
import {remembered} from '../../src/lint/model/reads.ts'
import type {PluginRule, Report} from '../../src/rule.ts'
import {hookedPlugin, hooks} from './samples.ts'

export interface Hook extends Program {
  event: string
  /** The hosts that read the hook's file and have its event. */
  hosts: HostId[]
}

export function pluginHooks(repo: Repo, plugin: Plugin): Hook[] {
  return programsOf(repo, plugin).flatMap((program) => {
    const {event, installs} = program.command
    if (!event) return []
    const targeted = installs.some(({likely}) => !likely) ? installs.filter(({likely}) => !likely) : installs
    const hosts = hostIds.filter(
      (id) => targeted.some(({host}) => host === id) && profiles[id].hooks?.events.includes(event),
    )
    return hosts.length > 0 ? [{...program, event, hosts}] : []
  })
}

function hooksOfProject(repo: Repo, host: HostId): Hook[] {
  return projectHooks(repo, host).flatMap((program) => {
    const {event = ''} = program.command
    return profiles[host].hooks?.events.includes(event) ? [{...program, event, hosts: [host]}] : []
  })
}

const placeOf = ({file, line, column}: Report): string => `${file}:${line}:${column}`

const projectsOwn = remembered((repo: Repo): Hook[] => hostIds.flatMap((id) => hooksOfProject(repo, id)))

/** The parts of a rule that judges the hooks of each plugin, and then the project's own. */
export function onHooks(judge: (hooks: Hook[], repo: Repo) => Report[]): Pick<PluginRule, 'check' | 'confirm'> {
  return {
    check: (repo, report, plugin) => judge(pluginHooks(repo, plugin), repo).forEach(report),
    confirm(repo, reports) {
      const taken = new Set(reports.map(placeOf))
      return [...reports, ...judge(projectsOwn(repo), repo).filter((report) => !taken.has(placeOf(report)))]
    },
  }
}

/** The first place in a hook's code that matches. */
export function findIn(
  {code}: Pick<Program, 'code'>,
  pattern: RegExp,
): {piece: Code; match: RegExpExecArray} | undefined {
  for (const piece of code) {
    const match = pattern.exec(piece.text)
    if (match) return {piece, match}
  }
  return undefined
}

/** A script that several hooks run is reported once. */
export function oncePerPlace(reports: (Report | undefined)[]): Report[] {
  const found = reports.filter((report) => report !== undefined)
  return [...new Map(found.map((report) => [placeOf(report), report])).values()]
}

/** For examples: a plugin that runs this shell script at one event. */
function scriptAt(event: string, script: string): Record<string, string> {
  const handler = {type: 'command', command: 'sh "${CLAUDE_PLUGIN_ROOT}/hooks/check.sh"'}
  return {
    ...hookedPlugin,
    ...hooks({[event]: [{hooks: [handler]}]}),
    'hooks/check.sh': `${script}\n`,
  }
}

/** For examples: a script and its repair. */
export function scriptExample(
  event: string,
  bad: string,
  good: string,
): {bad: Record<string, string>; good: Record<string, string>} {
  return {bad: scriptAt(event, bad), good: {'hooks/check.sh': `${good}\n`}}
}
