import {createServer} from 'node:http'
import {text} from 'node:stream/consumers'
import {expect, onTestFinished, test} from 'vitest'
import {messages} from '../dist/src/hosts-run/protocols/messages.js'
import {readPrices} from '../src/stepwise/workflow/ladder/prices.ts'
import {programs} from './install.js'
import './support/scripted.js'
import {stage} from './support/stage.js'

/** What the host says that a million tokens of one kind cost, from a reply that uses only that kind. */
async function hostPrice(sandbox, model, kind) {
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(404).end()
    const {events} = messages.write({text: 'Done.'}, 1, JSON.parse(await text(request)).model)
    const stream = events
      .map((event) => `${event}\n\n`)
      .join('')
      .replace(/"(input|output)_tokens":\d+/g, (_, name) => `"${name}_tokens":${name === kind ? 1000 : 0}`)
    response.writeHead(200, {'content-type': 'text/event-stream', connection: 'close'}).end(stream)
  })
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  onTestFinished(() => server.close())
  const {stdout} = await sandbox.run(programs.claude, ['-p', 'Hi', '--model', model, '--output-format', 'json'], {
    ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}`,
    ANTHROPIC_API_KEY: 'made-up',
  })
  const [, usage] = Object.entries(JSON.parse(stdout).modelUsage).find(([id]) => id.includes(model))
  return Number(((usage.costUSD / usage[`${kind}Tokens`]) * 1e6).toFixed(4))
}

test('our prices are those by which Claude Code computes a cost', async () => {
  const {sandbox} = await stage('claude', {plugin: false})
  onTestFinished(sandbox.remove)
  const {models} = readPrices()
  const found = {}
  for (const model of Object.keys(models))
    found[model] = {input: await hostPrice(sandbox, model, 'input'), output: await hostPrice(sandbox, model, 'output')}
  expect(found).toEqual(models)
})
