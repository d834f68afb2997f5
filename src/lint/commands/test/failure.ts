// A program that failed: its code, its words, and whether it crashed or stopped on purpose.
import {listAt, textAt} from '../../../shared/json.ts'
import {type Code, programsOf} from '../../model/hooks/programs.ts'
import type {Definition} from '../../model/installs/data-parts.ts'
import {joinPath} from '../../source/paths.ts'
import type {Subject} from './subject.ts'

export interface Failure {
  subject: Subject
  /** All that the host and the program said. */
  words: string
  /** The whole text of the program, and the parts of it that were parsed. */
  code: string
  scripts: Code[]
}

/** The code of a hook or a server is its definition, and the scripts that this starts. */
export function failureOf(subject: Subject, {value}: Definition, words: string): Failure {
  const {repo, plugin} = subject
  const scripts = programsOf(repo, plugin).find(({command}) => command.definition === value)?.code ?? []
  const named = [textAt(value, 'command'), ...listAt(value, 'args')]
    .map((word) =>
      String(word)
        .replaceAll('${/}', '/')
        .replace(/^\$\{\w+\}\//, ''),
    )
    .map((word) => joinPath(plugin.folder, word))
  const files = [...named, ...scripts.flatMap(({needs}) => needs.map(({path}) => path))].filter((path) =>
    repo.entries.has(path),
  )
  const code = [JSON.stringify(value), ...scripts.map(({text}) => text), ...files.map(repo.text)].join('\n')
  return {subject, words, code, scripts}
}

/** The text of the files with these names, in the plugin's folder and at the top of the repo. */
export function textOfFiles({repo, plugin}: Subject, ...names: string[]): string {
  const paths = new Set(names.flatMap((name) => [name, joinPath(plugin.folder, name)]))
  return [...paths].flatMap((path) => (repo.entries.has(path) ? (repo.text(path) ?? []) : [])).join('\n')
}

export const allOf = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].flatMap((match) => match.slice(1).filter(Boolean))

/** The words of a runtime or a shell that has met a fault, also where a program has caught it and prints them. */
export const crashWords =
  /^\s*at \S|Traceback|\b(?:Syntax|Type|Reference)Error\b|[Ss]yntax error|Cannot read propert|is not (?:a function|defined|iterable)|has no attribute/m

/** The last line that it said in a sentence which is written in its code. A program that crashed has none. */
export function ownLastMessage({words, code}: Failure): string | undefined {
  if (crashWords.test(words)) return undefined
  const sentences = allOf(code, /["'`]([^"'`$\\\n]{12,})/g).filter((text) => /\p{L} \p{L}|\P{ASCII}/u.test(text))
  return words.split('\n').findLast((line) => sentences.some((sentence) => line.includes(sentence)))
}
