// The entry of the process in which `test` takes one host through a trial. It is given the trial's file.
import {readFileSync, writeFileSync} from 'node:fs'
import {conduct} from './hosts-run/trial/conduct.ts'
import {runProgram} from './shared/run-program.ts'

const file = process.argv[2] as string

runProgram('fable-lint', async () => {
  const seen = await conduct(JSON.parse(readFileSync(file, 'utf8')), (step) => process.stdout.write(`${step}\n`))
  writeFileSync(file, JSON.stringify(seen))
  return 0
}).then(() => process.exit())
