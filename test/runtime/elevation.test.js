import {cpSync, existsSync, readdirSync, readFileSync, statSync, utimesSync} from 'node:fs'
import {dirname, join} from 'node:path'
import {describe, expect, test} from 'vitest'
import {hosts} from '../../src/hosts/hosts.ts'
import {decide, detectHost} from '../../src/stepwise/runtime/index.ts'
import {checkout, emptyRepo, folder, freshPlugin} from '../support/repos.js'

const config = '.compound-engineering/config.local.yaml'
const claude = {CLAUDECODE: '1'}
const on = 'plan_use_fable: true\n'

/** A project, and the skill copied alone to an empty place. */
function setUp(files = {}, skill = 'ce-plan') {
  const project = emptyRepo(files, 'my prøject')
  const home = folder()
  cpSync(join(freshPlugin, 'skills', skill), home.path('a skill'), {recursive: true})
  const env = {...claude, HOME: home.root, XDG_STATE_HOME: home.path('state'), CLAUDE_CODE_SESSION_ID: 's1'}
  const run = (args, more, script = 'elevate') =>
    project.run(process.execPath, [home.path(`a skill/scripts/${script}.mjs`), ...args], {env: {...env, ...more}})
  return {project, home, env, run, json: (...args) => JSON.parse(run(args).stdout)}
}

describe('the gate', () => {
  const markers = Object.entries(hosts).flatMap(([id, host]) =>
    id === 'claude' ? [] : host.markers.map((name) => [name, id]),
  )
  test.each(markers)('%s outranks an inherited CLAUDECODE', (name, id) => {
    expect(detectHost({...claude, [name]: '1'})).toBe(id)
  })

  test.each([
    [{}, 'claude'],
    [{CLAUDECODE: '0'}, 'unknown'],
    [{CLAUDECODE: '', CLAUDE_PLUGIN_ROOT: '/x'}, 'unknown'],
    [{CURSOR_AGENT: '1'}, 'cursor'],
  ])('the script, given %j, prints %s', (env, host) => {
    expect(setUp().run([], env, 'gate')).toEqual({status: 0, stdout: `${host}\n`, stderr: ''})
  })

  test.each(['prepare', 'decide', 'tip', 'handoff', 'brief', 'confirm', '--fable'])(
    'on another host %s touches nothing and names no model',
    (command) => {
      const {project, home, run} = setUp()
      // Reading this would hang.
      project.sh(`mkdir ${dirname(config)}; mkfifo ${config}`)
      const {status, stdout, stderr} = run([command, '--skill', 'ce-plan'], {CURSOR_AGENT: '1'})
      expect([status, /fable/i.test(stdout + stderr)]).toEqual([0, false])
      expect([readdirSync(project.path(dirname(config))), existsSync(home.path('state'))]).toEqual([
        ['config.local.yaml'],
        false,
      ])
    },
  )
})

