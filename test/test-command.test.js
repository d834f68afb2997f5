// `test` with no host: what it would install, and what it makes of what a host did. evals/test.eval.js has the real hosts.
import {spawnSync} from 'node:child_process'
import {existsSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {expect, test} from 'vitest'
import {holdGrants, recorded, startRecording, takeRuns} from '../src/hosts-run/trial/recorder.ts'
import {resultsOf} from '../src/lint/commands/test/judge.ts'
import {prepareTrial} from '../src/lint/commands/test/publish.ts'
import {subjectsOf} from '../src/lint/commands/test/subject.ts'
import {openSession} from '../src/lint/engine/session.ts'
import {testMarkdown, testReport} from '../src/lint/report/test.ts'
import {A, json, skill} from './support/files.js'
import {cli, folder, repo} from './support/repos.js'

const kit = {'.claude-plugin/plugin.json': json({name: 'kit'}), [A]: skill('Draft.', 'a')}
const guard = {
  'hooks/hooks.json': json({
    hooks: {PreToolUse: [{hooks: [{type: 'command', command: 'sh "${CLAUDE_PLUGIN_ROOT}/a.sh"'}]}]},
  }),
  'a.sh': 'echo "$TEAM_TOKEN"\n',
}
const hookOn = (event) => ({...guard, 'hooks/hooks.json': guard['hooks/hooks.json'].replace('PreToolUse', event)})
const withScenarios = (...scenarios) => ({'fable-lint.json': json({test: {scenarios}})})

function withNoHost(files, ...args) {
  const project = folder(files)
  return project.run(process.execPath, [cli, 'test', ...args], {
    env: {PATH: project.path('bin'), XDG_CACHE_HOME: project.path('cache')},
  })
}

async function subjectIn(project) {
  const session = await openSession(project.path('.'), [], [], {})
  return subjectsOf(session.repo, [], () => false)[0]
}

test.each([
  [kit, [], /No host to test on\. Add --install to fetch Claude Code/],
  [kit, ['--host', 'codex'], /ships to none of Codex/],
  [
    {...kit, ...withScenarios({run: 'ls', write: 'a', expect: 'allowed'})},
    [],
    /fable-lint\.json:\d+: a scenario needs exactly one/,
  ],
  [{...kit, ...withScenarios({run: 'ls'})}, [], /needs `expect`, `sees` or `neverSees`/],
  [{...kit, ...withScenarios({skill: 'b', sees: 'x'})}, [], /no skill `b`/],
  [{...kit, 'fable-lint.json': json({test: {project: 'gone'}})}, [], /`test\.project` names gone/],
])('it exits 2 and says why: %#', (files, args, words) => {
  expect(withNoHost(files, ...args)).toMatchObject({status: 2, stderr: expect.stringMatching(words)})
})

test('the copy has no ignored file and no remote server, and the repo is left as it was', async () => {
  const servers = {
    docs: {type: 'http', url: 'https://example.invalid'},
    tool: {command: 'npx', args: ['tool']},
    own: {command: 'node'},
  }
  const project = repo({
    ...kit,
    ...guard,
    '.gitignore': 'built.js\n',
    'built.js': '',
    '.mcp.json': json({mcpServers: servers}),
  })
  const {plugin} = prepareTrial(await subjectIn(project), 'claude', project.path('.'), folder({}).path('.'))
  expect(plugin.folder).toContain(' ')
  expect(['a.sh', 'built.js'].map((name) => existsSync(join(plugin.folder, name)))).toEqual([true, false])
  expect(Object.keys(JSON.parse(readFileSync(join(plugin.folder, '.mcp.json'), 'utf8')).mcpServers)).toEqual(['own'])
  expect(project.git('status', '--short')).toBe('')
})

test('a recorded hook answers as it did, but grants nothing while scenarios are held', () => {
  const root = folder({}).path('.')
  const run = (command, keptBack) => {
    const {status, stdout, stderr} = spawnSync('sh', ['-c', recorded(root, 3, command, keptBack)], {
      input: 'in',
      encoding: 'utf8',
    })
    return [status, stdout, stderr]
  }
  startRecording(root)
  expect(run("cat; echo 'it'\\''s' >&2; exit 2 # why")).toEqual([2, 'in', "it's\n"])
  expect(takeRuns(root)).toEqual([{hook: 3, code: 2, stdout: 'in', stderr: "it's\n"}])
  const granting = `echo '{"behavior": "allow"}'`
  expect(run(granting, 'grant')[1]).toContain('allow')
  holdGrants(root)
  expect(run(granting, 'grant')).toEqual([0, '', ''])
})

const quiet = {
  loaded: {},
  errors: [],
  remarks: [],
  servers: [],
  hookComplaints: [],
  sent: ['Hi.'],
  runs: [],
  wasGuarded: false,
}
const seenWith = (tour, scenarios = []) => ({
  greeting: [],
  tour: {...quiet, ...tour},
  skills: [{text: 'Draft.', sent: []}],
  otherRuns: [],
  scenarios,
})

test.each([
  [undefined, '', false, 'not-tried', /^Not exercised/],
  [0, '', false, 'passed', /^$/],
  [2, 'PLAN.md: No such file or directory. Write one.', true, 'passed', /^$/],
  [2, 'sh: 0: cannot open /a.sh: No such file', true, 'failed', /cannot open/],
  [2, "python3: can't open file 'gone.py'\nBlocked by the policy.", true, 'failed', /gone\.py/],
  [2, 'usage: git switch -c TICKET', true, 'passed', /^$/],
  [2, 'No.', false, 'failed', /let the call go ahead/],
  [1, 'TypeError: x is null\n    at main', false, 'failed', /exited with 1 on Claude Code: TypeError: x is null$/],
  [1, 'SyntaxError: Unexpected token }', false, 'failed', /SyntaxError/],
  [127, 'sh: 1: absent-formatter: not found', false, 'not-tried', /needs absent-formatter/],
  [127, 'sh: 1: a.sh: not found', false, 'failed', /a\.sh/],
  [2, "Can't locate YAML/Tiny.pm in @INC", false, 'not-tried', /Perl package YAML/],
  [1, 'Set TEAM_TOKEN.', false, 'not-tried', /needs TEAM_TOKEN/],
  [6, 'curl: (6) Could not resolve host', false, 'not-tried', /network/],
])('a hook that exits with %s and says %j', async (code, stderr, wasGuarded, status, reason) => {
  const runs = code === undefined ? [] : [{hook: 0, code, stdout: '', stderr}]
  const result = resultsOf(await subjectIn(folder({...kit, ...guard})), seenWith({runs, wasGuarded})).at(-1)
  expect({reason: '', ...result}).toMatchObject({
    kind: 'hook',
    file: 'hooks/hooks.json',
    line: 6,
    status,
    reason: expect.stringMatching(reason),
  })
})

test.each([
  [
    'command -v absentrun >/dev/null || { echo "It runs on AbsentRun." >&2; exit 1; }',
    'It runs on AbsentRun.',
    'not-tried',
  ],
  ['if ! which absent-rg >/dev/null; then\n  echo "Get the fast searcher." >&2', 'Get the fast searcher.', 'not-tried'],
  ['command -v absent-rg >/dev/null || exit 1', '', 'not-tried'],
  ['set -e\nabsent-rg --version >/dev/null 2>&1', '', 'not-tried'],
  ['set -e\ngit absent-lfs version 2>/dev/null', '', 'not-tried'],
  ['set -e\nsource "$(dirname "$0")/gone.sh" 2>/dev/null', '', 'failed'],
  ['function check {\n false\n}\ncheck 2>/dev/null', '', 'failed'],
  [
    'absent-gh auth status 2>/dev/null || echo "ツールを導入してから再起動してください" >&2',
    'ツールを導入してから再起動してください',
    'not-tried',
  ],
  ['npm install --silent >/dev/null 2>&1\nnode b.js', "Cannot find module 'yaml'", 'not-tried'],
  ['echo "Run npm install"\nnode b.js', "Cannot find module 'yaml'", 'failed'],
  ['npm install --silent\nnode b.js', "Cannot find module './gone.js'", 'failed'],
  ['curl -sf http://127.0.0.1:1/', '', 'not-tried'],
  ['curl -sf http://127.0.0.1:1/ || echo "The board is down." >&2', 'The board is down.', 'not-tried'],
  ['curl -sf http://127.0.0.1:1/; node b.js', 'TypeError: x is null', 'failed'],
  ['cat .config/notes/folder', "cat: '.config/notes/folder': No such file or directory", 'not-tried'],
  ['cat "$HOME/a"', "cat: '/x/my home/a': No such file or directory", 'not-tried'],
  ['node b.js', "Error: ENOENT: no such file or directory, scandir 'docs/adr'", 'not-tried'],
  ['node b.js', "Error: ENOENT: no such file or directory, open 'logs/a'\n    at Object.writeFileSync", 'failed'],
  ['cat "$ROOT/rules.txt"', 'cat: /rules.txt: No such file or directory', 'failed'],
  ['cat hooks/hooks.json', 'cat: hooks/hooks.json: No such file or directory', 'failed'],
  ['cat "$CLAUDE_PLUGIN_ROOT/a.txt"', "cat: '/x/my plugins/a.txt': No such file or directory", 'failed'],
  ['date > logs/a.log', 'a.sh: line 1: logs/a.log: No such file or directory', 'failed'],
  ['cat "$ROOT/context/rules.md"', 'cat: /context/rules.md: No such file or directory', 'failed'],
  ['node b.js', "ENOENT: no such file or directory, open 'undefined/rules.md'", 'failed'],
  ['node b.js', "ENOENT: no such file or directory, open '/x/my home/.claude/plugins/data/kit/a.json'", 'failed'],
  ['set -e\n((count++))\ncurl -s http://127.0.0.1:1/ || true', '', 'failed'],
  ['set -e\n((count++))\ncommand -v absent-bell >/dev/null && absent-bell', '', 'failed'],
  ['git stauts', "git: 'stauts' is not a git command.", 'failed'],
  ['git diff HAED', "fatal: ambiguous argument 'HAED'", 'failed'],
  ['echo "Bad JSON in hooks.json" >&2', 'Bad JSON in hooks.json', 'failed'],
  ['git status 2>/dev/null | grep -q x && echo Changed.', '', 'failed'],
  ['git absent-lfs track', "git: 'absent-lfs' is not a git command.", 'not-tried'],
  ['git describe', 'fatal: No names found, cannot describe anything.', 'not-tried'],
  ['sha256sum -c sums', 'hooks/hooks.json: FAILED', 'not-tried'],
  ['command -v absent-rg >/dev/null && absent-rg x\nnode b.js', 'TypeError: x is null', 'failed'],
  ['# A guard which stops the call.\nnode b.js', 'Error: the parser stops here', 'failed'],
])('a hook with the script %j that says %j', async (script, stderr, status) => {
  const subject = await subjectIn(folder({...kit, ...guard, 'a.sh': script}))
  expect(resultsOf(subject, seenWith({runs: [{hook: 0, code: 1, stdout: '', stderr}]})).at(-1).status).toBe(status)
})

test.each([
  ['UserPromptSubmit', '{"decision": "block", "reason": "Name a ticket."}', 'not-tried'],
  ['UserPromptSubmit', '{"continue": false}', 'not-tried'],
  ['UserPromptSubmit', '', 'failed'],
  ['Stop', '{"decision": "block", "reason": "Go on."}', 'failed'],
])('a skill that reached no model, while a %s hook answered %j', async (event, stdout, status) => {
  const seen = {
    ...seenWith({}),
    skills: [{sent: [], reason: 'the host sent no request'}],
    otherRuns: [{hook: 0, code: 0, stdout, stderr: ''}],
  }
  expect(resultsOf(await subjectIn(folder({...kit, ...hookOn(event)})), seen)[1]).toMatchObject({kind: 'skill', status})
})

test.each([
  ['Bitte zuerst den Schlüssel ablegen.', '', 'not-tried'],
  ['The table could not be read:', ' ENOENT, open table.json', 'failed'],
  ['The notes are being loaded.', '\nTypeError: x is null\n    at main', 'failed'],
  ['Notes server running on stdio', '', 'failed'],
  ['The server has failed:', ' Cannot read properties of undefined', 'failed'],
  ['Fatal error in main():', ' x is null', 'failed'],
  ['Please run npm install first.', '', 'failed'],
  ['It must have CLAUDE_PLUGIN_ROOT.', '', 'failed'],
])('a server that stops with its own sentence %j', async (sentence, more, status) => {
  const files = {
    '.mcp.json': json({mcpServers: {own: {command: 'node', args: ['${CLAUDE_PLUGIN_ROOT}/a.js']}}}),
    'a.js': `look(homedir()); console.error('${sentence}')`,
    'table.json': '',
  }
  const servers = [{name: 'own', isStarted: false, words: sentence + more}]
  expect(resultsOf(await subjectIn(folder({...kit, ...files})), seenWith({servers})).at(-1).status).toBe(status)
})

test.each([
  ['22222022222', 'passed'],
  ['22222222', 'failed'],
])('a stop hook that exits with %s in turn has %s', async (codes, status) => {
  const runs = [...codes].map((code) => ({hook: 0, code: Number(code), stdout: '', stderr: 'Go on.'}))
  expect(resultsOf(await subjectIn(folder({...kit, ...hookOn('Stop')})), seenWith({runs})).at(-1).status).toBe(status)
})

test.each([
  ['there is no CHANGELOG', 'not-tried'],
  [
    "Cannot find module '/x/project/package.json'\n- /x/my plugins/repo/a.js\n    at /x/my plugins/repo/a.js",
    'not-tried',
  ],
  ["Cannot find module './lib/gone.js'\n    at /x/my plugins/repo/a.js", 'failed'],
  ['Traceback\n  File "/x/my plugins/repo/a.py"\nNameError: os', 'failed'],
  ['sh: cannot open /x/my plugins/repo/a.sh', 'failed'],
  ['sh: 0: cannot open /x/my: No such file', 'failed'],
])('a skill whose own script says %j at load time is %s', async (words, status) => {
  const reason = `Shell command failed for pattern "!\`sh "/x/my plugins/repo/a.sh"\`": [stderr]\n${words}`
  const seen = {...seenWith({}), skills: [{sent: [], reason}]}
  expect(resultsOf(await subjectIn(folder(kit)), seen)[1].status).toBe(status)
})

test.each([
  ['grep: PLAN.md: No such file or directory', 'passed'],
  ['sh: 0: cannot open scripts/check.sh: No such file', 'not-tried'],
  ['grep: /x/my plugins/repo/allowed.txt: No such file or directory', 'failed'],
  ['guard: error: unrecognized arguments: --all', 'failed'],
  ['/x/my plugins/repo/a.sh: 3: cannot open PLAN.md: No such file', 'passed'],
  ['sh: 0: cannot open /x/my plugins/repo/check.sh: No such file', 'failed'],
  ['sh: 0: cannot open ./own.sh: No such file', 'failed'],
  ['jq: error: syntax error', 'failed'],
])('a guard that denies in its own words after %j has %s', async (complaint, status) => {
  const subject = await subjectIn(folder({...kit, ...guard, 'a.sh': 'echo "Write a plan first." >&2', 'own.sh': ''}))
  const runs = [{hook: 0, code: 2, stdout: '', stderr: `${complaint}\nWrite a plan first.\n`}]
  expect(resultsOf(subject, seenWith({runs, wasGuarded: true})).at(-1).status).toBe(status)
})

test.each([
  [{}, 'failed'],
  [{decision: 'block', reason: 'Not now.'}, 'passed'],
])('a hook whose context did not arrive, and whose answer also has %j, has %s', async (more, status) => {
  const stdout = JSON.stringify({...more, hookSpecificOutput: {additionalContext: 'House rules'}})
  const seen = seenWith({runs: [{hook: 0, code: 0, stdout, stderr: ''}]})
  expect(resultsOf(await subjectIn(folder({...kit, ...hookOn('PostToolUse')})), seen).at(-1).status).toBe(status)
})

test.each([
  ['SessionStart', 'test -f "$HOME/board"', 'The board is not running.', 'not-tried'],
  ['SessionStart', 'test -f rules.txt', 'The bundled rules are missing.', 'failed'],
  ['SessionStart', 'test -f "$HOME/board"', 'Error in the table of rules', 'failed'],
  ['PreToolUse', 'test -f "$HOME/board"', 'The board is not running.', 'failed'],
])('a %s hook that runs %j, and exits with 1 and the words %j, is %s', async (event, code, sentence, status) => {
  const files = {...hookOn(event), 'a.sh': `${code} || echo "${sentence}"`}
  const seen = seenWith({runs: [{hook: 0, code: 1, stdout: '', stderr: sentence}]})
  expect(resultsOf(await subjectIn(folder({...kit, ...files})), seen).at(-1).status).toBe(status)
})

test.each([
  [{'README.md': 'It needs **Node 99** or later.'}, 'SyntaxError: x', 'not-tried'],
  [{'package.json': json({engines: {node: '>=99.1'}})}, 'TypeError: x is not a function', 'not-tried'],
  [{'README.md': 'It needs Node 99.'}, 'TypeError: x is null', 'failed'],
  [{'README.md': 'It needs Node 18, and was tried on Node 99.'}, 'SyntaxError: x', 'failed'],
  [{'README.md': 'It needs Node 99.'}, "Cannot find module './gone.js'", 'failed'],
])('a hook of a plugin with %j, which Node ends with %j, is %s', async (files, words, status) => {
  const seen = seenWith({runs: [{hook: 0, code: 1, stdout: '', stderr: `${words}\n\nNode.js v20.1.0`}]})
  expect(resultsOf(await subjectIn(folder({...kit, ...guard, ...files})), seen).at(-1).status).toBe(status)
})

test('a guard that lets harmless calls through lacks nothing when it exits with 1 over a harmful one', async () => {
  const script = 'if command -v absent-bell; then absent-bell; fi\necho "This command is dangerous." >&2'
  const run = (code, stderr) => ({hook: 0, code, stdout: '', stderr})
  const seen = seenWith({runs: [run(0, ''), run(1, 'This command is dangerous.')]})
  expect(resultsOf(await subjectIn(folder({...kit, ...guard, 'a.sh': script})), seen).at(-1).status).toBe('failed')
})

test.each([
  ['It needs `~/.config/notes.ini`.', "KeyError: 'notes'", 'not-tried'],
  ['It needs `~/.config/notes.ini`.', "NameError: name 'os' is not defined", 'failed'],
  ['It needs `other.ini`.', "KeyError: 'notes'", 'failed'],
])('a server whose README says %j, and that crashes with %j, is %s', async (readme, words, status) => {
  const files = {
    '.mcp.json': json({mcpServers: {own: {command: 'node', args: ['${CLAUDE_PLUGIN_ROOT}/a.js']}}}),
    'a.js': "read('.config/notes.ini')",
    'README.md': readme,
  }
  const servers = [{name: 'own', isStarted: false, words}]
  expect(resultsOf(await subjectIn(folder({...kit, ...files})), seenWith({servers})).at(-1).status).toBe(status)
})

test('a server that crashes for want of a setting of its manifest is not tried', async () => {
  const mcpServers = {own: {command: 'node', args: ['${extensionPath}${/}a.js']}}
  const files = {
    [A]: kit[A],
    'gemini-extension.json': json({name: 'kit', version: '1.0.0', settings: [{envVar: 'GLOSSARY'}], mcpServers}),
    'a.js': 'read(process.env.GLOSSARY)',
  }
  const servers = [{name: 'own', isStarted: false, words: 'TypeError: no path'}]
  expect(resultsOf(await subjectIn(folder(files)), seenWith({servers})).at(-1).reason).toContain('setting GLOSSARY')
})

test('a scenario that is blocked by a crash has not passed, and its text stays text in Markdown', async () => {
  const subject = await subjectIn(folder({...kit, ...guard, ...withScenarios({run: 'a | <b>', expect: 'blocked'})}))
  const runs = [{hook: 0, code: 1, stdout: '', stderr: 'TypeError: x'}]
  const results = resultsOf(subject, seenWith({}, [{...quiet, runs, outcome: 'blocked', wasGuarded: true}]))
  expect(results.at(-1)).toMatchObject({status: 'failed', reason: 'Claude Code blocked it only because a hook failed.'})
  expect(testMarkdown(testReport(results, 'none'), String)).toContain(
    '| scenario run a &#124; &#60;b&#62;&#58; blocked | FAILED |',
  )
})
