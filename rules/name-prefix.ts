import {hosts as profiles} from '../src/hosts/hosts.ts'
import {oldPathsOf} from '../src/lint/model/git/renames.ts'
import type {Install, Plugin, Repo} from '../src/lint/model/model.ts'
import {pluginRule, type Report} from '../src/rule.ts'
import {observed} from './shared/evidence.ts'
import {componentsOf, namingDocuments} from './shared/names.ts'
import {hookedPlugin, json, skill, skillPath} from './shared/samples.ts'
import {fullToolName} from './shared/server-tools.ts'

const starting = (agent: string): string => skill(`Call the Agent tool with \`subagent_type: "${agent}"\`.`)
const granting = (tool: string): string =>
  skill('Search the docs.', 'notes', `description: Drafts release notes.\nallowed-tools: ${tool}`)

function agentNamed(plugin: Plugin, install: Install, name: string): {full: string; path: string} | undefined {
  const agent = componentsOf(plugin).find(
    ({document, names}) => names.includes(name) && install.agents.includes(document),
  )
  return agent && {full: `${install.name}:${agent.names[0]}`, path: agent.document.path}
}

function* unprefixed(repo: Repo, plugin: Plugin, install: Install): Generator<Report> {
  const {host} = install
  const names = host === 'unknown' ? undefined : profiles[host].names
  if (host === 'unknown' || !names || !install.format?.prefixed || !install.name) return
  for (const {path, facts, installs, kind: fileKind} of namingDocuments(repo, plugin)) {
    const {mentions = []} = facts
    if (!installs.includes(install)) continue
    for (const {name, kind, form, line, column, started} of mentions) {
      const isCall =
        kind === 'agent' &&
        (form === 'field' || (started && ['argument', 'call'].includes(form))) &&
        !names.builtIn.includes(name)
      const agent = isCall ? agentNamed(plugin, install, name) : undefined
      const full = kind === 'tool' ? fullToolName(install, name) : agent?.full
      // An agent's own file tells others how to call it.
      if (kind === 'agent' && facts.name?.value === name) continue
      // A file that gives both spellings serves both ways of installing.
      if (!full || mentions.some((other) => other.name === full)) continue
      const outcome = kind === 'tool' ? 'so this entry matches none of them' : 'and cannot find an agent without it'
      // From prose a model may still pick the listed name, a reference may be for another host, an agent may have no tool
      // to start another, and a skill's grant that misses only makes the host ask.
      const fails = kind === 'tool' ? fileKind === 'agent' : form !== 'call' && ['skill', 'command'].includes(fileKind)
      yield {
        file: path,
        line,
        column,
        subject: name,
        message: `\`${name}\` lacks the plugin's prefix. ${profiles[host].title} puts it before the names of a plugin's ${kind}s, ${outcome}.`,
        hint: `Write \`${full}\`.`,
        severity: fails ? undefined : 'warning',
        whenOld: 'warning',
        optIn: fileKind === 'reference',
        effects: [{host, effect: 'ignores', item: `${kind}'s name`}],
        // The call of a renamed agent is the same fault.
        identity: agent && (oldPathsOf(repo).get(agent.path) ?? agent.path),
        cause: `${plugin.folder}\0${kind}\0${form}\0${fails}`,
      }
    }
  }
}

export default pluginRule({
  name: 'name-prefix',
  severity: 'error',
  firstLeads: true,
  restsOn: 'profile',
  summary: "A plugin's own agents and MCP tools are named with the prefix that the host gives them.",
  why: 'A bare name works while the files lie in a project, and stops working once they are installed as a plugin: the agent is not found, and a list of tools grants nothing. A bare name still matches a server that users add themselves, or an agent that they copy, so in a plain run an old one is a warning.',
  fix: 'Write `PLUGIN:AGENT`, and `mcp__plugin_PLUGIN_SERVER__TOOL`.',
  evidence: observed('claude'),
  check(repo, report, plugin) {
    const found = plugin.installs.flatMap((install) => [...unprefixed(repo, plugin, install)])
    // Two marketplace entries may install one folder.
    const once = new Map(found.map((item) => [`${item.file}:${item.line}:${item.column}`, item]))
    for (const item of once.values()) report(item)
  },
  examples: [
    {
      bad: {
        ...hookedPlugin,
        'agents/proofreader.md': skill('List every typo.', 'proofreader', 'description: Finds typos.'),
        [skillPath]: starting('proofreader'),
      },
      good: {[skillPath]: starting('kit:proofreader')},
    },
    {
      bad: {
        ...hookedPlugin,
        '.mcp.json': json({mcpServers: {docs: {command: 'docs-server'}}}),
        [skillPath]: granting('mcp__docs__search'),
      },
      good: {[skillPath]: granting('mcp__plugin_kit_docs__search')},
    },
  ],
})
