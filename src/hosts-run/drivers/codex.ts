import {cpSync, mkdirSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {hosts} from '../../hosts/hosts.ts'
import type {Sandbox} from '../sandbox.ts'
import {type Driver, firstMatch, madeUpKey, mustRun, writeJson} from './driver.ts'

export function codex(program: string, sandbox: Sandbox): Driver {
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
    takesPlugin: () => true,
    async addPlugin(folder, name) {
      const market = `market${++markets}`
      const root = join(sandbox.root, market)
      const plugins = [{name, source: {source: 'local', path: './plugin'}}]
      writeJson(join(root, hosts.codex.marketplace?.file as string), {name: market, plugins})
      cpSync(folder, join(root, 'plugin'), {recursive: true, verbatimSymlinks: true})
      await mustRun(sandbox, program, ['plugin', 'marketplace', 'add', root])
      await mustRun(sandbox, program, ['plugin', 'add', '--', `${name}@${market}`])
    },
    skillsFolder: join(sandbox.cwd, '.agents/skills'),
    mention: ({name}, plugin) => `$${plugin ? `${plugin}:` : ''}${name}`,
    shellCall: (cmd) => ({tool: 'exec_command', input: {cmd}}),
    injected: ({strings}) => firstMatch(strings, /^<skill>.*?<\/path>\n(.*)\n<\/skill>$/s),
    injectedFrom: ({strings}) => firstMatch(strings, /^<skill>.*?<path>(.*?)\/SKILL\.md<\/path>/s),
    hookFlags: ['--dangerously-bypass-hook-trust'],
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
