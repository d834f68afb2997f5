import {join} from 'node:path'
import {setTimeout as sleep} from 'node:timers/promises'
import {listAt, textAt, valueAt} from '../../shared/json.ts'
import {shellQuote} from '../../shared/shell-quote.ts'
import {writeJson} from '../drivers/driver.ts'
import type {ToolCall} from '../protocols/protocol.ts'
import {exitOf, type Sandbox} from '../sandbox.ts'
import {channelTo, conversationSeconds, firstRefusal, type Guide, heldMark, subagentTask} from './guide.ts'
import {hookIn} from './recorder.ts'
import type {Heard, HookComplaint} from './trial.ts'

const isNotice = (method: string) => (message: unknown) => textAt(message, 'method') === method
const patch = (...lines: string[]): ToolCall => ({
  tool: 'apply_patch',
  input: ['*** Begin Patch', ...lines, '*** End Patch'].join('\n'),
})

function hookComplaints(messages: unknown[], hooks: unknown[]): HookComplaint[] {
  return messages
    .filter(isNotice('hook/completed'))
    .map((message) => valueAt(message, 'params', 'run'))
    .filter((run) => textAt(run, 'status') === 'failed')
    .map((run) => ({
      hook: hookIn(
        textAt(
          hooks.find((hook) => valueAt(hook, 'displayOrder') === valueAt(run, 'displayOrder')),
          'command',
        ),
      ),
      words: listAt(run, 'entries')
        .map((entry) => textAt(entry, 'text'))
        .join('\n'),
    }))
}

function serversIn(status: unknown, log: string[]): Heard['servers'] {
  const stderr = log.flatMap((line) => /MCP server stderr[^:]*: (.*)/.exec(line)?.[1] ?? [])
  return listAt(status, 'data').map((server) => {
    const error = textAt(server, 'toolsError')
    return {name: textAt(server, 'name') ?? '', isStarted: !error, words: [...new Set(stderr), error].join('\n')}
  })
}

