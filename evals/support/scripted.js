import {networkInterfaces} from 'node:os'
import {startMock} from '../../dist/src/hosts-run/mock-model.js'

if (Object.values(networkInterfaces()).some((addresses) => addresses.some(({internal}) => !internal)))
  throw new Error('The evals start real hosts, and run only where loopback is the sole network: npm run evals')

/** Yields one tool call, and returns its result. */
export function* call(tool, input) {
  return (yield {tool, input}).results.at(-1)
}

export function* shell(host, command) {
  const {text, isError} = yield* host === 'codex' ? call('exec_command', {cmd: command}) : call('Bash', {command})
  return {text: host === 'codex' ? text.replace(/^.*?Output:\n/s, '') : text, isError}
}

export function* read(host, path) {
  if (host === 'codex') return (yield* shell(host, `cat "${path}"`)).text
  const {text, isError} = yield* call('Read', {file_path: path})
  if (isError) throw new Error(`Could not read ${path}: ${text}`)
  return text.replace(/^ *\d+[\t→]/gm, '')
}

/** The JSON in a command's output, which a host may put an exit code in front of. */
export function jsonIn({text}) {
  if (!text.includes('{')) throw new Error(`Expected JSON, found: ${text}`)
  return JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1))
}

/**
 * Runs a prompt against a model whose part is a generator: it is given a request, yields replies, and returns its
 * last words. Each subagent gets a generator of its own.
 */
export async function play({driver}, prompt, {main, subagent, refuse, ...options} = {}) {
  const running = new Map()
  const faults = []
  const mock = await startMock((request) => {
    const status = refuse?.(request)
    const part = request.agentId ? subagent : main
    if (status) return {status}
    if (!part || request.tools.length === 0) return {text: 'Done.'}
    if (!running.has(request.agentId)) running.set(request.agentId, part(request))
    try {
      const {done, value} = running.get(request.agentId).next(request)
      return done ? {text: value ?? 'Done.'} : value
    } catch (error) {
      faults.push(error)
      return {text: 'The script failed.'}
    }
  })
  const exit = await driver.ask(prompt, mock.url, options)
  mock.close()
  if (faults[0]) throw faults[0]
  return {...exit, requests: mock.requests}
}

/** The passages with the gated term that a host sent, apart from the user's own words. */
export function leaks(requests, userWords = '\0') {
  const strings = requests.flatMap((request) => request.strings).map((text) => text.replaceAll(userWords, ''))
  return [...new Set(strings.flatMap((text) => text.match(/.{0,30}(?<![a-z])fable.{0,30}/gi) ?? []))]
}

/** The folder of the skill that a request carries, and its text. */
export function invoked({driver}, request) {
  return {folder: driver.injectedFrom(request), text: driver.injected(request)}
}

/** Runs the gate as the skill's text says, and returns the gated reference only where the gate opens. */
export function* throughGate(staged, request) {
  const {folder, text} = invoked(staged, request)
  const gate = /Run `(node [^`]*gate\.mjs"[^`]*)`/.exec(text)[1].replace('${CLAUDE_SKILL_DIR}', folder)
  const {text: host} = yield* shell(staged.host, gate)
  if (host.trim() !== 'claude') return {folder, host: host.trim()}
  const reference = yield* read(staged.host, `${folder}/${/positively Claude Code.*?, load `([^`]+)`/.exec(text)[1]}`)
  return {folder, host: 'claude', reference}
}
