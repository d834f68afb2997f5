import {delimiter, join} from 'node:path'
import {inLastResult, madeUpKey, mustRun, writeJson} from '../../dist/src/hosts-run/drivers/driver.js'
import {newerNode} from '../install.js'

// Qwen Code and pi, as src/hosts-run/drivers/driver.ts describes a driver. Both need Node 22 or later.

function qwen(program, sandbox) {
  Object.assign(sandbox.env, {
    PATH: newerNode + delimiter + sandbox.env.PATH,
    OPENAI_API_KEY: madeUpKey,
    OPENAI_MODEL: 'mock-model',
  })
  writeJson(join(sandbox.home, '.qwen/settings.json'), {
    security: {auth: {selectedType: 'openai'}},
    privacy: {usageStatisticsEnabled: false},
    telemetry: {enabled: false},
    general: {enableAutoUpdate: false},
    memory: {enableManagedAutoMemory: false, enableManagedAutoDream: false},
  })
  return {
    takesPlugin: () => true,
    addPlugin: (folder, name) => mustRun(sandbox, program, ['extensions', 'install', `${folder}:${name}`, '--consent']),
    skillsFolder: join(sandbox.cwd, '.qwen/skills'),
    mention: ({name}) => `Use the skill ${name}.`,
    skillCall: ({name}, plugin) => ({tool: 'skill', input: {skill: plugin ? `${plugin}:${name}` : name}}),
    shellCall: (command) => ({tool: 'run_shell_command', input: {command}}),
    injected: (request) => inLastResult(request, /^Base directory for this skill: .*?\n\n(.*)/s),
    injectedFrom: (request) => inLastResult(request, /^Base directory for this skill: (.*)/),
    ask: (prompt, url, {args = [], env, seconds} = {}) =>
      sandbox.run(
        program,
        ['--approval-mode', 'yolo', '-o', 'json', ...args, '-p', prompt],
        {OPENAI_BASE_URL: `${url}/v1`, ...env},
        seconds,
      ),
  }
}

/** pi has no skill tool: the model reads the file that the listing names. */
function pi(program, sandbox) {
  Object.assign(sandbox.env, {
    PATH: newerNode + delimiter + sandbox.env.PATH,
    PI_OFFLINE: '1',
    PI_TELEMETRY: '0',
    PI_SKIP_VERSION_CHECK: '1',
  })
  const skillsFolder = join(sandbox.cwd, '.pi/skills')
  const plugins = new Map()
  const fileRead = ({strings}) => strings.map((text) => /^{"path":"(.*)\/SKILL\.md"}$/.exec(text)).findLast(Boolean)
  return {
    takesPlugin: () => true,
    async addPlugin(folder, name) {
      await mustRun(sandbox, program, ['install', folder])
      plugins.set(name, join(folder, 'skills'))
    },
    skillsFolder,
    mention: ({name}) => `Use the skill ${name}.`,
    skillCall: ({folder}, plugin) => ({
      tool: 'read',
      input: {path: join(plugins.get(plugin) ?? skillsFolder, folder, 'SKILL.md')},
    }),
    shellCall: (command) => ({tool: 'bash', input: {command}}),
    injected: (request) => inLastResult(request, /^(---\n.*)/s),
    // A file that the listing does not name was read, but is no skill to pi.
    injectedFrom(request) {
      const folder = fileRead(request)?.[1]
      return request.strings.some((text) => text.includes(`<location>${folder}/SKILL.md`)) ? folder : undefined
    },
    ask(prompt, url, {args = [], env, seconds} = {}) {
      const mock = {baseUrl: `${url}/v1`, api: 'openai-completions', apiKey: madeUpKey, models: [{id: 'mock-model'}]}
      writeJson(join(sandbox.home, '.pi/agent/models.json'), {providers: {mock}})
      return sandbox.run(
        program,
        ['--approve', '--provider', 'mock', '--model', 'mock-model', ...args, '-p', prompt],
        env,
        seconds,
      )
    },
  }
}

export const moreDrivers = {qwen, pi}
