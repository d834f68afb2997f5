import {readdirSync, readFileSync} from 'node:fs'
import {join, posix} from 'node:path'
import {expect, test} from 'vitest'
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
  ['src/lint/probe/', /^(src\/(lint\/probe|hosts|shared)\/|src\/lint\/facts\/frontmatter\.ts$|node:)/],
  ['rules/', /^(src\/rule\.ts$|rules\/shared\/|src\/(shared|hosts)\/|src\/lint\/(facts|model|source)\/)/],
])('%s imports only what lies below it', (layer, allowed) => {
  const own = imports.filter(({from}) => from.startsWith(layer) && from !== 'rules/index.ts')
  expect(own.filter(({to}) => !allowed.test(to))).toEqual([])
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
  /^src\/lint\/(probe\/|commands\/probe\.ts|released-kit\.ts)/,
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
      .filter((line) => naming.test(line) && !line.includes('kit.observed('))
      .map((line) => `${file}: ${line.trim()}`),
  )
  expect(files).toContain('rules/skill-size.ts')
  expect(offending).toEqual([])
})
