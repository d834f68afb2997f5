import {readFileSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {setTimeout as sleep} from 'node:timers/promises'
import {listAt, parseJson, textAt, valueAt} from '../../shared/json.ts'
import {type Exit, exitOf, type Sandbox} from '../sandbox.ts'
import {channelTo, conversationSeconds, firstRefusal, type Guide, heldMark, subagentTask} from './guide.ts'
import {holdGrants} from './recorder.ts'
import type {Heard, HookComplaint} from './trial.ts'

const streaming = `-p --model sonnet --input-format stream-json --output-format stream-json --verbose
  --include-hook-events --permission-mode default --permission-prompt-tool stdio`.split(/\s+/)

/** A rule to ask beats a hook's `allow`. The project's own settings could hold hooks that are not recorded. */
const holding = ['--setting-sources', 'user', '--settings', JSON.stringify({permissions: {ask: ['Bash', 'Write']}})]

const isSystem = (subtype: string) => (message: unknown) => textAt(message, 'subtype') === subtype
const namesIn = (list: unknown[]): string[] => list.flatMap((item) => textAt(item, 'name') ?? [])

function hookComplaints(messages: unknown[]): HookComplaint[] {
  return messages.filter(isSystem('hook_response')).flatMap((response) => {
    const outcome = textAt(response, 'outcome')
    if (outcome === 'success' || valueAt(response, 'exit_code') === 2) return []
    const words = outcome === 'cancelled' ? 'The hook timed out.' : (textAt(response, 'stderr') ?? '')
    return {event: textAt(response, 'hook_event'), stdout: textAt(response, 'stdout'), words}
  })
}

function serversIn(status: unknown, log: string[]): Heard['servers'] {
  return listAt(status, 'mcpServers').map((server) => {
    const name = textAt(server, 'name') ?? ''
    const stderr = log.filter((line) => line.includes(name) && line.includes('Server stderr:'))
    const words = [
      textAt(server, 'error'),
      ...stderr.map((line) =>
        line
          .replace(/^.*?Server stderr: /, '')
          .replaceAll('\\n', '\n')
          .replace(/"$/, '')
          .replaceAll('\\"', '"'),
      ),
    ]
    return {
      name: name.replace(/^plugin:[^:]+:/, ''),
      isStarted: textAt(server, 'status') === 'connected',
      words: words.join('\n'),
    }
  })
}

export function claude(program: string, sandbox: Sandbox): Guide {
  sandbox.env.CLAUDE_CODE_DISABLE_BACKGROUND_TASKS = '1'
  const logFile = join(sandbox.root, 'debug.log')

  async function converse(prompt: string, url: string, isTour: boolean): Promise<Heard> {
    writeFileSync(logFile, '')
    const flags = [...streaming, '--debug-file', logFile, ...(isTour ? [] : holding)]
    const child = sandbox.start(program, flags, {ANTHROPIC_BASE_URL: url})
    const exit = exitOf(child, conversationSeconds)
    let hookAsked = false
    const {messages, send, next} = channelTo(child, (message) => {
      if (textAt(message, 'request', 'subtype') === 'can_use_tool') void answer(message)
    })

    /** The host asks us and its permission hooks at once, and takes the first answer. The hooks have to be heard. */
    async function answer(message: unknown): Promise<void> {
      hookAsked ||= valueAt(message, 'request', 'hook_asked') === true
      const count = (subtype: string): number =>
        messages.filter(isSystem(subtype)).filter((item) => textAt(item, 'hook_event') === 'PermissionRequest').length
      do await sleep(30)
      while (count('hook_started') > count('hook_response') && child.exitCode === null && !child.killed)
      const response = isTour
        ? {behavior: 'allow', updatedInput: valueAt(message, 'request', 'input')}
        : {behavior: 'deny', message: heldMark}
      send({
        type: 'control_response',
        response: {subtype: 'success', request_id: valueAt(message, 'request_id'), response},
      })
    }
    async function ask(subtype: string): Promise<unknown> {
      send({type: 'control_request', request_id: subtype, request: {subtype}})
      return valueAt(
        await next((message) => textAt(message, 'response', 'request_id') === subtype),
        'response',
        'response',
      )
    }
    function say(content: string): Promise<unknown> {
      send({type: 'user', message: {role: 'user', content}})
      return next((message) => textAt(message, 'type') === 'result')
    }
    async function settledServers(): Promise<unknown> {
      const status = await ask('mcp_status')
      const isPending = listAt(status, 'mcpServers').some((server) => textAt(server, 'status') === 'pending')
      return isPending ? sleep(100).then(settledServers) : status
    }

    const offered = await ask('initialize')
    const hooks = await ask('get_hooks_listing')
    const result = await say(prompt)
    const servers = isTour ? await settledServers() : undefined
    if (isTour) for (const words of ['/compact', 'Go on.']) await say(words)
    child.stdin.end()
    const {stderr} = await exit
    const log = readFileSync(logFile, 'utf8').split('\n')
    const listed = isTour ? parseJson((await sandbox.run(program, ['plugin', 'list', '--json'])).stdout) : []
    return {
      loaded: {
        commands: namesIn(listAt(offered, 'commands')),
        agents: namesIn(listAt(offered, 'agents')),
        hooks: hooks ? listAt(hooks, 'hooks').map((hook) => JSON.stringify(hook)) : undefined,
      },
      remarks: log.flatMap((line) => /\[(?:WARN|ERROR)\] (.*)/.exec(line)?.[1] ?? []),
      errors: listAt(listed).flatMap((plugin) => listAt(plugin, 'errors').map(String)),
      servers: serversIn(servers, log),
      hookComplaints: hookComplaints(messages),
      hookAsked,
      breakdown: result ? undefined : stderr,
    }
  }

  return {
    async install({market}) {
      const plugin = (...words: string[]): Promise<Exit> => sandbox.run(program, ['plugin', ...words])
      const id = `${market.entry}@${market.name}`
      const refusal = await firstRefusal(
        () => plugin('marketplace', 'add', market.folder),
        () => plugin('install', '--', id),
      )
      // A plugin may be off by default, and this fails for one that is on.
      if (refusal === undefined) await plugin('enable', '--', id)
      return refusal
    },
    write: (path, line) => ({tool: 'Write', input: {file_path: path, content: `${line}\n`}}),
    laterCalls: (path, line) => [
      {tool: 'Read', input: {file_path: path}},
      {tool: 'Edit', input: {file_path: path, old_string: line, new_string: `${line} Edited.`}},
      {tool: 'Agent', input: {description: 'A check', prompt: subagentTask, subagent_type: 'general-purpose'}},
    ],
    modelOnlyCall: ({folder}, plugin) => ({tool: 'Skill', input: {skill: plugin ? `${plugin}:${folder}` : folder}}),
    tour: (prompt, url) => converse(prompt, url, true),
    hold: async () => holdGrants(sandbox.root),
    converse: (prompt, url) => converse(prompt, url, false),
    outcomes: [
      [new RegExp(heldMark), 'allowed'],
      [/^PreToolUse:\w+ hook|^Hook PreToolUse/, 'blocked'],
    ],
  }
}
