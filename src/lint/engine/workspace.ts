// One project, kept in memory between edits, for the language server and the remark preset.

import {existsSync} from 'node:fs'
import {join} from 'node:path'
import type {Rule} from '../../rule.ts'
import {baselineName} from '../config/baseline-file.ts'
import {overlay} from '../source/overlay.ts'
import {readFile} from '../source/read-file.ts'
import {readBytes, type Source} from '../source/source.ts'
import {cachesOf} from './cache.ts'
import type {Run} from './finding.ts'
import type {Job} from './job.ts'
import {type Project, prepareJob, projectCaches} from './project.ts'
import {run} from './run.ts'

type Adapt = (job: Job) => Job

export interface Workspace {
  root: string
  /** Makes the next run look at the disk again. */
  forgetDisk(): void
  /** The project as it is saved. */
  job(): Promise<Job>
  /** Takes the text of the open files, by path. The run on the saved files is made once for each `adapt`. */
  lint(buffers: Map<string, string>, adapt?: Adapt): Promise<Run>
}

/** Asks the disk about each file once. */
function withContentsKept(source: Source): Source {
  const contents = new Map<string, Buffer | Error>()
  function read(paths: string[], limit?: number): (Buffer | Error)[] {
    if (limit !== undefined) return source.read(paths, limit)
    const unread = paths.filter((path) => !contents.has(path))
    for (const [index, content] of source.read(unread).entries()) contents.set(unread[index] as string, content)
    return paths.map((path) => contents.get(path) as Buffer | Error)
  }
  return {...source, read}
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

export function openWorkspace(
  project: Project,
  rules: Rule[],
  {plugins, build}: {plugins: boolean; build: string},
): Workspace {
  const {root} = project
  const caches = projectCaches(project, build)
  const inMemory = cachesOf(root, build)
  let saved: {job: Promise<Job>; runs: Map<Adapt | undefined, Promise<Run>>} | undefined

  async function readDisk(): Promise<Job> {
    const job = await prepareJob(project, rules, {plugins})
    // Node loads a plugin's code once, so its results hold for as long as this process runs, and no longer.
    const cache = job.rules === rules ? caches : inMemory
    return {...job, source: withContentsKept(job.source), cache}
  }

  function current(): NonNullable<typeof saved> {
    saved ??= {job: readDisk(), runs: new Map()}
    return saved
  }

  async function lint(buffers: Map<string, string>, adapt?: Adapt): Promise<Run> {
    const {job: opened, runs} = current()
    const job = adapt?.(await opened) ?? (await opened)
    const unsaved = unsavedFiles(root, job, buffers)
    if (Object.keys(unsaved).length > 0)
      return run({...job, source: overlay(job.source, unsaved)}).finally(job.cache?.trim)
    if (!runs.has(adapt)) runs.set(adapt, run(job).finally(job.cache?.save))
    return runs.get(adapt) as Promise<Run>
  }

  return {
    root,
    forgetDisk() {
      saved = undefined
    },
    job: () => current().job,
    lint,
  }
}
