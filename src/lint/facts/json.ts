import {type ParseError, parse, printParseErrorCode} from 'jsonc-parser'

export function reasonOf({error}: ParseError): string {
  return printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase()
}

/** Where a text stops being strict JSON. JSON.parse does not say, on every version of Node. */
export function jsonFault(text: string): {offset: number; reason: string} | undefined {
  try {
    JSON.parse(text)
    return undefined
  } catch {
    const errors: ParseError[] = []
    try {
      parse(text, errors, {disallowComments: true})
    } catch {
      return {offset: 0, reason: 'it nests too deeply'}
    }
    const [first] = errors
    const before = text.slice(0, first?.offset).trimEnd()
    if (first && before.endsWith(',') && /[}\]]/.test(text[first.offset] ?? ''))
      return {offset: before.length - 1, reason: 'a trailing comma'}
    return {offset: first?.offset ?? 0, reason: first ? reasonOf(first) : 'a character that JSON does not allow'}
  }
}
