import {existsSync, lstatSync, mkdirSync, realpathSync} from 'node:fs'
import {dirname, isAbsolute, join, relative, sep} from 'node:path'
import writeFileAtomic from 'write-file-atomic'
import {UsageError} from '../../text/usage-error.ts'

/** Where a write to `path` would land. Refuses a path that leads out of `root`, or into git's own files. */
export function writablePath(root: string, path: string): string {
  const file = join(root, path)
  let existing = file
  while (!lstatSync(existing, {throwIfNoEntry: false})) existing = dirname(existing)
  const real = existsSync(existing) ? join(realpathSync(existing), relative(existing, file)) : undefined
  const inside = real === undefined ? '..' : relative(realpathSync(root), real)
  if (real === undefined || isAbsolute(inside) || inside.split(sep).some((part) => /^\.(\.|git)$/i.test(part))) {
    throw new UsageError(`Refused to write ${path}: it leads out of the project.`)
  }
  return real
}

/** Replaces the file in one step, so that a kill leaves the old content or the new. */
export function writeInside(root: string, path: string, content: string | Buffer, executable?: boolean): void {
  const file = writablePath(root, path)
  mkdirSync(dirname(file), {recursive: true})
  const old = lstatSync(file, {throwIfNoEntry: false})?.mode ?? 0o644
  const mode = executable === undefined ? old : executable ? old | ((old & 0o444) >> 2) : old & ~0o111
  writeFileAtomic.sync(file, content, {mode: mode & 0o777})
}
