// Runs `fable-lint test` on a made-up plugin, as a user would.
import {spawn} from 'node:child_process'
import {mkdtempSync} from 'node:fs'
import {tmpdir} from 'node:os'
import {join} from 'node:path'
import {exitOf} from '../../dist/src/hosts-run/sandbox.js'
import {testedHosts} from '../../dist/src/hosts-run/trial/trial.js'
import {here, programs} from '../install.js'
import './scripted.js'
import {writeFiles} from './stage.js'

const manifests = {
  claude: '.claude-plugin/plugin.json',
  codex: '.codex-plugin/plugin.json',
  gemini: 'gemini-extension.json',
  copilot: '.github/plugin/plugin.json',
}

/** The folder of a plugin named kit, for one host. A file that is no text is written as JSON. */
export function pluginFor(host, files, manifest = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'kit-'))
  const all = {[manifests[host]]: {name: 'kit', version: '1.0.0', ...manifest}, ...files}
  writeFiles(
    folder,
    Object.fromEntries(
      Object.entries(all).map(([path, file]) => [
        path,
        typeof file === 'string' ? file : JSON.stringify(file, null, 2),
      ]),
    ),
  )
  return folder
}

export function startTest(cwd, {args = [], env = {}} = {}) {
  const flags = testedHosts.flatMap((host) => [`--${host}`, programs[host]])
  return spawn(process.execPath, [here('../dist/cli/fable-lint.cjs'), 'test', ...flags, ...args], {
    cwd,
    env: {...process.env, ...env},
  })
}

/** The report, with each result as one line too. */
export async function runTest(cwd, options = {}) {
  const {status, stdout, stderr} = await exitOf(startTest(cwd, {...options, args: ['--format', 'json']}), 170)
  if (!stdout) throw new Error(stderr)
  const report = JSON.parse(stdout)
  return {
    ...report,
    status,
    lines: report.results.map(({kind, name, status}) => `${`${kind} ${name}`.trim()}: ${status}`),
  }
}
