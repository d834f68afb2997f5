// The pre-commit framework gives its hook one command line, also when it is asked about more than a commit.
import {askGit} from '../source/git.ts'

interface Scope {
  staged?: boolean
  new?: boolean
  since?: string
  commit?: string
}

/** What `--staged --new` has to look at instead. `files` are those that the framework chose, if it passes them on. */
export function underPreCommit(given: Scope, files: string[], env = process.env): Scope {
  if (!env.PRE_COMMIT || !given.staged || given.since !== undefined) return {}
  const {PRE_COMMIT_FROM_REF: since, PRE_COMMIT_TO_REF: commit} = env
  // `--from-ref`, and a push. A checkout sets the same variables, and adds its type.
  if (since && commit && !env.PRE_COMMIT_CHECKOUT_TYPE) return {staged: false, since, commit}
  // Git sets this for the hooks of a commit or a merge.
  if (env.GIT_INDEX_FILE) return {}
  const changed = askGit('.', ['diff', '--cached', '--name-only', '--no-renames', '--no-relative', '-z'])
  const staged = new Set(changed?.split('\0').filter(Boolean))
  const isAboutStaged = staged.size > 0 && files.every((file) => staged.has(file))
  // `--all-files` and `--files` ask about what is on disk, old faults included.
  return isAboutStaged ? {} : {staged: false, new: false}
}
