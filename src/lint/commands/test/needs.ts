// Tells what this machine lacks from what is wrong with the plugin. The first is "not tried", and only the second fails.
import {listAt, textAt} from '../../../shared/json.ts'
import {type Code, programsOf} from '../../model/hooks/programs.ts'
import {joinPath, nameOf} from '../../source/paths.ts'
import {absentUsersFile, saysMissing} from './absent-files.ts'
import {absentProgram} from './absent-programs.ts'
import {allOf, crashWords, type Failure} from './failure.ts'
import {oldRuntime} from './old-runtime.ts'
import {gist} from './verdict.ts'

/** Variables that are a host's to set. Where one is missing, no user can supply it. */
const isHostsOwn = (name: string): boolean =>
  /(?:PLUGIN_(?:ROOT|DATA|DIR)|_PROJECT_DIR|_SKILL_DIR)$|^(?:TOOL|HOOK)_|^CLAUDE_(?!PLUGIN_OPTION)/.test(name)

/** A manifest's `settings` are asked of the user at the install, and reach the plugin as variables. */
function absentSetting({subject: {repo, install}, words, code}: Failure): string | undefined {
  if (/SyntaxError|Cannot find module/.test(words)) return undefined
  const names = listAt(install?.manifest?.json, 'settings').flatMap((setting) => textAt(setting, 'envVar') ?? [])
  const absent = names.find((name) => code.includes(name) && repo.config.test?.env?.[name] === undefined)
  return absent && `It needs the user's setting ${absent}. Give a made-up value under \`test.env\`.`
}

