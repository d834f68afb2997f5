import {hosts as profiles} from '../src/hosts/hosts.ts'
import {isRemote} from '../src/lint/model/installs/manifest-files.ts'
import {isLeftOut} from '../src/lint/model/installs/offered.ts'
import type {Install, Repo} from '../src/lint/model/model.ts'
import {folderOf, isInside, joinPath} from '../src/lint/source/paths.ts'
import {pluginRule} from '../src/rule.ts'
import {textAt} from '../src/shared/json.ts'
import {type DataFault, reportsOf} from './shared/data-files.ts'
import {componentFaults, faultsOf, formOf} from './shared/declared-paths.ts'
import {observed} from './shared/evidence.ts'
import {json as asJson, skill, skillPath} from './shared/samples.ts'

const pointing = (skills: string): Record<string, string> => ({
  '.claude-plugin/plugin.json': asJson({name: 'kit', skills}),
  '.codex-plugin/plugin.json': asJson({name: 'kit', skills}),
})
const market = (source: string): Record<string, string> => ({
  '.claude-plugin/marketplace.json': asJson({name: 'kits', owner: {name: 'Docs'}, plugins: [{name: 'kit', source}]}),
})

function* sourceFaults(
  repo: Repo,
  {path: file, folder: home, host, json, entries}: Repo['marketplaces'][number],
): Generator<DataFault> {
  const effects = profiles[host].marketplace?.sources ?? {}
  const rooted = textAt(json, 'metadata', 'pluginRoot') !== undefined
  for (const {index, json: entry, source, folder} of entries) {
    const place = {file, keys: ['plugins', index, 'source'], host, item: 'plugin'}
    const written = textAt(entry, 'source')
    if (effects.url && written && isRemote(written))
      yield {
        ...place,
        found: `\`${written}\` is a bare URL`,
        effect: effects.url,
        form: 'url',
        hint: 'Write {"source": "url", "url": "…"}.',
      }
    if (source === undefined || folder === undefined) continue
    const [fault, found] =
      faultsOf(repo, source, folder).find(([kind]) => effects[kind] && !(rooted && kind === 'no-dot-slash')) ?? []
    const effect = fault && effects[fault]
    // A host that is given a repo reads only the marketplace at its top.
    if (effect && found)
      yield {
        ...place,
        found,
        effect,
        form: formOf(fault),
        minor: home !== '',
        optIn: home !== '',
        cause: `${fault} in ${file}`,
      }
  }
}

/** Parts that lie beside the manifest, in its folder, where the host does not look. */
function* misplacedParts(repo: Repo, {host, manifest, folder, format, roots}: Install): Generator<DataFault> {
  const home = folderOf(manifest?.path ?? '')
  if (host === 'unknown' || !manifest || home === folder || format?.borrowed) return
  for (const kind of ['skills', 'commands', 'agents', 'hooks'] as const) {
    const [usual] = format?.components[kind]?.usual ?? []
    const place = joinPath(home, kind)
    if (
      !usual ||
      !repo.list(home).includes(kind) ||
      repo.links.has(place) ||
      roots[kind].some((root) => isInside(root, place) || isInside(place, root))
    )
      continue
    // A copy at the plugin's root is the one that counts, and a folder of hooks may hold only their scripts.
    if (
      repo.lookup(joinPath(folder, usual)).found !== 'nothing' ||
      (kind === 'hooks' && !repo.entries.has(joinPath(home, usual)))
    )
      continue
    const hint = `Move it to ${joinPath(folder, kind)}.`
    yield {
      file: manifest.path,
      keys: [],
      found: `\`${place}\` lies in the manifest's own folder`,
      hint,
      host,
      effect: 'drops',
      item: `${kind} there`,
      cause: `parts beside the manifests of ${folder}`,
    }
  }
}

export default pluginRule({
  name: 'manifest-paths',
  severity: 'error',
  restsOn: 'profile',
  summary: 'The paths of components, icons and marketplace entries exist, inside the plugin.',
  why: 'A host installs such a plugin with parts missing, or not at all. A new key for a folder that the last commit did not have either is a warning. An old key of that kind, a missing image, a plugin that your marketplace leaves out, and a marketplace below the top of the repo, are reported only where the config or a flag asks for this rule. In a plain run, an old key that is not read from an entry is a warning where the plugin has the usual file too. `claude plugin validate` misses a source folder that does not exist.',
  fix: "Correct the path. A marketplace's `metadata.pluginRoot` goes in front of sources that do not start with a dot.",
  evidence: observed('claude', 'codex'),
  check(repo, report, {installs}) {
    const faults = installs.flatMap((install) =>
      [...componentFaults(repo, install), ...misplacedParts(repo, install)].map((fault) => ({
        ...fault,
        optIn: fault.optIn || isLeftOut(repo, install),
      })),
    )
    reportsOf(repo, faults).forEach(report)
  },
  confirm: (repo, reports) => [
    ...reports,
    ...reportsOf(
      repo,
      repo.marketplaces.flatMap((marketplace) => [...sourceFaults(repo, marketplace)]),
    ),
  ],
  examples: [
    {bad: {...pointing('./skils/'), 'extra/notes/SKILL.md': skill('Draft.')}, good: pointing('./extra/')},
    {bad: {...pointing('extra'), 'extra/notes/SKILL.md': skill('Draft.')}, good: pointing('./extra/')},
    {bad: {...market('./kit'), [skillPath]: skill('Draft.')}, good: market('./')},
  ],
})
