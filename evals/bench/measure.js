import {spawnSync} from 'node:child_process'
import {readFileSync, rmSync} from 'node:fs'
import {join} from 'node:path'
import {here} from '../install.js'

/** @typedef {{name: string, program?: string, args: string[], cwd: string, before?(): void, input?: string, env?: object, ok?: number[]}} Subject */

/** The CPU time of the children that have ended, in ms and in steps of ten. A busy machine sways it less. Linux only. */
function childCpuTime() {
  if (process.platform !== 'linux') return Number.NaN
  const [user, system] = readFileSync('/proc/self/stat', 'utf8').split(') ').at(-1).split(' ').slice(13, 15)
  return (Number(user) + Number(system)) * 10
}

/** Runs each program in turn, round after round, so that a busy machine slows them all alike. */
export function measure(/** @type {Subject[]} */ subjects, /** @type {string} */ scratch, rounds = 11) {
  function once({name, program = process.execPath, args, cwd, before, input, env, ok = [0, 1]}, more = {}) {
    before?.()
    const options = {
      cwd,
      input,
      maxBuffer: 2 ** 30,
      env: {PATH: process.env.PATH, HOME: scratch, NO_UPDATE_NOTIFIER: '1', ...env, ...more},
    }
    const [start, cpuBefore] = [performance.now(), childCpuTime()]
    const {status, stdout, stderr} = spawnSync(program, args, options)
    if (!ok.includes(status)) throw new Error(`${name} ended with ${status}: ${stderr}`)
    return {time: performance.now() - start, cpu: childCpuTime() - cpuBefore, outputBytes: stdout.length}
  }
  // This run also warms the caches.
  const firstRuns = subjects.map((subject) => {
    rmSync(join(scratch, 'peak'), {force: true})
    const {outputBytes} = once(subject, {NODE_OPTIONS: `--require ${JSON.stringify(here('bench/peak-memory.cjs'))}`})
    return {outputBytes, megabytes: Number(readFileSync(join(scratch, 'peak'), 'utf8')) / 1024}
  })
  const runs = Array.from({length: rounds}, () => subjects.map((subject) => once(subject)))
  return subjects.map(({name}, index) => {
    const median = (figure) => runs.map((round) => round[index][figure]).sort((a, b) => a - b)[rounds >> 1]
    return {name, median: median('time'), cpu: median('cpu'), ...firstRuns[index]}
  })
}

export function markdownTable(head, rows) {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |\n`).join('')
}

/** A Markdown table, with each time as a ratio to the rows at the indexes `against`. */
export function table(title, rows, against) {
  const ratios = against.map((index) => `× ${rows[index].name}`)
  const cells = ({name, median, cpu, megabytes}) => [
    name,
    median.toFixed(0),
    ...against.map((index) => (median / rows[index].median).toFixed(2)),
    cpu.toFixed(0),
    ...against.map((index) => (cpu / rows[index].cpu).toFixed(2)),
    megabytes.toFixed(0),
  ]
  return markdownTable([title, 'Median ms', ...ratios, 'CPU ms', ...ratios, 'Peak MB'], rows.map(cells))
}
