import type {Config} from '../../config/schema.ts'
import type {Model} from '../model.ts'

type Platform = NonNullable<Config['platforms']>[number]

/** A script for one of Windows' shells, a CI job there, or a README that speaks to its users. */
function caresForWindows({entries, text}: Model): boolean {
  const paths = [...entries.keys()]
  const telling = paths.filter((path) => path === 'README.md' || path.startsWith('.github/workflows/'))
  return (
    paths.some((path) => /\.(?:ps1|cmd|bat)$/.test(path)) ||
    telling.some((path) => /\bWindows\b|\bwindows-/.test(text(path) ?? ''))
  )
}

/** Whether a fault on this operating system counts. The config's `platforms` has the last word. */
export function shipsTo(repo: Model, platform: Platform): boolean {
  return repo.config.platforms?.includes(platform) ?? (platform !== 'windows' || caresForWindows(repo))
}
