import {here} from '../install.js'
import {measure, table} from './measure.js'

/** The plugin's scripts, which an agent waits for on every run. */
export function scripts(scratch) {
  const script = (name) => here(`../skills/ce-plan/scripts/${name}.mjs`)
  const subjects = [
    {name: 'node -e 0', args: ['-e', '0']},
    {name: 'gate.mjs', args: [script('gate')]},
    {name: 'elevate.mjs decide', args: [script('elevate'), 'decide', '--skill', 'ce-plan', '--intent', 'yes']},
  ].map((subject) => ({cwd: scratch, env: {CLAUDECODE: '1'}, ok: [0], ...subject}))
  return table('Plugin', measure(subjects, scratch, 41), [0])
}
