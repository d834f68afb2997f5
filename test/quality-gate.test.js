import {join} from 'node:path'
import {expect, test} from 'vitest'
import {commandJudge, judgePairs} from '../evals/quality/judge.js'
import {verdict} from '../evals/quality/verdict.js'
import {checkout, folder} from './support/repos.js'

const price = {margin: 0.5, perDollar: 0.25, perMinute: 0.05}

/** Synthetic documents that state their own worth. */
const pairs = (gains, dollars = 1) =>
  gains.map((gain) => ({
    task: 'Plan it.',
    inline: {text: 'worth 5', dollars: 1, seconds: 60},
    elevated: {text: `worth ${5 + gain}, by Fable`, dollars, seconds: 60},
  }))
const worths = (question) => [...question.matchAll(/worth (\d)/g)].map((match) => Number(match[1]))
const fair = (question) => worths(question).join(' ')
const steady = [2, 1, 2, 3, 2, 1, 2, 3, 2, 2]

test.each([
  ['a steady gain ships', pairs(steady), true],
  ['no gain does not', pairs(Array(10).fill(0)), false],
  ['a loss does not', pairs(steady.map((gain) => -gain)), false],
  ['a gain lost in noise does not', pairs([4, -3, 4, -3, 4, -2, 4, -2, 4, 0]), false],
  ['a gain that costs too much does not', pairs(steady, 9), false],
])('%s', async (_, given, ship) => {
  expect(verdict(await judgePairs(given, fair), price).ship).toBe(ship)
})

test('the interval is the one from a table of t', async () => {
  const {interval} = verdict(await judgePairs(pairs(steady), fair), price)
  expect(interval[1] - 2).toBeCloseTo((2.262 * Math.sqrt(4 / 9)) / Math.sqrt(10), 3)
})

test('the judge sees no model name, and its liking for the first place cancels out', async () => {
  const questions = []
  const judged = await judgePairs(pairs([0, 0]), (question) => questions.push(question) && '9 3')
  expect(judged.map(({delta}) => delta)).toEqual([0, 0])
  expect(questions.filter((question) => /fable|elevated|inline/i.test(question))).toEqual([])
})

test('too few pairs, a same-family judge and an unreadable answer are refused', async () => {
  expect(() => verdict([], price)).toThrow('too few')
  expect(() => commandJudge('ask', 'claude-opus-5')).toThrow('same family')
  expect(() => commandJudge('claude -p', 'gpt-5.5')).toThrow('same family')
  await expect(judgePairs(pairs([1]), () => 'Both are good.')).rejects.toThrow('two scores')
})

test('the command takes a judge command or a person', () => {
  const project = folder({
    'pairs.jsonl': pairs(steady)
      .map((pair) => JSON.stringify(pair))
      .join('\n'),
  })
  const run = (args, input) =>
    project.run(process.execPath, [join(checkout, 'evals/quality/run.js'), '--pairs', 'pairs.jsonl', ...args], {input})
  expect(run(['--judge', "grep -o 'worth .' | cut -c7 | xargs", '--judge-model', 'grep']).status).toBe(0)
  expect(run(['--judge', 'person'], '5 5\n'.repeat(20)).status).toBe(1)
})
