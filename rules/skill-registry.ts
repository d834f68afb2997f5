import type {Repo, Skill} from '../src/lint/model/model.ts'
import {joinPath} from '../src/lint/source/paths.ts'
import {type Report, repoRule} from '../src/rule.ts'
import {isObject, type Keys, listAt, textAt, valueAt} from '../src/shared/json.ts'
import {json, skill, skillPath} from './shared/samples.ts'

const registry = (next: string): Record<string, string> => ({
  'skills/notes/registry.json': json({schemaVersion: 2, entry: 'notes', skills: [{id: 'notes', next: [next]}]}),
})

function* faults(data: unknown, {plugin}: Skill): Generator<[Keys, string]> {
  const entries = listAt(data, 'skills')
  const ids = entries.map((entry) => textAt(entry, 'id'))
  function* named(keys: Keys, known: unknown[], what: string): Generator<[Keys, string]> {
    const value = valueAt(data, ...keys)
    for (const [index, name] of [value ?? []].flat().entries())
      if (!known.includes(name))
        yield [
          Array.isArray(value) ? [...keys, index] : keys,
          `${JSON.stringify(name)} names no ${what} of this registry.`,
        ]
  }
  yield* named(['entry'], ids, 'skill')
  for (const [index, entry] of entries.entries()) {
    const at = ['skills', index]
    const folder = textAt(entry, 'skill') ?? ids[index]
    if (!ids[index] || ids.indexOf(ids[index]) < index) yield [[...at, 'id'], 'Each skill needs an id of its own.']
    else if (!plugin.skills.some(({name}) => name === folder))
      yield [at, `There is no skill \`${folder}\`, so a route to it leads nowhere.`]
    for (const key of ['next', 'fallback']) yield* named([...at, key], ids, 'skill')
    for (const [key, list] of [
      ['pack', 'packs'],
      ['gates', 'gates'],
    ] as const) {
      const declared = valueAt(data, list)
      if (isObject(declared)) yield* named([...at, key], Object.keys(declared), key.replace(/s$/, ''))
    }
    if (!['boolean', 'undefined'].includes(typeof valueAt(entry, 'parallelSafe')))
      yield [[...at, 'parallelSafe'], '`parallelSafe` takes true or false.']
  }
}

function* reportsFor(repo: Repo, holder: Skill, path: string): Generator<Report> {
  const text = repo.text(path) ?? ''
  // Any other file of that name is none of our business.
  if (!['"schemaVersion"', '"entry"', '"skills"'].every((key) => text.includes(key))) return
  let data: unknown
  try {
    data = JSON.parse(text)
  } catch {
    return yield {file: path, subject: 'syntax', message: 'This registry is not valid JSON, so no router can load it.'}
  }
  for (const [keys, message] of faults(data, holder))
    yield {...repo.locate(path, keys), subject: String(valueAt(data, ...keys)), message}
}

export default repoRule({
  name: 'skill-registry',
  severity: 'error',
  optIn: true,
  summary: "A router skill's `registry.json` has no dead target and no missing skill.",
  why: 'A router that hands over to a skill which is not there leaves the model with no instructions. A file counts as a registry when it has `schemaVersion`, `entry` and `skills`.',
  fix: 'Correct the name, or add the skill. Packs and gates are checked where the registry declares them.',
  check(repo, report) {
    for (const holder of repo.skills) {
      const path = joinPath(holder.folder, 'registry.json')
      if (repo.documents.has(path)) for (const found of reportsFor(repo, holder, path)) report(found)
    }
  },
  examples: [
    {
      bad: {
        'fable-lint.json': json({rules: {'skill-registry': 'error'}}),
        [skillPath]: skill('Route by `registry.json`.'),
        ...registry('publish'),
      },
      good: registry('notes'),
    },
  ],
})
