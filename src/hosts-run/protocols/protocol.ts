import {listAt, textAt} from '../../shared/json.ts'

export interface ToolCall {
  tool: string
  /** Text, for a tool that takes no JSON. */
  input: object | string
  /** The group of tools that holds it, in the Responses API. */
  namespace?: string
}
export type Answer = {text: string} | ToolCall

/** What the model can read in a request, whichever protocol carried it. */
export interface Conversation {
  model: string
  effort?: string
  tools: string[]
  /** The outcomes of the tool calls so far. */
  results: {text: string; isError: boolean}[]
}

/** One model API, as far as a host needs it. */
export interface Protocol {
  /** Matches the path of its endpoint. */
  path: RegExp
  read(body: unknown, path: string): Conversation
  /** The answer as one JSON value, and as server-sent events. */
  write(answer: Answer, id: number, model: string): {whole: object; events: string[]}
}

export const dataEvent = (data: object): string => `data: ${JSON.stringify(data)}`

export const namedEvent = (type: string, fields: object): string => `event: ${type}\n${dataEvent({type, ...fields})}`

/** A field that holds either a string or a list of text parts. */
export function textIn(holder: unknown, field: string): string {
  const parts = listAt(holder, field).map((part) => textAt(part, 'text'))
  return textAt(holder, field) ?? parts.join('\n')
}
