// The hook of a repository without husky: a committed script that git runs itself.
import {enter} from './command-line.ts'
import {readBytes} from './plan.ts'

export const plainHome = '.githooks'

const marker = '# Run `fable-lint init` to switch this hook on in a clone.'
export const plainHeader = `#!/usr/bin/env sh\n${marker}\n`

/** An install must still succeed where there is no repository, as in a container image. */
export const plainInstallScript = `git config core.hooksPath ${plainHome} || exit 0`

/** The git setting in which each clone keeps the place of its linter, where no package.json installs one. */
export const linterSetting = 'fable-lint.path'

export function isPlainHook(hook: Buffer | undefined): boolean {
  return hook?.includes(marker) ?? false
}

export function hasPlainHook(top: string): boolean {
  return isPlainHook(readBytes(top, `${plainHome}/pre-commit`))
}

/** Git cannot run a script with CRLF line endings, which a clone under core.autocrlf would get. */
export const plainAttributes = '* text eol=lf\n'

/** One line that runs the linter as `standaloneLint` does, with other arguments. */
export function standaloneCommand(words: string): string {
  return `{ linter=$(git config ${linterSetting}); if [ -f "$linter" ]; then node "$linter" ${words}; else fable-lint ${words}; fi; }`
}

/** Runs the copy of the linter that last ran `init` in this clone, or else a global install. */
export function standaloneLint(folder: string): string {
  return [
    folder ? `(${enter(folder)} || exit` : '(',
    `  linter=$(git config ${linterSetting} || true)`,
    '  if [ -f "$linter" ]; then exec node "$linter" --staged --new; fi',
    '  if command -v fable-lint >/dev/null; then exec fable-lint --staged --new; fi',
    "  echo 'fable-lint was not found. Install it with `npm install -g TARBALL`, then run `fable-lint init` here.' >&2",
    "  echo 'To commit without the check, use `git commit --no-verify`.' >&2",
    '  exit 1',
    ')',
  ].join('\n')
}
