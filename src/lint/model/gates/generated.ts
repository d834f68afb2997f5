// The files that `fable-lint gate` writes into a skill, and how a copy of one is known again.
import {createHash} from 'node:crypto'
import {existsSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {packageRoot} from '../../../shared/package-root.ts'
import {settingsPath} from '../../../shared/step-settings.ts'
import {joinPath, nameOf} from '../../source/paths.ts'
import type {Model, Skill} from '../model.ts'

export type GeneratedName = 'gate.mjs' | 'elevate.mjs' | 'reference.md'

export const hostCheckPath = 'scripts/gate.mjs'
export const elevatePath = 'scripts/elevate.mjs'
/** How the command of an elevated skill's Stop hook ends. */
export const announceCommand = `node ${elevatePath} announce; exit 0`

/** A line of each file holds the digest of the rest, so an edit shows whichever release wrote the file. */
const sealLine = /^(?:\/\/|<!--) Generated for release (\S+)\. .*Digest: ([\da-f]{16}).*\n/m
/** The first releases wrote a comment with no digest. */
const firstComment = /^\/\/ (?:Generated from|Prints the host) .*\n/m

/** The digests of the references and the scripts of those releases. */
const unsealed = [
  '01eaad9c88b2339c',
  '2cd238f197217f19',
  '332d7da19229f167',
  '2d3ebb12467c7a9a',
  '3a8b739f5f37031f',
  '5981903fccb53109',
]

export function digestOf(text: string): string {
  const rest = text.replaceAll('\r\n', '\n').replace(sealLine, '').replace(firstComment, '')
  return createHash('sha256').update(rest).digest('hex').slice(0, 16)
}

/** The release that wrote a file. Nothing for one that its author has edited, or that is not ours. */
export function releaseOf(text = ''): string | undefined {
  const [, release, digest] = sealLine.exec(text.replaceAll('\r\n', '\n')) ?? []
  if (release) return digest === digestOf(text) ? release : undefined
  return unsealed.includes(digestOf(text)) ? '0.1.0' : undefined
}

/** What this release writes. */
export function currentText(name: GeneratedName): string {
  return readFileSync(join(packageRoot() ?? '', 'dist/elevation', name), 'utf8')
}

/** The settings that this package's own plugin has for a skill of this name, if it has one. */
export function shippedSettings(skill: string): string | undefined {
  const file = join(packageRoot() ?? '', 'skills', skill, settingsPath)
  return existsSync(file) ? readFileSync(file, 'utf8') : undefined
}

/** Whether a file is an unedited copy from an earlier release. One from a later release is not set back. */
export function isOutdated(text: string | undefined, name: GeneratedName): boolean {
  const release = releaseOf(text)
  if (text === undefined || !release) return false
  const current = currentText(name)
  return (
    digestOf(text) !== digestOf(current) && release.localeCompare(releaseOf(current) ?? '', 'en', {numeric: true}) <= 0
  )
}

/** One of our scripts, unedited. It is known to show nothing to a host that the gate is closed to. */
export function isOurScript(repo: Pick<Model, 'text'>, path: string): boolean {
  return ['gate.mjs', 'elevate.mjs'].includes(nameOf(path)) && releaseOf(repo.text(path)) !== undefined
}

/** The settings of a skill's elevated step, where it has our script to read them. */
export function settingsFileOf(repo: Pick<Model, 'entries'>, {folder}: Skill): string | undefined {
  const [settings, script] = [joinPath(folder, settingsPath), joinPath(folder, elevatePath)]
  return repo.entries.has(settings) && repo.entries.has(script) ? settings : undefined
}
