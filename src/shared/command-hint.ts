import {shellQuote} from './shell-quote.ts'

/** Shell text, a path in the project, or the place for the arguments that make fable-lint open the same project. */
export type CommandPart = string | {path: string} | {project: true}

/** A hint that ends in a command. Its paths stay data until it is known where the command will be typed. */
export interface CommandHint {
  lead: string
  parts: CommandPart[]
}

export interface Viewpoint {
  path(path: string): string
  /** What has to follow a fable-lint command. */
  projectWords: string[]
  /** A folder to change into first. */
  folder?: string
}

export function renderHint({lead, parts}: CommandHint, {path, projectWords, folder}: Viewpoint): string {
  const words = parts.flatMap((part) => {
    if (typeof part === 'string') return part
    return 'path' in part ? shellQuote(path(part.path).replace(/^[-:]/, './$&')) : projectWords.map(shellQuote)
  })
  return `${lead} ${folder === undefined ? words.join(' ') : `(cd ${shellQuote(folder)} && ${words.join(' ')})`}`
}

/** The fields of a report. Its plain `hint` works from the project's root. */
export function commandHint(lead: string, ...parts: CommandPart[]): {hint: string; command: CommandHint} {
  const command = {lead, parts}
  return {hint: renderHint(command, {path: (path) => path, projectWords: []}), command}
}
