// Tells what this machine lacks from what is wrong with the plugin. The first is "not tried", and only the second fails.
import {spawnSync} from 'node:child_process'
import {onPath} from '../../../hosts-run/programs.ts'
import {listAt, textAt} from '../../../shared/json.ts'
import {programsOf} from '../../model/hooks/programs.ts'
import type {Definition} from '../../model/installs/data-parts.ts'
import {joinPath, nameOf} from '../../source/paths.ts'
import type {Subject} from './subject.ts'
import {gist} from './verdict.ts'

/** Variables that are a host's to set. Where one is missing, no user can supply it. */
const isHostsOwn = (name: string): boolean =>
  /(?:PLUGIN_(?:ROOT|DATA|DIR)|_PROJECT_DIR|_SKILL_DIR)$|^(?:TOOL|HOOK)_|^CLAUDE_(?!PLUGIN_OPTION)/.test(name)

/** The text of a hook or a server: its definition, and the scripts that this starts. */
export function codeOf({repo, plugin}: Subject, {value}: Definition): string {
  const program = programsOf(repo, plugin).find(({command}) => command.definition === value)
  const words = [textAt(value, 'command'), ...listAt(value, 'args')].map((word) =>
    String(word)
      .replaceAll('${/}', '/')
      .replace(/^\$\{\w+\}\//, ''),
  )
  const named = words.map((word) => joinPath(plugin.folder, word)).filter((path) => repo.entries.has(path))
  return [JSON.stringify(value), ...(program?.code ?? []).map(({text}) => text), ...named.map(repo.text)].join('\n')
}

interface Failure {
  subject: Subject
  /** All that the host and the program said. */
  words: string
  code: string
}

const allOf = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].flatMap((match) => match.slice(1).filter(Boolean))

