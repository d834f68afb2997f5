// A throwaway checkout of a clone, to lint its commits in. Nothing of the clone is run.
import {execFileSync, spawnSync} from 'node:child_process'
import {mkdtempSync, rmSync} from 'node:fs'
import {tmpdir} from 'node:os'
import {join, resolve} from 'node:path'
import {linter} from './clones.js'

/** Gives `work` the checkout's folder, a way to run git there, and a way to lint there. */
export function inScratch(clone, work) {
  const folder = mkdtempSync(join(tmpdir(), 'scratch-'))
  const options = {cwd: folder, encoding: 'utf8', maxBuffer: 2 ** 28, stdio: 'pipe'}
  const git = (...args) => execFileSync('git', args, options)
  function lint(...flags) {
    const {stdout, stderr} = spawnSync(
      process.execPath,
      [linter, '--no-plugins', '--format', 'json', ...flags],
      options,
    )
    if (!stdout && !stderr.includes('Nothing to lint')) throw new Error(`The linter gave no report: ${stderr}`)
    return stdout ? JSON.parse(stdout).findings : []
  }
  try {
    git('clone', '--quiet', '--shared', resolve(clone), '.')
    return work({folder, git, lint})
  } finally {
    rmSync(folder, {recursive: true, force: true})
  }
}
