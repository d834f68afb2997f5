import {spawnSync} from 'node:child_process'
import {readFileSync, rmSync} from 'node:fs'
import {join} from 'node:path'
import {here} from '../install.js'

/** @typedef {{name: string, args: string[], cwd: string, before?(): void, input?: string, env?: object, ok?: number[]}} Subject */

/** Runs each Node program in turn, round after round, so that a busy machine slows them all alike. */
export function measure(/** @type {Subject[]} */ subjects, /** @type {string} */ scratch, rounds = 11) {
  function once({name, args, cwd, before, input, env, ok = [0, 1]}, preload = []) {
    before?.()
    const options = {
      cwd,
      input,
      maxBuffer: 2 ** 30,
      env: {PATH: process.env.PATH, HOME: scratch, NO_UPDATE_NOTIFIER: '1', ...env},
    }
    const start = performance.now()
    const {status, stderr} = spawnSync(process.execPath, [...preload, ...args], options)
    if (!ok.includes(status)) throw new Error(`${name} ended with ${status}: ${stderr}`)
    return performance.now() - start
  }
  // This run also warms the caches.
  const megabytes = subjects.map((subject) => {
    rmSync(join(scratch, 'peak'), {force: true})
    once(subject, ['--require', here('bench/peak-memory.cjs')])
    return Number(readFileSync(join(scratch, 'peak'), 'utf8')) / 1024
  })
  const times = Array.from({length: rounds}, () => subjects.map((subject) => once(subject)))
  return subjects.map(({name}, index) => ({
    name,
    median: times.map((round) => round[index]).sort((a, b) => a - b)[rounds >> 1],
    megabytes: megabytes[index],
  }))
}

/** A Markdown table, with each time as a ratio to the rows at the indexes `against`. */
export function table(title, rows, against) {
  const line = (cells) => `| ${cells.join(' | ')} |\n`
  const head = [title, 'Median ms', ...against.map((index) => `× ${rows[index].name}`), 'Peak MB']
  const cells = ({name, median, megabytes}) => [
    name,
    median.toFixed(0),
    ...against.map((index) => (median / rows[index].median).toFixed(2)),
    megabytes.toFixed(0),
  ]
  return [head, head.map(() => '---'), ...rows.map(cells)].map(line).join('')
}
