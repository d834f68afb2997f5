import {valueAt} from '../shared/json.ts'
import type {Driver, SkillName} from './drivers/driver.ts'
import {type ModelRequest, type Script, startMock} from './mock-model.ts'
import type {ToolCall} from './protocols/protocol.ts'
import type {Exit} from './sandbox.ts'

/** What came of asking a host for one skill. */
export interface Invocation {
  /** The skill's text as the model got it, or else `reason` says why it got none. */
  text?: string
  reason?: string
  /** The folder that the text came from. */
  from?: string
  /** Every string that the model was sent for this skill. */
  sent: string[]
}

/** The host never reached the mock model. */
export class SilentHost extends Error {}

/** Keeps a run short of the turn at which a host starts to suspect a loop. */
const callsPerRun = 20
/** Gemini CLI takes about 25 seconds to load a skill of 110 KB. */
const secondsPerCall = 60

/** A hook may send the model back to work each time that it stops. After this many times the model fails. */
export const mostEndings = 14

async function converse(
  driver: Driver,
  prompt: string,
  script?: Script,
  seconds?: number,
): Promise<[ModelRequest[], Exit]> {
  let endings = 0
  const mock = await startMock((request) => {
    const reply = script?.(request) ?? {text: 'Done.'}
    return 'text' in reply && request.tools.length > 0 && ++endings > mostEndings ? {status: 400} : reply
  })
  try {
    return [mock.requests, await driver.ask(prompt, mock.url, {args: driver.hookFlags, seconds})]
  } finally {
    mock.close()
  }
}

function reasonOf({stdout, stderr}: Exit, reachedModel: boolean): string {
  const logged = stderr.split('\n').find((line) => /failed to load/i.test(line))
  if (logged || reachedModel) return logged?.replace(/^.*?failed/i, 'failed') ?? 'the host did not expand it'
  const lastWords = stderr.trim().split('\n').at(-1) || 'the host sent no request'
  try {
    return String(valueAt(JSON.parse(stdout), 'result') ?? lastWords).trim()
  } catch {
    return lastWords
  }
}

const stringsOf = (requests: ModelRequest[]): string[] => requests.flatMap(({strings}) => strings)

/** What the host sends when it is asked for no skill. */
export async function greet(driver: Driver, program: string): Promise<string[]> {
  const [requests, exit] = await converse(driver, 'Hello.')
  if (requests.length === 0) throw new SilentHost(`${program} sent no request: ${reasonOf(exit, false)}`)
  return stringsOf(requests)
}

async function byMention(driver: Driver, prompt: string): Promise<Invocation> {
  const [requests, exit] = await converse(driver, prompt)
  const sent = stringsOf(requests)
  const carrier = requests.find((request) => driver.injected(request) !== undefined)
  if (!carrier) return {sent, reason: reasonOf(exit, requests.length > 0)}
  return {sent, text: driver.injected(carrier), from: driver.injectedFrom(carrier)}
}

/** These hosts are slow to start, so one run makes several calls. */
async function byCalls(driver: Driver, calls: ToolCall[]): Promise<Invocation[]> {
  // A request with no tools is the host's own business, such as a title for the session.
  const turns: ModelRequest[] = []
  const script: Script = (request) => {
    const call = request.tools.length > 0 && calls[turns.push(request) - 1]
    return call || {text: 'Done.'}
  }
  const [requests, exit] = await converse(driver, 'Load the skills.', script, secondsPerCall * calls.length)
  // The listing, and what hooks add before and after the calls, is sent whichever skill is asked for.
  const added = calls.map((_, index) => {
    const before = new Set(turns[index]?.strings)
    return turns[index + 1]?.strings.filter((text) => !before.has(text)) ?? []
  })
  const ofSomeSkill = new Set(added.flat())
  const common = [...new Set(stringsOf(requests))].filter((text) => !ofSomeSkill.has(text))
  return added.map((own, index) => {
    const sent = [...common, ...own]
    const next = turns[index + 1]
    if (!next) return {sent, reason: reasonOf(exit, false)}
    const text = driver.injected(next)
    if (text !== undefined) return {sent, text, from: driver.injectedFrom(next)}
    const refusal = next.results.at(-1)?.text.split(/\n| Available skills:/)[0]
    return {sent, reason: `its skill tool answered: ${refusal ?? 'nothing'}`}
  })
}

/** Asks for each skill in the way that the host offers. The outcomes are in the order of the skills. */
export async function invoke(driver: Driver, skills: SkillName[], plugin?: string): Promise<Invocation[]> {
  const {skillCall} = driver
  const invocations: Invocation[] = []
  if (!skillCall) {
    for (const skill of skills) invocations.push(await byMention(driver, driver.mention(skill, plugin)))
    return invocations
  }
  for (let start = 0; start < skills.length; start += callsPerRun) {
    const calls = skills.slice(start, start + callsPerRun).map((skill) => skillCall(skill, plugin))
    invocations.push(...(await byCalls(driver, calls)))
  }
  return invocations
}
