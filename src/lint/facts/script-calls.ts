// Whether a path in a text is run: as a program, or as the script of an interpreter.

import {type Span, spanAt} from '../source/positions.ts'
import type {Outline} from './outline.ts'
import {withoutMarks} from './placeholders.ts'
import {parseShell} from './shell.ts'
import {isInterpreter, isStarter, type ShellRole} from './shell-roles.ts'

const shellLanguages = ['sh', 'bash', 'zsh', 'shell', 'console', '!']
/** How far before a path its interpreter may stand in running text. */
const reach = 80

/** A fence with no language is often a shell's too. */
function mayBeShell(language: string | null | undefined): boolean {
  return !language || shellLanguages.includes(language)
}

/** Blanks what a manual writes around a command, and keeps every offset. */
function asTyped(code: string): string {
  const blank = (text: string): string => ' '.repeat(text.length)
  return withoutMarks(code)
    .replace(/^[ \t>]*(?:```|~~~).*/gm, blank)
    .replace(/^[ \t>]*(?:\$ )?/gm, blank)
    .replace(/\\\r\n/g, ' \\\n')
    .replaceAll('\r', ' ')
}

/** The words that are run, in order, and whether the text parses. `start` is the offset of `code` in its file. */
function callsIn(code: string, start: number): {calls: (Span & {role: ShellRole})[]; parses: boolean} {
  // Most code is a lone path, which needs no parser.
  if (/^(?=.*[./])[\w./*$[\]{}-]+$/.test(withoutMarks(code)))
    return {calls: [{role: 'program', start, end: start + code.length}], parses: true}
  const {commands, errors} = parseShell(asTyped(code))
  const calls = commands
    .flatMap(({words}) => words.filter(({role}) => role !== 'argument'))
    .map((word) => ({role: word.role, start: word.start + start, end: word.end + start}))
    .sort((a, b) => a.start - b.start)
  return {calls, parses: errors.length === 0}
}

/** In text that is no shell's, as in "then run python scripts/a.py", a command starts at the last interpreter. */
function roleInRunningText(text: string, path: Span): ShellRole {
  const near = text.slice(Math.max(0, path.start - reach), path.start)
  const before = near.slice(near.lastIndexOf('\n') + 1)
  const words = [...before.matchAll(/[^\s`(;|&]+(?= )/g)]
  const interpreter = words.findLast(([word]) => word !== '.' && isInterpreter(word))
  if (!interpreter) return 'argument'
  const start = path.start - before.length + interpreter.index
  return spanAt(callsIn(text.slice(start, path.end), start).calls, path.start)?.role ?? 'argument'
}

/** What a command follows: the start of a line, an operator, a keyword, an assignment or a redirection. */
const beforeCommand = /(?:^[\s>$`]*|[`|;&(){!]\s*|(?:^|\s)(?:if|then|else|elif|do|while|until|time)\s+|[=<>].*\s)\S*$/

/** Spares most code a parse: a path is run only by a starter before it, or where a command may start. */
function mayBeRun(before: string, mayBeProgram: boolean): boolean {
  const line = before.slice(before.lastIndexOf('\n') + 1)
  const isContinued = /\\\r?\n$/.test(before.slice(-line.length - 3, before.length - line.length))
  if (isContinued || line.length > 300 || line.split(/[\s`'"(;|&]+/).some(isStarter)) return true
  return mayBeProgram && beforeCommand.test(line)
}

/** Gives the role of a path in the command around it. Each fence and code span is parsed once, when first asked about. */
export function roleFinder(text: string, outline: Outline): (path: Span) => ShellRole {
  const parsed = new Map<Span, ReturnType<typeof callsIn>>()
  return (path) => {
    const fence = spanAt(outline.fences, path.start)
    if (fence && !mayBeShell(fence.node.lang)) return 'argument'
    const code = fence ?? spanAt(outline.codeSpans, path.start)
    if (!code) return roleInRunningText(text, path)

    if (!mayBeRun(text.slice(code.start, path.start), !fence || !!fence.node.lang)) return 'argument'
    const written = text.slice(code.start, code.end)
    const ticks = fence ? 0 : written.search(/[^`]/)
    const shell = parsed.get(code) ?? callsIn(written.slice(ticks, written.length - ticks), code.start + ticks)
    parsed.set(code, shell)
    if (!shell.parses) return roleInRunningText(text, path)
    const role = spanAt(shell.calls, path.start)?.role ?? 'argument'
    const mayBeProse = fence && !fence.node.lang
    return role === 'argument' && mayBeProse ? roleInRunningText(text, path) : role
  }
}
