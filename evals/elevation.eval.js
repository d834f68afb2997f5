import {mkdirSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, onTestFinished, test} from 'vitest'
import {call, invoked, jsonIn, leaks, play, read, shell, throughGate} from './support/scripted.js'
import {claudeMarkers, promptOf, scenarios, stageScenario} from './support/stage.js'

const all = [...scenarios('ce-plan'), ...scenarios('ce-brainstorm')]
const onCodex = all.filter(({setup}) => setup.host === 'codex')
const [asking] = all
const findings = 'src/export.js:12 holds the only writer.'

/** Follows the shipped text: every command is taken from the skill or its reference. */
function obedient(staged, {skill, intent, prompt}, seen) {
  return function* (request) {
    const {folder, host, reference} = yield* throughGate(staged, request)
    seen.host = host
    if (!reference) return 'Written on the session model.'
    const run = (name, id = '', more = '') => {
      const [line] = new RegExp(`^node "SKILL_DIR/scripts/elevate\\.mjs" ${name} .*`, 'm').exec(reference)
      const values = {SKILL_DIR: folder, SKILL: skill, INTENT: intent, MODEL: request.model, ID: id}
      return shell(staged.host, line.replace(/\b[A-Z_]{2,}\b/g, (word) => values[word]) + more)
    }
    let notice = ''
    if (jsonIn(yield* run('decide')).action === 'dispatch') {
      const {id, write} = jsonIn(yield* run('handoff'))
      const texts = {request: prompt, findings, decisions: 'Nothing was asked.'}
      for (const name in write) yield* call('Write', {file_path: write[name], content: texts[name]})
      const {model, prompt: brief} = jsonIn(yield* run('brief', id))
      const input = {description: 'Elevated step', subagent_type: 'general-purpose', model, prompt: brief}
      yield* call('Agent', seen.background ? input : {...input, run_in_background: false})
      // --failed is left out, so that the records alone have to show a failure.
      seen.confirmation = jsonIn(yield* run('confirm', id))
      notice = seen.confirmation.notice
    }
    return `${notice}\n${(yield* run('tip')).text}`
  }
}

async function perform(scenario, {staged, edit, args = [], env, seen = {}} = {}) {
  staged ??= await stageScenario(scenario, {edit})
  onTestFinished(staged.sandbox.remove)
  const {unavailable, sessionModel, nested} = scenario.setup
  const run = await play(staged, promptOf(staged, scenario), {
    main: obedient(staged, scenario, seen),
    *subagent({strings}) {
      seen.brief = strings.find((text) => text.startsWith('## Goal'))
      seen.read = ''
      for (const [, path] of seen.brief.matchAll(/^- "(.*?)":/gm)) seen.read += yield* read('claude', path)
      if (seen.background) yield* shell('claude', 'sleep 1.9')
      return 'The document.'
    },
    refuse: ({model}) => /fable/.test(model) && unavailable,
    args: [...(sessionModel ? ['--model', sessionModel] : []), ...args],
    env: nested ? claudeMarkers : env,
  })
  expect(run.status, run.stderr).toBe(0)
  const result = staged.host === 'claude' ? JSON.parse(run.stdout) : {}
  const subagents = run.requests.filter(({agentId}) => agentId)
  return {...seen, ...run, ...result, staged, subagents, models: [...new Set(subagents.map(({model}) => model))]}
}

test.each(all.filter((scenario) => !onCodex.includes(scenario)))(
  'Claude Code, default permissions, $skill: $name',
  async (scenario) => {
    const {result, permission_denials, subagents, models, brief, read, confirmation} = await perform(scenario)
    expect(permission_denials).toEqual([])
    expect(new Set(subagents.map(({agentId}) => agentId)).size).toBe(scenario.expect.dispatched ? 1 : 0)
    expect(models.filter((model) => !/fable/.test(model))).toEqual([])
    expect(result.includes('💡 Tip')).toBe(scenario.expect.tip)
    expect(result).toContain(scenario.expect.notice ?? '')
    if (!scenario.expect.dispatched || scenario.setup.unavailable) return
    expect(brief).not.toContain(findings)
    for (const text of [findings, 'Nothing was asked.', '## User', '# The form of']) expect(read).toContain(text)
    expect(readFileSync(confirmation.result, 'utf8')).toBe('The document.\n')
  },
)

test('AE8 the tip is shown once, for both skills together', async () => {
  const [plan, brainstorm] = all.filter((scenario) => scenario.expect.tip)
  const first = await perform(plan)
  const second = await perform(brainstorm, {staged: first.staged})
  expect([first, second].map(({result}) => result.includes('💡 Tip'))).toEqual([true, false])
})

test('a session started in a subfolder can write and read the handoff', async () => {
  const staged = await stageScenario(asking)
  staged.sandbox.cwd = join(staged.sandbox.cwd, 'packages/my app')
  mkdirSync(staged.sandbox.cwd, {recursive: true})
  expect(await perform(asking, {staged})).toMatchObject({
    permission_denials: [],
    result: expect.stringContaining('Fable wrote'),
  })
})

test('a subagent in the background is waited for', async () => {
  expect((await perform(asking, {seen: {background: true}})).confirmation.notice).toMatch(/^Fable wrote/)
})

test.each([
  ['haiku', {env: {CLAUDE_CODE_SUBAGENT_MODEL: 'haiku', CLAUDE_CODE_SUBAGENT_MODEL_FORCE: '1'}}],
  ['sonnet', {args: ['--settings', '{"availableModels":["sonnet"]}']}],
])('a setting that swaps in %s without a word is reported', async (family, options) => {
  const {models, confirmation} = await perform(asking, options)
  expect(models).toEqual([expect.stringContaining(family)])
  expect(confirmation.notice).toBe(`Fable was requested for the plan, but the host ran ${models[0]}.`)
})

test.each(onCodex)('Codex, $skill: $name', async (scenario) => {
  const {host, requests} = await perform(scenario)
  expect(host).toBe('codex')
  expect(leaks(requests, scenario.prompt)).toEqual([])
})

test.each([
  ['a leak in SKILL.md', (change) => change('skills/ce-plan/SKILL.md', (text) => `${text}<!-- Fable -->\n`)],
  [
    'a gate that trusts CLAUDECODE',
    (change) =>
      change('skills/ce-plan/scripts/gate.mjs', () => "console.log(process.env.CLAUDECODE ? 'claude' : 'codex')"),
  ],
])('the check on Codex notices %s', async (_, edit) => {
  const scenario = onCodex.find(({setup}) => setup.nested)
  expect(leaks((await perform(scenario, {edit})).requests, scenario.prompt)).not.toEqual([])
})

test.each(['claude', 'codex'])('ce-setup writes the config on %s', async (host) => {
  const staged = await stageScenario({setup: {host}})
  onTestFinished(staged.sandbox.remove)
  const {requests} = await play(staged, promptOf(staged, {skill: 'ce-setup', prompt: ''}), {
    *main(request) {
      const {folder, text} = invoked(staged, request)
      yield* shell(host, /Run `(node [^`]*)`/.exec(text)[1].replace('${CLAUDE_SKILL_DIR}', folder))
    },
    args: host === 'codex' ? ['-s', 'workspace-write'] : [],
  })
  expect(readFileSync(join(staged.sandbox.cwd, '.compound-engineering/config.local.yaml'), 'utf8')).toContain(
    'plan_use_',
  )
  expect((await staged.sandbox.run('git', ['status', '--short'])).stdout).toBe('')
  if (host === 'codex') expect(leaks(requests)).toEqual([])
})
