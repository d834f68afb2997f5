import {hosts as profiles} from '../src/hosts/hosts.ts'
import type {Install, Repo} from '../src/lint/model/model.ts'
import {pluginRule, type Report} from '../src/rule.ts'
import {listAt, textAt, valueAt} from '../src/shared/json.ts'
import {checked, type DataFault, overlayOf, reportsOf} from './shared/data-files.ts'
import {observed} from './shared/evidence.ts'
import {otherFileFaults} from './shared/other-files.ts'
import {json as asJson, skill, skillPath} from './shared/samples.ts'

const manifests = (value: object): Record<string, string> => ({
  '.claude-plugin/plugin.json': asJson(value),
  '.codex-plugin/plugin.json': asJson(value),
})

function* entryFaults({path: file, host, entries}: Repo['marketplaces'][number]): Generator<DataFault> {
  const names = new Set<string | undefined>()
  for (const {index, json} of entries) {
    const name = textAt(json, 'name')
    if (name && names.has(name))
      yield {
        file,
        keys: ['plugins', index, 'name'],
        found: `\`${name}\` is listed twice`,
        host,
        effect: 'drops',
        item: 'second entry',
        minor: true,
      }
    names.add(name)
  }
}

function* nameMismatch({host, manifest, listing}: Install): Generator<DataFault> {
  const [own, listed] = [textAt(manifest?.json, 'name'), textAt(listing?.json, 'name')]
  const effect = host !== 'unknown' && profiles[host].marketplace?.otherName
  if (!effect || !listing || !own || !listed || own === listed) return
  const found = `\`${listed}\` is named \`${own}\` in ${manifest?.path}`
  yield {file: listing.marketplace.path, keys: ['plugins', listing.index, 'name'], found, host, effect, item: 'plugin'}
}

function* reservedName({path: file, host, json}: Repo['marketplaces'][number]): Generator<DataFault> {
  const name = textAt(json, 'name') ?? ''
  if (!profiles[host].marketplace?.reservedNames?.includes(name)) return
  const found = `\`${name}\` is a name that only the host's maker may use`
  // The files do not tell who publishes them.
  yield {file, keys: ['name'], found, host, effect: 'refuses-marketplace', item: 'plugin', minor: true}
}

function listingFaults({host, manifest, listing}: Install): DataFault[] {
  if (!listing) return []
  const {besideManifest, withoutManifest} = profiles[listing.marketplace.host].marketplace?.entryChecks ?? {}
  const entry = {path: listing.marketplace.path, at: ['plugins', listing.index], data: listing.json}
  if (manifest) return checked(host, 'plugin', besideManifest, entry)
  return checked(host, 'plugin', withoutManifest, entry).map((fault) => ({
    ...fault,
    found: `The plugin has no manifest, and its entry's ${fault.found}`,
  }))
}

/** A plugin is installed as NAME@MARKETPLACE. */
function* uninstallableName({host, name, manifest, listing}: Install): Generator<DataFault> {
  const written = listing ? textAt(listing.json, 'name') : name
  const place = listing
    ? {file: listing.marketplace.path, keys: ['plugins', listing.index, 'name']}
    : {file: manifest?.path ?? '', keys: ['name']}
  if (host === 'unknown' || !profiles[host].observed || !profiles[host].marketplace || !written?.includes('@')) return
  yield {
    ...place,
    found: `The \`@\` in \`${written}\` is taken for the start of a marketplace's name`,
    host,
    effect: 'refuses-plugin',
    item: 'plugin',
  }
}

function* absentDependencies({host, manifest, listing}: Install): Generator<DataFault> {
  if (host === 'unknown' || !manifest || !listing || !profiles[host].marketplace?.holdsDependencies) return
  const listed = listing.marketplace.entries.map(({json}) => json.name)
  for (const [index, item] of listAt(manifest.json, 'dependencies').entries()) {
    const name = textAt(item, 'name') ?? String(item)
    if (listed.includes(name) || name.includes('@') || textAt(item, 'marketplace')) continue
    const found = `\`${name}\` is not in ${listing.marketplace.path}`
    const hint = 'List it there, or say which `marketplace` it comes from.'
    yield {file: manifest.path, keys: ['dependencies', index], found, hint, host, effect: 'drops', item: 'plugin'}
  }
}

function overlayFaults(repo: Repo, install: Install): DataFault[] {
  const {host, format} = install
  const overlay = overlayOf(repo, install)
  if (!overlay || host === 'unknown') return []
  const checks = profiles[host].plugins?.find(({manifest}) => manifest === format?.overlay)?.checks
  return checked(host, 'plugin', checks, {path: overlay.path, data: overlay.json})
}

function* manifestFaults(repo: Repo, installs: Install[]): Generator<DataFault> {
  for (const install of installs) {
    const {host, manifest, format} = install
    if (manifest) yield* checked(host, 'plugin', format?.checks, {path: manifest.path, data: manifest.json})
    yield* uninstallableName(install)
    yield* absentDependencies(install)
    yield* otherFileFaults(repo, install)
    yield* nameMismatch(install)
    yield* listingFaults(install)
    yield* overlayFaults(repo, install)
  }
}

function* marketplaceFaults({marketplaces, config}: Repo): Generator<DataFault> {
  for (const marketplace of marketplaces) {
    const {host, path, json} = marketplace
    // A file with no list of plugins has no users, and is most often a leftover.
    const isLeftover = valueAt(json, 'plugins') === undefined && !config.hosts?.includes(host)
    const whenOld = isLeftover ? 'warning' : undefined
    for (const fault of checked(host, 'plugin', profiles[host].marketplace?.checks, {path, data: json}))
      yield {...fault, whenOld}
    yield* entryFaults(marketplace)
    yield* reservedName(marketplace)
  }
}

export default pluginRule({
  name: 'manifest-shape',
  severity: 'error',
  restsOn: 'profile',
  habitual: true,
  summary:
    "Manifests, marketplaces and a plugin's other files of settings have the keys and types that their host requires.",
  why: 'A host can refuse a whole plugin or marketplace over one wrong value. Where only its published schema says so, the finding is a warning. Where it loads the plugin and only its validator objects, that is reported only where the config or a flag asks for this rule. In a plain run, an old missing or wrong key of a marketplace that has no `plugins` is a warning, unless `hosts` in the config names its host.',
  fix: 'Correct the key.',
  evidence: `${observed('claude', 'codex')} Cursor's shape follows its published schemas, and was not run. Agent Plugins is documented at https://agent-plugins.org/schemas/1.0.0/plugin.schema.json.`,
  check(repo, report, {installs}) {
    reportsOf(repo, manifestFaults(repo, installs)).forEach(report)
  },
  confirm(repo, reports) {
    const isNew = (found: Report): boolean =>
      !reports.some(({file, line, column}) => file === found.file && line === found.line && column === found.column)
    return [...reports, ...reportsOf(repo, marketplaceFaults(repo)).filter(isNew)]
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
