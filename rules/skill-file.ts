import {effectsOn} from '../src/hosts/effects.ts'
import {type HostId, hosts as profiles} from '../src/hosts/hosts.ts'
import {matcher} from '../src/lint/config/globs.ts'
import {partsOf} from '../src/lint/model/installs/data-parts.ts'
import type {Install, Repo} from '../src/lint/model/model.ts'
import {isNoSkillName} from '../src/lint/model/roles.ts'
import {folderOf, isInside, joinPath, nameOf, pathFrom} from '../src/lint/source/paths.ts'
import {type Report, repoRule} from '../src/rule.ts'
import {commandHint} from '../src/shared/command-hint.ts'
import {observed} from './shared/evidence.ts'
import {so, stated} from './shared/frontmatter.ts'
import {bothHosts, skill, skillPath} from './shared/samples.ts'

const good = {[skillPath]: skill('Draft.')}

/** The folder of the skill that a path lies in, at any depth. The search ends at a folder of skills. */
function skillAround(repo: Repo, path: string): string | undefined {
  const folder = folderOf(path)
  if (repo.list(folder).includes('SKILL.md')) return folder
  const holdsSkills = repo.installs.some(({roots}) => roots.skills.includes(folder))
  return folder === '' || holdsSkills ? undefined : skillAround(repo, folder)
}

/** A link is reported once, with every host that skips it. */
function linkFaults(repo: Repo): Report[] {
  const holders = new Map<string, HostId[]>()
  const isLeftOut = (link: string, id: HostId): boolean =>
    repo.installs.some(({host, format, links}) => host === id && format?.copiesLinks === false && links.includes(link))
  for (const {links, host} of repo.installs)
    for (const link of links) holders.set(link, [...(holders.get(link) ?? []), ...(host === 'unknown' ? [] : [host])])
  for (const {path, main} of repo.skills) if (repo.links.has(path) && !holders.has(path)) holders.set(path, main.hosts)
  return [...holders].flatMap(([file, hosts]): Report[] => {
    const {found} = repo.lookup(file)
    const hint = 'Replace it by what it leads to.'
    if (found === 'nothing' || found === 'loop')
      return [
        {
          file,
          subject: 'dead link',
          message: `SKILL.md is a link ${found === 'loop' ? 'in a loop' : 'to nothing'}, so no host loads the skill.`,
          hint,
          effects: effectsOn(hosts, 'skill', () => 'drops'),
          cause: `dead links in ${folderOf(folderOf(file))}`,
        },
      ]
    const isFolder = found === 'folder'
    const around = isFolder ? skillAround(repo, file) : undefined
    const isInSkill = around !== undefined
    // The skill is then lost as a whole, which that link's finding says.
    if (isInSkill && holders.has(joinPath(around, 'SKILL.md'))) return []
    const effects = effectsOn(hosts, isInSkill ? 'folder' : 'skill', ({skills}, host) =>
      isLeftOut(file, host) ? 'drops' : isFolder ? skills?.linkedFolder : skills?.linkedFile,
    )
    const linked = `${isInSkill ? 'This folder' : isFolder ? "The skill's folder" : 'SKILL.md'} is a symbolic link`
    const message = `${linked}${so(effects)}.`
    const cause = `${message} ${folderOf(isFolder ? file : folderOf(file))}`
    return effects.length > 0 ? [{file, subject: 'link', found: linked, message, hint, effects, cause}] : []
  })
}

/** A plugin that is one skill, on a host that looks for skills only in folders of their own. */
function rootSkillFaults({skills}: Repo): Report[] {
  return skills.flatMap(({folder, installs, main}) => {
    const blind = installs.filter((install) => install.folder === folder && install.format?.rootSkill === false)
    const hosts = main.hosts.filter((id) => blind.some(({host}) => host === id))
    const effects = effectsOn(hosts, 'skill', () => 'drops')
    const found = 'SKILL.md lies at the root of the plugin'
    const message = `${found}${so(effects)}.`
    return effects.length > 0
      ? [{file: main.path, subject: 'at the root', found, message, hint: 'Move it into `skills/NAME/`.', effects}]
      : []
  })
}

