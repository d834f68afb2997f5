import {cpSync, rmSync} from 'node:fs'
import {join, posix} from 'node:path'
import {bodyOf} from '../lint/facts/frontmatter.ts'
import {findTerms} from '../lint/facts/terms.ts'
import {messageOf} from '../shared/usage-error.ts'
import type {SkillName} from './drivers/driver.ts'
import {type DrivenHost, drivers} from './drivers.ts'
import {greet, type Invocation, invoke} from './invoke.ts'
import {openSandbox} from './sandbox.ts'

interface Skill extends SkillName {
  /** Its SKILL.md, as the report names it. */
  path: string
  /** Its folder in the copy. */
  place: string
  text: string
  /** A skill that was not asked for is installed with the others, but not invoked. */
  asked: boolean
}

/** A plugin, or skills that belong to none. The host is only ever given a copy. */
export interface Subject {
  /** Absent for skills outside a plugin. */
  plugin?: string
  /** From the real path to the path in the copy. */
  files: [from: string, to: string][]
  skills: Skill[]
  /** Those that this host may not see. */
  terms: string[]
}

export interface Observation {
  host: DrivenHost
  skill: string
  loaded: boolean
  bytes: number
  cut: boolean
  leaks: string[]
  /** The host's own words on a skill that did not load. */
  reason?: string
}

/** The passages of a text that hold one of the terms. */
export function leaksIn(text: string, terms: string[]): string[] {
  return findTerms(text, terms).map(({start, end}) =>
    text.slice(Math.max(0, start - 30), end + 30).replace(/\s+/g, ' '),
  )
}

/** Hosts drop the frontmatter and fill in variables, so only the last line that has none is looked for. */
function wasCut(text: string, injected: string): boolean {
  const body = bodyOf(text)
  const last = body
    .split(/\r?\n/)
    .findLast((line) => line.trim() && !/[$!]/.test(line))
    ?.trim()
  return !!last && injected.split(last).length < body.split(last).length
}

/** Whether the skill loaded. A host keeps one skill for each name, so the text that came may be a namesake's. */
export function outcomeOf(skill: Skill, installed: Skill[], {text, from, reason}: Invocation): Partial<Observation> {
  const namesakes = installed.filter(
    (other) => other !== skill && (other.name === skill.name || other.folder === skill.folder),
  )
  if (text === undefined) return {reason: namesakes[0] ? `${reason}; ${namesakes[0].path} has the same name` : reason}
  const sharedEnd = ({place}: Skill): number => {
    const [ours, theirs] = [place.split('/').reverse(), (from ?? '').split('/').reverse()]
    const differsAt = ours.findIndex((part, index) => part !== theirs[index])
    return differsAt === -1 ? ours.length : differsAt
  }
  const winner = namesakes.find((other) => sharedEnd(other) > sharedEnd(skill))
  if (winner) return {reason: `the host loaded ${winner.path}, which has the same name`}
  return {loaded: true, bytes: Buffer.byteLength(text), cut: wasCut(skill.text, text)}
}

/** The skills that lie side by side, as they would in a host's skills folder. */
function neighbours(skills: Skill[]): Skill[][] {
  const parents = new Set(skills.map(({place}) => posix.dirname(place)))
  return [...parents].map((parent) => skills.filter(({place}) => posix.dirname(place) === parent))
}

/** Invokes each skill on a real host, and tells what the model was sent. */
export async function probeHost(host: DrivenHost, program: string, subject: Subject): Promise<Observation[]> {
  const sandbox = openSandbox()
  const absent = {host, loaded: false, bytes: 0, cut: false, leaks: []}
  const leaksOf = (text: string): string[] => leaksIn(text, subject.terms)
  const copy = (from: string, to: string): void => cpSync(from, to, {verbatimSymlinks: true, recursive: true})
  try {
    const driver = drivers[host](program, sandbox)
    // What the host says with no plugin at all is not the plugin's doing.
    const own = new Set((await greet(driver, program)).flatMap(leaksOf))
    async function observe(installed: Skill[], plugin?: string): Promise<Observation[]> {
      const asked = installed.filter((skill) => skill.asked)
      const invocations = await invoke(driver, asked, plugin)
      return asked.map((skill, index) => {
        const invocation = invocations[index] as Invocation
        const reason = invocation.reason?.replaceAll(sandbox.root, '…')
        const leaks = [...new Set(invocation.sent.flatMap(leaksOf))].filter((leak) => !own.has(leak))
        return {...absent, skill: skill.path, ...outcomeOf(skill, installed, {...invocation, reason}), leaks}
      })
    }
    const home = join(sandbox.root, 'plugin')
    for (const [from, to] of subject.files) copy(from, join(home, to))
    if (subject.plugin && driver.takesPlugin(home)) {
      try {
        await driver.addPlugin(home, subject.plugin)
      } catch (error) {
        const reason = `not installed: ${messageOf(error)}`
        return subject.skills.filter(({asked}) => asked).map(({path}) => ({...absent, skill: path, reason}))
      }
      return await observe(subject.skills, subject.plugin)
    }
    const observations: Observation[] = []
    for (const skills of neighbours(subject.skills)) {
      rmSync(driver.skillsFolder, {recursive: true, force: true})
      for (const {place, folder} of skills) copy(join(home, place), join(driver.skillsFolder, folder))
      observations.push(...(await observe(skills)))
    }
    return observations
  } finally {
    sandbox.remove()
  }
}
