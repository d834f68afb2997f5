import * as v from 'valibot'
import type {Checks, Profile} from '../profile.ts'
import * as s from '../schemas.ts'
import {strictYaml} from '../syntax.ts'

const manifest: Checks = () => [
  [
    'refuses-plugin',
    s.object(
      {name: s.matching(/^[a-z\d-]+$/i, 'letters, digits and hyphens'), version: v.custom(Boolean, 'some text')},
      {settings: s.listOf(s.anything)},
    ),
  ],
]

const tools = s.list('run_shell_command read_file write_file replace grep_search glob invoke_agent activate_skill')

const agentKeys = s.list(
  'kind name description display_name tools mcp_servers model temperature max_turns timeout_mins',
)

const localAgent = (): v.GenericSchema => {
  const count = v.pipe(v.number('a number'), v.integer('a whole number'), v.gtValue(0, 'a number above 0'))
  return s.closedObject(
    {name: s.matching(/^[a-z\d_-]+$/, 'lower-case letters, digits, "-" and "_"'), description: s.someText},
    {
      kind: s.oneOf('local', 'remote'),
      display_name: s.text,
      // The host refuses a tool that it does not have. All of its own are in lower case.
      tools: s.listOf(s.matching(/^[^A-Z]/, "one of this host's tools, such as read_file")),
      mcp_servers: s.mapping,
      model: s.text,
      temperature: s.number,
      max_turns: count,
      timeout_mins: count,
    },
  )
}

const events = s.list(`SessionStart SessionEnd BeforeAgent AfterAgent BeforeModel AfterModel BeforeToolSelection
  BeforeTool AfterTool PreCompress Notification`)

const hooks: Checks = () => {
  const handler = s.byKind('type', {command: s.object({command: s.text})}, s.object({type: s.oneOf('command')}))
  const groups = s.listOf(s.object({hooks: s.listOf(handler)}, {matcher: s.text}))
  return [['drops', s.object({hooks: s.object({}, Object.fromEntries(events.map((event) => [event, groups])))})]]
}

const server = v.lazy((value) =>
  s.isRecord(value) && ['url', 'httpUrl', 'tcp'].some((key) => key in value)
    ? s.mapping
    : s.object({command: s.someText}, {cwd: s.text}),
)

export const gemini: Profile = {
  title: 'Gemini CLI',
  observed: '0.72.0',
  evidence: 'Observed, apart from the events, which are documented at https://geminicli.com/docs/hooks/reference.',
  // Hooks get GEMINI_SESSION_ID, but no GEMINI_CLI. GEMINI_PROJECT_DIR is no marker, since Qwen Code sets it too.
  markers: ['GEMINI_CLI', 'GEMINI_SESSION_ID'],
  project: {folders: ['.gemini'], alsoReads: ['.agents'], depth: 'flat', alsoLoads: ['commands', 'agents']},
  discovery: {skipsHidden: true},
  starter: {manifest: 'gemini-extension.json', keys: ['version', 'description'], needsVersion: true},
  plugins: [
    {
      manifest: 'gemini-extension.json',
      checks: manifest,
      byteOrderMark: 'refuses-plugin',
      components: {
        skills: {usual: ['skills']},
        agents: {usual: ['agents'], flat: true, skips: /^_/},
        hooks: {usual: ['hooks/hooks.json']},
        servers: {
          usual: [],
          key: 'mcpServers',
          accepts: s.isRecord,
          start: {
            runsIn: 'project',
            cwdFrom: 'project',
            variables: ['extensionPath', 'workspacePath'],
            environment: ['braced', 'bare'],
          },
        },
      },
      depth: 'flat',
      paths: {},
      otherPaths: ['contextFileName'],
      otherFiles: [
        {
          files: 'commands/**/*.toml',
          item: 'command',
          checks: () => [['drops', s.object({prompt: s.text}, {description: s.text})]],
        },
      ],
      alsoLoads: ['GEMINI.md', 'commands/**/*.toml'],
      variables: ['extensionPath', 'workspacePath'],
    },
  ],
  skills: {
    keys: ['name', 'description'],
    syntax: {'no-frontmatter': 'drops'},
    checks: () => [['drops', s.object({name: s.anything, description: s.anything})]],
    keepsBlanks: true,
    sameName: 'one',
    knownBy: 'name',
    bodyLimit: {characters: 65_536, when: 'loaded'},
    listsFiles: true,
  },
  agents: {
    keys: agentKeys,
    syntax: {...strictYaml, 'unindented-quote': false},
    checks: () => [['drops', s.byKind('kind', {remote: s.mapping}, localAgent())]],
    readsDates: true,
  },
  hooks: {
    shape: 'grouped',
    events,
    roles: {
      guards: ['BeforeTool'],
      permits: [],
      prompts: ['BeforeAgent'],
      stops: ['AfterAgent'],
      informs: s.list('SessionStart BeforeAgent AfterTool'),
    },
    handlerTypes: ['command'],
    ignoredKeys: ['args', 'if'],
    toolEvents: ['BeforeTool', 'AfterTool'],
    unmatchedEvents: ['BeforeAgent', 'AfterAgent'],
    toolsRenamed: {
      Bash: 'run_shell_command',
      bash: 'run_shell_command',
      exec_command: 'run_shell_command',
      Read: 'read_file',
      Write: 'write_file',
      Edit: 'replace',
      apply_patch: 'replace',
    },
    projectVariables: ['GEMINI_PROJECT_DIR', 'CLAUDE_PROJECT_DIR'],
    absentFields: {user_prompt: 'prompt', tool_result: 'tool_response', tool_output: 'tool_response'},
    onWindows: {shell: 'powershell'},
    checks: hooks,
    byteOrderMark: 'drops-file',
    lookAround: true,
    rootVariables: ['extensionPath'],
    runsIn: 'project',
    timeoutUnit: 'milliseconds',
    replies: {topLevelKeys: [], refusals: ['block', 'deny'], blockedByTwoOnly: ['BeforeTool'], waitsOnAsk: true},
  },
  servers: {checks: () => [['drops', s.serverList(server)]]},
  tools,
}
