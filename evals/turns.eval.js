// The done check blocks only when it is right, and its line claims only what was seen.
import {existsSync} from 'node:fs'
import {describe, expect, test} from 'vitest'
import {turns} from './scenarios/turns.js'
import {call, play, shell} from './support/scripted.js'
import {permissions, stageWorkflow, told} from './support/workflow.js'

function* perform(host, staged, steps) {
  for (const step of steps) {
    if (typeof step === 'string') yield* shell(host, step)
    else if (step.background && host === 'codex') yield* shell(host, step.background)
    else if (step.background) {
      yield* call('Bash', {command: step.background, run_in_background: true})
      yield* shell(host, 'sleep 2')
    } else {
      const [path, text] = [staged.path(step[0]), step[1]]
      const added = text.trimEnd().replace(/^/gm, '+')
      if (host === 'codex')
        yield* call('apply_patch', `*** Begin Patch\n*** Add File: ${path}\n${added}\n*** End Patch`)
      else {
        if (existsSync(path)) yield* call('Read', {file_path: path})
        yield* call('Write', {file_path: path, content: text})
      }
    }
  }
}

/** Git writes in .git, which Codex's sandbox forbids. A second turn goes on with the session of the first. */
function optionsFor(host, resumes) {
  if (host === 'claude') return {args: [...permissions.claude.args, ...(resumes ? ['--continue'] : [])]}
  const args = ['--dangerously-bypass-hook-trust', '-s', 'danger-full-access', '-m', 'gpt-5.5']
  return {args: [...args, ...(resumes ? ['resume', '--last'] : [])]}
}

describe.each(['claude', 'codex'])('%s', (host) => {
  test.each(turns)('$title', async ({files, first = '', earlier, user = '', steps, after = [], blocks, line}) => {
    const staged = await stageWorkflow(host, {files})
    const byHand = (commands) => staged.sandbox.run('sh', ['-c', commands])
    const lines = async () => (await staged.stepwise('timeline', '--json')).match(/Stepwise: [^"]*/g) ?? []
    await byHand(
      `git config user.name T; git config user.email t@example.invalid; git add -A; git commit -qm Start; ${first}`,
    )
    await staged.stepwise('on')
    if (earlier) await play(staged, 'Fix it.', {main: () => perform(host, staged, earlier), ...optionsFor(host)})
    const toldEarlier = (await lines()).length
    await byHand(user)
    let reason
    function* main() {
      yield* perform(host, staged, steps)
      reason = told(yield {text: 'Finished.'}, /^(.*Run: .*If nothing can check this change.*)$/s)
      yield* perform(host, staged, after)
    }
    await play(staged, 'Go on.', {main, ...optionsFor(host, !!earlier)})
    expect(reason).toEqual(blocks && expect.stringMatching(blocks))
    expect((await lines()).slice(toldEarlier).at(-1)).toEqual(line && expect.stringMatching(line))
  })
})
