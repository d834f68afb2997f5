import {expect, test} from 'vitest'
import {bothHosts, hookedPlugin} from '../../rules/shared/samples.ts'
import {A, B, findings, json, skill} from '../support/files.js'

const of = async (rule, files) => findings(files, {asked: [rule]})
const body = (text, hosts = bothHosts) => ({...hosts, [A]: skill(text, 'a')})
const described = (fields, hosts = bothHosts) => ({...hosts, [A]: skill('Draft.', 'a', `description: ${fields}`)})
const userOnly = 'Drafts.\ndisable-model-invocation: true'
const policy = (value) => ({'skills/a/agents/openai.yaml': `policy:\n  allow_implicit_invocation: ${value}\n`})
const skills = (names, fields) =>
  Object.fromEntries([...names].map((name) => [`skills/${name}/SKILL.md`, skill(`Do ${name}.`, name, fields)]))
const commands = (names) =>
  Object.fromEntries([...names].map((name) => [`commands/${name}.md`, '---\ndescription: Drafts.\n---\nDraft.\n']))
const shop = (...plugins) => ({
  '.claude-plugin/marketplace.json': json({
    name: 'kits',
    owner: {name: 'Docs'},
    plugins: plugins.map((entry) => ({name: 'kit', source: './', ...entry})),
  }),
})
const listed = (names, name = 'kit') => ({name, skills: [...names].map((item) => `./skills/${item}`)})
const readme = (...lines) => ({...hookedPlugin, ...shop({}), 'README.md': lines.join('\r\n')})
const long = `description: ${'Drafts notes. '.repeat(70)}`
const file = (path) => ({...body('Draft.'), [path]: 'x\n'})

test.each([
  ['unfilled-arguments', body('Plan $ARGUMENTS.', hookedPlugin)],
  ['unfilled-arguments', body('Plan $ARGUMENTS.', {})],
  ['unfilled-arguments', body("Plan $ARGUMENTS, or take the topic from the user's message.")],
  ['one-host-tool', body('Use `AskUserQuestion`.', hookedPlugin)],
  ['one-host-tool', body("| Don't | Do |\n| - | - |\n| Use TodoWrite | Keep a file |")],
  ['one-host-tool', body('Do not use `AskUserQuestion`.')],
  ['one-host-tool', body('Use `AskUserQuestion` if available.')],
  ['one-host-tool', body('Use `AskUserQuestion` or `request_user_input`.')],
  ['user-only-skill', described(userOnly, hookedPlugin)],
  ['user-only-skill', described('Drafts.\ndisable-model-invocation: false')],
  ['user-only-skill', {...described(userOnly), ...policy('"false"')}],
  ['description-markup', described('Drafts `<version>` when a < b and b > c.')],
  ['description-markup', described('Drafts <version>.', {'.codex-plugin/plugin.json': json({name: 'kit'})})],
  ['listing-budget', {...hookedPlugin, ...skills('abcdefghij', `${long}\ndisable-model-invocation: true`)}],
  ['listing-budget', {...shop(listed('abcde'), listed('fghij', 'more')), ...skills('abcdefghij', long)}],
  ['windows-path', file('docs/console/auxiliary.md')],
  ['install-line', readme('/plugin marketplace add docs/catalogue', '/plugin install kit@catalogue')],
  ['install-line', readme('/plugin marketplace add docs/kit', '/plugin install kit@claude-plugins-official')],
  ['install-line', readme('/plugin marketplace add docs/kit', '/plugin install other@elsewhere')],
  [
    'install-line',
    readme('`/plugin marketplace add docs/kit`, `/plugin install kit@kits` or `/plugin install kit@catalogue`'),
  ],
  ['install-line', readme('/plugin install plugin-name@kits', '/plugin install <name>@kits')],
  ['install-line', readme('Run `/plugin install kit@kits`.', 'Or /plugin install kit@kits.')],
  ['unlisted-skill', {...shop(listed('ab')), ...skills('abcde')}],
  ['unlisted-skill', {...shop(listed('ab'), listed('c', 'more')), ...skills('abc')}],
  ['unlisted-skill', {...shop(listed('ab')), ...skills(['a', 'b', 'template'])}],
  ['listing-budget', {...hookedPlugin, ...skills('abcdefghij', long), ...commands('abc')}],
  ['flat-skill', {...hookedPlugin, ...commands('a'), 'skills/a.md': skill('Draft.')}],
  ['flat-skill', file('skills/notes.md')],
  ['flat-skill', {...body('Read [the rules](../rules.md).'), 'skills/rules.md': skill('Be brief.')}],
  ['plugin-lockfile', {...file('package-lock.json'), 'package.json': json({dependencies: {yaml: '2'}})}],
])('%s stays silent (%#)', async (rule, files) => {
  expect(await of(rule, files)).toEqual([])
})

test.each([
  ['one-host-tool', A, body('Call `request_user_input` for the version.')],
  ['user-only-skill', A, {...described(userOnly), ...policy('true')}],
  ['windows-path', 'docs/aux.md', file('docs/aux.md')],
  ['windows-path', 'docs./a.md', file('docs./a.md')],
  ['windows-path', 'a'.repeat(200), file('a'.repeat(200))],
  [
    'install-line',
    'README.md',
    readme(
      'claude plugin marketplace add https://github.com/docs/kit.git',
      'claude plugin install -s user kit@docs/kit',
    ),
  ],
  ['install-line', 'README.md', readme('/plugin marketplace add my-team/kit', '/plugin install kit@my-team-kit')],
  ['flat-skill', '.claude/skills/notes.md', {'.claude/skills/notes.md': skill('Draft.')}],
])('%s reports %s', async (rule, path, files) => {
  expect((await of(rule, files)).map((finding) => finding.file)).toEqual([path])
})

test('the same fault in two skills of a plugin is one finding', async () => {
  const found = await of('unfilled-arguments', {...body('Plan $ARGUMENTS.'), [B]: skill('Ship $ARGUMENTS.', 'b')})
  expect(found.map((finding) => [finding.file, finding.related])).toEqual([
    [A, [{file: B, line: 6, message: 'here too'}]],
  ])
})

test('an install line for an unlisted plugin is an error when it is new, and a warning when it is old', async () => {
  const files = readme('/plugin install sample@kits')
  const levels = async (before) => (await findings(files, {before})).map(({rule, severity}) => `${rule} ${severity}`)
  expect([await levels(readme('')), await levels(files)]).toEqual([['install-line error'], ['install-line warning']])
})

test('a command in a folder of its own has another name than a skill', async () => {
  const nested = {'commands/git/a.md': commands('a')['commands/a.md']}
  expect(await of('flat-skill', {...hookedPlugin, ...nested, 'skills/a.md': skill('Draft.')})).toHaveLength(1)
})

test('a wrong install command is not excused by a right one after it', async () => {
  const files = readme(
    '/plugin marketplace add docs/kit',
    '`/plugin install kit@catalogue` or `/plugin install kit@kits`',
  )
  expect(await of('install-line', files)).toHaveLength(1)
})
