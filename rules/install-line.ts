import {hostIds, hosts as profiles} from '../src/hosts/hosts.ts'
import {isPlaceholderName} from '../src/lint/facts/placeholders.ts'
import type {Repo} from '../src/lint/model/model.ts'
import {joinPath, nameOf} from '../src/lint/source/paths.ts'
import {type Report, repoRule} from '../src/rule.ts'
import {textAt, valueAt} from '../src/shared/json.ts'
import {nearest} from '../src/shared/nearest.ts'
import {observed} from './shared/evidence.ts'
import {type InstallLine, installLines, repoNamed} from './shared/install-lines.ts'
import {hookedPlugin, json} from './shared/samples.ts'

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
/** A README may also write the bare word, or a name in capitals. */
const standsForAny = (name: string): boolean => isPlaceholderName(name) || /^(?:plugin|[A-Z_.-]+)$/.test(name)
const makersOwn = hostIds.flatMap((id) => profiles[id].marketplace?.reservedNames ?? [])

/** What one marketplace offers. */
interface Offer {
  name: string
  plugins: string[]
  file: string
}

function guidesOf(repo: Repo): string[] {
  const own = ['', ...repo.marketplaces.flatMap(({folder}) => [folder, joinPath(folder, 'docs')])]
  const plugins = new Set(repo.marketplaces.flatMap(({entries}) => entries.flatMap(({folder}) => folder ?? [])))
  return [...new Set([...own, ...(plugins.size <= mostPlugins ? plugins : [])])].flatMap((folder) =>
    repo
      .list(folder)
      .filter((name) => guideName.test(name))
      .map((name) => joinPath(folder, name)),
  )
}

/** Whether `marketplace add` is given this repo: by a local path, by a manifest's address, or by a name of its own. */
function isThisRepo(repo: Repo, source: string, offers: Offer[]): boolean {
  if (/^\.\/?$/.test(source)) return true
  const named = repoNamed(source)
  // A plugin in a folder of its own may be a copy that still has its upstream's address.
  const atTop = repo.installs.filter(({folder}) => folder === '')
  const addresses = atTop.flatMap(({manifest}) =>
    ['repository', 'homepage'].flatMap((key) => textAt(manifest?.json, key) ?? []),
  )
  const names = [...offers, ...atTop].map(({name}) => name?.toLowerCase())
  return addresses.some((address) => repoNamed(address) === named) || names.includes(nameOf(named))
}

/** The line adds a repo that is named like one of this repo's plugins, and a host would find no marketplace at its top. */
function absentMarketplace(repo: Repo, {plugin, added = '', program}: InstallLine): Omit<Report, 'file'> | undefined {
  // `/plugin` names no program, so the first host that has marketplaces stands for them all.
  const [file] = hostIds.flatMap((id) => ((program ?? id) === id && profiles[id].marketplace?.file) || [])
  const isOwn =
    /^[\w-]+\/[^/]+$/.test(added) &&
    nameOf(repoNamed(added)) === plugin &&
    repo.installs.some(({name}) => name === plugin)
  if (!file || !isOwn || repo.marketplaces.some(({folder}) => folder === '')) return undefined
  return {
    subject: file,
    message: `This repo has no ${file} at its top, so adding it as a marketplace fails.`,
    hint: 'Put a marketplace there, or name the repo that has one.',
    // This folder may be a part of that repo, or its source.
    severity: 'warning',
  }
}

/** As `owner-repo`, after `marketplace add owner/repo`. */
const isGuessedFromAddress = (marketplace: string, added = ''): boolean =>
  repoNamed(added).replace('/', '-').includes(marketplace.toLowerCase().replace('/', '-'))

/** The guide has already installed this plugin from this repo's marketplace, so another name is another way to get it. */
function isOtherRoute(found: InstallLine, lines: InstallLine[], offers: Offer[]): boolean {
  const {plugin, marketplace, added} = found
  const isOurs = (name: string): boolean => offers.some((offer) => offer.name === name)
  const isOursOrMisspelt =
    isOurs(marketplace) ||
    isGuessedFromAddress(marketplace, added) ||
    !!nearest(
      marketplace,
      offers.map(({name}) => name),
    )
  if (isOursOrMisspelt) return false
  return lines.slice(0, lines.indexOf(found)).some((other) => other.plugin === plugin && isOurs(other.marketplace))
}

function faultOf(
  repo: Repo,
  {plugin, marketplace, added}: InstallLine,
  offers: Offer[],
): Omit<Report, 'file'> | undefined {
  const named = offers.filter(({name}) => name === marketplace)
  if (named[0]) {
    if (standsForAny(plugin) || named.some(({plugins}) => plugins.includes(plugin))) return undefined
    const meant = nearest(plugin, named[0].plugins)
    return {
      subject: marketplace,
      message: `The marketplace \`${marketplace}\` has no plugin \`${plugin}\`, so this command fails.`,
      hint: meant ? `Write \`${meant}@${marketplace}\`.` : `Name a plugin that ${named[0].file} lists.`,
      // Another repo's marketplace may have the same name.
      severity: added && !isThisRepo(repo, added, offers) ? 'warning' : undefined,
      // The line may only show the form of the command.
      whenOld: 'warning',
    }
  }
  // Another marketplace may list the same plugin, so the line is wrong only where this repo was added.
  if (!added || makersOwn.includes(marketplace) || !isThisRepo(repo, added, offers)) return undefined
  const holder = offers.find(({plugins}) => plugins.includes(plugin))
  const isGuessed = isGuessedFromAddress(marketplace, added)
  if (!isGuessed && standsForAny(marketplace)) return undefined
  const meant = holder ?? (isGuessed ? offers[0] : undefined)
  return (
    meant && {
      subject: meant.name,
      identity: marketplace,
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
  why: "After `@` a host wants the `name` in marketplace.json, not the repo's owner or name. With any other, the first command that a user tries fails. In a plain run, an old line that names an unlisted plugin is a warning, since it may be a sample. A line for a program that has no profile is not judged.",
  fix: `Write \`PLUGIN@MARKETPLACE\` with the names in marketplace.json. The rule reads the READMEs and install guides beside a marketplace and in its \`docs/\`, and those of its plugins if it has at most ${mostPlugins}.`,
  evidence: observed('claude'),
  check(repo, report) {
    const offers = repo.marketplaces.flatMap(({path: file, json: data, entries}): Offer[] => {
      const name = textAt(data, 'name')
      const listed = entries.flatMap((entry) => textAt(entry.json, 'name') ?? [])
      return name ? [{name, file, plugins: [...listed, ...Object.keys(valueAt(data, 'renames') ?? {})]}] : []
    })
    for (const file of guidesOf(repo)) {
      const lines = installLines(repo.text(file) ?? '')
      for (const found of lines.filter((line) => !isOtherRoute(line, lines, offers))) {
        const fault = absentMarketplace(repo, found) ?? faultOf(repo, found, offers)
        if (fault)
          report({file, line: found.line, column: found.column, ...fault, cause: fault.severity ? undefined : file})
      }
    }
  },
  examples: [
    {bad: {...shop, ...readme('kit@docs-kit')}, good: readme('kit@kits')},
    {bad: {...shop, ...readme('notes@kits')}, good: readme('kit@kits')},
  ],
})
