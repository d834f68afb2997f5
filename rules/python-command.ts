import {parseShell} from '../src/lint/facts/shell.ts'
import {shellPieces} from '../src/lint/facts/shell-pieces.ts'
import {fileRule} from '../src/rule.ts'
import {json, skill, skillPath} from './shared/samples.ts'

const turnedOn = {'fable-lint.json': json({rules: {'python-command': 'warning'}})}
const running = (code: string): Record<string, string> => ({
  ...turnedOn,
  [skillPath]: skill(`Run:\n\n\`\`\`sh\n${code}\n\`\`\``),
})

/** The offset of a call of Python by one fixed name. Shell that names two has a fallback. */
function fixedCall(text: string): {name: string; offset: number} | undefined {
  if (!text.includes('python')) return undefined
  const names = new Set(text.match(/(?<![\w./-])(?:python3?|py)(?![\w./-])/g))
  if (names.size !== 1) return undefined
  const programs = parseShell(text).commands.flatMap(({words}) => words.slice(0, 1))
  const call = programs.find((word) => word.text === 'python' || word.text === 'python3')
  return call && {name: call.text, offset: call.start}
}

export default fileRule({
  name: 'python-command',
  severity: 'warning',
  optIn: true,
  summary: 'A fence does not count on one name for Python.',
  why: 'The python.org installer for Windows provides `python` and `py`, and `python3` there often opens the Microsoft Store. macOS and Debian provide only `python3`. Turn this on if your users are on both.',
  fix: 'Try each name and use the first that runs, or use `uv run`.',
  evidence: 'Not tested on Windows or macOS.',
  check(file, report) {
    for (const {text, placeOf} of shellPieces(file)) {
      const call = fixedCall(text)
      if (!call) continue
      const system = call.name === 'python3' ? 'Windows' : 'macOS and Debian'
      report({
        at: placeOf(call.offset),
        subject: call.name,
        message: `\`${call.name}\` is often missing on ${system}, and this has no fallback.`,
      })
      return
    }
  },
  examples: [{bad: running('python3 -m venv .venv'), good: running('python3 -m venv .venv || python -m venv .venv')}],
})
