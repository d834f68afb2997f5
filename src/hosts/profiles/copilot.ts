import * as v from 'valibot'
import type {Checks, PluginFormat, Profile} from '../profile.ts'
import * as s from '../schemas.ts'
import {aboutPlugin, isAgentPlugin, specifiedKeys} from '../specification.ts'
import {strictIfPresent, strictYaml} from '../syntax.ts'

const isPathOrObject = (value: unknown): boolean => s.isRecord(value) || (typeof value === 'string' && value !== '')
const isNotBlank = (value: unknown): boolean => value !== ''

/** A list of bare words gives names, and no paths. */
const givesPath = (value: unknown): boolean =>
  Array.isArray(value) ? typeof value[0] === 'string' && /[./]/.test(value[0]) : typeof value === 'string'

/** Many tools have a `plugin.json`. One with a name and the path of a part is this host's. */
const namesParts = (json: unknown): boolean =>
  s.isRecord(json) && 'name' in json && s.list('skills agents hooks mcpServers').some((key) => givesPath(json[key]))

const own: PluginFormat = {
  manifest: '.github/plugin/plugin.json',
  checks: () => {
    const pathOrTable = v.union([s.text, s.mapping], 'one path, or an object')
    return [
      ['ignores', s.ifObject(s.object({}, {hooks: pathOrTable, mcpServers: pathOrTable}))],
      ['documented', s.object({name: s.someText})],
    ]
  },
  byteOrderMark: 'refuses-plugin',
  components: {
    skills: {usual: ['skills'], key: 'skills', declared: 'replaces', accepts: isNotBlank, inline: 'never'},
    agents: {usual: ['agents'], key: 'agents', declared: 'replaces', accepts: isNotBlank, inline: 'never', flat: true},
    commands: {
      usual: ['commands'],
      key: 'commands',
      declared: 'replaces',
      accepts: isNotBlank,
      inline: 'never',
      flat: true,
    },
    hooks: {
      usual: ['hooks.json', 'hooks/hooks.json'],
      firstOnly: true,
      key: 'hooks',
      declared: 'replaces',
      accepts: isPathOrObject,
      usualIfMissing: true,
      inline: 'bare',
    },
    servers: {
      usual: ['.mcp.json', '.github/mcp.json'],
      firstOnly: true,
      key: 'mcpServers',
      declared: 'fallback',
      start: {
        runsIn: 'plugin',
        cwdFrom: 'project',
        variables: ['COPILOT_PLUGIN_ROOT', 'PLUGIN_ROOT', 'CLAUDE_PLUGIN_ROOT'],
        environment: ['braced', 'bare'],
      },
      accepts: isPathOrObject,
      inline: 'bare',
    },
  },
  depth: 'grouped',
  paths: {outside: 'drops', missing: 'drops', glob: 'drops'},
}

const about = {version: s.text, description: s.text, author: s.mapping, keywords: s.texts}

const agentPlugin: PluginFormat = {
  manifest: 'plugin.json',
  recognises: isAgentPlugin,
  borrowed: true,
  checks: () => [
    [
      'refuses-plugin',
      s.object(
        {
          $schema: s.matching(/\/schemas\/1\./, 'a schema of version 1'),
          name: s.matching(/^[a-z\d.-]{1,64}$/, 'up to 64 of a-z, 0-9, "." and "-"'),
        },
        {...about, license: s.text},
      ),
    ],
  ],
  byteOrderMark: 'refuses-plugin',
  components: {
    skills: {usual: ['skills']},
    agents: {usual: ['com.github.copilot/agents'], flat: true},
    commands: {usual: ['com.github.copilot/commands'], flat: true},
    hooks: {usual: ['com.github.copilot/hooks/hooks.json']},
    servers: {usual: ['mcp.json']},
  },
  depth: 'grouped',
  paths: {},
}

