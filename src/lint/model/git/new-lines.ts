import {readText} from '../../source/source.ts'
import type {Document, Repo} from '../model.ts'
import {remembered} from '../reads.ts'
import {oldPathsOf} from './renames.ts'

/** Whether a file is not as it was before this change. With no earlier commit, every file is new. */
export function isEdited(repo: Pick<Repo, 'past' | 'entries'>, path: string): boolean {
  return repo.past()?.entries.get(path)?.id !== repo.entries.get(path)?.id
}

/** Tells whether this change wrote a line of a file. A file that it only moves had its lines before. */
export function newLineTest(repo: Repo, file: string): (line: string) => boolean {
  const [past, oldPath] = [repo.past(), oldPathsOf(repo).get(file) ?? file]
  if (!past || past.entries.get(oldPath)?.id === repo.entries.get(file)?.id) return () => false
  const before = readText(past, oldPath) ?? ''
  return (line) => !before.includes(line.trim())
}

/** The same for a document, whose earlier text is then read once. */
export const newLineTestOf = remembered((repo: Repo, {path}: Document) => newLineTest(repo, path))
