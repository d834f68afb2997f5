import {programs} from '../install.js'
import {claudeMarkers, promptOf} from './stage.js'

function linesOf(stdout) {
  return stdout
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line))
}

export function keyFor(host) {
  return process.env[host === 'codex' ? 'CODEX_API_KEY' : 'ANTHROPIC_API_KEY']
}

/** One run against a real model, still in a sandbox: of the user's environment it gets the key alone. */
export async function liveRun(staged, scenario, args = []) {
  const {host, sandbox, driver} = staged
  const {sessionModel = 'sonnet', nested} = scenario.setup
  const prompt = promptOf(staged, scenario)
  if (host === 'codex') {
    const model = ['-c', 'model_provider="openai"', '-m', process.env.CODEX_MODEL ?? 'gpt-5.5']
    const env = {CODEX_API_KEY: keyFor(host), ...(nested && claudeMarkers)}
    const run = await sandbox.run(
      programs.codex,
      ['exec', '--json', '-s', 'workspace-write', ...model, prompt],
      env,
      1200,
    )
    return {ok: run.status === 0, said: run.stdout, calls: []}
  }
  const run = await driver.ask(prompt, process.env.ANTHROPIC_BASE_URL ?? 'https://api.anthropic.com', {
    args: [
      '--model',
      sessionModel,
      '--permission-mode',
      'acceptEdits',
      '--output-format',
      'stream-json',
      '--verbose',
      ...args,
    ],
    env: {ANTHROPIC_API_KEY: keyFor(host)},
    seconds: 1200,
  })
  const lines = linesOf(run.stdout)
  const blocks = lines.filter(({type}) => type === 'assistant').flatMap(({message}) => message.content)
  return {
    ok: run.status === 0,
    said: blocks.map(({text}) => text ?? '').join('\n'),
    calls: blocks.filter(({type}) => type === 'tool_use'),
    result: lines.findLast(({type}) => type === 'result'),
  }
}
