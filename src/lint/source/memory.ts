import {blobId, type Entry, maxFileBytes, type Source, tooLarge} from './source.ts'

type MemoryFile = string | Uint8Array | {text: string; executable: boolean} | {link: string}
export type MemoryFiles = Record<string, MemoryFile>

export function memorySource(files: MemoryFiles, before?: MemoryFiles, name = ''): Source {
  const entries = new Map<string, Entry>()
  const contents = new Map<string, Buffer>()
  for (const path of Object.keys(files).sort()) {
    const file = files[path] as MemoryFile
    const plain = typeof file === 'string' || file instanceof Uint8Array
    const bytes = Buffer.from(plain ? file : 'link' in file ? file.link : file.text)
    const mode = plain ? 'file' : 'link' in file ? 'link' : file.executable ? 'executable' : 'file'
    const id = blobId(bytes)
    entries.set(path, {mode, id, stamp: id})
    contents.set(path, bytes)
  }
  const past = before && memorySource(before, undefined, name)
  function read(paths: string[], limit = maxFileBytes): (Buffer | Error)[] {
    return paths.map((path) => {
      const bytes = contents.get(path) ?? new Error('there is no such file')
      return bytes instanceof Buffer && bytes.length > limit ? tooLarge(bytes.length, limit) : bytes
    })
  }
  return {view: 'memory', name, entries, read, past: () => past}
}
