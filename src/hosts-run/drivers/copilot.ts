import {existsSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {rootCertificates} from 'node:tls'
import type {ModelRequest} from '../mock-model.ts'
import type {Sandbox} from '../sandbox.ts'
import {type Driver, inLastResult, madeUpKey} from './driver.ts'

const manifestFolders = ['.', '.plugin', '.github/plugin', '.claude-plugin']

/** The tool's result only says that the skill loaded. Its text follows as a message, which later requests repeat. */
function inSkillContext(request: ModelRequest, pattern: RegExp): string | undefined {
  if (!inLastResult(request, /^(Skill ".*" loaded successfully)/)) return undefined
  return pattern.exec(request.strings.findLast((text) => text.startsWith('<skill-context ')) ?? '')?.[1]
}

export function copilot(program: string, sandbox: Sandbox): Driver {
  const plugins: string[] = []
  // It wants trust roots even for plain HTTP, and the machine may have none.
  const roots = join(sandbox.root, 'roots.pem')
  writeFileSync(roots, rootCertificates.join('\n'))
  Object.assign(sandbox.env, {
    COPILOT_OFFLINE: 'true',
    COPILOT_AUTO_UPDATE: 'false',
    COPILOT_PROVIDER_API_KEY: madeUpKey,
    COPILOT_MODEL: 'mock-model',
    SSL_CERT_FILE: roots,
  })
  const flags = ['--allow-all-tools', '--allow-all-paths', '--disable-client-telemetry', '--output-format', 'json']
  return {
    takesPlugin: (folder) => manifestFolders.some((place) => existsSync(join(folder, place, 'plugin.json'))),
    async addPlugin(folder) {
      plugins.push('--plugin-dir', folder)
    },
    skillsFolder: join(sandbox.cwd, '.github/skills'),
    mention: ({name}) => `Use the skill ${name}.`,
    // The host lists a name with a space under a hyphen.
    skillCall: ({name}) => ({tool: 'skill', input: {skill: name.replaceAll(' ', '-')}}),
    shellCall: (command) => ({tool: 'bash', input: {command, description: 'Run a command'}}),
    injected: (request) =>
      inSkillContext(
        request,
        /^[^\n]*\n[^\n]*\n+(?:Related files [^\n]*\n(?: {2}- [^\n]*\n)*\n)?(.*?)\n*<\/skill-context>$/s,
      ),
    injectedFrom: (request) => inSkillContext(request, /^Base directory for this skill: (.*)/m),
    ask: (prompt, url, {args = [], env, seconds} = {}) =>
      sandbox.run(
        program,
        [...flags, ...plugins, ...args, '-p', prompt],
        {COPILOT_PROVIDER_BASE_URL: `${url}/v1`, ...env},
        seconds,
      ),
  }
}
