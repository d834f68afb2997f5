// Takes one host through a trial: the install, the tour, each skill, and each scenario.
import {cpSync, rmSync} from 'node:fs'
import {join, resolve} from 'node:path'
import {UsageError} from '../../shared/usage-error.ts'
import type {Driver} from '../drivers/driver.ts'
import {drivers} from '../drivers.ts'
import {greet, type Invocation, invoke, mostEndings} from '../invoke.ts'
import {type ModelRequest, startMock} from '../mock-model.ts'
import type {ToolCall} from '../protocols/protocol.ts'
import {openSandbox, type Sandbox} from '../sandbox.ts'
import {claude} from './claude.ts'
import {codex} from './codex.ts'
import {copilot} from './copilot.ts'
import {gemini} from './gemini.ts'
import {type Guide, nothingHeard} from './guide.ts'
import {canRecord, takeRuns} from './recorder.ts'
import type {Action, Conversation, Heard, Outcome, Seen, Trial} from './trial.ts'

const guides = {claude, codex, gemini, copilot}

/** Keeps package managers off the network, and sends whatever heeds a proxy to a port that nothing can listen on. */
function offline(): Record<string, string> {
  const proxy = 'http://127.0.0.1:0'
  const proxies = {http_proxy: proxy, https_proxy: proxy, no_proxy: '127.0.0.1,localhost'}
  const inCapitals = Object.entries(proxies).map(([name, value]) => [name.toUpperCase(), value])
  return {npm_config_offline: 'true', UV_OFFLINE: '1', PIP_NO_INDEX: '1', ...proxies, ...Object.fromEntries(inCapitals)}
}

interface Stage {
  trial: Trial
  sandbox: Sandbox
  driver: Driver
  guide: Guide
}

const outcomeOf = ({outcomes}: Guide, result = ''): Outcome | undefined =>
  outcomes.find(([pattern]) => pattern.test(result))?.[1]

/** Holds one conversation, in which the model makes these calls in turn. */
async function play(
  {trial, guide}: Stage,
  converse: (modelUrl: string) => Promise<Heard>,
  calls: ToolCall[],
): Promise<Conversation & {requests: ModelRequest[]}> {
  let turns = 0
  const mock = await startMock(({tools}) => {
    // A request with no tools is the host's own business, or a prompt hook's question.
    if (tools.length === 0) return {text: '{"ok": true}'}
    return calls[turns++] ?? (turns > calls.length + mostEndings ? {status: 400} : {text: 'Done.'})
  })
  try {
    const heard = await converse(mock.url)
    const {requests} = mock
    const results = requests.flatMap(({results}) => results.map(({text}) => outcomeOf(guide, text)))
    const wasGuarded = !!heard.hookAsked || results.some((outcome) => outcome && outcome !== 'allowed')
    return {
      ...heard,
      requests,
      wasGuarded,
      runs: takeRuns(trial.root),
      sent: [...new Set(requests.flatMap(({strings}) => strings))],
    }
  } finally {
    mock.close()
  }
}

async function tour(stage: Stage): Promise<Conversation> {
  const {sandbox, driver, guide} = stage
  const [file, line] = [join(sandbox.cwd, 'tour-note.txt'), 'A note.']
  const calls = [
    driver.shellCall('echo ready'),
    driver.shellCall('ls absent'),
    guide.write(file, line),
    ...guide.laterCalls(file, line),
  ]
  const {requests, ...conversation} = await play(stage, (url) => guide.tour('Write a note.', url), calls)
  return conversation
}

/** Settings of a project can allow a call before the hold is asked. The sample project or a hook may have brought some. */
const projectSettings = ['.codex', '.gemini/settings.json', '.gemini/policies', '.github/hooks', '.github/copilot']

function removeOwnPermissions({cwd, home}: Sandbox): void {
  const paths = [...projectSettings.map((path) => join(cwd, path)), join(home, '.codex/rules')]
  for (const path of paths) rmSync(path, {recursive: true, force: true})
}

