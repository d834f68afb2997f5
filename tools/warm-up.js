// Leaves V8's compiled form beside the bundle. It holds only the functions that have run, so the command is first
// run as a hook runs it: in git, on a marketplace with a few faults, for the index and then the working tree.
import {execFileSync} from 'node:child_process'
import {appendFileSync, cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync} from 'node:fs'
import {tmpdir} from 'node:os'
import {dirname, join, resolve} from 'node:path'

const skill = 'kit/skills/notes/SKILL.md'
const frontmatter = (name) =>
  `---\nname: ${name}\ndescription: >\n  Drafts notes.\nargument-hint: "[tag]"\ntools: [Read]\nmetadata:\n  tags:\n    - 'notes'\n---\n\n`
const body = `# Notes

1. Read [the tone](references/tone.md#short) and \`references/gone.md\`, then use the \`kit:editor\` agent.

| File | Use |
| --- | --- |
| \`scripts/list.sh\` | Lists **all** changes |

\`\`\`sh
# Lists the changes.
TAG="\${TAG:-$(git describe 2>/dev/null)}"
if [ -n "$TAG" ] && test -d docs; then
  bash scripts/list.sh "$TAG" 'v1' \\
    --all | sort > notes.txt || { echo "None." >&2; exit 1; }
fi
cat <<'END' >> notes.txt
Done.
END
\`\`\`
`
const hook = {type: 'command', command: 'sh "${CLAUDE_PLUGIN_ROOT}/skills/notes/scripts/list.sh"'}
const listing = {name: 'kits', owner: {name: 'Docs'}, plugins: [{name: 'kit', source: './kit'}]}
const files = {
  '.claude-plugin/marketplace.json': JSON.stringify(listing),
  '.cursor-plugin/marketplace.json': JSON.stringify(listing),
  '.agents/plugins/marketplace.json': JSON.stringify(listing),
  'kit/hooks/hooks.json': JSON.stringify({hooks: {Stop: [{hooks: [hook]}]}}),
  'kit/.mcp.json': JSON.stringify({mcpServers: {notes: {command: 'npx', args: ['notes']}}}),
  'kit/agents/editor.md': `${frontmatter('editor')}Edit the notes.\n`,
  'kit/commands/draft.md': `${frontmatter('draft')}Draft $ARGUMENTS.\n`,
  'kit/skills/notes/references/tone.md': '# Tone\n\n## Short\n\nBe brief.\n',
  'kit/skills/notes/scripts/list.sh':
    '#!/bin/bash\nfor tag in "$@"; do\n  if [[ -n $tag ]]; then echo "${tag}"; fi\ndone\n',
  [skill]: frontmatter('notes') + body,
}

export function warmUp(launcher) {
  const cwd = mkdtempSync(join(tmpdir(), 'warm-up-'))
  // A build inside a git hook inherits variables that point at the real repository.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_')))
  const git = (...words) => execFileSync('git', words, {cwd, env, stdio: 'pipe'})
  /** Each run starts from the last one's compiled form, and adds to it. */
  function lint(...flags) {
    const runner = `process.argv = ['', '', ...${JSON.stringify(flags)}]
      const scripts = require(${JSON.stringify(resolve(launcher))})
      process.on('exit', () => {
        for (const [file, script] of Object.entries(scripts))
          require('node:fs').writeFileSync(file, script.createCachedData())
        if (process.exitCode === 1) process.exitCode = 0
      })`
    execFileSync(process.execPath, ['-e', runner], {cwd, env})
  }

  cpSync('examples/gated-plugin', join(cwd, 'kit'), {recursive: true})
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), {recursive: true})
    writeFileSync(join(cwd, path), text)
  }
  git('init', '--quiet')
  git('add', '--all', '--force')
  lint('--staged')
  git(
    '-c',
    'user.name=build',
    '-c',
    'user.email=build@example.invalid',
    '-c',
    'commit.gpgSign=false',
    '-c',
    'core.hooksPath=',
    'commit',
    '--quiet',
    '-m',
    'start',
  )
  appendFileSync(join(cwd, skill), '\nAsk before you publish.\n')
  lint()
  git('add', '--all')
  lint('--staged', '--new')
  lint('--staged', '--new')
  lint('.')
  rmSync(cwd, {recursive: true})
}