describe('the decision', () => {
  test.each([
    ['', {}, 'inline'],
    ['', {intent: 'yes'}, 'dispatch'],
    ['plan_use_fable: false', {intent: 'yes'}, 'dispatch'],
    [on, {}, 'dispatch'],
    [`\uFEFF${on.replace('\n', '\r\n')}`, {}, 'dispatch'],
    [on, {intent: 'no'}, 'inline'],
    [on, {intent: 'no', pipeline: true}, 'dispatch'],
    ['', {intent: 'yes', pipeline: true}, 'inline'],
    [on, {intent: 'yes', sessionModel: 'claude-fable-5-2[1m]'}, 'inline'],
    [on, {skill: 'ce-brainstorm'}, 'inline'],
    ['brainstorm_use_fable: true', {skill: 'ce-brainstorm'}, 'dispatch'],
    [`# ${on}`, {}, 'inline'],
    ['plan_use_fable: maybe', {}, 'inline'],
  ])('config %j with %j, from a subfolder: %s', (text, request, action) => {
    const project = folder({[config]: text, 'src/deep/x': ''})
    const decision = decide({skill: 'ce-plan', cwd: project.path('src/deep'), env: claude, ...request})
    expect([decision.action, decision.model]).toEqual([action, action === 'dispatch' ? 'fable' : undefined])
  })

  test('any skill, key, model and config file can be given', () => {
    const {root: cwd} = folder({
      '.kit/on.yaml': 'deep: true\n',
      '.review/config.local.yaml': 'review_use_fable: true\n',
    })
    expect(decide({skill: 'review', cwd, env: claude})).toMatchObject({action: 'dispatch', model: 'fable'})
    const settings = {skill: 'review', key: 'deep', model: 'opus', configFile: '.kit/on.yaml', cwd, env: claude}
    expect(decide(settings)).toEqual({action: 'dispatch', model: 'opus', reason: 'deep is on.'})
    expect(decide({...settings, sessionModel: 'claude-opus-5'}).action).toBe('inline')
  })

  test.each([{skill: undefined}, {model: 'gpt'}, {key: 'a b'}, {configFile: '../x'}, {intent: 'maybe'}])(
    '%j is refused by name',
    (bad) => {
      expect(() => decide({skill: 'review', env: claude, ...bad})).toThrow(`\`${Object.keys(bad)}\` takes`)
    },
  )

  test.each([
    ['', 'yes:Fable', 'dispatch'],
    ['', 'yes:postgres', 'inline'],
    [on, 'no:fable', 'inline'],
    [on, 'no:tests', 'dispatch'],
  ])('config %j with the intent %s: %s', (text, intent, action) => {
    expect(setUp({[config]: text}).json('decide', '--intent', intent).action).toBe(action)
  })

  test('a config above the repository does not count', () => {
    const project = folder({[config]: on, 'inner/.git/HEAD': ''})
    expect(decide({skill: 'ce-plan', cwd: project.path('inner'), env: claude}).action).toBe('inline')
  })

  test('a config that cannot be read is off, with a notice', () => {
    const {json} = setUp({[config]: Buffer.from(on, 'utf16le')})
    expect(json('decide', '--skill', 'ce-plan')).toMatchObject({
      action: 'inline',
      notice: expect.stringContaining('UTF-8'),
    })
  })

  test('a wrong flag is named, and still means inline', () => {
    const {status, stdout} = setUp().run(['decide', '--skill', 'ce-plan', '--intent', 'maybe'])
    expect([status, JSON.parse(stdout)]).toMatchObject([
      2,
      {action: 'inline', reason: expect.stringContaining('--intent')},
    ])
  })
})

describe('the tip', () => {
  test.each([
    [
      'ce-plan',
      '💡 Tip: add "use fable" to your prompt and Fable will author your plan with deeper reasoning — your session model stays as-is. Set plan_use_fable: true to make it the default.\n',
    ],
    [
      'ce-brainstorm',
      '💡 Tip: say "use fable" and Fable will generate sharper approaches — no session switch needed. Set brainstorm_use_fable: true to default it on.\n',
    ],
  ])('%s shows it once, even when runs race', (skill, text) => {
    const {project, home, env} = setUp({}, skill)
    const race = `for n in 1 2 3 4 5 6; do node "${home.path('a skill/scripts/elevate.mjs')}" tip --skill ${skill} & done; wait`
    expect(project.sh(race, {env}).stdout).toBe(text)
  })

  test.each([
    ['', ['--intent', 'yes']],
    ['', ['--intent', 'no']],
    ['', ['--pipeline']],
    ['', ['--session-model', 'Fable 5']],
    [on, []],
    ['fable_nudge: false', []],
  ])('config %j with %j neither shows nor uses it up', (text, flags) => {
    const {run, home} = setUp({[config]: text})
    expect([run(['tip', '--skill', 'ce-plan', ...flags]).stdout, existsSync(home.path('state'))]).toEqual(['', false])
  })

  test('a state folder that cannot be written is no error', () => {
    expect(setUp().run(['tip', '--skill', 'ce-plan'], {XDG_STATE_HOME: '/dev/null/state'})).toEqual({
      status: 0,
      stdout: '',
      stderr: '',
    })
  })
})

