// Whether the repo offers a skill or a plugin to anybody.
import {type HostId, hosts} from '../../../hosts/hosts.ts'
import {textAt} from '../../../shared/json.ts'
import {folderOf, isInside, joinPath, nameOf} from '../../source/paths.ts'
import type {Document, Install, Marketplace, Model} from '../model.ts'
import {isHidden, isKeptAside, isRetired, isTemplate} from '../roles.ts'

/**
 * A marketplace lists the plugin by its folder, or by its name and an address that would lead there if it were this repo's. A host
 * that is given the repo reads only the marketplace at its top, so beside that one no other counts.
 */
export function isListed(repo: Model, {listing, name, folder: place}: Install): boolean {
  const isByAddress = ({folder, json}: Marketplace['entries'][number]): boolean =>
    folder === undefined && json.name === name && joinPath('', textAt(json, 'source', 'path') ?? '') === place
  const atTop = repo.marketplaces.filter(({folder}) => folder === '')
  const counted = atTop.length > 0 ? atTop : repo.marketplaces
  return counted.some(
    ({path, entries}) =>
      path === listing?.marketplace.path ||
      entries.some((item) => isByAddress(item) || (!!listing && item.folder === place)),
  )
}

/** The repo has a marketplace for this host, and it does not offer this plugin. */
export function isLeftOut(repo: Model, install: Install): boolean {
  const hasMarketplace = repo.marketplaces.some(({host, folder}) => host === install.host && folder === '')
  return install.entry === 'plugin' && hasMarketplace && !isListed(repo, install)
}

/**
 * Retired or hidden work, a sample or a translation that the repo offers to no host: a skill that no install holds, a
 * template among loose skills, or a plugin that the repo's marketplaces leave out. A retired marketplace offers nothing,
 * and a plugin's own name says nothing.
 */
export function isSetAside({skill, plugin}: Document, hasMarketplace: boolean): boolean {
  const isOffered = plugin.installs.some(({listing}) => listing && !isRetired(listing.marketplace.folder))
  const isUnlisted = hasMarketplace && plugin.inPlugin && !isOffered
  if (skill?.installs.length === 0)
    return isKeptAside(skill.folder) || [skill.folder, folderOf(skill.folder)].map(nameOf).some(isHidden)
  if (skill?.installs.every(({entry}) => entry === 'alone')) {
    // A skill about templates is named as its folder is, and a template has a stand-in for a name.
    const isNamedSo = skill.main.facts.name?.value === skill.name
    return isTemplate(isNamedSo ? folderOf(skill.folder) : skill.folder)
  }
  return isUnlisted && isKeptAside(folderOf(plugin.folder))
}

/** The repo has the host's folder or its file of instructions, so somebody works on it with that host. */
export function showsUseOf(repo: Model, host: HostId): boolean {
  const {folders, ownInstructions = []} = hosts[host].project
  return folders.concat(ownInstructions).some((path) => ['file', 'folder'].includes(repo.lookup(path).found))
}

const installsOn = (ids: HostId[], installs: Install[]): Install[] =>
  installs.filter(({host}) => host !== 'unknown' && ids.includes(host))

/** The installs that load a file. For a manifest, a link or a program, those of the innermost plugin around it. */
function holdersOf(repo: Model, path: string): Install[] {
  const own = repo.documents.get(path)?.installs ?? []
  if (own.length > 0) return own
  const around = repo.installs.filter(({entry, folder}) => entry === 'plugin' && isInside(path, folder))
  const deepest = Math.max(...around.map(({folder}) => folder.length))
  return around.filter(({folder}) => folder.length === deepest)
}

/**
 * Why no user is sent to a file, in a repo that ships plugins. `unlisted`: it lies in a plugin that the marketplace
 * does not list, or is a marketplace below the top one. `tooling`: it lies in a folder such as `.claude/`, which serves
 * work on the repo itself. `failing` are the hosts that mind its fault: one that has no marketplaces installs by address.
 */
export function whyUnoffered(repo: Model, path: string, failing: HostId[]): 'unlisted' | 'tooling' | undefined {
  const all = repo.documents.get(path)?.installs ?? []
  const hurt = installsOn(failing, all)
  // A listing for one host offers the folder to the others too.
  const installs = all.filter(({folder}) => hurt.length === 0 || hurt.some((install) => install.folder === folder))
  if (installs.some((install) => isListed(repo, install))) return undefined
  const marketplace = repo.marketplaces.find((item) => item.path === path)
  if (marketplace) return marketplace.folder === '' ? undefined : 'unlisted'
  const isProjectsOwn = installs.length > 0 && installs.every(({entry}) => entry === 'project')
  if (isProjectsOwn && repo.installs.some(({entry}) => entry === 'plugin')) return 'tooling'
  if (!repo.marketplaces.some(({folder}) => folder === '')) return undefined
  const holders = installs.length > 0 ? installs : holdersOf(repo, path)
  const needsNoListing = ({host}: Install): boolean =>
    host === 'unknown' || (!hosts[host].marketplace && (failing.length === 0 || failing.includes(host)))
  const isOffered = (install: Install): boolean =>
    install.entry === 'alone' || (install.entry === 'plugin' && (isListed(repo, install) || needsNoListing(install)))
  if (holders.length === 0 || holders.some(isOffered)) return undefined
  return holders.some(({entry}) => entry === 'project') ? 'tooling' : 'unlisted'
}

/**
 * Whether nothing shows that a file's plugin is installed from this folder. The `failing` hosts install through a
 * marketplace, and none that they read leads here. An entry with an address may mean another repo, or another commit.
 */
export function mayInstallOtherwise(repo: Model, path: string, failing: HostId[]): boolean {
  const holders = holdersOf(repo, path)
  if (repo.marketplaces.some((item) => item.path === path)) return false
  const hurt = failing.length > 0 ? installsOn(failing, holders) : holders
  const lacksListing = ({entry, host, listing}: Install): boolean =>
    entry === 'plugin' && host !== 'unknown' && !!hosts[host].marketplace && !listing
  return hurt.length > 0 && hurt.every(lacksListing)
}

/** A manifest, or a file of hooks or servers, is written for one host. Its author may not know that the `failing` hosts borrow it. */
export function hurtsOnlyBorrowers(repo: Model, {kind, path}: Document, failing: HostId[]): boolean {
  if (kind !== 'data' || repo.marketplaces.some((item) => item.path === path)) return false
  const readers = holdersOf(repo, path)
  const hurt = installsOn(failing, readers)
  const hasOwner = readers.some(({format}) => format && !format.borrowed)
  return hasOwner && hurt.length > 0 && hurt.every(({format}) => format?.borrowed)
}
