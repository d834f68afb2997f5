// Whether elevated output beats inline output by enough to pay for it. See docs/evals.md.
import {existsSync, readFileSync} from 'node:fs'
import {resolve} from 'node:path'
import {parseArgs} from 'node:util'
import {commandJudge, judgePairs, personJudge} from './judge.js'
import {verdict} from './verdict.js'

const linesOf = (file) =>
  readFileSync(file, 'utf8')
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)

async function main() {
  const text = (value) => ({type: 'string', default: value})
  const {values: flags} = parseArgs({
    options: {
      pairs: text(),
      runs: text('20'),
      tasks: text(),
      project: text('.'),
      skill: text('ce-plan'),
      judge: text(),
      'judge-model': text(),
      margin: text('0.5'),
      'per-dollar': text('0.25'),
      'per-minute': text('0.05'),
    },
  })
  if (!flags.pairs || !flags.judge) throw new Error('Give --pairs FILE, and --judge COMMAND or --judge person.')
  const numbers = ['runs', 'margin', 'per-dollar', 'per-minute'].map((name) => Number(flags[name]))
  if (!numbers.every((value) => value >= 0)) throw new Error('Runs, margin and rates are numbers of zero or more.')
  const [runs, margin, perDollar, perMinute] = numbers
  const judge = flags.judge === 'person' ? personJudge() : commandJudge(flags.judge, flags['judge-model'])
  if (flags.tasks) {
    const count = runs - (existsSync(flags.pairs) ? linesOf(flags.pairs).length : 0)
    const {collect} = await import('./collect.js')
    await collect({
      file: flags.pairs,
      count,
      tasks: linesOf(flags.tasks),
      skill: flags.skill,
      project: resolve(flags.project),
    })
  }
  const pairs = linesOf(flags.pairs).map((line) => JSON.parse(line))
  const result = verdict(await judgePairs(pairs, judge), {margin, perDollar, perMinute})
  console.log(JSON.stringify(result, null, 2))
  return result.ship ? 0 : 1
}

process.exit(
  await main().catch((error) => {
    console.error(error.message)
    return 2
  }),
)
