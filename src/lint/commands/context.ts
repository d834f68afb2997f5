import {type HostId, hostIds} from '../../hosts/hosts.ts'
import {oneOf, parseFlags} from '../../shared/flags.ts'
import {printableJson} from '../../shared/terminal.ts'
import {run} from '../engine/run.ts'
import {openSession} from '../engine/session.ts'
import {bytesPerToken, contextOf, type SkillContext} from '../model/context/context.ts'
import {reviewRows} from '../model/context/review.ts'
import {renamesBetween} from '../model/git/renames.ts'
import type {Repo, Skill} from '../model/model.ts'
import {type ContextReport, contextMarkdown, contextText} from '../report/context.ts'
import {isInside} from '../source/paths.ts'
import {chosenSkills, isChosen, splitSkillWords} from './chosen-skills.ts'
import {type Command, jobOptions, projectFlags} from './command.ts'

function totalsOf(contexts: SkillContext[]): ContextReport['totals'] {
  return hostIds.flatMap((host) => {
    const own = contexts.filter((context) => context.host === host)
    const sum = (key: 'listing' | 'always' | 'onDemand' | 'gated'): number =>
      own.reduce((total, context) => total + context[key], 0)
    return own.length === 0
      ? []
      : {
          host,
          skills: own.length,
          listing: sum('listing'),
          always: sum('always'),
          onDemand: sum('onDemand'),
          gated: sum('gated'),
        }
  })
}

function changesOf(old: SkillContext[], now: SkillContext[]): NonNullable<ContextReport['since']>['changes'] {
  const changes = new Map(
    old.map(({skill, host, always}) => [`${host} ${skill}`, {skill, host, before: always, after: 0}]),
  )
  for (const {skill, host, always} of now)
    changes.set(`${host} ${skill}`, {skill, host, before: 0, ...changes.get(`${host} ${skill}`), after: always})
  return [...changes.values()].filter(({before, after}) => before !== after)
}

export const context: Command = async (args, tool) => {
  const {flags, words} = parseFlags(args, {...projectFlags, host: {type: 'string'}, format: {type: 'string'}})
  const format = oneOf('--format', flags.format ?? 'text', ['text', 'json', 'markdown'])
  const host: HostId | undefined = flags.host === undefined ? undefined : oneOf('--host', flags.host, hostIds)
  const {paths, names} = splitSkillWords(words)
  const {repo, job, project} = await openSession(process.cwd(), paths, tool.rules, {
    ...jobOptions(flags, tool),
    plugins: false,
  })
  const contextsOf = (model: Repo, chosen: Skill[]): SkillContext[] =>
    chosen.flatMap((skill) => (host ? [host] : skill.main.hosts).map((id) => contextOf(model, skill, id)))
  const skills = contextsOf(repo, chosenSkills(repo, names, project.only))
  const report: ContextReport = {version: 1, bytesPerToken, skills, totals: totalsOf(skills)}
  const past = flags.since === undefined ? undefined : job.source.past()
  if (past) {
    const old = await run({...job, source: past, cache: undefined})
    const before = old.repo.skills.filter((skill) => isChosen(skill, names, project.only))
    const {only} = project
    const review = reviewRows({
      old: old.repo,
      now: repo,
      newPath: renamesBetween(past, job.source),
      isChosen: (skill) => isChosen(skill, names, project.only),
      isChosenFile: (path) => names.length + only.length === 0 || only.some((asked) => isInside(path, asked)),
      host,
    })
    report.since = {ref: flags.since as string, changes: changesOf(contextsOf(old.repo, before), skills), review}
  }
  process.stdout.write({text: contextText, json: printableJson, markdown: contextMarkdown}[format](report))
  return 0
}
