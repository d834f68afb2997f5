// The entry of the hook's bundle: a plain lint, and nothing else. cli.ts has every command.
import {agentHook} from './lint/commands/agent-hook.ts'
import {check} from './lint/commands/check.ts'
import {start} from './start.ts'

/** Left to end by itself, Node collects and frees its heap first, which is a twelfth of a commit's time. */
function exitOnceWritten(): void {
  process.stdout.write('', () => process.stderr.write('', () => process.exit()))
}

start((args, tool) => (args[0] === 'agent-hook' ? agentHook(args.slice(1), tool) : check(args, tool))).then(
  exitOnceWritten,
)
