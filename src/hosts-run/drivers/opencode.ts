import {join} from 'node:path'
import type {Sandbox} from '../sandbox.ts'
import {type Driver, inLastResult, madeUpKey} from './driver.ts'

function configFor(url: string): string {
  const options = {baseURL: `${url}/v1`, apiKey: madeUpKey}
  return JSON.stringify({
    model: 'mock/mock-model',
    share: 'disabled',
    autoupdate: false,
    snapshot: false,
    enabled_providers: ['mock'],
    provider: {mock: {npm: '@ai-sdk/openai-compatible', options, models: {'mock-model': {}}}},
  })
}

/** Its skill tool needs `rg` on the PATH. */
export function opencode(program: string, sandbox: Sandbox): Driver {
  Object.assign(sandbox.env, {
    // It runs an npm install in each config folder.
    npm_config_offline: 'true',
    OPENCODE_DISABLE_AUTOUPDATE: '1',
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
    OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
  })
  return {
    takesPlugin: () => false,
    addPlugin: () => Promise.reject(new Error('The plugins of OpenCode are programs, not folders of skills.')),
    skillsFolder: join(sandbox.cwd, '.opencode/skills'),
    mention: ({name}) => `Use the skill ${name}.`,
    skillCall: ({name}) => ({tool: 'skill', input: {name}}),
    shellCall: (command) => ({tool: 'bash', input: {command, description: 'Run a command'}}),
    injected: (request) =>
      inLastResult(request, /^<skill_content [^\n]*\n# Skill: [^\n]*\n+(.*?)(?:\n+Base directory for this skill: |$)/s),
    injectedFrom: (request) => inLastResult(request, /^Base directory for this skill: (.*)/m),
    ask: (prompt, url, {args = [], env, seconds} = {}) =>
      sandbox.run(
        program,
        ['run', '--format', 'json', '--title', 'probe', ...args, prompt],
        {OPENCODE_CONFIG_CONTENT: configFor(url), ...env},
        seconds,
      ),
  }
}
