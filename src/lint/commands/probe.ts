import {basename, join} from 'node:path'
import {hosts} from '../../hosts/hosts.ts'
import {type DrivenHost, drivers} from '../../hosts-run/drivers.ts'
import {SilentHost} from '../../hosts-run/invoke.ts'
import {type Observation, probeHost, type Subject} from '../../hosts-run/probe.ts'
import {findProgram} from '../../hosts-run/programs.ts'
import {oneOf, parseFlags} from '../../shared/flags.ts'
import {textAt} from '../../shared/json.ts'
import {printableJson} from '../../shared/terminal.ts'
import {UsageError} from '../../shared/usage-error.ts'
import {openSession, type Session} from '../engine/session.ts'
import type {Plugin} from '../model/model.ts'
import {isAsked, isInside, pathFrom} from '../source/paths.ts'
import {type Command, jobOptions, projectFlags, say} from './command.ts'

/**
 * The hosts whose absence is reported. The others are probed where they are found, and unless a flag names one, its
 * failure is no error: a `copilot` on the PATH may be another maker's program.
 */
const usualHosts: DrivenHost[] = ['claude', 'codex']

function subjectOf({repo, project: {root, only}}: Session, plugin: Plugin, host: DrivenHost): Subject {
  const placeOf = (path: string): string => (plugin.inPlugin ? pathFrom(plugin.folder, path) : path)
  const under = (folder: string): Subject['files'] =>
    [...repo.entries]
      .filter(([path, {mode}]) => isInside(path, folder) && mode !== 'special')
      .map(([path]) => [join(root, path), placeOf(path)])
  const manifests = plugin.manifests.toSorted((a, b) => +(b.host === host) - +(a.host === host))
  const name = manifests.map(({json}) => textAt(json, 'name')).find(Boolean) ?? basename(join(root, plugin.folder))
  const terms = plugin.gates.filter((gate) => gate.host !== host).flatMap((gate) => gate.terms)
  return {
    plugin: plugin.inPlugin ? name : undefined,
    files: plugin.inPlugin ? under(plugin.folder) : plugin.skills.flatMap((skill) => under(skill.folder)),
    skills: plugin.skills.map(({name, folder, path, main}) => ({
      folder: name,
      name: main.facts.name?.value ?? name,
      path,
      place: placeOf(folder),
      text: repo.text(main.path) ?? '',
      asked: isAsked(path, only),
    })),
    terms,
  }
}

function print({host, skill, loaded, bytes, cut, leaks, reason}: Observation): void {
  const outcome = loaded ? `loaded, ${bytes} bytes${cut ? ', CUT' : ''}` : `NOT LOADED: ${reason}`
  say(`${hosts[host].title.padEnd(13)}${skill}  ${outcome}`)
  for (const leak of leaks) say(`  gated term: …${leak}…`)
}

async function* probePlugins(session: Session, host: DrivenHost, program: string): AsyncGenerator<Observation> {
  for (const plugin of session.repo.plugins) {
    const subject = subjectOf(session, plugin, host)
    if (subject.skills.some(({asked}) => asked)) yield* await probeHost(host, program, subject)
  }
}

export const probe: Command = async (args, tool) => {
  const text = {type: 'string'} as const
  const programFlags = {claude: text, codex: text, gemini: text, opencode: text, copilot: text}
  const {flags, words} = parseFlags(args, {...projectFlags, ...programFlags, format: text, host: text})
  const format = oneOf('--format', flags.format ?? 'text', ['text', 'json'])
  const driven = Object.keys(drivers) as DrivenHost[]
  const asked = flags.host === undefined ? driven : [oneOf('--host', flags.host, driven)]
  const isExpected = (host: DrivenHost): boolean =>
    usualHosts.includes(host) || flags.host === host || flags[host] !== undefined
  const skipped: DrivenHost[] = []
  function skip(host: DrivenHost, reason: string): void {
    skipped.push(host)
    say(`Skipped ${hosts[host].title}: ${reason}`, process.stderr)
  }
  const programs = new Map<DrivenHost, string>()
  for (const host of asked) {
    const program = findProgram(host, flags[host])
    if (program) programs.set(host, program)
    else if (isExpected(host)) skip(host, `\`${host}\` is not on PATH.`)
  }
  const noHost = `No host to probe. Install one, or give its path with ${asked.map((host) => `--${host}`).join(', ')}.`
  if (programs.size === 0) throw new UsageError(noHost)
  const session = await openSession(process.cwd(), words, tool.rules, jobOptions(flags, tool))
  say(
    "This runs the plugin's own hooks and load-time commands, with a temporary HOME and a mock model.",
    process.stderr,
  )
  const results: Observation[] = []
  for (const [host, program] of programs) {
    try {
      for await (const observation of probePlugins(session, host, program)) {
        if (format === 'text') print(observation)
        results.push(observation)
      }
    } catch (error) {
      if (!(error instanceof SilentHost)) throw error
      if (isExpected(host)) throw new UsageError(error.message)
      skip(host, error.message)
    }
  }
  if (results.length === 0)
    throw new UsageError(skipped.some((host) => programs.has(host)) ? noHost : 'No skill to probe.')
  if (format === 'json') process.stdout.write(printableJson({version: 1, results, skipped}))
  return results.some(({leaks}) => leaks.length > 0) ? 1 : 0
}
