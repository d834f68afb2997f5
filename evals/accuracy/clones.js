// Reads the tables of this folder, and lints a folder of clones that are named owner+name.
import {execFileSync, spawnSync} from 'node:child_process'
import {readFileSync} from 'node:fs'
import {join} from 'node:path'
import {fileURLToPath} from 'node:url'

const here = (path) => fileURLToPath(new URL(path, import.meta.url))

export const linter = here('../../dist/cli/fable-lint.cjs')

/** The rows of a table with tabs between its cells, as objects by the names in its first row. */
export function readTable(name) {
  const [head, ...rows] = readFileSync(here(name), 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'))
  return rows.map((cells) => Object.fromEntries(head.map((key, index) => [key, cells[index] ?? ''])))
}

/** For each rule and level, how many of the labelled findings that are still shown are real. */
export function precisionTable() {
  const sums = new Map()
  for (const {rule, severity, real, labelled} of readTable('precision.tsv')) {
    const sum = sums.get(`${rule} ${severity}`) ?? {rule, severity, real: 0, labelled: 0}
    sums.set(`${rule} ${severity}`, {...sum, real: sum.real + Number(real), labelled: sum.labelled + Number(labelled)})
  }
  return [...sums.values()]
}

export const cloneOf = (clones, {repo}) => join(clones, repo.replace('/', '+'))

/** Nothing of the clone is run. A clone at another commit is refused, since the labels name lines. */
export function findingsOf(clones, {repo, commit}) {
  const options = {cwd: cloneOf(clones, {repo}), encoding: 'utf8', maxBuffer: 2 ** 28}
  if (execFileSync('git', ['rev-parse', 'HEAD'], options).trim() !== commit)
    throw new Error(`The clone of ${repo} is not at ${commit}.`)
  const args = [linter, '--no-plugins', '--no-cache', '--format', 'json']
  const {status, stdout, stderr} = spawnSync(process.execPath, args, options)
  if (status !== 0 && status !== 1) throw new Error(`${repo}: ${stderr}`)
  return JSON.parse(stdout).findings
}
