import type {Repo} from '../src/lint/model/model.ts'
import {repeatedKeys} from '../src/lint/source/json.ts'
import {locator} from '../src/lint/source/positions.ts'
import {type Report, repoRule} from '../src/rule.ts'
import type {Keys} from '../src/shared/json.ts'
import {skill, skillPath} from './shared/samples.ts'

/** What JSON makes of `\b` and `\f`, which a pattern or a Windows path means otherwise. */
const escapes = {'\b': ['b', 'a backspace'], '\f': ['f', 'a form feed']}
/** A phrase or a pattern may well hold these. A term or a path does not. */
const whiteSpace = {'\t': ['t', 'a tab'], '\n': ['n', 'a line break'], '\r': ['r', 'a carriage return']}

/** Lists that say what an entry guards. */
const guardedLists = ['terms', 'patterns', 'phrases', 'paths', 'files', 'folders']

function* valueFaults(repo: Repo, value: unknown, keys: Keys): Generator<Report> {
  const place = (): ReturnType<Repo['locate']> => repo.locate(repo.configPath, keys)
  const isWord = ['terms', 'paths'].includes(String(keys.at(-2)))
  for (const [character, [letter, name]] of Object.entries({...escapes, ...(isWord && whiteSpace)})) {
    if (typeof value !== 'string' || !value.includes(character)) continue
    yield {
      ...place(),
      subject: value,
      message: `\`${JSON.stringify(value)}\` holds ${name}, which is what \\${letter} means in JSON, so it matches nothing.`,
      hint: `Write two backslashes: \\\\${letter}`,
    }
  }
  if (typeof value !== 'object' || value === null) return
  const lists = Object.entries(value).filter(([key]) => keys.length === 2 && guardedLists.includes(key))
  const selectsNothing = (list: string[]): boolean => list.every((item) => item.startsWith('!'))
  const [selections, contents] = [
    lists.filter(([key]) => ['files', 'folders'].includes(key)),
    lists.filter(([key]) => !['files', 'folders'].includes(key)),
  ]
  const isEmpty =
    (contents.length > 0 && contents.every(([, list]) => list.length === 0)) ||
    selections.some(([, list]) => list.length > 0 && selectsNothing(list))
  if (isEmpty)
    yield {
      ...place(),
      subject: `empty ${keys[0]}`,
      message: `This entry of \`${keys[0]}\` lists nothing to check, so it guards nothing.`,
      hint: 'Fill in its list, or remove it. A pattern that starts with ! only takes paths out of another.',
    }
  for (const [key, inner] of Array.isArray(value) ? value.entries() : Object.entries(value))
    if (key !== 'plugins') yield* valueFaults(repo, inner, [...keys, key])
}

export default repoRule({
  name: 'config-mistake',
  severity: 'error',
  restsOn: 'config',
  housekeeping: true,
  summary: 'The config has no repeated key, no pattern that JSON has mangled, and no entry that lists nothing.',
  why: 'Such a config is valid JSON, and a guard that its author relies on is off.',
  fix: 'Join the values of a repeated key. Write each backslash of a pattern twice.',
  check(repo, report) {
    const text = repo.configText ?? ''
    for (const {key, offset} of repeatedKeys(text))
      report({
        file: repo.configPath,
        ...locator(text)(offset),
        subject: key,
        message: `\`${key}\` is given a second time, so its first value is dropped.`,
        hint: 'Join the two values under one key.',
      })
    for (const fault of valueFaults(repo, repo.config, [])) report(fault)
  },
  examples: [
    {
      bad: {[skillPath]: skill('Draft.'), 'fable-lint.json': '{"banned": [{"patterns": ["\\bacme\\b"]}]}\n'},
      good: {'fable-lint.json': '{"banned": [{"patterns": ["\\\\bacme\\\\b"]}]}\n'},
    },
  ],
})
