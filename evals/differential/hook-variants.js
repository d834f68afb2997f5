// Hooks that differ in one thing each. Every one is meant to run at least once in a conversation with one command and one write, and
// `times` says how often where that matters.

const marking = (id) => `echo >>"$HOME/marks/${id}"`

/** By host: its event before a tool, those at the start, the prompt and the stop, and its names for two tools. */
const words = {
  claude: {
    before: 'PreToolUse',
    start: 'SessionStart',
    prompt: 'UserPromptSubmit',
    stop: 'Stop',
    shell: 'Bash',
    write: 'Write',
  },
  gemini: {
    before: 'BeforeTool',
    start: 'SessionStart',
    prompt: 'BeforeAgent',
    stop: 'AfterAgent',
    shell: 'run_shell_command',
    write: 'write_file',
  },
}

const matchers =
  `Bash bash exec_command shell run_shell_command Write write_file apply_patch Edit|Write Bash|run_shell_command
  Bash.* ^Bash$ .* * Bash(echo:*) Write,Bash`.split(/\s+/)
const variables = ['CLAUDE_PLUGIN_ROOT', 'PLUGIN_ROOT', 'extensionPath', 'CURSOR_PLUGIN_ROOT', 'CLAUDE_SKILL_DIR']

export function hookVariants(host) {
  const {before, start, prompt, stop, shell} = words[host] ?? words.claude
  const variants = []
  function add(title, event, {group = {}, handler = {}, command = (mark) => mark, ...rest} = {}) {
    const id = `hook-${variants.length}`
    const hooks = [
      {type: 'command', command: command(marking(id), id), ...(typeof handler === 'function' ? handler(id) : handler)},
    ]
    variants.push({id, title, event, group: {...group, hooks}, ...rest})
  }
  for (const event of [before, start, prompt, stop]) add(`at ${event}`, event)
  for (const event of [start.toLowerCase(), 'BeforeEverything']) add(`at ${event}`, event)
  for (const matcher of [...matchers, 'Write, Bash', 'tool == "Bash"'])
    add(`the matcher ${matcher}`, before, {group: {matcher}})
  for (const matcher of ['startup', 'Startup']) add(`the matcher ${matcher}`, start, {group: {matcher}})
  for (const event of [prompt, stop])
    add(`a matcher that should rule it out at ${event}`, event, {group: {matcher: 'never'}, times: 0})

  const matcher = shell
  add('an `if` that does not hold', before, {group: {matcher}, handler: {if: 'Bash(git *)'}, times: 0})
  add('an `if` beside the matcher', before, {group: {matcher, if: 'Bash(git *)'}, times: 0})
  for (const rule of ['Bash(echo *)', 'Bash(git *)|Bash(echo *)', 'Bash(git *) || Bash(echo *)'])
    add(`the \`if\` ${rule}`, before, {group: {matcher}, handler: {if: rule}, times: 1, onlyOn: 'claude'})
  for (const event of [start, prompt, stop])
    add(`an \`if\` at ${event}`, event, {handler: {if: 'Bash(echo *)'}, onlyOn: 'claude'})

  add('`args`', start, {command: () => 'env', handler: (id) => ({args: ['sh', '-c', marking(id)]})})
  for (const name of variables)
    add(`\${${name}}`, start, {command: (_, id) => `sh "\${${name}}/mark.sh" ${id}`, needsPlugin: true})
  add('CLAUDE_PROJECT_DIR', start, {command: (mark) => `cd "$CLAUDE_PROJECT_DIR/.git" && ${mark}`})
  add('a setting in a shell command', start, {
    command: (mark) => `echo \${user_config.team} && ${mark}`,
    onlyOn: 'claude',
    needsPlugin: true,
  })
  for (const [event, field] of [
    [prompt, 'prompt'],
    [prompt, 'user_prompt'],
    [before, 'tool_input'],
  ])
    add(`the field ${field}`, event, {command: (mark) => `jq -e .${field} >/dev/null && ${mark}`})
  const after = host === 'gemini' ? 'AfterTool' : 'PostToolUse'
  for (const field of ['tool_response', 'tool_result', 'tool_output'])
    add(`the field ${field}`, after, {command: (mark) => `jq -e .${field} >/dev/null && ${mark}`})
  return variants.filter(({onlyOn = host}) => onlyOn === host)
}
