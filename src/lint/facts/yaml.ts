import {isNode, parseDocument} from 'yaml'
import type {Keys} from '../../shared/json.ts'
import {messageOf} from '../../shared/usage-error.ts'

/** A YAML file's data and a way to find a value in it, or where it stops being YAML. */
export function readYaml(
  text: string,
): {data: unknown; offsetOf(keys: Keys): number} | {error: string; offset: number} {
  const document = parseDocument(text, {prettyErrors: false, logLevel: 'error'})
  const [error] = document.errors
  if (error) return {error: error.message.split('\n')[0] as string, offset: error.pos[0]}
  function offsetOf(keys: Keys): number {
    const node = document.getIn(keys, true)
    return isNode(node) || keys.length === 0 ? (isNode(node) && node.range?.[0]) || 0 : offsetOf(keys.slice(0, -1))
  }
  try {
    return {data: document.toJS(), offsetOf}
  } catch (cause) {
    return {error: messageOf(cause), offset: 0}
  }
}
