import {effectsOn} from '../src/hosts/effects.ts'
import {type HostId, hostIds, hostTitles, hosts as profiles} from '../src/hosts/hosts.ts'
import {pluginRootsIn, splitRoot} from '../src/lint/facts/root-variables.ts'
import {gitIgnores} from '../src/lint/model/git/ignores.ts'
import {type HostCommand, hostCommands} from '../src/lint/model/hooks/host-commands.ts'
import {projectHooks} from '../src/lint/model/hooks/programs.ts'
import {isLeftOut} from '../src/lint/model/installs/offered.ts'
import type {Edge, Install, Plugin, Repo} from '../src/lint/model/model.ts'
import {fateOf} from '../src/lint/model/pointers/lost-paths.ts'
import {commandEdges} from '../src/lint/model/pointers/meaning.ts'
import {jsonSpan} from '../src/lint/source/json.ts'
import {joinPath, nameOf} from '../src/lint/source/paths.ts'
import {pluginRule, type Report} from '../src/rule.ts'
import {observed} from './shared/evidence.ts'
import {onHosts} from './shared/host-names.ts'
import {hookedPlugin, hookRunning} from './shared/samples.ts'

const script = {'hooks/greet.sh': 'echo Ready.\n'}

const rootVariablesOf = (installs: Install[]): string[][] =>
  installs.flatMap(({host}) => (host === 'unknown' ? [] : [profiles[host].hooks?.rootVariables ?? []]))

function rootVariableOf({installs}: Pick<Edge, 'installs'>): string | undefined {
  const lists = rootVariablesOf(installs)
  return lists.flat().find((name) => lists.every((list) => list.includes(name))) ?? lists.flat()[0]
}

/** What to write in place of `written`, so that every host which reads the file finds the plugin's root. */
function rootAdvice(installs: Install[], written: string): string {
  const lists = rootVariablesOf(installs)
  const serveAll = (...names: string[]): boolean =>
    lists.every((list) => names.filter((name) => list.includes(name)).length === 1)
  const shared = lists.flat().find((name) => serveAll(name))
  if (shared) return `Write \${${shared}}.`
  const second = lists.flat().find((name) => serveAll(written, name))
  return second
    ? `Write \${${written}}\${${second}}. Each host fills in one of the two, and the other is empty.`
    : 'Give each host a hooks file of its own.'
}

