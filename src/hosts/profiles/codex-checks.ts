// What Codex demands of a manifest, a marketplace, hooks, servers and a skill's settings.
import * as v from 'valibot'
import type {Checks} from '../profile.ts'
import * as s from '../schemas.ts'

const object = s.objectWithoutNulls
const each = (keys: string, schema: s.Schema): s.Entries => Object.fromEntries(s.list(keys).map((key) => [key, schema]))
/** Text that may also be null, which is not so for most lists. */
const maybeTexts = (keys: string): s.Entries => each(keys, v.nullable(s.text))
/** Codex reads a list in place of an object, as its values in order. */
const orValues = (schema: s.Schema): s.Schema => s.byType({list: s.texts}, schema)

const name = s.matching(
  /^(?:[\w-]+(?:\.[\w-]+)*)?$/,
  'made of letters, digits, "_" and "-", with single dots between them',
)

export const manifest: Checks = () => {
  const shown = object(
    {},
    {
      ...maybeTexts(`displayName shortDescription longDescription developerName category brandColor logo logoDark
        composerIcon websiteURL websiteUrl privacyPolicyURL privacyPolicyUrl termsOfServiceURL termsOfServiceUrl`),
      ...each('capabilities screenshots', s.texts),
    },
  )
  const version = v.nullable(s.matching(/^[\w.+-]+$/, 'made of letters, digits, ".", "+", "_" and "-"'))
  const keys = {name, version, keywords: s.texts, interface: v.nullable(orValues(shown))}
  return [['refuses-plugin', object({}, {...keys, ...maybeTexts('description apps')})]]
}

export const agentPluginManifest: Checks = () => {
  const required = {
    $schema: s.oneOf('https://agent-plugins.org/schemas/1.0.0/plugin.schema.json'),
    name: s.matching(
      /^(?!.*(?:--|\.\.))[a-z\d](?:[a-z\d.-]{0,62}[a-z\d])?$/,
      'up to 64 of a-z and 0-9, with single "." or "-" between them',
    ),
  }
  const author = s.closedObject({}, each('name email url', s.text))
  const keys = {...each('version description homepage repository license', s.text), keywords: s.texts}
  return [
    ['refuses-plugin', object(required, {...keys, author: orValues(author)})],
    ['documented', s.closedObject(required, {...keys, author, extensions: s.mapping})],
  ]
}

const products = (): s.Schema => s.listOf(s.matching(/^(?:codex|chatgpt|atlas)$/i, 'one of CODEX, CHATGPT, ATLAS'))

export const marketplace: Checks = () => {
  const policy = object(
    {},
    {
      installation: s.oneOf('AVAILABLE', 'NOT_AVAILABLE', 'INSTALLED_BY_DEFAULT'),
      authentication: s.oneOf('ON_INSTALL', 'ON_USE'),
      products: v.nullable(products()),
    },
  )
  const kinds = {
    local: object({path: s.text}),
    url: object({url: s.text}),
    'git-subdir': object({
      url: s.text,
      path: s.matching(/[^./]/, 'a folder below the top, which `url` is for'),
    }),
    npm: object({package: s.text}),
  }
  const source = s.byType({text: s.text}, s.byKind('source', kinds, object({source: s.oneOf(...Object.keys(kinds))})))
  const entry = object({name: s.text, source: s.anything}, {policy, ...maybeTexts('category')})
  const top = {name: s.matching(/^[\w-]+$/, 'made of letters, digits, "_" and "-"'), plugins: s.listOf(entry)}
  return [
    ['refuses-marketplace', s.object(top, {interface: s.object({}, {displayName: s.text})})],
    ['refuses-plugin', s.object({}, {plugins: s.listOf(object({name, source}))})],
  ]
}

/** An entry stands in for the manifest once it says anything about the plugin itself. */
export const entryWithoutManifest: Checks = () => {
  const isBare = (entry: unknown): boolean =>
    Object.keys(Object(entry)).every((key) => /^(?:name|source|policy)$/.test(key))
  return [['refuses-plugin', v.lazy((entry) => (isBare(entry) ? object({description: s.text}) : s.anything))]]
}

export const events =
  s.list(`SessionStart SessionEnd UserPromptSubmit PreToolUse PostToolUse PermissionRequest PreCompact
  PostCompact SubagentStart SubagentStop Stop Interrupt`)

export const hooks: Checks = () => {
  const common = {timeout: v.nullable(s.count), ...maybeTexts('statusMessage')}
  const kinds = {
    command: object({command: s.text}, {...common, async: s.flag, ...maybeTexts('commandWindows')}),
    mcp_tool: object({server: s.text, tool: s.text}, common),
    prompt: s.mapping,
    agent: s.mapping,
  }
  const handler = s.byKind('type', kinds, object({type: s.oneOf(...Object.keys(kinds))}))
  const table = (group: s.Schema): s.Schema => object({}, each(events.join(' '), s.listOf(group)))
  const readable = table(object({}, {hooks: s.listOf(handler), ...maybeTexts('matcher')}))
  const runnable = table(
    object({hooks: s.listOf(s.byKind('type', {command: object({command: s.someText})}, s.anything))}),
  )
  return [
    ['drops-file', s.closedObject({}, {hooks: readable, ...maybeTexts('description')})],
    ['drops', s.object({}, {hooks: runnable})],
  ]
}

export const servers: Checks = () => {
  const options = {
    args: s.texts,
    cwd: s.text,
    ...each('env http_headers env_http_headers', s.mapOf(s.text)),
    ...each('startup_timeout_sec tool_timeout_sec', s.number),
    ...each('enabled required', s.flag),
    ...each('enabled_tools disabled_tools', s.texts),
  }
  const server = v.lazy((value) => s.object(Object(value).url ? {url: s.text} : {command: s.someText}, options))
  return [['drops', s.serverList(server)]]
}

export const agentPluginServers: Checks = () => {
  const command = s.matching(/^(?!.*\$\{).*\S/, 'a name or a path that starts with "./", with no variable')
  const local = s.closedObject(
    {type: s.oneOf('stdio', 'streamable-http', 'sse'), command},
    {args: s.texts, env: s.mapOf(s.text), cwd: s.text},
  )
  const server = s.byKind('type', each('streamable-http sse', object({url: s.someText})), local)
  return [
    [
      'drops-file',
      object({$schema: s.oneOf('https://agent-plugins.org/schemas/1.0.0/mcp.schema.json'), mcpServers: s.mapping}),
    ],
    ['drops', s.object({}, {mcpServers: s.mapOf(server)})],
  ]
}

export const skillSettings: Checks = () => [
  [
    'drops-file',
    s.object(
      {},
      {
        interface: s.object(
          {},
          each('display_name short_description default_prompt brand_color icon_small icon_large', s.scalar),
        ),
        dependencies: object(
          {},
          {tools: s.listOf(s.object({}, each('type value description transport command url', s.scalar)))},
        ),
        policy: object({}, {allow_implicit_invocation: v.nullable(s.flag), products: products()}),
      },
    ),
  ],
]
