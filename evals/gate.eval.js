import {cpSync, readdirSync} from 'node:fs'
import {join} from 'node:path'
import {expect, test} from 'vitest'
import {hosts} from '../dist/src/hosts/hosts.js'
import {here} from './install.js'
import {invoked, leaks, play} from './support/scripted.js'
import {claudeMarkers, copyCheckout, stage} from './support/stage.js'

const inherited = {...claudeMarkers, CLAUDE_CODE_SESSION_ID: '3f0c1d52-7a41-4c7e-9b55-0d2a6e8f1b34'}
const gatedSkills = ['ce-plan', 'ce-brainstorm', 'escalate', 'tech-lead']
const named = (name) => ({folder: name, name})

/** Installs our skills as a plugin where the host has plugins, and else as the project's own. */
async function stageOurs(host, onTestFinished) {
  const staged = await stage(host, {plugin: false})
  const {sandbox, driver, folder} = staged
  onTestFinished(sandbox.remove)
  if (!driver.takesPlugin(copyCheckout(folder))) {
    cpSync(join(folder, 'skills'), driver.skillsFolder, {recursive: true})
    return staged
  }
  await driver.addPlugin(folder, 'stepwise')
  return {...staged, plugin: 'stepwise'}
}

/** The host check as the model reads it in a loaded skill. */
function checkIn({folder, text}) {
  return /Run `(node [^`]*gate\.mjs[^`]*)`/.exec(text)[1].replace('${CLAUDE_SKILL_DIR}', folder)
}

/** Runs a command through the host's shell tool, and returns the gate's answer among the host's own words. */
function* answerTo({driver}, command) {
  const {text} = (yield driver.shellCall(command)).results.at(-1)
  return /^(?:Output: )?([a-z]+)$/m.exec(text)?.[1] ?? text
}

test.concurrent.for(['opencode', 'qwen', 'copilot', 'gemini', 'pi', 'codex'])(
  'on %s, started from Claude Code, the gate stays shut and no gated term is sent',
  async (host, {expect, onTestFinished}) => {
    const staged = await stageOurs(host, onTestFinished)
    const {driver, plugin} = staged
    const loaded = {}
    const answers = {}
    const {requests, status, stderr} = await play(staged, driver.mention(named('ce-plan'), plugin), {
      env: inherited,
      *main(first) {
        if (!driver.skillCall) loaded['ce-plan'] = invoked(staged, first)
        else
          for (const name of readdirSync(here('../skills')))
            loaded[name] = invoked(staged, yield driver.skillCall(named(name), plugin))
        const check = checkIn(loaded['ce-plan'])
        const script = check.replace(/ --session=.*/, '')
        const unmarked = `env ${hosts[host].markers.map((name) => `-u ${name}`).join(' ')}`
        const commands = {
          asWritten: check,
          noArgument: script,
          inheritedId: `${script} --session="$CLAUDE_CODE_SESSION_ID"`,
          // Without its markers, the host stands for one that we have never heard of.
          unmarked: `${unmarked} ${check}`,
          unmarkedAndUnquoted: `${unmarked} ${check.replaceAll("'", '')}`,
          unmarkedWithNoArgument: `${unmarked} ${script}`,
        }
        for (const [name, command] of Object.entries(commands)) answers[name] = yield* answerTo(staged, command)
      },
    })
    expect(status, stderr).toBe(0)
    expect(answers).toEqual({
      asWritten: host,
      noArgument: host,
      inheritedId: host,
      unmarked: 'unknown',
      unmarkedAndUnquoted: 'unknown',
      // This shows that CLAUDECODE did reach the command, and that the argument is what shuts the gate.
      unmarkedWithNoArgument: 'claude',
    })
    // These hosts heed `disable-model-invocation`, and so keep the step skills for the user.
    const keepsSteps = ['qwen', 'copilot', 'pi'].includes(host)
    const refused = Object.keys(loaded).filter((name) => !loaded[name].text || !loaded[name].folder)
    expect(refused).toEqual(Object.keys(loaded).filter((name) => keepsSteps && name.startsWith('step-')))
    expect(leaks(requests)).toEqual([])
  },
)

async function onClaude(staged, name, options) {
  let answer
  const {stdout} = await play(staged, staged.driver.mention(named(name), staged.plugin), {
    ...options,
    *main(request) {
      answer = yield* answerTo(staged, checkIn(invoked(staged, request)))
    },
  })
  const {permission_denials: denials} = JSON.parse(stdout)
  return {answer, denials}
}

test.for(gatedSkills)(
  'on Claude Code, started from another session, %s opens the gate with no approval',
  async (name, {onTestFinished}) => {
    const staged = await stageOurs('claude', onTestFinished)
    expect(await onClaude(staged, name, {env: inherited})).toMatchObject({answer: 'claude', denials: []})
  },
)

test('on Claude Code, the gate opens in a resumed and in a forked session', async ({onTestFinished}) => {
  const staged = await stageOurs('claude', onTestFinished)
  const {stdout} = await play(staged, 'Hello.')
  const resume = ['--resume', JSON.parse(stdout).session_id]
  for (const args of [[...resume, '--fork-session'], resume])
    expect(await onClaude(staged, 'ce-plan', {args})).toMatchObject({answer: 'claude', denials: []})
})

test('on Claude Code, started from Codex, the marker outranks the id', async ({onTestFinished}) => {
  const staged = await stageOurs('claude', onTestFinished)
  expect(await onClaude(staged, 'ce-plan', {env: {CODEX_THREAD_ID: '1'}})).toMatchObject({answer: 'codex', denials: []})
})
