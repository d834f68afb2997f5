import {schemaFaults} from '../src/hosts/checks.ts'
import {readYaml} from '../src/lint/facts/yaml.ts'
import {fileRule} from '../src/rule.ts'
import {observed} from './shared/evidence.ts'
import {levelOf, stated} from './shared/frontmatter.ts'
import {sidecarsOf} from './shared/invocation.ts'
import {bothHosts, skill, skillPath} from './shared/samples.ts'

const policy = (value: string): Record<string, string> => ({
  'skills/notes/agents/openai.yaml': `policy:\n  allow_implicit_invocation: ${value}\n`,
})

export default fileRule({
  name: 'skill-settings',
  severity: 'error',
  restsOn: 'profile',
  summary: "A host's own settings file in a skill, such as `agents/openai.yaml`, is one that the host can read.",
  why: 'Codex passes over the whole file when one value has the wrong type. A skill that was meant for the user alone is then offered to the model.',
  fix: 'Correct the value. `true` and `false` take no quotes.',
  evidence: observed('codex'),
  kinds: ['asset'],
  check(file, report) {
    for (const {host, sidecar} of sidecarsOf(file)) {
      const yaml = readYaml(file.text)
      const faults =
        'error' in yaml
          ? [{at: yaml.offset, found: `This is not valid YAML (${yaml.error})`, effect: 'drops-file' as const}]
          : schemaFaults(sidecar.checks, yaml.data ?? {}).map((fault) => ({...fault, at: yaml.offsetOf(fault.keys)}))
      for (const {at, found, effect} of faults) {
        const effects = [{host, effect, item: 'setting'}]
        report({
          at,
          subject: found,
          ...stated(found, effects),
          effects,
          severity: levelOf(effects),
        })
      }
    }
  },
  examples: [
    {
      bad: {
        ...bothHosts,
        [skillPath]: skill('Draft.', 'notes', 'description: Drafts notes.\ndisable-model-invocation: true'),
        ...policy('"false"'),
      },
      good: policy('false'),
    },
  ],
})
