import {join} from 'node:path'
import type {Sandbox} from '../sandbox.ts'
import {type Driver, firstMatch, madeUpKey} from './driver.ts'

export function claude(program: string, sandbox: Sandbox): Driver {
  const plugins: string[] = []
  Object.assign(sandbox.env, {
    ANTHROPIC_API_KEY: madeUpKey,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_TELEMETRY: '1',
    DISABLE_AUTOUPDATER: '1',
    DISABLE_ERROR_REPORTING: '1',
    CLAUDE_CODE_MAX_RETRIES: '1',
  })
  return {
    takesPlugin: () => true,
    async addPlugin(folder) {
      plugins.push('--plugin-dir', folder)
    },
    skillsFolder: join(sandbox.cwd, '.claude/skills'),
    mention: ({folder}, plugin) => `/${plugin ? `${plugin}:` : ''}${folder}`,
    shellCall: (command) => ({tool: 'Bash', input: {command}}),
    injected: ({strings}) => firstMatch(strings, /^Base directory for this skill: [^\n]*\n+(.*)/s),
    injectedFrom: ({strings}) => firstMatch(strings, /^Base directory for this skill: (.*)/),
    ask: (prompt, url, {args = [], env, seconds} = {}) =>
      sandbox.run(
        program,
        ['-p', prompt, ...plugins, '--model', 'sonnet', '--output-format', 'json', ...args],
        {ANTHROPIC_BASE_URL: url, ...env},
        seconds,
      ),
  }
}
