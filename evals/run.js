import {spawnSync} from 'node:child_process'
import {here, install} from './install.js'

install()
const args = process.argv.slice(2)
const vitest = [here('../node_modules/vitest/vitest.mjs'), 'run', '--config', here('vitest.config.js'), ...args]
const {status} = args.includes('--live')
  ? spawnSync(process.execPath, [here('live.js'), ...args.filter((arg) => arg !== '--live')], {stdio: 'inherit'})
  : spawnSync('sh', [here('isolate.sh'), process.execPath, ...vitest], {stdio: 'inherit'})
process.exitCode = status ?? 1
