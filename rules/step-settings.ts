import {hostIds, hosts as profiles} from '../src/hosts/hosts.ts'
import {findTerms} from '../src/lint/facts/terms.ts'
import {settingsFileOf} from '../src/lint/model/gates/generated.ts'
import type {Plugin, Repo, Skill} from '../src/lint/model/model.ts'
import {joinPath} from '../src/lint/source/paths.ts'
import {repoRule} from '../src/rule.ts'
import {parseJson} from '../src/shared/json.ts'
import {type StepSettings, settingsFault} from '../src/shared/step-settings.ts'
import {json, skill, skillPath} from './shared/samples.ts'

function faultOf(repo: Repo, {folder}: Skill, {gates}: Plugin, json: unknown): ReturnType<typeof settingsFault> {
  const fault = settingsFault(json)
  if (fault) return fault
  const {model, format} = json as StepSettings
  const models = hostIds.flatMap((host) => profiles[host].subagentModels ?? [])
  if (!models.includes(model)) return {key: 'model', message: `\`model\` takes ${models.join(', ')}, and is "${model}"`}
  if (gates.length > 0 && !gates.some(({terms}) => findTerms(model, terms).length > 0))
    return {
      key: 'model',

      message: `no gate has the term \`${model}\`, so nothing keeps it from other hosts`,
    }
  if (format && repo.lookup(joinPath(folder, format)).found !== 'file')
    return {key: 'format', message: `\`${format}\` does not exist in the skill`}
  return undefined
}

const settings = {skill: 'notes', model: 'opus', key: 'notes_use_opus', configFile: '.kit/config.local.yaml'}

export default repoRule({
  name: 'step-settings',
  severity: 'error',
  restsOn: 'config',
  summary: "The settings of a skill's elevated step, in `scripts/elevate.json`, are ones that its script can use.",
  why: 'With bad settings, every run does the step on the session model and says that elevation could not be set up.',
  fix: 'Correct the setting that the message names.',
  check(repo, report) {
    for (const item of repo.skills) {
      const file = settingsFileOf(repo, item)
      const fault = file && faultOf(repo, item, item.plugin, parseJson(repo.text(file) ?? ''))
      if (fault)
        report({
          ...repo.locate(file, [fault.key]),
          subject: String(fault.key),
          message: `The elevated step is not set up: ${fault.message}.`,
        })
    }
  },
  examples: [
    {
      bad: {
        [skillPath]: skill('Draft.'),
        'skills/notes/scripts/elevate.mjs': '// The script.\n',
        'skills/notes/scripts/elevate.json': json({...settings, key: 'notes use opus'}),
      },
      good: {'skills/notes/scripts/elevate.json': json(settings)},
    },
  ],
})
