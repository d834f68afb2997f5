// What a document is for, as far as the folders around it say.
import {folderOf} from '../source/paths.ts'
import type {Document, Install, Model} from './model.ts'

const retired = /(?:^|\/)_?(?:archived?|backups?|deprecated|legacy|incubator)\//
const setAside = /(?:^|\/)(?:templates?|examples?|docs?|i18n|translations?)\//

/** Whether a folder lies in one that holds retired work. */
export function isRetired(folder: string): boolean {
  return retired.test(`${folderOf(folder)}/`)
}

/** The repo has a marketplace for this host, and it does not offer this plugin. */
export function isLeftOut({marketplaces}: Model, {host, entry, listing}: Install): boolean {
  return entry === 'plugin' && !listing && marketplaces.some((item) => item.host === host && item.folder === '')
}

/**
 * Retired work, a sample or a translation that the repo offers to no host: a skill that no install holds, or a plugin
 * that the repo's marketplaces leave out. The name of the skill or the plugin itself says nothing.
 */
export function isSetAside({skill, plugin}: Document, hasMarketplace: boolean): boolean {
  const isUnlisted = hasMarketplace && plugin.inPlugin && !plugin.installs.some(({listing}) => listing)
  const folder = skill?.installs.length === 0 ? skill.folder : isUnlisted ? plugin.folder : ''
  return isRetired(folder) || setAside.test(`${folderOf(folder)}/`)
}
