// Bundles the commands, so that they start without resolving a module graph.

import {createHash} from 'node:crypto'
import {mkdirSync, readdirSync, readFileSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {build} from 'esbuild'
import {warmUp} from './warm-up.js'

const {version, optionalDependencies, dependencies} = JSON.parse(readFileSync('package.json', 'utf8'))

/**
 * satteri's JavaScript is bundled, which saves a fifth of a staged run. Its binary is found from where the package is
 * installed, if it is.
 */
const nativeBinary = {
  name: 'native-binary',
  setup(bundler) {
    bundler.onResolve({filter: /^satteri$/}, ({path, pluginData, resolveDir, kind}) =>
      pluginData
        ? undefined
        : bundler
            .resolve(path, {resolveDir, kind, pluginData: true})
            .then((found) => (found.errors.length > 0 ? {path, external: true} : found)),
    )
    bundler.onLoad({filter: /satteri[\\/]index\.js$/}, ({path}) => ({
      contents: readFileSync(path, 'utf8').replace(
        'createRequire(import.meta.url)',
        "createRequire(createRequire(__filename).resolve('satteri'))",
      ),
    }))
  },
}

function sourceDigest() {
  const hash = createHash('sha1').update(JSON.stringify([optionalDependencies, dependencies]))
  for (const folder of ['src', 'rules', 'dist/elevation']) {
    for (const name of readdirSync(folder, {recursive: true}).sort())
      if (/\.(?:ts|mjs|md)$/.test(name) && !name.startsWith('stepwise')) hash.update(readFileSync(join(folder, name)))
  }
  return hash.digest('hex')
}

/** The licences of the packages in a bundle, which ask to be passed on. */
export function notices({inputs}) {
  const folders = new Set(
    Object.keys(inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  )
  return [...folders]
    .sort()
    .map((folder) => {
      const {name, license} = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
      const file = readdirSync(folder).find((item) => /^licen[cs]e/i.test(item))
      return `${name}\n\n${file ? readFileSync(join(folder, file), 'utf8').trim() : `Licence: ${license}`}\n`
    })
    .join('\n---\n\n')
    .replaceAll('\r\n', '\n')
}

export const commandOptions = {
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  legalComments: 'none',
  metafile: true,
  write: false,
}

/** The language server is a bundle apart, so that the linter's start-up does not pay for it. */
function bundleServer() {
  return build({
    entryPoints: ['src/server.ts'],
    ...commandOptions,
    outfile: 'dist/cli/language-server.cjs',
    write: true,
    minifyWhitespace: true,
    logLevel: 'error',
    define: {'import.meta.url': '"file:///"'},
    plugins: [nativeBinary],
  })
}

export async function bundleLinter() {
  const server = await bundleServer()
  const {metafile, outputFiles} = await build({
    entryPoints: ['src/cli.ts'],
    ...commandOptions,
    minifyWhitespace: true,
    logLevel: 'error',
    define: {BUILD: JSON.stringify({version, build: sourceDigest()}), 'import.meta.url': '"file:///"'},
    plugins: [nativeBinary],
  })
  // One byte for each character loads fastest. Outside strings, only regular expressions hold any that need more.
  const code = outputFiles[0].text
    .replace(/^#!.*/, '')
    .replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
  mkdirSync('dist/cli', {recursive: true})
  writeFileSync('dist/cli/fable-lint.bundle', `(function (require, __filename, importModule) {${code}\n})`)
  writeFileSync('dist/cli/build.txt', sourceDigest())
  writeFileSync('dist/cli/fable-lint.cjs', readFileSync('tools/launcher.cjs'), {mode: 0o755})
  writeFileSync('dist/cli/THIRD-PARTY.txt', notices({inputs: {...metafile.inputs, ...server.metafile.inputs}}))
  warmUp('dist/cli/fable-lint.cjs')
}
