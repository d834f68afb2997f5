import {type Location, type Position, Range} from 'vscode-languageserver/node.js'
import {endFinder} from '../facts/ends.ts'
import type {Edge, Repo} from '../model/model.ts'
import {joinPath} from '../source/paths.ts'
import {lineStarts} from '../source/positions.ts'
import type {Links} from './diagnostics.ts'

/** The files that the pointer at a position leads to. A skill's folder stands for its SKILL.md. */
export function definitions(repo: Repo, path: string, {line, character}: Position, {uriOf}: Links): Location[] {
  const document = repo.documents.get(path)
  const text = repo.text(path)
  if (!document || text === undefined) return []
  const lineStart = lineStarts(text)[line] ?? text.length
  const cursor = lineStart + character
  const endOf = endFinder(path, text)
  function isUnderCursor({reference}: Edge): boolean {
    if (reference.line !== line + 1) return false
    const start = lineStart + reference.column - 1
    // A pointer in JSON has no span of its own: it is placed at the value that holds it.
    return start <= cursor && cursor <= (document?.kind === 'data' ? endOf(start) : reference.end)
  }
  const files = repo
    .edges(document)
    .filter(isUnderCursor)
    .map(({target}) => (target.found === 'folder' ? repo.lookup(joinPath(target.path, 'SKILL.md')) : target))
    .filter(({found}) => found === 'file' || found === 'other-case')
    .map((target) => target.path)
  return [...new Set(files)].map((file) => ({uri: uriOf(file), range: Range.create(0, 0, 0, 0)}))
}
