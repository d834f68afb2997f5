// Asks a host about each variant that has no verdict yet, or again about those whose id matches PATTERN.
// Usage: sh evals/isolate.sh node evals/differential/record.js HOST [PATTERN]
import {networkInterfaces} from 'node:os'
import {openSandbox} from '../../dist/src/hosts-run/sandbox.js'
import {programs} from '../install.js'
import {askTogether, batchesOf} from './together.js'
import {hostNames, loadHost, saveVerdicts} from './verdicts.js'

const [host, pattern] = process.argv.slice(2)
if (!hostNames.includes(host)) throw new Error(`Name one of these hosts: ${hostNames.join(', ')}.`)
if (
  Object.values(networkInterfaces())
    .flat()
    .some(({internal}) => !internal)
)
  throw new Error('Run this through evals/isolate.sh, so that the host has no network.')

const sandbox = openSandbox()
const [version] = /\d+\.\d+\.\d+/.exec((await sandbox.run(programs[host], ['--version'])).stdout)
sandbox.remove()

const {ask, variants, hostVersion} = await loadHost(host)
for (const variant of variants) {
  if (version !== hostVersion || (pattern && new RegExp(pattern).test(variant.id))) variant.verdict = undefined
}
for (const batch of batchesOf(variants.filter(({verdict}) => !verdict))) {
  const verdicts = await askTogether(host, ask, batch)
  for (const [index, variant] of batch.entries()) {
    variant.verdict = verdicts[index]
    console.log(`${variant.id} => ${variant.verdict.join(' ')}`)
  }
  saveVerdicts(host, version, variants)
}
saveVerdicts(host, version, variants)
