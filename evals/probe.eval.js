import {test} from 'vitest'
import {openSandbox} from '../dist/src/hosts-run/sandbox.js'
import {gated, json, skill, stub} from '../test/support/files.js'
import {here, programs} from './install.js'
// It refuses to load outside the network namespace.
import './support/scripted.js'
import {writeFiles} from './support/stage.js'

/** Probes the files on one host, and gives each skill's result under its folder. */
async function probe(host, files, ...before) {
  const sandbox = openSandbox()
  try {
    writeFiles(sandbox.cwd, files)
    const cli = here('../dist/cli/fable-lint.cjs')
    if (before.length > 0) await sandbox.run(process.execPath, [cli, ...before])
    const args = [cli, 'probe', '--format', 'json', '--host', host, `--${host}`, programs[host]]
    const {status, stdout, stderr} = await sandbox.run(process.execPath, args, {}, 170)
    if (!stdout) throw new Error(stderr)
    const {results} = JSON.parse(stdout)
    return {
      status,
      skills: Object.fromEntries(results.map((result) => [result.skill.replace('/SKILL.md', ''), result])),
    }
  } finally {
    sandbox.remove()
  }
}

const long = Array.from({length: 3200}, (_, index) => `This is sentence ${index}.`).join('\n')

test.concurrent.for([
  {host: 'opencode', cut: true},
  {host: 'gemini', cut: true},
  {host: 'copilot', cut: false},
])('$host: a leak, a long skill, a broken one and two of one name', async ({host, cut}, {expect}) => {
  const {status, skills} = await probe(host, {
    ...gated,
    '.claude-plugin/plugin.json': json({name: 'kit'}),
    'gemini-extension.json': json({name: 'kit', version: '1.0.0'}),
    'skills/a/SKILL.md': skill(`${stub}\n<!-- Fable -->`, 'a'),
    'skills/b/SKILL.md': skill(`${stub}\n${long}`, 'b'),
    'skills/broken/SKILL.md': 'No frontmatter.\n',
    'skills/manual/SKILL.md': '---\nname: manual\ndescription: Drafts.\ndisable-model-invocation: true\n---\nDraft.\n',
    'skills/one/SKILL.md': skill('First.', 'twin'),
    'skills/two/SKILL.md': skill('Second.', 'twin'),
  })
  expect(status).toBe(1)
  expect(skills).toMatchObject({
    'skills/a': {loaded: true, cut: false, leaks: [expect.stringContaining('<!-- Fable -->')]},
    'skills/b': {loaded: true, cut, leaks: []},
    'skills/manual': {loaded: host !== 'copilot'},
    'skills/broken': {loaded: false, leaks: [], reason: expect.stringContaining('its skill tool answered')},
  })
  const [loser, winner] = [skills['skills/one'], skills['skills/two']].sort((a, b) => a.loaded - b.loaded)
  expect(winner).toMatchObject({loaded: true, cut: false})
  expect(loser).toMatchObject({loaded: false, reason: `the host loaded ${winner.skill}, which has the same name`})
})

test.concurrent.for(['claude', 'codex'])(
  '%s: skills of one name in two folders are each probed',
  async (host, {expect}) => {
    const {skills} = await probe(host, {
      '.agents/skills/a/SKILL.md': skill('Short.', 'a'),
      '.claude/skills/a/SKILL.md': skill('Short. Longer.', 'a'),
    })
    const [short, longer] = [skills['.agents/skills/a'], skills['.claude/skills/a']]
    expect([short.loaded, longer.loaded, longer.bytes - short.bytes]).toEqual([true, true, ' Longer.'.length])
  },
)

test('codex: two skills of one name in a plugin do not both count as loaded', async ({expect}) => {
  const {skills} = await probe('codex', {
    '.codex-plugin/plugin.json': json({name: 'kit'}),
    'skills/one/SKILL.md': skill('First.', 'twin'),
    'skills/two/SKILL.md': skill('Second.', 'twin'),
  })
  const reasons = Object.values(skills).flatMap(({reason}) => reason ?? [])
  expect(reasons[0]).toMatch(/SKILL\.md,? (which )?has the same name$/)
})

test('codex: what `fable-lint gate` adds loads, and leaks no term', async ({expect}) => {
  const plugin = {
    '.claude-plugin/plugin.json': json({name: 'kit'}),
    '.codex-plugin/plugin.json': json({name: 'kit'}),
    'skills/a/SKILL.md': skill('Draft.', 'a'),
  }
  const [plain, withGate] = [await probe('codex', plugin), await probe('codex', plugin, 'gate', 'a', '--term', 'fable')]
  expect(withGate).toMatchObject({status: 0, skills: {'skills/a': {loaded: true, cut: false, leaks: []}}})
  expect(withGate.skills['skills/a'].bytes).toBeGreaterThan(plain.skills['skills/a'].bytes)
})