/** Only what is run has to be there. Other paths may be outputs or optional. */
function pathFault(repo: Repo, plugin: Plugin, edge: Edge): Omit<Report, 'file'> | undefined {
  const {reference, target, installs, inUsersProject} = edge
  const {path, form, base, use, sample} = reference
  if (!use || sample) return undefined
  if (inUsersProject) {
    const isBundled = /^(?:\.\/)?(?:hooks|scripts|bin)\//.test(path)
    if (form !== 'hook' || !isBundled || repo.lookup(joinPath(plugin.folder, path)).found !== 'file') return undefined
    const variable = rootVariableOf(edge)
    return {
      subject: path,
      message: `A hook runs in the user's project${onHosts(installs)}, where \`${path}\` is not found.`,
      hint: `Start the path with ${variable ? `"\${${variable}}"` : "the variable for the plugin's root"}.`,
    }
  }
  // A project's own hook may run what its build or its install makes.
  const fate = fateOf(repo, target.path, edge.from.path)
  const isLost = !!fate
  const isShipped = isLost || base || (plugin.inPlugin && path.startsWith('./'))
  if (!isShipped || (target.found !== 'nothing' && target.found !== 'other-case')) return undefined
  const absence = fate === 'untracked' ? 'has not been added to git' : 'does not exist'
  const fault = target.found === 'nothing' ? absence : `is spelt \`${target.path}\` on disk`
  const name = path.replace(/^\.\//, '')
  // A release may be built, and published from somewhere else.
  if (form === 'hook' && !isLost && target.found === 'nothing' && gitIgnores(repo, target.path))
    return {
      subject: name,
      message: `Git ignores \`${name}\`, so the hook fails each time${onHosts(installs)} in a copy that is installed from git.`,
      hint: 'Commit the built file. No host builds a plugin when it installs it.',
      severity: 'warning',
      whenOld: 'off',
    }
  if (form === 'hook')
    return {
      subject: name,
      message: `\`${name}\` ${fault}, so the hook fails each time${onHosts(installs)}.`,
      brokenByChange: isLost,
      // The same file may serve a listed plugin, whose root is another folder.
      optIn: !isLost && installs.length > 0 && installs.every((install) => isLeftOut(repo, install)),
    }
  // A server is often built when its package is published, or by its user.
  return {
    subject: name,
    message: `\`${name}\` ${fault}, so the server cannot start${onHosts(installs)}.`,
    severity: isLost ? undefined : 'warning',
    optIn: !isLost,
    brokenByChange: isLost,
  }
}

/** A project's own hook may run what a build makes, so only a script that this change breaks is reported. */
function brokenProjectHooks(repo: Repo, host: HostId): Report[] {
  const fates = {
    removed: 'is removed by this change',
    untracked: 'has not been added to git',
    'not-executable': 'loses its executable bit in this change',
  }
  return projectHooks(repo, host).flatMap(({command, code}) =>
    code.flatMap(({needs, locate, shell, path: script = command.path}) =>
      needs.flatMap(({path, offset}) => {
        const isOptional = shell?.testedFiles.some((tested) => tested.endsWith(nameOf(path)))
        const fate = isOptional ? undefined : fateOf(repo, path, script)
        const words = shell?.commands.flatMap(({words}) => words) ?? []
        const isProgram = words.some(({role, text}) => role === 'program' && text.endsWith(nameOf(path)))
        if (!fate || (fate === 'not-executable' && !isProgram)) return []
        const message = `\`${path}\` ${fates[fate]}, so this ${command.event} hook fails on ${hostTitles([host])}.`
        return {...locate(offset), subject: path, message, cause: path}
      }),
    ),
  )
}

function unquotedRoot(repo: Repo, {path, keys, command, words, installs}: HostCommand): Report | undefined {
  const variables = words.flatMap(({unquoted}) => pluginRootsIn(unquoted))
  if (variables.length === 0) return undefined
  // Only a word that is nothing but a path is safe to wrap.
  const plain = words.filter(({text, unquoted, start, end}) => {
    const rooted = splitRoot(text)
    const isPath = rooted.base === 'plugin' && !/[$*?{}`]/.test(rooted.path)
    return isPath && unquoted === text && command.slice(start, end) === text
  })
  const quoted = plain.reduceRight(
    (all, {text, start, end}) => `${all.slice(0, start)}"${text}"${all.slice(end)}`,
    command,
  )
  const span = jsonSpan(repo.text(path) ?? '', keys)
  return {
    ...repo.locate(path, keys),
    subject: 'unquoted root',
    message: `The plugin's root is not in double quotes, so the hook fails${onHosts(installs)} wherever the install path has a space.`,
    hint: 'Put the path in double quotes.',
    fix: span && plain.length > 0 ? {...span, text: JSON.stringify(quoted)} : undefined,
    severity: 'warning',
    cause: 'unquoted root',
  }
}

/** The command starts a script under another host's variable. One that tests for it or gives a default is ready for that. */
function foreignRoot(
  repo: Repo,
  {form, path, keys, event = '', command, words, testedFiles, installs}: HostCommand,
): Report | undefined {
  const roots = words.flatMap(({text, role}) => (role === 'argument' ? [] : pluginRootsIn(text)))
  if (form !== 'hook' || !roots[0] || testedFiles.length > 0 || /:-|\|\||\[ |_ROOT=/.test(command)) return undefined
  const lacking = installs.filter(({host, likely}) => {
    const {hooks, observed: wasRun} = host === 'unknown' ? {} : profiles[host]
    return (
      !likely && wasRun && hooks?.events.includes(event) && !roots.some((name) => hooks.rootVariables.includes(name))
    )
  })
  if (lacking.length === 0) return undefined
  const ids = hostIds.filter((id) => lacking.some(({host}) => host === id))
  const isShared = lacking.length < installs.length
  return {
    ...repo.locate(path, keys),
    subject: roots[0],
    message: `\`${roots[0]}\` is not set on ${hostTitles(ids)}, so the hook cannot work there.`,
    hint: rootAdvice(installs, roots[0]),
    effects: effectsOn(ids, 'hook', () => 'drops'),
    severity: isShared ? 'warning' : undefined,
    cause: `${roots[0]} in ${path}`,
  }
}

export default pluginRule({
  name: 'hook-command',
  severity: 'error',
  restsOn: 'profile',
  summary:
    "The script of a hook or an MCP server exists, and the plugin's root is quoted and is a variable that the host sets.",
  why: 'A failing hook lets the action through. An unquoted root splits in two for every user whose path has a space in it, and is a warning. A script that git ignores is most often built for a release, so a plain run leaves an old one out.',
  fix: '`--fix` adds the quotes.',
  evidence: observed('claude'),
  confirm: (repo, reports) => [...hostIds.flatMap((host) => brokenProjectHooks(repo, host)), ...reports],
  check(repo, report, plugin) {
    for (const edge of commandEdges(repo, plugin)) {
      const fault = pathFault(repo, plugin, edge)
      const {line, column} = edge.reference
      if (fault) report({file: edge.from.path, line, column, cause: `${edge.from.path} ${fault.message}`, ...fault})
    }
    for (const command of hostCommands(plugin)) {
      const fault = foreignRoot(repo, command) ?? unquotedRoot(repo, command)
      if (fault) report(fault)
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
