import {existsSync, readFileSync} from 'node:fs'
import {join} from 'node:path'
import {parseFlags} from '../../shared/flags.ts'
import {printable} from '../../shared/terminal.ts'
import type {Project} from '../engine/project.ts'
import {packedFiles, pastReleases} from '../engine/release.ts'
import {openSession} from '../engine/session.ts'
import {lastRelease, versionFinder, versionOwner} from '../model/installs/versions.ts'
import type {Release, Repo} from '../model/model.ts'
import {print, reporter, reportFlags} from './check.ts'
import {type Command, jobOptions, projectFlags, say} from './command.ts'

function releaseOf({root, repository}: Project, since?: string, tags?: string): Release {
  return {
    ...(repository && pastReleases(repository, since, tags)),
    packed(folder) {
      const file = join(root, folder, 'package.json')
      const manifest = existsSync(file) ? JSON.parse(new TextDecoder().decode(readFileSync(file))) : {}
      return manifest.name && manifest.version && !manifest.private ? packedFiles(root, folder, manifest) : undefined
    },
  }
}

/** Says whose version bump was not checked, and why. */
function uncheckedBumps(repo: Repo): string[] {
  if (!repo.release?.previous) {
    const glob = repo.config.release?.tags
    const tag = glob === undefined ? 'tag' : `tag that matches ${glob}`
    return [`There is no earlier ${tag}, so version bumps are not checked. --since names the last release.`]
  }
  const versionsOf = versionFinder(repo)
  return repo.plugins.flatMap((plugin) => {
    const stated = versionsOf(plugin)
    const path = stated[0]?.path
    if (path === undefined) return []
    const owner = versionOwner(repo, plugin, stated)
    if (owner) return `${owner} raises the version in ${path}, so no bump is asked for.`
    if (lastRelease(repo, plugin)) return []
    return `No earlier tag belongs to ${path}, so its bump is not checked. Set \`release.tags\`, or give --since.`
  })
}

export const release: Command = async (args, tool) => {
  const {flags, words} = parseFlags(args, {...projectFlags, ...reportFlags})
  const report = reporter(flags, tool)
  const session = await openSession(process.cwd(), words, tool.rules, {
    ...jobOptions(flags, tool),
    cacheKey: undefined,
    release: (project, config) => releaseOf(project, flags.since, config.release?.tags),
  })
  for (const note of uncheckedBumps(session.repo)) say(printable(note), process.stderr)
  return print(report(session))
}
