/** Text that is safe to print: control and direction characters are spelt out. Line breaks stay only if asked. */
export function printable(text: string, keepLines = false): string {
  return text.replace(/\p{Cc}|\p{Bidi_Control}|[\u2028\u2029]/gu, (character) => {
    if (keepLines && (character === '\n' || character === '\t')) return character
    return character === '\t' ? ' ' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
  })
}

/** JSON for a terminal. JSON.stringify leaves DEL, the C1 controls and direction marks raw. */
export function printableJson(value: unknown): string {
  return `${printable(JSON.stringify(value, null, 2), true)}\n`
}

export function plural(count: number, noun: string): string {
  return `${count} ${count === 1 ? noun : noun.replace(/([^aeiou])y$/, '$1ie').concat('s')}`
}
