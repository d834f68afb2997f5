import {hosts as profiles} from '../src/hosts/hosts.ts'
import {isMarkdown} from '../src/lint/facts/setting.ts'
import type {Edge, Repo, Skill} from '../src/lint/model/model.ts'
import {shownEdges} from '../src/lint/model/pointers/meaning.ts'
import {isInside, joinPath} from '../src/lint/source/paths.ts'
import {skillRule} from '../src/rule.ts'
import {bothHosts, skill, skillPath} from './shared/samples.ts'

const under = (files: Record<string, string>): Record<string, string> =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`kit/${path}`, text]))

/** The config or the README names an installer that copies skills one by one. */
function namesInstaller(repo: Repo, {installs, plugin}: Skill): boolean {
  if (installs.some(({entry, likely}) => entry === 'alone' && !likely)) return true
  const readmes = [plugin.folder, ''].map((folder) => repo.text(joinPath(folder, 'README.md')) ?? '')
  const commands = Object.values(profiles).flatMap(({installCommand}) => installCommand ?? [])
  return installs.length > 0 && commands.some((command) => readmes.some((text) => command.test(text)))
}

function isOfferedAlone(repo: Repo, item: Skill): boolean {
  return item.installs.some(({entry}) => entry === 'alone') || namesInstaller(repo, item)
}

/** Skills that use each other are installed together, an installer follows a symbolic link, and a file that is not Markdown is most often linked only to cite it. */
function isLikelyHarmless(repo: Repo, {from, reference, target}: Edge): boolean {
  const isOfOtherSkill = !!repo.documents.get(target.path)?.skill
  const isByLink = !reference.path.includes('../')
  const isCited = reference.form === 'link' && !isMarkdown(target.path)
  return (
    from.kind === 'reference' || isOfOtherSkill || isByLink || isCited || !namesInstaller(repo, from.skill as Skill)
  )
}

/** The path stays inside the skill as it is written, and a symbolic link on the way leads out. */
function leavesByLink(repo: Repo, {from: {skill}, reference, target}: Edge): boolean {
  if (!skill || repo.links.size === 0 || reference.base === 'plugin' || target.found !== 'file') return false
  return repo.lookup(joinPath(skill.folder, reference.path)).path === target.path
}

export default skillRule({
  name: 'outside-skill',
  severity: 'warning',
  restsOn: 'profile',
  summary: 'A relative path stays inside its skill.',
  why: "A plugin is installed by copying its folder, so a path out of the plugin is dead. That is reported for a path under a root variable. It is a warning, since such a path is often a fallback. A plain path out of the plugin or into another skill, a link to a file that is not Markdown, or a path in a reference is often further reading or a step for maintainers. Those are reported only where the config or a flag asks for this rule. A path from SKILL.md to a shared file of the plugin is reported where the README or `hosts` names the `skills` installer, which copies skills one by one. In a plain run, an old one is reported only on request. A project's own skills may point anywhere in the project.",
  fix: 'Copy the file into the skill, and declare the copies under `parity`.',
  check(repo, report, documents) {
    for (const edge of shownEdges(
      repo,
      documents,
      (edge) => (edge.reference.path.includes('../') || leavesByLink(repo, edge)) && !edge.reference.sample,
    )) {
      const {from, reference, target} = edge
      const {skill: home, plugin} = from
      const {path, form, use, base, line, column} = reference
      if (!home || isInside(target.path, home.folder) || (plugin.hostsDeclared && !plugin.inPlugin)) continue
      // A link to a sibling skill only names it: the model can invoke that one.
      if (repo.documents.get(target.path)?.kind === 'skill' && isInside(target.path, plugin.folder)) continue
      const leavesRepo = !isInside(target.path, '')
      const meant = form === 'link' || base || (use && (form !== 'fence' || !leavesRepo))
      if (!meant || (target.found !== 'file' && !(leavesRepo && /\.\w+$/.test(path)))) continue
      const dead = leavesRepo || (plugin.inPlugin && !isInside(target.path, plugin.folder))
      if (!dead && !isOfferedAlone(repo, home)) continue
      report({
        file: from.path,
        line,
        column,
        subject: path,
        message: dead
          ? `\`${path}\` lies outside what is installed, so no host finds it.`
          : `\`${path}\` lies outside the skill, so it is missing wherever the skill is installed alone.`,
        hint: 'Copy the file into the skill.',
        optIn: dead ? !base : isLikelyHarmless(repo, edge),
        whenOld: dead ? undefined : 'off',
        cause: dead ? target.path : 'skills that are not whole by themselves',
      })
    }
  },
  examples: [
    {
      bad: {
        ...under({...bothHosts, [skillPath]: skill('Follow [the style](../../../docs/style.md).')}),
        'docs/style.md': 'Be brief.\n',
      },
      good: under({[skillPath]: skill('Follow [the style](style.md).'), 'skills/notes/style.md': 'Be brief.\n'}),
    },
  ],
})
