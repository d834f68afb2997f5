// The language of a script, and which of its text runs.

export type Language = 'shell' | 'javascript' | 'python' | 'other'

export function languageOf(path: string, text: string): Language {
  const interpreter = /^#!.*/.exec(text)?.[0] ?? ''
  if (/\.(?:ba)?sh$/.test(path) || /\b(?:ba|da|z)?sh\b/.test(interpreter)) return 'shell'
  if (/\.[cm]?[jt]s$/.test(path) || /\bnode\b/.test(interpreter)) return 'javascript'
  return path.endsWith('.py') || interpreter.includes('python') ? 'python' : 'other'
}

const commentLines: Record<Exclude<Language, 'python'>, RegExp> = {
  shell: /^[ \t]*#.*/gm,
  javascript: /^[ \t]*(?:\/\/|\/?\*).*/gm,
  other: /^[ \t]*(?:#|\/\/|\/?\*).*/gm,
}

const blank = (text: string): string => text.replace(/[^\r\n]/g, ' ')

/** Python's comments and strings. Each hides the marks of the others. */
const pythonToken = /#.*|("""|''')[\s\S]*?\1|"(?:\\.|[^"\\\n]){0,2000}"?|'(?:\\.|[^'\\\n]){0,2000}'?/g

/** A docstring has its lines to itself, and opens the file or a block. After a quoted key it is a value. */
function isDocstring(code: string, start: number, end: number): boolean {
  const head = code.slice(0, /[ru]/.test(code.charAt(start - 1)) ? start - 1 : start)
  const before = head.trimEnd()
  const isQuotedKey = /\n\s*["'][^\n]*["']:$/.test(before.slice(-200))
  const opensBlock = before.endsWith(':') && !isQuotedKey && head.includes('\n', before.length)
  return (before === '' || opensBlock) && /^[ \t]*(?:[\r\n]|$)/.test(code.slice(end, end + 200))
}

/** The script with spaces in place of its comments and its docstrings, so that offsets hold. */
export function withoutComments(script: string, language: Language): string {
  if (language !== 'python') return script.replace(commentLines[language], blank)
  // A long string may hold a script, with comments of its own.
  const code = script.replace(pythonToken, (token) =>
    token.startsWith('#') ? blank(token) : token.replace(/^[ \t]*#.*\r?\n/gm, blank),
  )
  return code.replace(pythonToken, (token, tripleQuotes: string | undefined, start: number) =>
    tripleQuotes && isDocstring(code, start, start + token.length) ? blank(token) : token,
  )
}
