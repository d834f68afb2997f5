import {mkdirSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, onTestFinished, test} from 'vitest'
import {document, findings, planner, subagents as subagentsOf} from './support/planner.js'
import {invoked, leaks, play, shell} from './support/scripted.js'
import {claudeMarkers, promptOf, scenarios, stageScenario} from './support/stage.js'

const all = [...scenarios('ce-plan'), ...scenarios('ce-brainstorm')]
const onCodex = all.filter(({setup}) => setup.host === 'codex')
const [asking] = all

async function perform(scenario, {staged, edit, args = [], env} = {}) {
  const seen = {}
  staged ??= await stageScenario(scenario, {edit})
  onTestFinished(staged.sandbox.remove)
  const {unavailable, sessionModel, nested} = scenario.setup
  const run = await play(staged, promptOf(staged, scenario), {
    main: planner(staged, scenario, seen),
    subagent: subagentsOf(scenario, seen),
    refuse: ({model}) => /fable/.test(model) && unavailable,
    args: [...(sessionModel ? ['--model', sessionModel] : []), ...args],
    env: nested ? claudeMarkers : env,
  })
  expect(run.status, run.stderr).toBe(0)
  const result = staged.host === 'claude' ? JSON.parse(run.stdout) : {}
  const subagents = run.requests.filter(
    ({agentId, strings}) => agentId && strings.some((text) => text.startsWith('## Goal')),
  )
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
    for (const text of [findings, '## User', '# The form of']) expect(read).toContain(text)
    expect(brief).toContain(`> ${scenario.prompt}\n`)
    expect(subagents[0].strings).toContain('high')
    const dialogue = readFileSync(join(confirmation.result, '../conversation.md'), 'utf8')
    expect(dialogue).toBe(`## User\n\n/stepwise:${scenario.skill} ${scenario.prompt}\n`)
    expect(readFileSync(confirmation.result, 'utf8')).toBe(`${document}\n`)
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

test('a plan is written in plan mode, with no denial', async () => {
  // The host's automatic approvals in plan mode need a real model.
  const args = ['--permission-mode', 'plan', '--settings', '{"useAutoModeDuringPlan":false}']
  const {permission_denials, result, staged} = await perform(asking, {args})
  expect([permission_denials, result]).toEqual([[], expect.stringContaining('Fable wrote')])
  expect((await staged.sandbox.run('git', ['status', '--short'])).stdout).toBe('')
})

test('subagents in the background are waited for', async () => {
  const {confirmation, read} = await perform({...asking, background: true})
  expect(confirmation.notice).toMatch(/^Fable wrote/)
  expect(read).toContain(findings)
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
    (change) => {
      change('skills/ce-plan/scripts/gate.mjs', () => "console.log(process.env.CLAUDECODE ? 'claude' : 'codex')")
      change('skills/ce-plan/references/reasoning-elevation.md', (text) => `${text}Ask Fable.\n`)
    },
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
