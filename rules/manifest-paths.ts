import {type DataFile, kit, type Repo, type Report, repoRule} from '../src/rule.ts'

const {json: asJson, skill, skillPath} = kit.sample
const pointing = (skills: string): Record<string, string> => ({
  '.claude-plugin/plugin.json': asJson({name: 'kit', skills}),
  '.codex-plugin/plugin.json': asJson({name: 'kit', skills}),
})
const market = (source: string): Record<string, string> => ({
  '.claude-plugin/marketplace.json': asJson({name: 'kits', owner: {name: 'Docs'}, plugins: [{name: 'kit', source}]}),
})

/** What is wrong with a path that is written in a manifest and leads to `path`. */
function fault(repo: Repo, {host}: DataFile, written: string, path: string, strict: boolean): string | undefined {
  if (/(?:^|\/)\.\.(?:\/|$)|^\//.test(written)) return 'leads out of the folder that is installed'
  if (strict && host !== 'cursor' && !written.startsWith('./') && written !== '.') return 'does not start with `./`'
  const target = repo.lookup(path)
  if (target.found === 'other-case') return `is spelt \`${target.path}\` on disk`
  return target.found === 'nothing' || target.found === 'loop' ? 'does not exist' : undefined
}

function* pathFaults(repo: Repo, file: DataFile, json: unknown, folder: string, at: kit.Keys = []): Generator<Report> {
  for (const keys of [...kit.componentKeys.map((key) => [key]), ...kit.imageKeys]) {
    const value = kit.valueAt(json, ...keys)
    if (value === undefined) continue
    for (const [index, written] of [value].flat().entries()) {
      if (typeof written !== 'string' || /^[a-z]+:|[*$]/i.test(written)) continue
      const path = kit.joinPath(folder, written)
      const folderOfAgents = file.host === 'claude' && keys[0] === 'agents' && repo.lookup(path).found === 'folder'
      const found =
        fault(repo, file, written, path, kit.componentKeys.includes(keys[0] as string)) ??
        (folderOfAgents && 'is a folder, where files are expected')
      if (!found) continue
      const place = repo.locate(file.path, [...at, ...keys, ...(Array.isArray(value) ? [index] : [])])
      yield {
        ...place,
        message: `\`${written}\` ${found}, so ${kit.readerOf(file)} loads no ${keys.at(-1)} from it.`,
        hint: 'Correct the path, or remove the key.',
        severity: kit.componentKeys.includes(keys[0] as string) ? undefined : 'warning',
      }
    }
  }
}

export default repoRule({
  name: 'manifest-paths',
  severity: 'error',
  summary: 'The paths of components, icons and marketplace entries exist, inside the plugin.',
  why: 'A host installs such a plugin with parts missing, or not at all. A missing image is a warning. `claude plugin validate` misses a source folder that does not exist.',
  fix: "Correct the path. A marketplace's `metadata.pluginRoot` goes in front of sources that do not start with a dot.",
  evidence: kit.observed('claude', 'codex'),
  check(repo, report) {
    for (const {manifests, folder} of repo.plugins)
      for (const file of manifests)
        if (file.host !== 'agent-plugins') for (const found of pathFaults(repo, file, file.json, folder)) report(found)
    for (const file of repo.marketplaces) {
      const rooted = kit.textAt(file.json, 'metadata', 'pluginRoot') !== undefined
      for (const {index, json, source, folder} of file.entries) {
        if (source === undefined || folder === undefined) continue
        const found = fault(repo, file, source, folder, !rooted)
        if (found)
          report({
            ...repo.locate(file.path, ['plugins', index, 'source']),
            message: `\`${source}\` ${found}, so ${kit.readerOf(file)} cannot install this plugin.`,
          })
        else for (const item of pathFaults(repo, file, json, folder, ['plugins', index])) report(item)
      }
    }
  },
  examples: [
    {bad: {...pointing('./skils/'), 'extra/notes/SKILL.md': skill('Draft.')}, good: pointing('./extra/')},
    {bad: {...pointing('extra'), 'extra/notes/SKILL.md': skill('Draft.')}, good: pointing('./extra/')},
    {bad: {...market('./kit'), [skillPath]: skill('Draft.')}, good: market('./')},
  ],
})
