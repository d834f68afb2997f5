import {lstatSync, readdirSync} from 'node:fs'
import {expect, test} from 'vitest'
import {switchedOn, workspace} from '../support/stepwise.js'

const settingsOf = {
  claude: '.claude/settings.json',
  codex: '.codex/hooks.json',
  gemini: '.gemini/settings.json',
  antigravity: '.gemini/config/hooks.json',
}
const theirs =
  '{\r\n\t"theme": "dark", "hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "mine"}]}]}\r\n}'

function contents({root, path, read}) {
  return Object.fromEntries(
    readdirSync(root, {recursive: true})
      .sort()
      .map((name) => [name, lstatSync(path(name)).isDirectory() || read(name)]),
  )
}

test.each(Object.entries(settingsOf))(
  '%s: a dry run and a second run change nothing, and uninstall restores',
  (host, settings) => {
    const project = switchedOn()
    const {home} = project
    for (const files of [{}, {[settings]: theirs}]) {
      const before = contents(home.write(files))
      expect(project.json(`install --host ${host} --dry-run`).changes.length).toBeGreaterThan(14)
      expect(contents(home)).toEqual(before)
      project.json(`install --host ${host}`)
      expect(readdirSync(home.root)).toEqual([settings.split('/')[0]])
      expect(project.json(`install --host ${host}`).changes).toEqual([])

      const data = JSON.parse(home.read(settings))
      expect(data.theme).toBe(files[settings] && 'dark')
      const entry = (data.stepwise ?? data.hooks).SessionStart.at(-1)
      const input = JSON.stringify({hook_event_name: 'SessionStart', cwd: project.root, workspacePaths: [project.root]})
      // The home folder has a space in its name.
      expect(project.sh(entry.command ?? entry.hooks[0].command, {input}).stdout).toContain('Stepwise is on')
      project.json(`uninstall --host ${host}`)
      expect(contents(home)).toEqual(before)
    }
  },
)

test('what the user changed after the install survives the uninstall', () => {
  const project = workspace()
  const {home} = project
  home.write({'dotfiles/settings.json': theirs, '.claude/settings.json': {link: '../dotfiles/settings.json'}})
  project.json('install claude')
  home.write({
    'dotfiles/settings.json': home.read('dotfiles/settings.json').replace('"dark"', '"light" /* now */'),
    '.claude/skills/step-tdd/SKILL.md': 'Mine.',
  })
  expect(project.json('install claude').error).toContain('step-tdd/SKILL.md')
  expect(project.json('uninstall claude').kept).toEqual([home.path('.claude/skills/step-tdd/SKILL.md')])
  expect(home.read('.claude/settings.json').replace(/\s/g, '')).toBe(
    theirs.replace('"dark"', '"light"/*now*/').replace(/\s/g, ''),
  )
  expect(lstatSync(home.path('.claude/settings.json')).isSymbolicLink()).toBe(true)
})

test.each([
  {'.claude/settings.json': '{"a": '},
  {'.claude/settings.json': '{"hooks": []}'},
  {'.claude/settings.json': Buffer.from('{"a": "é"}', 'latin1')},
  {'.claude/skills/step-plan/SKILL.md': 'Mine.'},
])('what it cannot safely change is left alone (%#)', (files) => {
  const project = workspace()
  const before = contents(project.home.write(files))
  expect(project.json('install --host claude').error).toContain('nothing was changed')
  expect(contents(project.home)).toEqual(before)
})

test('doctor names each fault with a fix that works', () => {
  const project = switchedOn()
  const faults = () =>
    project
      .json('doctor')
      .checks.filter(({status}) => status !== 'ok')
      .map(({id, fix}) => `${id} ${fix}`)
  project.json('install --host codex')
  project.home.write({'.codex/hooks.json': '{}'})
  project.write({'.stepwise/.gitignore': null})
  expect(faults()).toEqual([
    'install-codex Run: stepwise install --host codex',
    expect.stringMatching(/^ignored Run: stepwise on/),
    expect.stringMatching(/^hooks /),
  ])
  project.json('install --host codex')
  project.json('on')
  project.hook('SessionStart')
  expect(faults()).toEqual([])
})

test('comments that go with our entries are kept in a copy, and a lost manifest can be made again', () => {
  const project = workspace()
  const {home} = project
  home.write({'.gemini/settings.json': '{\n// Mine\n"hooks": {}, "a": 1}'})
  project.json('install gemini')
  home.write({'.gemini/stepwise/install.json': null})
  project.json('install gemini')
  home.write({'.gemini/settings.json': home.read('.gemini/settings.json').replace('"a": 1', '"a": 2')})
  project.json('uninstall gemini')
  const left = Object.values(contents(home)).filter((item) => item !== true)
  expect([left.length, left.join().includes('// Mine')]).toEqual([2, true])
})
