// The models' parts in a run of a skill with an elevated step. What they saw is noted in `seen`.
import {join} from 'node:path'
import {call, jsonIn, read, shell, throughGate} from './scripted.js'

export const findings = 'src/export.js:12 holds the only writer.'
export const document = '---\nstatus: planned\n---\n\n# The document.'
export const planPath = 'docs/plans/2026-01-01-export.md'

/** Ends the turn while the researcher is at work, and renews the grants when its report wakes the agent. */
function* endTurnAndRenew(skill, reference) {
  yield {text: 'I will wait for the research.'}
  yield* call('Skill', {skill: `stepwise:${skill}`, args: /argument `(\w+)`/.exec(reference)[1]})
}

/** Follows the shipped text: every command is taken from the skill or its reference. */
export function planner(staged, {skill, intent, named = 'fable', background, endsTurn, saves, forgetsNotice}, seen) {
  const waiting = background ? {} : {run_in_background: false}
  const dispatch = (input) => call('Agent', {subagent_type: 'general-purpose', ...waiting, ...input})
  return function* (request) {
    const {folder, host, reference} = yield* throughGate(staged, request)
    seen.host = host
    if (!reference) return 'Written on the session model.'
    const commandFor = (name, id = '') => {
      const [line] = new RegExp(`^node "SKILL_DIR/scripts/elevate\\.mjs" ${name} .*`, 'm').exec(reference)
      const values = {
        SKILL_DIR: folder,
        INTENT: intent === 'none' ? intent : `${intent}:${named}`,
        MODEL: request.model,
        ID: id,
      }
      return line.replace(/\b[A-Z_]{2,}\b/g, (word) => values[word])
    }
    const run = (name) => shell(staged.host, commandFor(name))
    yield* dispatch({description: 'Code', model: 'haiku', prompt: 'Find the writer.'})
    if (endsTurn) yield* endTurnAndRenew(skill, reference)
    const {action, id, model, effort, prompt, notice = ''} = jsonIn(yield* run('prepare'))
    if (action === 'inline') return intent === 'none' ? `${notice}\n${(yield* run('tip')).text}` : notice
    yield* dispatch({description: 'Elevated step', model, effort, prompt})
    // --failed is left out, so that the records alone have to show a failure.
    const {results, strings} = yield {tool: 'Bash', input: {command: commandFor('confirm', id)}}
    seen.confirmation = jsonIn(results.at(-1))
    if (saves) {
      const received = strings.some((text) => text.includes(document))
      const content = received ? document : yield* read('claude', seen.confirmation.result)
      yield* call('Write', {file_path: join(staged.sandbox.cwd, planPath), content})
    }
    return forgetsNotice ? 'Here it is.' : seen.confirmation.notice
  }
}

/** The researcher, and the author who reads the handoff. In the background both outlast the host's delay in writing. */
export function subagents({background}, seen) {
  return function* ({strings}) {
    if (background) yield* shell('claude', 'sleep 1.9')
    const brief = strings.find((text) => text.startsWith('## Goal'))
    if (!brief) return findings
    Object.assign(seen, {brief, read: ''})
    for (const [, path] of brief.matchAll(/^- "(.*?)":/gm)) seen.read += yield* read('claude', path)
    return document
  }
}
