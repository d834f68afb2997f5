import type {Example, Rule} from '../../rule.ts'
import type {MemoryFiles} from '../source/memory.ts'
import type {Finding} from './finding.ts'
import {publicPart} from './finding.ts'
import {plannedFixes} from './fix.ts'
import {runInMemory} from './in-memory.ts'

export function goodFiles({bad, good}: Example): MemoryFiles {
  return Object.fromEntries(Object.entries({...bad, ...good}).filter(([, file]) => file !== null)) as MemoryFiles
}

export async function checkExamples(rule: Rule, others: Rule[] = []): Promise<Finding[][]> {
  if (!rule.examples?.length) throw new Error(`${rule.name} has no examples.`)
  const results: Finding[][] = []
  for (const [index, example] of rule.examples.entries()) {
    const fail = (reason: string): never => {
      throw new Error(`${rule.name}, example ${index + 1}: ${reason}`)
    }
    const lint = async (files: MemoryFiles): ReturnType<typeof runInMemory> => {
      const {repo, findings} = await runInMemory(files, [...new Set([...others, rule])], {
        before: example.before,
        packed: example.packed,
        asked: 'all',
      })
      return {repo, findings: findings.filter((finding) => finding.rule === rule.name)}
    }
    const bad = await lint(example.bad)
    if (bad.findings.length === 0) fail('the bad files draw no finding.')
    const [left] = (await lint(goodFiles(example))).findings
    if (left) fail(`the good files draw a finding: ${left.message}`)
    const fixed = Object.fromEntries(plannedFixes(bad).map(({path, content}) => [path, content]))
    if ((await lint({...example.bad, ...fixed})).findings.some(({fix}) => fix)) fail('its fix does not settle.')
    results.push(bad.findings.map(publicPart))
  }
  return results
}
