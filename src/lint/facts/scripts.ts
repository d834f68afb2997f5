// The language of a script, and which of its text runs.

export type Language = 'shell' | 'javascript' | 'python' | 'other'

export function languageOf(path: string, text: string): Language {
  const interpreter = /^#!.*/.exec(text)?.[0] ?? ''
  if (/\.(?:ba)?sh$/.test(path) || /\b(?:ba|da|z)?sh\b/.test(interpreter)) return 'shell'
  if (/\.[cm]?[jt]s$/.test(path) || /\bnode\b/.test(interpreter)) return 'javascript'
  return path.endsWith('.py') || interpreter.includes('python') ? 'python' : 'other'
}

const commentLines: Record<Language, RegExp> = {
  shell: /^[ \t]*#.*/gm,
  python: /^[ \t]*#.*/gm,
  javascript: /^[ \t]*(?:\/\/|\/?\*).*/gm,
  other: /^[ \t]*(?:#|\/\/|\/?\*).*/gm,
}

const blank = (text: string): string => text.replace(/[^\r\n]/g, ' ')

/** A docstring is a string in triple quotes that opens the file, or the block under a line that ends in a colon. */
function withoutDocstrings(code: string): string {
  return code.replace(/[ru]?("""|''')[\s\S]*?\1/g, (string, _quotes, start: number) => {
    const before = code.slice(0, start).trimEnd()
    const opensBlock = before.endsWith(':') && code.slice(before.length, start).includes('\n')
    return before === '' || opensBlock ? blank(string) : string
  })
}

/** The script with spaces in place of its lines of comment and its docstrings, so that offsets hold. */
export function withoutComments(script: string, language: Language): string {
  const code = script.replace(commentLines[language], blank)
  return language === 'python' ? withoutDocstrings(code) : code
}