const shellLookUp = /\b(?:command -v|which|type(?: -[pP])?|hash) +['"]?([\w.+-]+)['"]? *(?:\d?[>&|;)`]|$)/gm
const calledLookUp = /\b(?:which|spawn(?:Sync)?|exec(?:File)?Sync)\(['"]([\w.+-]+)/g

/** The sentence that it said, where that is written in this code. Such a program has stopped on purpose. */
export function ownSentence(code: string, words: string): string | undefined {
  return allOf(code, /["'`](\p{L}[^"'`$\\\n]* [^"'`$\\\n]{8,})/gu).find((text) => words.includes(text))
}

/** It said nothing, or a sentence that stands on a line with the program's name or on one of the next two. */
function isAnswerTo(program: string, code: string, words: string): boolean {
  const lines = code.split('\n')
  const near = lines.flatMap((line, index) => (line.includes(program) ? lines.slice(index, index + 3) : []))
  return !words.trim() || !!ownSentence(near.join('\n'), words)
}

function absentProgram({subject: {plugin}, words, code}: Failure): string | undefined {
  const byShell = allOf(
    words,
    /(?:^|: )['‘]?([\w.+-]+)['’]?: (?:command )?not found|spawn(?:Sync)? ([\w.+-]+) ENOENT|env: ['‘]?([\w.+-]+)['’]?: No such file|FileNotFoundError: .*: '([\w+-]+)'$/gm,
  )
  // A script that looks for a program first says so in its own words, which need not name it.
  const lookedFor = [...allOf(code, shellLookUp), ...allOf(code, calledLookUp)]
  const spoken = words.toLowerCase().split(/[^\w+-]+/)
  const isSpokenOf = (name: string): boolean => spoken.includes(name.toLowerCase()) || isAnswerTo(name, code, words)
  const named = [...byShell, ...lookedFor.filter(isSpokenOf)]
  const isOwnScript = (name: string): boolean =>
    /\.(?:sh|py|[cm]?js)$/.test(name) || plugin.documents.some(({path}) => nameOf(path) === name)
  const absent = named.find((name) => !onPath(name) && !isOwnScript(name))
  return absent && `It needs ${absent}, which is not installed.`
}

/** A manifest's `settings` are asked of the user at the install, and reach the plugin as variables. */
function absentSetting({subject: {repo, install}, code}: Failure): string | undefined {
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
  return asksForSecret && !/SyntaxError|syntax error|^\s+at /m.test(words) ? 'It needs a token or a login.' : undefined
}

/** How each language says that it lacks a library. A host installs none of these. */
const missingLibrary = {
  Python: /ModuleNotFoundError: No module named '(\w+)/,
  Perl: /Can't locate ([\w/]+)\.pm in @INC/,
  Ruby: /cannot load such file -- (\w[\w/-]*)/,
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
  return hasLockfile && /Cannot find (?:module|package) '[^./]|MODULE_NOT_FOUND/.test(words)
    ? 'It needs the packages of its lockfile, which are a download.'
    : undefined
}

const signs: [RegExp, string][] = [
  [/ENOTCACHED|[Nn]etwork (?:connectivity )?(?:is|was) disabled|No matching distribution/, 'It needs a download.'],
  [
    /ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ENETUNREACH|fetch failed|[Cc]ould not resolve|[Ff]ailed to connect|Couldn't connect|Connection refused|Network is unreachable|name resolution|Unsupported proxy|^curl: \([5-7]\)/m,
    'It needs the network.',
  ],
  [/is not a \w+ command|no such (?:sub)?command/, 'It needs an extension of a program, which is not installed.'],
  [
    /^fatal: (?:no upstream|No names found|No such remote|.*'origin\b|ambiguous argument|.*does not appear to be a git)|^error: No such remote/m,
    'It needs a project with more history, tags or a remote.',
  ],
  [/ERR_UNKNOWN_BUILTIN_MODULE/, 'It needs a newer Node.'],
  [/Cannot connect to the Docker daemon|docker\.sock/, 'It needs Docker.'],
  [/Read-only file system|EROFS/, 'It writes outside the temporary folders, which the confinement forbids.'],
]

/** A crash, the plugin's own packages, its build and a host's variables are nothing for a user to supply. */
function isPluginsFault(words: string): boolean {
  const ofItsMaking = /\b(?:npm|pnpm|yarn|bun) (?:i|install|ci|run)\b(?! -g)|node_modules|\bbuild\b|^\s+at /im
  return ofItsMaking.test(words) || words.split(/\W+/).some(isHostsOwn)
}

/** It stopped by itself and told the user to install something. */
function absentByItsWord({words}: Failure): string | undefined {
  const asks = /^.*\b(?:install|not installed)\b.*/im.exec(words)?.[0]
  return asks && !isPluginsFault(words) ? `It needs something more: ${gist(asks)}` : undefined
}

/** A server that declines to start, in a sentence of its own and in whatever language, waits for something of the user's. */
export function refusalToStart(words: string, code: string): string | undefined {
  const sentence = ownSentence(code, words)
  const line = sentence && words.split('\n').find((item) => item.includes(sentence))
  const tellsOfFault = /Error\b|Exception\b|\b(?:throw|raise|ENOENT)\b|my plugins/
  return line && !isPluginsFault(line) && !tellsOfFault.test(line) ? `It declined to start: ${gist(line)}` : undefined
}

/** What a program that failed lacks on this machine, if that is why it failed. */
export function needOf(subject: Subject, words: string, code: string): string | undefined {
  const failure = {subject, words, code}
  const sign = signs.find(([pattern]) => pattern.test(words))?.[1]
  // A path such as `hooks/install.sh` or `login/check.js` asks for nothing.
  const inProse = {...failure, words: words.replace(/\S*\/\S*/g, '')}
  return (
    absentProgram(failure) ??
    sign ??
    absentPackage(failure) ??
    absentSetting(failure) ??
    absentVariable(inProse) ??
    absentByItsWord(inProse)
  )
}

/** Whether the shell of the test would find a program, or git a subcommand. Nothing but `command -v` and git is run. */
function isInstalled([program = '', subcommand = '']: string[]): boolean {
  if (program !== 'git' || !/^[a-z][\w-]*$/.test(subcommand))
    return spawnSync('sh', ['-c', 'command -v "$1"', 'sh', program]).status === 0
  const known = spawnSync('git', ['--list-cmds=main,others'], {encoding: 'utf8'}).stdout
  return known.split('\n').includes(subcommand)
}

/** A script that hides a command's errors hides the shell's "not found" too, so its commands are looked up. */
function absentInSilence({repo, plugin}: Subject, {value}: Definition): string | undefined {
  const code = programsOf(repo, plugin).find(({command}) => command.definition === value)?.code ?? []
  const calls = code.flatMap(({shell, text}) =>
    (shell?.commands ?? [])
      .filter(({start}) => /^.*(?:2>|&>) ?(?:\/dev\/null|&1)/.test(text.slice(start)))
      .map(({words}) => words.map((word) => word.text))
      .filter(([program = '']) => /^\w[\w+-]*$/.test(program) && !text.includes(`${program}()`)),
  )
  const absent = calls.find((words) => !isInstalled(words))
  return absent && `It needs ${absent.slice(0, absent[0] === 'git' ? 2 : 1).join(' ')}, which is not installed.`
}

/** The same for a hook, which may also fail in silence, or notice that it is recorded. */
export function needOfHook(subject: Subject, hook: Definition, words: string): string | undefined {
  const need = needOf(subject, words, codeOf(subject, hook))
  if (need || !words.trim()) return need ?? absentInSilence(subject, hook)
  return words.includes(nameOf(hook.path)) && !/ENOENT|No such file|^\s+at /m.test(words)
    ? `It checks ${nameOf(hook.path)}, which the test rewrites in order to record the hooks.`
    : undefined
}
