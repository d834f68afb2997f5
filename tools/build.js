// Builds dist/: the library with its types, the files that `gate` writes, and the bundled command.
import {spawnSync} from 'node:child_process'
import {mkdirSync, rmSync, writeFileSync} from 'node:fs'
import {bundleLinter} from './bundle.js'

rmSync('dist', {recursive: true, force: true})
// Flags go to the compiler, as in `node tools/build.js --noCheck`.
const compiler = ['node_modules/typescript/bin/tsc', ...process.argv.slice(2)]
const {status} = spawnSync(process.execPath, compiler, {stdio: ['ignore', 2, 2]})
if (status !== 0) process.exit(1)
// This module uses the library, which exists only now.
const {elevationFiles} = await import('./bundle-scripts.js')
mkdirSync('dist/elevation')
for (const [name, text] of Object.entries(await elevationFiles())) writeFileSync(`dist/elevation/${name}`, text)
await bundleLinter()
