// What a shell command was for, as far as its words show.
import {basename} from 'node:path'
import {checkWord, runners} from '../check-line.ts'
import type {CommandEffects} from '../events.ts'
import {storeName} from '../store/project.ts'
import {type ShellWord, simpleCommands} from './shell-words.ts'

const readers = /^(?:cat|head|tail|less|more|nl|bat|sed|awk)$/
const searchers = /^(?:[ef]?grep|rg|ag|find|fd)$/
const lookers = /^(?:cd|ls|echo|printf|git|test|\[|wc|which|diff|stat|mkdir|rm|cp|mv|touch|tee)$/

const passive =
  /^(?:gh|cd|ls|pwd|echo|printf|test|\[|wc|which|diff|stat|sort|cat|head|tail|less|more|nl|bat|[ef]?grep|rg|ag|fd)$/

export interface ShellUse {
  effects: CommandEffects
  /** Nothing but stepwise's own commands and files. */
  bookkeeping: boolean
  /** A failing grep is an answer; a failing test is a failure. */
  check: boolean
  /** Words that may be files which were read. */
  read: string[]
}

function programOf(words: ShellWord[]): string {
  return basename(words.find(({role}) => role === 'program')?.text ?? '')
}

function isOurs(words: ShellWord[]): boolean {
  const runsUs = words.some(
    ({text, role}) => basename(text) === 'stepwise' && (role !== 'argument' || programOf(words) === 'npx'),
  )
  return runsUs || words.some(({text}) => text.split('/').includes(storeName))
}

/** Git's subcommand and the words after it. Empty for another program. */
function gitCall(words: ShellWord[]): string {
  const texts = words.filter(({role}) => role === 'argument').map(({text}) => text)
  const start = texts.findIndex((text, at) => !text.startsWith('-') && !/^-[cC]$/.test(texts[at - 1] ?? ''))
  return programOf(words) === 'git' ? texts.slice(start).join(' ') : ''
}

/** It writes no new code. Git's own commands only move files, but for those that take a patch or rename one. */
function isPassive(words: ShellWord[]): boolean {
  const has = (pattern: RegExp): boolean => words.some(({text}) => pattern.test(text))
  const program = programOf(words)
  if (program === 'git') return !/^(?:apply|am|mv|rm)(?: |$)/.test(gitCall(words))
  if (program === 'sed') return has(/^-n$/) && !has(/^(?:-[a-zA-Z]*i|--in-place)/)
  if (program === 'find') return !has(/^-(?:exec|ok|delete|fprint)/)
  return passive.test(program) || (words.length === 2 && has(/^--version$/))
}

/** A new branch, and a look at the stashes, leave the files as they are. */
function movesFiles(call: string): boolean {
  if (/^(?:checkout -b|switch -c) \S+$|^stash (?:list|show)\b/.test(call)) return false
  return /^(?:stash|checkout|switch|restore|reset|revert|merge|pull|rebase|cherry-pick)(?: |$)/.test(call)
}

export function shellUse(command: string): ShellUse {
  const line = command.replace(/<<-?\s*["']?(\w+)["']?([^\n]*)\n.*?\n\1$/gms, '$2').replace(/\d?>&\d/g, '')
  const commands = simpleCommands(line)
  const redirects = />(?!&|\s*\/dev\/null)/.test(line.replace(/"(?:[^"\\]|\\.)*"|'[^']*'/gs, '""'))
  const gitCalls = commands.map(gitCall)
  const others = commands.filter((words) => !isOurs(words))
  const isCheck = (words: ShellWord[]): boolean =>
    ![readers, searchers, lookers].some((names) => names.test(programOf(words))) &&
    words.slice(0, 4).some(({text}) => runners.test(basename(text)) || checkWord.test(text))
  const isFilter = (words: ShellWord[]): boolean =>
    programOf(words) === 'cd' ||
    (/^(?:head|tail)$/.test(programOf(words)) && words.slice(1).every(({text}) => /^-|^\d+$/.test(text)))
  return {
    bookkeeping: others.length < commands.length && others.every(isFilter),
    effects: {
      writesNothing: (!redirects && others.every(isPassive)) || undefined,
      commits: gitCalls.some((call) => /^(?:commit|add|stage|apply|mv|rm|am)(?: |$)/.test(call)) || undefined,
      movesFiles: gitCalls.some(movesFiles) || undefined,
    },
    check: others.some(isCheck),
    read: others
      .filter((words) => readers.test(programOf(words)) && !words.some(({text}) => /^(?:-i|--in-place)/.test(text)))
      .flatMap((words) =>
        words
          .filter(({role, text}) => role === 'argument' && !text.startsWith('-') && text.length < 250)
          .map(({text}) => text),
      ),
  }
}
