import {listAt, textAt} from '../../shared/json.ts'
import {dataEvent, type Protocol, textIn} from './protocol.ts'

/** OpenAI's Chat Completions API, which OpenCode, Copilot CLI, Qwen Code and pi speak. */
export const chat: Protocol = {
  path: /^\/v1\/chat\/completions$/,
  read: (body) => ({
    model: textAt(body, 'model') ?? '',
    tools: listAt(body, 'tools').flatMap((tool) => textAt(tool, 'function', 'name') ?? []),
    results: listAt(body, 'messages')
      .filter((message) => textAt(message, 'role') === 'tool')
      .map((message) => ({text: textIn(message, 'content'), isError: false})),
  }),
  write(answer, id, model) {
    const call = {index: 0, id: `call_${id}`, type: 'function'}
    const [fields, finish_reason] =
      'text' in answer
        ? [{content: answer.text}, 'stop']
        : [
            {tool_calls: [{...call, function: {name: answer.tool, arguments: JSON.stringify(answer.input)}}]},
            'tool_calls',
          ]
    const message = {role: 'assistant', ...fields}
    const usage = {prompt_tokens: 1, completion_tokens: 1, total_tokens: 2}
    const chunk = {id: `chat_${id}`, object: 'chat.completion.chunk', created: 0, model}
    return {
      whole: {...chunk, object: 'chat.completion', choices: [{index: 0, message, finish_reason}], usage},
      events: [
        dataEvent({...chunk, choices: [{index: 0, delta: message}]}),
        dataEvent({...chunk, choices: [{index: 0, delta: {}, finish_reason}], usage}),
        'data: [DONE]',
      ],
    }
  },
}
