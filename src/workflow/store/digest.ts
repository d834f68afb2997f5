import {createHash} from 'node:crypto'

export function digest(text: string | Buffer, length = 24): string {
  return createHash('sha256').update(text).digest('hex').slice(0, length)
}

/** What binds evidence to one folder on one machine. */
export function workspaceOf({root}: {root: string}): string {
  return digest(root)
}
