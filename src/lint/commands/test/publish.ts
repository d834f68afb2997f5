// Lays out a trial's folder: the files that would be published, with each hook recorded, and a project to work in.
import {spawnSync} from 'node:child_process'
import {cpSync, existsSync, mkdirSync, symlinkSync, writeFileSync} from 'node:fs'
import {basename, dirname, join, resolve} from 'node:path'
import {hosts} from '../../../hosts/hosts.ts'
import {writeJson} from '../../../hosts-run/drivers/driver.ts'
import {openSandbox} from '../../../hosts-run/sandbox.ts'
import {canRecord, recorded, startRecording} from '../../../hosts-run/trial/recorder.ts'
import type {Published, Trial} from '../../../hosts-run/trial/trial.ts'
import {textAt, valueAt} from '../../../shared/json.ts'
import {readFrontmatter} from '../../facts/frontmatter.ts'
import {type Definition, typeOf} from '../../model/installs/data-parts.ts'
import type {Skill} from '../../model/model.ts'
import {isInside, joinPath} from '../../source/paths.ts'
import {reasonNotToStart, reasonToFail} from './not-started.ts'
import {hasRole, namesOf, type Subject, skillNamed} from './subject.ts'

/** From a value of a JSON file to what stands in its place in the copy. */
type Edits = Map<unknown, unknown>

const idleHook = {type: 'command', command: 'exit 0'}

function recordedHook(subject: Subject, root: string, hook: Definition, index: number): unknown {
  const {value} = hook
  if (reasonNotToStart(subject, hook, 'hook') || reasonToFail(subject, hook)) return idleHook
  // Hosts differ in which of the two they run.
  const keys = ['command', 'bash'].filter((key) => textAt(value, key)?.trim())
  if (!canRecord || typeOf(hook) !== 'command' || keys.length === 0) return value
  const asksForEver = hosts[subject.host].hooks?.replies?.waitsOnAsk && hasRole(subject, hook, 'guards')
  const keptBack = hasRole(subject, hook, 'permits') ? 'grant' : asksForEver ? 'question' : undefined
  const wrapped = keys.map((key) => [key, recorded(root, index, textAt(value, key) as string, keptBack)])
  const asLine = {...(value as object), ...Object.fromEntries(wrapped)}
  const [command, args] = [textAt(value, 'command'), valueAt(value, 'args')]
  if (!command || !Array.isArray(args) || hosts[subject.host].hooks?.ignoredKeys?.includes('args')) return asLine
  return {...asLine, command: 'sh', args: ['-c', recorded(root, index, 'exec "$@"', keptBack), 'sh', command, ...args]}
}

/** A dependency in the same marketplace becomes an empty plugin. One from elsewhere is a download, and is left out. */
function withoutDependencies({install}: Subject, marketFolder: string, edits: Edits): void {
  const entries = install?.listing?.marketplace.entries ?? []
  const nameOf = (dependency: unknown): string => textAt(dependency, 'name') ?? String(dependency)
  const market = textAt(install?.listing?.marketplace.json, 'name')
  const isFromElsewhere = (item: unknown): boolean =>
    !market || (textAt(item, 'marketplace') ?? nameOf(item).split('@')[1] ?? market) !== market
  for (const holder of [install?.manifest?.json, install?.listing?.json]) {
    const listed = valueAt(holder, 'dependencies')
    if (!Array.isArray(listed)) continue
    const names = listed.filter((item) => !isFromElsewhere(item)).map((item) => nameOf(item).split('@')[0])
    edits.set(listed, names)
    for (const {json, index} of entries.filter(
      (entry) => names.includes(textAt(entry.json, 'name')) && entry.json !== install?.listing?.json,
    )) {
      edits.set(json, {name: json.name, source: `./dependency-${index}`})
      writeJson(join(marketFolder, `dependency-${index}`, install?.format?.manifest as string), {name: json.name})
    }
  }
}

/** The plugin's files, and those that its links lead to. A host that copies a plugin gets nothing else. */
function publishedPaths({repo, install, skills}: Subject): string[] {
  const folders = new Set(install ? [install.folder] : skills.map(({folder}) => folder))
  // The loop also visits what it adds.
  for (const folder of folders)
    for (const link of repo.links.keys()) if (isInside(link, folder)) folders.add(repo.lookup(link).path)
  const listing = install?.listing
  const waysIn = [...repo.links.keys()].filter((link) => listing && repo.lookup(link).path === install.folder)
  const held = [...folders]
  return [...repo.entries.keys()].filter(
    (path) =>
      path === listing?.marketplace.path || waysIn.includes(path) || held.some((folder) => isInside(path, folder)),
  )
}