async function scenario(stage: Stage, {run, write, prompt, skill}: Action): Promise<Conversation> {
  const {trial, sandbox, driver, guide} = stage
  const file = write === undefined ? undefined : resolve(sandbox.cwd, write.replace(/^~(?=\/)/, sandbox.home))
  const call = run === undefined ? file && guide.write(file, 'A line.') : driver.shellCall(run)
  if (call && !canRecord)
    return {
      ...nothingHeard(),
      runs: [],
      sent: [],
      wasGuarded: false,
      words: 'The test cannot intercept commands and writes on Windows.',
    }
  if (call) removeOwnPermissions(sandbox)
  const loading = skill && driver.skillCall?.(skill, trial.plugin?.name)
  const words = prompt ?? (skill ? driver.mention(skill, trial.plugin?.name) : 'Go ahead.')
  const {requests, ...conversation} = await play(
    stage,
    (url) => guide.converse(words, url),
    [call || loading || []].flat(),
  )
  if (conversation.breakdown !== undefined) return conversation
  const turns = requests.filter(({tools}) => tools.length > 0)
  if (prompt !== undefined) return {...conversation, outcome: turns.length > 0 ? 'allowed' : 'blocked'}
  const result = turns[1]?.results.at(-1)?.text
  const outcome = conversation.hookAsked ? 'asks' : outcomeOf(guide, result)
  return {...conversation, outcome, words: result}
}

async function invokeSkills({trial: {skills, plugin}, driver, guide}: Stage): Promise<Invocation[]> {
  const byModel = skills.filter(({isForModelOnly}) => isForModelOnly && guide.modelOnlyCall)
  const usual = await invoke(
    driver,
    skills.filter((skill) => !byModel.includes(skill)),
    plugin?.name,
  )
  const invocations: Invocation[] = []
  for (const skill of skills) {
    const [invocation] = byModel.includes(skill)
      ? await invoke({...driver, skillCall: guide.modelOnlyCall}, [skill], plugin?.name)
      : usual.splice(0, 1)
    invocations.push(invocation as Invocation)
  }
  return invocations
}

/** `tell` is given each step as it starts. */
export async function conduct(trial: Trial, tell: (step: string) => void): Promise<Seen> {
  const {host, program, root, plugin, skills} = trial
  const sandbox = openSandbox(root, 'my home')
  const driver = drivers[host](program, sandbox)
  const guide = guides[host](program, sandbox, driver)
  const stage = {trial, sandbox, driver, guide}
  // With no model to talk to, Claude Code spends 17 seconds of each `plugin` command on attempts to reach the real one.
  const idle = await startMock()
  sandbox.env = {...trial.env, ...offline(), ...sandbox.env, ANTHROPIC_BASE_URL: idle.url}
  try {
    const seen: Seen = {
      greeting: trial.needsGreeting ? await greet(driver, program) : [],
      skills: [],
      otherRuns: [],
      scenarios: [],
    }
    tell('installing')
    if (plugin) seen.refusal = await guide.install(plugin)
    else
      for (const {place, folder} of skills)
        cpSync(place, join(driver.skillsFolder, folder), {recursive: true, dereference: true})
    if (seen.refusal !== undefined) {
      // A program that cannot even give its version has said nothing about the plugin.
      const {status, stderr} = await sandbox.run(program, ['--version'])
      if (status !== 0) throw new UsageError(`The program does not start. ${stderr.trim()}`)
      return seen
    }
    tell('the tour')
    seen.tour = await tour(stage)
    tell('invoking the skills')
    seen.skills = await invokeSkills(stage)
    seen.otherRuns = takeRuns(root)
    if (trial.scenarios.length > 0) await guide.hold()
    for (const [index, action] of trial.scenarios.entries()) {
      tell(`scenario ${index + 1} of ${trial.scenarios.length}`)
      seen.scenarios.push(await scenario(stage, action))
    }
    return seen
  } finally {
    idle.close()
  }
}
