// PowerShell is the judge of `windows-hook`: the rule has to report exactly the commands that it does not carry out.
import {spawnSync} from 'node:child_process'
import {existsSync, mkdtempSync} from 'node:fs'
import {tmpdir} from 'node:os'
import {join} from 'node:path'
import {expect, test} from 'vitest'
import {onPath} from '../dist/src/hosts-run/programs.js'
import {lint} from '../dist/src/index.js'
import {pluginFor} from './support/run-test.js'

const script = 'node "${PLUGIN_ROOT}/mark.cjs"'
const commands = [
  script,
  `${script} --quiet 2>&1`,
  `node --version && ${script}`,
  `echo ready | ${script}`,
  `QUIET=1 ${script}`,
  `export QUIET=1 && ${script}`,
  `if true; then ${script}; fi`,
  `for name in a; do ${script}; done`,
  `[[ -d . ]] && ${script}`,
  '"node" "${PLUGIN_ROOT}/mark.cjs"',
  'node "$PLUGIN_ROOT/mark.cjs"',
  'node "${PLUGIN_ROOT:-.}/mark.cjs"',
]

test.skipIf(!onPath('pwsh')).each(commands)('%s', async (command) => {
  const cwd = pluginFor('codex', {
    'hooks/hooks.json': {hooks: {SessionStart: [{hooks: [{type: 'command', command}]}]}},
    'mark.cjs': "require('node:fs').writeFileSync(`${__dirname}/mark`, '')",
    'fable-lint.json': {platforms: ['windows']},
  })
  const isReported = (await lint({cwd})).findings.some(({rule}) => rule === 'windows-hook')
  const home = mkdtempSync(join(tmpdir(), 'home-'))
  const env = {PATH: process.env.PATH, HOME: home, PLUGIN_ROOT: cwd, DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1'}
  // The host writes the root into the command where it stands in braces.
  spawnSync('pwsh', ['-NoProfile', '-Command', command.replaceAll('${PLUGIN_ROOT}', cwd)], {cwd: home, env})
  expect(isReported).toBe(!existsSync(join(cwd, 'mark')))
})
