// The claims of the rules on portability and installing. Each sign shows for a bad example, and not for its twin.
import {execSync} from 'node:child_process'
import {existsSync, readFileSync, symlinkSync} from 'node:fs'
import {join} from 'node:path'
import {describe, expect, test} from 'vitest'
import {rules} from '../dist/rules/index.js'
import {hosts} from '../dist/src/hosts/hosts.js'
import {goodFiles} from '../dist/src/lint/engine/rule-tester.js'
import {observe} from './support/observe.js'
import {writeFiles} from './support/stage.js'

async function listing({ask, host}) {
  const {sent} = await ask('Hello.', {args: host === 'codex' ? ['--disable', 'omit_skill_descriptions'] : []})
  expect(sent).toContain('Hello.')
  return sent
}
const lists = (text) => async (seen) => (await listing(seen)).includes(text)
const lacks = (text) => async (seen) => !(await listing(seen)).includes(text)

/** Installs from the example's own marketplace, and says whether that worked. */
async function install({cli, folder}, id) {
  await cli('marketplace', 'add', folder)
  return (await cli('install', id)).status === 0
}
const readmeFails = async (seen, files) => !(await install(seen, /install (\S+)/.exec(files['README.md'])[1]))

/** Installs from a git repo, with an `npm` and a `bun` on the PATH that only note what they were asked for. */
async function installsDevPackages(seen) {
  const {sandbox, folder} = seen
  const log = join(sandbox.root, 'packages.log')
  const program = {
    text: `#!/bin/sh\n{ echo "$* $NODE_ENV $npm_config_omit"; cat package.json; } >> '${log}'\n`,
    executable: true,
  }
  writeFiles(sandbox.root, {'bin/npm': program, 'bin/bun': program})
  sandbox.env.PATH = `${join(sandbox.root, 'bin')}:${sandbox.env.PATH}`
  const commit = 'git init -q && git add -A && git -c user.name=test -c user.email=test@example.invalid commit -qm Add'
  execSync(commit, {cwd: folder, env: sandbox.env})
  const source = {source: 'url', url: `file://${join(sandbox.root, 'kit.git')}`}
  symlinkSync(folder, join(sandbox.root, 'kit.git'))
  const shop = {name: 'kits', owner: {name: 'Docs'}, plugins: [{name: 'kit', source}]}
  writeFiles(join(sandbox.root, 'shop'), {'.claude-plugin/marketplace.json': JSON.stringify(shop)})
  expect(await install({...seen, folder: join(sandbox.root, 'shop')}, 'kit@kits')).toBe(true)
  const calls = existsSync(log) ? readFileSync(log, 'utf8') : ''
  return calls.includes('devDependencies') && !/omit|production|\bdev\b/.test(calls)
}

const claims = [
  ['unfilled-arguments', 1, 'codex', async ({invoke}) => (await invoke('v2')).injected.includes('$ARGUMENTS')],
  ['unfilled-arguments', 2, 'codex', lacks('Drafts notes.')],
  ['user-only-skill', 1, 'codex', lists('- kit:notes')],
  ['user-only-skill', 2, 'claude', lists('- kit:notes')],
  ['flat-skill', 1, 'claude', lacks('- kit:notes')],
  ['flat-skill', 1, 'codex', lacks('- kit:notes')],
  ['install-line', 1, 'claude', readmeFails],
  ['install-line', 2, 'claude', readmeFails],
  ['plugin-lockfile', 1, 'claude', installsDevPackages],
  [
    'listing-budget',
    1,
    'claude',
    async ({ask}) =>
      (await ask('Hello.', {args: ['--model', 'claude-haiku-4-5']})).sent.match(/Use for part/g)?.length !== 10,
  ],
]

const exampleOf = (name, number) => rules.find((rule) => rule.name === name).examples[number - 1]

test.concurrent.each(claims)('%s, example %i, on %s', async (name, number, host, sign) => {
  const example = exampleOf(name, number)
  const shows = (files) => observe(host, files, (seen) => sign(seen, files))
  expect({bad: await shows(example.bad), good: await shows(goodFiles(example))}).toEqual({bad: true, good: false})
})

test.concurrent('plugin-lockfile: a bun.lock has the same effect', async () => {
  const files = goodFiles(exampleOf('plugin-lockfile', 1))
  const packages = {prettier: ['prettier@3.0.0', '', {}, `sha512-${'A'.repeat(86)}==`]}
  const lock = JSON.stringify({lockfileVersion: 1, workspaces: {'': JSON.parse(files['package.json'])}, packages})
  expect(await observe('claude', {...files, 'bun.lock': lock}, installsDevPackages)).toBe(true)
})

test.concurrent('plugin-lockfile: so has an npm-shrinkwrap.json', async () => {
  const {'package-lock.json': lock, ...files} = exampleOf('plugin-lockfile', 1).bad
  expect(await observe('claude', {...files, 'npm-shrinkwrap.json': lock}, installsDevPackages)).toBe(true)
})

test.concurrent('unlisted-skill: Claude Code installs only the skills in the list', async () => {
  const example = exampleOf('unlisted-skill', 1)
  // The files lie apart from the plugin that `observe` loads, so only the marketplace can bring them in.
  const listed = (files) =>
    observe('claude', {}, async (seen) => {
      const folder = join(seen.sandbox.root, 'shop')
      const shop = JSON.parse(files['.claude-plugin/marketplace.json'])
      shop.plugins[0].name = 'shipped'
      writeFiles(folder, {...files, '.claude-plugin/marketplace.json': JSON.stringify(shop)})
      await install({...seen, folder}, 'shipped@kits')
      return [...new Set((await listing(seen)).match(/(?<=- shipped:)\w+/g))].sort()
    })
  expect(await listed(example.bad)).toEqual(['ship', 'tag'])
  expect(await listed(goodFiles(example))).toEqual(['notes', 'ship', 'tag'])
})

describe.each([
  ['claude', 'codex', 'Bash'],
  ['codex', 'claude', 'exec_command'],
])('one-host-tool: %s', (host, other, shell) => {
  test.concurrent(`offers none of the own tools of ${other}`, async () => {
    const tools = await observe(host, {}, async ({ask}) => (await ask('Hello.')).requests.flatMap((item) => item.tools))
    const names = tools.map((tool) => tool.name ?? tool)
    expect(names).toContain(shell)
    expect(names.filter((name) => hosts[other].ownTools.includes(name))).toEqual([])
  })
})

test.concurrent("install-line: the case of a marketplace's name counts", async () => {
  const good = goodFiles(exampleOf('install-line', 1))
  for (const path of ['README.md', '.claude-plugin/marketplace.json']) {
    const files = {...good, [path]: good[path].replace('kits', 'Kits')}
    expect(await observe('claude', files, (seen) => readmeFails(seen, files))).toBe(true)
  }
})

test.concurrent('listing-budget: a command and a skill of one name are listed once, as the command', async () => {
  const files = {
    ...goodFiles(exampleOf('listing-budget', 1)),
    'commands/notes-1.md': '---\ndescription: Shares its name.\n---\nDraft.\n',
    'commands/other.md': '---\ndescription: Has its own name.\n---\nDraft.\n',
  }
  const {sent} = await observe('claude', files, ({ask}) => ask('Hello.'))
  expect(sent.match(/Use for part 1|Shares its name|Has its own name/g).sort()).toEqual([
    'Has its own name',
    'Shares its name',
  ])
})
