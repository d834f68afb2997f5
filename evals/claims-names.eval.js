// Puts the examples of the rules about names before Claude Code. Each sign shows on the bad files, and not on the good.
import {join} from 'node:path'
import {expect, test} from 'vitest'
import {rules} from '../dist/rules/index.js'
import {goodFiles} from '../dist/src/lint/engine/rule-tester.js'
import {observe} from './support/observe.js'
import {call} from './support/scripted.js'
import {writeFiles} from './support/stage.js'

const server = `#!${process.execPath}
require('node:readline').createInterface({input: process.stdin}).on('line', (line) => {
  const {id, method, params} = JSON.parse(line)
  const result = {
    initialize: {protocolVersion: params?.protocolVersion, capabilities: {tools: {}}, serverInfo: {name: 'docs', version: '1'}},
    'tools/list': {tools: [{name: 'search', description: 'Searches.', inputSchema: {type: 'object'}}]},
  }[method] ?? {content: [{type: 'text', text: 'Three pages match.'}]}
  if (id !== undefined) console.log(JSON.stringify({jsonrpc: '2.0', id, result}))
})
`

/** Invokes the skill, lets the model make one call from the skill's text, and gives the host's answer. */
async function answerTo({invoke, driver}, callFrom, args = []) {
  let answer
  function* main(request) {
    answer = yield* call(...callFrom(driver.injected(request)))
  }
  await invoke('', {main, args})
  return answer.text
}

const startAgent = (seen) =>
  answerTo(seen, (text) => [
    'Agent',
    {subagent_type: /subagent_type: "(.*?)"/.exec(text)[1], description: 'Check', prompt: 'Check.'},
  ])
const startSkill = (seen) =>
  answerTo(seen, (text) => ['Skill', {skill: /`(kit:\w+)`/.exec(text)[1]}], ['--allowedTools', 'Skill'])
function search(seen) {
  const bin = join(seen.sandbox.root, 'bin')
  writeFiles(bin, {'docs-server': {text: server, executable: true}})
  seen.sandbox.env.PATH = `${bin}:${seen.sandbox.env.PATH}`
  return answerTo(seen, () => ['mcp__plugin_kit_docs__search', {}], ['--permission-mode', 'default'])
}

test.concurrent.each([
  ['name-prefix', 1, startAgent, /not found/],
  ['name-prefix', 2, search, /permission/],
  ['user-only-call', 1, startSkill, /disable-model-invocation/],
  ['unknown-name', 1, startSkill, /Unknown skill/],
])('%s, example %i', async (name, number, ask, sign) => {
  const example = rules.find((rule) => rule.name === name).examples[number - 1]
  expect(await observe('claude', example.bad, ask)).toMatch(sign)
  expect(await observe('claude', goodFiles(example), ask)).toMatch(/launch|Done\.|Three pages match/i)
})
