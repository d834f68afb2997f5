import {join, relative, resolve, sep} from 'node:path'
import {renderHint, type Viewpoint} from '../../shared/command-hint.ts'
import type {Run} from '../engine/finding.ts'
import {type Project, repoPath} from '../engine/project.ts'

export interface ProjectFlags {
  since?: string
  config?: string
  'no-plugins'?: boolean
}

export function pathBetween(folder: string, target: string): string {
  return relative(folder, target).split(sep).join('/') || '.'
}

/** Where the user's shell is. Git moves to the top before it runs a hook, and says in GIT_PREFIX where it came from. */
export function shellFolder({repository}: Project, env = process.env): string {
  const inHook = repository && env.GIT_PREFIX !== undefined && env.GIT_INDEX_FILE !== undefined
  return inHook ? resolve(repository.top, env.GIT_PREFIX as string) : process.cwd()
}

export function viewpoint({root, repository}: Project, here: string, flags: ProjectFlags): Viewpoint {
  // Git has to be run inside the repository, and npx at or below the folder where it found fable-lint.
  const works = [repository?.top ?? here, process.cwd()].every((folder) => repoPath(folder, here) !== undefined)
  const base = works ? here : root
  const folderWord = (from: string): string => pathBetween(from, root).replace(/^-/, './-')
  return {
    folder: base === here ? undefined : folderWord(here),
    path: (path) => pathBetween(base, join(root, path)),
    projectWords: [
      ...(base === root ? [] : [folderWord(base)]),
      ...(flags.config === undefined ? [] : [`--config=${pathBetween(base, resolve(flags.config))}`]),
      ...(flags.since === undefined ? [] : [`--since=${flags.since}`]),
      ...(flags['no-plugins'] ? ['--no-plugins'] : []),
    ],
  }
}

export function withHintsFrom(view: Viewpoint, {repo, findings}: Run): Run {
  return {
    repo,
    findings: findings.map((item) => (item.command ? {...item, hint: renderHint(item.command, view)} : item)),
  }
}