/** A SKILL.md directly in a folder of skills, which a host may skip, or load in place of the skills beside it. */
function* bareFileFaults(repo: Repo, {host, entry, format, roots, skills}: Install): Generator<Report> {
  const bare = skills.find(({folder}) => roots.skills.includes(folder) && nameOf(folder) === 'skills')
  if (!bare || host === 'unknown' || !bare.main.hosts.includes(host)) return
  const [bareFile, hides] = ['SKILL.md lies directly in `skills/`', `${bare.path} hides the folders beside it`]
  const hint = `Move ${bare.path} into a folder of its own.`
  const effects = effectsOn([host], 'skill', (profile) => entry === 'project' && profile.skills?.bareFileInProject)
  if (effects.length > 0)
    yield {
      file: bare.main.path,
      subject: 'bare file',
      ...stated(bareFile, effects),
      hint,
      effects,
    }
  if (format?.folderAsSkill !== 'hides') return
  const lost = effectsOn([host], 'skill', () => 'drops')
  for (const {main} of repo.skills.filter((item) => isInside(item.folder, bare.folder) && !skills.includes(item)))
    yield {file: main.path, subject: 'hidden', ...stated(hides, lost), hint, effects: lost}
}

/** Skills that lie deeper than the host looks. A manifest that lists its skills leaves the others out on purpose. */
function* tooDeep(repo: Repo, install: Install, folder: string): Generator<Report> {
  const {host, roots, skills} = install
  if (host === 'unknown' || install.depth !== 'flat' || roots.skills.length > 1) return
  for (const {path, main, installs} of repo.skills.filter(
    (item) => isInside(item.folder, folder) && !skills.includes(item),
  )) {
    if (repo.config.hosts && !repo.config.hosts.includes(host)) continue
    if (installs.some((other) => other.host === host)) continue
    // A loaded file that gives its path has the model read it as a reference.
    const isReadByPath = [...skills.map(({main}) => main), ...install.agents, ...install.commands].some((from) =>
      repo.text(from.path)?.includes(pathFrom(folderOf(folder), path)),
    )
    yield {
      file: installs.length > 0 ? path : main.path,
      subject: `too deep for ${host}`,
      message: `${profiles[host].title} looks one folder deep under \`skills/\`, and so does not find this skill.`,
      hint:
        install.entry === 'plugin' ? "Move it up, or list its parent under the manifest's `skills`." : 'Move it up.',
      severity: 'warning',
      optIn: isReadByPath,
      effects: [{host, effect: 'drops', item: 'skill'}],
      cause: `too deep for ${host} in ${folder}`,
    }
  }
}

function* withoutSkillFile(repo: Repo, install: Install, folder: string): Generator<Report> {
  const document = repo.list(folder).find((name) => /\.md$/i.test(name) && !/^readme/i.test(name))
  const file = `${folder}/${document}`
  const isPointedAt = (): boolean =>
    install.skills.some(({documents}) =>
      documents.some((from) => repo.edges(from).some(({target}) => isInside(target.path, folder))),
    )
  if (!document || repo.list(folder).includes('SKILL.md') || matcher(repo.config.ignore)(file) || isPointedAt()) return
  yield {
    file,
    subject: folder,
    message: `The folder \`${folder}\` has no SKILL.md, so no host loads it.`,
    hint: 'Add one, or move the folder out of `skills/`.',
    severity: 'warning',
    optIn: !repo.past() || (repo.past()?.entries.has(file) && !repo.past()?.entries.has(`${folder}/SKILL.md`)),
  }
}

