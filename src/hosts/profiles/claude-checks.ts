// What Claude Code demands of a manifest, a marketplace, hooks and servers.
import * as v from 'valibot'
import type {Checks} from '../profile.ts'
import * as s from '../schemas.ts'

const object = s.objectWithoutNulls
const name = s.matching(/^\S+$/, 'a name with no space')

const remote = (): s.Schema => object({url: s.someText}, {headers: s.mapOf(s.text), timeout: s.positive})
const server = (): s.Schema =>
  s.byKind(
    'type',
    {http: remote(), 'streamable-http': remote(), sse: remote(), ws: remote(), sdk: s.mapping},
    object(
      {command: s.someText},
      {type: s.oneOf('stdio', 'http', 'sse', 'ws'), args: s.texts, env: s.mapOf(s.text), timeout: s.positive},
    ),
  )

export const servers: Checks = () => [
  // A list of servers is read too, with numbers for their names.
  ['drops', s.byType({list: s.mapping}, s.serverList(server(), s.listOf(server())))],
]

const languageServer = (): s.Schema =>
  object({command: s.someText, extensionToLanguage: s.mapOf(s.text)}, {args: s.texts})

export const languageServers: Checks = () => [['drops', s.mapOf(languageServer())]]

export const pluginSettings: Checks = () => {
  const unread = s.refused("left out, since a plugin's settings cannot hold it")
  return [['ignores', s.ifObject(s.object({}, {permissions: unread}))]]
}

/** A path, an object that stands in for the file, or a list of either. */
function pathsOr(inline: s.Schema, path: s.Schema = s.text): s.Schema {
  const one = s.byType({text: path, object: inline}, s.refused('a path or an object'))
  return s.byType({list: s.listOf(one)}, one)
}

function components(): s.Entries {
  const command = v.lazy((value) => object('content' in Object(value) ? {content: s.text} : {source: s.text}))
  return {
    skills: s.textOrTexts,
    agents: s.textOrTexts,
    outputStyles: s.textOrTexts,
    commands: s.byType({object: s.mapOf(command)}, s.textOrTexts),
    hooks: pathsOr(s.mapping),
    mcpServers: pathsOr(s.mapOf(server())),
    lspServers: pathsOr(s.mapOf(languageServer()), s.matching(/\.json$/, 'the path of a .json file')),
  }
}

function settings(): s.Entries {
  const option = s.closedObject(
    {type: s.oneOf('string', 'number', 'boolean', 'directory', 'file'), title: s.text, description: s.text},
    {
      ...{required: s.flag, sensitive: s.flag, multiple: s.flag},
      ...{default: s.anything, options: s.listOf(s.anything), min: s.number, max: s.number},
    },
  )
  const optionName = v.pipe(s.text, v.regex(/^[A-Za-z_]\w*$/, 'named with letters, digits and "_"'))
  const userConfig = v.pipe(s.mapping, v.record(optionName, option) as never)
  return {
    version: s.text,
    defaultEnabled: s.flag,
    settings: s.mapping,
    userConfig,
    dependencies: s.listOf(s.byType({object: object({name: s.text})}, s.text)),
    channels: s.listOf(object({server: s.someText}, {displayName: s.text, userConfig})),
  }
}

const person = (): s.Schema => object({name: s.someText}, {email: s.text, url: s.text})
const about = (): s.Entries => ({
  $schema: s.text,
  displayName: s.text,
  description: s.text,
  author: person(),
  homepage: v.pipe(s.text, v.url('a URL')),
  repository: s.text,
  license: s.text,
  keywords: s.texts,
})

export const manifest: Checks = () => [
  ['refuses-plugin', object({name}, {...components(), ...settings()})],
  [
    'validator',
    object(
      {name: s.notMatching(/^(?:claude|anthropics?)-/, 'a name that does not start with a reserved word')},
      about(),
    ),
  ],
]

function source(): s.Schema {
  const pinned = {ref: s.text, sha: s.matching(/^[a-f\d]{40}$/, 'a whole commit id of 40 characters')}
  const kinds = {
    github: object({repo: s.text}, pinned),
    url: object({url: s.text}, pinned),
    'git-subdir': object({url: s.text, path: s.text}, pinned),
    npm: object({package: s.text}),
    archive: s.mapping,
    command: s.mapping,
  }
  return s.byType({text: s.text}, s.byKind('source', kinds, object({source: s.oneOf(...Object.keys(kinds))})))
}

export const marketplace: Checks = () => {
  const top = {description: s.text, version: s.text}
  const entry = {...about(), ...components(), ...settings(), category: s.text, tags: s.texts, strict: s.flag}
  return [
    [
      'refuses-marketplace',
      object(
        {
          name: s.matching(/^[^\s/\\]+$/, 'a name with no space or slash'),
          owner: person(),
          plugins: s.listOf(s.anything),
        },
        {...top, metadata: object({}, {...top, pluginRoot: s.text})},
      ),
    ],
    ['refuses-plugin', s.object({}, {plugins: s.listOf(object({name, source: source()}, entry))})],
  ]
}

/** With `strict: false` the entry is the whole definition, so it may not add components to a manifest. */
export const entryBesideManifest: Checks = () => {
  const strict = v.custom((value) => value !== false, 'true, since the entry adds components to a manifest')
  const declares = (entry: unknown): boolean =>
    s.list('skills agents commands hooks outputStyles').some((key) => key in Object(entry))
  return [['refuses-plugin', v.lazy((entry) => (declares(entry) ? object({}, {strict}) : s.anything))]]
}

function handler(command: s.Schema): s.Schema {
  const common = {timeout: s.positive, statusMessage: s.text, once: s.flag, if: s.text}
  const ofCommands = {async: s.flag, asyncRewake: s.flag, shell: s.oneOf('bash', 'powershell'), args: s.texts}
  const kinds = {
    command: object({command}, {...common, ...ofCommands}),
    http: object({url: s.someText}, {...common, headers: s.mapOf(s.text)}),
    mcp_tool: object({server: s.someText, tool: s.someText}, common),
    prompt: object({prompt: s.someText}, {...common, model: s.text}),
    agent: object({prompt: s.someText}, {...common, model: s.text}),
  }
  return s.byKind('type', kinds, object({type: s.oneOf(...Object.keys(kinds))}))
}

export const hooks: Checks = () => {
  const groups = (command: s.Schema): s.Schema =>
    s.listOf(object({hooks: s.listOf(handler(command))}, {matcher: s.text}))
  // These hooks can forbid a tool, so the host does not run the plugin without them.
  const guards = s.ifObject(s.object({}, {PreToolUse: groups(s.text), PermissionRequest: groups(s.text)}))
  const file = {description: s.text}
  return [
    ['refuses-plugin', s.ifObject(s.object({}, {hooks: s.byType({list: s.mapping}, guards)}))],
    // A file of `modules` needs no `hooks`.
    ['drops-file', v.lazy((value) => object(Object(value).modules ? {} : {hooks: s.mapping}, file))],
    ['drops', s.object({}, {hooks: s.mapOf(groups(s.someText))})],
  ]
}
