// What a folder or a file is for, as far as its name says. No other file has a list of such names.
import type {Kind} from '../facts/setting.ts'
import {folderOf, nameOf, pathFrom} from '../source/paths.ts'

const folderNames = {
  test: 'tests?|__tests__|spec|e2e|(?:test[-_]?)?fixtures?|__fixtures__|test-?data|\\.evals?|node_modules',
  evaluation: 'evals?',
  template: '_?(?:templates?|TEMPLATE)',
  sample: 'examples?',
  asset: 'assets',
  reference: 'references?',
  support: 'shared|common|resources|scripts|lib|node_modules',
  docs: 'docs?',
  translation: 'i18n|l10n|locales?|translations?|[a-z]{2}[-_](?:[A-Z]{2}|Han[st])|docs?/[a-z]{2}',
  retired: '[._]?(?:archived?|backups?|deprecated|legacy|incubator)',
  draft: 'drafts?|wip|in-progress',
}

const fileNames = {
  /** In a skill, these are about the skill and no part of it. */
  paperwork: /^(?:readme|changelog|licen[cs]e|contributing|notice)\b[^/]*$|^package(?:-lock)?\.json$/i,
  /** Among agents and commands, these are notes for the repo's own maintainers and their agents. */
  note: /^(?:readme\.|(?:CLAUDE|AGENTS|GEMINI)\.md$)/i,
  /** Among references, these are kept for maintainers. */
  record: /^readme|(?:\bevals?|changelog|history|[-_]log)\.md$/i,
  /** It names files that are gone on purpose. */
  changelog: /^changelog/i,
  template: /template|example|sample|(?:^|\/)assets\//i,
}

/** A test for whether a folder, or one that it lies in, has one of these roles. */
function inFolderFor(...roles: (keyof typeof folderNames)[]): (folder: string) => boolean {
  const pattern = new RegExp(`(?:^|/)(?:${roles.map((role) => folderNames[role]).join('|')})/`)
  return (folder) => pattern.test(`${folder}/`)
}

export function isNamedAs(role: keyof typeof fileNames, path: string): boolean {
  return fileNames[role].test(nameOf(path))
}

/** A command or an agent of such a name writes one, and is none. */
export const isChangelog = ({kind, path}: {kind: Kind; path: string}): boolean =>
  kind !== 'command' && kind !== 'agent' && isNamedAs('changelog', path)

const isForTests = inFolderFor('test')
const isForChecks = inFolderFor('test', 'evaluation')
const isForOtherThings = inFolderFor(
  'reference',
  'support',
  'asset',
  'translation',
  'retired',
  'draft',
  'template',
  'sample',
)

/** Whether a plugin or a skills folder at this path is only test data. A plugin may have any name. */
export function isFixture(folder: string): boolean {
  return isForTests(folder.replace(/(^|\/)plugins\/[^/]+(?:\/|$)/, '$1'))
}

/** A SKILL.md in such a folder of a skill is a sample that the skill works with. */
export const holdsSamples = inFolderFor('asset', 'template', 'sample', 'evaluation', 'test')
export const holdsExamples = inFolderFor('sample')
export const isTemplate = inFolderFor('template')
export const isTranslation = inFolderFor('translation')
export const isRetired = inFolderFor('retired')
/** Its skills are there to be read or copied, where the repo ships others. */
export const isForShow = inFolderFor('template', 'sample')
export const isDocumentation = inFolderFor('docs', 'sample')
/** Retired work, samples and translations. */
export const isKeptAside = inFolderFor('retired', 'template', 'sample', 'docs', 'translation')

export const isHidden = (name: string): boolean => /^[._]/.test(name)

/** Whether the name of a folder under `skills/` says that it is not meant to be loaded as a skill. */
export function isNoSkillName(name: string): boolean {
  return isHidden(name) || isForOtherThings(name)
}

/** `template`: its links are for the document that is made from it. A model is not shown a `test` or `paperwork` unasked. */
export type Role = 'instruction' | 'template' | 'test' | 'paperwork'

export function roleOf(path: string, kind: Kind, skillFolder?: string): Role {
  const local = pathFrom(skillFolder ?? '', path)
  if (skillFolder !== undefined && kind !== 'skill') {
    if (isForChecks(folderOf(local).split('/')[0] as string)) return 'test'
    if (fileNames.paperwork.test(local)) return 'paperwork'
  }
  return kind === 'reference' && fileNames.template.test(path.slice(skillFolder?.length)) ? 'template' : 'instruction'
}
