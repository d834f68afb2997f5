import {spawnSync} from 'node:child_process'
import {cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync} from 'node:fs'
import {tmpdir} from 'node:os'
import {dirname, join} from 'node:path'
import {listAt, parseJson, textAt} from '../../shared/json.ts'
import {UsageError} from '../../shared/usage-error.ts'
import type {Release} from '../model/model.ts'
import {askGit, type Repository} from '../source/git.ts'
import {namedCommit} from '../source/history.ts'
import {joinPath} from '../source/paths.ts'
import {readText, type Source} from '../source/source.ts'
import {lastReleaseOf} from './release-tags.ts'

export function previousRelease(ref: string, source: Source): Release['previous'] {
  return {ref, entries: source.entries, json: (path) => parseJson(readText(source, path) ?? '')}
}

/** Finds the last release: `since`, else the nearest tag that matches `glob`, else each plugin's own nearest tag. */
export function pastReleases(
  repository: Repository,
  since?: string,
  glob?: string,
): Pick<Release, 'previous' | 'previousOf'> {
  const ask = (...words: string[]): string | undefined => askGit(repository.folder, words)
  const at = (ref: string): Release['previous'] => previousRelease(ref, namedCommit(repository, ref))
  if (since !== undefined) return {previous: at(since)}
  // A tag on a clean HEAD is the release that is being made, so the one before it counts.
  const start = ask('status', '--porcelain', '--', '.') ? 'HEAD' : 'HEAD^'
  const found = new Map<string, Release['previous']>()
  const nearest = (globs: string[]): Release['previous'] => {
    const key = globs.join(' ')
    if (globs.length > 0 && !found.has(key)) {
      const tag = ask('describe', '--tags', '--abbrev=0', ...globs.map((one) => `--match=${one}`), start)
      found.set(key, tag === undefined ? undefined : at(tag))
    }
    return found.get(key)
  }
  const refuseIfShallow = (): undefined => {
    if (ask('rev-parse', '--is-shallow-repository') === 'true')
      throw new UsageError(
        'This clone is shallow, so the last tag cannot be found. Run `git fetch --unshallow --tags`, or give --since.',
      )
  }
  const previous = nearest([glob ?? '*']) ?? refuseIfShallow()
  if (!previous || glob !== undefined) return {previous}
  const all = ask('tag', '--list', '--no-column', '--merged', start)?.split('\n') ?? []
  return {previous, previousOf: (subject) => lastReleaseOf(subject, {all, nearest})}
}

/**
 * Asks npm about a skeleton of the package: empty files, the ignore files, and only those keys of package.json that
 * choose files. Some versions of npm run `prepare` even under --ignore-scripts, and linting runs nothing.
 */
export function packedFiles(root: string, folder: string, manifest: Record<string, unknown>): Set<string> {
  const skeleton = mkdtempSync(join(tmpdir(), 'fable-lint-pack-'))
  const copy = (below: string): void => {
    for (const item of readdirSync(join(root, folder, below), {withFileTypes: true})) {
      const path = join(below, item.name)
      if (item.isDirectory() && item.name !== 'node_modules' && item.name !== '.git') copy(path)
      if (!item.isFile() || item.name === '.npmrc') continue
      mkdirSync(dirname(join(skeleton, path)), {recursive: true})
      if (/^\.(?:npm|git)ignore$/.test(item.name)) cpSync(join(root, folder, path), join(skeleton, path))
      else writeFileSync(join(skeleton, path), item.name === 'package.json' ? '{}' : '')
    }
  }
  try {
    copy('')
    const {files, main, bin} = manifest
    writeFileSync(
      join(skeleton, 'package.json'),
      JSON.stringify({name: 'skeleton', version: '0.0.0', files, main, bin}),
    )
    const words = ['pack', '--dry-run', '--json', '--ignore-scripts', '--offline', '--no-update-notifier']
    const run = spawnSync('npm', words, {
      cwd: skeleton,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
      shell: process.platform === 'win32',
    })
    if (run.status !== 0)
      throw new UsageError(`npm pack failed: ${run.error?.message ?? run.stderr.trim().split('\n')[0]}`)
    return new Set(
      listAt(Object.values(JSON.parse(run.stdout))[0], 'files').map((file) =>
        joinPath(folder, textAt(file, 'path') ?? ''),
      ),
    )
  } finally {
    rmSync(skeleton, {recursive: true})
  }
}
