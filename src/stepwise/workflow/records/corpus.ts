import {existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync} from 'node:fs'
import {join} from 'node:path'
import {listAt, textAt} from '../../../shared/json.ts'
import {isPlaceholder} from '../../../shared/placeholder.ts'
import {entriesOf} from '../events.ts'
import {reportOn} from '../gates/report.ts'
import {readSpec, readSpecFile, specFindings} from '../spec/spec-gate.ts'
import {specFile} from '../spec/template.ts'
import {parseJournal, readJournal} from '../store/journal.ts'
import type {Workspace} from '../store/project.ts'
import {redact} from '../store/redact.ts'
import type {Task} from '../store/task.ts'
import {appendRecord, writeText} from '../store/writer.ts'
import {fingerprint} from '../tree.ts'
import {timelineMarkdown, timelineOf} from './timeline.ts'

export const ratings = ['exemplary', 'normal', 'flawed'] as const
const shelves = ['golden', 'flawed']

export function shelfOf({state}: Task): string {
  return state.rating?.rating === 'flawed' ? 'flawed' : 'golden'
}

export function promotedCopy({project, id}: Task): string | undefined {
  return shelves.map((shelf) => join(project.store, 'corpus', shelf, id)).find(existsSync)
}

/** Why a closed task cannot become an example. */
export function barToPromotion(task: Task): string | undefined {
  const {state} = task
  if (state.everBypassed) return 'Its gates were bypassed.'
  if (!state.rating) return `It has no rating. Run: stepwise rate ${ratings.join('|')}`
  if (promotedCopy(task)) return 'It is in the corpus already.'
  if (shelfOf(task) === 'flawed') return undefined
  if (state.closed?.outcome !== 'done') return 'It was left unfinished, so it can only be a flawed example.'
  if (state.ungatedEdits) return 'Files were changed before its spec, so it can only be a flawed example.'
  return specFindings(task, readSpec(task)).length > 0
    ? 'It has no complete spec, so it can only be a flawed example.'
    : undefined
}

/** The reasons to doubt a closed task's evidence: those shown after it closed or, with no such line, those that hold now. */
export function doubtsAbout(task: Task): string[] {
  const {project, id, state} = task
  const entries = readJournal(project, id)
  const closed = entries.findIndex(({type}) => type === 'close')
  const final = entriesOf(entries.slice(closed), 'report').at(-1)
  if (final) return final.flags
  const tree = state.tree?.id === state.closed?.tree && state.tree ? state.tree : fingerprint(project)
  return [...new Set([...(entriesOf(entries, 'report').at(-1)?.flags ?? []), ...reportOn(task, tree).flags])]
}

/** Copies a task into the corpus, whole or not at all, and returns the folder. */
export function promoteTask(task: Task): string {
  const {project, id, state} = task
  const folder = join(project.store, 'corpus', shelfOf(task), id)
  const draft = `${folder}.tmp`
  const entries = readJournal(project, id)
  rmSync(draft, {recursive: true, force: true})
  mkdirSync(draft, {recursive: true})
  for (const entry of entries) appendRecord(join(draft, 'journal.jsonl'), entry)
  if (existsSync(specFile(task))) writeText(join(draft, 'task.yaml'), readFileSync(specFile(task), 'utf8'))
  writeText(join(draft, 'timeline.md'), timelineMarkdown(state.goal, timelineOf(entries)))
  renameSync(draft, folder)
  return folder
}

const identifying: [RegExp, string][] = [
  [/\b[a-z][a-z\d+.-]{1,20}:\/\/\S+/gi, '[url]'],
  [/[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+/g, '[address]'],
  [/(["'`])(?:[A-Za-z]:|~)?[\\/][^"'`\n]{1,300}\1|(?<!\S)(?!and\/or\b)[^\s/\\]*[\\/]\S*[\w/\\]/g, '[path]'],
  [/\b\d{1,3}(?:\.\d{1,3}){3}\b/g, '[address]'],
  [
    /\b(?:ladder-)?\d{4}-\d\d-\d\d-[\da-f]{8}\b|\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|\b(?=[a-f]*\d)[\da-f]{7,}\b|\b[A-Z]{2,10}-\d{2,}\b(?<!SHA-\d+|UTF-\d+|AES-\d+|ISO-\d+)|#\d+\b/g,
    '[id]',
  ],
  [/(?<![\w.-])(?!e\.g|i\.e)[\w-]*(?:\.[A-Za-z][\w-]*)+/g, '[name]'],
]

function anonymous(text: string): string {
  return identifying
    .reduce((all, [pattern, mark]) => all.replace(pattern, mark), redact(text.slice(0, 2000)))
    .replace(/\s+/g, ' ')
    .trim()
}

function rulesIn(folder: string, shelf: string): {kind: string; text: string}[] {
  const stated =
    entriesOf(parseJournal(readFileSync(join(folder, 'journal.jsonl'))).entries, 'rating').at(-1)?.rules ?? []
  // What a flawed task decided is nothing to go by.
  const {data} = shelf === 'golden' ? readSpecFile(join(folder, 'task.yaml')) : {}
  const pairs = (items: unknown[], kind: string, ...keys: string[]): {kind: string; text: string}[] =>
    items
      .map((item) => keys.map((key) => textAt(item, key)))
      .filter((texts) => !texts.some(isPlaceholder))
      .map((texts) => ({kind, text: texts.join(' — ')}))
  return [
    ...stated.map((text) => ({kind: 'rule', text})),
    ...pairs(
      listAt(data, 'decisions').flatMap((item) => listAt(item, 'rejected')),
      'avoid',
      'option',
      'why',
    ),
    ...pairs(listAt(data, 'risks'), 'risk', 'risk', 'mitigation'),
  ]
}

/** What the promoted tasks teach, with nothing that points back to them. */
export function distilledRules({store}: Workspace): {kind: string; text: string}[] {
  const rules = shelves.flatMap((shelf) => {
    const folder = join(store, 'corpus', shelf)
    return (existsSync(folder) ? readdirSync(folder).sort() : [])
      .filter((id) => /^[\w-]+$/.test(id))
      .flatMap((id) => rulesIn(join(folder, id), shelf))
  })
  const clean = rules.map(({kind, text}) => ({kind, text: anonymous(text)}))
  return [...new Map(clean.map((rule) => [rule.text.toLowerCase(), rule])).values()]
}
