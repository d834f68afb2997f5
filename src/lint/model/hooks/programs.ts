// The code behind each hook and server: its command line, and the scripts of the plugin that this starts.

import {type HostId, hosts} from '../../../hosts/hosts.ts'
import {parseJson} from '../../../shared/json.ts'
import {splitRoot} from '../../facts/root-variables.ts'
import {type Language, languageOf, withoutComments} from '../../facts/scripts.ts'
import {parseShell, type Shell} from '../../facts/shell.ts'
import {folderOf, joinPath} from '../../source/paths.ts'
import type {Position} from '../../source/positions.ts'
import {locator} from '../../source/positions.ts'
import {handlersIn} from '../installs/data-parts.ts'
import type {Model, Plugin} from '../model.ts'
import {remembered} from '../reads.ts'
import {type HostCommand, hookCommand, hostCommands} from './host-commands.ts'

/** A script, or a command line. */
export interface Code {
  /** Absent for a command line. */
  path?: string
  language: Language
  /** With spaces in place of its comments and docstrings. */
  text: string
  shell?: Shell
  /** The files of the repo that it runs or loads, whether or not they exist. */
  needs: {path: string; offset: number; isImport?: true}[]
  locate(offset: number): Position & {file: string}
}

export interface Program {
  command: HostCommand
  /** The command line first. */
  code: Code[]
  /** It runs or loads something that was not read, so nothing follows from what `code` lacks. */
  isPartial: boolean
}

/** A longer script is taken for a bundle, and is not read. */
const longestScript = 100_000
const scriptName = /\.(?:sh|bash|[cm]?[jt]s|py|rb|ps1|cmd)$/
const relativeImport =
  /^(?:import\s+|(?:import|export|\}).*\bfrom\s+|(?:(?:const|let|var)\s.*=\s*)?require\()['"](\.\.?\/[^'"]+)['"]/gm
const ownFolder = /^\$\((?:cd "?\$\()?dirname (?:-- )?"?\$\{?(?:0|BASH_SOURCE(?:\[0\])?)\}?"?\)(?:"? && pwd\))?/

/** The files that a shell script runs from the plugin's root or from its own folder, also by way of a variable. */
function shellNeeds({commands}: Shell, root: string, folder: string): Code['needs'] {
  const variables = new Map<string, string | undefined>()
  function resolve(word: string): string | undefined {
    const from = (start: string | undefined, rest: string): string | undefined =>
      start === undefined || !/^(?:\/[^$*?{}`"&()]*)?$/.test(rest) ? undefined : joinPath(start, `.${rest}`)
    const own = ownFolder.exec(word)
    if (own) return from(folder, word.slice(own[0].length))
    const [written = '', name = ''] = /^\$\{?(\w+)\}?/.exec(word) ?? []
    const isRoot = splitRoot(`${written}/`).base === 'plugin' && !variables.has(name)
    return from(isRoot ? root : variables.get(name), word.slice(written.length))
  }
  return commands.flatMap(({assignments, words}) => {
    for (const {text} of assignments) {
      const [, name = '', , value = ''] = /^(\w+)=("?)(.*)\2$/s.exec(text) ?? []
      // A variable that is set twice could hold either value.
      variables.set(name, variables.has(name) ? undefined : resolve(value))
    }
    return words.flatMap(({text, role, start}) => {
      const path = role === 'argument' ? undefined : resolve(text)
      return path ? [{path, offset: start}] : []
    })
  })
}

function readScript(repo: Model, root: string, path: string): Code | undefined {
  const written = repo.entries.has(path) ? repo.text(path) : undefined
  if (written === undefined || written.length > longestScript) return undefined
  const language = languageOf(path, written)
  const text = withoutComments(written, language)
  const shell = language === 'shell' ? parseShell(text.replaceAll('\r', ' ')) : undefined
  const imports = (language === 'javascript' ? [...text.matchAll(relativeImport)] : []).map((match) => ({
    path: joinPath(folderOf(path), match[1] as string),
    offset: match.index,
    isImport: true as const,
  }))
  const needs = shell ? shellNeeds(shell, root, folderOf(path)) : imports
  return {path, language, text, shell, needs, locate: (offset) => ({file: path, ...locator(written)(offset)})}
}

/** The path in the repo that a word of a command line names, where that is known. */
type Resolve = (word: string) => string | undefined

function commandLine(repo: Model, resolve: Resolve, {form, path, keys, command, words}: HostCommand): Code {
  const needs = words.flatMap(({text, role}) => {
    const file = role === 'argument' ? undefined : resolve(text)
    return file ? [{path: file, offset: 0}] : []
  })
  const shell = form === 'hook' ? parseShell(command) : undefined
  return {language: 'shell', text: command, shell, needs, locate: () => repo.locate(path, keys)}
}

/** Whether it leans on code that `needs` does not list. */
function loadsUnknownCode(repo: Model, {path = '', language, text, shell, needs}: Code): boolean {
  if (language === 'python') {
    const modules = [...text.matchAll(/^\s*(?:from|import)\s+(\.?\w*)/gm)].map((match) => match[1] as string)
    const isLocal = (name: string): boolean =>
      name.startsWith('.') ||
      [name, `${name}.py`].some((file) => repo.lookup(joinPath(folderOf(path), file)).found !== 'nothing')
    return text.includes('sys.path') || modules.some(isLocal)
  }
  if (language === 'javascript')
    return (text.match(/\b(?:require|import)\((?!['"][\w:/]+['"]\))/g) ?? []).length > needs.length
  const started = shell?.commands.flatMap(({words}) =>
    words.filter(({role, text}) => role === 'script' || (role === 'program' && scriptName.test(text))),
  )
  return (started?.length ?? 0) > needs.length
}

/** Each script is read once. */
function readPrograms(repo: Model, root: string, resolve: Resolve, commands: HostCommand[]): Program[] {
  const scripts = new Map<string, Code | undefined>()
  return commands.map((command) => {
    const code = [commandLine(repo, resolve, command)]
    let isPartial = false
    // The loop also visits what it adds.
    for (const piece of code) {
      isPartial ||= loadsUnknownCode(repo, piece)
      for (const {path, isImport} of piece.needs) {
        if (!isImport && !scripts.has(path)) scripts.set(path, readScript(repo, root, path))
        const script = isImport ? undefined : scripts.get(path)
        if (!script) isPartial = true
        else if (!code.includes(script)) code.push(script)
      }
    }
    return {command, code, isPartial}
  })
}

export const programsOf = remembered((repo: Model, plugin: Plugin): Program[] => {
  function resolve(word: string): string | undefined {
    const {base, path} = splitRoot(word)
    return base === 'plugin' ? joinPath(plugin.folder, path) : undefined
  }
  return readPrograms(repo, plugin.folder, resolve, hostCommands(plugin))
})

/** The hooks that a host runs for work on the repo itself. They belong to no install. */
export function projectHooks(repo: Model, host: HostId): Program[] {
  const {file, rootVariable} = hosts[host].project.hooks ?? {}
  if (!file || !repo.entries.has(file)) return []
  const hooks = handlersIn({path: file, data: parseJson(repo.text(file) ?? '')})
  function resolve(word: string): string | undefined {
    const path = word.replace(new RegExp(`^\\$\\{?${rootVariable}\\}?/`), './')
    return /^[^/~$]+\/[^$]+$/.test(path) ? joinPath('', path) : undefined
  }
  return readPrograms(
    repo,
    '',
    resolve,
    hooks.flatMap((hook) => hookCommand(hook, [])),
  )
}
