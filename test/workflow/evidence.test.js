import {cpSync, existsSync} from 'node:fs'
import {expect, test} from 'vitest'
import {check, gatesOf, switchedOn, workspace} from '../support/stepwise.js'

function working(goal = 'Add an export', files = {}) {
  const project = switchedOn(files)
  project.json(['task', 'start', goal])
  return project
}

test('while it is off, nothing is written', () => {
  const project = workspace()
  for (const command of ['task start x', check, 'attest --kind review fine', 'done'])
    expect(project.json(command).error).toContain('stepwise on')
  expect([project.json('status').on, project.json('off').exit, project.json('route Add it').skill]).toEqual([
    false,
    0,
    'execute',
  ])
  expect(existsSync(project.path('.stepwise'))).toBe(false)
})

test('a shell edit makes evidence stale; a revert, a commit or a file outside does not', () => {
  const project = working()
  project.write({'new.txt': 'x'})
  expect(project.json('done')).toMatchObject({exit: 1, missing: [{gate: 'fresh-evidence'}]})
  expect(project.json(check).exit).toBe(0)
  project.sh('sed -i s/good/bad/ value.txt')
  expect(project.text('done')).toContain('stale')
  expect(project.json(check).exit).toBe(1)
  project.sh('sed -i s/bad/good/ value.txt; echo x > ../outside')
  expect(project.commit().git('ls-files')).not.toContain('.stepwise')
  expect(project.json('done')).toMatchObject({exit: 0, done: true})
  expect(project.json('status').phase).toBe('complete')
})

test('a typed pass is no test, and no attestation or other check cancels a failure', () => {
  const project = working()
  project.write({'value.txt': 'bad\n'})
  expect(project.json('attest --kind test passed').exit).toBe(2)
  project.json('attest --kind review Looks right')
  expect(gatesOf(project.json('done'))).toEqual(['fresh-evidence'])
  project.json(check)
  project.json('attest --kind observation Looks right')
  project.write({'other.txt': 'x'})
  project.json('verify -- true')
  expect(gatesOf(project.json('done'))).toEqual(['no-failed-check'])
  project.json(['verify', '--replaces', 'sh check.sh', '--', 'test', '-s', 'value.txt'])
  expect(project.json('done').exit).toBe(0)
})

test.each(['security', 'research', 'receipt', 'handoff'])('%s evidence does not close a feature', (kind) => {
  const project = working('implement oauth login')
  project.write({'login.js': 'x'})
  project.json(`verify --kind ${kind} -- true`)
  expect(gatesOf(project.json('done'))).toEqual(['fresh-evidence'])
})

test('security closes a review only while nothing has changed', () => {
  const project = working('Audit the importer for vulnerabilities')
  project.write({'fix.js': 'x'})
  project.json('attest --kind security Traced each input')
  expect(gatesOf(project.json('done'))).toEqual(['fresh-evidence'])
  project.write({'fix.js': null})
  project.json('attest --kind security Traced each input')
  expect(project.json('done').exit).toBe(0)
})

test('tdd needs the same command red, then green', () => {
  const project = working('Fix the crash')
  project.json('verify -- test -f fix.js')
  project.write({'fix.js': 'x'})
  project.json(['verify', '--replaces', 'test -f fix.js', '--', 'true'])
  expect(gatesOf(project.json('done'))).toEqual(['red-then-green'])
  project.write({'value.txt': 'bad\n'})
  project.json(check)
  project.write({'value.txt': 'good\n'})
  project.json(['verify', 'sh  "check.sh"'])
  expect(project.json('done').exit).toBe(0)
})

