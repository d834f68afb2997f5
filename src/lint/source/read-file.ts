import {lstatSync, readFileSync, readlinkSync} from 'node:fs'
import {messageOf} from '../../shared/usage-error.ts'
import {maxFileBytes, tooLarge} from './source.ts'

/** A link reads as its target's path. */
export function readFile(file: string, limit = maxFileBytes): Buffer | Error {
  try {
    const stats = lstatSync(file)
    if (stats.isSymbolicLink()) return Buffer.from(readlinkSync(file).replaceAll('\\', '/'))
    // Opening a named pipe would wait for ever.
    if (!stats.isFile()) return new Error('it is not a regular file')
    return stats.size > limit ? tooLarge(stats.size, limit) : readFileSync(file)
  } catch (error) {
    return new Error((error as NodeJS.ErrnoException).code === 'EACCES' ? 'permission is denied' : messageOf(error))
  }
}
