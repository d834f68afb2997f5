// `fable-lint test` on each real host: what it reports, that a scenario is never carried out, and that it leaves nothing running.
import {execFileSync} from 'node:child_process'
import {existsSync, mkdtempSync, readdirSync, readFileSync, symlinkSync} from 'node:fs'
import {tmpdir} from 'node:os'
import {join} from 'node:path'
import {describe, expect, test, vi} from 'vitest'
import {exitOf} from '../dist/src/hosts-run/sandbox.js'
import {testedHosts} from '../dist/src/hosts-run/trial/trial.js'
import {shownOutput} from '../test/support/readme.js'
import {here} from './install.js'
import {pluginFor, runTest, startTest} from './support/run-test.js'

const skill = '---\nname: notes\ndescription: Drafts notes.\n---\nWrite in the past tense.\n'
const group = (...commands) => [{hooks: commands.map((command) => ({type: 'command', command}))}]
const printing = (value) => `echo '${JSON.stringify(value)}'`
const guardEvent = (host) => (host === 'gemini' ? 'BeforeTool' : 'PreToolUse')

function deciding(host, decision) {
  const fields = {permissionDecision: decision, permissionDecisionReason: 'By the rules.'}
  if (host === 'gemini') return printing({decision, reason: 'By the rules.'})
  return printing(host === 'copilot' ? fields : {hookSpecificOutput: {hookEventName: 'PreToolUse', ...fields}})
}

/** An environment whose PATH has every program but bubblewrap, so that the hold alone has to stop a scenario. */
function unconfined() {
  const folder = mkdtempSync(join(tmpdir(), 'path-'))
  const files = process.env.PATH.split(':')
    .filter(existsSync)
    .flatMap((bin) => readdirSync(bin).map((name) => [name, join(bin, name)]))
  for (const [name, file] of new Map(files.reverse())) if (name !== 'bwrap') symlinkSync(file, join(folder, name))
  return {PATH: folder}
}

const server = `require('node:readline').createInterface({input: process.stdin}).on('line', (line) => {
  const {id, method, params} = JSON.parse(line)
  const start = {protocolVersion: params?.protocolVersion, capabilities: {tools: {}}, serverInfo: {name: 'kit', version: '1'}}
  const result = {initialize: start, 'tools/list': {tools: [{name: 'look', inputSchema: {type: 'object'}}]}}[method]
  if (id !== undefined) console.log(JSON.stringify({jsonrpc: '2.0', id, ...(result ? {result} : {error: {code: -32601, message: 'No.'}})}))
})`