describe('the handoff', () => {
  const rows = (...list) => list.map((row) => `${JSON.stringify(row)}\n`).join('')
  const reply = (model, stop_reason = 'end_turn') => ({
    type: 'assistant',
    message: {
      model,
      stop_reason,
      content: [
        {type: 'thinking', thinking: 'private'},
        {type: 'text', text: 'Said aloud.'},
      ],
    },
  })
  function opened() {
    const context = setUp()
    const {id, write} = context.json('handoff', '--skill', 'ce-plan')
    const fill = (name, text) => context.project.write({[write[name].slice(context.project.root.length)]: text})
    return {...context, id, write, fill}
  }

  test('is private, ignored by git, and refused until every file has text', () => {
    const {project, home, id, write, fill, run, json} = opened()
    home.write({'.claude/projects/p/s1.jsonl': `${rows(reply('claude-sonnet-5'))}{"torn`})
    fill('request', 'Plan it.\n## Goal')
    fill('findings', ' \n')
    expect([run(['brief', id]).status, json('brief', id).missing]).toEqual([1, [write.findings, write.decisions]])
    fill('findings', 'What was found.')
    fill('decisions', 'None.')
    const {prompt, model} = json('brief', id)
    expect([model, prompt.includes(write.findings), prompt.includes('What was found')]).toEqual(['fable', true, false])
    expect(prompt).toContain('> Plan it.\n> ## Goal')
    expect(readFileSync(join(dirname(write.findings), 'conversation.md'), 'utf8')).toBe('## Assistant\n\nSaid aloud.\n')
    expect([project.git('status', '--short'), statSync(dirname(write.findings)).mode & 0o777]).toEqual(['', 0o700])
  })

  const prepare = ['prepare', '--skill', 'ce-plan', '--intent', 'yes']
  const said = (content, more) => ({type: 'user', message: {content}, ...more})
  const used = (name, input, text, toolUseResult) => [
    {type: 'assistant', message: {model: 'claude-sonnet-5', content: [{type: 'tool_use', id: name, name, input}]}},
    said([{type: 'tool_result', tool_use_id: name, content: text}], {toolUseResult}),
  ]

  test.each([
    [
      'a command',
      [said('<command-name>/stepwise:ce-plan</command-name>\n<command-args>add CSV</command-args>')],
      '/stepwise:ce-plan ',
    ],
    ['a prompt', [said('add CSV'), ...used('Skill', {skill: 'stepwise:ce-plan'}, 'Launched.')], ''],
  ])('after %s, prepare copies the request, the dialogue and the reports, and nothing else', (_, start, command) => {
    const {project, home, json} = setUp()
    home.write({
      '.claude/projects/p/s1.jsonl': rows(
        ...used('Agent', {description: 'Earlier work'}, 'Launched.', {agentId: 'old'}),
        ...start,
        said('The text of the skill.', {isMeta: true}),
        {type: 'api-request-blob', message: {role: 'system', content: 'A system prompt.'}},
        ...used('AskUserQuestion', {}, 'Which separator? Commas.'),
        ...used('Agent', {description: 'Code'}, 'Launched.', {agentId: 'new'}),
        ...used('Bash', {}, 'Some output.'),
        said('<task-notification>Finished.</task-notification>'),
        said('And a header row.'),
        ...used('Skill', {skill: 'stepwise:ce-plan', args: 'continue'}, 'Launched.'),
      ),
      '.claude/projects/p/s1/subagents/agent-new.jsonl': rows(reply('claude-haiku-5')),
    })
    const {id, ...dispatch} = json(...prepare)
    expect(dispatch).toMatchObject({model: 'fable', effort: 'high', prompt: expect.stringContaining('> add CSV\n')})
    const file = (name) => project.read(`.compound-engineering/handoff/${id}/${name}.md`)
    expect(file('findings')).toBe('## Code\n\nSaid aloud.\n')
    expect(dispatch.prompt).toContain('> The report of the subagent "Earlier work".')
    expect(dispatch.prompt).not.toContain('word for word')
    expect(file('conversation')).toBe(
      `## User\n\n${command}add CSV\n\n## User\n\nWhich separator? Commas.\n\n## User\n\nAnd a header row.\n`,
    )
  })

  test('holds what was typed during the turn, what each option meant, and earlier reports', () => {
    const {project, home, json} = setUp()
    const queued = (prompt, commandMode) => ({
      type: 'attachment',
      attachment: {type: 'queued_command', prompt, commandMode},
    })
    const questions = [{question: 'Which style?', options: [{label: 'Long', description: 'Two units at most'}]}]
    home.write({
      '.claude/projects/p/s1.jsonl': rows(
        said('Why is it slow?'),
        ...used('Agent', {description: 'Look'}, '', {
          agentId: 'old',
          content: [{type: 'text', text: 'It backtracks.'}],
        }),
        said('<command-name>/stepwise:ce-plan</command-name>\n<command-args>mend it</command-args>'),
        ...used('AskUserQuestion', {questions}, '"Which style?"="Long"'),
        queued('A year has 365 days.', 'prompt'),
        said([
          {
            type: 'tool_result',
            is_error: true,
            content: "The user doesn't want to proceed. To tell you how, the user said:\nOnly billing.",
          },
        ]),
        queued('A task has ended.', 'task-notification'),
        {type: 'queue-operation', operation: 'enqueue', content: 'And no new package.'},
      ),
    })
    const {id, prompt} = json(...prepare)
    const file = (name) => project.read(`.compound-engineering/handoff/${id}/${name}.md`)
    expect(prompt).toContain(
      '> mend it\n> \n> A year has 365 days.\n> \n> Only billing.\n> \n> And no new package.\n\n## Read',
    )
    expect(prompt).toContain('word for word')
    expect(file('conversation')).toContain('Which style?\n- Long: Two units at most\n')
    expect(file('findings')).toBe('## Look (earlier in the conversation)\n\nIt backtracks.\n')
  })

  test('the Stop hook tells the user once, and records the author, though confirm was never run', () => {
    const {project, home, env, json} = setUp()
    const plan = '---\r\nstatus: planned\r\n---\r\n# Export\r\n'
    home.write({'.claude/projects/p/s1.jsonl': rows(said('Plan it.'))})
    const {id} = json(...prepare)
    const written = {
      type: 'assistant',
      message: {model: 'claude-fable-5', stop_reason: 'end_turn', content: '# Export'},
    }
    home.write({'.claude/projects/p/s1/subagents/agent-a.jsonl': rows(said(id), written)})
    project.write({
      'docs/plans/export.md': plan,
      'docs/plans/other.md': plan.replace('# Export', '# Other\r\n## Export limits'),
    })
    const stop = () =>
      home.run(process.execPath, ['a skill/scripts/elevate.mjs', 'announce'], {
        env,
        input: JSON.stringify({cwd: project.root}),
      }).stdout
    expect([JSON.parse(stop()), stop()]).toEqual([{systemMessage: 'Fable wrote the plan (claude-fable-5).'}, ''])
    expect(project.read('docs/plans/export.md')).toBe(plan.replace('planned', 'planned\r\nauthor: claude-fable-5'))
    expect(project.read('docs/plans/other.md')).not.toContain('author')
  })

  test('without records, prepare names the files to write', () => {
    expect(setUp().json(...prepare)).toMatchObject({action: 'refused', missing: {length: 3}})
  })

  test('old ones are cleared, and nothing else', () => {
    const {project, write, json} = opened()
    const [old, parent] = [dirname(write.findings), dirname(dirname(write.findings))]
    const recent = json('handoff', '--skill', 'ce-plan').id
    project.write({'.compound-engineering/handoff/mine.md': 'x'})
    for (const path of [old, join(parent, 'mine.md')]) utimesSync(path, 0, 0)
    const {id} = json('handoff', '--skill', 'ce-plan')
    expect(readdirSync(parent).sort()).toEqual(['.gitignore', 'mine.md', recent, id].sort())
  })

  test('a folder that leads out of the project means inline', () => {
    const outside = folder()
    const {json} = setUp({'.compound-engineering': {link: outside.root}})
    expect([json('handoff', '--skill', 'ce-plan').action, readdirSync(outside.root)]).toEqual(['inline', []])
  })

  test.each([
    [[reply('claude-fable-5-1')], [], 'Fable wrote the plan (claude-fable-5-1).'],
    [[reply('claude-fable-5-2', 'tool_use'), reply('claude-opus-5')], [], 'but the host ran claude-opus-5.'],
    [[reply('claude-fable-5-2', 'tool_use')], [], 'do not show which model'],
    [[], [], 'do not show which model'],
    [[reply('<synthetic>')], [], 'Fable was not available'],
    [[], ['--failed'], 'Fable was not available'],
  ])('the confirmation says only what the records show (%#)', (replies, flags, notice) => {
    const {home, id, json} = opened()
    const asked = (content) => ({type: 'user', message: {content}})
    home.write({
      '.claude/projects/p/s1.jsonl': '',
      '.claude/projects/p/s1/subagents/agent-a.jsonl': rows(asked(`Read ${id}/findings.md`), ...replies),
      '.claude/projects/p/s1/subagents/agent-b.jsonl': rows(asked('Other work'), reply('claude-fable-5-2')),
    })
    expect(json('confirm', id, ...flags).notice).toContain(notice)
  })
})

test('ce-setup writes the template once, keeps it out of git, and prints none of it', () => {
  const {project, run} = setUp({}, 'ce-setup')
  expect(run([], {}, 'setup').stdout).not.toMatch(/fable/i)
  expect(project.read(config)).toBe(
    readFileSync(join(checkout, '.compound-engineering/config.local.example.yaml'), 'utf8'),
  )
  project.write({[config]: on})
  expect([
    JSON.parse(run([], {}, 'setup').stdout).created,
    project.read(config),
    project.git('status', '--short'),
  ]).toEqual([false, on, ''])
})

test.each(readdirSync(join(checkout, 'skills')))('%s stays under 8,000 bytes', (name) => {
  expect(statSync(join(checkout, 'skills', name, 'SKILL.md')).size).toBeLessThan(8000)
})
