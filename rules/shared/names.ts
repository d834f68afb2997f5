// The names under which a plugin's skills, commands and agents can be reached, and the places that mention them.

import {hostIds, hosts as profiles} from '../../src/hosts/hosts.ts'
import type {Document, Install, Plugin, Repo} from '../../src/lint/model/model.ts'
import {isShown} from '../../src/lint/model/pointers/graph.ts'
import {remembered} from '../../src/lint/model/reads.ts'
import {folderOf, nameOf, pathFrom} from '../../src/lint/source/paths.ts'

export interface Component {
  kind: 'skill' | 'agent'
  document: Document
  /** Without the plugin's prefix. */
  names: string[]
}

/** `agents/review/style.md` is `review:style` or, loosely, `style`. */
export function namesOfFile(path: string, installs: Install[], declared?: string): string[] {
  const root = installs
    .flatMap(({roots}) => [...roots.agents, ...roots.commands])
    .find((folder) => path.startsWith(`${folder}/`))
  const parts = (root ? pathFrom(root, path) : nameOf(path)).replace(/(?:\.agent)?\.\w+$/, '').split('/')
  const own = [declared ?? [], parts.slice(-1)].flat()
  return [...new Set([...own.map((name) => [...parts.slice(0, -1), name].join(':')), ...own])]
}

export const componentsOf = remembered((plugin: Plugin): Component[] =>
  plugin.documents.flatMap((document): Component[] => {
    const {kind, skill, path, installs} = document
    if (kind === 'skill' && skill)
      return [{kind, document, names: [skill.name, document.facts.name?.value ?? skill.name]}]
    if (kind !== 'agent' && kind !== 'command') return []
    return [
      {
        kind: kind === 'agent' ? kind : 'skill',
        document,
        names: namesOfFile(path, installs, document.facts.name?.value),
      },
    ]
  }),
)

export function prefixesOf({installs}: Plugin): string[] {
  return [...new Set(installs.flatMap(({name}) => (name ? `${name}:` : [])))]
}

export function withoutPrefix(plugin: Plugin, name: string): string {
  return name.slice(prefixesOf(plugin).find((prefix) => name.startsWith(prefix))?.length)
}

export const isComponent = ({kind}: Document): boolean => kind === 'skill' || kind === 'agent' || kind === 'command'

const componentFiles = remembered(({documents}: Repo) => [...documents.values()].filter(isComponent))

/** Whether a host, or any plugin of the repo, has a component of this name. */
export function isTaken(repo: Repo, name: string): boolean {
  if (hostIds.some((host) => profiles[host].names?.builtIn.includes(name))) return true
  const end = name.slice(name.lastIndexOf(':') + 1)
  const mayHaveIt = ({path, skill, facts}: Document): boolean =>
    path.includes(end) || skill?.name === name || !!facts.name?.value.endsWith(end)
  return componentFiles(repo).some(
    (item) => mayHaveIt(item) && componentsOf(item.plugin).some(({names}) => names.includes(name)),
  )
}

/** The plugin's files that name something, and that a model can be shown. */
export function namingDocuments(repo: Repo, {documents}: Plugin): Document[] {
  return documents.filter((document) => document.facts.mentions && isShown(repo, document))
}

/** The names of the commands that lie directly in a folder of commands, and so have the form of a skill's name. */
export function commandNames({roots, commands}: Install): Set<string> {
  const atTop = commands.filter(({path}) => roots.commands.includes(folderOf(path)))
  return new Set(atTop.map(({path}) => nameOf(path).replace(/\.md$/i, '')))
}
