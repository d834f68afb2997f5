// Makes variants of a valid base, mechanically. A variant is `{id, files}`, and a file is text or `{link}`.
import {bodyOf, fieldsOf, json} from './parts.js'

const ofEachType = {text: 'word', number: 7, flag: true, list: ['word'], object: {word: 'word'}}

function typeOf(value) {
  if (Array.isArray(value)) return 'list'
  return {string: 'text', number: 'number', boolean: 'flag', object: 'object'}[typeof value]
}

/** A copy with another value at a path of keys. `undefined` leaves the key out. */
export function withValue(data, [key, ...rest], value) {
  if (key === undefined) return value
  const inner = withValue(data?.[key], rest, value)
  if (Array.isArray(data))
    return data.flatMap((item, index) => (`${index}` !== key ? [item] : inner === undefined ? [] : [inner]))
  const {[key]: _, ...others} = data ?? {}
  return inner === undefined ? others : {...data, [key]: inner}
}

function changesOf(valid, wrongTypes) {
  const others = Object.entries(ofEachType).filter(([type]) => type !== typeOf(valid))
  const empty = {text: '', list: [], object: {}, number: 0}[typeOf(valid)]
  const [first] = others
  if (wrongTypes === 'one') return {[first[0]]: first[1]}
  return {
    'left out': undefined,
    null: null,
    ...Object.fromEntries(others),
    ...(empty !== undefined && {empty}),
    ...(typeOf(valid) === 'list' && {'list of numbers': [7]}),
    ...(typeOf(valid) === 'number' && {negative: -1, fraction: 1.5}),
    ...(typeOf(valid) === 'object' && {'unknown key': {...valid, surplus: 'word'}}),
  }
}

/**
 * Varies the data in one file of `base`. A field is a dotted path, and '' is the whole file.
 * - `fields`: a valid value for each. It is tried, and so is the field left out, null, empty and of each other type.
 * - `lesser`: the same, with only the valid value and one wrong type.
 * - `values`: further values by label, such as those at a field's limits.
 */
export function fieldVariants(group, {base, file, data, write = json, fields = {}, lesser = {}, values = {}}) {
  const tried = [
    ...Object.entries(fields).map(([path, valid]) => [path, {valid, ...changesOf(valid)}]),
    ...Object.entries(lesser).map(([path, valid]) => [path, {valid, ...changesOf(valid, 'one')}]),
    ...Object.entries(values),
  ]
  return tried.flatMap(([path, changes]) =>
    Object.entries(changes).flatMap(([label, value]) => {
      const changed = withValue(data, path ? path.split('.') : [], value)
      const id = `${group}: ${path || 'file'} ${label}`
      return changed === undefined ? [] : [{id, files: {...base, [file]: write(changed)}}]
    }),
  )
}

/** Each form that the path of a file or a folder can take. `path` exists, and has no `./`. */
export function pathForms(path) {
  return {
    'with ./': `./${path}`,
    'without ./': path,
    'in a list': [`./${path}`],
    'through ..': `./other/../${path}`,
    outside: `../${path}`,
    absolute: `/${path}`,
    missing: './missing',
    'beside a missing one': [`./${path}`, './missing'],
    'beside one without ./': [`./${path}`, 'other'],
    'as a glob': `./${path.replace(/[^/]+$/, '*')}`,
    'with a backslash': `.\\${path.replaceAll('/', '\\')}`,
    'in capitals': `./${path.toUpperCase()}`,
  }
}

/** The ways in which a JSON file is saved or broken. */
export function jsonSyntaxVariants(group, {base, file, data}) {
  const text = json(data)
  const texts = {
    'byte order mark': `\uFEFF${text}`,
    CRLF: text.replaceAll('\n', '\r\n'),
    comment: `// A note.\n${text}`,
    'trailing comma': text.replace(/\n}\n$/, ',\n}\n'),
    'cut short': text.slice(0, -3),
    'no bytes': '',
  }
  return Object.entries(texts).map(([label, written]) => ({
    id: `${group}: ${label}`,
    files: {...base, [file]: written},
  }))
}

/** The ways in which the frontmatter of the skill, agent or command `mark` is saved or broken. */
export function frontmatterVariants(group, {base, file, mark}) {
  const {name, description} = fieldsOf(mark)
  const body = `\n${bodyOf(mark)}\n`
  const framed = (lines) => `---\nname: ${name}\n${lines}\n---\n${body}`
  const clean = framed(`description: ${description}`)
  const texts = {
    clean,
    'byte order mark': `\uFEFF${clean}`,
    CRLF: clean.replaceAll('\n', '\r\n'),
    'no frontmatter': body,
    'empty frontmatter': `---\n---\n${body}`,
    'blank first line': `\n${clean}`,
    'never closed': `---\nname: ${name}\ndescription: ${description}\n${body}`,
    'closing dashes after a value': `---\nname: ${name}\ndescription: "${description}"---\n${body}`,
    'a heading after the closing dashes': `---\nname: ${name}\ndescription: "${description}"\n---# Steps\n\n${body}`,
    'spaces after the dashes': clean.replaceAll('---\n', '--- \n'),
    'colon in a value': framed(`description: ${description} Use when: asked`),
    'colon on the next line': framed(`description: ${description}\n  Use when: asked`),
    'unclosed quote': framed(`description: "${description}`),
    'unclosed quote that ends at the margin': framed(`description: "${description}\nUse when: asked"`),
    'text after a quote': framed(`description: "Notes" ${description}`),
    'brackets after a quote': framed(`description: ${description}\nargument-hint: "<query>" [--deep]`),
    'brackets between two quotes': framed(`description: ${description}\nargument-hint: "a" [b] "c"`),
    'brackets after a quote, beside a block': framed(
      `description: >\n  ${description}\nargument-hint: "<query>" [--deep]`,
    ),
    'text after a block sign': framed(`description: > **Notes** ${description}`),
    'text after a bracket': framed(`description: [x] ${description}`),
    'two brackets': framed(`description: ${description}\nargument-hint: [a] [b]`),
    'leading backtick': framed(`description: \`x\` ${description}`),
    'leading at sign': framed(`description: @x ${description}`),
    'at sign in a list': framed(`description: ${description}\ntags: [a, @b]`),
    'at sign in a nested list': framed(`description: ${description}\nmetadata:\n  tags: [a, @b]`),
    'leading at sign in a nested value': framed(`description: ${description}\nmetadata:\n  team: @docs`),
    'colon in a nested value': framed(`description: ${description}\nmetadata:\n  team: Docs: all`),
    'leading star': framed(`description: *x* ${description}`),
    'tab indent': framed(`description: ${description}\nmetadata:\n\tteam: docs`),
    'duplicate key': framed(`description: First.\ndescription: ${description}`),
    'line with no key': framed(`description: ${description}\nstray words`),
    'folded block': framed(`description: >\n  ${description}\n  Use when: asked`),
    anchor: framed(`description: &text ${description}\nlicense: *text`),
    comment: framed(`# A note.\ndescription: ${description}`),
  }
  return Object.entries(texts).map(([label, text]) => ({id: `${group}: ${label}`, files: {...base, [file]: text}}))
}

/** Each layout is files that join or replace those of `base`. `undefined` removes one. */
export function layoutVariants(group, base, layouts) {
  return Object.entries(layouts).map(([label, changed]) => ({
    id: `${group}: ${label}`,
    files: Object.fromEntries(Object.entries({...base, ...changed}).filter(([, file]) => file !== undefined)),
  }))
}