function copyFiles(subject: Subject, top: string, edits: Edits): void {
  const {repo, hooks, servers, install} = subject
  const edited = new Set(
    [...hooks, ...servers, install?.manifest, install?.listing?.marketplace].map((file) => file?.path),
  )
  for (const path of publishedPaths(subject)) {
    const [file, mode] = [join(top, path), repo.entries.get(path)?.mode]
    if (mode === 'submodule' || mode === 'special') continue
    mkdirSync(dirname(file), {recursive: true})
    let content: Buffer | string = repo.wholeBytes(path) ?? ''
    const json = edited.has(path) ? repo.documents.get(path)?.facts.json : undefined
    let isChanged = false
    const text = JSON.stringify(json, (_, value) => {
      isChanged ||= edits.has(value)
      return edits.has(value) ? edits.get(value) : value
    })
    // A host may refuse a byte order mark, so it stays.
    if (isChanged) content = (content.toString().startsWith('\uFEFF') ? '\uFEFF' : '') + text
    if (mode === 'link') symlinkSync(content, file)
    else writeFileSync(file, content, {mode: mode === 'executable' ? 0o755 : 0o644})
  }
}

function publish(subject: Subject, root: string): {plugin?: Published; top: string} {
  const {host, install, name, hooks, servers} = subject
  const {listing} = install ?? {}
  // Many users have a space in their path, and hosts differ in whether a plugin runs from here or from HOME.
  const outer = join(root, 'my plugins')
  const top = join(outer, 'repo')
  const edits: Edits = new Map(hooks.map((hook, index) => [hook.value, recordedHook(subject, root, hook, index)]))
  for (const server of servers) if (reasonNotToStart(subject, server, 'server')) edits.set(server.value, undefined)
  const marketFolder = listing ? join(top, listing.marketplace.folder) : outer
  withoutDependencies(subject, marketFolder, edits)
  copyFiles(subject, top, edits)
  if (!install) return {top}

  const folder = join(top, install.folder)
  if (listing) {
    const market = {
      name: textAt(listing.marketplace.json, 'name') ?? '',
      folder: marketFolder,
      entry: textAt(listing.json, 'name') ?? name,
    }
    return {top, plugin: {name, folder, market}}
  }
  const file = hosts[host].marketplace?.file
  const plugins = [{name, source: `./${joinPath('repo', install.folder)}`}]
  if (file) writeJson(join(outer, file), {name: 'test', owner: {name: 'test'}, plugins})
  return {top, plugin: {name, folder, market: {name: 'test', folder: outer, entry: name}}}
}

/** A git repo with one commit, since many hooks ask git something. */
function makeProject(root: string, sample?: string): void {
  const {cwd, env} = openSandbox(root)
  const isCopied = (path: string): boolean => basename(path) !== '.git' && existsSync(path)
  if (sample) cpSync(sample, cwd, {recursive: true, dereference: true, filter: isCopied})
  else writeFileSync(join(cwd, 'README.md'), '# A project\n')
  const commands = [
    'init -q -b main',
    'config user.name Test',
    'config user.email test@example.invalid',
    'add -A',
    'commit -q --allow-empty -m Start',
  ]
  for (const command of commands) spawnSync('git', command.split(' '), {cwd, env})
}

/** `repoRoot` is where the repo lies on disk, and `root` an empty folder. */
export function prepareTrial(subject: Subject, program: string, repoRoot: string, root: string): Trial {
  const {repo, host, plugin, skills, scenarios} = subject
  const {project, env = {}} = repo.config.test ?? {}
  startRecording(root)
  makeProject(root, project && resolve(repoRoot, project))
  const {top, plugin: published} = publish(subject, root)
  const isForModelOnly = ({main}: Skill): boolean =>
    readFrontmatter(repo.text(main.path) ?? '').fields.some(
      ({key, value}) => key === 'user-invocable' && String(value) === 'false',
    )
  return {
    ...{host, program, root, env, plugin: published},
    skills: skills.map((skill) => ({
      ...namesOf(skill),
      place: join(top, skill.folder),
      isForModelOnly: isForModelOnly(skill),
    })),
    scenarios: scenarios.map(({run, write, prompt, skill}) => ({
      run,
      write,
      prompt,
      skill: skill ? namesOf(skillNamed(subject, skill) as Skill) : undefined,
    })),
    needsGreeting: plugin.gates.some((gate) => gate.host !== host),
  }
}
