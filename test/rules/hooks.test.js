import {expect, test} from 'vitest'
import {bothHosts, hookedPlugin, hookRunning, hooks} from '../../rules/shared/samples.ts'
import {found, foundWith, json} from '../support/files.js'

const runners = {sh: 'bash', js: 'node', py: 'python3'}
function script(ending, text, events = ['PreToolUse']) {
  const handler = {type: 'command', command: `${runners[ending]} "\${CLAUDE_PLUGIN_ROOT}/hooks/a.${ending}"`}
  const table = Object.fromEntries(events.map((event) => [event, [{hooks: [handler]}]]))
  return {...hookedPlugin, ...hooks(table), [`hooks/a.${ending}`]: `${text}\n`}
}
const timed = (...timeouts) =>
  hooks({SessionStart: [{hooks: timeouts.map((timeout) => ({type: 'command', command: 'true', timeout}))}]})
const serving = (server, path = '.mcp.json') => ({
  [path]: JSON.stringify({mcpServers: {docs: server}}),
  'server.js': '\n',
})
const node = (...args) => ({command: 'node', args})
const gemini = {'gemini-extension.json': json({name: 'kit', version: '1.0.0'})}
const codex = {'.codex-plugin/plugin.json': json({name: 'kit'})}
const esm = {'package.json': json({type: 'module'})}

test.each([
  ['a variable that is filled from standard input', script('sh', 'TOOL_INPUT=$(cat)\necho "$TOOL_INPUT"')],
  ['a variable as a fallback', script('sh', 'input=$(cat)\necho "${input:-$TOOL_INPUT}"')],
  ['a variable in a comment', script('sh', '# $TOOL_INPUT is not set.\ntrue')],
  [
    'a variable that a sourced file sets',
    {
      ...script('sh', '. "$(dirname "$0")/lib.sh"\necho "$TOOL_NAME"'),
      'hooks/lib.sh': 'TOOL_NAME=$(jq -r .tool_name)\n',
    },
  ],
  [
    'an event name that is added later',
    script('js', 'const out = {hookSpecificOutput: {}}\nout.hookSpecificOutput.hookEventName = name'),
  ],
  [
    'one script for two events',
    script('sh', `echo '{"hookSpecificOutput":{"hookEventName":"Stop"}}'`, ['PreToolUse', 'Stop']),
  ],
  [
    'output that a module wraps',
    {...script('js', "import {say} from './say.js'\nsay({additionalContext: 'x'})"), 'hooks/say.js': '\n'},
  ],
  [
    'a shape for each host',
    script('sh', `echo '{"additional_context":"x"}' || echo '{"hookSpecificOutput":{"hookEventName":"PreToolUse"}}'`),
  ],
  ['exit code 1 for a failure', script('sh', 'echo "jq is not installed" >&2\nexit 1')],
  ['exit code 1 where nothing can be stopped', script('sh', 'echo Blocked. >&2\nexit 1', ['SessionStart'])],
  ['a timeout of an hour', {...hookedPlugin, ...timed(3600)}],
  ['milliseconds where one host counts them', {...hookedPlugin, ...gemini, ...timed(5000)}],
  ['require in CommonJS below a module', {...script('js', "require('fs')"), ...esm, 'hooks/package.json': '{}'}],
  [
    'a require of its own making',
    {...script('js', "const require = createRequire(import.meta.url)\nrequire('fs')"), ...esm},
  ],
  ['a wrapper that looks first', script('sh', 'f="$CLAUDE_PLUGIN_ROOT/dist/a.js"\n[ -f "$f" ] && node "$f"')],
  ['an import with no ending', {...script('js', "require('./lib')"), 'hooks/lib/index.js': '\n'}],
  ['hooks that suit both hosts', {...bothHosts, ...hookRunning('echo Ready.')}],
  ['a package that npx fetches', {...hookedPlugin, ...serving({command: 'npx', args: ['-y', '@team/docs']})}],
  ['a variable of the environment', {...hookedPlugin, ...serving({command: 'serve', env: {KEY: '${DOCS_KEY}'}})}],
  [
    'a variable that a shell fills in',
    {...hookedPlugin, ...serving({command: 'sh', args: ['-c', 'node "$CLAUDE_PLUGIN_ROOT/server.js"']})},
  ],
  ['a relative path with a cwd that the host reads', {...codex, ...serving({...node('server.js'), cwd: '.'})}],
  [
    "another host's mcp.json",
    {...hookedPlugin, '.cursor-plugin/plugin.json': json({name: 'kit'}), ...serving({command: 'serve'}, 'mcp.json')},
  ],
])('silent on %s', async (_, files) => {
  expect(await found(files)).toEqual([])
})

