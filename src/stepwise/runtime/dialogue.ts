// What the user and the agent said to each other, picked out of the rows of Claude Code's session records.

import {listAt, textAt, valueAt} from '../../shared/json.ts'
import {modelOf, visibleText} from './transcript.ts'

interface Researcher {
  agentId: string
  topic: string
  /** The report as the session's own records have it, where the subagent did not run in the background. */
  report: string
  /** It was started before this use of the skill. */
  isEarlier: boolean
}

/** One use of a skill: what was asked, what the user added while it ran, and all research of the conversation. */
export interface Run {
  request?: string
  additions: string[]
  researchers: Researcher[]
}

/** Rows with one of these flags were written by the host or by a subagent. */
const notSpoken = ['isMeta', 'isSidechain', 'isCompactSummary']
/** How the host's own messages start, which it files as the user's. */
const hostMessage = /^(?:<(?:task-notification|system-reminder|local-command-\w+|bash-\w+)>|\[Request interrupted)/
/** What the user typed when they refused a tool's call or a plan. */
const refusalWords = /^The user doesn't want to .*?the user said:\s*(.*)/s
/** The argument with which a skill is loaded again in the middle of a run. */
const renewal = 'continue'

/** What the user types while the agent works is filed as an attachment. This gives it the shape of a prompt. */
function asPrompt(row: unknown): unknown {
  const attachment = valueAt(row, 'attachment')
  const isTyped =
    textAt(attachment, 'type') === 'queued_command' &&
    (textAt(attachment, 'commandMode') ?? 'prompt') === 'prompt' &&
    (textAt(attachment, 'origin', 'kind') ?? 'human') === 'human' &&
    !valueAt(attachment, 'isMeta')
  if (!isTyped) return row
  return {
    type: 'user',
    isSidechain: valueAt(row, 'isSidechain'),
    midTurn: true,
    message: {content: valueAt(attachment, 'prompt')},
  }
}

/** What the user has typed since the current command began. The host holds it in a queue until that ends. */
function stillQueued(rows: unknown[]): unknown[] {
  const queue: unknown[] = []
  for (const row of rows.filter((item) => textAt(item, 'type') === 'queue-operation')) {
    const [operation, content] = [textAt(row, 'operation'), valueAt(row, 'content')]
    if (operation === 'enqueue') queue.push(content)
    else if (operation === 'popAll') queue.length = 0
    else queue.splice(Math.max(0, queue.indexOf(content)), 1)
  }
  return queue.map((content) => ({type: 'user', midTurn: true, message: {content}}))
}

function spokenRows(rows: unknown[]): unknown[] {
  const isTurn = (row: unknown): boolean => textAt(row, 'type') === 'user' || modelOf(row) !== undefined
  return [...rows.map(asPrompt), ...stillQueued(rows)].filter(
    (row) => isTurn(row) && !notSpoken.some((flag) => valueAt(row, flag)),
  )
}

function blocksOf(row: unknown, type: string): unknown[] {
  return listAt(row, 'message', 'content').filter((block) => textAt(block, 'type') === type)
}

/** What the user typed in this row, with a slash command apart from its arguments. */
function typedIn(row: unknown): {command?: string; words: string} {
  if (textAt(row, 'type') !== 'user') return {words: ''}
  const texts = [textAt(row, 'message', 'content'), ...blocksOf(row, 'text').map((block) => textAt(block, 'text'))]
  const refusals = blocksOf(row, 'tool_result').filter((block) => valueAt(block, 'is_error'))
  texts.push(...refusals.map((block) => refusalWords.exec(visibleText(block))?.[1]))
  const words = texts.filter((text) => text && !hostMessage.test(text.trimStart())).join('\n')
  if (!words.startsWith('<command-')) return {words}
  return {
    command: /<command-name>(.*?)<\/command-name>/.exec(words)?.[1],
    words: /<command-args>(.*)<\/command-args>/s.exec(words)?.[1] ?? '',
  }
}

function isMidTurn(row: unknown): boolean {
  return !!valueAt(row, 'midTurn') || blocksOf(row, 'tool_result').length > 0
}

/** A question with its options. The answer names only the label of one, so the meaning has to be read here. */
function questionText(question: unknown): string {
  const options = listAt(question, 'options').map((option) =>
    [`- ${textAt(option, 'label')}`, textAt(option, 'description'), textAt(option, 'preview')]
      .filter(Boolean)
      .join(': '),
  )
  return [textAt(question, 'question'), ...options].join('\n')
}

/** Prompts, replies, questions and their answers, word for word. */
export function conversation(rows: unknown[]): string {
  const questions = new Set<string | undefined>()
  const turns: string[] = []
  const add = (speaker: string, text: string): void => {
    if (text.trim()) turns.push(`## ${speaker}\n\n${text.trim()}\n`)
  }
  for (const row of spokenRows(rows)) {
    const {command = '', words} = typedIn(row)
    add(isMidTurn(row) ? 'User, while the assistant was at work' : 'User', `${command} ${words}`)
    if (modelOf(row)) add('Assistant', visibleText(valueAt(row, 'message')))
    for (const call of blocksOf(row, 'tool_use').filter((block) => textAt(block, 'name') === 'AskUserQuestion')) {
      questions.add(textAt(call, 'id'))
      add('Assistant asks', listAt(call, 'input', 'questions').map(questionText).join('\n\n'))
    }
    for (const result of blocksOf(row, 'tool_result'))
      if (questions.has(textAt(result, 'tool_use_id'))) add('User', visibleText(result))
  }
  return turns.join('\n')
}

/** What of the conversation the records lack, or cannot be copied as text. */
export function dialogueGaps(rows: unknown[]): string[] {
  const first = rows.find((row) => textAt(row, 'type') === 'user' || modelOf(row))
  const attaches = (row: unknown): boolean => blocksOf(row, 'image').length + blocksOf(row, 'document').length > 0
  const gaps: [unknown, string][] = [
    [first && (modelOf(first) || valueAt(first, 'isCompactSummary')), 'The start of the conversation.'],
    [spokenRows(rows).some(attaches), 'The images or documents that the user attached.'],
  ]
  return gaps.filter(([isGap]) => isGap).map(([, gap]) => gap)
}

/** A run starts with the skill's slash command, or with the prompt at which the agent loaded the skill. */
export function latestRun(rows: unknown[], skillNames: string[]): Run {
  const isOurs = (name = ''): boolean => skillNames.includes(name.split(/[/:]/).at(-1) as string)
  const topics = new Map<string | undefined, string | undefined>()
  const typed: {at: number; words: string}[] = []
  const researchers: (Omit<Researcher, 'isEarlier'> & {at: number})[] = []
  let lastPrompt: (typeof typed)[number] | undefined
  let start: typeof lastPrompt
  for (const [at, row] of spokenRows(rows).entries()) {
    const {command, words} = typedIn(row)
    if (words.trim()) typed.push({at, words: words.trim()})
    if (words.trim() && (!isMidTurn(row) || isOurs(command))) lastPrompt = typed.at(-1)
    // A command with no arguments is about what was said before it, if anything was.
    if (isOurs(command)) start = lastPrompt ?? {at, words: command as string}
    for (const call of blocksOf(row, 'tool_use')) {
      topics.set(textAt(call, 'id'), textAt(call, 'input', 'description'))
      if (isOurs(textAt(call, 'input', 'skill')) && textAt(call, 'input', 'args') !== renewal) start = lastPrompt
    }
    const agentId = textAt(row, 'toolUseResult', 'agentId')
    if (!agentId) continue
    const topic = topics.get(textAt(blocksOf(row, 'tool_result')[0], 'tool_use_id')) ?? 'Report'
    researchers.push({at, agentId, topic, report: visibleText(valueAt(row, 'toolUseResult'))})
  }
  const {at: begun = 0, words: request} = start ?? lastPrompt ?? {}
  return {
    request,
    additions: typed.filter(({at}) => at > begun).map(({words}) => words),
    researchers: researchers.map(({at, ...researcher}) => ({...researcher, isEarlier: at < begun})),
  }
}
