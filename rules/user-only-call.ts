import {kit, repoRule} from '../src/rule.ts'
import {componentsOf, namingDocuments, oneFindingEach, withoutPrefix} from './shared/names.ts'

const {hookedPlugin, skill, skillPath} = kit.sample
const publish = (fields: string): Record<string, string> => ({
  'skills/publish/SKILL.md': skill('Upload the notes.', 'publish', `description: Publishes notes.${fields}`),
})

export default repoRule({
  name: 'user-only-call',
  severity: 'warning',
  optIn: true,
  summary: 'A skill does not tell the model to invoke one that only the user may start.',
  why: 'With `disable-model-invocation: true`, the host refuses the call, and the hand-over fails. Text that leaves the step to the user is not reported.',
  fix: 'Remove `disable-model-invocation` from the skill that is invoked, or have the model ask the user to run it.',
  evidence: kit.observed('claude'),
  check(repo, report) {
    const partOf = oneFindingEach()
    for (const plugin of repo.plugins) {
      const skills = componentsOf(plugin).filter(({kind}) => kind === 'skill')
      if (!skills.some(({document}) => document.facts.userOnly)) continue
      for (const from of namingDocuments(repo, plugin)) {
        const hosts = from.hosts.filter((host) => kit.profiles[host].names?.refusesUserOnly)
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
            message: `\`${name}\` is to be invoked here, but ${target.path} sets \`disable-model-invocation\`, so ${kit.hostTitles(hosts)} refuses the call.`,
            hint: 'Remove that key, or have the model ask the user to run it.',
            effects: kit.effectsOn(hosts, 'call', () => 'drops'),
            partOf: partOf(target.path),
          })
        }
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
