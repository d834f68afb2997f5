// The part of the command that is loaded only once there is work to do.
export {runCommand} from './commands/main.ts'
