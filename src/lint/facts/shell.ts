// The one reader of shell syntax. Nothing is expanded or run.
import {type Assignment, type Command, forEachChild, parse, type Redirection, type SyntaxNode, type Word} from 'unbash'
import type {Span} from '../source/positions.ts'
import {rolesOf, type ShellRole} from './shell-roles.ts'

export type {Command, SyntaxNode}

export interface ShellWord extends Span {
  /** Without its quotes. Variables and substitutions stand as they are written. */
  text: string
  /** The text outside quotes and substitutions. The shell splits a variable there at its spaces. */
  unquoted: string
  role: ShellRole
}

interface SimpleCommand extends Span {
  /** The `NAME=value` words before the program. */
  assignments: ShellWord[]
  words: ShellWord[]
}

interface ShellRedirection extends Span {
  operator: string
  /** The file, or the text after `<<<`. */
  target?: ShellWord
  /** `expands` is false where the delimiter is quoted. */
  hereDocument?: Span & {text: string; expands: boolean}
}

interface ShellNode extends Span {
  node: SyntaxNode
  parent?: ShellNode
}

export interface Shell {
  /** The parser recovers from each, so the rest is its best reading of the text. */
  errors: {message: string; offset: number}[]
  /** Also those inside lists, pipelines, conditionals, functions and substitutions. */
  commands: SimpleCommand[]
  redirections: ShellRedirection[]
  /** The words that `[`, `test` or `[[` ask about with `-f` and its like. */
  testedFiles: string[]
  /** The whole syntax tree, each node before its children. */
  nodes: ShellNode[]
}

type SpanOf = (node: {pos: number; end: number}) => Span

const fileTests = ['-e', '-f', '-r', '-s', '-x', '-d']
const quotedOrNested = [
  'SingleQuoted',
  'DoubleQuoted',
  'AnsiCQuoted',
  'LocaleString',
  'CommandExpansion',
  'ProcessSubstitution',
]

/** A loop and not a recursion, because a long sum or list nests deeper than the stack allows. */
function flatten(root: SyntaxNode, length: number): {item: ShellNode; spanOf: SpanOf}[] {
  // Where the text breaks off, the parser may place a node past its end.
  const asWritten: SpanOf = ({pos, end}) => ({start: Math.min(pos, length), end: Math.min(end, length)})
  const flat: ReturnType<typeof flatten> = []
  const waiting: {node: SyntaxNode; parent?: ShellNode; spanOf: SpanOf}[] = [{node: root, spanOf: asWritten}]
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const {node, parent} = next
    // Backticks with escapes are parsed from a decoded copy, so all within them gets the span of the whole.
    const isDecoded = parent && node.type === 'Script' && node.source !== undefined
    const spanOf: SpanOf = isDecoded ? () => ({start: parent.start, end: parent.end}) : next.spanOf
    const {start, end} = spanOf(node)
    const item = {node, parent, start, end}
    flat.push({item, spanOf})
    const children: SyntaxNode[] = []
    forEachChild(node, (child) => void children.push(child))
    for (const child of children.reverse()) waiting.push({node: child, parent: item, spanOf})
  }
  return flat
}

function wordOf(node: Word | Assignment, spanOf: SpanOf): ShellWord {
  // Spreading the span into each word would make parsing twice as slow.
  const {start, end} = spanOf(node)
  // The shell does not split the value of an assignment.
  if (node.type === 'Assignment') return {start, end, text: node.text, unquoted: '', role: 'argument'}
  const bare = node.parts?.filter(({type}) => !quotedOrNested.includes(type))
  const unquoted = bare ? bare.map(({text}) => text).join('') : node.text
  return {start, end, text: node.value, unquoted, role: 'argument'}
}

function withRoles(words: ShellWord[]): ShellWord[] {
  const roles = rolesOf(words.map(({text}) => text))
  return words.map(({start, end, text, unquoted}, index) => ({
    start,
    end,
    text,
    unquoted,
    role: roles[index] as ShellRole,
  }))
}

function commandOf(node: Command, spanOf: SpanOf): SimpleCommand {
  const words = node.name ? [node.name, ...node.args] : []
  const {start, end} = spanOf(node)
  return {
    start,
    end,
    assignments: node.prefix.filter((item) => item.type === 'Assignment').map((item) => wordOf(item, spanOf)),
    words: withRoles(words.map((word) => wordOf(word, spanOf))),
  }
}

function redirectionOf(node: Redirection, spanOf: SpanOf): ShellRedirection {
  const {start, end} = spanOf(node)
  const {operator} = node
  if (node.type !== 'HereDoc') return {start, end, operator, target: node.target && wordOf(node.target, spanOf)}
  return {
    start,
    end,
    operator,
    hereDocument: {...spanOf(node.body), text: node.body.text, expands: !node.delimiter?.quoted},
  }
}

function filesTestedBy({words}: SimpleCommand): string[] {
  if (words[0]?.text !== '[' && words[0]?.text !== 'test') return []
  return words.filter((_, index) => fileTests.includes(words[index - 1]?.text ?? '')).map(({text}) => text)
}

/** Bash parses what stands in backticks or in a here-document only when it expands that, and then goes on after an error. */
function isParsedLate({parent}: ShellNode, text: string): boolean {
  if (!parent) return false
  const isInBackticks = parent.node.type === 'CommandExpansion' && text[parent.start] === '`'
  return isInBackticks || parent.node.type === 'HereDoc' || isParsedLate(parent, text)
}

/** Reads a command line or a whole script as Bash does. */
export function parseShell(text: string): Shell {
  const shell: Shell = {errors: [], commands: [], redirections: [], testedFiles: [], nodes: []}
  for (const {item, spanOf} of flatten(parse(text), text.length)) {
    const {node} = item
    shell.nodes.push(item)
    if (node.type === 'Command') shell.commands.push(commandOf(node, spanOf))
    else if (node.type === 'Redirect' || node.type === 'HereString' || node.type === 'HereDoc')
      shell.redirections.push(redirectionOf(node, spanOf))
    else if (node.type === 'TestUnary' && fileTests.includes(node.operator)) shell.testedFiles.push(node.operand.value)
    else if (node.type === 'Script' && node.errors?.length && !isParsedLate(item, text))
      for (const {message, pos} of node.errors) shell.errors.push({message, offset: spanOf({pos, end: pos}).start})
  }
  shell.testedFiles = shell.testedFiles.concat(shell.commands.flatMap(filesTestedBy))
  return shell
}

/** The words of a program that is started with no shell, so that nothing is split. They have no offsets. */
export function argumentWords(programAndArguments: string[]): ShellWord[] {
  return withRoles(programAndArguments.map((text) => ({start: 0, end: 0, text, unquoted: '', role: 'argument'})))
}
