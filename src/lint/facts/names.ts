// Finds where a text names a skill, a command, an agent or a server's tool. Whether the name leads anywhere is for the rules.

import {type Locate, type Position, spanAt} from '../source/positions.ts'
import {sentenceAt} from './outline.ts'
import {isPlaceholderName} from './placeholders.ts'
import {invokesNext, leftToTheUser, mayBeAbsent, ordersTheModel, tellsHistory} from './prose/name-cues.ts'
import type {SourceFile} from './source-file.ts'

export interface Mention extends Position {
  /** As written, with any `plugin:` in front, but no slash. */
  name: string
  /** What the text says that it is. Commands count as skills. */
  kind?: 'skill' | 'agent' | 'tool'
  /** `field`: in frontmatter. `argument`: in a tool call. `call`: as in `Task name(…)`. `slash`: `/name`. `code`: in backticks. */
  form: 'field' | 'argument' | 'call' | 'slash' | 'code' | 'prose'
  /** `told`: the reader is to start it. `model`: and that reader is clearly the model. */
  started?: 'told' | 'model'
  /** An example, an option or a piece of history: it need not exist. */
  loose?: true
}

type Found = Omit<Mention, keyof Position> & {start: number}

const maxMentions = 2000
const name = '[a-z][\\w-]{0,80}(?::[a-z][\\w-]{0,80}){0,3}'
/** Each pattern is tried only on a text that has a part of it. One that starts with a rare character is found soonest. */
const calls: [part: string, pattern: RegExp, kind: Mention['kind'], form: Mention['form']][] = [
  [
    '_type',
    new RegExp(`subagent_type["'\`*]{0,2} ?[:=] ?["'\`]?(${name})(?=["'\`,)]|[ \\t]*$)`, 'gm'),
    'agent',
    'argument',
  ],
  ['Skill(', new RegExp(`\\bSkill\\((?:\\{? ?skill ?[:=] ?)?["']?/?(${name})(?=["',)])`, 'g'), 'skill', 'argument'],
  ['Task ', new RegExp(`\\bTask (${name})(?=\\()`, 'g'), 'agent', 'call'],
]
/** Outside backticks, only `/plugin:name` and "the two-word skill" are clearly names. */
const slashInProse = new RegExp(`/(?<=(?:^|[\\s(*"])/)(?=[\\w-]{1,80}:[a-z])(${name})`, 'g')
const labelledInProse = new RegExp(
  `the (?<!\\wthe )[*"]{0,2}(?=[a-z\\d]{1,40}[-:])()(${name})[*"]{0,2} (skill|agent|subagent)\\b`,
  'g',
)
const mayLabelInProse = /(?:skill|agent)\b(?<=[-:][\w-]{0,80}[*"]{0,2} (?:skill|agent|subagent))/
const wholeSpan = new RegExp(`^(?:/(${name})(?: .*)?|(${name}))$`)
const labelAfter = /^\** ?(skill|(?:sub-?)?agent|技能|スキル)(?![\w-])/i
const labelBefore = /\b(skill|(?:sub-?)?agent) \**$/i
const toolFields = (kind: string): string[] =>
  kind === 'agent' ? ['tools', 'disallowedTools'] : ['allowed-tools', 'disallowed-tools']

function inFrontmatter({frontmatter, text, kind}: SourceFile): Found[] {
  // `agent` is read only for a skill that runs in a context of its own.
  const isForked = frontmatter.fields.some(({key, value}) => key === 'context' && value === 'fork')
  return frontmatter.fields.flatMap(({key, start, end, value}) => {
    const named = (pattern: RegExp, what: Mention['kind']): Found[] =>
      [...text.slice(start, end).matchAll(pattern)]
        .filter(([word]) => JSON.stringify(value ?? '').includes(word))
        .map((match) => ({name: match[0], start: start + match.index, kind: what, form: 'field'}))
    if (toolFields(kind).includes(key)) return named(/\bmcp__[\w-]+/g, 'tool')
    if (kind === 'agent' && key === 'skills') return named(/\w[\w:-]*/g, 'skill')
    if (kind !== 'agent' && key === 'agent' && isForked) return named(/\w[\w:-]*/g, 'agent')
    return []
  })
}

/** What the sentence that holds `start` says. In a fence, the line stands for the sentence. */
function wordingAt({text, outline}: SourceFile, start: number): {forModel: boolean; loose?: true} {
  const sentence = sentenceAt(text, outline, start)
  const before = text.slice(sentence?.start ?? Math.max(start - 200, text.lastIndexOf('\n', start)), start)
  const whole = before + text.slice(start, sentence?.end ?? start)
  const passage = text.slice(Math.max(start - 500, spanAt(outline.passages, start)?.start ?? start), start)
  // Within a quotation, the words that introduce it count too.
  const isQuoted = passage.split('"').length % 2 === 0
  return {
    forModel: !leftToTheUser.foundIn(isQuoted ? passage : before),
    loose: mayBeAbsent.foundIn(whole) || tellsHistory.foundIn(whole) || undefined,
  }
}

function inCalls(file: SourceFile): Found[] {
  return calls
    .filter(([part]) => file.text.includes(part))
    .flatMap(([, pattern, kind, form]) =>
      [...file.text.matchAll(pattern)]
        .slice(0, maxMentions)
        .filter(({index}) => !file.frontmatter.fields.some(({start, end}) => index >= start && index < end))
        .map(({0: whole, 1: word = '', index}) => {
          const {forModel, loose} = wordingAt(file, index)
          const started = forModel ? 'model' : undefined
          return {name: word, start: index + whole.length - word.length, kind, form, started, loose}
        }),
    )
}

function inCodeSpans(file: SourceFile): Found[] {
  const {text, outline} = file
  const words = outline.codeSpans.slice(0, maxMentions).filter(({node}) => wholeSpan.test(node.value))
  return words.flatMap(({node, start, end}): Found[] => {
    const command = node.value.startsWith('/') ? wholeSpan.exec(node.value)?.[1] : undefined
    const word = command ?? node.value
    const near = text.slice(Math.max(0, start - 40), start)
    const label = (labelAfter.exec(text.slice(end, end + 16)) ?? labelBefore.exec(near))?.[1]
    const kind = label && /agent/i.test(label) ? 'agent' : label || command ? 'skill' : undefined
    const isTold = invokesNext.foundIn(near)
    if (!kind && !isTold && !word.includes(':')) return []
    const {forModel, loose} = wordingAt(file, start)
    const byModel = ordersTheModel.foundIn(near) || (label && !command)
    const started = !isTold || !forModel ? undefined : byModel ? 'model' : 'told'
    const form = command ? 'slash' : 'code'
    return [{name: word, start: start + text.slice(start, end).indexOf(word), kind, form, started, loose}]
  })
}

function inPlainText(file: SourceFile): Found[] {
  const {text, outline} = file
  const labelled = mayLabelInProse.test(text) ? text.matchAll(labelledInProse) : []
  return [...text.matchAll(slashInProse), ...labelled].slice(0, maxMentions).flatMap((match): Found[] => {
    const [whole, command, bare = '', label] = match
    if (!spanAt(outline.passages, match.index) || spanAt(outline.codeSpans, match.index)) return []
    const near = text.slice(Math.max(0, match.index - 40), match.index)
    const {forModel, loose} = wordingAt(file, match.index)
    const started =
      !forModel || !invokesNext.foundIn(near) ? undefined : ordersTheModel.foundIn(near) ? 'model' : 'told'
    const word = command || bare
    const kind = label?.endsWith('agent') ? 'agent' : 'skill'
    return [
      {name: word, start: match.index + whole.indexOf(word), kind, form: command ? 'slash' : 'prose', started, loose},
    ]
  })
}

export function findMentions(file: SourceFile, locate: Locate): Mention[] | undefined {
  const found = [...inFrontmatter(file), ...inCalls(file), ...inCodeSpans(file), ...inPlainText(file)]
    .filter((mention) => !isPlaceholderName(mention.name) || mention.kind === 'tool')
    .sort((a, b) => a.start - b.start)
    .filter(({start}, index, all) => start !== all[index - 1]?.start)
  return found.length > 0 ? found.map(({start, ...mention}) => Object.assign(mention, locate(start))) : undefined
}

/** Whether the frontmatter keeps the model from starting this skill or command. */
export function isUserOnly({frontmatter}: SourceFile): boolean {
  return frontmatter.fields.some(
    ({key, value}) => key === 'disable-model-invocation' && /^(?:true|yes)$/i.test(`${value}`),
  )
}