/** Folders directly under `skills/` that the host takes for no skill. */
function* unloadedFolders(repo: Repo, install: Install, skillFolders: Set<string>): Generator<Report> {
  const root = joinPath(install.folder, 'skills')
  if (install.entry !== 'alone' && !install.roots.skills.includes(root)) return
  for (const name of repo.list(root)) {
    const folder = `${root}/${name}`
    if (skillFolders.has(folder) || isNoSkillName(name) || repo.links.has(folder)) continue
    const holdsSkills = repo.skills.some((item) => isInside(item.folder, folder))
    yield* holdsSkills ? tooDeep(repo, install, folder) : withoutSkillFile(repo, install, folder)
  }
}

/** A listed plugin from which the host takes nothing, although skills that no plugin holds lie in its folder. */
function* emptyPlugin(repo: Repo, install: Install): Generator<Report> {
  const {host, folder, listing, name, skills, agents, commands} = install
  const parts = [...skills, ...agents, ...commands, ...partsOf(install, 'hooks'), ...partsOf(install, 'servers')]
  if (listing?.marketplace.folder !== '') return
  if (host === 'unknown' || !profiles[host].observed || parts.length + install.links.length > 0) return
  const home = joinPath(folder, 'skills')
  const stray = repo.skills.find(
    (item) => isInside(item.folder, folder) && !item.installs.some(({entry}) => entry === 'plugin'),
  )
  // What is wrong inside `skills/` has a finding of its own.
  if (!stray || isInside(stray.folder, home)) return
  yield {
    file: stray.main.path,
    subject: `not in ${name}`,
    message: `${profiles[host].title} does not look for skills here, so it installs \`${name}\` with nothing in it.`,
    hint: `Move the skill's folder into ${home}/.`,
    severity: 'warning',
    effects: [{host, effect: 'drops', item: 'skill'}],
  }
}

export default repoRule({
  name: 'skill-file',
  severity: 'error',
  restsOn: 'profile',
  summary: 'Each skill folder has a regular file named SKILL.md, where the hosts look for it.',
  why: 'On Linux no host finds `skill.md`, which is a warning, since it loads on macOS and Windows. Codex skips a SKILL.md that is a link. A skill that lies too deep is reported only on request where a skill, an agent or a command gives its path. A folder that this change leaves with none is a warning, unless a skill points into it or its name says that it is shared.',
  fix: 'Rename the file with `git mv`. Replace a link by a copy, and declare the two under `parity`.',
  evidence: observed('claude', 'codex'),
  check(repo, report) {
    for (const {path: file, main} of repo.skills.filter(({path}) => nameOf(path) !== 'SKILL.md'))
      report({
        file,
        subject: 'file name',
        message: 'This file is not named `SKILL.md`, so no host finds it where names are case-sensitive.',
        ...commandHint('Run:', 'git mv --', {path: file}, {path: joinPath(folderOf(file), 'SKILL.md')}),
        effects: effectsOn(main.hosts, 'skill', () => 'drops'),
        severity: 'warning',
        cause: `named ${nameOf(file)}`,
      })
    linkFaults(repo).forEach(report)
    rootSkillFaults(repo).forEach(report)
    const skillFolders = new Set(repo.skills.map(({folder}) => folder))
    const unloaded = repo.installs.flatMap((install) => [
      ...bareFileFaults(repo, install),
      ...emptyPlugin(repo, install),
      ...unloadedFolders(repo, install, skillFolders),
    ])
    new Map(unloaded.map((found) => [`${found.file} ${found.message}`, found])).forEach((found) => {
      report(found)
    })
  },
  examples: [
    {bad: {...bothHosts, 'skills/notes/skill.md': skill('Draft.')}, good: {...good, 'skills/notes/skill.md': null}},
    {bad: {...bothHosts, [skillPath]: {link: '../../shared/notes.md'}, 'shared/notes.md': skill('Draft.')}, good},
    {bad: {...bothHosts, 'skills/notes/notes.md': skill('Draft.')}, good: {...good, 'skills/notes/notes.md': null}},
    {
      bad: {...bothHosts, 'skills/docs/notes/SKILL.md': skill('Draft.')},
      good: {...good, 'skills/docs/notes/SKILL.md': null},
    },
  ],
})
