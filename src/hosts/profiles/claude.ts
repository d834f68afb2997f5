import {claudeLoadTimeCheck} from '../load-time-check.ts'
import type {FrontmatterFormat, Profile} from '../profile.ts'
import * as s from '../schemas.ts'
import {aboutPlugin, specifiedKeys} from '../specification.ts'
import * as checks from './claude-checks.ts'

const syntax: FrontmatterFormat['syntax'] = {
  'colon-on-next-line': 'unlisted',
  'unclosed-quote': 'unlisted',
  'other-yaml': 'unlisted',
  'dashes-in-value': 'cuts',
}
const keysLost: FrontmatterFormat['syntax'] = {
  'no-frontmatter': 'ignores',
  'colon-on-next-line': 'ignores',
  'unclosed-quote': 'ignores',
  'other-yaml': 'ignores',
  'dashes-in-value': 'cuts',
}

/** A value with one of YAML's signs in it, unless it starts and ends with the same quote, or its line ends in CRLF. */
const mends = /^(?=.*$)[A-Za-z_-]+:[ \t]+(?![ \t]|(["']).*\1$).*(?:[{}[\]*&#!|>%@`]|: )/

const validated = {name: s.text, 'allowed-tools': s.textOrTexts, shell: s.oneOf('bash', 'powershell')}

const skillKeys = [
  ...specifiedKeys,
  ...s.list(`disallowed-tools when_to_use argument-hint arguments disable-model-invocation user-invocable model effort
    context agent hooks paths shell`),
]

export const claude: Profile = {
  title: 'Claude Code',
  observed: '2.1.358',
  evidence: 'Observed, apart from the lists of keys, which are documented at https://code.claude.com/docs.',
  markers: ['CLAUDECODE'],
  project: {
    folders: ['.claude'],
    ownInstructions: 'CLAUDE.md',
    hooks: {file: '.claude/settings.json', rootVariable: 'CLAUDE_PROJECT_DIR'},
    editHook: {file: '.claude/settings.json', event: 'PostToolUse', matcher: 'Edit|Write|MultiEdit'},
    depth: 'flat',
    alsoLoads: ['rules', 'output-styles'],
    components: {agents: {usual: ['agents']}, commands: {usual: ['commands']}},
    frontmatter: {
      // The body's first line stands in for a description that is not read.
      skills: {syntax: keysLost, checks: () => [['cuts', s.object({}, {description: s.atMost(1536)})]]},
      agents: {
        syntax: {
          ...Object.fromEntries(Object.keys(keysLost).map((fault) => [fault, 'drops'])),
          'dashes-in-value': 'cuts',
        },
        checks: () => [['drops', s.object({name: s.text, description: s.text})]],
      },
    },
  },
  starter: {manifest: '.claude-plugin/plugin.json', keys: aboutPlugin},
  plugins: [
    {
      manifest: '.claude-plugin/plugin.json',
      checks: checks.manifest,
      components: {
        skills: {usual: ['skills'], key: 'skills', paths: {file: 'drops'}},
        agents: {
          usual: ['agents'],
          key: 'agents',
          declared: 'replaces',
          extensions: ['.md'],
          paths: {folder: 'refuses-plugin'},
        },
        commands: {usual: ['commands'], key: 'commands', declared: 'replaces', inline: 'by-name'},
        hooks: {usual: ['hooks/hooks.json'], key: 'hooks', inline: 'bare', extensions: ['.json']},
        servers: {
          usual: ['.mcp.json'],
          key: 'mcpServers',
          inline: 'bare',
          extensions: ['.json', '.mcpb', '.dxt'],
          start: {
            runsIn: 'project',
            variables: ['CLAUDE_PLUGIN_ROOT', 'CLAUDE_PLUGIN_DATA', 'CLAUDE_PROJECT_DIR'],
            environment: ['braced'],
          },
        },
      },
      depth: 'flat',
      folderAsSkill: 'hides',
      installsPackagesFrom: ['bun.lock', 'npm-shrinkwrap.json', 'package-lock.json'],
      paths: {
        'no-dot-slash': 'refuses-plugin',
        outside: 'refuses-plugin',
        'other-extension': 'refuses-plugin',
        'through-parent': 'validator',
        missing: 'drops',
        glob: 'drops',
      },
      otherPaths: ['outputStyles', 'lspServers'],
      otherFiles: [
        {files: '.lsp.json', item: 'language server', checks: checks.languageServers},
        {files: 'monitors/monitors.json', item: 'monitor', checks: () => [['drops-file', s.listOf(s.anything)]]},
        {files: 'settings.json', item: 'setting', checks: checks.pluginSettings},
      ],
      alsoLoads: ['output-styles'],
      variables: ['CLAUDE_PLUGIN_ROOT', 'CLAUDE_PLUGIN_DATA'],
      prefixed: true,
    },
  ],
  marketplace: {
    file: '.claude-plugin/marketplace.json',
    checks: checks.marketplace,
    sources: {
      'no-dot-slash': 'refuses-plugin',
      outside: 'refuses-plugin',
      missing: 'refuses-plugin',
      url: 'refuses-plugin',
    },
    declaresComponents: (key, value, hasManifest) =>
      key === 'hooks' ? typeof value !== 'string' : key !== 'mcpServers' || !hasManifest,
    holdsDependencies: true,
    entryChecks: {besideManifest: checks.entryBesideManifest},
    reservedNames: s.list(`claude-plugins-official claude-code-marketplace claude-code-plugins anthropic-marketplace
      anthropic-plugins agent-skills`),
  },
  skills: {
    keys: skillKeys,
    syntax: {...syntax, 'no-frontmatter': 'unlisted'},
    mends,
    checks: () => [
      ['unlisted', s.object({description: s.scalar})],
      ['cuts', s.object({}, {description: s.atMost(1536)})],
      ['validator', s.object({}, validated)],
    ],
    bareFileInProject: 'drops',
    knownBy: 'folder',
    bodyLimit: {characters: 20_000, when: 'compacted'},
    variables: ['CLAUDE_SKILL_DIR', 'CLAUDE_PROJECT_DIR', 'CLAUDE_SESSION_ID', 'CLAUDE_EFFORT'],
    listingBudget: 8000,
    listingBudgetWhen: 'with a context window of 200,000 tokens',
    tagsRefusedBy: 'Claude Cowork',
    fillsArguments: true,
    runsLoadTimeCommands: true,
    loadTimeCheck: claudeLoadTimeCheck,
    attachesIncludes: true,
  },
  agents: {
    keys: s.list(`name description tools disallowedTools model effort permissionMode maxTurns skills mcpServers hooks
      memory background isolation color initialPrompt`),
    notInPlugins: ['hooks', 'mcpServers', 'permissionMode'],
    syntax: keysLost,
    mends,
    checks: () => [['validator', s.object({}, {name: s.text, description: s.scalar})]],
  },
  commands: {
    keys: [...skillKeys, 'hide-from-slash-command-tool'],
    syntax: keysLost,
    mends,
    checks: () => [['validator', s.object({}, {...validated, description: s.scalar})]],
  },
  hooks: {
    shape: 'grouped',
    events: s.list(`SessionStart SessionEnd Setup InstructionsLoaded UserPromptSubmit UserPromptExpansion PreToolUse
      PostToolUse PostToolUseFailure PostToolBatch PermissionRequest PermissionDenied Notification MessageDisplay
      SubagentStart SubagentStop TaskCreated TaskCompleted TeammateIdle Stop StopFailure PreCompact PostCompact
      PreModelSwitch PostModelSwitch ConfigChange CwdChanged DirectoryAdded FileChanged WorktreeCreate WorktreeRemove
      Elicitation ElicitationResult Interrupt PreSkillShellCommand`),
    roles: {
      guards: ['PreToolUse'],
      permits: ['PermissionRequest'],
      prompts: ['UserPromptSubmit'],
      stops: ['Stop', 'SubagentStop'],
      informs: s.list('SessionStart UserPromptSubmit PreToolUse PostToolUse'),
    },
    handlerTypes: s.list('command http mcp_tool prompt agent'),
    failingTypes: {types: ['prompt', 'agent'], events: ['SessionStart', 'SubagentStart']},
    toolEvents: s.list('PreToolUse PostToolUse PostToolUseFailure PermissionRequest PermissionDenied'),
    unmatchedEvents: s.list(`UserPromptSubmit Stop PostToolBatch TeammateIdle TaskCreated TaskCompleted WorktreeCreate
      WorktreeRemove CwdChanged MessageDisplay`),
    toolsRenamed: {
      shell: 'Bash',
      exec_command: 'Bash',
      run_shell_command: 'Bash',
      write_file: 'Write',
      apply_patch: 'Edit|Write',
    },
    splitsAtCommas: true,
    projectVariables: ['CLAUDE_PROJECT_DIR'],
    absentFields: {user_prompt: 'prompt', tool_result: 'tool_response', tool_output: 'tool_response'},
    settingsNeedArguments: true,
    onWindows: {shell: 'bash'},
    checks: checks.hooks,
    byteOrderMark: 'drops-file',
    lookAround: true,
    rootVariables: ['CLAUDE_PLUGIN_ROOT'],
    runsIn: 'project',
    timeoutUnit: 'seconds',
    replies: {
      eventName: 'same',
      topLevelKeys: [],
      refusals: ['block'],
      blockedByTwoOnly: ['PreToolUse', 'UserPromptSubmit', 'Stop'],
    },
  },
  servers: {checks: checks.servers, byteOrderMark: 'drops-file'},
  names: {
    builtIn: s.list(`general-purpose Explore Plan explore fork statusline-setup claude-code-guide add-dir agents batch
      claude-api clear code-review compact config context cost debug diff doctor effort exit export fast goal help hooks
      init login logout loop mcp memory model permissions plan plugin pr-comments release-notes reload-plugins rename
      resume review rewind sandbox schedule security-review simplify skills status tasks usage verify`),
    serverTools: 'mcp__plugin_{plugin}_',
    refusesUserOnly: true,
  },
  // An alias, or anything that could be an id at some provider.
  subagentModels: ['haiku', 'sonnet', 'opus', 'fable'],
  modelName: /^(?:inherit|default|best|haiku|sonnet|opus|opusplan|fable)(?:\[\w+\])?$|\d|[/:$]/i,
  ownTools: s.list('AskUserQuestion TodoWrite TaskCreate EnterPlanMode ExitPlanMode'),
  tools: s.list(`Agent AskUserQuestion Bash Edit Glob Grep MultiEdit NotebookEdit Read Skill Task TodoWrite WebFetch
    WebSearch Write`),
}
