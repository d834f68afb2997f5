import {listAt, textAt} from '../../shared/json.ts'
import {namedEvent, type Protocol, textIn} from './protocol.ts'

/** OpenAI's Responses API, which Codex speaks. */
export const responses: Protocol = {
  path: /^\/v1\/responses$/,
  read: (body) => ({
    model: textAt(body, 'model') ?? '',
    tools: listAt(body, 'tools').flatMap((tool) => textAt(tool, 'name') ?? []),
    results: listAt(body, 'input')
      .filter((item) => /^(?:function|custom_tool)_call_output$/.test(textAt(item, 'type') ?? ''))
      .map((item) => ({text: textIn(item, 'output'), isError: false})),
  }),
  write(answer, id) {
    const item =
      'text' in answer
        ? {type: 'message', role: 'assistant', id: `msg_${id}`, content: [{type: 'output_text', text: answer.text}]}
        : typeof answer.input === 'string'
          ? {type: 'custom_tool_call', call_id: `call_${id}`, name: answer.tool, input: answer.input}
          : {
              type: 'function_call',
              call_id: `call_${id}`,
              name: answer.tool,
              namespace: answer.namespace,
              arguments: JSON.stringify(answer.input),
            }
    const response = {id: `resp_${id}`, usage: {input_tokens: 1, output_tokens: 1, total_tokens: 2}}
    const events = [
      namedEvent('response.created', {response}),
      namedEvent('response.output_item.done', {item}),
      namedEvent('response.completed', {response}),
    ]
    return {whole: {...response, output: [item]}, events}
  },
}
