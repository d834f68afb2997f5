import {mkdirSync, writeFileSync} from 'node:fs'
import {dirname} from 'node:path'
import type {ModelRequest} from '../mock-model.ts'
import type {ToolCall} from '../protocols/protocol.ts'
import type {Exit, Sandbox} from '../sandbox.ts'

export interface SkillName {
  folder: string
  name: string
}

/** One real host in one sandbox. */
export interface Driver {
  /** Whether the host installs the plugin at `folder` as it is. If not, users copy its skills to `skillsFolder`. */
  takesPlugin(folder: string): boolean
  /** Installs the plugin that lies at `folder`. */
  addPlugin(folder: string, name: string): Promise<void>
  /** Where the host looks for a project's own skills. */
  skillsFolder: string
  /** The prompt that asks for a skill. */
  mention(skill: SkillName, plugin?: string): string
  /** The call with which the model loads a skill, on a host that does not expand a mention by itself. */
  skillCall?(skill: SkillName, plugin?: string): ToolCall
  /** The call with which the model runs a command. */
  shellCall(command: string): ToolCall
  /** The skill's text as the model got it. After a `skillCall`, only the request that follows it has the text. */
  injected(request: ModelRequest): string | undefined
  /** The folder that the host took that text from. */
  injectedFrom(request: ModelRequest): string | undefined
  /** The flags without which the host leaves a plugin's hooks off. */
  hookFlags?: string[]
  ask(
    prompt: string,
    modelUrl: string,
    options?: {args?: string[]; env?: Record<string, string>; seconds?: number},
  ): Promise<Exit>
}

export const madeUpKey = 'made-up-api-key'

/** The pattern's first group, in the first text that has it. */
export function firstMatch(texts: string[], pattern: RegExp): string | undefined {
  return texts.map((text) => pattern.exec(text)?.[1]).find((found) => found !== undefined)
}

/** The pattern's first group, in the outcome of the latest tool call. */
export function inLastResult({results}: ModelRequest, pattern: RegExp): string | undefined {
  return pattern.exec(results.at(-1)?.text ?? '')?.[1]
}

export function writeJson(file: string, value: object): void {
  mkdirSync(dirname(file), {recursive: true})
  writeFileSync(file, JSON.stringify(value))
}

/** Runs one of the host's own commands, and throws the last line of its complaint if it fails. */
export async function mustRun(sandbox: Sandbox, program: string, args: string[]): Promise<void> {
  const {status, stderr} = await sandbox.run(program, args)
  if (status !== 0) throw new Error(stderr.trim().split('\n').at(-1))
}
