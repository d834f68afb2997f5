import fc from 'fast-check'
import {expect, test} from 'vitest'
import {nextStep} from '../../src/stepwise/runtime/dispatch.ts'

/** Plays outcomes, over and over, until the policy stops dispatching. */
function play(policy, outcomes) {
  const attempts = []
  for (let step = nextStep(policy, []); attempts.length < 100; step = nextStep(policy, attempts)) {
    if (step.action !== 'dispatch') return {attempts, end: step.action}
    attempts.push({model: step.model, effort: step.effort, outcome: outcomes[attempts.length % outcomes.length]})
  }
  return {attempts}
}

const ladder = {kind: 'ladder', tier: 'sonnet'}
const role = {kind: 'role', model: 'haiku', effort: 'low'}

test.each([
  [ladder, 'passed', 'sonnet done'],
  [ladder, 'failed', 'sonnet sonnet fable/medium fable/high fable/xhigh stop'],
  [ladder, 'transient', 'sonnet sonnet sonnet stop'],
  [ladder, 'blocked passed', 'sonnet fable/medium done'],
  [ladder, 'failed transient failed passed', 'sonnet sonnet sonnet fable/medium done'],
  [ladder, 'failed failed refusal failed', 'sonnet sonnet fable/medium opus/high stop'],
  [ladder, 'refusal failed passed', 'sonnet opus/high sonnet done'],
  [ladder, 'refusal', 'sonnet opus/high stop'],
  [ladder, 'failed failed unavailable passed', 'sonnet sonnet fable/medium opus/high done'],
  [ladder, 'blocked unavailable transient failed', 'sonnet fable/medium opus/high opus/high stop'],
  [ladder, 'unavailable failed failed passed', 'sonnet opus/high opus/high fable/medium done'],
  [ladder, 'unavailable', 'sonnet opus/high stop'],
  [role, 'transient failed', 'haiku/low haiku/low stop'],
])('%j after "%s"', (policy, outcomes, expected) => {
  const {attempts, end} = play(policy, outcomes.split(' '))
  expect([...attempts.map(({model, effort}) => (effort ? `${model}/${effort}` : model)), end].join(' ')).toBe(expected)
})

test('every sequence ends, and Fable is reached only after two failed checks or a blocked', () => {
  const outcomes = fc.array(
    fc.constantFrom('passed', 'failed', 'failed', 'blocked', 'transient', 'transient', 'refusal', 'unavailable'),
    {minLength: 1, maxLength: 40},
  )
  fc.assert(
    fc.property(fc.constantFrom('haiku', 'sonnet', 'opus'), outcomes, (tier, sequence) => {
      const {attempts, end} = play({kind: 'ladder', tier}, sequence)
      expect(end).toBe(attempts.at(-1).outcome === 'passed' ? 'done' : 'stop')
      const first = attempts.findIndex(({model}) => model === 'fable')
      const before = attempts.slice(0, first).map(({outcome}) => outcome)
      if (first >= 0)
        expect(before.includes('blocked') || before.filter((item) => item === 'failed').length >= 2).toBe(true)
      expect(attempts.map(({effort}) => effort)).not.toContain('max')
    }),
    {seed: 7, numRuns: 3000},
  )
})
