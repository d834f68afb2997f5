// `gate --elevate` on a plugin that is not ours: the one command, and then the real hosts.
import {execFileSync} from 'node:child_process'
import {describe, expect, onTestFinished, test} from 'vitest'
import {here, newerNode, programs} from './install.js'
import {findings, planner, subagents} from './support/planner.js'
import {play} from './support/scripted.js'
import {stage, writeFiles} from './support/stage.js'

const cli = here('../dist/cli/fable-lint.cjs')
const manifest = JSON.stringify({name: 'kit', version: '1.0.0'})
const skill = (name, more = '') =>
  `---\nname: ${name}\ndescription: Writes a ${name}.\n${more}---\n\nLook at the change, then write the ${name}.\n`
const plugin = {
  '.claude-plugin/plugin.json': manifest,
  '.codex-plugin/plugin.json': manifest,
  'gemini-extension.json': manifest,
  'skills/review/SKILL.md': skill('review'),
  'skills/summary/SKILL.md': skill('summary', 'allowed-tools:\n  - Grep\n'),
}

describe.each(['fable', 'opus'])('with --model %s', (model) => {
  async function staged(host, files) {
    const made = await stage(host, {plugin: false, files})
    onTestFinished(made.sandbox.remove)
    writeFiles(made.folder, plugin)
    execFileSync(process.execPath, [cli, 'gate', 'review', 'summary', '--elevate', '--model', model], {
      cwd: made.folder,
    })
    await made.driver.addPlugin(made.folder, 'kit')
    return made
  }

  /** Headless, with no flag for permissions. The scripted model never repeats a notice. */
  async function onClaude({skill: name, intent, files, refuse}) {
    const made = await staged('claude', files)
    const [scenario, seen] = [{skill: name, intent, named: model, forgetsNotice: true}, {}]
    const {stdout, requests} = await play(made, `/kit:${name} check the export`, {
      main: planner(made, scenario, seen),
      subagent: subagents(scenario, seen),
      refuse,
      args: ['--output-format', 'stream-json', '--verbose'],
    })
    const events = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
    expect(events.findLast(({type}) => type === 'result').permission_denials).toEqual([])
    const shown = events.flatMap(({subtype, content}) => (subtype === 'informational' ? content : []))
    const author = requests.find(({agentId, strings}) => agentId && strings.some((text) => text.startsWith('## Goal')))
    return {...seen, shown: shown.join('\n'), author: author?.model}
  }

  test.each([
    {skill: 'review', intent: 'yes'},
    {skill: 'summary', intent: 'none', files: {'.kit/config.local.yaml': `summary_use_${model}: true\n`}},
  ])('$skill reaches the model with the handoff, and the user is told', async (run) => {
    const {author, brief, read, confirmation, shown} = await onClaude(run)
    expect(author).toContain(model)
    expect(brief).toContain('> check the export\n')
    for (const text of [findings, `then write the ${run.skill}`]) expect(read).toContain(text)
    expect(confirmation).toMatchObject({action: 'done', author, notice: expect.stringContaining(author)})
    expect(shown).toContain(confirmation.notice)
  })

  test('after a 404 the step runs inline, with a notice', async () => {
    const refuse = (request) => request.model.includes(model) && 404
    const {confirmation, shown} = await onClaude({skill: 'review', intent: 'yes', refuse})
    expect(confirmation.action).toBe('inline')
    expect(shown).toMatch(new RegExp(`${model} was not available`, 'i'))
  })

  test.each(['codex', 'gemini'])('no request of %s holds the term', async (host) => {
    const made = await staged(host)
    const program = [`--${host}`, programs[host]]
    const env = {...process.env, PATH: `${newerNode}:${process.env.PATH}`}
    const output = execFileSync(process.execPath, [cli, 'probe', '--host', host, ...program, '--format', 'json'], {
      cwd: made.folder,
      env,
    })
    expect(JSON.parse(output).results).toMatchObject([
      {loaded: true, leaks: []},
      {loaded: true, leaks: []},
    ])
  })

  test('on Codex the host check keeps the gate closed, though the config is on', async () => {
    const made = await staged('codex', {'.kit/config.local.yaml': `review_use_${model}: true\n`})
    const seen = {}
    const {requests} = await play(made, '$kit:review check the export', {main: planner(made, {intent: 'none'}, seen)})
    expect(seen.host).toBe('codex')
    expect(
      requests.flatMap(({strings}) => strings).filter((text) => new RegExp(`\\b${model}`, 'i').test(text)),
    ).toEqual([])
  })
})
