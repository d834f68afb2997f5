import {runCommand} from './main.ts'

runCommand(process.argv.slice(2))
