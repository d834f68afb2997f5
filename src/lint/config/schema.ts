import * as v from 'valibot'
import {hostIds} from '../../hosts/hosts.ts'

const described = <Schema extends v.GenericSchema>(schema: Schema, text: string): Schema =>
  v.pipe(schema, v.description(text)) as unknown as Schema

const word = v.pipe(v.string(), v.minLength(1, 'expected some text'))
const words = v.array(word)
const globs = v.pipe(words, v.minLength(1, 'expected at least one path or glob'))
const host = v.picklist(hostIds)
const severities = v.record(v.string(), v.picklist(['error', 'warning', 'warn', 'off']))

const gate = v.strictObject({
  host: described(host, 'The one host that may see the terms.'),
  terms: described(v.optional(words), 'Words that no other host may be shown. Default for claude: fable.'),
  files: described(v.optional(words), 'The gated files. Default: those that a stub or their own title gates.'),
  stubs: described(
    v.optional(words),
    'Further sentences that count as the stub, in any language. {file} stands for the gated file; a sentence without it is a second statement.',
  ),
  allow: described(v.optional(words), 'Further paths where the terms may stand.'),
})

const parity = v.strictObject({
  files: described(v.optional(globs), 'The copies. With `block`: the files that must hold the block.'),
  block: described(v.optional(word), 'Compare the text between NAME:start and NAME:end comments.'),
  folders: described(v.optional(globs), 'Folders that mirror each other: the same files, with the same content.'),
  source: described(v.optional(word), 'The canonical copy or folder.'),
  compare: described(
    v.optional(v.picklist(['bytes', 'body'])),
    '`body` leaves the frontmatter of Markdown files to each copy. Default: bytes.',
  ),
  except: described(v.optional(words), 'With `folders`: files that each folder may have its own way.'),
})

const hint = described(v.optional(word), 'Shown with each finding.')
const patterns = described(v.optional(words), 'Regular expressions. ^ and $ are the ends of a line; (?i) ignores case.')

const banned = v.strictObject({
  terms: described(v.optional(words), 'Words, in any case.'),
  patterns,
  files: described(v.optional(globs), 'Where the terms and patterns are banned. Default: all that ships.'),
  paths: described(v.optional(globs), 'Paths where no file may lie.'),
  hint,
})

const required = v.strictObject({
  files: globs,
  phrases: described(v.optional(words), 'Exact text, however it is wrapped.'),
  patterns,
  ordered: described(v.optional(v.boolean()), 'The phrases come in the order of their list, and so do the patterns.'),
  hint,
})

const field = v.strictObject({
  files: globs,
  key: described(word, 'A name, names joined by dots, or a JSON pointer. A step * stands for every item.'),
  pattern: described(v.optional(word), 'A regular expression that the value has to match.'),
  equals: described(v.optional(v.unknown()), 'The one value allowed.'),
  oneOf: described(
    v.optional(v.pipe(v.array(v.unknown()), v.minLength(1, 'expected at least one value'))),
    'The values allowed.',
  ),
  absent: described(v.optional(v.boolean()), 'The key may not be set.'),
  hint,
})

const same = v.strictObject({
  values: described(globs, 'Each is a glob and a JSON pointer, such as package.json#/version.'),
  hint,
})

const scenario = v.strictObject({
  run: described(v.optional(word), 'A command that the model tries to run. It is never carried out.'),
  write: described(v.optional(word), 'A file that the model tries to write. It is never written.'),
  prompt: described(v.optional(word), 'What the user types.'),
  skill: described(v.optional(word), 'A skill that is invoked.'),
  expect: described(v.optional(v.picklist(['blocked', 'asks', 'allowed'])), 'What the hooks make of it.'),
  sees: described(v.optional(word), 'A text that reaches the model, in any case.'),
  neverSees: described(v.optional(word), 'A text that does not reach the model, in any case.'),
  hosts: described(v.optional(v.array(host)), 'Default: every host that is tested.'),
  plugin: described(v.optional(word), 'The plugin to install, where the repo has several.'),
})

const test = v.strictObject({
  project: described(v.optional(word), 'A folder that is copied, made a git repo, and worked in.'),
  env: described(v.optional(v.record(v.string(), v.string())), 'Variables for hooks and servers. Give made-up values.'),
  scenarios: described(v.optional(v.array(scenario)), 'What should happen, once for all hosts.'),
})

export const configSchema = v.strictObject({
  $schema: v.optional(v.string()),
  version: described(v.optional(v.literal(1)), 'The format of this file. Default: 1.'),
  hosts: described(v.optional(v.array(host)), "Target hosts. Default: what each plugin's manifests imply."),
  platforms: described(
    v.optional(v.array(v.picklist(['linux', 'macos', 'windows']))),
    'The systems that your users have. Default: Linux and macOS, and Windows where the repo shows that it cares.',
  ),
  gates: described(v.optional(v.array(gate)), 'Host-specific text. Default: inferred from stubs and titles.'),
  parity: described(v.optional(v.array(parity)), 'Files, folders and marked blocks that must stay identical.'),
  configKeys: v.optional(
    v.strictObject({
      documentedIn: described(v.optional(words), 'The config templates. Default: found by name.'),
      keys: described(v.optional(words), 'Keys that every template must document.'),
      retired: described(v.optional(words), 'Keys that no skill or template may name.'),
    }),
  ),
  rules: described(v.optional(severities), 'Severity by rule name.'),
  overrides: described(v.optional(v.array(v.strictObject({files: globs, rules: severities}))), 'Severity by path.'),
  ignore: described(v.optional(words), 'Paths that are not linted.'),
  banned: described(v.optional(v.array(banned)), 'Terms, patterns and paths to keep out.'),
  required: described(v.optional(v.array(required)), 'Phrases and patterns that each of these files has to keep.'),
  fields: described(v.optional(v.array(field)), 'What a key in frontmatter, JSON or YAML has to be.'),
  same: described(v.optional(v.array(same)), 'Values that have to be equal.'),
  budgets: described(
    v.optional(v.array(v.strictObject({files: globs, bytes: v.pipe(v.number(), v.minValue(0))}))),
    'The most bytes that each of these files may have.',
  ),
  release: v.optional(
    v.strictObject({tags: described(v.optional(word), 'A glob for the tags of releases, such as kit-v*.')}),
  ),
  test: described(v.optional(test), 'For `fable-lint test`.'),
  plugins: described(
    v.optional(v.array(v.union([word, v.tuple([word, v.unknown()])]))),
    'Modules with further rules, or [module, options] for a remark-lint rule.',
  ),
})

export type Config = v.InferOutput<typeof configSchema>
