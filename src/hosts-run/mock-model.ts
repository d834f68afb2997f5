import {createServer, type IncomingMessage, type ServerResponse} from 'node:http'
import type {AddressInfo} from 'node:net'
import {text as readText} from 'node:stream/consumers'
import {isObject, valueAt} from '../shared/json.ts'
import {chat} from './protocols/chat.ts'
import {gemini} from './protocols/gemini.ts'
import {messages} from './protocols/messages.ts'
import type {Answer, Conversation} from './protocols/protocol.ts'
import {responses} from './protocols/responses.ts'

export interface ModelRequest extends Conversation {
  /** Set on a Claude Code subagent's requests. */
  agentId?: string
  /** Every string in the request, in order. */
  strings: string[]
}

export type Script = (request: ModelRequest) => Answer | {status: number}

export interface MockModel {
  url: string
  requests: ModelRequest[]
  close(): void
}

const protocols = [messages, responses, chat, gemini]

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value]
  return Array.isArray(value) || isObject(value) ? Object.values(value).flatMap(stringsIn) : []
}

let replies = 0

/** A model on loopback that every driven host can talk to. It keeps every request. */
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
    const {pathname, searchParams} = new URL(incoming.url ?? '', 'http://127.0.0.1')
    const protocol = protocols.find(({path}) => path.test(pathname))
    if (!protocol || incoming.method !== 'POST') return refuse(404)
    const body: unknown = JSON.parse(await readText(incoming))
    const agentId = incoming.headers['x-claude-code-agent-id'] as string | undefined
    const request = {...protocol.read(body, pathname), agentId, strings: stringsIn(body)}
    requests.push(request)
    const reply = script(request)
    if ('status' in reply) return refuse(reply.status)
    const {whole, events} = protocol.write(reply, ++replies, request.model)
    if (!valueAt(body, 'stream') && searchParams.get('alt') !== 'sse') return json(200, whole)
    const stream = events.map((event) => `${event}\n\n`).join('')
    return response.writeHead(200, {'content-type': 'text/event-stream', connection: 'close'}).end(stream)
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
