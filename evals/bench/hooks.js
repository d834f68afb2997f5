import {execFileSync} from 'node:child_process'
import {appendFileSync, readdirSync} from 'node:fs'
import {join} from 'node:path'
import {here} from '../install.js'
import {writeFiles} from '../support/stage.js'
import {committed} from './generate.js'
import {markdownTable, measure, table} from './measure.js'

const shell = {tool_name: 'Bash', tool_input: {command: 'npm test'}, tool_response: {stdout: '12 passed'}}
const edit = {tool_name: 'Edit', tool_input: {file_path: 'src0/file0.js'}}
// This looks like a token, so secretlint is loaded.
const tokenLike = {...shell, tool_response: {stdout: `integrity sha512-${'3fXa'.repeat(20)}`}}

/** A repository of 1,000 files, of which one is changed and one is new. */
function project(bin, cwd, {flags, events = 0, prompt}) {
  for (let index = 0; index < 1000; index++)
    writeFiles(cwd, {[`src${index % 20}/file${index}.js`]: `export const value = ${index}\n`.repeat(100)})
  // Old enough that git trusts their times, as in a checkout that is not brand new.
  execFileSync('sh', ['-c', 'touch -t 202601010000 */*'], {cwd})
  committed(cwd)
  const run = (args, input) =>
    execFileSync(process.execPath, [bin, ...args], {cwd, input, env: {PATH: process.env.PATH, CLAUDECODE: '1'}})
  const payload = (hook_event_name, fields) =>
    JSON.stringify({hook_event_name, session_id: 's', cwd, model: 'm', ...fields})
  if (flags) run(['on', ...flags])
  run(['hook'], payload('UserPromptSubmit', {prompt: prompt ?? 'Hello'}))
  for (const path of ['src0/file0.js', 'new.js']) appendFileSync(join(cwd, path), '// Changed.\n')
  if (events > 0) {
    const line = `${JSON.stringify({at: new Date().toISOString(), type: 'command', command: 'npm test', result: 'pass', output: '12 passed'})}\n`
    const [id] = readdirSync(join(cwd, '.stepwise/tasks'))
    appendFileSync(join(cwd, '.stepwise/tasks', id, 'journal.jsonl'), line.repeat(events))
  }
  return (label, event, fields) => ({name: label, cwd, args: [bin, 'hook'], input: payload(event, fields)})
}

function hooksOf(bin, scratch) {
  const off = project(bin, join(scratch, 'off'), {})
  const on = project(bin, join(scratch, 'on'), {flags: []})
  const long = project(bin, join(scratch, 'long'), {flags: [], events: 5000})
  const recording = project(bin, join(scratch, 'recording'), {flags: ['--record']})
  const gated = project(bin, join(scratch, 'gated'), {flags: ['--record'], prompt: 'Add an export', events: 5000})
  return [
    off('Off', 'PostToolUse', shell),
    on('On, a command that is no check', 'PostToolUse', {...shell, tool_input: {command: 'git status'}}),
    on('On, a checkout', 'PostToolUse', {...shell, tool_input: {command: 'git checkout main'}}),
    on('On, a check, with a fingerprint', 'PostToolUse', shell),
    long('The same, 5,000 events', 'PostToolUse', shell),
    on('Stop, with a fingerprint', 'Stop'),
    long('Stop, 5,000 events', 'Stop'),
    recording('Recording a check', 'PostToolUse', shell),
    recording('Recording token-like text', 'PostToolUse', tokenLike),
    recording('Recording a prompt, with a fingerprint', 'UserPromptSubmit', {
      prompt: 'Where is the parser, and who calls it?',
    }),
    gated('Denying an edit, 5,000 events', 'PreToolUse', edit),
    gated('A command while edits wait for a spec', 'PostToolUse', shell),
  ].map((subject) => ({env: {CLAUDECODE: '1'}, ok: [0], ...subject}))
}

const rounds = 41

/** With `other`, a checkout of another version, each hook is timed beside that version's. */
export function hooks(scratch, other) {
  const own = hooksOf(here('../plugin/bin/stepwise'), scratch)
  if (!other)
    return table('Hook', measure([{name: 'node -e 0', cwd: scratch, args: ['-e', '0']}, ...own], scratch, rounds), [0])
  const others = hooksOf(join(other, 'plugin/bin/stepwise'), join(scratch, 'other'))
  const rows = own.map((subject, index) => {
    const [ours, theirs] = measure([subject, others[index]], scratch, rounds).map(({median}) => median)
    return [subject.name, ours.toFixed(0), theirs.toFixed(0), (ours / theirs).toFixed(2)]
  })
  return markdownTable(['Hook', 'Median ms', 'The other', 'Ratio'], rows)
}
