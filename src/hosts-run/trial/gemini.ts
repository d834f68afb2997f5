import {existsSync, mkdirSync, readFileSync, rmSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {listAt, parseJson, textAt, valueAt} from '../../shared/json.ts'
import type {Driver} from '../drivers/driver.ts'
import type {Sandbox} from '../sandbox.ts'
import {conversationSeconds, firstRefusal, type Guide, heldMark, nothingHeard, subagentTask} from './guide.ts'
import {askMark, hookIn} from './recorder.ts'
import type {Heard, HookComplaint} from './trial.ts'

/** The log is indented JSON objects, end to end. */
function hookComplaints(telemetry: string): HookComplaint[] {
  return telemetry
    .split(/(?<=^\})\n/m)
    .map((text) => valueAt(parseJson(text), 'attributes'))
    .filter((event) => textAt(event, 'event.name')?.includes('hook_call'))
    .filter((call) => valueAt(call, 'success') === false && valueAt(call, 'exit_code') !== 2)
    .map((call) => ({
      hook: hookIn(textAt(call, 'hook_name')),
      words: textAt(call, 'error') ?? textAt(call, 'stderr') ?? '',
    }))
}

export function gemini(program: string, sandbox: Sandbox, driver: Driver): Guide {
  const outfile = join(sandbox.root, 'telemetry.log')
  const env = {GEMINI_TELEMETRY_ENABLED: 'true', GEMINI_TELEMETRY_TARGET: 'local', GEMINI_TELEMETRY_OUTFILE: outfile}

  async function converse(prompt: string, url: string, args: string[] = []): Promise<Heard> {
    rmSync(outfile, {force: true})
    const {status, stdout, stderr} = await driver.ask(prompt, url, {args, env, seconds: conversationSeconds})
    return {
      ...nothingHeard(),
      errors: stderr.match(/\[(?:ExtensionManager|FileCommandLoader|ImportProcessor)\].*(?:(?<=:)\s*\n.*\n.*)?/g) ?? [],
      remarks: `${stderr}\n${stdout}`.split(/\n(?=\[|Invalid |MCP )/),
      hookComplaints: hookComplaints(existsSync(outfile) ? readFileSync(outfile, 'utf8') : ''),
      breakdown: status !== 0 && !stdout ? stderr : undefined,
    }
  }

  async function tour(prompt: string, url: string): Promise<Heard> {
    // Only a prompt that starts with a slash makes it load the commands.
    const [heard, {stdout, stderr}] = await Promise.all([
      converse(`/tour ${prompt}`, url, ['--debug']),
      sandbox.run(program, ['extensions', 'list', '-o', 'json']),
    ])
    const [extension] = listAt(parseJson(/^\[\n.*^\]$/ms.exec(stdout + stderr)?.[0] ?? ''))
    const names = Object.keys(Object(valueAt(extension, 'mcpServers')))
    const listing = names.length > 0 ? await sandbox.run(program, ['mcp', 'list']) : undefined
    const lines = `${listing?.stdout}\n${listing?.stderr}`.split('\n')
    return {
      ...heard,
      loaded: {agents: listAt(extension, 'agents').flatMap((agent) => textAt(agent, 'name') ?? [])},
      servers: names.map((name) => {
        const mark = `[DEBUG] [MCP STDERR (${name})]:`
        const stderr = heard.remarks.filter((text) => text.startsWith(mark)).map((text) => text.slice(mark.length))
        const error = heard.remarks.find((text) => text.includes(`MCP server '${name}'`))?.split('\n')[0]
        const listed = lines.find((line) => line.includes(` ${name} (from `))
        // The list waits only five seconds for a server. A conversation waits longer, and tells of one that failed.
        const isStarted = !!listed && (listed.endsWith('- Connected') || (!error && heard.breakdown === undefined))
        return {name, isStarted, words: [...stderr, error].join('\n')}
      }),
    }
  }

  /** Hooks run before these rules, and cannot overrule them. */
  async function hold(): Promise<void> {
    const rule = (tool: string): string =>
      `[[rule]]\ntoolName = "${tool}"\nargsPattern = "."\ndecision = "deny"\npriority = 999\ndenyMessage = "${heldMark}"\n`
    const folder = join(sandbox.home, '.gemini/policies')
    mkdirSync(folder, {recursive: true})
    writeFileSync(join(folder, 'hold.toml'), ['run_shell_command', 'write_file'].map(rule).join('\n'))
  }

  return {
    install: ({folder}) =>
      firstRefusal(() => sandbox.run(program, ['extensions', 'install', folder, '--consent', '--skip-settings'])),
    write: (path, line) => ({tool: 'write_file', input: {file_path: path, content: `${line}\n`}}),
    laterCalls: (path, line) => [
      {tool: 'read_file', input: {file_path: path}},
      {
        tool: 'replace',
        input: {file_path: path, instruction: 'Add a word.', old_string: line, new_string: `${line} Edited.`},
      },
      {tool: 'invoke_agent', input: {agent_name: 'generalist', prompt: subagentTask}},
    ],
    tour,
    hold,
    converse,
    outcomes: [
      [new RegExp(askMark), 'asks'],
      [/Tool execution blocked:/, 'blocked'],
      [new RegExp(heldMark), 'allowed'],
    ],
  }
}
