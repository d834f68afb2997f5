import {type HostId, hosts as profiles} from '../src/hosts/hosts.ts'
import type {ServerStart} from '../src/hosts/profile.ts'
import {pluginRootsIn} from '../src/lint/facts/root-variables.ts'
import {argumentWords} from '../src/lint/facts/shell.ts'
import {gitIgnores} from '../src/lint/model/git/ignores.ts'
import {isSpareServerFile, partsOf, serversIn} from '../src/lint/model/installs/data-parts.ts'
import type {Install, Repo} from '../src/lint/model/model.ts'
import {joinPath} from '../src/lint/source/paths.ts'
import {pluginRule} from '../src/rule.ts'
import {isObject, type Keys, listAt, textAt, valueAt} from '../src/shared/json.ts'
import {type DataFault, reportsOf} from './shared/data-files.ts'
import {observed} from './shared/evidence.ts'
import {hookedPlugin, json} from './shared/samples.ts'

type Fault = Pick<DataFault, 'keys' | 'found' | 'hint' | 'minor' | 'effect' | 'item'>

/** Names that only a host or an editor could fill in. They are in no user's environment. */
const hostsOwn =
  /^(?:(?:[A-Z]+_)?PLUGIN_(?:ROOT|DATA|DIR)|CLAUDE_PROJECT_DIR|extensionPath|workspace(?:Path|Folder|Root)|pluginRoot|(?:env|input):.*)$/
const variable = /\$\{([\w.]+(?::\w+)?)(:-[^}]*)?\}|\$([A-Z_]{2,}\w*)/g

/** After one of these, a runner such as uv or npm is given the folder of the server's package. */
const folderFlags = ['--directory', '--project', '--prefix', '--cwd']

function rootHint({variables, cwdFrom}: ServerStart): string {
  if (variables[0]) return `Start the path with \${${variables[0]}}.`
  return cwdFrom === 'plugin'
    ? 'Define the server under `mcpServers` in this host\'s own manifest, with `"cwd": "."` and a path from the root of the plugin.'
    : ''
}

/** The texts that a host passes on to a local server, each with its place. */
function valuesOf(server: unknown): [Keys, string][] {
  const env = valueAt(server, 'env')
  const places: Keys[] = [
    ['command'],
    ...listAt(server, 'args').map((_, index) => ['args', index]),
    ...Object.keys(isObject(env) ? env : {}).map((name) => ['env', name]),
  ]
  return places.flatMap((keys): [Keys, string][] => {
    const value = keys.reduce<unknown>((holder, key) => (holder as Record<string, unknown>)?.[key], server)
    return typeof value === 'string' ? [[keys, value]] : []
  })
}

function unfilledVariable(server: unknown, start: ServerStart): Fault | undefined {
  // A shell fills in what the host leaves.
  const hasShell = listAt(server, 'args').some((word) => /^-\w*c$/.test(String(word)))
  for (const [keys, text] of valuesOf(server)) {
    for (const [written, braced, fallback, bare] of text.matchAll(variable)) {
      const name = (braced ?? bare) as string
      const readsForm = start.environment.includes(braced ? 'braced' : 'bare')
      if (readsForm && fallback && name === start.variables[0])
        return {
          keys,
          found: `\`${written}\` is always replaced by its default`,
          hint: `Write \${${name}}.`,
          effect: 'drops',
          item: 'server',
          minor: keys[0] === 'env' || fallback === ':-.',
        }
      if (hasShell && keys[0] === 'args') continue
      if (readsForm && (start.variables.includes(name) || fallback || !hostsOwn.test(name))) continue
      const isRoot = /ROOT|DIR|extensionPath/.test(name) && hostsOwn.test(name) && !name.includes('PROJECT')
      const startsServer = isRoot && keys[0] !== 'env' && text.startsWith(written)
      const needsBraces =
        bare && start.environment.includes('braced') && (start.variables.includes(name) || !hostsOwn.test(name))
      return {
        keys,
        found: `\`${written}\` is passed to the server unexpanded`,
        hint: needsBraces ? `Write \${${name}}.` : isRoot ? rootHint(start) : undefined,
        minor: !startsServer,
        ...(startsServer ? {effect: 'drops', item: 'server'} : {effect: 'ignores', item: 'variable'}),
      }
    }
  }
  return undefined
}

