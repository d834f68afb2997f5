import {existsSync} from 'node:fs'
import {nearest} from '../../shared/nearest.ts'
import {UsageError} from '../../shared/usage-error.ts'
import {check} from './check.ts'
import {type Command, say, type Tool} from './command.ts'

const usage = `Usage: fable-lint [PATH…] [flags]

Lints the Agent Skills in a folder. File arguments narrow the report; the project is still read whole.

  --staged               judge what is staged, and touch nothing
  --new                  report only what the change introduces
  --fix                  apply the mechanical fixes, then report
  --fix-only             apply them and report nothing (for lint-staged)
  --format FORMAT        text, json, github or sarif
  --rule NAME            run only this rule, opt-in or not; may be repeated
  --all-rules            run the opt-in rules too
  --quiet                show errors only
  --max-warnings N       fail on more than N warnings
  --since REF            compare with the commit where this branch left REF, instead of HEAD
  --pre-commit           the PATHs come from the pre-commit framework, and do not narrow the report
  --before-lint-staged   for the hook: report nothing and exit 3 if lint-staged has work to do first
  --config FILE          instead of fable-lint.json
  --parser NAME          remark or native
  --no-cache             neither read nor write the cache
  --no-plugins           do not run the config's plugins (for untrusted checkouts)

Commands:
  init [--ci [--test]] [--dry-run]    set up the config, the pre-commit hook, the npm script and a GitHub workflow
  init --agent claude|codex          also add a hook that hands the model the errors that it writes into a skill
  baseline [--prune]                 accept today's findings, so that only new ones fail
  compat [SKILL…]                    say how each skill fares on each host (--format text|json|markdown)
  context [--host H] [SKILL]         draw what each host loads (--since REF, --format text|json|markdown)
  sync [--from FILE] [--dry-run]     copy an edited file or block over its twins
  gate SKILL… [--term TERM]          add a feature for one host (--host H, --file PATH, --dry-run)
  gate SKILL… --elevate              let a stronger model do the main step (--model NAME, --key KEY, --config-file PATH, --goal TEXT)
  explain [RULE]                     why a rule exists, with an example; or list the rules
  release [--since REF]              lint with no cache, and check version bumps and the npm tarball
  test [PATH…] [--install]           install the plugin on the real hosts, run it, and show what works (--host HOST)
  probe [--host HOST]                invoke each skill on the installed hosts, and show what reaches the model
  lsp --stdio                        serve an editor, as a language server

Exit 0: no errors. 1: errors, or too many warnings. 2: could not run (FABLE_LINT_DEBUG=1 adds the stack).
`

const commands: Record<string, () => Promise<Command>> = {
  init: async () => (await import('./init/index.ts')).init,
  'agent-hook': async () => (await import('./agent-hook.ts')).agentHook,
  sync: async () => (await import('./sync/index.ts')).sync,
  gate: async () => (await import('./gate/index.ts')).gate,
  baseline: async () => (await import('./baseline.ts')).baseline,
  compat: async () => (await import('./compat.ts')).compat,
  context: async () => (await import('./context.ts')).context,
  release: async () => (await import('./release.ts')).release,
  probe: async () => (await import('./probe.ts')).probe,
  test: async () => (await import('./test/index.ts')).test,
  lsp: async () => (await import('./lsp.ts')).lsp,
  explain: async () => (await import('./explain.ts')).explain,
}

export async function main(args: string[], tool: Tool): Promise<number> {
  const [first = '', ...rest] = args
  if (first === 'help' || args.includes('--help') || args.includes('-h')) {
    process.stdout.write(usage)
    return 0
  }
  if (first === '--version') {
    say(tool.version)
    return 0
  }
  const command = Object.hasOwn(commands, first) ? commands[first] : undefined
  if (command) return (await command())(rest, tool)
  const meant = /^\w+$/.test(first) && !existsSync(first) && nearest(first, Object.keys(commands), 2)
  if (meant) throw new UsageError(`No such command, file or folder: ${first}. Did you mean \`${meant}\`?`)
  return check(args, tool)
}
