import {rules} from '../../rules/index.ts'
import {gatedText, json, skill, stub} from '../../rules/shared/samples.ts'
import {plannedFixes} from '../../src/lint/engine/fix.ts'
import {runInMemory} from '../../src/lint/engine/in-memory.ts'

export {gatedText, json, skill, stub}

export const A = 'skills/a/SKILL.md'
export const B = 'skills/b/SKILL.md'

/** Two skills that share a gated file. Line 6 of each is the stub's first statement. */
export const gated = {
  [A]: skill(stub, 'a'),
  'skills/a/references/deep.md': gatedText,
  [B]: skill(stub, 'b'),
  'skills/b/references/deep.md': gatedText,
}

export const twins = {
  [A]: skill('Read `ref.md`.', 'a'),
  'skills/a/ref.md': 'one\ntwo\n',
  [B]: skill('Read `ref.md`.', 'b'),
  'skills/b/ref.md': 'one\ntwo\n',
}

export const declaredTwins = {
  ...twins,
  'fable-lint.json': json({parity: [{files: ['skills/a/ref.md', 'skills/b/ref.md']}]}),
}

export function block(text, name = 'shared') {
  return `<!-- ${name}:start -->\n${text}\n<!-- ${name}:end -->`
}

function present(files) {
  return Object.fromEntries(Object.entries(files).filter(([, file]) => file !== null))
}

export async function findings(files, options) {
  return (await runInMemory(present(files), rules, options)).findings
}

/** Every finding as "rule file:line", with a warning marked by "?". */
export async function found(files, options) {
  return (await findings(files, options)).map(
    ({rule, file, line, severity}) => `${rule}${severity === 'warning' ? '?' : ''} ${file}:${line}`,
  )
}

/** The default findings, and the opt-in ones of the rule that `expected` starts with. */
export async function foundWith(expected, files) {
  return [...new Set([...(await found(files)), ...(await found(files, {asked: [expected.split(/[? ]/)[0]]}))])]
}

/** The files once no fix is left. */
export async function fixed(files, passes = 10) {
  const changes = plannedFixes(await runInMemory(present(files), rules))
  if (changes.length === 0) return files
  if (passes === 0) throw new Error('The fixes do not settle.')
  return fixed({...files, ...Object.fromEntries(changes.map(({path, content}) => [path, String(content)]))}, passes - 1)
}