const marketplace: Checks = () => {
  const remote = s.object({source: s.notMatching(/^local$/, 'a remote kind, since a local source is a bare path')})
  const source = v.lazy((value) => (typeof value === 'string' ? s.text : remote))
  const required = {
    name: s.matching(/^\S+$/, 'a name with no space'),
    owner: s.object({name: s.text}),
    plugins: s.listOf(s.object({name: s.text, source}, about)),
  }
  return [['refuses-marketplace', s.object(required, {metadata: s.mapping})]]
}

const commandKeys = {
  name: v.pipe(
    s.matching(/^[a-z\d][\w .:-]*$/i, 'ASCII letters and digits, with any of "-_.: " after the first'),
    s.atMost(64),
  ),
  description: v.pipe(
    s.text,
    v.check((text) => text.trim().length <= 1024, 'at most 1024 characters, where an emoji counts as two'),
  ),
  'argument-hint': v.nullable(v.string('text in quotes')),
  'disable-model-invocation': s.flag,
  'allowed-tools': s.textOrTexts,
}

const agentKeys = {
  name: s.text,
  tools: s.textOrTexts,
  model: s.textOrTexts,
  'user-invocable': s.flag,
  'disable-model-invocation': s.flag,
  infer: s.flag,
  'mcp-servers': s.mapping,
  skills: s.texts,
}

/** Each event has a name of this host's own, and Claude Code's name. An empty matcher on these spoils the file. */
const matchedEvents = s.list(`preToolUse PreToolUse postToolUse PostToolUse permissionRequest PermissionRequest
  notification Notification preCompact PreCompact subagentStart SubagentStart`)
const otherEvents = s.list(`sessionStart SessionStart sessionEnd SessionEnd userPromptSubmitted UserPromptSubmit
  postToolUseFailure PostToolUseFailure agentStop Stop subagentStop SubagentStop errorOccurred ErrorOccurred`)

const hooks: Checks = () => {
  const settings = {
    type: s.oneOf('command', 'prompt', 'http'),
    command: s.text,
    bash: s.text,
    powershell: s.text,
    cwd: s.text,
    env: s.mapping,
    timeout: s.positive,
    timeoutSec: s.positive,
  }
  const program = v.lazy((value) => {
    const isNamed = s.isRecord(value) && ['bash', 'powershell', 'exec'].some((key) => key in value)
    // A wrong type is the one fault of a hook that was never meant to have a command.
    const isOtherKind = s.isRecord(value) && typeof value.type === 'string' && value.type !== 'command'
    return s.objectWithoutNulls(isNamed || isOtherKind ? {} : {command: s.text}, settings)
  })
  const handler = s.byKind('type', {prompt: s.mapping, http: s.mapping}, program)
  const entry = v.lazy((value) =>
    s.isRecord(value) && 'hooks' in value ? s.object({hooks: s.listOf(handler)}) : handler,
  )
  const matched = s.object({}, {matcher: s.notMatching(/^$/, 'left out, or a pattern')})
  const table = (events: string[], item: v.GenericSchema): v.GenericSchema =>
    s.objectWithoutNulls({}, Object.fromEntries(events.map((event) => [event, s.listOf(item)])))
  const events = table([...matchedEvents, ...otherEvents], entry)
  return [
    ['drops-file', s.objectWithoutNulls({hooks: events}, {version: v.literal(1, '1')})],
    ['drops-file', s.object({}, {hooks: table(matchedEvents, matched)})],
  ]
}

const servers: Checks = () => {
  const remoteKinds = ['http', 'sse', 'streamable-http']
  const shared = {type: s.oneOf('stdio', 'local', ...remoteKinds), tools: s.texts, timeout: s.number}
  const remote = s.objectWithoutNulls({url: s.text}, shared)
  const local = s.objectWithoutNulls({command: s.text}, {...shared, args: s.texts, env: s.mapOf(s.text), cwd: s.text})
  const server = v.lazy((value) =>
    s.isRecord(value) && (remoteKinds.includes(String(value.type)) || ('url' in value && !('command' in value)))
      ? remote
      : local,
  )
  return [['drops-file', s.serverList(server)]]
}

