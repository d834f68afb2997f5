// Whether the repo offers a skill or a plugin to anybody.
import {folderOf} from '../../source/paths.ts'
import type {Document, Install, Model} from '../model.ts'
import {isKeptAside} from '../roles.ts'

/** The repo has a marketplace for this host, and it does not offer this plugin. */
export function isLeftOut(repo: Model, {host, entry, listing}: Install): boolean {
  return entry === 'plugin' && !listing && repo.marketplaces.some((item) => item.host === host && item.folder === '')
}

/**
 * Retired work, a sample or a translation that the repo offers to no host: a skill that no install holds, or a plugin
 * that the repo's marketplaces leave out. The name of the skill or the plugin itself says nothing.
 */
export function isSetAside({skill, plugin}: Document, hasMarketplace: boolean): boolean {
  const isUnlisted = hasMarketplace && plugin.inPlugin && !plugin.installs.some(({listing}) => listing)
  const folder = skill?.installs.length === 0 ? skill.folder : isUnlisted ? plugin.folder : ''
  return isKeptAside(folderOf(folder))
}
