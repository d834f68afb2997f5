import {spawnSync} from 'node:child_process'
import {rmSync} from 'node:fs'
import {bundleLinter} from './bundle.js'

rmSync('dist', {recursive: true, force: true})
const {status} = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc'], {stdio: ['ignore', 2, 2]})
if (status !== 0) process.exit(1)
await bundleLinter()
