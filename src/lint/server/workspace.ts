// One project, kept in memory between edits.
import {existsSync} from 'node:fs'
import {join} from 'node:path'
import type {Rule} from '../../rule.ts'
import {baselineName} from '../engine/baseline.ts'
import {type Project, prepareJob} from '../engine/project.ts'
import {type Job, type Run, run} from '../engine/run.ts'
import type {FactCache} from '../facts/cache.ts'
import type {Extract} from '../facts/extract.ts'
import {overlay} from '../source/overlay.ts'
import {readFile} from '../source/read-file.ts'
import {type Entry, readBytes, type Source} from '../source/source.ts'

export interface Workspace {
  root: string
  /** Makes the next run look at the disk again. */
  forgetDisk(): void
  /** Takes the text of the open files, by path. */
  lint(buffers: Map<string, string>): Promise<Run>
}

function memoryCache(root: string, key: string): FactCache {
  const known = new Map<string, {stamp: string; extract: Extract}>()
  return {
    place: {folder: root, slot: 'memory', key},
    get: (path, stamp) => (known.get(path)?.stamp === stamp ? known.get(path)?.extract : undefined),
    set: (path, stamp, extract) => known.set(path, {stamp, extract}),
    save: () => undefined,
  }
}

class RememberedEntry implements Entry {
  readonly #entry: Entry
  #stamp?: string
  readonly mode: Entry['mode']

  constructor(entry: Entry) {
    this.#entry = entry
    this.mode = entry.mode
  }

  get id(): string {
    return this.#entry.id
  }

  get stamp(): string {
    this.#stamp ??= this.#entry.stamp
    return this.#stamp
  }
}

/** Asks the disk about each file once. */
function remembered(source: Source): Source {
  const entries = new Map([...source.entries].map(([path, entry]) => [path, new RememberedEntry(entry)]))
  const contents = new Map<string, Buffer | Error>()
  function read(paths: string[], limit?: number): (Buffer | Error)[] {
    if (limit !== undefined) return source.read(paths, limit)
    const unread = paths.filter((path) => !contents.has(path))
    for (const [index, content] of source.read(unread).entries()) contents.set(unread[index] as string, content)
    return paths.map((path) => contents.get(path) as Buffer | Error)
  }
  return {...source, entries, read}
}

/** An editor hides the byte order mark, and shows the CRLF endings that git would turn into LF. */
function asIfSaved(text: string, file: string, linted: string): string {
  const losesReturns = text.includes('\r\n') && !linted.includes('\r\n') && String(readFile(file)).includes('\r\n')
  const mark = linted.startsWith('\uFEFF') && !text.startsWith('\uFEFF') ? '\uFEFF' : ''
  return mark + (losesReturns ? text.replaceAll('\r\n', '\n') : text)
}

function unsavedFiles(root: string, {source, configPath}: Job, buffers: Map<string, string>): Record<string, string> {
  const unsaved: [string, string][] = []
  for (const [path, text] of buffers) {
    const isIgnoredByGit = !source.entries.has(path) && existsSync(join(root, path))
    if (isIgnoredByGit || path === configPath || path === baselineName) continue
    const saved = readBytes(source, path)?.toString()
    const edited = asIfSaved(text, join(root, path), saved ?? '')
    if (edited !== saved) unsaved.push([path, edited])
  }
  return Object.fromEntries(unsaved)
}

export function openWorkspace(project: Project, rules: Rule[], plugins: boolean): Workspace {
  const {root} = project
  let saved: Job | undefined
  let cache: FactCache | undefined
  async function readDisk(): Promise<Job> {
    const job = await prepareJob(project, rules, {plugins})
    const key = JSON.stringify(job.config)
    if (cache?.place.key !== key) cache = memoryCache(root, key)
    return {...job, source: remembered(job.source), cache}
  }
  return {
    root,
    forgetDisk() {
      saved = undefined
    },
    async lint(buffers) {
      const job = saved ?? (await readDisk())
      saved = job
      return run({...job, source: overlay(job.source, unsavedFiles(root, job, buffers))})
    },
  }
}
