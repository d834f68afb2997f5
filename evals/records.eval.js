import {readFileSync} from 'node:fs'
import {expect, test} from 'vitest'
import {spec} from '../test/support/records.js'
import {call, leaks, play, read, shell} from './support/scripted.js'
import {permissions, stageWorkflow, told} from './support/workflow.js'

const prompt = 'Change the value to good.'

test.each([
  ['every model', ''],
  ['chosen models', ' sonnet'],
])(
  'Claude Code, recording %s: a prompt opens a task, the spec comes first, and the timeline tells it',
  async (_, models) => {
    const staged = await stageWorkflow('claude')
    const switched = await play(staged, `/stepwise:record${models}`)
    expect(told(switched.requests.at(-1), /(Stepwise is on, and recording)/)).toBeDefined()
    const edit = () => call('Edit', {file_path: staged.path('value.txt'), old_string: 'bad', new_string: 'good'})
    const seen = {}
    function* main() {
      const file = told(
        yield {tool: 'Read', input: {file_path: staged.path('value.txt')}},
        /then fill in (\S+task\.yaml)/,
      )
      seen.denied = yield* edit()
      yield* read('claude', file)
      yield* call('Write', {file_path: file, content: spec})
      seen.allowed = yield* edit()
      seen.early = yield* shell('claude', 'stepwise done')
      yield* shell('claude', 'stepwise verify')
      seen.done = yield* shell('claude', 'stepwise done')
      return 'The value is good now.'
    }
    await play(staged, prompt, {main, ...permissions.claude})
    expect(seen).toMatchObject({
      denied: {isError: true, text: expect.stringContaining('reading is missing')},
      allowed: {isError: false},
      early: {isError: true, text: expect.stringContaining('no fresh, passing run')},
      done: {isError: false, text: expect.stringContaining('is done')},
    })
    const {events} = JSON.parse(await staged.stepwise('timeline', '--json'))
    expect(
      events
        .filter(({kind}) => kind !== 'session')
        .map(({kind}) => kind)
        .join(' '),
    ).toBe('prompt task read block observed spec rejected edit evidence task reply evidence')
  },
)

test('Claude Code: the slash commands run on their own grants', async () => {
  const staged = await stageWorkflow('claude')
  await staged.stepwise('on')
  for (const [name, args, expected] of [
    ['start', ' Add an export', 'is open'],
    ['status', '', 'Add an export'],
    ['timeline', '', 'Opened'],
    ['done', '', 'Not done'],
  ]) {
    let output
    function* main(request) {
      output = yield* shell('claude', told(request, /^Run `(stepwise [^`]+)`/m).replace('GOAL', args.trim()))
    }
    // A new session would have a task of its own.
    await play(staged, `/stepwise:${name}${args}`, {main, args: name === 'start' ? [] : ['--continue']})
    expect(output.text).toContain(expected)
  }
})

test('Codex: a shell edit before the spec is noticed, and a shell read counts', async () => {
  const staged = await stageWorkflow('codex')
  await staged.stepwise('on', '--record')
  const seen = {}
  function* main(first) {
    const [file, self] = [told(first, /then fill in (\S+task\.yaml)/), told(first, /run `(.*) verify`/)]
    yield* shell('codex', 'sed -i s/bad/good/ value.txt')
    yield* shell('codex', 'cat value.txt')
    yield* shell('codex', `cat > ${file} <<'END'\n${spec}END`)
    seen.done = yield* shell('codex', `${self} verify && ${self} done`)
  }
  const {requests} = await play(staged, prompt, {main, ...permissions.codex})
  expect([told(requests[1], /(changed files before the spec)/), seen.done.text]).toEqual([
    expect.any(String),
    expect.stringContaining('is done'),
  ])
  expect([readFileSync(staged.path('value.txt'), 'utf8'), leaks(requests)]).toEqual(['good\n', []])
})

test.each([
  ['claude', '/stepwise:enable'],
  ['codex', '$stepwise:source-command-enable'],
])('%s: %s is the plain switch, and the model is told so', async (host, command) => {
  const staged = await stageWorkflow(host)
  const {requests} = await play(staged, command, permissions[host])
  expect([requests.length, told(requests[0], /(Stepwise is on)\. Its data/)]).toEqual([1, 'Stepwise is on'])
  expect(JSON.parse(await staged.stepwise('status', '--json'))).toMatchObject({on: true, recording: 'off'})
})

test('Claude Code: plan mode is not asked for task.yaml', async () => {
  const staged = await stageWorkflow('claude')
  await staged.stepwise('on', '--record')
  const {requests} = await play(staged, prompt, {args: ['--permission-mode', 'plan']})
  expect(told(requests.at(-1), /(Stepwise is on and recording)/)).toBeDefined()
  expect(told(requests.at(-1), /(Stepwise opened)/)).toBeUndefined()
})
