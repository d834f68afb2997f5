import {jsonSpan} from '../src/lint/facts/json.ts'
import {type Edge, kit, type Plugin, type Repo, type Report, repoRule} from '../src/rule.ts'
import {onHosts} from './shared/host-names.ts'

const {hookedPlugin, hookRunning} = kit.sample
const script = {'hooks/greet.sh': 'echo Ready.\n'}

function rootVariableOf({installs}: Edge): string | undefined {
  const lists = installs.flatMap(({host}) =>
    host === 'unknown' ? [] : [kit.profiles[host].hooks?.rootVariables ?? []],
  )
  return lists.flat().find((name) => lists.every((list) => list.includes(name))) ?? lists.flat()[0]
}

/** Only what is run has to be there. Other paths may be outputs or optional. */
function pathFault(repo: Repo, plugin: Plugin, edge: Edge): Omit<Report, 'file'> | undefined {
  const {reference, target, installs, inUsersProject} = edge
  const {path, form, base, use, sample} = reference
  if (!use || sample) return undefined
  if (inUsersProject) {
    const isBundled = /^(?:\.\/)?(?:hooks|scripts|bin)\//.test(path)
    if (form !== 'hook' || !isBundled || repo.lookup(kit.joinPath(plugin.folder, path)).found !== 'file')
      return undefined
    const variable = rootVariableOf(edge)
    return {
      message: `A hook runs in the user's project${onHosts(installs)}, where \`${path}\` is not found.`,
      hint: `Start the path with ${variable ? `"\${${variable}}"` : "the variable for the plugin's root"}.`,
    }
  }
  // A project's own hook may run what its build or its install makes.
  const isShipped = base || (plugin.inPlugin && path.startsWith('./'))
  if (!isShipped || (target.found !== 'nothing' && target.found !== 'other-case')) return undefined
  const fault = target.found === 'nothing' ? 'does not exist' : `is spelt \`${target.path}\` on disk`
  const name = base ? path : path.slice('./'.length)
  if (form === 'hook') return {message: `\`${name}\` ${fault}, so the hook fails each time${onHosts(installs)}.`}
  // A server is often built when its package is published.
  return {message: `\`${name}\` ${fault}, so the server cannot start${onHosts(installs)}.`, severity: 'warning'}
}

function unquotedRoot(repo: Repo, {path, keys, command, words, installs}: kit.HostCommand): Report | undefined {
  const variables = words.flatMap(({unquoted}) => kit.pluginRootsIn(unquoted))
  if (variables.length === 0) return undefined
  // Only a word that is nothing but a path is safe to wrap.
  const plain = words.filter(({text, unquoted, start, end}) => {
    const rooted = kit.splitRoot(text)
    const isPath = rooted.base === 'plugin' && !/[$*?{}`]/.test(rooted.path)
    return isPath && unquoted === text && command.slice(start, end) === text
  })
  const quoted = plain.reduceRight(
    (all, {text, start, end}) => `${all.slice(0, start)}"${text}"${all.slice(end)}`,
    command,
  )
  // The split was seen with these variables, on hosts that were run. Anywhere else it is only likely.
  const isObserved = installs.some(({host}) => host !== 'unknown' && kit.profiles[host].observed)
  const isProven = isObserved && variables.some((name) => name.endsWith('PLUGIN_ROOT'))
  const span = jsonSpan(repo.text(path) ?? '', keys)
  return {
    ...repo.locate(path, keys),
    message: `The plugin's root is not in double quotes, so the hook fails${onHosts(installs)} wherever the install path has a space.`,
    hint: 'Put the path in double quotes.',
    fix: span && plain.length > 0 ? {...span, text: JSON.stringify(quoted)} : undefined,
    severity: isProven ? undefined : 'warning',
    cause: 'unquoted root',
  }
}

export default repoRule({
  name: 'hook-command',
  severity: 'error',
  summary: "The script of a hook or an MCP server exists, and the plugin's root is quoted.",
  why: 'A failing hook lets the action through. An unquoted root splits in two for every user whose path has a space in it.',
  fix: '`--fix` adds the quotes.',
  evidence: kit.observed('claude'),
  check(repo, report) {
    for (const plugin of repo.plugins) {
      for (const edge of kit.commandEdges(repo, plugin)) {
        const fault = pathFault(repo, plugin, edge)
        if (fault) report({file: edge.from.path, line: edge.reference.line, column: edge.reference.column, ...fault})
      }
      for (const command of kit.hostCommands(plugin)) {
        const fault = unquotedRoot(repo, command)
        if (fault) report(fault)
      }
    }
  },
  examples: [
    {
      bad: {...hookedPlugin, ...script, ...hookRunning('sh ${CLAUDE_PLUGIN_ROOT}/hooks/greet.sh')},
      good: hookRunning('sh "${CLAUDE_PLUGIN_ROOT}/hooks/greet.sh"'),
    },
    {bad: {...hookedPlugin, ...hookRunning('sh "${CLAUDE_PLUGIN_ROOT}/hooks/greet.sh"')}, good: script},
    {
      bad: {...hookedPlugin, ...script, ...hookRunning('sh ./hooks/greet.sh')},
      good: hookRunning('sh "${CLAUDE_PLUGIN_ROOT}/hooks/greet.sh"'),
    },
  ],
})
