import * as v from 'valibot'
import type {FrontmatterFormat, PluginFormat, Profile} from '../profile.ts'
import * as s from '../schemas.ts'
import {aboutPlugin, isAgentPlugin, specifiedKeys} from '../specification.ts'
import * as checks from './codex-checks.ts'

const syntax: FrontmatterFormat['syntax'] = {
  'no-frontmatter': 'drops',
  'byte-order-mark': 'drops',
  'colon-on-next-line': 'drops',
  'unclosed-quote': 'drops',
  'unindented-quote': false,
  'nested-value': false,
  'tab-indent': 'drops',
  'duplicate-key': 'drops',
  'leading-star': 'drops',
  'other-yaml': 'drops',
}

const dataFile = {declared: 'replaces-if-read', paths: {folder: 'drops'}} as const

const own: PluginFormat = {
  manifest: '.codex-plugin/plugin.json',
  checks: checks.manifest,
  byteOrderMark: 'refuses-plugin',
  components: {
    skills: {usual: ['skills'], key: 'skills', declared: 'replaces-if-read', inline: 'never', paths: {file: 'drops'}},
    commands: {usual: ['commands'], key: 'commands', declared: 'replaces', inline: 'never'},
    hooks: {...dataFile, usual: ['hooks/hooks.json'], key: 'hooks', inline: 'wrapped'},
    servers: {
      ...dataFile,
      usual: ['.mcp.json'],
      key: 'mcpServers',
      inline: 'either',
      takesLists: false,
      start: {runsIn: 'project', cwdFrom: 'plugin', variables: [], environment: []},
    },
  },
  depth: 'anywhere',
  rootSkill: false,
  copiesLinks: false,
  paths: {
    'no-dot-slash': 'drops',
    outside: 'drops',
    'through-parent': 'drops',
    root: 'drops',
    missing: 'drops',
    glob: 'drops',
  },
  skipsPaths: ['no-dot-slash', 'outside', 'root'],
  otherPaths: ['apps'],
  images: [['logo'], ['interface', 'logo'], ['interface', 'composerIcon'], ['interface', 'screenshots']],
  prefixed: true,
}

export const codex: Profile = {
  title: 'Codex',
  observed: '0.177.3',
  evidence:
    'Observed, apart from the events that never fired, which are documented at https://developers.openai.com/codex/hooks.',
  markers: ['CODEX_THREAD_ID', 'CODEX_SESSION_ID', 'CODEX_CI', 'CODEX_SANDBOX', 'CODEX_SANDBOX_NETWORK_DISABLED'],
  project: {
    folders: ['.agents', '.codex'],
    ownInstructions: 'AGENTS.md',
    depth: 'anywhere',
    editHook: {
      file: '.codex/hooks.json',
      event: 'PostToolUse',
      matcher: 'apply_patch',
      consent: 'Codex skips the hook until you trust this project, and then the hook itself under /hooks.',
    },
  },
  discovery: {skipsHidden: true, entersSamples: true},
  starter: {
    manifest: own.manifest,
    keys: aboutPlugin,
    entry: (path) => ({source: {source: 'local', path}}),
    hasNoOwner: true,
  },
  plugins: [
    {
      manifest: 'plugin.json',
      recognises: isAgentPlugin,
      checks: checks.agentPluginManifest,
      overlay: own.manifest,
      rootSkill: false,
      copiesLinks: false,
      byteOrderMark: 'refuses-plugin',
      components: {
        skills: {usual: ['skills']},
        hooks: {
          ...dataFile,
          usual: [],
          key: 'hooks',
          under: ['extensions', 'com.openai'],
          inline: 'wrapped',
          paths: {missing: 'drops-file', folder: 'drops'},
        },
        servers: {
          usual: ['mcp.json'],
          checks: checks.agentPluginServers,
          start: {runsIn: 'plugin', variables: ['PLUGIN_ROOT', 'PLUGIN_DATA'], environment: ['braced']},
        },
      },
      depth: 'flat',
      paths: {},
      skillBytes: 8000,
      prefixed: true,
    },
    own,
    {...own, manifest: '.claude-plugin/plugin.json', borrowed: true},
  ],
  marketplace: {
    file: '.agents/plugins/marketplace.json',
    checks: checks.marketplace,
    byteOrderMark: 'refuses-marketplace',
    sources: {
      'no-dot-slash': 'refuses-plugin',
      outside: 'refuses-plugin',
      missing: 'refuses-plugin',
      url: 'refuses-plugin',
    },
    otherName: 'refuses-plugin',
    declaresComponents: (_key, _value, hasManifest) => !hasManifest,
    entryChecks: {withoutManifest: checks.entryWithoutManifest},
  },
  skills: {
    keys: specifiedKeys,
    syntax,
    checks: () => [
      ['drops', s.object({description: s.scalar}, {name: v.pipe(s.scalar, s.atMost(64))})],
      ['drops', s.objectWithoutNulls({}, {metadata: s.object({}, {'short-description': s.scalar})})],
      ['cuts', s.object({}, {description: s.atMost(1024)})],
    ],
    linkedFile: 'drops',
    sameName: 'both',
    knownBy: 'name',
    listingBudget: 21_000,
    listingBudgetWhen: 'where descriptions are turned on',
    sendsFrontmatter: true,
    sidecar: {
      file: 'agents/openai.yaml',
      checks: checks.skillSettings,
      offersToModel: ['policy', 'allow_implicit_invocation'],
    },
  },
  // Installing turns a command into a skill, and mends nothing on the way.
  commands: {
    secondHand: true,
    withArguments: 'drops',
    keys: ['description'],
    syntax: {...syntax, 'colon-in-value': 'drops', 'bracket-text': 'drops', 'nested-value': 'drops'},
    checks: () => [['drops', s.object({description: s.scalar})]],
  },
  hooks: {
    shape: 'grouped',
    events: checks.events,
    roles: {
      guards: ['PreToolUse'],
      permits: ['PermissionRequest'],
      prompts: ['UserPromptSubmit'],
      stops: ['Stop', 'SubagentStop'],
      informs: s.list('SessionStart UserPromptSubmit PreToolUse PostToolUse'),
    },
    handlerTypes: ['command', 'mcp_tool'],
    ignoredKeys: ['args', 'if'],
    toolEvents: s.list('PreToolUse PostToolUse PermissionRequest'),
    unmatchedEvents: ['UserPromptSubmit', 'Stop'],
    toolsRenamed: {
      exec_command: 'Bash',
      shell: 'Bash',
      bash: 'Bash',
      run_shell_command: 'Bash',
      write_file: 'apply_patch',
    },
    projectVariables: [],
    absentFields: {user_prompt: 'prompt', tool_result: 'tool_response', tool_output: 'tool_response'},
    onWindows: {shell: 'powershell', key: 'commandWindows'},
    checks: checks.hooks,
    byteOrderMark: 'drops-file',
    lookAround: false,
    rootVariables: ['PLUGIN_ROOT', 'CLAUDE_PLUGIN_ROOT'],
    runsIn: 'project',
    timeoutUnit: 'seconds',
    replies: {eventName: 'any', topLevelKeys: [], refusals: ['block'], blockedByTwoOnly: ['PreToolUse']},
  },
  servers: {checks: checks.servers, byteOrderMark: 'drops-file'},
  ownTools: s.list('request_user_input spawn_agent update_plan'),
  tools: s.list('exec_command apply_patch spawn_agent update_plan request_user_input'),
}
