import {createRequire} from 'node:module'
import {join} from 'node:path'
import {pathToFileURL} from 'node:url'
import type {Root} from 'mdast'
import {type Pluggable, type Plugin, unified} from 'unified'
import {VFile} from 'vfile'
import {asOutsideRule, type FileRule, fileRule, type Rule} from '../../rule.ts'
import {isObject, valueAt} from '../../shared/json.ts'
import {messageOf, UsageError} from '../../shared/usage-error.ts'
import type {Config} from '../config/schema.ts'

export type ImportModule = (url: string) => Promise<unknown>

/** unified-lint-rule names its plugins "source:rule". */
function fromRemark(plugin: Plugin, options: unknown[]): FileRule {
  const processor = unified()
    .use([[plugin, ...options] as Pluggable])
    .freeze()
  return {
    scope: 'file',
    name: plugin.name.replace(/^.*:/, ''),
    severity: 'warning',
    summary: `The remark rule ${plugin.name}.`,
    kinds: ['skill', 'reference', 'agent', 'command'],
    check({tree, text, path}, report) {
      const file = new VFile({path, value: text})
      processor.runSync(tree as Root, file)
      const starts = [0, ...[...text.matchAll(/\n/g)].map(({index}) => index + 1)]
      for (const {reason, line = 1, column = 1} of file.messages)
        report({at: (starts[line - 1] ?? 0) + column - 1, subject: reason, message: reason})
    },
  }
}

/** A rule may be a plain object, which has none of the defaults of `fileRule`. */
function ownRule(value: Record<string, unknown>): Rule {
  const rule = asOutsideRule({severity: 'error', ...value} as unknown as Rule)
  return rule.scope === 'file' ? fileRule(rule) : rule
}

function rulesIn(value: unknown, options: unknown[], inPreset = false): Rule[] {
  // A preset also holds remark-lint itself, whose work with comments the engine does.
  if (typeof value === 'function')
    return value.name.includes(':') || !inPreset ? [fromRemark(value as Plugin, options)] : []
  if (Array.isArray(value))
    return inPreset ? rulesIn(value[0], value.slice(1), true) : value.flatMap((item) => rulesIn(item, []))
  if (isObject(value) && Array.isArray(value.plugins)) return value.plugins.flatMap((item) => rulesIn(item, [], true))
  if (isObject(value) && value.scope && typeof value.name === 'string' && typeof value.check === 'function')
    return [ownRule(value)]
  throw new Error('its default export is neither a rule, a list of rules nor a remark-lint plugin')
}

/** Runs the modules that the config names, found from the project's root. */
export async function withPlugins(
  builtIn: Rule[],
  {plugins = []}: Config,
  root: string,
  importModule: ImportModule = (url) => import(url),
): Promise<Rule[]> {
  const loaded = new Map<string, Rule>()
  for (const entry of plugins) {
    const [name, ...options] = typeof entry === 'string' ? [entry] : entry
    try {
      const file = createRequire(join(root, 'package.json')).resolve(name)
      for (const rule of rulesIn(
        valueAt({...((await importModule(pathToFileURL(file).href)) as object)}, 'default'),
        options,
      )) {
        if (builtIn.some((other) => other.name === rule.name))
          throw new Error(`the rule \`${rule.name}\` exists already`)
        loaded.set(rule.name, rule)
      }
    } catch (error) {
      throw new UsageError(`Cannot load the plugin ${name}: ${messageOf(error).split('\n')[0]}`)
    }
  }
  return [...builtIn, ...loaded.values()]
}
