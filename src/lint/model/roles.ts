// What a document is for, as far as the folders around it say.
import {folderOf} from '../source/paths.ts'
import type {Document} from './model.ts'

const setAside = /(?:^|\/)(?:archived?|deprecated|legacy|incubator|templates?|examples?|docs?|i18n|translations?)\//

/**
 * Retired work, a sample or a translation that the repo offers to no host: a skill that no install holds, or a plugin
 * that the repo's marketplaces leave out. The name of the skill or the plugin itself says nothing.
 */
export function isSetAside({skill, plugin}: Document, hasMarketplace: boolean): boolean {
  const isUnlisted = hasMarketplace && plugin.inPlugin && !plugin.installs.some(({listing}) => listing)
  const folder = skill?.installs.length === 0 ? skill.folder : isUnlisted ? plugin.folder : ''
  return setAside.test(`${folderOf(folder)}/`)
}
