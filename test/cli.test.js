import {expect, test} from 'vitest'
import {lint} from '../src/index.ts'
import {pages} from '../src/lint/commands/help.ts'
import {fileRule, repoRule} from '../src/rule-api.ts'
import {A, B, gated, skill, stub, twins} from './support/files.js'
import {cli, folder, repo} from './support/repos.js'

const leak = {...gated, [A]: skill(`${stub}\n🙂 Ask Fable.`, 'a')}

test('text output shows the line, a caret, the hint and the related place', () => {
  expect(repo(leak).cli()).toEqual({
    status: 1,
    stderr: '',
    stdout: `skills/a/SKILL.md
  8:8  error  Found the gated term \`Fable\` in text that Codex and Cursor can load. It is meant for Claude Code only.  no-gated-term
    │ 🙂 Ask Fable.
    │        ^
    hint: Move this text into the gated reference. If this term should not be gated, list the terms that should be in \`terms\`, under \`gates\` in the config.
    see:  skills/a/references/deep.md:1 (a gated file)

1 error, 0 warnings in 2 skills (4 files). Next: \`fable-lint explain no-gated-term\` says how to mend it.
`,
  })
})

test('NO_COLOR outranks FORCE_COLOR', () => {
  const project = repo(leak)
  const coloured = (env) => project.run(process.execPath, [cli], {env}).stdout.includes('\x1b[')
  expect([coloured({FORCE_COLOR: '1'}), coloured({FORCE_COLOR: '1', NO_COLOR: '1'})]).toEqual([true, false])
})

test('the JSON report is what lint() returns', async () => {
  const project = repo(leak)
  const report = JSON.parse(project.cli('--format', 'json').stdout)
  expect(report).toEqual(await lint({cwd: project.root}))
  expect(report).toMatchObject({version: 1, summary: {skills: 2, files: 4, errors: 1, warnings: 0}})
})

test('warnings fail only past --max-warnings, and --since looks further back', () => {
  const project = repo(twins).write({'skills/a/ref.md': 'x'})
  expect([project.cli().status, project.cli('--max-warnings', '0').status]).toEqual([0, 1])
  project.commit()
  expect([project.found(), project.found('--since', 'HEAD~1')]).toEqual([[], ['twin-drift skills/a/ref.md:1']])
})

test('a broken file is one finding, and the rest is linted', () => {
  expect(repo({...leak, [B]: Buffer.from([0xff, 0xfe, 0x41, 0])}).found()).toEqual([
    `no-gated-term ${A}:8`,
    `unreadable-file ${B}:1`,
  ])
})

test.each([
  [['--stagd'], undefined, 'Unknown flag --stagd. Did you mean `--staged`?'],
  [['--format', 'xml'], undefined, '--format takes'],
  [['--max-warnings', 'many'], undefined, 'takes a whole number'],
  [['--since', 'nowhere'], undefined, 'git knows no such commit'],
  [['--staged', '--fix'], undefined, 'cannot be combined'],
  [['--config', 'none.json'], undefined, 'Cannot read none.json'],
  [['snyc'], undefined, 'Did you mean `sync`?'],
  [['missing/'], undefined, 'No such file or folder'],
  [['explain', 'gate-stubs'], undefined, 'Did you mean `gate-stub`?'],
  [[], '{"rules": {"twin-drif": "off"}}', 'unknown rule `twin-drif`. Did you mean `twin-drift`?'],
  [
    [],
    '{\n"gates": [{"host": "claude", "term": []}]}',
    'fable-lint.json:2: unknown key `gates[0].term`. Did you mean `terms`?',
  ],
  [[], '{"hosts": "claude"}', '`hosts`: expected Array'],
  [[], '{"version": 2}', 'needs a newer fable-lint'],
  [[], '{"parity": [{}]}', 'needs `files`, `folders` or `block`'],
  [[], '{\n"a" 1}', 'fable-lint.json:2: not valid JSON'],
  [[], '{"ignore": ["**"]}', 'Nothing to lint'],
])('%j with config %j exits 2 with one line', (args, config, message) => {
  const {status, stdout, stderr} = repo({...twins, ...(config && {'fable-lint.json': config})}).cli(...args)
  expect({status, stdout, lines: stderr.trimEnd().split('\n').length}).toEqual({status: 2, stdout: '', lines: 1})
  expect(stderr).toContain(message)
})

test('a config may have comments, trailing commas, a BOM and Windows paths', () => {
  const config = '\uFEFF{\r\n// off\r\n"ignore": [".\\\\skills\\\\a\\\\",],}'
  expect(repo({...leak, 'fable-lint.json': config}).found()).toEqual([])
})

test('an empty folder does not pass', () => {
  expect(folder({'README.md': 'x'}).cli()).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Nothing to lint'),
  })
})

test.each([fileRule, repoRule])('a rule that throws ends the run', async (define) => {
  const rule = define({name: 'boom', severity: 'warning', summary: 'Throws.', check: () => null.x})
  await expect(lint({files: twins, rules: [rule]})).rejects.toThrow('The rule boom crashed')
})

test('explain gives the reason, an example and the fix', () => {
  expect(folder().cli('explain', 'file-parity').stdout).toMatch(/Why\..*Fix\..*Bad\..*90 columns.*Good\..*80 columns/s)
})

test.each(Object.keys(pages))('%s has its own --help, and takes each flag that it lists', (command) => {
  const project = folder()
  const {status, stdout} = project.cli(command, '--help')
  expect([status, stdout.split('\n')[0]]).toEqual([0, expect.stringContaining(`Usage: fable-lint ${command}`)])
  const flags = pages[command].flags.flatMap(([flag]) => flag.replace('--HOST', '--claude').split(' '))
  // Flags are read in order, so a complaint about the last shows that the others are known.
  expect(project.cli(command, ...flags, '--not-a-flag').stderr).toContain('--not-a-flag')
})

test('`test` does not blame the plugin for a host that cannot start', () => {
  const project = folder({'.claude-plugin/plugin.json': '{"name": "kit"}', [A]: skill('Draft.', 'a')})
  const programs = folder({claude: {text: '#!/bin/sh\necho No binary. >&2\nexit 1\n', executable: true}})
  const {status, stderr} = project.cli('test', '--claude', programs.path('claude'))
  expect([status, stderr]).toEqual([2, expect.stringContaining('The program does not start. No binary.')])
})
