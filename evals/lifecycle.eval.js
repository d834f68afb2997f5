import {readdirSync, readFileSync} from 'node:fs'
import {expect, test} from 'vitest'
import {call, leaks, play, shell} from './support/scripted.js'
import {permissions, stageWorkflow, told} from './support/workflow.js'

test.each([
  ['claude', 'plugin'],
  ['codex', 'plugin'],
  ['claude', 'install'],
  ['codex', 'install'],
])('%s, by %s: edit through sed, stop, get blocked, verify, stop', async (host, how) => {
  const staged = await stageWorkflow(host, {plugin: how === 'plugin'})
  if (how === 'install') await staged.stepwise('install', '--host', host)
  await staged.stepwise('on')
  let verified
  function* main(first) {
    expect(first.strings.join('\n')).toMatch(/^- (?:stepwise:)?stepwise:/m)
    expect(first.strings.join('\n')).toContain('Stepwise is on')
    expect(first.strings.join('\n')).not.toContain('step-tdd')
    yield* shell(host, 'sed -i s/bad/good/ value.txt')
    const blocked = yield {text: 'Finished.'}
    verified = yield* shell(host, `${told(blocked, /Files changed, and no test.* Run: (.*) COMMAND/)} sh check.sh`)
  }
  const {requests} = await play(staged, 'Make it good.', {main, ...permissions[host]})
  expect([verified.text.trim(), requests.length]).toEqual(['42\npass: sh check.sh (exit 0)', 4])
  expect(JSON.parse(await staged.stepwise('status', '--json'))).toMatchObject({phase: 'complete', missing: []})
  if (host === 'codex') expect(leaks(requests)).toEqual([])
})

test.each(['claude', 'codex'])(
  '%s: while it is off, the same edit ends the run and leaves nothing behind',
  async (host) => {
    const staged = await stageWorkflow(host)
    function* main() {
      yield* shell(host, 'sed -i s/bad/good/ value.txt')
    }
    const {requests} = await play(staged, 'Make it good.', {main, ...permissions[host]})
    expect([
      requests.length,
      told(requests[1], /(Stepwise is on)/),
      readdirSync(staged.path('.')).includes('.stepwise'),
    ]).toEqual([2, undefined, false])
    expect(readFileSync(staged.path('value.txt'), 'utf8')).toBe('good\n')
  },
)

test('Claude Code: a plain check counts, and the turn ends with our line', async () => {
  const staged = await stageWorkflow('claude')
  await staged.stepwise('on')
  function* main() {
    yield* shell('claude', 'sed -i s/bad/good/ value.txt')
    yield* shell('claude', 'sh check.sh')
  }
  const {requests} = await play(staged, 'Make it good.', {main, ...permissions.claude})
  expect(requests).toHaveLength(3)
  expect(await staged.stepwise('timeline')).toContain('Stepwise: `sh check.sh` passed on these files.')
})

test('Claude Code: a check that fails twice brings advice, and a thin brief is denied', async () => {
  const staged = await stageWorkflow('claude')
  await staged.stepwise('on')
  let denied
  function* main() {
    yield* shell('claude', 'sh check.sh')
    yield* shell('claude', 'sh check.sh')
    denied = yield* call('Agent', {description: 'Fix', subagent_type: 'stepwise:implementer', prompt: 'Fix it.'})
  }
  const {requests} = await play(staged, 'Make it good.', {main, ...permissions.claude})
  expect(requests.map((request) => told(request, /has failed (\d) times/))).toEqual([undefined, undefined, '2', '2'])
  expect(denied).toMatchObject({isError: true, text: expect.stringContaining('this brief lacks')})
})
