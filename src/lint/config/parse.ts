import {findNodeAtLocation, getNodeValue, type ParseError, parseTree} from 'jsonc-parser'
import * as v from 'valibot'
import {usualGateHost} from '../../hosts/hosts.ts'
import {suggestion} from '../../shared/nearest.ts'
import {UsageError} from '../../shared/usage-error.ts'
import {reasonOf} from '../source/json.ts'
import {locator} from '../source/positions.ts'
import {houseRuleFaults} from './house-rules.ts'
import {type Config, configSchema} from './schema.ts'

type Key = string | number
interface Shape {
  wrapped?: Shape
  item?: Shape
  entries?: Record<string, Shape>
}

function keysAllowedAt(path: Key[]): string[] {
  let shape = configSchema as Shape | undefined
  for (const key of path) {
    shape = typeof key === 'number' ? shape?.item : shape?.entries?.[key]
    shape = shape?.wrapped ?? shape
  }
  return Object.keys(shape?.entries ?? {})
}

function explain(issue: v.BaseIssue<unknown>, path: Key[]): string {
  const name =
    path
      .map((key) => (typeof key === 'number' ? `[${key}]` : `.${key}`))
      .join('')
      .slice(1) || 'the config'
  if (issue.expected === 'never') {
    return `unknown key \`${name}\`.${suggestion(String(path.at(-1)), keysAllowedAt(path.slice(0, -1)))}`
  }
  if (issue.received === 'undefined') return `\`${name}\` is missing.`
  if (name === 'version') return `format version ${issue.received} needs a newer fable-lint; this one reads version 1.`
  return `\`${name}\`: ${issue.kind === 'schema' ? `expected ${issue.expected}, found ${issue.received}` : issue.message}.`
}

function scenarioFaults({test}: Config): {keys: Key[]; message: string}[] {
  return (test?.scenarios ?? []).flatMap(({run, write, prompt, skill, expect, sees, neverSees}, index) => {
    const faults: [boolean, string][] = [
      [
        [run, write, prompt, skill].filter(Boolean).length !== 1,
        'needs exactly one of `run`, `write`, `prompt` and `skill`',
      ],
      [!expect && !sees && !neverSees, 'needs `expect`, `sees` or `neverSees`'],
      [!!expect && !!skill, 'with a `skill` takes `sees` or `neverSees`, and no `expect`'],
      [expect === 'asks' && !!prompt, 'with a `prompt` is `blocked` or `allowed`: no host asks about one'],
    ]
    return faults.flatMap(([applies, what]) =>
      applies ? {keys: ['test', 'scenarios', index], message: `a scenario ${what}.`} : [],
    )
  })
}

/** `where` turns a place in the value into the start of a message. */
export function checkConfig(value: unknown, where: (path: Key[]) => string = () => 'config'): Config {
  if (Array.isArray(value)) throw new UsageError(`${where([])}: expected an object, found a list.`)
  const result = v.safeParse(configSchema, value)
  if (!result.success) {
    const path = result.issues[0].path?.map(({key}) => key as Key) ?? []
    throw new UsageError(`${where(path)}: ${explain(result.issues[0], path)}`)
  }
  for (const [index, group] of result.output.parity?.entries() ?? []) {
    if (!group.files && !group.block && !group.folders) {
      throw new UsageError(`${where(['parity', index])}: a parity group needs \`files\`, \`folders\` or \`block\`.`)
    }
    if (group.folders && (group.files || group.block))
      throw new UsageError(`${where(['parity', index])}: \`folders\` needs a group of its own.`)
  }
  for (const [index, gate] of result.output.gates?.entries() ?? []) {
    if (!gate.terms && gate.host !== usualGateHost) {
      throw new UsageError(`${where(['gates', index])}: a gate for ${gate.host} needs \`terms\`.`)
    }
  }
  const [fault] = [...houseRuleFaults(result.output), ...scenarioFaults(result.output)]
  if (fault) throw new UsageError(`${where(fault.keys)}: ${fault.message}`)
  return result.output
}

export function parseConfig(text: string, name: string): Config {
  const errors: ParseError[] = []
  const tree = parseTree(text, errors, {allowTrailingComma: true, allowEmptyContent: true})
  const at = (offset = 0): string => `${name}:${locator(text)(offset).line}`
  if (errors[0]) throw new UsageError(`${at(errors[0].offset)}: not valid JSON: ${reasonOf(errors[0])}.`)
  return tree ? checkConfig(getNodeValue(tree), (path) => at(findNodeAtLocation(tree, path)?.offset)) : {}
}