const keys = [...specifiedKeys, 'argument-hint', 'disable-model-invocation', 'user-invocable']

export const copilot: Profile = {
  title: 'Copilot CLI',
  observed: '1.0.102',
  evidence: 'Observed.',
  markers: ['COPILOT_CLI', 'COPILOT_AGENT_SESSION_ID'],
  project: {
    folders: ['.github'],
    alsoReads: ['.agents', '.claude'],
    depth: 'grouped',
    alsoLoads: ['copilot-instructions.md', 'instructions', 'agents'],
  },
  discovery: {skipsHidden: true},
  starter: {manifest: own.manifest, keys: aboutPlugin},
  plugins: [
    {...own, manifest: '.plugin/plugin.json'},
    agentPlugin,
    {...own, manifest: 'plugin.json', borrowed: true, claims: namesParts},
    own,
    {...own, manifest: '.claude-plugin/plugin.json', borrowed: true},
  ],
  marketplace: {
    file: '.github/plugin/marketplace.json',
    checks: marketplace,
    rootsEverySource: true,
    byteOrderMark: 'refuses-marketplace',
    sources: {outside: 'refuses-plugin', missing: 'refuses-plugin'},
  },
  skills: {
    keys,
    syntax: {...strictYaml, 'unindented-quote': false},
    checks: () => [['drops', s.objectWithoutNulls({}, {...commandKeys, 'user-invocable': s.flag})]],
    keepsBlanks: true,
    sameName: 'one',
    knownBy: 'name',
    listingBudget: 12_500,
    listsFiles: true,
  },
  agents: {
    keys: [...Object.keys(agentKeys), 'description', 'target'],
    syntax: {...strictYaml, 'unindented-quote': false},
    checks: () => [['drops', s.objectWithoutNulls({description: s.text}, agentKeys)]],
    keepsBlanks: true,
    ownTypes: ['model'],
  },
  commands: {
    keys,
    syntax: {...strictIfPresent, 'unindented-quote': false},
    checks: () => [['drops', s.objectWithoutNulls({}, commandKeys)]],
    keepsBlanks: true,
  },
  hooks: {
    shape: 'either',
    events: [...matchedEvents, ...otherEvents],
    roles: {
      guards: ['preToolUse', 'PreToolUse'],
      permits: ['permissionRequest', 'PermissionRequest'],
      prompts: ['userPromptSubmitted', 'UserPromptSubmit'],
      stops: s.list('agentStop Stop subagentStop SubagentStop'),
      informs: s.list('sessionStart SessionStart postToolUse PostToolUse'),
    },
    handlerTypes: ['command', 'prompt', 'http'],
    ignoredKeys: ['args', 'if'],
    toolEvents: s.list('preToolUse PreToolUse postToolUse PostToolUse permissionRequest PermissionRequest'),
    unmatchedEvents: s.list('userPromptSubmitted UserPromptSubmit agentStop Stop'),
    toolsRenamed: {
      exec_command: 'bash',
      shell: 'bash',
      run_shell_command: 'bash',
      write_file: 'create',
      apply_patch: 'create|edit',
    },
    projectVariables: ['COPILOT_PROJECT_DIR', 'CLAUDE_PROJECT_DIR'],
    absentFields: {user_prompt: 'prompt', tool_response: 'tool_result', tool_output: 'tool_result'},
    onWindows: {shell: 'powershell', key: 'powershell'},
    checks: hooks,
    byteOrderMark: 'drops-file',
    lookAround: true,
    rootVariables: ['COPILOT_PLUGIN_ROOT', 'PLUGIN_ROOT', 'CLAUDE_PLUGIN_ROOT'],
    runsIn: 'project',
    timeoutUnit: 'seconds',
    replies: {topLevelKeys: ['additionalContext', 'permissionDecision'], refusals: [], blockedByTwoOnly: []},
  },
  servers: {checks: servers, byteOrderMark: 'drops-file'},
  tools: s.list('bash view create edit grep glob task skill'),
}
