// Each host's words for the same events. Antigravity's come from its documentation, and were never run on it.
import {existsSync} from 'node:fs'
import {dirname, isAbsolute} from 'node:path'
import {listAt, textAt, valueAt} from '../../../shared/json.ts'
import {rowsOf} from '../../runtime/transcript.ts'
import type {Adapter, HookEvent, Reaction} from './event.ts'
import {first, kinds, readTool} from './tool-calls.ts'

/** The fields that every host but Antigravity shares. */
function readCommon(payload: unknown, {tools}: Adapter, text: string | undefined): Omit<HookEvent, 'moment'> {
  const response = valueAt(payload, 'tool_response') ?? valueAt(payload, 'tool_result') ?? valueAt(payload, 'error')
  return {
    session: textAt(payload, 'session_id') ?? '',
    cwd: textAt(payload, 'cwd') ?? '.',
    model: textAt(payload, 'agent_id') ? undefined : textAt(payload, 'model'),
    transcript: textAt(payload, 'transcript_path'),
    planning: textAt(payload, 'permission_mode') === 'plan',
    text,
    tool: readTool(tools[textAt(payload, 'tool_name') ?? ''], valueAt(payload, 'tool_input'), response),
    mayNotBlock:
      valueAt(payload, 'stop_hook_active') === true ||
      listAt(payload, 'background_tasks').some((task) => textAt(task, 'type')?.includes('agent')),
  }
}

function writeCommon({context, notice}: Reaction, hookEventName: string, decision?: object): object | undefined {
  const answer = {
    ...(context && {hookSpecificOutput: {hookEventName, additionalContext: context}}),
    ...decision,
    ...(notice && {systemMessage: notice}),
  }
  return Object.keys(answer).length > 0 ? answer : undefined
}

const sharedEvents = {
  SessionStart: 'start',
  PreCompact: 'compact',
  UserPromptSubmit: 'prompt',
  PreToolUse: 'before',
  PostToolUse: 'after',
  Stop: 'stop',
} as const

/** Codex gives a hook a command's output with no exit code, but has written the code to its transcript by then. */
function failedOnCodex(payload: unknown): boolean | undefined {
  const [transcript, call] = [textAt(payload, 'transcript_path'), textAt(payload, 'tool_use_id')]
  if (!transcript || !call || textAt(payload, 'tool_name') !== 'Bash' || !existsSync(transcript)) return undefined
  const items = rowsOf(transcript, 2 ** 18).map((row) => valueAt(row, 'payload', 'item'))
  const code = valueAt(
    items.findLast((item) => textAt(item, 'id') === call),
    'exit_code',
  )
  return typeof code === 'number' ? code !== 0 : undefined
}

/** Whether a tool failed on Claude Code or Codex. Unset where the payload does not settle it. */
function failedOnClaude(payload: unknown, eventName: string): boolean | undefined {
  if (eventName === 'PostToolUseFailure') return true
  if (textAt(payload, 'tool_response') !== undefined) return failedOnCodex(payload)
  // The command is still running, was cut short, or ended with a code that the host excuses, such as 1 from grep.
  const doubts = ['backgroundTaskId', 'interrupted', 'returnCodeInterpretation']
  const inDoubt = doubts.some((key) => valueAt(payload, 'tool_response', key))
  return inDoubt || valueAt(payload, 'tool_input', 'run_in_background') ? undefined : false
}

/** Codex reads a Claude Code plugin's hooks as they are, so this knows the tools of both. */
const claude: Adapter = {
  events: {...sharedEvents, PostToolUseFailure: 'after'},
  tools: kinds({
    edit: 'Edit Write MultiEdit NotebookEdit apply_patch',
    shell: 'Bash PowerShell',
    read: 'Read',
    search: 'Grep Glob WebSearch WebFetch',
    delegate: 'Agent Task spawn_agent collaborationspawn_agent',
    plan: 'ExitPlanMode',
    todos: 'TodoWrite TaskCreate update_plan',
  }),
  read: (payload, name) => ({
    ...readCommon(payload, claude, first(payload, 'last_assistant_message', 'prompt', 'source', 'trigger')),
    failed: failedOnClaude(payload, name),
    backgroundCall: valueAt(payload, 'tool_response', 'backgroundTaskId') ? textAt(payload, 'tool_use_id') : undefined,
    isWaiting: listAt(payload, 'background_tasks').length > 0,
  }),
  write(reaction, name) {
    const reason = reaction.block
    const denial = {
      hookSpecificOutput: {hookEventName: name, permissionDecision: 'deny', permissionDecisionReason: reason},
    }
    return writeCommon(
      reaction,
      name,
      reason ? (name === 'PreToolUse' ? denial : {decision: 'block', reason}) : undefined,
    )
  },
}

/** Copilot CLI calls every command a success, and puts the exit code at the end of the output. */
function failedOnCopilot(payload: unknown, eventName: string): boolean | undefined {
  if (eventName === 'PostToolUseFailure') return true
  if (claude.tools[textAt(payload, 'tool_name') ?? ''] !== 'shell') return false
  const code = /with exit code (-?\d+)>\s*$/.exec(textAt(payload, 'tool_result', 'text_result_for_llm') ?? '')?.[1]
  return code === undefined ? undefined : code !== '0'
}

