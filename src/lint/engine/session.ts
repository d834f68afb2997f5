import {statSync} from 'node:fs'
import {join} from 'node:path'
import type {Rule} from '../../rule.ts'
import type {Run} from './finding.ts'
import type {Job} from './job.ts'
import {findProject, type JobOptions, type Project, prepareJob} from './project.ts'
import {hasAnythingToLint, requireSomethingToLint} from './result.ts'
import {judge, type Reading, readFiles} from './run.ts'

/** A project, with all that is needed to lint it. */
export interface Prepared {
  project: Project
  job: Job
}

export interface Session extends Run, Prepared {
  reading: Reading
}

export async function prepare(cwd: string, paths: string[], rules: Rule[], options: JobOptions): Promise<Prepared> {
  const project = findProject(cwd, paths)
  return {project, job: await prepareJob(project, rules, options)}
}

async function lintWhole({project, job}: Prepared): Promise<Session> {
  const reading = await readFiles(job)
  return {...judge(reading, job), reading, project, job}
}

/** Lints all of a project. Its findings have no ends yet, and its cache is not saved. */
export async function lintProject(prepared: Prepared, rules: Rule[], options: JobOptions): Promise<Session> {
  let session = await lintWhole(prepared)
  const {root, only, repository} = session.project
  const folder = join(root, only[0] ?? '')
  // A folder that its project leaves out, such as a fixture, is a project of its own when it is asked for.
  if (only.length === 1 && !hasAnythingToLint(session, only) && statSync(folder).isDirectory()) {
    const project = {root: folder, only: [], repository: repository && {...repository, folder}}
    session = await lintWhole({project, job: await prepareJob(project, rules, options)})
  }
  const asked = session.project.only.filter((path) => statSync(join(root, path)).isDirectory())
  requireSomethingToLint(
    session,
    options.staged ? `the index of ${folder}` : folder,
    asked.length === session.project.only.length ? asked : [],
  )
  return session
}

export function saved<Done extends Session>(session: Done): Done {
  session.job.cache?.save()
  return session
}

/** Finds the project around `paths`, and lints all of it. Its findings have no ends yet. */
export async function openSession(cwd: string, paths: string[], rules: Rule[], options: JobOptions): Promise<Session> {
  return saved(await lintProject(await prepare(cwd, paths, rules, options), rules, options))
}
