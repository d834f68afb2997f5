import {expect, test} from 'vitest'
import {rules} from '../../rules/index.ts'
import {checkExamples, goodFiles} from '../../src/lint/rule-tester.ts'
import {found} from '../support/files.js'

test.each(rules)('$name flags its bad examples, and its good ones pass every rule', async (rule) => {
  await checkExamples(rule, rules)
  for (const example of rule.examples) expect(await found(goodFiles(example), {before: example.before})).toEqual([])
})
