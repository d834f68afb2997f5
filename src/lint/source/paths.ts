import {posix} from 'node:path'

/** Repo paths are relative and use `/`. The root is the empty string. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')))
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1)
}

export function joinPath(folder: string, path: string): string {
  if (!/(?:^|\/)\.{0,2}(?:\/|$)/.test(path)) return folder ? `${folder}/${path}` : path
  if (path.startsWith('./') && path[2] !== '/') return path === './' ? folder : joinPath(folder, path.slice(2))
  const joined = posix.join(folder || '.', path).replace(/\/$/, '')
  return joined === '.' ? '' : joined
}

export function isInside(path: string, folder: string): boolean {
  if (folder === '') return path !== '..' && !path.startsWith('../')
  return path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/')
}

/** Whether `path` is among those that the user asked about. An empty list asks about everything. */
export function isAsked(path: string, only: string[]): boolean {
  return only.length === 0 || only.some((asked) => isInside(path, asked))
}

/** `path` as seen from a folder that holds it. */
export function pathFrom(folder: string, path: string): string {
  return folder ? path.slice(folder.length + 1) : path
}

/** The value for the deepest folder in `byFolder` that holds `path`. */
export function owner<Value>(byFolder: Map<string, Value>, path: string): Value | undefined {
  for (let folder = folderOf(path); ; folder = folderOf(folder)) {
    const found = byFolder.get(folder)
    if (found !== undefined || folder === '') return found
  }
}
