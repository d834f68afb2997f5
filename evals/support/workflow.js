import {join} from 'node:path'
import {onTestFinished} from 'vitest'
import {here} from '../install.js'
import {claudeMarkers, stage} from './stage.js'

// The check prints through Node, whose output Codex's sandbox drops unless it goes to a real pipe.
const files = {'value.txt': 'bad\n', 'check.sh': 'node -p "6 * 7"; grep -qx good value.txt\n'}

export const permissions = {
  claude: {args: ['--permission-mode', 'dontAsk', '--allowedTools', 'Bash,Read,Edit,Write,Grep']},
  codex: {args: ['--dangerously-bypass-hook-trust', '-s', 'workspace-write'], env: claudeMarkers},
}

/** A host whose project has a failing check. `stepwise` runs the command there, as from a terminal. */
export async function stageWorkflow(host, options) {
  const staged = await stage(host, {files, ...options})
  onTestFinished(staged.sandbox.remove)
  const stepwise = async (...args) =>
    (await staged.sandbox.run(process.execPath, [here('../bin/stepwise'), ...args])).stdout
  return {...staged, stepwise, path: (name) => join(staged.sandbox.cwd, name)}
}

/** The pattern's first group, in the latest string of a request that has it. */
export function told({strings}, pattern) {
  return strings.map((text) => pattern.exec(text)).findLast(Boolean)?.[1]
}
