// How each skill would fare on each host: the findings of a run for all hosts, sorted by the skills that they hurt.

import {type HostId, hosts} from '../../hosts/hosts.ts'
import type {Rule} from '../../rule.ts'
import {textAt} from '../../shared/json.ts'
import {type Field, readFrontmatter} from '../facts/frontmatter.ts'
import {announceCommand} from '../model/gates/generated.ts'
import {handlersIn} from '../model/installs/data-parts.ts'
import type {Plugin, Skill} from '../model/model.ts'
import type {FullFinding} from './finding.ts'
import {profiledHosts, type Reason, refusals, type Verdict, verdictOf, worded} from './host-verdict.ts'
import type {Job} from './job.ts'
import {type PartCompatibility, partCompatibility} from './part-compatibility.ts'
import {run} from './run.ts'

export interface SkillCompatibility {
  name: string
  file: string
  hosts: Partial<Record<HostId, Verdict>>
}

/** Frontmatter keys that change what a skill does. A host that does not know one runs the skill differently. */
const behaviourKeys = ['disallowed-tools', 'context', 'agent', 'hooks', 'paths', 'model']

function ownFaults(findings: FullFinding[], host: HostId, rules: Rule[]): Reason[] {
  return findings.flatMap((finding): Reason[] => {
    if (finding.severity === 'error' && rules.some(({name, hurtsEveryHost}) => hurtsEveryHost && name === finding.rule))
      return [{status: 'degraded', text: worded(finding)}]
    const effect = finding.effects?.find((item) => item.host === host && item.effect !== 'validator')
    if (!effect) return []
    const isLost = effect.item === 'skill' && (effect.effect === 'drops' || effect.effect === 'unlisted')
    return [{status: isLost ? 'broken' : 'degraded', text: worded(finding, effect)}]
  })
}

/** The hook that `gate --elevate` writes belongs to the gated step, so another host loses nothing with it. */
function holdsOnlyGatesHook({key, value}: Field): boolean {
  const handlers = key === 'hooks' ? handlersIn({path: '', data: {hooks: value}}) : []
  return handlers.length > 0 && handlers.every((hook) => textAt(hook.value, 'command')?.endsWith(announceCommand))
}

function ignoredKeys(keys: string[], {main}: Skill, host: HostId): Reason[] {
  const {title, installer, skills} = hosts[host]
  if (installer) return []
  return keys
    .filter((key) => behaviourKeys.includes(key) && !skills?.keys.includes(key))
    .map((key) => ({status: 'degraded', text: `${main.path}: ${title} ignores \`${key}\`.`}))
}

/** Neither the baseline nor a rule's level in the config changes what a host does, so neither counts here. */
export async function compatibility(
  job: Job,
  chosen: Skill[],
  plugins: Plugin[],
): Promise<{skills: SkillCompatibility[]; parts: PartCompatibility[]}> {
  const config = {...job.config, hosts: profiledHosts, rules: undefined, overrides: undefined}
  const {repo, findings} = await run({
    ...job,
    config,
    baseline: undefined,
    cache: undefined,
    everyHost: true,
    asked: 'all',
  })
  const byFile = new Map<string | undefined, FullFinding[]>()
  for (const finding of findings.flatMap((item) => item.parts ?? [item]))
    byFile.set(finding.file, [...(byFile.get(finding.file) ?? []), finding])
  const inFile = (path?: string): FullFinding[] => byFile.get(path) ?? []
  const everywhere = new Map(repo.skills.map((skill) => [skill.path, skill]))

  const skills = chosen.map((shipped) => {
    const skill = everywhere.get(shipped.path) ?? shipped
    const own = [...new Set([skill.path, skill.folder, ...skill.documents.map(({path}) => path)])].flatMap(inFile)
    const {fields} = readFrontmatter(repo.text(skill.main.path) ?? '')
    const keys = fields
      .filter((field) => field.value && field.value !== 'inherit' && !holdsOnlyGatesHook(field))
      .map(({key}) => key)
    const verdicts = profiledHosts.map((host) => {
      const refused = skill.installs.filter((item) => item.host === host).map((item) => refusals(repo, item, inFile))
      // One way in is enough.
      const shutOut = refused.every((reasons) => reasons.length > 0) ? refused.flat() : []
      const reasons = [...shutOut, ...ownFaults(own, host, job.rules), ...ignoredKeys(keys, skill, host)]
      return [host, {targeted: shipped.main.hosts.includes(host), ...verdictOf(reasons)}]
    })
    return {name: skill.name, file: skill.path, hosts: Object.fromEntries(verdicts)}
  })
  const parts = plugins.flatMap(({folder, hosts: targets}) => {
    const plugin = repo.plugins.find((item) => item.folder === folder)
    return plugin ? partCompatibility(repo, plugin, targets, inFile) : []
  })
  return {skills, parts}
}
