import {kit, type Repo, type Report, repoRule} from '../src/rule.ts'
import {type InstallLine, installLines, repoNamed} from './shared/install-lines.ts'

const {hookedPlugin, json} = kit.sample
const shop = {
  ...hookedPlugin,
  '.claude-plugin/marketplace.json': json({
    name: 'kits',
    owner: {name: 'Docs'},
    plugins: [{name: 'kit', source: './'}],
  }),
}
const readme = (id: string): Record<string, string> => ({
  'README.md': `\`\`\`\n/plugin marketplace add docs/kit\n/plugin install ${id}\n\`\`\`\n`,
})

/** Every commit reads these files, so in a larger marketplace the plugins' own READMEs are left out. */
const mostPlugins = 20
const guideName = /^(?:readme|install|installation|quickstart|getting-started)(?:[._-][\w-]+)?\.md$/i
const placeholder = /^(?:plugin|name|foo|x+|(?:my|your|some|example)-.*|.*[-_]name)$|^[A-Z_-]+$/
const makersOwn = kit.hostIds.flatMap((id) => kit.profiles[id].marketplace?.reservedNames ?? [])

interface Shop {
  name: string
  plugins: string[]
  file: string
}

function guidesOf(repo: Repo): string[] {
  const own = repo.marketplaces.flatMap(({folder}) => [folder, kit.joinPath(folder, 'docs')])
  const plugins = new Set(repo.marketplaces.flatMap(({entries}) => entries.flatMap(({folder}) => folder ?? [])))
  return [...new Set([...own, ...(plugins.size <= mostPlugins ? plugins : [])])].flatMap((folder) =>
    repo
      .list(folder)
      .filter((name) => guideName.test(name))
      .map((name) => kit.joinPath(folder, name)),
  )
}

/** Whether `marketplace add` is given this repo: by a local path, by a manifest's address, or by a name of its own. */
function isThisRepo(repo: Repo, source: string, shops: Shop[]): boolean {
  if (/^\.\/?$/.test(source)) return true
  const named = repoNamed(source)
  // A plugin in a folder of its own may be a copy that still has its upstream's address.
  const atTop = repo.installs.filter(({folder}) => folder === '')
  const addresses = atTop.flatMap(({manifest}) =>
    ['repository', 'homepage'].flatMap((key) => kit.textAt(manifest?.json, key) ?? []),
  )
  const names = [...shops, ...atTop].map(({name}) => name?.toLowerCase())
  return addresses.some((address) => repoNamed(address) === named) || names.includes(kit.nameOf(named))
}

function faultOf(
  repo: Repo,
  {plugin, marketplace, added}: InstallLine,
  shops: Shop[],
): Omit<Report, 'file'> | undefined {
  const named = shops.filter(({name}) => name === marketplace)
  if (named[0]) {
    if (placeholder.test(plugin) || named.some(({plugins}) => plugins.includes(plugin))) return undefined
    const meant = kit.nearest(plugin, named[0].plugins)
    return {
      message: `The marketplace \`${marketplace}\` has no plugin \`${plugin}\`, so this command fails.`,
      hint: meant ? `Write \`${meant}@${marketplace}\`.` : `Name a plugin that ${named[0].file} lists.`,
      // Another repo's marketplace may have the same name.
      severity: added && !isThisRepo(repo, added, shops) ? 'warning' : undefined,
    }
  }
  // Another marketplace may list the same plugin, so the line is wrong only where this repo was added.
  if (!added || makersOwn.includes(marketplace) || !isThisRepo(repo, added, shops)) return undefined
  const holder = shops.find(({plugins}) => plugins.includes(plugin))
  const isGuessedFromAddress = repoNamed(added).replace('/', '-').includes(marketplace.toLowerCase().replace('/', '-'))
  if (!isGuessedFromAddress && placeholder.test(marketplace)) return undefined
  const meant = holder ?? (isGuessedFromAddress ? shops[0] : undefined)
  return (
    meant && {
      message: `This repo's marketplace is named \`${meant.name}\`, not \`${marketplace}\`, so this command fails.`,
      hint: `Write \`${holder ? plugin : meant.plugins[0]}@${meant.name}\`.`,
      related: [{file: meant.file, line: repo.locate(meant.file, ['name']).line}],
    }
  )
}

export default repoRule({
  name: 'install-line',
  severity: 'error',
  restsOn: 'profile',
  summary: "A README's install command names this repo's marketplace, and a plugin that it lists.",
  why: "After `@` a host wants the `name` in marketplace.json, not the repo's owner or name. With any other, the first command that a user tries fails.",
  fix: `Write \`PLUGIN@MARKETPLACE\` with the names in marketplace.json. The rule reads the READMEs and install guides beside a marketplace and in its \`docs/\`, and those of its plugins if it has at most ${mostPlugins}.`,
  evidence: kit.observed('claude'),
  check(repo, report) {
    const shops = repo.marketplaces.flatMap(({path: file, json: data, entries}): Shop[] => {
      const name = kit.textAt(data, 'name')
      const listed = entries.flatMap((entry) => kit.textAt(entry.json, 'name') ?? [])
      return name ? [{name, file, plugins: [...listed, ...Object.keys(kit.valueAt(data, 'renames') ?? {})]}] : []
    })
    for (const file of guidesOf(repo)) {
      const partOf = ([first, ...others]: Report[]): Report => {
        const lead = first as Report
        const more = others.map(({line = 1, message}) => ({file, line, message}))
        return {...lead, related: [...(lead.related ?? []), ...more]}
      }
      for (const found of installLines(repo.text(file) ?? '')) {
        const fault = faultOf(repo, found, shops)
        if (fault)
          report({file, line: found.line, column: found.column, ...fault, partOf: fault.severity ? undefined : partOf})
      }
    }
  },
  examples: [
    {bad: {...shop, ...readme('kit@docs-kit')}, good: readme('kit@kits')},
    {bad: {...shop, ...readme('notes@kits')}, good: readme('kit@kits')},
  ],
})