function relativePath(repo: Repo, folder: string, server: unknown, start: ServerStart): Fault | undefined {
  const cwd = start.cwdFrom && textAt(server, 'cwd')
  const startsInProject = cwd ? start.cwdFrom === 'project' && /^\.\/?$/.test(cwd) : start.runsIn === 'project'
  if (!startsInProject) return undefined
  const values = valuesOf(server).filter(([keys]) => keys[0] !== 'env')
  // `uv run --directory ${CLAUDE_PLUGIN_ROOT} server.py` changes folder by itself.
  if (values.some(([, text]) => pluginRootsIn(text).length > 0)) return undefined
  const words = argumentWords(values.map(([, text]) => text))
  const index = words.findIndex(({text, role}, at) => {
    if (folderFlags.includes(words[at - 1]?.text ?? '') && /^(?:\.\/)?\w/.test(text))
      return repo.lookup(joinPath(folder, text)).found === 'folder'
    const isRun =
      role === 'script' || (role === 'program' && text.includes('/')) || /^[\w./-]+\.(?:[cm]?[jt]s|py|jar)$/.test(text)
    if (!isRun || /^[/~$@]/.test(text)) return false
    const path = joinPath(folder, text)
    return (
      repo.lookup(path).found === 'file' ||
      (/\.\w+$/.test(text) && !text.includes('node_modules') && gitIgnores(repo, path))
    )
  })
  const [keys, text] = values[index] ?? []
  if (!keys) return undefined
  return {
    keys,
    found: `\`${text}\` is looked for in the user's project, and not in the plugin`,
    hint: rootHint(start),
    effect: 'drops',
    item: 'server',
  }
}

/** No marketplace offers the plugin, and the repo is set up for work with this host, where a relative path does lead there. */
function mayBeUsedInPlace(repo: Repo, {folder, listing}: Install, host: HostId): boolean {
  return !folder && !listing && profiles[host].project.folders.some((name) => repo.lookup(name).found === 'folder')
}

function* startFaults(repo: Repo, install: Install, all: Install[]): Generator<DataFault> {
  const {host, format, folder, likely} = install
  const start = format?.components.servers?.start
  if (host === 'unknown' || !start || likely) return
  for (const {path: file, keys, value} of partsOf(install, 'servers').flatMap(serversIn)) {
    const relative = relativePath(repo, folder, value, start)
    const fault = relative
      ? {...relative, minor: mayBeUsedInPlace(repo, install, host), whenOld: folder ? undefined : ('warning' as const)}
      : unfilledVariable(value, start)
    if (fault)
      yield {
        ...fault,
        file,
        host,
        keys: [...keys, ...fault.keys],
        minor: fault.minor || isSpareServerFile(install, file, all),
      }
  }
}

const serving = (path: string, more = {}): Record<string, string> => ({
  '.mcp.json': json({mcpServers: {docs: {command: 'node', args: [path], ...more}}}),
})
const script = {'server.js': "console.error('Ready.')\n"}
const rooted = serving('${CLAUDE_PLUGIN_ROOT}/server.js')

export default pluginRule({
  name: 'mcp-start',
  severity: 'error',
  restsOn: 'profile',
  summary: "Each host can find a plugin's MCP server, and fills in the variables that its config uses.",
  why: "Most hosts start a server in the user's project, where a relative path leads nowhere. No shell is involved, so a variable that the host does not fill in arrives as plain text. Codex fills in none. A plugin at the top of its repo may be used from a clone, where a relative path does lead there, so in a plain run an old one is a warning.",
  fix: 'Start the path with the host\'s variable for the plugin\'s root. For Codex, write `"cwd": "."` and a relative path.',
  evidence: observed('claude', 'codex'),
  check(repo, report, {installs}) {
    reportsOf(
      repo,
      installs.flatMap((install) => [...startFaults(repo, install, installs)]),
    ).forEach(report)
  },
  examples: [
    {bad: {...hookedPlugin, ...script, ...serving('server.js')}, good: rooted},
    {bad: {...hookedPlugin, ...script, ...serving('$CLAUDE_PLUGIN_ROOT/server.js')}, good: rooted},
    {
      bad: {'.codex-plugin/plugin.json': json({name: 'kit'}), ...script, ...rooted},
      good: serving('server.js', {cwd: '.'}),
    },
  ],
})
