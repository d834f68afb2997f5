import {spawn} from 'node:child_process'
import {createInterface} from 'node:readline'
import {startMock} from '../../dist/src/hosts-run/mock-model.js'
import {programs} from '../install.js'

/** What Claude Code sends on the turn after `prompt` and a /compact. It restores skills only within one process. */
export async function afterCompaction({sandbox, folder}, prompt) {
  const mock = await startMock(() => ({text: '<summary>Work has begun.</summary>'}))
  const flags = [
    '-p',
    '--plugin-dir',
    folder,
    '--input-format',
    'stream-json',
    '--output-format',
    'stream-json',
    '--verbose',
  ]
  const child = spawn(programs.claude, flags, {
    cwd: sandbox.cwd,
    env: {...sandbox.env, ANTHROPIC_BASE_URL: mock.url},
    timeout: 60_000,
  })
  const turns = [prompt, '/compact', 'Go on.']
  const next = () =>
    turns.length > 0
      ? child.stdin.write(`${JSON.stringify({type: 'user', message: {role: 'user', content: turns.shift()}})}\n`)
      : child.stdin.end()
  next()
  for await (const line of createInterface({input: child.stdout})) if (JSON.parse(line).type === 'result') next()
  mock.close()
  const sent = mock.requests.at(-1).strings.join('\n')
  if (!sent.includes('Work has begun.')) throw new Error('The session was not compacted.')
  return sent
}