test.each([
  ['discover', 'findings-recorded', ['attest --kind observation It is in value.txt']],
  ['research', 'source-recorded', ['attest --kind research The manual says so']],
  ['review', 'review-recorded', ['attest --kind review No findings']],
  ['security', 'threats-recorded', ['attest --kind security No findings']],
  ['handoff', 'handoff-recorded', ['attest --kind handoff Write the docs next']],
  ['recover', 'diagnosis-recorded', ['attest --kind observation The cache was stale']],
  [
    'delegate',
    'brief-complete',
    ['brief --role worker --goal Rename --scope src --constraints None --done Builds --words go'],
  ],
  ['release', 'all-checks-fresh', [check]],
  ['eval', 'baseline-compared', [check]],
])('the gate of %s is a real check', (skill, gate, commands) => {
  const project = working()
  project.json(check)
  project.write({'new.txt': 'x'})
  project.json('verify -- true')
  expect(project.json(`task skill ${skill}`).exit).toBe(2)
  project.json(`task skill step-${skill} --reason Fits`)
  expect(gatesOf(project.json('done'))).toEqual([gate])
  for (const command of commands) project.json(command)
  expect(project.json('done').exit).toBe(0)
})

test('a plan closes once it names its acceptance', () => {
  const project = switchedOn()
  const {task} = project.json('task start Plan the export')
  project.json('attest --kind review It meets the goal')
  expect(gatesOf(project.json('done'))).toEqual(['acceptance-named'])
  project.write({[`.stepwise/tasks/${task}/task.yaml`]: 'criteria:\n  - {criterion: It exports, check: npm test}\n'})
  expect(project.json('done').exit).toBe(0)
})

test('repeated failure of one check routes to recovery, until it passes', () => {
  const project = working('Add an export', {'value.txt': 'bad\n'})
  project.json(check)
  project.json('verify -- false')
  expect(project.json('route Try again').skill).not.toBe('recover')
  expect(project.json(check).runs[0].notes).toEqual([expect.stringContaining('step-recover')])
  expect(project.json('status')).toMatchObject({phase: 'recovering', currentSkill: 'recover', failureStreak: 2})
  expect(project.json('route Add it').skill).toBe('recover')
  project.write({'value.txt': 'good\n'})
  project.json(check)
  expect(project.json('route Plan it').skill).toBe('plan')
})

test('a new task does not shed unproven changes', () => {
  const project = working('Add OAuth login')
  project.write({'login.js': 'x'})
  expect(project.json('task start Review it').grade).toBe('heavy')
  project.json('attest --kind review No findings')
  expect(gatesOf(project.json('done'))).toEqual(['fresh-evidence'])
})

test('a check that writes files says that it is stale, and a mistyped one is not recorded', () => {
  const project = working()
  expect(project.text('verify', 'echo x >> log.txt')).toContain('Files changed while it ran (log.txt)')
  expect(project.json('verify -- nmp test').exit).toBe(1)
  expect(project.json('status').evidence.map(({fresh}) => fresh)).toEqual([false])
})

test('arguments stay text, from a subfolder too', () => {
  const project = working('Add an export', {'src/a': ''})
  const {runs} = project.json(['verify', '--', 'echo', '$(touch x); \u001b]0;title\u0007', '--json'], {
    cwd: project.path('src'),
  })
  expect([runs[0].output, project.git('status', '--short')]).toEqual(['$(touch x);  --json', ''])
})

test('status has the fields of schema 3, and a copy elsewhere is history', () => {
  const project = working()
  project.write({'new.txt': 'x'})
  project.json(check)
  const {workspaceId, ...status} = project.json('status')
  expect(status).toMatchObject({
    schemaVersion: 3,
    stateRevision: 3,
    phase: 'verifying',
    currentSkill: 'execute',
    failureStreak: 0,
    substantial: true,
    mutationGeneration: 1,
    verifiedGeneration: 1,
    activeCard: 'Add an export',
    lastDecision: {selectedSkill: 'execute'},
    evidence: [{kind: 'test', source: 'sh check.sh', result: 'pass', generation: 1, workspaceId, fresh: true}],
    updatedAt: expect.stringMatching(/^20/),
  })
  const copy = project.path('../copy')
  cpSync(project.root, copy, {recursive: true})
  expect(project.json('status', {cwd: copy})).toMatchObject({
    mutationGeneration: 2,
    verifiedGeneration: 1,
    evidence: [{workspaceId, fresh: false}],
  })
  expect([
    project.json('done', {cwd: copy}).exit,
    project.json(check, {cwd: copy}).exit,
    project.json('done', {cwd: copy}).exit,
  ]).toEqual([1, 0, 0])
})

