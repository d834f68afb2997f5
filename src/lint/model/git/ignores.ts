import ignore from 'ignore'
import {folderOf, isInside, joinPath, pathFrom} from '../../source/paths.ts'
import type {Model} from '../model.ts'

/** Whether a `.gitignore` of the repo covers this path, so that no clone of the repo will have the file. */
export function gitIgnores(repo: Pick<Model, 'entries' | 'text'>, path: string): boolean {
  if (!isInside(path, '') || !ignore.isPathValid(path) || repo.entries.has(path)) return false
  // The nearest file that speaks of the path has the last word.
  for (let folder = folderOf(path); ; folder = folderOf(folder)) {
    const file = joinPath(folder, '.gitignore')
    const patterns = repo.entries.has(file) ? (repo.text(file) ?? '') : ''
    const {ignored, unignored} = ignore({ignorecase: false}).add(patterns).test(pathFrom(folder, path))
    if (ignored || unignored || folder === '') return ignored
  }
}
