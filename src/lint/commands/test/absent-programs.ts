// Whether a program failed because another one, which it needs, is not installed.
import {spawnSync} from 'node:child_process'
import {onPath} from '../../../hosts-run/programs.ts'
import {allOf, type Failure, hasFileNamed, partingLine} from './failure.ts'

const notFound =
  /(?:^|: )['‘]?([\w.+-]+)['’]?: (?:command )?not found|spawn(?:Sync)? ([\w.+-]+) ENOENT|env: ['‘]?([\w.+-]+)['’]?: No such file|FileNotFoundError: .*: '([\w+-]+)'$/gm
const shellLookUp = /\b(?:command -v|which|type(?: -[pP])?|hash) +['"]?([\w.+-]+)['"]? *(?:\d?[>&|;)`]|$)/gm
const calledLookUp = /\b(?:which|spawn(?:Sync)?|exec(?:File)?Sync)\(['"]([\w.+-]+)/g

/** The programs that it starts with their errors hidden, which hides the shell's "not found" too. Git's have their subcommand. */
function mutedPrograms({scripts, code}: Failure): string[] {
  const isFunction = (name: string): boolean => new RegExp(`function +${name}\\b|\\b${name} *\\(\\)`).test(code)
  return scripts
    .flatMap(({shell, text}) =>
      (shell?.commands ?? []).filter(({start}) => /^.*(?:2>|&>) ?(?:\/dev\/null|&1)/.test(text.slice(start))),
    )
    .map(({words}) =>
      words
        .slice(0, words[0]?.text === 'git' ? 2 : 1)
        .map(({text}) => text)
        .join(' '),
    )
    .filter((name) => /^(?:git )?\w[\w-]*$/.test(name) && !isFunction(name))
}

/** Asks git for its subcommands, and the shell for its own commands. Nothing of the plugin's is run. */
function isInstalled(name: string): boolean {
  const [program = '', subcommand] = name.split(' ')
  if (subcommand)
    return spawnSync('git', ['--list-cmds=main,others'], {encoding: 'utf8'}).stdout.split('\n').includes(subcommand)
  return !!onPath(program) || spawnSync(onPath('bash') ?? 'sh', ['-c', 'command -v "$1"', 'sh', program]).status === 0
}

export function absentProgram(failure: Failure): string | undefined {
  const {subject, words, code} = failure
  const spoken = words.toLowerCase().split(/[^\w+-]+/)
  // A script that looks for a program first may stop in silence, or in words that do not name it.
  const hasStopped = !words.trim() || !!partingLine(failure)
  const lookedFor = [...allOf(code, shellLookUp), ...allOf(code, calledLookUp), ...mutedPrograms(failure)]
  const suspects = [
    ...allOf(words, notFound),
    ...lookedFor.filter((name) => hasStopped || spoken.includes(name.toLowerCase())),
  ]
  const isOwnScript = (name: string): boolean => /\.(?:sh|py|[cm]?js)$/.test(name) || hasFileNamed(subject, name)
  const absent = suspects.find((name) => !isOwnScript(name) && !isInstalled(name))
  return absent && `It needs ${absent}, which is not installed.`
}
