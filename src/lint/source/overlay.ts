import {memorySource} from './memory.ts'
import type {Source} from './source.ts'

/** A source with some files' text replaced or added, as by an editor's unsaved buffers. */
export function overlay(base: Source, files: Record<string, string | Buffer>): Source {
  const top = memorySource(files)
  const entries = new Map(base.entries)
  for (const [path, entry] of top.entries) {
    const mode = base.entries.get(path)?.mode === 'executable' ? 'executable' : 'file'
    entries.set(path, {...entry, mode})
  }
  function read(paths: string[], limit?: number): (Buffer | Error)[] {
    const below = base
      .read(
        paths.filter((path) => !top.entries.has(path)),
        limit,
      )
      .reverse()
    return paths.map((path) => (top.entries.has(path) ? top.read([path], limit)[0] : below.pop()) as Buffer | Error)
  }
  return {...base, entries, read}
}
