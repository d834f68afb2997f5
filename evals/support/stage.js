import {execFileSync} from 'node:child_process'
import {cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync} from 'node:fs'
import {dirname, join} from 'node:path'
import {drivers} from '../../dist/src/hosts-run/drivers.js'
import {startMock} from '../../dist/src/hosts-run/mock-model.js'
import {openSandbox} from '../../dist/src/hosts-run/sandbox.js'
import {here, programs} from '../install.js'
import {moreDrivers} from './more-drivers.js'

export function writeFiles(folder, files) {
  for (const [path, file] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), {recursive: true})
    if (typeof file.link === 'string') symlinkSync(file.link, join(folder, path))
    else writeFileSync(join(folder, path), file.text ?? file, {mode: file.executable ? 0o755 : 0o644})
  }
}

/** Copies the checkout as a clone would have it. */
export function copyCheckout(folder) {
  const listed = execFileSync('git', ['ls-files', '-z', '-co', '--exclude-standard'], {
    cwd: here('..'),
    encoding: 'utf8',
  })
  for (const path of listed.split('\0').filter((item) => item && existsSync(here(`../${item}`))))
    cpSync(here(`../${path}`), join(folder, path))
  return folder
}

/** Claude Code waits about 18 seconds for an API that does not answer, even in `plugin` commands. So it always gets one. */
function withMockApi(run) {
  return async (command, args, env, seconds) => {
    if (command !== programs.claude || env?.ANTHROPIC_BASE_URL) return run(command, args, env, seconds)
    const mock = await startMock(() => ({text: 'Done.'}))
    try {
      return await run(command, args, {...env, ANTHROPIC_BASE_URL: mock.url}, seconds)
    } finally {
      mock.close()
    }
  }
}

/** A real host in a sandbox whose project is a git repository. `edit` changes the plugin before it is installed. */
export async function stage(host, {files = {}, edit, plugin = true} = {}) {
  const sandbox = openSandbox()
  sandbox.run = withMockApi(sandbox.run)
  const driver = {...drivers, ...moreDrivers}[host](programs[host], sandbox)
  await sandbox.run('git', ['init', '-q'])
  writeFiles(sandbox.cwd, files)
  const folder = join(sandbox.root, 'plugin')
  if (plugin) {
    copyCheckout(folder)
    edit?.((path, change) => writeFileSync(join(folder, path), change(readFileSync(join(folder, path), 'utf8'))))
    await driver.addPlugin(folder, 'stepwise')
  }
  return {host, sandbox, driver, folder}
}

export function scenarios(name) {
  const {skill_name: skill, evals} = JSON.parse(readFileSync(here(`scenarios/${name}/evals.json`), 'utf8'))
  return evals.map((scenario) => ({skill, setup: {}, ...scenario}))
}

export function stageScenario({setup}, options) {
  const files = setup.config ? {'.compound-engineering/config.local.yaml': setup.config} : {}
  return stage(setup.host ?? 'claude', {files, ...options})
}

export function promptOf({driver}, {skill, prompt}) {
  return `${driver.mention({folder: skill, name: skill}, 'stepwise')} ${prompt}`
}

/** What Codex inherits when it is started from Claude Code. */
export const claudeMarkers = {CLAUDECODE: '1', CLAUDE_CODE_CHILD_SESSION: '1', CLAUDE_CODE_ENTRYPOINT: 'cli'}
