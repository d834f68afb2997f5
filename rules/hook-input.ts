import {effectsOn} from '../src/hosts/effects.ts'
import {hostTitles, hosts as profiles} from '../src/hosts/hosts.ts'
import type {Code} from '../src/lint/model/hooks/programs.ts'
import {pluginRule, type Report} from '../src/rule.ts'
import {observed} from './shared/evidence.ts'
import {type Hook, oncePerPlace, onHooks, scriptExample} from './shared/hook-programs.ts'

/** Variables that are named after a field of a hook's input. */
const inputName =
  /^(?:(?:CLAUDE_(?:CODE_)?|CODEX_|GEMINI_)?(?:TOOL_(?:INPUT|NAME|OUTPUT|RESULT|RESPONSE|ARGS|PARAMS)\w*|USER_PROMPT|HOOK_(?:INPUT|EVENT_NAME))|CLAUDE_(?:FILE_PATHS?|FILE|PROMPT|COMMAND|BASH_COMMAND|NOTIFICATION|TRANSCRIPT_PATH|HOOK_EVENT))$/
const shellRead = /(?<!\\)\$\{?(\w+)/g
const environmentRead = /(?:process\.env\.|(?:process\.env|environ|ENV)\[['"]|(?:environ\.get|getenv)\(\s*['"])(\w+)/g

/** Whether a command of a shell script could be reading the hook's own standard input. */
function shellReadsInput({commands, nodes}: NonNullable<Code['shell']>, text: string): boolean {
  return commands.some(({words, start}) => {
    const [program = '', ...rest] = words.map((word) => word.text)
    const operands = rest.filter((word) => !word.startsWith('-'))
    const reads =
      program === 'read' || (program === 'cat' && operands.length === 0) || (program === 'jq' && operands.length <= 1)
    if (!reads) return false
    const end = nodes.find((item) => item.node.type === 'Command' && item.start === start)?.end
    const isPipedInto = /(?<!\|)\|[\s\\]*$/.test(text.slice(Math.max(0, start - 80), start))
    return !isPipedInto && !text.slice(start, end).includes('<')
  })
}

function readsInput({text, shell}: Code): boolean {
  // `echo "$TOOL_INPUT" | python -c "… sys.stdin …"` reads the variable, and not the hook's input.
  if (shell) return text.includes('/dev/stdin') || shellReadsInput(shell, text)
  return /stdin|readFileSync\(\s*0|\binput\(/i.test(text)
}

/** Whether the code gives the variable a value, other than its own with a default. */
function sets({text, shell}: Code, name: string): boolean {
  if (!shell) return new RegExp(`(?:env\\.${name}|${name}['"]\\])\\s*=(?!=)|\\b${name}['"]?:`).test(text)
  return new RegExp(`(?<![\\w$'"{.])${name}\\b(?!="?\\$\\{?${name}\\b)`).test(text)
}

function unsetInput({code, hosts, isPartial}: Hook): Report | undefined {
  for (const piece of code) {
    const reads = [...(piece.shell ? piece.text.matchAll(shellRead) : []), ...piece.text.matchAll(environmentRead)]
    const unset = reads.filter(([, name = '']) => inputName.test(name) && !code.some((other) => sets(other, name)))
    const [read] = unset
    if (!read) continue
    // Beside standard input, the variable is only a fallback.
    if (code.some(readsInput) || (isPartial && piece.path)) return undefined
    return {
      ...piece.locate(read.index),
      subject: [...new Set(unset.map(([, name]) => name))].sort().join(' '),
      message: `\`${read[1]}\` is not set for a hook on ${hostTitles(hosts)}, so this one never sees its input.`,
      hint: "Read the JSON on standard input, as in `jq -r '.tool_input.command'`.",
      effects: effectsOn(hosts, "hook's check", () => 'ignores'),
      severity: isPartial || !hosts.some((id) => profiles[id].observed) ? 'warning' : undefined,
    }
  }
  return undefined
}

export default pluginRule({
  name: 'hook-input',
  severity: 'error',
  restsOn: 'profile',
  summary: 'A hook reads its input from standard input, and not from variables that no host sets.',
  why: 'A variable such as `$TOOL_INPUT` is always empty, so a guard that tests it lets everything through.',
  fix: 'Read the JSON on standard input.',
  evidence: observed('claude', 'codex'),
  ...onHooks((hooks) => oncePerPlace(hooks.map(unsetInput)).map((report) => ({...report, cause: report.file}))),
  examples: [
    scriptExample(
      'PreToolUse',
      'if echo "$TOOL_INPUT" | grep -q archive; then echo Blocked. >&2; exit 2; fi',
      'if grep -q archive; then echo Blocked. >&2; exit 2; fi',
    ),
  ],
})
