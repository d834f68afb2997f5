import * as v from 'valibot'
import type {PluginFormat, Profile} from '../profile.ts'
import * as s from '../schemas.ts'

const own: PluginFormat = {
  manifest: 'qwen-extension.json',
  components: {skills: {usual: ['skills']}},
  depth: 'flat',
  paths: {},
  otherPaths: ['contextFileName'],
  alsoLoads: ['QWEN.md', 'commands/**/*.{md,toml}', 'agents/*.md'],
  variables: ['CLAUDE_PLUGIN_ROOT'],
  prefixed: true,
}

export const qwen: Profile = {
  title: 'Qwen Code',
  observed: '0.24.4',
  evidence: 'Observed once. The evals hold only its markers and its loading of clean skills.',
  // Hooks get QWEN_CODE_SESSION_ID, but no QWEN_CODE.
  markers: ['QWEN_CODE', 'QWEN_CODE_SESSION_ID'],
  project: {folders: ['.qwen'], alsoReads: ['.agents'], depth: 'flat', alsoLoads: ['commands', 'agents']},
  plugins: [own, {...own, manifest: '.claude-plugin/plugin.json', borrowed: true}],
  skills: {
    keys: s.list('name description when_to_use disable-model-invocation model'),
    syntax: {'no-frontmatter': 'drops', 'colon-on-next-line': 'cuts'},
    checks: () => [
      [
        'drops',
        s.object({
          name: v.nonNullish(s.notMatching(/\s/, 'a name with no space'), 'text'),
          description: v.nonNullish(s.anything, 'text'),
        }),
      ],
    ],
    sameName: 'one',
    knownBy: 'name',
    bodyLimit: {characters: 25_000, when: 'loaded'},
  },
  tools: s.list('run_shell_command read_file write_file edit grep_search glob agent skill'),
}
