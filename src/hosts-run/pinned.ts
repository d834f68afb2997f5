// The versions of the hosts that the profiles describe, in the user's cache folder.
import {spawnSync} from 'node:child_process'
import {existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync} from 'node:fs'
import {homedir} from 'node:os'
import {dirname, join} from 'node:path'
import {hosts} from '../hosts/hosts.ts'
import {UsageError} from '../shared/usage-error.ts'
import type {TestedHost} from './trial/trial.ts'

const machine = `${process.platform}-${process.arch}`
const ending = process.platform === 'win32' ? '.exe' : ''

/** Install scripts are not run, so a program that one would put in place is taken from its own package. */
const packages: Record<TestedHost, {name: string; program: string}> = {
  claude: {name: '@anthropic-ai/claude-code', program: `@anthropic-ai/claude-code-${machine}/claude${ending}`},
  codex: {name: '@openai/codex', program: '@openai/codex/bin/codex.js'},
  gemini: {name: '@google/gemini-cli', program: '@google/gemini-cli/bundle/gemini.js'},
  copilot: {name: '@github/copilot', program: `@github/copilot-${machine}/copilot${ending}`},
}

function folderOf(host: TestedHost): string {
  const {XDG_CACHE_HOME, LOCALAPPDATA} = process.env
  return join(
    XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), '.cache'),
    'fable-lint',
    `${host}-${hosts[host].observed}`,
  )
}

const programIn = (folder: string, host: TestedHost): string => join(folder, 'node_modules', packages[host].program)

export function pinnedProgram(host: TestedHost): string | undefined {
  const program = programIn(folderOf(host), host)
  return existsSync(program) ? program : undefined
}

/** The folder gets its name only once it is whole, so an install that is cut short is made again. */
export function installPinned(host: TestedHost): string {
  const folder = folderOf(host)
  mkdirSync(dirname(folder), {recursive: true})
  const draft = mkdtempSync(`${folder}-`)
  try {
    writeFileSync(
      join(draft, 'package.json'),
      JSON.stringify({dependencies: {[packages[host].name]: hosts[host].observed}}),
    )
    const {status} = spawnSync('npm install --ignore-scripts --no-audit --no-fund --loglevel=error', {
      cwd: draft,
      shell: true,
      stdio: ['ignore', 2, 2],
    })
    if (status !== 0 || !existsSync(programIn(draft, host)))
      throw new UsageError(`npm could not install ${hosts[host].title} for ${machine}. Give its path with --${host}.`)
    rmSync(folder, {recursive: true, force: true})
    renameSync(draft, folder)
  } finally {
    rmSync(draft, {recursive: true, force: true})
  }
  return programIn(folder, host)
}
