// The entry of the bundle that has every command.
import {main} from './lint/commands/main.ts'
import {start} from './start.ts'

start(main)