test.each([
  [script('py', 'import os\ncommand = os.environ.get("CLAUDE_TOOL_INPUT", "")'), 'hook-input hooks/a.py:2'],
  [script('js', 'const input = process.env.TOOL_INPUT'), 'hook-input hooks/a.js:1'],
  [script('sh', 'TOOL_INPUT="${TOOL_INPUT:-}"\necho "$TOOL_INPUT" | jq -r .command'), 'hook-input hooks/a.sh:1'],
  [{...hookedPlugin, ...hookRunning('prettier --write "$CLAUDE_FILE_PATHS"')}, 'hook-input hooks/hooks.json:8'],
  [script('py', 'import json\nprint(json.dumps({"permissionDecision": "deny"}))'), 'hook-output? hooks/a.py:2'],
  [
    script('sh', 'cat <<EOF\n{\n  "hookSpecificOutput": {"additionalContext": "$x"}\n}\nEOF'),
    'hook-output? hooks/a.sh:3',
  ],
  [
    script('py', 'import sys\nprint("Denied: no force push", file=sys.stderr)\nsys.exit(1)'),
    'hook-exit-code? hooks/a.py:3',
  ],
  [{...hookedPlugin, ...timed(5000, 10_000)}, 'hook-timeout? hooks/hooks.json:9'],
  [{...gemini, ...timed(30)}, 'hook-timeout? hooks/hooks.json:9'],
  [
    script('sh', 'DIR="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"\nnode "$DIR/../dist/a.js"'),
    'started-script hooks/a.sh:2',
  ],
  [{...script('js', "import {run} from '../dist/run.js'"), '.gitignore': 'dist\n'}, 'started-script hooks/a.js:1'],
  [{...script('js', "const fs = require('fs')"), ...esm}, 'started-script hooks/a.js:1'],
  [{...script('sh', 'true', ['SessionStart']), ...gemini}, 'hook-command? hooks/hooks.json:8'],
  [{...hookedPlugin, ...serving({...node('./server.js'), cwd: '${CLAUDE_PLUGIN_ROOT}'})}, 'mcp-start .mcp.json:1'],
  [{...hookedPlugin, ...serving(node('${workspaceFolder}/data'))}, 'mcp-start? .mcp.json:1'],
  [{...codex, ...serving({command: 'serve', env: {KEY: '${DOCS_KEY}'}})}, 'mcp-start? .mcp.json:1'],
  [
    {...hookedPlugin, ...serving(node('${CLAUDE_PLUGIN_ROOT}/server.js'), '.claude-plugin/.mcp.json')},
    'mcp-config .claude-plugin/.mcp.json:1',
  ],
  [
    {
      ...hookedPlugin,
      '.claude/settings.json': json({
        hooks: {PreToolUse: [{hooks: [{type: 'command', command: 'sh "$CLAUDE_PROJECT_DIR"/.claude/guard.sh'}]}]},
      }),
      '.claude/guard.sh': 'echo "$CLAUDE_TOOL_INPUT" | grep -q rm && exit 2\n',
    },
    'hook-input .claude/guard.sh:1',
  ],
])('finds fault %#', async (files, finding) => {
  expect(await foundWith(finding, files)).toEqual([finding])
})
