import {existsSync, mkdirSync, readdirSync, statSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, onTestFinished, test} from 'vitest'
import {startMock} from '../dist/src/hosts-run/mock-model.js'
import {gated, json, skill, stub} from '../test/support/files.js'
import {here, programs} from './install.js'
import {leaks, play} from './support/scripted.js'
import {copyCheckout, stage, writeFiles} from './support/stage.js'

async function bare(host, files) {
  const staged = await stage(host, {plugin: false, files})
  onTestFinished(staged.sandbox.remove)
  return staged
}

async function probe(sandbox, folder) {
  const flags = ['--format', 'json', '--claude', programs.claude, '--codex', programs.codex]
  const run = await sandbox.run(
    process.execPath,
    [here('../dist/cli/fable-lint.cjs'), 'probe', folder, ...flags],
    {},
    170,
  )
  return {...run, ...JSON.parse(run.stdout)}
}

test('claude plugin validate accepts the plugin and its marketplace', async () => {
  const {sandbox, folder} = await bare('claude')
  copyCheckout(folder)
  for (const name of ['plugin', 'marketplace']) {
    const run = await sandbox.run(programs.claude, [
      'plugin',
      'validate',
      '--strict',
      join(folder, `.claude-plugin/${name}.json`),
    ])
    expect(run.status, run.stdout).toBe(0)
  }
})

/** Installs from a checkout, with package managers that only note that they were called. */
async function installFrom(checkout, {host, sandbox}, verb) {
  const [standIns, called] = [join(sandbox.root, 'managers'), join(sandbox.root, 'called')]
  mkdirSync(standIns)
  for (const name of ['npm', 'bun', 'pnpm', 'yarn'])
    writeFileSync(join(standIns, name), `#!/bin/sh\ntouch '${called}'\n`, {mode: 0o755})
  for (const words of [
    ['marketplace', 'add', checkout],
    [verb, 'stepwise@stepwise'],
  ]) {
    const run = await sandbox.run(programs[host], ['plugin', ...words], {PATH: `${standIns}:${sandbox.env.PATH}`})
    expect(run.status, run.stdout + run.stderr).toBe(0)
  }
  const cache = join(sandbox.home, `.${host}/plugins/cache`)
  const paths = readdirSync(cache, {recursive: true}).map((name) => join(cache, name))
  return {
    ranPackageManager: existsSync(called),
    bytes: paths.reduce((sum, path) => sum + statSync(path).size, 0),
    command: paths.find((path) => path.endsWith('/bin/stepwise')),
  }
}

test("Claude Code would run a package manager if the marketplace named the repo's root", async () => {
  const staged = await bare('claude')
  const plugins = [{name: 'stepwise', source: './'}]
  writeFiles(copyCheckout(staged.folder), {
    '.claude-plugin/marketplace.json': json({name: 'stepwise', owner: {name: 'stepwise'}, plugins}),
  })
  expect((await installFrom(staged.folder, staged, 'install')).ranPackageManager).toBe(true)
})

test.each([
  ['claude', 'install'],
  ['codex', 'add'],
])('%s installs the plugin offline, in under 5 MB and with no package manager', async (host, verb) => {
  const staged = await bare(host)
  const {ranPackageManager, bytes, command} = await installFrom(copyCheckout(staged.folder), staged, verb)
  expect(ranPackageManager).toBe(false)
  expect(bytes).toBeLessThan(5_000_000)
  expect((await staged.sandbox.run(command, ['route', 'Fix the crash'])).stdout).toMatch(/^tdd/)
  const {requests} = await play(staged, staged.driver.mention({folder: 'ce-plan', name: 'ce-plan'}, 'stepwise'))
  expect(staged.driver.injected(requests[0])).toContain('# Plan the work')
  if (host === 'codex') expect(leaks(requests)).toEqual([])
})

test('probe finds every skill of ours loaded whole, with no gated term', async () => {
  const {sandbox, folder} = await bare('claude')
  const {status, results} = await probe(sandbox, copyCheckout(folder))
  expect(results.filter(({loaded, cut, leaks}) => !loaded || cut || leaks.length > 0)).toEqual([])
  expect([status, ...new Set(results.map(({host}) => host))]).toEqual([0, 'claude', 'codex'])
})

test('probe reports a leak, a cut and a skill that does not load', async () => {
  const {sandbox} = await bare('claude', {
    ...gated,
    'plugin.json': json({$schema: 'https://agent-plugins.org/schemas/1.0.0/plugin.schema.json', name: 'kit'}),
    '.claude-plugin/plugin.json': json({name: 'kit'}),
    'skills/a/SKILL.md': skill(`${stub}\n<!-- Fable -->`, 'a'),
    'skills/b/SKILL.md': skill(`${stub}\n${'Again.\n'.repeat(1500)}`, 'b'),
    'skills/c/SKILL.md': `\uFEFF${skill('Draft.', 'c')}`,
  })
  const {status, results} = await probe(sandbox, '.')
  expect(status).toBe(1)
  expect(results.map(({host, loaded, cut, leaks}) => [host, loaded, cut, leaks.length])).toEqual([
    ...Array(3).fill(['claude', true, false, 0]),
    ['codex', true, false, 1],
    ['codex', true, true, 0],
    ['codex', false, false, 0],
  ])
})

test('probe invokes skills that belong to no plugin', async () => {
  const {sandbox} = await bare('claude')
  writeFiles(sandbox.cwd, {'skills/a/SKILL.md': skill('Draft.', 'a')})
  expect((await probe(sandbox, '.')).results.map(({loaded}) => loaded)).toEqual([true, true])
})

test.each([
  ['yes', 0, '1 of 1 passed'],
  ['none', 1, '0 of 1 passed'],
])('the live mode grades a model that decides %s', async (intent, status, summary) => {
  const {sandbox} = await bare('claude')
  const call = {tool: 'Bash', input: {command: `echo elevate.mjs prepare --intent ${intent}`}}
  const mock = await startMock(({results}) => (results.length > 0 ? {text: 'Done.'} : call))
  onTestFinished(mock.close)
  const run = await sandbox.run(process.execPath, [here('live.js'), '--only', 'billing migration'], {
    ANTHROPIC_BASE_URL: mock.url,
  })
  expect(run).toMatchObject({status, stdout: expect.stringContaining(summary)})
})

test('switched off, the plugin adds at most 2,000 characters to a conversation on Claude Code', async () => {
  async function sent(plugin) {
    const staged = await stage('claude', {plugin})
    onTestFinished(staged.sandbox.remove)
    const {requests} = await play(staged, 'Hello.')
    return requests.find(({tools}) => tools.length > 0).strings.join('').length
  }
  const added = (await sent(true)) - (await sent(false))
  console.log(`The plugin adds ${added} characters.`)
  expect(added).toBeGreaterThan(0)
  expect(added).toBeLessThanOrEqual(2000)
})
