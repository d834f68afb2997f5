import {execSync} from 'node:child_process'
import {randomInt} from 'node:crypto'
import {createInterface} from 'node:readline'

/** @typedef {(question: string) => Promise<string> | string} Judge */

const ownFamily = /\b(?:claude|anthropic|fable|opus|sonnet|haiku)/i

/** @returns {Judge} A command that reads the question and prints its answer. */
export function commandJudge(/** @type {string} */ command, /** @type {string | undefined} */ model) {
  if (!model) throw new Error('Name the model behind the judge with --judge-model.')
  if (ownFamily.test(`${model} ${command}`))
    throw new Error('A judge of the same family favours its own writing. Use another family, or a person.')
  return (question) => execSync(command, {input: question, encoding: 'utf8'})
}

/** @returns {Judge} */
export function personJudge() {
  const lines = createInterface({input: process.stdin})[Symbol.asyncIterator]()
  return async (question) => {
    console.error(question.replace(/[^\P{Cc}\n\t]/gu, ''))
    return (await lines.next()).value ?? ''
  }
}

function question(task, first, second) {
  const blind = (text) => text.replace(/\b(?:claude-)?(?:fable|opus|sonnet|haiku)(?:-\d+)*\b/gi, '[model]')
  return `Two documents answer this request: ${task}

<first>\n${blind(first)}\n</first>

<second>\n${blind(second)}\n</second>

Score each from 1 to 10 for being right about the project, complete, and safe to act on. Length earns nothing.
End with one line that holds only the two scores, as in: 6 8
`
}

/**
 * Each pair is judged twice, once in each order, so that a liking for either place cancels out.
 * @param {import('./verdict.js').Pair[]} pairs
 * @param {Judge} judge
 */
export async function judgePairs(pairs, judge) {
  const judged = pairs.map((pair) => ({...pair, delta: 0}))
  const waiting = judged.flatMap((pair) => [1, -1].map((sign) => ({pair, sign})))
  while (waiting.length > 0) {
    const [{pair, sign}] = waiting.splice(randomInt(waiting.length), 1)
    const [first, second] = sign > 0 ? [pair.elevated, pair.inline] : [pair.inline, pair.elevated]
    const last = (await judge(question(pair.task, first.text, second.text))).trim().split('\n').at(-1)
    const scores = last.split(/[\s,]+/).map(Number)
    if (scores.length !== 2 || !scores.every((score) => score >= 1 && score <= 10))
      throw new Error(`The judge's last line is not two scores from 1 to 10: ${JSON.stringify(last)}`)
    pair.delta += (sign * (scores[0] - scores[1])) / 2
  }
  return judged
}
