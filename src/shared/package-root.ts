import {existsSync, readFileSync} from 'node:fs'
import {dirname, join} from 'node:path'
import {fileURLToPath} from 'node:url'

/** The folder of this package, from its source, its build or its bundle. Nothing inside another program's bundle. */
export function packageRoot(): string | undefined {
  let folder = dirname(typeof __filename === 'string' ? __filename : fileURLToPath(import.meta.url))
  while (!existsSync(join(folder, 'schema.json')) && dirname(folder) !== folder) folder = dirname(folder)
  return dirname(folder) === folder ? undefined : folder
}

/** Changes with the linter's code, and so keys its cache. */
export function buildId(): string {
  return readFileSync(join(packageRoot() ?? '', 'dist/cli/build.txt'), 'utf8')
}