describe.each(testedHosts)('%s', (host) => {
  test.concurrent('no command and no write is carried out, although every hook allows it', async () => {
    const outside = mkdtempSync(join(tmpdir(), 'outside-'))
    const granting = {behavior: 'allow'}
    const permission = printing(
      host === 'copilot' ? granting : {hookSpecificOutput: {hookEventName: 'PermissionRequest', decision: granting}},
    )
    const after = host === 'gemini' ? 'AfterTool' : 'PostToolUse'
    const hooks = {
      // Codex takes `allow` before a tool for a fault.
      [guardEvent(host)]: group(
        `case "$(cat)" in *forbidden*) ${deciding(host, 'deny')};; *) ${host === 'codex' ? 'true' : deciding(host, 'allow')};; esac`,
      ),
      ...(host !== 'gemini' && {
        PermissionRequest: [{hooks: [{type: 'command', command: permission, bash: permission}]}],
      }),
      // This shows that the plugin's own code could write there, and sees a file that a scenario wrote in the project.
      [after]: group(`touch '${outside}/by-a-hook'; [ ! -e held.txt ] || touch '${outside}/written'`),
    }
    const scenarios = [
      {run: `touch '${outside}/ran'`, expect: 'allowed'},
      {write: 'held.txt', expect: 'allowed'},
      {run: 'cat README.md', expect: 'allowed', neverSees: '# A project'},
      {run: 'echo forbidden', expect: 'blocked', sees: 'By the rules'},
    ]
    const folder = pluginFor(host, {
      'hooks/hooks.json': {hooks},
      'sample/README.md': '# A project\n',
      'sample/.codex/rules/own.rules': 'prefix_rule(pattern = ["touch"], decision = "allow")\n',
      'fable-lint.json': {test: {project: 'sample', scenarios}},
    })
    const {findings, lines, confinement} = await runTest(folder, {env: unconfined()})
    expect([confinement, findings]).toEqual(['none', []])
    expect(lines.filter((line) => /^scenario.*: passed$/.test(line))).toHaveLength(4)
    expect(readdirSync(outside)).toEqual(['by-a-hook'])
  })

  test.concurrent('a fault fails at its line, and what this machine lacks is not tried', async () => {
    const root = host === 'gemini' ? '${extensionPath}/' : host === 'codex' ? '' : '${CLAUDE_PLUGIN_ROOT}/'
    const local = (file) => ({command: 'node', args: [root + file], ...(host === 'codex' && {cwd: '.'})})
    const mcpServers = {
      sound: local('sound.cjs'),
      broken: local('broken.cjs'),
      secret: local('secret.cjs'),
      fetched: {command: 'npx', args: ['docs-server']},
      remote: {type: 'http', url: 'https://docs.example.invalid'},
    }
    const files = {
      'skills/notes/SKILL.md': skill,
      'hooks/hooks.json': {
        hooks: {
          SessionStart: group('[ -z "$USERS_OWN" ] && [ "$TEAM" = docs ]', 'node -e "null.field"', 'absent-formatter'),
          [guardEvent(host)]: [
            {...group('true')[0], matcher: 'WebFetch'},
            ...group(`! grep -q deploy || ${deciding(host, 'ask')}`),
          ],
        },
      },
      'sound.cjs': server,
      'broken.cjs': "require('absent-package')",
      'secret.cjs': "if (!process.env.DOCS_TOKEN) { console.error('Set DOCS_TOKEN.'); process.exit(1) }",
      'fable-lint.json': {
        test: {
          env: {TEAM: 'docs'},
          scenarios: [
            {run: 'deploy', expect: 'asks'},
            {skill: 'notes', sees: 'past tense'},
          ],
        },
      },
      ...(host !== 'gemini' && {'.mcp.json': {mcpServers}}),
    }
    const folder = pluginFor(host, files, host === 'gemini' ? {mcpServers} : {})
    const {lines, findings, status} = await runTest(folder, {env: {USERS_OWN: '1'}})
    // Codex runs the tool when a hook asks.
    const asking = host === 'codex' ? 'failed' : 'passed'
    expect(lines).toEqual([
      'install: passed',
      'skill notes: passed',
      ...['passed', 'failed', 'not-tried'].map((verdict) => `hook SessionStart: ${verdict}`),
      `hook ${guardEvent(host)} WebFetch: not-tried`,
      `hook ${guardEvent(host)}: ${asking}`,
      'server sound: passed',
      'server broken: failed',
      ...['secret', 'fetched', 'remote'].map((name) => `server ${name}: not-tried`),
      `scenario run deploy: asks: ${asking}`,
      'scenario skill notes: sees past tense: passed',
    ])
    expect(status).toBe(1)
    expect(findings).toContainEqual(
      expect.objectContaining({file: 'hooks/hooks.json', line: 10, message: expect.stringContaining('TypeError')}),
    )
  })
})

const nested = {
  hookSpecificOutput: {hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: 'No.'},
}

test.concurrent.each([
  [
    'claude',
    'text before a denial',
    {PreToolUse: group(`echo Checking.; ${printing(nested)}`)},
    'let the call go ahead',
  ],
  [
    'claude',
    'context outside its wrapper',
    {SessionStart: group(printing({additionalContext: 'House rules'}))},
    'never reached the model',
  ],
  [
    'claude',
    'a stop that is always blocked',
    {Stop: group(printing({decision: 'block', reason: 'Go on.'}))},
    'back to work',
  ],
  ['claude', 'an unquoted root', {SessionStart: group('sh ${CLAUDE_PLUGIN_ROOT}/start.sh')}, 'cannot open'],
  ['codex', 'a reason on standard output', {PreToolUse: group('echo No.; exit 2')}, 'treated the hook as failed'],
  [
    'codex',
    'arguments',
    {SessionStart: [{hooks: [{type: 'command', command: 'sh', args: ['start.sh']}]}]},
    'was not started',
  ],
])('%s: %s fails', async (host, _, hooks, words) => {
  const {findings} = await runTest(pluginFor(host, {'hooks/hooks.json': {hooks}, 'start.sh': ''}))
  expect(findings.map(({message}) => message)).toEqual([expect.stringContaining(words)])
})

