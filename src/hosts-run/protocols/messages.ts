import {listAt, textAt, valueAt} from '../../shared/json.ts'
import {namedEvent, type Protocol, textIn} from './protocol.ts'

/** Anthropic's Messages API, which Claude Code speaks. */
export const messages: Protocol = {
  path: /^\/v1\/messages$/,
  read: (body) => ({
    model: textAt(body, 'model') ?? '',
    effort: textAt(body, 'output_config', 'effort'),
    tools: listAt(body, 'tools').flatMap((tool) => textAt(tool, 'name') ?? []),
    results: listAt(body, 'messages')
      .flatMap((message) => listAt(message, 'content'))
      .filter((block) => textAt(block, 'type') === 'tool_result')
      .map((block) => ({text: textIn(block, 'content'), isError: valueAt(block, 'is_error') === true})),
  }),
  write(answer, id, model) {
    const usage = {input_tokens: 1, output_tokens: 1}
    const head = {id: `msg_${id}`, type: 'message', role: 'assistant', model, stop_sequence: null, usage}
    const [block, empty, delta, stop_reason] =
      'text' in answer
        ? [{type: 'text', text: answer.text}, {text: ''}, {type: 'text_delta', text: answer.text}, 'end_turn']
        : [
            {type: 'tool_use', id: `toolu_${id}`, name: answer.tool, input: answer.input},
            {input: {}},
            {type: 'input_json_delta', partial_json: JSON.stringify(answer.input)},
            'tool_use',
          ]
    const events = [
      namedEvent('message_start', {message: {...head, content: [], stop_reason: null}}),
      namedEvent('content_block_start', {index: 0, content_block: {...block, ...empty}}),
      namedEvent('content_block_delta', {index: 0, delta}),
      namedEvent('content_block_stop', {index: 0}),
      namedEvent('message_delta', {delta: {stop_reason, stop_sequence: null}, usage}),
      namedEvent('message_stop', {}),
    ]
    return {whole: {...head, content: [block], stop_reason}, events}
  },
}
