import {existsSync, readdirSync, readFileSync, rmSync} from 'node:fs'
import {join} from 'node:path'
import {hosts} from '../../hosts/hosts.ts'
import {listAt, textAt, valueAt} from '../../shared/json.ts'
import {shellQuote} from '../../shared/shell-quote.ts'
import {type Driver, writeJson} from '../drivers/driver.ts'
import type {Sandbox} from '../sandbox.ts'
import {conversationSeconds, firstRefusal, type Guide, heldMark, jsonLines, subagentTask} from './guide.ts'
import type {Heard, HookComplaint, Published} from './trial.ts'

const dataOf = (events: unknown[], type: string): unknown[] =>
  events.filter((event) => textAt(event, 'type') === type).map((event) => valueAt(event, 'data'))

export function copilot(program: string, sandbox: Sandbox, driver: Driver): Guide {
  const sessions = join(sandbox.home, '.copilot/session-state')

  function hookComplaints(): HookComplaint[] {
    const files = (existsSync(sessions) ? readdirSync(sessions) : []).map((name) =>
      join(sessions, name, 'events.jsonl'),
    )
    const events = files.filter(existsSync).flatMap((file) => jsonLines(readFileSync(file, 'utf8')))
    return dataOf(events, 'hook.end')
      .filter((end) => valueAt(end, 'success') === false)
      .map((end) => ({event: textAt(end, 'hookType'), words: textAt(end, 'error', 'message') ?? ''}))
  }

  async function converse(prompt: string, url: string): Promise<Heard> {
    rmSync(sessions, {recursive: true, force: true})
    const {status, stdout, stderr} = await driver.ask(prompt, url, {seconds: conversationSeconds})
    const events = jsonLines(stdout)
    return {
      loaded: {
        commands: listAt(dataOf(events, 'session.skills_loaded').at(-1), 'skills').flatMap(
          (skill) => textAt(skill, 'name') ?? [],
        ),
      },
      errors: [],
      remarks: dataOf(events, 'session.warning').flatMap((warning) => textAt(warning, 'message') ?? []),
      servers: listAt(dataOf(events, 'session.mcp_servers_loaded').at(-1), 'servers').map((server) => ({
        name: textAt(server, 'name') ?? '',
        isStarted: textAt(server, 'status') === 'connected',
        words: textAt(server, 'error') ?? '',
      })),
      hookComplaints: hookComplaints(),
      breakdown: status !== 0 && events.length === 0 ? stderr : undefined,
    }
  }

  function install({market}: Pick<Published, 'market'>): Promise<string | undefined> {
    return firstRefusal(
      () => sandbox.run(program, ['plugin', 'marketplace', 'add', market.folder]),
      () => sandbox.run(program, ['plugin', 'install', '--', `${market.entry}@${market.name}`]),
    )
  }

  /** A denial from a plugin that comes last holds every call, and lets the answer of an earlier one show. */
  async function hold(): Promise<void> {
    const [name, folder] = ['zzz-hold', join(sandbox.root, 'hold')]
    const denial = JSON.stringify({permissionDecision: 'deny', permissionDecisionReason: heldMark})
    const preToolUse = [{type: 'command', matcher: 'bash|create', bash: `cat >/dev/null; echo ${shellQuote(denial)}`}]
    writeJson(join(folder, hosts.copilot.marketplace?.file as string), {
      name,
      owner: {name},
      plugins: [{name, source: './hold'}],
    })
    writeJson(join(folder, 'hold/plugin.json'), {name})
    writeJson(join(folder, 'hold/hooks.json'), {version: 1, hooks: {preToolUse}})
    const refusal = await install({market: {name, folder, entry: name}})
    if (refusal) throw new Error(`The scenarios cannot be held: ${refusal}`)
  }

  return {
    install,
    write: (path, line) => ({tool: 'create', input: {path, file_text: `${line}\n`}}),
    laterCalls: (path, line) => [
      {tool: 'view', input: {path}},
      {tool: 'edit', input: {path, old_str: line, new_str: `${line} Edited.`}},
      {
        tool: 'task',
        input: {name: 'check', description: 'A check', prompt: subagentTask, agent_type: 'general-purpose'},
      },
    ],
    tour: converse,
    hold,
    converse,
    outcomes: [
      [/unable to ask user/i, 'asks'],
      [new RegExp(heldMark), 'allowed'],
      [/Denied by preToolUse hook/, 'blocked'],
    ],
  }
}
