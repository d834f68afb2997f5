import {isHookLine} from './hook-line.ts'
import {insertAt} from './plan.ts'

const shellShebang = /^#!.*[/ ](?:ba|da|k|z)?sh\b/
const loadsHusky = /^(?:\.|source) .*\/husky\.sh"?$/
/** Such as `export PATH="$HOME/bin:$PATH"`, which our commands may need in order to find Node. */
const setsVariable = /^export \w+=(?:"[\w$/:.{} -]*"|[\w$/:.~-]*)$/
const orExit = / \|\| exit(?: 1| \$\?)?$/
/** One program with plain arguments, such as `npm test`. It cannot end the script with success, or change its folder. */
const plainCommand = /^(?:npm|npx|pnpm|yarn|bun|bunx|node|make|echo|lint-staged|fable-lint)(?: +[\w@./:=-]+)*$/
/** A package's command in its own folder, such as `(cd app && npm test)`. */
const inSubshell = /^\(cd (?:[^\s';&|()]|'[^']*'|\\')+ && [\w@./:= -]+\)$/

/** The start of a hook that runs on every commit. */
interface Opening {
  commands: string[]
  /** The offset of the byte after it. */
  end: number
  /** Whether a command that fails ends the hook, as under `sh -e`. */
  stopsOnFailure: boolean
}

/** Why lines of shell cannot be added to this hook, if they cannot. */
export function whyNotEditable(hook: Buffer, runByGit: boolean): string | undefined {
  const [first = ''] = hook.toString().split('\n')
  if (first.startsWith('\uFEFF')) return 'starts with a byte order mark'
  if (hook.includes(0) || (first.startsWith('#!') && !shellShebang.test(first))) return 'is not a shell script'
  if (runByGit && first.startsWith('#!') && first.endsWith('\r')) return 'has CRLF line endings'
  return undefined
}

/** Reads up to the first line that is not known to be harmless: any other might exit, branch or change folder. */
export function openingOf(hook: Buffer, runByGit: boolean): Opening {
  const opening: Opening = {commands: [], end: 0, stopsOnFailure: !runByGit}
  let offset = 0
  for (const raw of hook.toString('latin1').split(/(?<=\n)/)) {
    const line = Buffer.from(raw, 'latin1').toString().trim().replace(/ #$/, '')
    const isShebang = offset === 0 && line.startsWith('#!')
    offset += raw.length
    if (!isShebang && (line === '' || line.startsWith('#'))) continue
    const command = line.replace(orExit, '')
    // Without `-e` only the last command decides, so a line after it would hide its failure.
    const failureCounts = opening.stopsOnFailure || command !== line
    if (loadsHusky.test(line) || /^set -eu?$/.test(line)) opening.stopsOnFailure = true
    else if (failureCounts && (plainCommand.test(command) || inSubshell.test(command) || isHookLine(command)))
      opening.commands.push(command)
    else if (!isShebang && !setsVariable.test(line)) break
    opening.end = offset
  }
  return opening
}

/** Adds commands where they are sure to run, and so that their failure refuses the commit. */
export function addCommands(hook: Buffer, runByGit: boolean, commands: string[]): Buffer {
  const {end, stopsOnFailure} = openingOf(hook, runByGit)
  // The comment sign keeps the carriage return out of the command's last word.
  const newline = hook.includes('\r\n') ? ' #\r\n' : '\n'
  const lines = commands.map(
    (command) => `${command.replaceAll('\n', newline)}${stopsOnFailure ? '' : ' || exit'}${newline}`,
  )
  const endsLine = end === 0 || hook.toString('latin1', end - 1, end) === '\n'
  return insertAt(hook, end, (endsLine ? '' : '\n') + lines.join(''))
}
