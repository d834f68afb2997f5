// Bundles the commands, so that they start without resolving a module graph.
import {createHash} from 'node:crypto'
import {readdirSync, readFileSync, writeFileSync} from 'node:fs'
import {join} from 'node:path'
import {build} from 'esbuild'

const {version, optionalDependencies, dependencies} = JSON.parse(readFileSync('package.json', 'utf8'))

/** satteri's JavaScript is bundled, but its binary is found from where the package is installed, if it is. */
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
        "createRequire(createRequire(import.meta.url).resolve('satteri'))",
      ),
    }))
  },
}

function sourceDigest() {
  const hash = createHash('sha1').update(JSON.stringify([optionalDependencies, dependencies]))
  for (const folder of ['src', 'rules']) {
    for (const name of readdirSync(folder, {recursive: true}).sort())
      if (name.endsWith('.ts')) hash.update(readFileSync(join(folder, name)))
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
}

export async function bundleLinter() {
  const {metafile} = await build({
    entryPoints: {'fable-lint': 'src/cli.ts'},
    outdir: 'dist/cli',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    mainFields: ['module', 'main'],
    metafile: true,
    logLevel: 'error',
    define: {BUILD: JSON.stringify({version, build: sourceDigest()}), __filename: '""'},
    banner: {
      js: "import {createRequire as requireFrom} from 'node:module'; const require = requireFrom(import.meta.url);",
    },
    plugins: [nativeBinary],
  })
  writeFileSync('dist/cli/THIRD-PARTY.txt', notices(metafile))
}
