// Whether a program failed because another one, which it needs, is not installed.
import {spawnSync} from 'node:child_process'
import {onPath} from '../../../hosts-run/programs.ts'
import {nearest} from '../../../shared/nearest.ts'
import {hasFileNamed} from './absent-files.ts'
import {allOf, type Failure} from './failure.ts'

const notFound =
  /(?:^|: )['‘]?([\w.+-]+)['’]?: (?:command )?not found|spawn(?:Sync)? ([\w.+-]+) ENOENT|env: ['‘]?([\w.+-]+)['’]?: No such file|FileNotFoundError: .*: '([\w+-]+)'$/gm
const shellLookUp = /\b(?:command -v|which|type(?: -[pP])?|hash) +['"]?([\w.+-]+)['"]? *(?:\d?[>&|;)`]|$)/gm
const calledLookUp = /\b(?:which|spawn(?:Sync)?|exec(?:File)?Sync)\(['"]([\w.+-]+)/g

/** The lines of a script whose failure it ignores, and look-ups after which it goes on either way. */
export const optionalLine = /^.*(?:\|\| *(?:true|:)(?!\w)|(?:command -v|which|type|hash) [^|\n]*&&[^|\n]*$).*/gm

/** The programs that it starts with their errors hidden, which hides the shell's "not found" too. For git, the name includes the subcommand. */
function mutedPrograms({scripts, code}: Failure): string[] {
  const isFunction = (name: string): boolean => new RegExp(`function +${name}\\b|\\b${name} *\\(\\)`).test(code)
  const isMuted = (rest: string): boolean => /^.*(?:2>|&>) ?(?:\/dev\/null|&1)/.test(rest.replace(optionalLine, ''))
  return scripts
    .flatMap(({shell, text}) => (shell?.commands ?? []).filter(({start}) => isMuted(text.slice(start, start + 500))))
    .map(({words}) =>
      words
        .slice(0, words[0]?.text === 'git' ? 2 : 1)
        .map(({text}) => text)
        .join(' '),
    )
    .filter((name) => /^(?:git )?\w[\w-]*$/.test(name) && !isFunction(name))
}

/** Asks git for its subcommands, and the shell for its own commands. Nothing of the plugin's is run. */
function isAbsent(name: string): boolean {
  const [program = '', subcommand] = name.split(' ')
  if (!subcommand)
    return !onPath(program) && spawnSync(onPath('bash') ?? 'sh', ['-c', 'command -v "$1"', 'sh', program]).status !== 0
  // A slip in one of git's own is nothing that a user could install.
  return !nearest(subcommand, spawnSync('git', ['--list-cmds=main,others'], {encoding: 'utf8'}).stdout.split('\n'))
}

function firstAbsent({subject}: Failure, names: string[]): string | undefined {
  const isOwnScript = (name: string): boolean => /\.(?:sh|py|[cm]?js)$/.test(name) || hasFileNamed(subject, name)
  const absent = names.find((name) => !isOwnScript(name) && isAbsent(name))
  return absent && `It needs ${absent}, which is not installed.`
}

const lookUpsIn = (code: string): string[] => [...allOf(code, shellLookUp), ...allOf(code, calledLookUp)]

/** An absent program that its words name. */
export function absentProgram(failure: Failure): string | undefined {
  const {words, code} = failure
  const spoken = words.toLowerCase().split(/[^\w+-]+/)
  return firstAbsent(failure, [
    ...allOf(words, notFound),
    ...allOf(words, /git: '([\w-]+)' is not a git command/g).map((name) => `git ${name}`),
    ...[...lookUpsIn(code), ...mutedPrograms(failure)].filter((name) => spoken.includes(name.toLowerCase())),
  ])
}

/** An absent program that its code cannot do without, whatever it said. */
export function absentProgramInCode(failure: Failure): string | undefined {
  return firstAbsent(failure, [...lookUpsIn(failure.code.replace(optionalLine, '')), ...mutedPrograms(failure)])
}
