import {listAt, textAt, valueAt} from '../../shared/json.ts'
import {dataEvent, type Protocol} from './protocol.ts'

const endpoint = /^\/v1beta\/models\/([^:]+):(?:streamG|g)enerateContent$/

/** Google's Gemini API, which Gemini CLI speaks. */
export const gemini: Protocol = {
  path: endpoint,
  read: (body, path) => ({
    model: endpoint.exec(path)?.[1] ?? '',
    tools: listAt(body, 'tools')
      .flatMap((tool) => listAt(tool, 'functionDeclarations'))
      .flatMap((declaration) => textAt(declaration, 'name') ?? []),
    results: listAt(body, 'contents')
      .flatMap((content) => listAt(content, 'parts'))
      .flatMap((part) => valueAt(part, 'functionResponse', 'response') ?? [])
      .map((response) => {
        const error = textAt(response, 'error')
        return {text: error ?? textAt(response, 'output') ?? '', isError: error !== undefined}
      }),
  }),
  write(answer) {
    const part = 'text' in answer ? {text: answer.text} : {functionCall: {name: answer.tool, args: answer.input}}
    const whole = {
      candidates: [{content: {role: 'model', parts: [part]}, finishReason: 'STOP'}],
      usageMetadata: {promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2},
    }
    return {whole, events: [dataEvent(whole)]}
  },
}
