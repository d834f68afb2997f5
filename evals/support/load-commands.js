import {spawn} from 'node:child_process'
import {join} from 'node:path'
import {createInterface} from 'node:readline'
import {startMock} from '../../dist/src/hosts-run/mock-model.js'
import {programs} from '../install.js'
import {stage, writeFiles} from './stage.js'

function skillOf({command, grant}, name) {
  const granted = grant ? `allowed-tools: ${JSON.stringify(grant)}\n` : ''
  return `---\nname: ${name}\ndescription: Drafts notes.\n${granted}---\n\nState: !\`${command}\`\n`
}

/**
 * Invokes one skill for each `{command, grant}` in a single session of Claude Code, since starting it takes the time.
 * Gives the host's last words for each: `Done.` where the skill loaded, else its reason for giving up.
 */
export async function loadCommands(cases) {
  const {sandbox} = await stage('claude', {plugin: false, files: {'notes.txt': 'Notes.\n'}})
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com']
  await sandbox.run('git', [...identity, 'commit', '-q', '--allow-empty', '-m', 'Start'])
  const folder = join(sandbox.root, 'plugin')
  writeFiles(folder, {'.claude-plugin/plugin.json': '{"name": "kit"}', 'tag.sh': {text: 'echo v1\n', executable: true}})
  for (const [index, item] of cases.entries())
    writeFiles(folder, {[`skills/s${index}/SKILL.md`]: skillOf(item, `s${index}`)})
  const mock = await startMock(() => ({text: 'Done.'}))
  const streams = ['--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose']
  const host = spawn(programs.claude, ['-p', '--plugin-dir', folder, '--model', 'sonnet', ...streams], {
    cwd: sandbox.cwd,
    env: {...sandbox.env, ANTHROPIC_BASE_URL: mock.url},
    stdio: ['pipe', 'pipe', 'inherit'],
  })
  const results = []
  const invokeNext = () =>
    host.stdin.write(`${JSON.stringify({type: 'user', message: {role: 'user', content: `/kit:s${results.length}`}})}\n`)
  invokeNext()
  for await (const line of createInterface({input: host.stdout})) {
    const {type, result} = JSON.parse(line)
    if (type !== 'result') continue
    if (results.push(result) < cases.length) invokeNext()
    else host.stdin.end()
  }
  mock.close()
  sandbox.remove()
  return results
}
