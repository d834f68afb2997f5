import {effectsOn} from '../src/hosts/effects.ts'
import {hostTitles, hosts as profiles} from '../src/hosts/hosts.ts'
import {pluginRule} from '../src/rule.ts'
import {observed} from './shared/evidence.ts'
import {componentsOf, namingDocuments, withoutPrefix} from './shared/names.ts'
import {hookedPlugin, skill, skillPath} from './shared/samples.ts'

const publish = (fields: string): Record<string, string> => ({
  'skills/publish/SKILL.md': skill('Upload the notes.', 'publish', `description: Publishes notes.${fields}`),
})

export default pluginRule({
  name: 'user-only-call',
  severity: 'warning',
  firstLeads: true,
  optIn: true,
  summary: 'A skill does not tell the model to invoke one that only the user may start.',
  why: 'With `disable-model-invocation: true`, the host refuses the call, and the hand-over fails. Text that leaves the step to the user is not reported.',
  fix: 'Remove `disable-model-invocation` from the skill that is invoked, or have the model ask the user to run it.',
  evidence: observed('claude'),
  check(repo, report, plugin) {
    const skills = componentsOf(plugin).filter(({kind}) => kind === 'skill')
    if (!skills.some(({document}) => document.facts.userOnly)) return
    for (const from of namingDocuments(repo, plugin)) {
      const hosts = from.hosts.filter((host) => profiles[host].names?.refusesUserOnly)
      for (const {name, kind, started, line, column} of from.facts.mentions ?? []) {
        if (started !== 'model' || kind === 'agent' || hosts.length === 0) continue
        const bare = withoutPrefix(plugin, name)
        const targets = skills.filter(({names}) => names.includes(bare)).map(({document}) => document)
        const [target] = targets
        const isItself = targets.some((document) => document === from || document === from.skill?.main)
        if (!target || isItself || !targets.every(({facts}) => facts.userOnly)) continue
        report({
          file: from.path,
          line,
          column,
          subject: name,
          message: `\`${name}\` is to be invoked here, but ${target.path} sets \`disable-model-invocation\`, so ${hostTitles(hosts)} refuses the call.`,
          hint: 'Remove that key, or have the model ask the user to run it.',
          effects: effectsOn(hosts, 'call', () => 'drops'),
          cause: target.path,
        })
      }
    }
  },
  examples: [
    {
      bad: {
        ...hookedPlugin,
        ...publish('\ndisable-model-invocation: true'),
        [skillPath]: skill('When the draft is done, invoke the `kit:publish` skill.'),
      },
      good: publish(''),
    },
  ],
})
