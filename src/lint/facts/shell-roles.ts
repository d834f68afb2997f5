/** `script`: the file that an interpreter is given to run. */
export type ShellRole = 'program' | 'script' | 'argument'

/** How a program that starts another reads its own arguments. */
interface Starter {
  /** What its first operand is. */
  starts: 'program' | 'script'
  /** Flags whose value is the next word. */
  valued?: string[]
  /** Flags and subcommands after which no file is run, as in `sh -c` and `python -m`. */
  inline?: string[]
  /** Subcommands that come before the operand. */
  passes?: string[]
  /** Operands of its own that come first, as the duration of `timeout` does. */
  ownOperands?: number
  /** `-Command` is one flag, in any case, and not seven. */
  wordFlags?: true
}

const list = (words: string): string[] => words.split(' ')
const shell: Starter = {starts: 'script', valued: list('-o +o -O +O --rcfile --init-file'), inline: list('-c -s')}
const node: Starter = {
  starts: 'script',
  valued: list('-r --require --import --loader --experimental-loader --env-file -C --conditions --tsconfig'),
  inline: list('-e --eval -p --print --run'),
}
const powerShell: Starter = {
  starts: 'script',
  valued: list('-executionpolicy -ep -workingdirectory -wd -windowstyle'),
  inline: list('-command -c -encodedcommand -e'),
  wordFlags: true,
}

const starters = new Map<string, Starter>([
  ...list('sh bash zsh dash').map((name) => [name, shell] as const),
  ['source', {starts: 'script'}],
  ['.', {starts: 'script'}],
  ['node', node],
  ['tsx', {...node, passes: ['watch']}],
  ['bun', {...node, valued: list('-r --preload --cwd -c --config --env-file'), passes: ['run']}],
  ['deno', {starts: 'script', valued: list('-c --config --import-map'), inline: ['eval'], passes: ['run']}],
  ['npx', {starts: 'script', valued: list('-p --package'), inline: list('-c --call')}],
  ['python', {starts: 'script', valued: list('-W -X'), inline: list('-c -m')}],
  [
    'uv',
    {
      starts: 'script',
      valued: list('--with -w --with-requirements --python -p --project --directory --extra --group --env-file'),
      inline: list('-m --module'),
      passes: ['run'],
    },
  ],
  ['ruby', {starts: 'script', valued: list('-I -r -C'), inline: ['-e']}],
  ['perl', {starts: 'script', valued: ['-I'], inline: list('-e -E')}],
  ['pwsh', powerShell],
  ['powershell', powerShell],
  ['exec', {starts: 'program', valued: ['-a']}],
  ['env', {starts: 'program', valued: list('-u --unset -C --chdir'), inline: ['-S']}],
  ['command', {starts: 'program', inline: list('-v -V')}],
  ['nohup', {starts: 'program'}],
  ['sudo', {starts: 'program', valued: list('-u -g')}],
  ['timeout', {starts: 'program', valued: list('-s --signal -k --kill-after'), ownOperands: 1}],
])

/** `/usr/bin/python3.12` and `python.exe` are both `python`. */
function starterNamed(program: string): Starter | undefined {
  const name = program.slice(program.lastIndexOf('/') + 1).replace(/\.exe$/, '')
  return starters.get(name.replace(/^python[\d.]+$/, 'python'))
}

export function isStarter(program: string): boolean {
  return starterNamed(program) !== undefined
}

export function isInterpreter(program: string): boolean {
  return starterNamed(program)?.starts === 'script'
}

/** `-euo` is `-e`, `-u` and `-o`. Letters after a flag that takes a value are that value, as in `-Wignore`. */
function flagsIn(word: string, {wordFlags, valued}: Starter): {flags: string[]; takesNextWord: boolean} {
  const isCluster = !wordFlags && /^-[a-zA-Z]{2,}$/.test(word)
  const flags = isCluster ? [...word.slice(1)].map((letter) => `-${letter}`) : [wordFlags ? word.toLowerCase() : word]
  const withValue = flags.findIndex((flag) => valued?.includes(flag))
  if (withValue < 0) return {flags, takesNextWord: false}
  return {flags: flags.slice(0, withValue + 1), takesNextWord: withValue === flags.length - 1}
}

/** The index of the word that a starter starts, looking from `from`. */
function operandOf(starter: Starter, words: string[], from: number): number | undefined {
  let ownOperands = starter.ownOperands ?? 0
  for (let index = from; index < words.length; index++) {
    const word = words[index] as string
    // A lone dash says that the script comes on standard input.
    if (word === '-' || starter.inline?.includes(word)) return undefined
    if (/^[-+]/.test(word)) {
      const {flags, takesNextWord} = flagsIn(word, starter)
      if (flags.some((flag) => starter.inline?.includes(flag))) return undefined
      if (takesNextWord) index++
      continue
    }
    const setsVariable = starter.starts === 'program' && /^\w+=/.test(word)
    if (setsVariable || starter.passes?.includes(word)) continue
    if (ownOperands === 0) return index
    ownOperands--
  }
  return undefined
}

/** The role of each word of one simple command. `env A=1 uv run python a.py` has three programs and one script. */
export function rolesOf(words: string[]): ShellRole[] {
  const roles = words.map((_, index): ShellRole => (index === 0 ? 'program' : 'argument'))
  let index = 0
  while (roles[index] === 'program') {
    const starter = starterNamed(words[index] as string)
    const operand = starter && operandOf(starter, words, index + 1)
    if (!starter || operand === undefined) break
    const word = words[operand] as string
    roles[operand] = !word.includes('/') && isInterpreter(word) ? 'program' : starter.starts
    index = operand
  }
  return roles
}
