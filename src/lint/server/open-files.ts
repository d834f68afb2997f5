// Finds the file and the project behind an editor's URI.
import {existsSync, realpathSync} from 'node:fs'
import {basename, dirname, join} from 'node:path'
import {fileURLToPath} from 'node:url'
import {configName} from '../engine/job.ts'
import {findProject, type Project, repoPath} from '../engine/project.ts'
import {findRepository} from '../source/git.ts'

function nearestExisting(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path))
}

function withoutLinks(path: string): string {
  if (existsSync(path)) return realpathSync(path)
  return dirname(path) === path ? path : join(withoutLinks(dirname(path)), basename(path))
}

/** The file need not have been saved yet. Nothing for a buffer that is no file. */
export function fileAt(uri: string): string | undefined {
  return uri.startsWith('file:') ? withoutLinks(fileURLToPath(uri)) : undefined
}

/** The project that `fable-lint FILE` would lint, run in the editor's folder. */
export function projectOf(file: string, editorFolders: string[]): Project | undefined {
  const folder = nearestExisting(dirname(file))
  const cwd = editorFolders.find((item) => repoPath(item, file) !== undefined) ?? findRepository(folder)?.top
  const project = findProject(cwd ?? folder, [nearestExisting(file)])
  // A stray note in the home folder must not have all of that folder read.
  const isMarked = project.root !== folder || [configName, 'SKILL.md'].some((name) => existsSync(join(folder, name)))
  return cwd !== undefined || isMarked ? {...project, only: []} : undefined
}
