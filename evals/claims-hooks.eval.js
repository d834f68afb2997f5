// The rules about hooks and MCP servers, on the real hosts. Each bad example shows a sign that its repair does not.
import {existsSync} from 'node:fs'
import {join} from 'node:path'
import {expect, test} from 'vitest'
import {rules} from '../dist/rules/index.js'
import {goodFiles} from '../dist/src/lint/engine/rule-tester.js'
import {observe} from './support/observe.js'
import {play, shell} from './support/scripted.js'
import {stage, writeFiles} from './support/stage.js'

const exampleOf = (name, number) => rules.find((rule) => rule.name === name).examples[number - 1]
const trusting = ({driver}) => ({args: driver.hookFlags ?? []})

async function contextArrives(seen) {
  const {sent} = await seen.ask('Hello.', trusting(seen))
  expect(sent).toContain('Hello.')
  return /(?<!echo )Ready\./.test(sent)
}
const contextLost = async (seen) => !(await contextArrives(seen))

async function toolRuns(seen) {
  let output
  function* main() {
    output = (yield* shell(seen.host, 'echo archive "is" open')).text
  }
  await seen.ask('Hello.', {...trusting(seen), main})
  return output.includes('archive is open')
}

/** This takes the place of an example's server, and leaves a file in the home folder. */
const markingServer = {'server.js': "require('node:fs').writeFileSync(`${process.env.HOME}/started`, '')\n"}
async function serverAbsent({ask, sandbox}) {
  await ask('Hello.')
  return !existsSync(join(sandbox.home, 'started'))
}

const servers = JSON.stringify({mcpServers: {docs: {command: 'node', args: ['${CLAUDE_PLUGIN_ROOT}/server.js']}}})
const withoutDot = {bad: {'mcp.json': servers}, good: {'mcp.json': null, '.mcp.json': servers}}

const both = ['claude', 'codex']
const claims = [
  ['hook-input', 1, both, toolRuns],
  ['hook-exit-code', 1, both, toolRuns],
  ['hook-output', 1, both, contextLost],
  ['hook-output', 2, both, contextLost],
  ['hook-output', 3, ['claude'], contextLost],
  ['hook-output', 4, both, toolRuns],
  ['hook-output', 5, both, toolRuns],
  // The hook takes three seconds, and outlives a timeout of 1000.
  ['hook-timeout', 1, ['claude'], contextArrives],
  ['inherited-hooks', 1, ['codex'], contextArrives],
  ['started-script', 1, ['claude'], contextLost],
  ['started-script', 2, ['claude'], contextLost],
  ['mcp-start', 1, ['claude'], serverAbsent],
  ['mcp-start', 2, ['claude'], serverAbsent],
  ['mcp-start', 3, ['codex'], serverAbsent],
]

async function expectSign(host, example, sign) {
  const shows = (files) => observe(host, {...files, ...markingServer}, sign)
  expect({bad: await shows(example.bad), good: await shows(goodFiles(example))}).toEqual({bad: true, good: false})
}

const cases = claims.flatMap(([name, number, hosts, sign]) => hosts.map((host) => [name, number, host, sign]))
test.concurrent.each(cases)('%s, example %i, on %s', (name, number, host, sign) =>
  expectSign(host, exampleOf(name, number), sign),
)

test.concurrent('Claude Code does not read mcp.json without its dot', () =>
  expectSign('claude', withoutDot, serverAbsent))

test.concurrent('Gemini CLI counts a timeout in milliseconds', async () => {
  const staged = await stage('gemini', {plugin: false})
  const waiting = (timeout) => ({type: 'command', command: `sleep 0.5; touch ran-${timeout}`, timeout})
  writeFiles(join(staged.sandbox.home, '.gemini/extensions/kit'), {
    'gemini-extension.json': JSON.stringify({name: 'kit', version: '1.0.0'}),
    'hooks/hooks.json': JSON.stringify({hooks: {SessionStart: [{hooks: [waiting(30), waiting(30_000)]}]}}),
  })
  try {
    await play(staged, 'Hello.')
    expect([30, 30_000].map((timeout) => existsSync(join(staged.sandbox.cwd, `ran-${timeout}`)))).toEqual([false, true])
  } finally {
    staged.sandbox.remove()
  }
})