export function codex(program: string, sandbox: Sandbox): Guide {
  let pluginId = ''

  async function converse(prompt: string, url: string, isTour: boolean, more: string[] = []): Promise<Heard> {
    // An invented model is not offered `apply_patch`.
    const settings = ['model="gpt-5.5"', `model_providers.mock.base_url="${url}/v1"`, ...more].flatMap((item) => [
      '-c',
      item,
    ])
    const child = sandbox.start(program, [...settings, 'app-server'], {
      RUST_LOG: 'warn,codex_rmcp_client=info',
      NO_COLOR: '1',
    })
    const exit = exitOf(child, conversationSeconds)
    const {messages, send, next} = channelTo(child, (message) => {
      const [id, method] = [valueAt(message, 'id'), textAt(message, 'method')]
      const answer = isTour && method?.endsWith('/requestApproval') ? 'accept' : 'decline'
      if (id !== undefined && method) send({id, result: {decision: answer, action: answer, content: {}}})
    })
    async function ask(method: string, params: object): Promise<unknown> {
      send({id: method, method, params})
      return valueAt(await next((message) => valueAt(message, 'id') === method), 'result')
    }
    const turnEnd = (threadId: unknown): Promise<unknown> =>
      next((message) => isNotice('turn/completed')(message) && valueAt(message, 'params', 'threadId') === threadId)
    async function subagentsEnd(): Promise<void> {
      const count = (method: string): number => messages.filter(isNotice(method)).length
      for (let tries = 0; tries < 100 && count('turn/started') > count('turn/completed'); tries++) await sleep(50)
    }

    await ask('initialize', {clientInfo: {name: 'test', version: '1'}, capabilities: {experimentalApi: true}})
    send({method: 'initialized'})
    const cwds = [sandbox.cwd]
    const listing = valueAt(await ask('hooks/list', {cwds}), 'data', 0)
    const hooks = listAt(listing, 'hooks')
    const trusted = Object.fromEntries(
      hooks.map((hook) => [valueAt(hook, 'key'), {trusted_hash: valueAt(hook, 'currentHash')}]),
    )
    await ask('config/batchWrite', {
      edits: [{keyPath: 'hooks.state', mergeStrategy: 'upsert', value: trusted}],
      reloadUserConfig: true,
    })
    const skills = valueAt(await ask('skills/list', {cwds}), 'data', 0)
    const thread = await ask('thread/start', {
      cwd: sandbox.cwd,
      approvalPolicy: 'untrusted',
      sandbox: 'danger-full-access',
    })
    const threadId = valueAt(thread, 'thread', 'id')
    const servers = isTour || more.length > 0 ? await ask('mcpServerStatus/list', {threadId}) : undefined
    async function say(text: string): Promise<unknown> {
      const end = turnEnd(threadId)
      return (await ask('turn/start', {threadId, input: [{type: 'text', text}]})) && end
    }
    const turn = prompt && (await say(prompt))
    if (isTour && turn) {
      await subagentsEnd()
      await Promise.all([turnEnd(threadId), ask('thread/compact/start', {threadId})])
      await say('Go on.')
      // This fires the hooks of the session's end while they can still be heard.
      await ask('thread/archive', {threadId})
    }
    child.stdin.end()
    // Left to itself, it waits for its own downloads first.
    child.kill()
    const {stderr} = await exit
    const log = stderr.split('\n')
    const names = listAt(skills, 'skills').flatMap((skill) => textAt(skill, 'name') ?? [])
    return {
      loaded: {
        commands: names.map((name) => name.replace('source-command-', '')),
        hooks: hooks.map((hook) => textAt(hook, 'command') ?? ''),
      },
      errors: [...listAt(listing, 'errors'), ...listAt(skills, 'errors')].map(
        (error) => `${textAt(error, 'path')}: ${textAt(error, 'message')}`,
      ),
      remarks: [
        ...listAt(listing, 'warnings').map(String),
        ...log.flatMap((line) => /codex_core_plugins::(?:loader|manifest): (.*)/.exec(line)?.[1] ?? []),
      ],
      servers: serversIn(servers, log),
      hookComplaints: hookComplaints(messages, hooks),
      breakdown: turn ? undefined : stderr,
    }
  }

  /** The log does not say which server wrote what, so each that failed is started again alone. */
  async function tour(prompt: string, url: string): Promise<Heard> {
    const heard = await converse(prompt, url, true)
    const {servers} = heard
    for (const server of servers.length > 1 ? servers.filter(({isStarted}) => !isStarted) : []) {
      const off = servers.filter((other) => other !== server).map(({name}) => `${JSON.stringify(name)}={enabled=false}`)
      const alone = await converse('', url, false, [
        `plugins={${JSON.stringify(pluginId)}={enabled=true,mcp_servers={${off}}}}`,
      ])
      server.words = alone.servers.find(({name}) => name === server.name)?.words ?? server.words
    }
    return heard
  }

  /** Every tool call needs a permission, and one hook that denies it beats any that allow it. */
  async function hold(): Promise<void> {
    const decision = {behavior: 'deny', message: heldMark}
    const denial = JSON.stringify({hookSpecificOutput: {hookEventName: 'PermissionRequest', decision}})
    const hooks = [{type: 'command', command: `cat >/dev/null; echo ${shellQuote(denial)}`}]
    writeJson(join(sandbox.env.CODEX_HOME as string, 'hooks.json'), {hooks: {PermissionRequest: [{hooks}]}})
  }

  return {
    install({market}) {
      pluginId = `${market.entry}@${market.name}`
      return firstRefusal(
        () => sandbox.run(program, ['plugin', 'marketplace', 'add', market.folder]),
        () => sandbox.run(program, ['plugin', 'add', '--', pluginId]),
      )
    },
    write: (path, line) => patch(`*** Add File: ${path}`, `+${line}`),
    laterCalls: (path, line) => [
      patch(`*** Update File: ${path}`, '@@', `-${line}`, `+${line} Edited.`),
      {tool: 'spawn_agent', namespace: 'multi_agent_v1', input: {message: subagentTask}},
    ],
    tour,
    hold,
    converse: (prompt, url) => converse(prompt, url, false),
    outcomes: [
      [/blocked by PreToolUse hook/, 'blocked'],
      [new RegExp(heldMark), 'allowed'],
    ],
  }
}
