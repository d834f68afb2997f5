// The marketplaces install plugin/, a copy of the plugin's files. The repo's root will not do, since Claude Code runs
// `npm ci` where it finds a lockfile. Nor will links, which Codex leaves out.
import {existsSync, readdirSync, readFileSync, statSync} from 'node:fs'

const folders = ['agents', 'commands', 'data', 'hooks', 'skills']
const singleFiles = ['.claude-plugin/plugin.json', '.codex-plugin/plugin.json', '.cursor-plugin/plugin.json', 'LICENSE']

function filesIn(folder) {
  if (!existsSync(folder)) return []
  return readdirSync(folder, {recursive: true})
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`)
    .filter((path) => statSync(path).isFile() && !path.endsWith('/.DS_Store'))
}

/** The text of each copy, by its path. `generated` holds files that may be newer than those on disk. */
export function pluginCopies(generated) {
  const isShipped = (path) => folders.includes(path.split('/')[0])
  const sources = [...singleFiles, ...folders.flatMap(filesIn), ...Object.keys(generated).filter(isShipped)]
  return Object.fromEntries(sources.map((path) => [`plugin/${path}`, generated[path] ?? readFileSync(path, 'utf8')]))
}

/** Copies whose source is gone. */
export function leftoverCopies(copies) {
  return filesIn('plugin').filter((path) => !(path in copies))
}
