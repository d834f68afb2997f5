import {parseShell} from '../src/lint/facts/shell.ts'
import {type ShellPiece, shellPieces} from '../src/lint/facts/shell-pieces.ts'
import type {Repo} from '../src/lint/model/model.ts'
import {fileRule, type Report} from '../src/rule.ts'
import {observed} from './shared/evidence.ts'
import {onHosts} from './shared/host-names.ts'
import {hookedPlugin, hookRunning} from './shared/samples.ts'
import {onShellThatRuns, shellHooks} from './shared/shell-callers.ts'

const hooked = {...hookedPlugin, ...hookRunning('sh "${CLAUDE_PLUGIN_ROOT}/hooks/greet.sh"')}

function firstError({form, text}: ShellPiece): {message: string; offset: number} | undefined {
  if (form === 'fence' && !/["'`$]/.test(text)) return undefined
  const {errors, commands} = parseShell(text)
  if (form === 'script') {
    // The shell reads no further than an `exit` or `exec` that stands at the margin, so anything may follow one.
    const leaves = commands.find(
      ({start, words}) => text[start - 1] === '\n' && /^(?:exit|exec)$/.test(words[0]?.text ?? '') && !!words[1],
    )
    return errors.find(({offset}) => !leaves || offset < leaves.end)
  }
  // A fence may be a fragment, with a block that is left open. An open quote has no such reason, unless it is the
  // apostrophe of a sentence.
  if (/[a-z]'[a-z]/i.test(text.replace(/(?:^|\s)#.*/g, ''))) return undefined
  return errors.find(({message}) => message.startsWith('unterminated') && !message.includes('here'))
}

function hookFaults(repo: Repo): Report[] {
  return shellHooks(repo).flatMap(({path, keys, command, installs}) => {
    const [error] = parseShell(command).errors
    if (!error) return []
    const message = `This command does not parse (${error.message}), so the hook fails each time${onHosts(installs)}.`
    return [{...repo.locate(path, keys), subject: error.message, message}]
  })
}

export default fileRule({
  name: 'shell-syntax',
  severity: 'error',
  restsOn: 'profile',
  summary: 'The shell of a hook, of a script that is run, and of a fence that the model is told to run, parses.',
  why: 'A hook that does not parse fails each time. The model can work around a broken script or fence of a skill, so those are warnings, where the config or a flag asks for this rule. A fence may be a fragment, so it is reported only for a quote or a substitution that is left open. In a script, what stands in backticks or in a here-document is not checked.',
  fix: 'Mend the syntax. `bash -n FILE` checks a script without running it.',
  evidence: observed('claude'),
  kinds: ['skill', 'reference', 'agent', 'command', 'script'],
  check(file, report, wantsOptIn) {
    if (file.kind !== 'script' && !wantsOptIn) return
    for (const piece of shellPieces(file)) {
      const error = firstError(piece)
      if (!error) continue
      report({
        at: piece.placeOf(Math.min(error.offset, piece.text.trimEnd().length)),
        subject: error.message,
        message: `This ${piece.form} does not parse (${error.message}), so the shell stops there on every host.`,
      })
    }
  },
  confirm: (repo, reports) => [
    ...hookFaults(repo),
    ...onShellThatRuns(repo, reports).map((report) => ({...report, optIn: !!report.severity})),
  ],
  examples: [
    {bad: {...hookedPlugin, ...hookRunning('echo "Ready.')}, good: hookRunning('echo "Ready."')},
    {
      bad: {...hooked, 'hooks/greet.sh': 'if true; then\n  echo Ready.\n'},
      good: {'hooks/greet.sh': 'if true; then\n  echo Ready.\nfi\n'},
    },
  ],
})
