import {printable} from './terminal.ts'
import {messageOf} from './usage-error.ts'

/** Ends a command-line program: its own exit code, or one message and 2. A closed pipe changes neither. */
export function runProgram(name: string, main: () => Promise<number> | number, explain = messageOf): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') process.exitCode = 2
    })
  }
  return Promise.resolve()
    .then(main)
    .then(
      (code) => {
        process.exitCode ??= code
      },
      (error) => {
        process.stderr.write(`${name}: ${printable(explain(error), true)}\n`)
        process.exitCode ??= 2
      },
    )
}
