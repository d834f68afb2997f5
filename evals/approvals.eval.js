// Counts what a user of the interactive client has to approve. `-p` cannot show it: there the turn never has to end.
import {readFileSync} from 'node:fs'
import {join} from 'node:path'
import {setTimeout as sleep} from 'node:timers/promises'
import {expect, test, vi} from 'vitest'
import {programs} from './install.js'
import {findings, planner, planPath, subagents} from './support/planner.js'
import {play} from './support/scripted.js'
import {stage, writeFiles} from './support/stage.js'

/** The host shows this, though the scripted model leaves it out. */
const lastWords = 'Stop says: Fable wrote the plan'
const typedLater = 'and keep the header row'

function skipOnboarding({home, cwd, env}) {
  const state = {
    hasCompletedOnboarding: true,
    theme: 'dark',
    customApiKeyResponses: {approved: [env.ANTHROPIC_API_KEY.slice(-20)], rejected: []},
    projects: {[cwd]: {hasTrustDialogAccepted: true}},
  }
  writeFiles(home, {'.claude.json': JSON.stringify(state)})
}

/** The dialog that asks for approval, which stands below the screen's last rule. */
function questionOn(screen) {
  return screen.includes('❯ 1. Yes') ? screen.slice(screen.lastIndexOf('────')) : undefined
}

/** Says yes to the question on the screen, and returns it once it has gone, so that it counts exactly once. */
async function approve(tmux) {
  const shown = async () => questionOn((await tmux('capture-pane', '-p')).stdout)
  // The client ignores keys while the dialog is new.
  await sleep(1000)
  const question = await shown()
  await tmux('send-keys', 'Enter')
  await vi.waitUntil(async () => (await shown()) !== question, {timeout: 20_000, interval: 100})
  return question
}

/** Runs the client on a tmux server of its own and says yes to each question. Returns the questions. */
async function askInTerminal({sandbox, folder}, prompt, url, isResearching) {
  const tmux = (...args) => sandbox.run('tmux', ['-S', join(sandbox.root, 'tmux'), ...args], {ANTHROPIC_BASE_URL: url})
  const client = [programs.claude, prompt, '--plugin-dir', folder, '--model', 'sonnet', '--permission-mode', 'manual']
  skipOnboarding(sandbox)
  const started = await tmux('new-session', '-d', '-P', '-F', '#{pane_pid}', '-x', '200', '-y', '150', ...client)
  expect(started).toMatchObject({status: 0, stdout: expect.stringMatching(/^[1-9]\d+\n$/)})
  const approvals = []
  let screen = ''
  let hasTyped = false
  try {
    for (const deadline = Date.now() + 90_000; Date.now() < deadline; await sleep(250)) {
      screen = (await tmux('capture-pane', '-p')).stdout
      if (questionOn(screen)) approvals.push(await approve(tmux))
      else if (screen.includes(lastWords)) return {approvals}
      else if (!hasTyped && isResearching()) {
        hasTyped = true
        await tmux('send-keys', '-l', typedLater)
        await tmux('send-keys', 'Enter')
      }
    }
    throw new Error(`The run did not end. The screen shows:\n${screen}`)
  } finally {
    // After a mere hang-up the client would go on writing to its home while that is being removed.
    if ((await tmux('has-session')).status === 0) process.kill(-Number(started.stdout), 'SIGKILL')
    await tmux('kill-server')
  }
}

/** The calls of the session's own model, apart from the work itself: two subagents and the saved plan. */
function plumbingIn(calls) {
  return calls.filter((tool) => tool && tool !== 'Agent' && tool !== 'Write')
}

/** Passes a part's replies on, and notes the tool of each. */
function noting(calls, part) {
  return function* (request) {
    const running = part(request)
    let step = running.next()
    for (; !step.done; step = running.next(yield step.value)) calls.push(step.value.tool)
    return step.value
  }
}

test.concurrent.for([
  {name: 'keeps its turn open', endsTurn: false, approvals: []},
  {name: 'ends its turn during the research', endsTurn: true, approvals: [expect.stringContaining('stepwise:ce-plan')]},
])('a plan by Fable with background subagents, when the agent $name', async (story, {expect, onTestFinished}) => {
  const staged = await stage('claude')
  onTestFinished(staged.sandbox.remove)
  const scenario = {
    skill: 'ce-plan',
    intent: 'yes',
    background: true,
    saves: true,
    forgetsNotice: true,
    endsTurn: story.endsTurn,
  }
  const [seen, calls] = [{}, []]
  const driver = {ask: (prompt, url) => askInTerminal(staged, prompt, url, () => calls.includes('Agent'))}
  const {approvals} = await play({driver}, '/stepwise:ce-plan use fable to plan CSV export', {
    main: noting(calls, planner(staged, scenario, seen)),
    subagent: subagents(scenario, seen),
  })
  expect(approvals).toEqual(story.approvals)
  expect(plumbingIn(calls).length).toBeLessThanOrEqual(5)
  expect(seen.brief).toContain('> use fable to plan CSV export\n')
  expect(seen.brief).toContain(`> ${typedLater}\n`)
  expect(seen.read).toContain(findings)
  expect(readFileSync(join(staged.sandbox.cwd, planPath), 'utf8')).toMatch(/^author: claude-fable-.*# The document/ms)
})
