import {isLeftOut} from '../src/lint/model/roles.ts'
import {kit, type Repo, repoRule} from '../src/rule.ts'
import {type DataFault, reportsOf} from './shared/data-files.ts'
import {componentFaults, faultsOf} from './shared/declared-paths.ts'

const {json: asJson, skill, skillPath} = kit.sample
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
  const effects = kit.profiles[host].marketplace?.sources ?? {}
  const rooted = kit.textAt(json, 'metadata', 'pluginRoot') !== undefined
  for (const {index, json: entry, source, folder} of entries) {
    const place = {file, keys: ['plugins', index, 'source'], host, item: 'plugin'}
    const written = kit.textAt(entry, 'source')
    if (effects.url && written && kit.isRemote(written))
      yield {
        ...place,
        found: `\`${written}\` is a bare URL`,
        effect: effects.url,
        hint: 'Write {"source": "url", "url": "…"}.',
      }
    if (source === undefined || folder === undefined) continue
    const [fault, found] =
      faultsOf(repo, source, folder).find(([kind]) => effects[kind] && !(rooted && kind === 'no-dot-slash')) ?? []
    const effect = fault && effects[fault]
    // A host that is given a repo reads only the marketplace at its top.
    if (effect && found)
      yield {...place, found, effect, minor: home !== '', optIn: home !== '', cause: `${fault} in ${file}`}
  }
}

export default repoRule({
  name: 'manifest-paths',
  severity: 'error',
  restsOn: 'profile',
  summary: 'The paths of components, icons and marketplace entries exist, inside the plugin.',
  why: 'A host installs such a plugin with parts missing, or not at all. A missing image is a warning, and so is a key for a folder that the last commit did not have either. `claude plugin validate` misses a source folder that does not exist. A plugin that your marketplace leaves out, and a marketplace below the top of the repo, are reported only where the config or a flag asks for this rule.',
  fix: "Correct the path. A marketplace's `metadata.pluginRoot` goes in front of sources that do not start with a dot.",
  evidence: kit.observed('claude', 'codex'),
  check(repo, report) {
    const faults = [
      ...repo.installs.flatMap((install) =>
        [...componentFaults(repo, install)].map((fault) => ({...fault, optIn: isLeftOut(repo, install)})),
      ),
      ...repo.marketplaces.flatMap((marketplace) => [...sourceFaults(repo, marketplace)]),
    ]
    reportsOf(repo, faults).forEach(report)
  },
  examples: [
    {bad: {...pointing('./skils/'), 'extra/notes/SKILL.md': skill('Draft.')}, good: pointing('./extra/')},
    {bad: {...pointing('extra'), 'extra/notes/SKILL.md': skill('Draft.')}, good: pointing('./extra/')},
    {bad: {...market('./kit'), [skillPath]: skill('Draft.')}, good: market('./')},
  ],
})
