import {readdirSync, readFileSync} from 'node:fs'
import {join, posix} from 'node:path'
import {expect, test} from 'vitest'
import {rules} from '../rules/index.ts'
import {hostIds, hosts} from '../src/hosts/hosts.ts'
import {checkout} from './support/repos.js'

const imports = ['src', 'rules'].flatMap((top) =>
  readdirSync(join(checkout, top), {recursive: true})
    .filter((name) => name.endsWith('.ts'))
    .flatMap((name) => {
      const from = `${top}/${name}`
      const found = readFileSync(join(checkout, from), 'utf8').matchAll(
        /^(import type)?[^'\n]*(?:from |import\()'([^']+)'/gm,
      )
      return [...found].map(([, type, path]) => ({
        from,
        type,
        to: path.startsWith('.') ? posix.join(posix.dirname(from), path) : path,
      }))
    }),
)

test.each([
  ['src/shared/', /^(src\/shared\/|node:)/],
  ['src/hosts/', /^(src\/hosts\/|valibot$)/],
  ['src/lint/', /^(?!rules\/|src\/stepwise\/)/],
  ['src/stepwise/runtime/', /^(src\/(stepwise\/runtime|hosts|shared)\/|node:)/],
  ['src/stepwise/', /^(?!rules\/|src\/lint\/)/],
  ['src/hosts-run/', /^(src\/(hosts-run|hosts|shared)\/|src\/lint\/facts\/(frontmatter|terms)\.ts$|node:)/],
  [
    'rules/',
    /^(src\/rule\.ts$|rules\/shared\/|src\/(shared|hosts)\/|src\/lint\/(source|config|facts|model)\/|node:util$|smol-toml$)/,
  ],
])('%s imports only what lies below it', (layer, allowed) => {
  const own = imports.filter(({from}) => from.startsWith(layer) && from !== 'rules/index.ts')
  expect(own.filter(({to}) => !allowed.test(to))).toEqual([])
})

const order = ['source', 'config', 'facts', 'model', 'engine', 'report', 'commands', 'server', 'remark']

test('each folder of the linter imports only those before it', () => {
  const rank = (path) => order.indexOf(/^src\/lint\/([^/]+)/.exec(path)?.[1])
  expect(readdirSync(join(checkout, 'src/lint')).sort()).toEqual(order.toSorted())
  const own = imports.filter(({from}) => from.startsWith('src/lint/'))
  const isEarly = ({from}) => rank(from) < order.indexOf('engine')
  expect(own.filter((item) => rank(item.to) > rank(item.from) || (item.to === 'src/rule.ts' && isEarly(item)))).toEqual(
    [],
  )
})

test('no file imports itself by way of others, not even for a type', () => {
  const done = new Set()
  function circleFrom(file, trail) {
    if (trail.includes(file)) return [...trail.slice(trail.indexOf(file)), file]
    if (done.has(file)) return undefined
    done.add(file)
    return imports
      .filter(({from}) => from === file)
      .map(({to}) => circleFrom(to, [...trail, file]))
      .find(Boolean)
  }
  expect(imports.map(({from}) => circleFrom(from, [])).filter(Boolean)).toEqual([])
})

test('only the entry for outside rules imports `kit`', () => {
  const importers = imports.filter(({from, to}) => /^src\/(kit\/|rule-api)/.test(to) && !from.startsWith('src/kit/'))
  expect(importers.map(({from}) => from)).toEqual(['src/rule-api.ts'])
})

test('the engine names no rule', () => {
  const files = readdirSync(join(checkout, 'src/lint/engine'))
  const text = files.map((name) => readFileSync(join(checkout, 'src/lint/engine', name), 'utf8')).join('')
  expect(rules.map(({name}) => name).filter((name) => text.includes(`'${name}'`))).toEqual([])
})

test.each([
  ['gray-matter', ['src/lint/facts/frontmatter.ts']],
  ['unbash', ['src/lint/facts/shell.ts', 'src/stepwise/workflow/libraries/shell.ts']],
])('%s has only its own importers', (name, importers) => {
  expect(imports.filter(({to}) => to === name).map(({from}) => from)).toEqual(importers)
})

/** Outside the profiles, only these may name a host. */
const aboutOneHost = [
  /^src\/hosts\/(profiles\/|hosts\.ts|markers\.ts)/,
  // The code that drives a real host, and the released names of `kit`.
  /^src\/(hosts-run\/|lint\/commands\/probe\.ts|kit\/)/,
  // Rules about Claude Code's own variables, `CLAUDECODE` and `userConfig`.
  /^rules\/(claude-only-syntax|unfilled-variable|host-detection|config-keys)\.ts/,
]

test('the linter asks a profile, and names no host', () => {
  const ids = hostIds.filter((id) => !hosts[id].installer).join('|')
  const naming = new RegExp(`(['"])(?:${ids})\\1|\\b(?:hosts|profiles)\\.(?:${ids})\\b`)
  const files = [...new Set(imports.map(({from}) => from))].filter(
    (file) => !file.startsWith('src/stepwise/') && !aboutOneHost.some((allowed) => allowed.test(file)),
  )
  const offending = files.flatMap((file) =>
    readFileSync(join(checkout, file), 'utf8')
      .split('\n  examples:')[0]
      .split('\n')
      .filter((line) => naming.test(line) && !line.includes('observed('))
      .map((line) => `${file}: ${line.trim()}`),
  )
  expect(files).toContain('rules/skill-size.ts')
  expect(offending).toEqual([])
})
