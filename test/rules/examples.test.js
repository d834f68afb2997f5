import {expect, test} from 'vitest'
import {rules} from '../../rules/index.ts'
import {checkExamples, goodFiles} from '../../src/lint/engine/rule-tester.ts'
import {found} from '../support/files.js'

function reportOf({severity, file, line, column, endLine, endColumn, message, hint, related, fix}) {
  return [
    `${severity} ${file} ${line}:${column}-${endLine}:${endColumn}${fix ? ' (has a fix)' : ''}`,
    `  ${message}`,
    ...(hint ? [`  hint: ${hint}`] : []),
    ...related.map((place) => `  see: ${place.file}:${place.line} ${place.message ?? ''}`.trimEnd()),
  ].join('\n')
}

test.each(rules)('$name reports its bad examples as recorded, and its good ones pass every rule', async (rule) => {
  const reports = (await checkExamples(rule, rules)).map((findings) => findings.map(reportOf).join('\n'))
  expect(`\n${reports.join('\n\n')}\n`).toMatchSnapshot()
  for (const example of rule.examples) expect(await found(goodFiles(example), {before: example.before})).toEqual([])
})
