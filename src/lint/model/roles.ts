// What a document is for, as far as the folders around it say.
import {folderOf, nameOf} from '../source/paths.ts'
import type {Document} from './model.ts'

const retired = /^(?:archived?|deprecated|legacy|incubator|templates)$/
const sample = /^(?:docs?|i18n|translations?|examples?|template)$/

/** It lies in a folder of retired work, unfinished work or templates, or it is a sample that no host is given. */
export function isSetAside({path, skill, plugin}: Document): boolean {
  // A skill or a plugin may itself be named `archive`.
  const around = folderOf(skill?.folder ?? path)
    .split('/')
    .filter((name) => name !== nameOf(plugin.folder))
  return around.some((name) => retired.test(name) || (skill?.installs.length === 0 && sample.test(name)))
}