test.each([1, 2, 3])('a state file of schema %i is imported once, as history, and left in place', (schemaVersion) => {
  const evidence = [
    {kind: 'test', source: 'npm test', result: 'pass', detail: 'All green', timestamp: '2026-01-02T03:04:05.000Z'},
  ]
  const old = `\uFEFF${JSON.stringify({schemaVersion, phase: 'executing', currentSkill: 'fable-tdd', failureStreak: 1, substantial: true, evidence, ...(schemaVersion > 1 && {mutationGeneration: 4, activeCard: 'Fix the parser'})})}`
  const project = switchedOn({'.fable/state.json': old})
  project.json('on')
  expect(project.json('status')).toMatchObject({
    phase: 'executing',
    currentSkill: 'tdd',
    failureStreak: 1,
    mutationGeneration: schemaVersion > 1 ? 4 : 0,
    evidence: [{...evidence[0], fresh: false}],
  })
  expect([project.json('done').exit, project.read('.fable/state.json')]).toEqual([1, old])
})

test.each([
  ['{"schemaVer', 'JSON'],
  [Buffer.from('\uFEFF{"schemaVersion": 3}', 'utf16le'), 'not saved as UTF-8'],
])('a state file that cannot be imported is reported with the cause (%#)', (content, cause) => {
  expect(switchedOn({'.fable/state.json': content}).json('status').problems).toEqual([
    expect.stringMatching(`not imported: .*${cause}`),
  ])
})

test('it will not switch on for a whole home folder', () => {
  const project = workspace()
  expect(project.json('on', {cwd: project.home.root}).exit).toBe(2)
})

test('a failed check follows the work into a new task, which can end as not done', () => {
  const project = working('Add an export', {'value.txt': 'bad\n'})
  project.json(check)
  expect(project.json('task start Confirm that it works').left).toMatch(/^20/)
  project.json('verify -- true')
  expect(gatesOf(project.json('done'))).toEqual(['no-failed-check'])
  expect(project.json('verify').runs.map(({result}) => result)).toEqual(['fail', 'pass'])
  expect([project.json('task leave It fails').done, project.json('status').phase]).toEqual([false, 'idle'])
})

test("a ladder's runs are evidence for the task", () => {
  const project = working('Fix the value', {'value.txt': 'bad\n'})
  project.json(['ladder', 'start', '--check', 'sh check.sh', 'Make it good'])
  project.write({'value.txt': 'good\n'})
  project.json('ladder next --outcome finished')
  expect(project.json('done').missing).toEqual([])
})

test('the next session is offered a handoff, and can take the task on', () => {
  const project = working()
  project.json('attest --kind handoff Write the header next')
  const {additionalContext} = project.hook('SessionStart', {session_id: 's2'}).hookSpecificOutput
  const env = {CLAUDE_CODE_SESSION_ID: 's2'}
  project.json(/"Write the header next".*: (task resume \S+)/.exec(additionalContext)[1], {env})
  expect(project.json('status', {env}).activeCard).toBe('Add an export')
})

test('commands that differ only in what is masked are two checks', () => {
  const project = working()
  for (const value of ['wrong', 'right']) project.json(['verify', `API_TOKEN=${value} ; test $API_TOKEN = right`])
  expect(gatesOf(project.json('done'))).toEqual(['no-failed-check'])
})

test('an edit of prose does not bring back a pass that a failure has followed', () => {
  const flaky = 'verify --kind test -- sh flaky.sh'
  const project = working('Add an export', {'flaky.sh': 'echo 1 test; test ! -e ../broken\n'})
  project.write({'new.txt': 'x', 'code.js': '1\n'})
  expect(project.json(flaky).exit).toBe(0)
  project.sh('touch ../broken')
  expect(project.json(flaky).exit).toBe(1)
  project.write({'README.md': 'A note.\n'})
  expect(gatesOf(project.json('done'))).toContain('no-failed-check')
})
