import {expect, test} from 'vitest'
import {A, found, foundWith, gatedText, json, skill, stub} from '../support/files.js'

const template = '# plan_output: md\n\n# Claude Code only.\n\n# plan_use_fable: true\n'
const [root, inner] = ['.kit/config.local.example.yaml', 'skills/a/references/config-template.yaml']
const withBody = (text) => ({[A]: skill(`${stub}\n\n${text}`, 'a')})
const files = {
  ...withBody('Read `plan_output` from the config.'),
  'skills/a/references/deep.md': `${gatedText}Look at \`plan_use_fable\`.`,
  [root]: template,
  [inner]: template,
}

test.each([
  ['commented examples count', {}, []],
  ['CRLF and a byte order mark change nothing', {[root]: `\uFEFF${template.replaceAll('\n', '\r\n')}`}, []],
  ['a gated key missing from one template', {[inner]: '# plan_output: md\n'}, [`config-keys ${inner}:1`]],
  [
    'a key named only in a comment is not documented',
    {[root]: '# plan_output: md\n# See plan_use_fable too\n'},
    [`config-keys ${root}:1`],
  ],
  [
    "another section's comment does not name the host",
    {[root]: '# Claude Code only\n# plan_output: md\n\n# Depth\n# plan_use_fable: true\n'},
    [`config-keys ${root}:5`],
  ],
  [
    'a key inferred from prose',
    withBody('Read `plan_depth` from the config.'),
    [`config-keys? ${root}:1`, `config-keys? ${inner}:1`],
  ],
  ['a word that is no key', withBody('Return `plan_depth` as JSON.'), []],
  [
    'a declared key',
    {'fable-lint.json': json({configKeys: {documentedIn: [root], keys: ['depth']}}), [inner]: null},
    [`config-keys ${root}:1`],
  ],
  [
    'a retired key',
    {'fable-lint.json': json({configKeys: {retired: ['plan_output']}})},
    [`config-keys ${root}:1`, `config-keys ${A}:9`, `config-keys ${inner}:1`],
  ],
  ['no template at all', {[root]: null, [inner]: null}, ['config-keys skills/a/references/deep.md:4']],
  ['a template for something else', {'skills/a/assets/config.example.yaml': 'host: x\nport: 1\nuser: y\n'}, []],
  [
    'an undeclared userConfig key',
    {
      ...withBody('${user_config.team} ${user_config.token}'),
      '.claude-plugin/plugin.json': json({
        name: 'kit',
        userConfig: {team: {type: 'string', title: 'Team', description: 'Your team.'}},
      }),
    },
    [`config-keys ${A}:9`],
  ],
])('%s', async (_, changes, expected) => {
  expect(await foundWith('config-keys', {...files, ...changes})).toEqual(expected)
})

test.each([
  ['check.sh', 'get old_key', [2]],
  ['check.sh', 'get old_key\necho "Retired key old_key: use new_key"', []],
  ['check.sh', '# Renamed in 2.0.\n# Keeps the value.\nsed s/old_key/new_key/ "$1"', []],
  ['check.sh', 'for retired_key in old_key; do warn; done', []],
  ['migrate-config.sh', 'sed s/old_key/new_key/ "$1"', []],
  ['check.sh', '# other_key is retired.\nget other_key\nget old_key', [4]],
  ['check.sh', 'get legacy_mode', [2]],
  ['check.sh', 'get old_key\necho "very_old_key is retired"', [2]],
])('only a script that migrates a retired key may name it: %s %j', async (name, body, lines) => {
  const script = `skills/a/scripts/${name}`
  const all = await found({
    [A]: skill(`Run \`sh scripts/${name}\`.`, 'a'),
    [script]: `#!/bin/sh\n${body}\n`,
    'fable-lint.json': json({configKeys: {retired: ['old_key', 'legacy_mode']}}),
  })
  expect(all.filter((item) => item.startsWith('config-keys'))).toEqual(
    lines.map((line) => `config-keys ${script}:${line}`),
  )
})
