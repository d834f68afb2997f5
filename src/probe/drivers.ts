import {cpSync, mkdirSync, writeFileSync} from 'node:fs'
import {dirname, join} from 'node:path'
import {hosts} from '../hosts/hosts.ts'
import type {ModelRequest} from './mock-model.ts'
import type {Exit, Sandbox} from './sandbox.ts'

/** One real host in one sandbox. */
interface Driver {
  /** Installs a copy of the plugin that lies at `folder`. */
  addPlugin(folder: string, name: string): Promise<void>
  /** Where the host looks for a project's own skills. */
  skillsFolder: string
  /** The prompt that invokes a skill. */
  mention(skill: {folder: string; name: string}, plugin?: string): string
  /** The skill's text as the model got it. */
  injected(request: ModelRequest): string | undefined
  ask(
    prompt: string,
    modelUrl: string,
    options?: {args?: string[]; env?: Record<string, string>; seconds?: number},
  ): Promise<Exit>
}

const madeUpKey = 'made-up-api-key'

function claude(program: string, sandbox: Sandbox): Driver {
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
    async addPlugin(folder) {
      plugins.push('--plugin-dir', folder)
    },
    skillsFolder: join(sandbox.cwd, '.claude/skills'),
    mention: ({folder}, plugin) => `/${plugin ? `${plugin}:` : ''}${folder}`,
    injected: ({strings}) =>
      strings
        .map((text) => /^Base directory for this skill: [^\n]*\n+(.*)/s.exec(text)?.[1])
        .find((text) => text !== undefined),
    ask: (prompt, url, {args = [], env, seconds} = {}) =>
      sandbox.run(
        program,
        ['-p', prompt, ...plugins, '--model', 'sonnet', '--output-format', 'json', ...args],
        {ANTHROPIC_BASE_URL: url, ...env},
        seconds,
      ),
  }
}

function codex(program: string, sandbox: Sandbox): Driver {
  const home = join(sandbox.home, '.codex')
  Object.assign(sandbox.env, {CODEX_HOME: home, MOCK_API_KEY: madeUpKey})
  mkdirSync(home, {recursive: true})
  const settings = [
    'model = "mock-model"',
    'model_provider = "mock"',
    'approval_policy = "never"',
    'check_for_update_on_startup = false',
    'analytics.enabled = false',
    'feedback.enabled = false',
    '[model_providers.mock]',
    'name = "mock"',
    'env_key = "MOCK_API_KEY"',
    'wire_api = "responses"',
    'request_max_retries = 0',
    'stream_max_retries = 0',
  ]
  writeFileSync(join(home, 'config.toml'), `${settings.join('\n')}\n`)
  let markets = 0
  return {
    async addPlugin(folder, name) {
      const market = `market${++markets}`
      const listing = join(sandbox.root, market, hosts.codex.marketplace as string)
      mkdirSync(dirname(listing), {recursive: true})
      cpSync(folder, join(sandbox.root, market, 'plugin'), {recursive: true, verbatimSymlinks: true})
      writeFileSync(
        listing,
        JSON.stringify({name: market, plugins: [{name, source: {source: 'local', path: './plugin'}}]}),
      )
      for (const words of [
        ['marketplace', 'add', join(sandbox.root, market)],
        ['add', '--', `${name}@${market}`],
      ]) {
        const {status, stderr} = await sandbox.run(program, ['plugin', ...words])
        if (status !== 0) throw new Error(stderr.trim().split('\n').at(-1))
      }
    },
    skillsFolder: join(sandbox.cwd, '.agents/skills'),
    mention: ({name}, plugin) => `$${plugin ? `${plugin}:` : ''}${name}`,
    injected: ({strings}) =>
      strings
        .map((text) => /^<skill>.*?<\/path>\n(.*)\n<\/skill>$/s.exec(text)?.[1])
        .find((text) => text !== undefined),
    ask: (prompt, url, {args = [], env, seconds} = {}) =>
      sandbox.run(
        program,
        [
          'exec',
          '--skip-git-repo-check',
          '--json',
          '-c',
          `model_providers.mock.base_url="${url}/v1"`,
          ...args,
          '--',
          prompt,
        ],
        env,
        seconds,
      ),
  }
}

export const drivers = {claude, codex}
export type DrivenHost = keyof typeof drivers
