import type {Edge, Repo} from '../src/lint/model/model.ts'
import {shownEdges} from '../src/lint/model/pointers/meaning.ts'
import {isInside, joinPath, pathFrom} from '../src/lint/source/paths.ts'
import {skillRule} from '../src/rule.ts'
import {hookedPlugin, skill, skillPath} from './shared/samples.ts'

const calling = (path: string): Record<string, string> => ({[skillPath]: skill(`\`\`\`sh\nsh ${path}\n\`\`\``)})
const hint = "Say that the path starts at the skill's folder, or put that folder in front of it."

/** A call of one of the skill's own scripts by a path that starts nowhere. */
function isBareCall({from, reference, target}: Edge): boolean {
  const {use, base, sample} = reference
  if (from.kind !== 'skill' || base || sample || (use !== 'run' && use !== 'execute')) return false
  return target.found === 'file' && !!from.skill?.folder && isInside(target.path, from.skill.folder)
}

/** A script that works on the current folder cannot be started from the skill's folder either. */
const worksInPlace = /(?:^|[\s"'(])git["', ]+(?!-C)[a-z]|\bpwd\b|\$\{?PWD\b|getcwd\(|\.cwd\(/m

/** Other calls in the plugin start at a root variable, so this one breaks the author's own habit. */
function anchorsOthers(repo: Repo, {plugin}: Edge['from']): boolean {
  const isAnchoredCall = ({reference}: Edge): boolean => !!reference.base && reference.use === 'run'
  return plugin.skills.some(({main}) => repo.edges(main).some(isAnchoredCall))
}

/** A call of a script that lies at the plugin's root or the repo's top, by the path that works for its author there. */
function isCallFromRoot({from, reference, target}: Edge): boolean {
  const {use, base, sample, afterCd, path} = reference
  // In a project's own skill, the host works at the repo's top.
  const isOnlyInPlugin = from.inPlugin && from.installs.every(({entry}) => entry !== 'project')
  if (!isOnlyInPlugin || from.kind === 'reference' || base || sample || afterCd) return false
  if ((use !== 'run' && use !== 'execute') || target.found !== 'file' || path.startsWith('..')) return false
  if (!isInside(target.path, from.plugin.folder)) return false
  const roots = [from.plugin.folder, ''].filter((root) => root !== from.skill?.folder)
  return roots.some((root) => joinPath(root, path) === target.path)
}

function isBarePathOfAgent(repo: Repo, {from, reference}: Edge): boolean {
  const {path, form, base, sample, doubted} = reference
  const isUpward = path.startsWith('../') && form !== 'link' && !base && (!sample || !!doubted)
  if (from.kind !== 'agent' || !from.inPlugin || !isUpward) return false
  return repo.lookup(joinPath(from.plugin.folder, path.replace(/^(?:\.\.\/)+/, ''))).found === 'file'
}

/** The sentence around a path often says where it starts. A fence and a load-time command are run as they are written. */
function whenOld({form, atLoadTime}: Edge['reference']): 'off' | undefined {
  return form === 'fence' || atLoadTime ? undefined : 'off'
}

export default skillRule({
  name: 'unanchored-path',
  severity: 'warning',
  summary: "A skill or an agent in a plugin says where its scripts and files are, since it works in the user's folder.",
  why: "An installed plugin lies in the host's cache. A command such as `sh scripts/x.sh`, run as it is written, fails or runs the user's own script of that name. A model is told the skill's folder and often copes, so a call of the skill's own script is reported only where the config or a flag asks for this rule, and the script works on the current folder or the plugin anchors its other calls. In a plain run, an old path outside a fence or a load-time command is reported only on request.",
  fix: hint,
  check(repo, report, documents) {
    const inPlugins = shownEdges(repo, documents, (edge) => edge.from.inPlugin && isBareCall(edge))
    for (const {from, reference, target} of inPlugins.filter((edge) => !edge.from.facts.startsAtSkill)) {
      if (reference.form === 'prose' || reference.afterCd) continue
      if (!anchorsOthers(repo, from) && !worksInPlace.test(repo.text(target.path) ?? '')) continue
      report({
        file: from.path,
        line: reference.line,
        column: reference.column,
        subject: reference.path,
        message: `The shell looks for \`${reference.path}\` in the user's folder, and not in the skill's, so this command fails as it is written.`,
        hint,
        cause: 'bare script calls',
        optIn: true,
      })
    }
    for (const {from, reference, target} of shownEdges(repo, documents, isCallFromRoot)) {
      const inPlugin = pathFrom(from.plugin.folder, target.path)
      report({
        file: from.path,
        line: reference.line,
        column: reference.column,
        subject: reference.path,
        message: `\`${reference.path}\` is a file of the plugin, but the shell looks for it in the user's folder, so this command fails once the plugin is installed.`,
        hint: `Write \`"\${CLAUDE_PLUGIN_ROOT}/${inPlugin}"\`, or move the script into the skill.`,
        whenOld: whenOld(reference),
        cause: `calls from the root of ${from.plugin.folder}`,
      })
    }
    for (const {from, reference} of shownEdges(repo, documents, (edge) => isBarePathOfAgent(repo, edge)))
      report({
        file: from.path,
        line: reference.line,
        column: reference.column,
        subject: reference.path,
        message: `An agent is not told where its own file lies, so it looks for \`${reference.path}\` in the user's folder.`,
        hint: "Put the variable for the plugin's root in front of the path.",
        whenOld: whenOld(reference),
        cause: 'bare paths of agents',
      })
  },
  examples: [
    {
      bad: {...hookedPlugin, ...calling('scripts/collect.sh'), 'scripts/collect.sh': 'git log\n'},
      good: calling('"${CLAUDE_PLUGIN_ROOT}/scripts/collect.sh"'),
    },
    {
      bad: {...hookedPlugin, ...calling('scripts/collect.sh'), 'skills/notes/scripts/collect.sh': 'git log\n'},
      good: calling('"${CLAUDE_SKILL_DIR}/scripts/collect.sh"'),
    },
  ],
})
