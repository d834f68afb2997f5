import type {Rule} from '../../rule.ts'
import {messageOf, UsageError} from '../../shared/usage-error.ts'
import {takeLastFile} from '../model/reads.ts'

/** An error that nobody foresaw, with the rule and the linted file that were being worked on. */
export class Crash extends Error {
  override name = 'Crash'
  readonly rule?: string

  constructor(cause: unknown, {rule, file}: {rule?: string; file?: string}) {
    super(`${rule ? `The rule ${rule}` : 'The parser'} crashed${file ? ` on ${file}` : ''}: ${messageOf(cause)}`, {
      cause,
    })
    this.rule = rule
  }
}

/** What the command line says of an error: whose fault it is, and how to learn more. */
export function explainError(error: unknown, builtIn: Rule[], env = process.env): string {
  const origin = error instanceof Crash ? error.cause : error
  const stack = env.FABLE_LINT_DEBUG && origin instanceof Error ? origin.stack : undefined
  const bySystem = error instanceof Error && 'syscall' in error
  if (error instanceof UsageError || bySystem) return [error.message, stack].filter(Boolean).join('\n')
  const byPlugin = error instanceof Crash && error.rule && !builtIn.some(({name}) => name === error.rule)
  return [
    messageOf(error),
    `This is a bug in ${byPlugin ? 'the plugin that has this rule' : 'fable-lint'}, not a fault in your files.`,
    stack ?? 'To see the stack for a bug report, run again with FABLE_LINT_DEBUG=1.',
  ].join('\n')
}

/** Runs a rule's code. If it throws, the error names the rule, and `file` or else the last file that was read. */
export function guarded<Value>(rule: string | undefined, work: () => Value, file?: string): Value {
  takeLastFile()
  try {
    return work()
  } catch (error) {
    if (error instanceof UsageError || error instanceof Crash) throw error
    throw new Crash(error, {rule, file: file ?? takeLastFile()})
  }
}
