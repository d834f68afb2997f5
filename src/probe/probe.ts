import {cpSync} from 'node:fs'
import {join} from 'node:path'
import {valueAt} from '../text/json.ts'
import {messageOf} from '../text/usage-error.ts'
import {type DrivenHost, drivers} from './drivers.ts'
import {startMock} from './mock-model.ts'
import {type Exit, openSandbox} from './sandbox.ts'

/** A plugin, or skills that belong to none. The host is only ever given a copy. */
export interface Subject {
  /** Absent for skills outside a plugin. */
  plugin?: string
  /** From the real path to the path in the plugin, or in the host's skills folder. */
  files: [from: string, to: string][]
  skills: {folder: string; name: string; path: string; text: string}[]
  /** The passages of a text that hold a term which this host may not see. */
  leaksIn(text: string): string[]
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

/** Hosts drop the frontmatter and fill in variables, so only the last line that has none is looked for. */
function wasCut(text: string, injected: string): boolean {
  const body = text.replace(/^\uFEFF?---\r?\n.*?\n---/s, '')
  const last = body
    .split(/\r?\n/)
    .findLast((line) => line.trim() && !/[$!]/.test(line))
    ?.trim()
  return !!last && injected.split(last).length < body.split(last).length
}

function reasonOf({stdout, stderr}: Exit, reachedModel: boolean): string {
  const logged = stderr.split('\n').find((line) => /failed to load/i.test(line))
  if (logged || reachedModel) return logged?.replace(/^.*?failed/i, 'failed') ?? 'the host did not expand it'
  try {
    return String(valueAt(JSON.parse(stdout), 'result')).trim()
  } catch {
    return stderr.trim().split('\n').at(-1) || 'the host sent no request'
  }
}

/** Invokes each skill on a real host, and tells what the model was sent. */
export async function probeHost(host: DrivenHost, program: string, subject: Subject): Promise<Observation[]> {
  const sandbox = openSandbox()
  const mock = await startMock()
  const absent = {host, loaded: false, bytes: 0, cut: false, leaks: []}
  try {
    const driver = drivers[host](program, sandbox)
    const leaksSent = (): string[] => mock.requests.splice(0).flatMap(({strings}) => strings.flatMap(subject.leaksIn))
    // What the host says with no plugin at all is not the plugin's doing.
    const bare = await driver.ask('Hello.', mock.url)
    if (mock.requests.length === 0) throw new Error(`${program} sent no request: ${reasonOf(bare, false)}`)
    const own = new Set(leaksSent())
    const home = subject.plugin ? join(sandbox.root, 'plugin') : driver.skillsFolder
    for (const [from, to] of subject.files) cpSync(from, join(home, to), {verbatimSymlinks: true, recursive: true})
    try {
      if (subject.plugin) await driver.addPlugin(home, subject.plugin)
    } catch (error) {
      return subject.skills.map(({path}) => ({...absent, skill: path, reason: `not installed: ${messageOf(error)}`}))
    }
    const observations: Observation[] = []
    for (const skill of subject.skills) {
      const args = host === 'codex' ? ['--dangerously-bypass-hook-trust'] : []
      const exit = await driver.ask(driver.mention(skill, subject.plugin), mock.url, {args})
      const injected = mock.requests.map(driver.injected).find((text) => text !== undefined)
      const seen =
        injected === undefined
          ? {reason: reasonOf(exit, mock.requests.length > 0).replaceAll(sandbox.root, '…')}
          : {loaded: true, bytes: Buffer.byteLength(injected), cut: wasCut(skill.text, injected)}
      observations.push({
        ...absent,
        skill: skill.path,
        ...seen,
        leaks: [...new Set(leaksSent())].filter((leak) => !own.has(leak)),
      })
    }
    return observations
  } finally {
    mock.close()
    sandbox.remove()
  }
}
