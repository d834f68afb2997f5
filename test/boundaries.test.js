import {readdirSync, readFileSync} from 'node:fs'
import {join, posix} from 'node:path'
import {expect, test} from 'vitest'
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
  ['src/text/', /^(src\/text\/|node:)/],
  ['src/hosts/', /^src\/hosts\//],
  ['src/lint/', /^(?!rules\/|src\/(runtime|workflow)\/)/],
  ['src/runtime/', /^(src\/(runtime|hosts|text)\/|node:)/],
  ['src/workflow/', /^(?!rules\/|src\/(lint|probe)\/)/],
  ['src/probe/', /^(src\/(probe|hosts|text)\/|node:)/],
  ['rules/', /^src\/rule\.ts$/],
])('%s imports only what lies below it', (layer, allowed) => {
  const own = imports.filter(({from}) => from.startsWith(layer) && from !== 'rules/index.ts')
  expect(own.filter(({to}) => !allowed.test(to))).toEqual([])
})

test('gray-matter has one importer', () => {
  expect(imports.filter(({to}) => to === 'gray-matter').map(({from}) => from)).toEqual([
    'src/lint/facts/frontmatter.ts',
  ])
})