function absentVariable({subject: {repo}, words, code}: Failure): string | undefined {
  const name = /\b[A-Z][A-Z\d]*(?:_[A-Z\d]+)+\b/g
  const read = allOf(code, /(?:\$\{?|env\.|env(?:iron)?(?:\.get)?[[(]\s*['"]|\{\s*)([A-Z]\w+)/g)
  const isAssigned = (item: string): boolean =>
    new RegExp(`^\\s*(?:export |const )?${item} ?=(?!.*\\b${item}\\b)`, 'm').test(code)
  const isAbsent = (item: string): boolean => !isHostsOwn(item) && repo.config.test?.env?.[item] === undefined
  const asksForSecret =
    /\b(?:api.?key|(?<!unexpected |invalid or unexpected )token|credentials?|password|(?:log|sign)(?:g?ed)? ?in|authenticat\w+)\b/i.test(
      words,
    )
  const candidates = [
    ...(words.match(name) ?? []).filter((item) => read.includes(item)),
    ...(asksForSecret ? read.filter((item) => /KEY|TOKEN|SECRET|PASS/.test(item)) : []),
  ]
  const absent = candidates.find((item) => isAbsent(item) && !isAssigned(item))
  if (absent) return `It needs ${absent}. Give a made-up value under \`test.env\`.`
  return asksForSecret && !crashWords.test(words) ? 'It needs a token or a login.' : undefined
}

/** How each language says that it lacks a library. A host installs none of these. */
const missingLibrary = {
  Python: /ModuleNotFoundError: No module named '(\w+)/,
  Perl: /Can't locate ([\w/]+)\.pm in @INC/,
  Ruby: /cannot load such file -- (\w[\w/-]*)/,
}

/** A script that only tells the user to install them has the command inside a longer text. */
function installsPackages({shell, text}: Code): boolean {
  const commands = shell
    ? shell.commands.map(({words}) => words.map((word) => word.text).join(' '))
    : allOf(text, /\b(?:exec|spawn|run|call)\w*\((.*)/g).map((call) => call.replace(/[^\w-]+/g, ' ').trim())
  return commands.some((command) => /^(?:npm|pnpm|yarn|bun) (?:.* )?(?:i|install|ci|add)(?: |$)/.test(command))
}

function absentPackage({subject: {repo, install, plugin}, words}: Failure): string | undefined {
  const isOwn = (name: string): boolean =>
    [...repo.entries.keys()].some((path) => `/${path}`.replace(/\.(?:py|pm|rb)$/, '/').includes(`/${name}/`))
  for (const [language, pattern] of Object.entries(missingLibrary)) {
    const name = pattern.exec(words)?.[1]
    if (name && !isOwn(name)) return `It needs the ${language} package ${name}, which is not installed.`
  }
  const hasLockfile = install?.format?.installsPackagesFrom?.some((name) =>
    repo.entries.has(joinPath(plugin.folder, name)),
  )
  if (hasLockfile && /Cannot find (?:module|package) '[^./]|MODULE_NOT_FOUND/.test(words))
    return 'It needs the packages of its lockfile, which are a download.'
  const installsThem = programsOf(repo, plugin).some(({code}) => code.some(installsPackages))
  return installsThem && /Cannot find (?:module|package) '(?:[^./]|.*\/node_modules\/)/.test(words)
    ? 'It needs the packages that the plugin installs on its first run, which are a download.'
    : undefined
}

const signs: [RegExp, string][] = [
  [/ENOTCACHED|[Nn]etwork (?:connectivity )?(?:is|was) disabled|No matching distribution/, 'It needs a download.'],
  [
    /ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ENETUNREACH|fetch failed|[Cc]ould not resolve|[Ff]ailed to connect|Couldn't connect|Connection refused|Network is unreachable|name resolution|Unsupported proxy|^curl: \([5-7]\)/m,
    'It needs the network.',
  ],
  [
    /is not a (?!git )\w+ command|no such (?:sub)?command/,
    'It needs an extension of a program, which is not installed.',
  ],
  [
    /^fatal: (?:no upstream|No names found|No such remote|.*'origin\b|ambiguous argument '(?:HEAD[~^]|@|\S*\.\.)|.*does not appear to be a git)|^error: No such remote/m,
    'It needs a project with more history, tags or a remote.',
  ],
  [/ERR_UNKNOWN_BUILTIN_MODULE/, 'It needs a newer Node.'],
  [/Cannot connect to the Docker daemon|docker\.sock/, 'It needs Docker.'],
  [/Read-only file system|EROFS/, 'It writes outside the temporary folders, which the confinement forbids.'],
]

/** A crash, the plugin's own packages, its build and a host's variables are nothing for a user to supply. */
export function isPluginsFault(words: string): boolean {
  const ofItsMaking = /\b(?:npm|pnpm|yarn|bun) (?:i|install|ci|run)\b(?! -g)|node_modules|\bbuild\b|^\s+at /im
  return ofItsMaking.test(words) || words.split(/\W+/).some(isHostsOwn)
}

/** It stopped by itself and told the user to install something. */
function absentByItsWord({words}: Failure): string | undefined {
  const asks = /^.*\b(?:install|not installed)\b.*/im.exec(words)?.[0]
  return asks && !isPluginsFault(words) ? `It needs something more: ${gist(asks)}` : undefined
}

/** What a program that failed lacks on this machine, if that is why it failed. */
export function needOf(failure: Failure): string | undefined {
  const {words} = failure
  const sign = signs.find(([pattern]) => pattern.test(words))?.[1]
  // A path such as `hooks/install.sh` or `login/check.js` asks for nothing.
  const inProse = {...failure, words: words.replace(/\S*\/\S*/g, '')}
  return (
    absentProgram(failure) ??
    sign ??
    absentPackage(failure) ??
    oldRuntime(failure) ??
    absentSetting(failure) ??
    absentVariable(inProse) ??
    absentUsersFile(failure) ??
    absentByItsWord(inProse)
  )
}

/** A hook that holds its own file against a checksum notices that it is recorded. */
export function checksOwnFile(file: string, {words, code}: Failure): string | undefined {
  return words.includes(nameOf(file)) &&
    /sha-?(?:\d|sum)|md5|c(?:hec)?ksum/i.test(code + words) &&
    !saysMissing.test(words)
    ? `It checks ${nameOf(file)}, which the test rewrites in order to record the hooks.`
    : undefined
}
