import {loadTimeCommands} from '../src/lint/facts/host-syntax.ts'
import {newerBashFeatures} from '../src/lint/facts/newer-bash.ts'
import {shellPieces} from '../src/lint/facts/shell-pieces.ts'
import {shipsTo} from '../src/lint/model/installs/platforms.ts'
import type {Repo} from '../src/lint/model/model.ts'
import {fileRule, type Report} from '../src/rule.ts'
import {hookedPlugin, hookRunning} from './shared/samples.ts'
import {onShellThatRuns, shellHooks} from './shared/shell-callers.ts'

function messageFor(features: {name: string}[]): string {
  const names = [...new Set(features.map(({name}) => `\`${name}\``))]
  const verb = names.length > 1 ? 'need' : 'needs'
  return `${names.slice(0, 3).join(' and ')} ${verb} Bash 4 or later, so this fails on every host under the Bash 3.2 of macOS.`
}

function hookFaults(repo: Repo): Report[] {
  return shellHooks(repo).flatMap(({path, keys, command}) => {
    const features = newerBashFeatures(command)
    return features.length > 0
      ? [{...repo.locate(path, keys), subject: 'newer Bash', message: messageFor(features)}]
      : []
  })
}

export default fileRule({
  name: 'bash-version',
  severity: 'warning',
  summary: 'Hooks, scripts and commands use nothing that is newer than Bash 3.2.',
  why: "macOS ships Bash 3.2, which has no `mapfile`, `declare -A` or `${name,,}`. `#!/usr/bin/env bash` finds a newer one only where the user has installed it. Unasked, it judges hooks and their scripts, and a skill's own commands and scripts where the config lists `platforms`. A fence may be a sample, and is reported only where the config or a flag asks for this rule.",
  fix: 'Use a `while read` loop for `mapfile`, `case` for an associative array, and `tr` to change case. Nothing is reported in a script that checks `BASH_VERSINFO`, or where `platforms` lacks macOS.',
  evidence: 'Documented in the NEWS file of Bash. Not tested on macOS.',
  kinds: ['skill', 'agent', 'command', 'script'],
  check(file, report, wantsOptIn) {
    const atLoadTime = (file.kind === 'skill' || file.kind === 'command' ? loadTimeCommands(file) : []).flatMap(
      ({command, start}) => newerBashFeatures(command).map(({name}) => ({name, at: () => start})),
    )
    const optIn = file.kind !== 'script' && atLoadTime.length === 0
    if (optIn && !wantsOptIn) return
    const inPieces = shellPieces(file).flatMap((piece) =>
      newerBashFeatures(piece.text).map(({name, offset}) => ({name, at: () => piece.placeOf(offset)})),
    )
    const features = [...inPieces, ...atLoadTime]
    if (features[0])
      report({
        at: features[0].at(),
        subject: 'newer Bash',
        message: messageFor(features),
        optIn,
      })
  },
  confirm(repo, reports) {
    if (!shipsTo(repo, 'macos')) return []
    // A model can work around a script of its skill, so that counts only where the config names the system.
    const inFiles = onShellThatRuns(repo, reports).map((report) => ({
      ...report,
      optIn: report.optIn || (report.severity === 'warning' && !repo.config.platforms),
    }))
    return [...hookFaults(repo), ...inFiles]
  },
  examples: [
    {
      bad: {
        ...hookedPlugin,
        ...hookRunning('bash "${CLAUDE_PLUGIN_ROOT}/hooks/greet.sh"'),
        'hooks/greet.sh': 'echo "Ready, ${USER^^}."\n',
      },
      good: {'hooks/greet.sh': 'echo "Ready, $(echo "$USER" | tr a-z A-Z)."\n'},
    },
  ],
})
