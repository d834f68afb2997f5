import {here, programs} from '../install.js'
import {measure, table} from './measure.js'

/** `test` on the example plugin, with Claude Code and Codex together. */
export function onHosts(scratch, rounds) {
  const args = [here('../dist/cli/fable-lint.cjs'), 'test', '--claude', programs.claude, '--codex', programs.codex]
  const cwd = here('../examples/gated-plugin')
  const subjects = [
    {name: 'node -e 0', args: ['-e', '0'], cwd},
    {name: 'fable-lint test', args, cwd, ok: [0]},
  ]
  return table('examples/gated-plugin', measure(subjects, scratch, rounds), [0])
}
