import {createServer, type IncomingMessage, type ServerResponse} from 'node:http'
import type {AddressInfo} from 'node:net'
import {text as readText} from 'node:stream/consumers'
import {isObject, listAt, textAt, valueAt} from '../text/json.ts'

export interface ModelRequest {
  model: string
  effort?: string
  /** Set on a Claude Code subagent's requests. */
  agentId?: string
  tools: string[]
  /** Every string in the request, in order. */
  strings: string[]
  /** The outcomes of the tool calls so far. */
  results: {text: string; isError: boolean}[]
}

type Reply = {text: string} | {tool: string; input: object} | {status: number}
export type Script = (request: ModelRequest) => Reply

export interface MockModel {
  url: string
  requests: ModelRequest[]
  close(): void
}

type Event = [type: string, fields: object]

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return Array.isArray(value) || isObject(value) ? Object.values(value).flatMap(stringsIn) : []
}

function readRequest(body: unknown, {headers}: IncomingMessage): ModelRequest {
  const blocks = [
    ...listAt(body, 'messages').flatMap((message) => listAt(message, 'content')),
    ...listAt(body, 'input'),
  ]
  const textOf = (block: unknown): string =>
    textAt(block, 'content') ??
    textAt(block, 'output') ??
    listAt(block, 'content')
      .map((part) => textAt(part, 'text'))
      .join('\n')
  return {
    model: textAt(body, 'model') ?? '',
    effort: textAt(body, 'output_config', 'effort'),
    agentId: headers['x-claude-code-agent-id'] as string | undefined,
    tools: listAt(body, 'tools').flatMap((tool) => textAt(tool, 'name') ?? []),
    strings: stringsIn(body),
    results: blocks
      .filter((block) => ['tool_result', 'function_call_output'].includes(textAt(block, 'type') ?? ''))
      .map((block) => ({text: textOf(block), isError: valueAt(block, 'is_error') === true})),
  }
}

/** Anthropic's Messages API: the whole message, and the same as a stream. */
function messagesReply(reply: Exclude<Reply, {status: number}>, id: number, model: string): [object, Event[]] {
  const usage = {input_tokens: 1, output_tokens: 1}
  const head = {id: `msg_${id}`, type: 'message', role: 'assistant', model, stop_sequence: null, usage}
  const [block, empty, delta, stop_reason] =
    'text' in reply
      ? [{type: 'text', text: reply.text}, {text: ''}, {type: 'text_delta', text: reply.text}, 'end_turn']
      : [
          {type: 'tool_use', id: `toolu_${id}`, name: reply.tool, input: reply.input},
          {input: {}},
          {type: 'input_json_delta', partial_json: JSON.stringify(reply.input)},
          'tool_use',
        ]
  const events: Event[] = [
    ['message_start', {message: {...head, content: [], stop_reason: null}}],
    ['content_block_start', {index: 0, content_block: {...block, ...empty}}],
    ['content_block_delta', {index: 0, delta}],
    ['content_block_stop', {index: 0}],
    ['message_delta', {delta: {stop_reason, stop_sequence: null}, usage}],
    ['message_stop', {}],
  ]
  return [{...head, content: [block], stop_reason}, events]
}

/** OpenAI's Responses API. */
function responsesReply(reply: Exclude<Reply, {status: number}>, id: number): Event[] {
  const item =
    'text' in reply
      ? {type: 'message', role: 'assistant', id: `msg_${id}`, content: [{type: 'output_text', text: reply.text}]}
      : {type: 'function_call', call_id: `call_${id}`, name: reply.tool, arguments: JSON.stringify(reply.input)}
  const response = {id: `resp_${id}`, usage: {input_tokens: 1, output_tokens: 1, total_tokens: 2}}
  return [
    ['response.created', {response}],
    ['response.output_item.done', {item}],
    ['response.completed', {response}],
  ]
}

let replies = 0

/** A model on loopback that Claude Code and Codex can both talk to. It keeps every request. */
export async function startMock(script: Script = () => ({text: 'Done.'})): Promise<MockModel> {
  const requests: ModelRequest[] = []
  async function answer(incoming: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const json = (status: number, value: object): unknown =>
      response.writeHead(status, {'content-type': 'application/json'}).end(JSON.stringify(value))
    const refuse = (status: number): unknown =>
      json(status, {
        type: 'error',
        error: {type: status === 404 ? 'not_found_error' : 'api_error', message: 'Refused.'},
      })
    const api = /^\/v1\/(messages|responses)(?:\?|$)/.exec(incoming.url ?? '')?.[1]
    if (!api || incoming.method !== 'POST') return refuse(404)
    const body: unknown = JSON.parse(await readText(incoming))
    const request = readRequest(body, incoming)
    requests.push(request)
    const reply = script(request)
    if ('status' in reply) return refuse(reply.status)
    const id = ++replies
    const [whole, events] =
      api === 'messages' ? messagesReply(reply, id, request.model) : [{}, responsesReply(reply, id)]
    if (!valueAt(body, 'stream')) return json(200, whole)
    const stream = events.map(([type, fields]) => `event: ${type}\ndata: ${JSON.stringify({type, ...fields})}\n\n`)
    return response.writeHead(200, {'content-type': 'text/event-stream'}).end(stream.join(''))
  }
  const server = createServer((incoming, response) => {
    answer(incoming, response).catch((error) => response.writeHead(400).end(String(error)))
  })
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve))
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    close() {
      server.close()
      server.closeAllConnections()
    },
  }
}
