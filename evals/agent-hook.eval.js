// The hook of `init --agent`, on the real hosts: a fault that the model writes is in the next request that it gets.
import {appendFileSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, test} from 'vitest'
import {here} from './install.js'
import {call, play, read} from './support/scripted.js'
import {stage, writeFiles} from './support/stage.js'

const skill = 'skills/deploy/SKILL.md'
const files = {
  [skill]:
    '---\nname: deploy\ndescription: Deploys the site. Use when asked to deploy.\n---\n\nRead [the old steps](references/old.md).\n\nShip it.\n',
  'skills/deploy/references/kept.md': 'Kept.\n',
  'notes.txt': 'Ship it.\n',
}

const editors = {
  *claude(path, from, to) {
    yield* read('claude', path)
    return yield* call('Edit', {file_path: path, old_string: from, new_string: to})
  },
  *codex(path, from, to) {
    const patch = `*** Begin Patch\n*** Update File: ${path}\n@@\n-${from}\n+${to}\n*** End Patch\n`
    return yield* call('apply_patch', patch)
  },
}

/** A repository with one old fault. The linter that its hook runs is this build, and notes each start in a file. */
async function setUp(host) {
  const staged = await stage(host, {files, plugin: false})
  const {root, cwd, home, run} = staged.sandbox
  const starts = join(root, 'starts')
  const linter = join(root, 'linter.cjs')
  const noteStart = `require('node:fs').appendFileSync(${JSON.stringify(starts)}, process.argv[2] + '\\n')`
  writeFiles(root, {'linter.cjs': `${noteStart}\nrequire(${JSON.stringify(here('../dist/cli/fable-lint.cjs'))})\n`})
  await run('git', ['add', '-A'])
  await run('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '-qm', 'first'])
  await run(process.execPath, [linter, 'init', '--agent', host])
  await run('git', ['config', 'fable-lint.path', linter])
  if (host === 'codex')
    appendFileSync(join(home, '.codex/config.toml'), `[projects."${cwd}"]\ntrust_level = "trusted"\n`)
  return {...staged, hookRuns: () => readFileSync(starts, 'utf8').split('agent-hook').length - 1}
}

const editFlags = {
  claude: ['--permission-mode', 'acceptEdits'],
  // Codex offers its patch tool only to a model that it knows.
  codex: ['--sandbox', 'danger-full-access', '--model', 'gpt-5.5'],
}

test.concurrent.each(['claude', 'codex'])('%s hands the model a new error, and no old one', async (host) => {
  const staged = await setUp(host)
  const {sandbox, driver, hookRuns} = staged
  const broken = 'Read [the new steps](references/new.md).'
  let runsAfterOtherFile
  function* main() {
    yield* editors[host](join(sandbox.cwd, 'notes.txt'), 'Ship it.', 'Shipped.')
    runsAfterOtherFile = hookRuns()
    yield* editors[host](join(sandbox.cwd, skill), 'Ship it.', broken)
  }
  const {requests} = await play(staged, 'Edit the skill.', {
    main,
    args: [...(driver.hookFlags ?? []), ...editFlags[host]],
  })

  expect(readFileSync(join(sandbox.cwd, 'notes.txt'), 'utf8')).toBe('Shipped.\n')
  expect(readFileSync(join(sandbox.cwd, skill), 'utf8')).toContain(broken)
  expect([runsAfterOtherFile, hookRuns()]).toEqual([0, 1])
  const sent = requests.flatMap(({strings}) => strings).find((text) => text.includes('fable-lint found'))
  expect(sent).toContain('fable-lint found 1 error that the last commit did not have')
  expect(sent).toMatch(/SKILL\.md:8: .*references\/new\.md/)
  expect(sent).not.toMatch(/SKILL\.md:6: /)
})