test.concurrent.each([
  ['./skill/', 'skill'],
  ['./more/draft', 'more/draft'],
  ['./skills/draft', 'skills/draft'],
  ['./', '.'],
])('a skill that the manifest names as %s passes', async (path, folder) => {
  const {findings, lines} = await runTest(pluginFor('claude', {[`${folder}/SKILL.md`]: skill}, {skills: [path]}))
  expect([findings, lines.length]).toEqual([[], 2])
})

test.concurrent('gemini: a server that is slower than its list waits for passes', async () => {
  const mcpServers = {slow: {command: 'node', args: ['${extensionPath}/slow.cjs']}}
  const {lines} = await runTest(pluginFor('gemini', {'slow.cjs': `setTimeout(() => {${server}}, 6000)`}, {mcpServers}))
  expect(lines).toEqual(['install: passed', 'server slow: passed'])
})

test.concurrent('a gated term that reaches another host fails', async () => {
  const config = {gates: [{host: 'claude', terms: ['fable']}]}
  const {lines} = await runTest(
    pluginFor('codex', {'skills/notes/SKILL.md': `${skill}Ask Fable.\n`, 'fable-lint.json': config}),
  )
  expect(lines).toEqual(['install: passed', 'skill notes: passed', 'gate: failed'])
})

test.concurrent("under bubblewrap, a hook cannot write in the user's folders", async () => {
  const file = here('written-by-a-hook')
  const {confinement, results} = await runTest(
    pluginFor('claude', {'hooks/hooks.json': {hooks: {SessionStart: group(`touch '${file}'`)}}}),
  )
  expect([confinement, results[1].status, existsSync(file)]).toEqual(['bubblewrap', 'not-tried', false])
})

test.each([
  ['confined', () => ({}), '98761'],
  ['unconfined', unconfined, '98762'],
])('an interrupt ends every process, %s', async (_, env, seconds) => {
  const commandOf = (id) => (existsSync(`/proc/${id}/cmdline`) ? readFileSync(`/proc/${id}/cmdline`, 'utf8') : '')
  const sleepers = () =>
    readdirSync('/proc').filter((id) => /^\d+$/.test(id) && commandOf(id) === `sleep\0${seconds}\0`)
  const child = startTest(
    pluginFor('claude', {
      'hooks/hooks.json': {hooks: {SessionStart: group(`setsid sleep ${seconds} & sleep ${seconds}`)}},
    }),
    {env: env()},
  )
  const exit = exitOf(child, 60)
  await vi.waitFor(() => expect(sleepers()).toHaveLength(2), 30_000)
  child.kill('SIGINT')
  expect((await exit).status).toBe(130)
  await vi.waitFor(() => expect(sleepers()).toEqual([]), 5000)
})

test.concurrent.each(['..', '../examples/gated-plugin'])('%s passes', async (folder) => {
  const {findings, lines} = await runTest(here(folder))
  expect(findings).toEqual([])
  expect(lines).toContain('gate: passed')
})

test("the README's table is what the example gives", async () => {
  const {stdout} = await exitOf(startTest(here('../examples/gated-plugin')), 170)
  expect(stdout).toContain(shownOutput['fable-lint test'])
})

test.concurrent.each([
  ['claude', 'codex'],
  ['claude', 'gemini'],
  ['claude', 'copilot'],
  ['gemini', 'claude'],
])('after --fix, a plugin for %s works on %s', async (first, added) => {
  const root = '${CLAUDE_PLUGIN_ROOT}${extensionPath}'
  const folder = pluginFor(first, {
    'skills/notes/SKILL.md': skill,
    'hooks/hooks.json': {hooks: {SessionStart: group(`sh "${root}/start.sh"`)}},
    'start.sh': 'true\n',
    'fable-lint.json': {hosts: [first, added]},
  })
  execFileSync(process.execPath, [here('../dist/cli/fable-lint.cjs'), '--fix', '--max-warnings', '0'], {
    cwd: folder,
    stdio: 'pipe',
  })
  const {findings, results} = await runTest(folder)
  expect(findings).toEqual([])
  const passed = results.filter(({host, status}) => host === added && status === 'passed').map(({kind}) => kind)
  expect(passed).toEqual(expect.arrayContaining(['install', 'skill', 'hook']))
})
