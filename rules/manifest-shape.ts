import {type DataFile, kit, repoRule} from '../src/rule.ts'

const {json: asJson, skill, skillPath} = kit.sample
const manifests = (value: object): Record<string, string> => ({
  '.claude-plugin/plugin.json': asJson(value),
  '.codex-plugin/plugin.json': asJson(value),
})

type Fault = [keys: kit.Keys, found: string, severity?: 'warning']

const isText = (value: unknown): boolean => typeof value === 'string'
const sourceNeeds: Record<string, string[]> = {
  github: ['repo'],
  url: ['url'],
  'git-subdir': ['url', 'path'],
  npm: ['package'],
  local: ['path'],
}

function* nameFaults(json: unknown, host: DataFile['host'], at: kit.Keys = []): Generator<Fault> {
  const name = kit.valueAt(json, 'name')
  if (typeof name !== 'string' || name === '') yield [[...at, 'name'], '`name` is missing or is not text']
  else if (/\s/.test(name)) yield [[...at, 'name'], '`name` has a space in it']
  else if (host === 'agent-plugins' && !/^[a-z\d.-]{1,64}$/.test(name))
    yield [['name'], '`name` is not up to 64 of a-z, 0-9, "." and "-"']
}

function* pluginFaults({json, host}: DataFile): Generator<Fault> {
  yield* nameFaults(json, host)
  const has = (key: string): boolean => (kit.valueAt(json, key) ?? undefined) !== undefined
  const soft = host === 'codex' || host === 'cursor' ? 'warning' : undefined
  if (has('version') && !isText(kit.valueAt(json, 'version'))) yield [['version'], '`version` is not text']
  for (const key of ['description', 'homepage', 'repository', 'license'])
    if (has(key) && !isText(kit.valueAt(json, key))) yield [[key], `\`${key}\` is not text`, soft]
  if (has('author') && host !== 'codex' && !kit.isObject(kit.valueAt(json, 'author')))
    yield [['author'], '`author` is not an object such as {"name": "…"}', soft]
  if (has('keywords') && !Array.isArray(kit.valueAt(json, 'keywords')))
    yield [['keywords'], '`keywords` is not a list', soft]
  for (const key of ['skills', 'agents'])
    if (has(key) && host !== 'agent-plugins' && ![kit.valueAt(json, key)].flat().every(isText))
      yield [[key], `\`${key}\` is not a path or a list of paths`, soft]
  if (host === 'claude' && /^(?:claude|anthropics?)-/.test(kit.textAt(json, 'name') ?? ''))
    yield [['name'], '`name` starts with a reserved word', 'warning']
  for (const key of host === 'agent-plugins' ? Object.keys(json as object) : [])
    if (!kit.agentPluginsKeys.includes(key))
      yield [[key], `\`${key}\` is no key of the Agent Plugins schema`, 'warning']
}

function* marketplaceFaults({json, host}: DataFile): Generator<Fault> {
  yield* nameFaults(json, host)
  if (host === 'claude' && !kit.textAt(json, 'owner', 'name')) yield [['owner'], '`owner` is missing or has no `name`']
  if (!Array.isArray(kit.valueAt(json, 'plugins'))) yield [['plugins'], '`plugins` is missing or is not a list']
  const names = new Set<string | undefined>()
  for (const [index, entry] of kit.listAt(json, 'plugins').entries()) {
    const [at, name, source] = [['plugins', index], kit.textAt(entry, 'name'), kit.valueAt(entry, 'source')]
    yield* nameFaults(entry, host, at)
    if (name && names.has(name)) yield [[...at, 'name'], `\`${name}\` is listed twice`]
    names.add(name)
    const kind = kit.textAt(source, 'source') ?? ''
    const lacking = Object.hasOwn(sourceNeeds, kind) && sourceNeeds[kind]?.find((key) => !kit.textAt(source, key))
    if (!isText(source) && !kind)
      yield [[...at, 'source'], '`source` is missing, or is neither a path nor an object with a `source`']
    else if (lacking) yield [[...at, 'source'], `a \`${kind}\` source has no \`${lacking}\``]
  }
}

export default repoRule({
  name: 'manifest-shape',
  severity: 'error',
  summary: 'Manifests and marketplaces have the keys and types that their host requires.',
  why: 'A host refuses the whole plugin over one wrong key. Keys that are merely unknown are not reported, except under the closed Agent Plugins schema.',
  fix: 'Correct the key.',
  evidence: `${kit.observed('claude', 'codex')} Cursor's shape follows published plugins, and was not run. Agent Plugins is documented at https://agent-plugins.org/schemas/1.0.0/plugin.schema.json.`,
  check(repo, report) {
    function judge(file: DataFile, faultsOf: (file: DataFile) => Generator<Fault>): void {
      if (file.json === undefined) return
      const faults: Iterable<Fault> = kit.isObject(file.json) ? faultsOf(file) : [[[], 'the file is not a JSON object']]
      for (const [keys, found, severity] of faults)
        report({
          ...repo.locate(file.path, keys),
          message: `${kit.readerOf(file)} ${severity ? 'may refuse' : 'refuses'} this: ${found}.`,
          severity,
        })
    }
    for (const file of repo.plugins.flatMap((plugin) => plugin.manifests)) judge(file, pluginFaults)
    for (const file of repo.marketplaces) judge(file, marketplaceFaults)
  },
  examples: [
    {
      bad: {...manifests({version: '1.0.0'}), [skillPath]: skill('Draft.')},
      good: manifests({name: 'kit', version: '1.0.0'}),
    },
    {
      bad: {...manifests({name: 'kit', version: 1}), [skillPath]: skill('Draft.')},
      good: manifests({name: 'kit', version: '1.0.0'}),
    },
  ],
})