/** Copilot CLI runs a Claude Code plugin's hooks, and gives its tools Claude Code's names. */
const copilot: Adapter = {
  events: claude.events,
  tools: claude.tools,
  // A subagent has a session id, a prompt and a stop of its own. Its tool calls are the parent session's work.
  ignores: (payload, moment) => !!textAt(payload, 'parent_agent_id') && moment !== 'before' && moment !== 'after',
  read: (payload, name) => ({
    ...readCommon(payload, copilot, first(payload, 'prompt', 'source', 'trigger')),
    session: first(payload, 'parent_agent_id', 'session_id') ?? '',
    failed: failedOnCopilot(payload, name),
  }),
  write({block, context, notice}, name) {
    const answer = {...claude.write({block}, name), additionalContext: context || undefined}
    // It shows the user no systemMessage, only a line of progress that comes before the answer.
    if (notice) return [{type: 'progress', message: notice}, answer]
    return block || context ? answer : undefined
  },
}

/** Qwen Code runs a Claude Code plugin's hooks. Its tools have other names, so the tool hooks never fire. */
const qwen: Adapter = {
  events: claude.events,
  tools: {},
  // The prompt event also fires after every tool result, with no text.
  ignores: (payload, moment) => moment === 'prompt' && !textAt(payload, 'prompt'),
  read: (payload) =>
    readCommon(payload, qwen, first(payload, 'last_assistant_message', 'submitted_prompt', 'prompt', 'source')),
  write: claude.write,
}

/** Gemini CLI gives an exit code only when it is not 0. */
function failedOnGemini(payload: unknown): boolean | undefined {
  const output = textAt(payload, 'tool_response', 'llmContent') ?? ''
  if (valueAt(payload, 'tool_response', 'error')) return true
  if (textAt(payload, 'tool_name') !== 'run_shell_command') return false
  if (/^(?:Exit Code: -?[1-9]|Signal: \w)/m.test(output)) return true
  // A command that was cancelled, or sent to the background, is described in a sentence instead.
  return /^Output: /m.test(output) && !valueAt(payload, 'tool_input', 'is_background') ? false : undefined
}

/** Gemini CLI puts the text that hooks added in front of the user's words. */
const hookContext = /^(?:\s*<hook_context>.*?<\/hook_context>\s*)+/s

const gemini: Adapter = {
  events: {
    SessionStart: 'start',
    PreCompress: 'compact',
    BeforeAgent: 'prompt',
    BeforeTool: 'before',
    AfterTool: 'after',
    AfterAgent: 'stop',
  },
  tools: kinds({
    edit: 'write_file replace',
    shell: 'run_shell_command',
    read: 'read_file',
    search: 'glob grep_search search_file_content google_web_search web_fetch',
    delegate: 'invoke_agent',
    todos: 'write_todos',
  }),
  // With the trigger "auto" it fires before every request, whether or not anything is compressed.
  ignores: (payload, moment) => moment === 'compact' && textAt(payload, 'trigger') !== 'manual',
  read: (payload) => ({
    ...readCommon(
      payload,
      gemini,
      first(payload, 'prompt_response', 'prompt', 'source', 'trigger')?.replace(hookContext, ''),
    ),
    failed: failedOnGemini(payload),
  }),
  write: (reaction, name) =>
    writeCommon(reaction, name, reaction.block ? {decision: 'deny', reason: reaction.block} : undefined),
}

/** The list of workspaces may be empty, and the hook's own folder is not the project. */
function folderOnAntigravity(payload: unknown): string | undefined {
  const args = valueAt(payload, 'toolCall', 'args')
  const file = first(args, 'TargetFile', 'AbsolutePath')
  return (
    textAt(payload, 'workspacePaths', 0) ??
    textAt(args, 'Cwd') ??
    (file && isAbsolute(file) ? dirname(file) : undefined)
  )
}

const antigravity: Adapter = {
  events: {SessionStart: 'start', PreToolUse: 'before', PostToolUse: 'after', Stop: 'stop'},
  tools: kinds({
    edit: 'write_to_file replace_file_content multi_replace_file_content',
    shell: 'run_command',
    read: 'view_file',
    search: 'grep_search find_by_name',
    delegate: 'invoke_subagent',
  }),
  ignores: (payload) => !existsSync(folderOnAntigravity(payload) ?? ''),
  read: (payload) => ({
    session: textAt(payload, 'conversationId') ?? '',
    cwd: folderOnAntigravity(payload) ?? '.',
    model: textAt(payload, 'modelName'),
    tool: readTool(antigravity.tools[textAt(payload, 'toolCall', 'name') ?? ''], valueAt(payload, 'toolCall', 'args')),
    // Nothing says that a command without an error has ended with 0.
    failed: valueAt(payload, 'error') ? true : undefined,
    // Only a turn that the model ended by itself may be continued.
    mayNotBlock:
      valueAt(payload, 'fullyIdle') === false ||
      !/^(?:model_stop|no_tool_call)$/i.test(textAt(payload, 'terminationReason') ?? 'model_stop'),
  }),
  write({block, context, notice}, name) {
    // No decision would deny the call, and "allow" would skip the user's own permissions.
    if (name === 'PreToolUse') return {decision: block ? 'deny' : 'ask', reason: block ?? notice}
    if (block) return {decision: 'continue', reason: block}
    const message = [context, notice].filter(Boolean).join('\n')
    return message && name === 'SessionStart' ? {injectSteps: [{ephemeralMessage: message}]} : {}
  },
}

export const adapters = {
  claude,
  codex: {...claude, events: sharedEvents} as Adapter,
  copilot,
  qwen,
  gemini,
  antigravity,
}

/** The hosts in whose settings `install` can put the hooks. The others get them with the plugin. */
export const hookedHosts = ['claude', 'codex', 'gemini', 'antigravity'] as const
export type HookedHost = (typeof hookedHosts)[number]
