// Bundles the commands, so that they start without resolving a module graph.

import {createHash} from 'node:crypto'
import {mkdirSync, readdirSync, readFileSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {build} from 'esbuild'
import {warmUp} from './warm-up.js'

const {version, optionalDependencies, dependencies} = JSON.parse(readFileSync('package.json', 'utf8'))

/** `resolve` loads Node's resolver of ES modules, for two milliseconds, so it is asked only where the folder is not found. */
const requireOfSatteri = `(({resolve}) => {
  const found = resolve.paths('satteri').map((folder) => folder + '/satteri/index.js').find(existsSync)
  return createRequire(found ? realpathSync(found) : resolve('satteri'))
})(createRequire(__filename))`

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
      contents: `import {existsSync, realpathSync} from 'node:fs'\n${readFileSync(path, 'utf8')}`
        .replace('createRequire(import.meta.url)', requireOfSatteri)
        // The package has no binary of its own, and each failed search for one takes a millisecond.
        .replace(/return require\('\.\/satteri_napi\.[\w-]+\.node'\)/g, ''),
    }))
  },
}

/** gray-matter only splits frontmatter here, so its own YAML parser is left out. */
const withoutJsYaml = {
  name: 'without-js-yaml',
  setup(bundler) {
    bundler.onResolve({filter: /^js-yaml$/}, ({path}) => ({path, namespace: 'left-out'}))
    bundler.onLoad({filter: /./, namespace: 'left-out'}, () => ({
      contents: 'exports.safeLoad = exports.safeDump = () => {}',
    }))
  },
}

/** Libraries that many runs do not need, with the names that we take from each. Each is a bundle that loads at first use. */
const lateLibraries = {
  yaml: ['isMap', 'isNode', 'isScalar', 'parseDocument'],
  'smol-toml': ['parse'],
  unbash: ['forEachChild', 'parse'],
  satteri: ['markdownToMdast'],
  remark: ['remark'],
  'remark-frontmatter': ['default'],
  'remark-gfm': ['default'],
}

const loadedLate = {
  name: 'loaded-late',
  setup(bundler) {
    const filter = new RegExp(`^(?:${Object.keys(lateLibraries).join('|')})$`)
    bundler.onResolve({filter}, ({path}) => ({path, namespace: 'late'}))
    bundler.onLoad({filter: /./, namespace: 'late'}, ({path}) => {
      const names = lateLibraries[path]
      // The parsers of Markdown are imported when they are needed, and have to fail then if they are not installed.
      const isImportedLate = /^(?:satteri|remark)/.test(path)
      const value = (name) =>
        isImportedLate ? `loadPart('${path}').${name}` : `(...args) => loadPart('${path}').${name}(...args)`
      return {
        contents: names
          .map((name, index) => `const _${index} = ${value(name)}; export {_${index} as ${name}}`)
          .join('\n'),
      }
    })
  },
}

/** A lint prints no rule's page, so the hook's bundle leaves their texts and examples out. Biome's layout marks their ends. */
const withoutPages = {
  name: 'without-pages',
  setup(bundler) {
    bundler.onLoad({filter: /[\\/]rules[\\/][\w-]+\.ts$/}, ({path}) => ({
      contents: readFileSync(path, 'utf8').replace(
        /^ {2}(?:why|fix|evidence|examples):.*\r?\n(?:(?: {3,}| {2}[\])}]).*\r?\n|\r?\n)*/gm,
        '',
      ),
      loader: 'ts',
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

/** The language server and the trials of `test` are bundles apart, so that the linter's start-up does not pay for them. */
function bundleApart(entry, name) {
  return build({
    entryPoints: [entry],
    ...commandOptions,
    outfile: `dist/cli/${name}.cjs`,
    write: true,
    minifyWhitespace: true,
    logLevel: 'error',
    define: {'import.meta.url': '"file:///"'},
    plugins: [nativeBinary, withoutJsYaml],
  }).then(({metafile}) => metafile.inputs)
}

/** Writes one of the bundles that tools/launcher.cjs loads, and gives what went into it. */
async function bundlePart(name, options) {
  const {metafile, outputFiles} = await build({
    ...commandOptions,
    minifyWhitespace: true,
    logLevel: 'error',
    ...options,
  })
  // One byte for each character loads fastest. Outside strings, only regular expressions hold any that need more.
  const code = outputFiles[0].text.replace(
    /[^\0-\x7f]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
  writeFileSync(
    `dist/cli/${name}.bundle`,
    `(function (require, __filename, importModule, loadPart, module) {${code}\n})`,
  )
  return metafile.inputs
}

export async function bundleLinter() {
  mkdirSync('dist/cli', {recursive: true})
  const id = sourceDigest()
  const define = {BUILD: JSON.stringify({version, build: id}), 'import.meta.url': '"file:///"'}
  const plugins = [loadedLate, withoutJsYaml]
  const inputs = await Promise.all([
    bundleApart('src/server.ts', 'language-server'),
    bundleApart('src/trial.ts', 'trial'),
    bundlePart('lint', {entryPoints: ['src/lint-cli.ts'], define, plugins: [...plugins, withoutPages]}),
    bundlePart('commands', {entryPoints: ['src/cli.ts'], define, plugins}),
    ...Object.entries(lateLibraries).map(([name, names]) =>
      bundlePart(name, {
        stdin: {contents: `export {${names}} from '${name}'`, resolveDir: '.'},
        define,
        plugins: [nativeBinary],
      }),
    ),
  ])
  writeFileSync('dist/cli/build.txt', id)
  writeFileSync('dist/cli/fable-lint.cjs', readFileSync('tools/launcher.cjs'), {mode: 0o755})
  writeFileSync('dist/cli/THIRD-PARTY.txt', notices({inputs: Object.assign({}, ...inputs)}))
  warmUp('dist/cli/fable-lint.cjs')
}
