import {existsSync} from 'node:fs'
import {join} from 'node:path'
import type {Sandbox} from '../sandbox.ts'
import {type Driver, inLastResult, madeUpKey, mustRun, writeJson} from './driver.ts'

export function gemini(program: string, sandbox: Sandbox): Driver {
  Object.assign(sandbox.env, {
    GEMINI_API_KEY: madeUpKey,
    GEMINI_CLI_TRUST_WORKSPACE: 'true',
    GEMINI_CLI_NO_RELAUNCH: 'true',
  })
  writeJson(join(sandbox.home, '.gemini/settings.json'), {
    security: {auth: {selectedType: 'gemini-api-key'}},
    privacy: {usageStatisticsEnabled: false},
    telemetry: {enabled: false},
    general: {enableAutoUpdate: false, enableAutoUpdateNotification: false},
  })
  return {
    takesPlugin: (folder) => existsSync(join(folder, 'gemini-extension.json')),
    addPlugin: (folder) => mustRun(sandbox, program, ['extensions', 'install', folder, '--consent']),
    skillsFolder: join(sandbox.cwd, '.gemini/skills'),
    mention: ({name}) => `Use the skill ${name}.`,
    // The host lists a name with a colon under a hyphen.
    skillCall: ({name}) => ({tool: 'activate_skill', input: {name: name.replaceAll(':', '-')}}),
    shellCall: (command) => ({tool: 'run_shell_command', input: {command}}),
    injected: (request) =>
      inLastResult(
        request,
        /<activated_skill .*?<instructions>\s*(.*?)(?:\s*<\/instructions>\s*<available_resources>|$)/s,
      ),
    injectedFrom: (request) => inLastResult(request, /<available_resources>.*?^\s*(\/[^\n]*)\/$/ms),
    // Without an approval mode, a headless run is not offered the skill tool.
    ask: (prompt, url, {args = [], env, seconds} = {}) =>
      sandbox.run(
        program,
        ['--approval-mode', 'yolo', '-m', 'gemini-2.5-pro', '-o', 'json', ...args, '-p', prompt],
        {GOOGLE_GEMINI_BASE_URL: url, ...env},
        seconds,
      ),
  }
}
