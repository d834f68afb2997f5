import {lineAround} from '../src/lint/facts/host-syntax.ts'
import type {Repo} from '../src/lint/model/model.ts'
import {isInstruction} from '../src/lint/model/pointers/graph.ts'
import {folderOf, joinPath} from '../src/lint/source/paths.ts'
import {fileRule, type Report} from '../src/rule.ts'
import {hookedPlugin, skill, skillPath} from './shared/samples.ts'

const calling = (path: string): Record<string, string> => ({[skillPath]: skill(`Run \`sh ${path}\`.`)})

/** A path in a host's own folder of skills, or in one person's home. The last group is what follows. */
const hostFolder = /(?:~|\$HOME|\$\{HOME\}|(?<=[\s`"'(])\.?)\/?(\.[\w-]+)\/skills\/([\w.-]+\/[\w./-]*\w)/g
const personalHome = /(?<![\w.])(?:\/Users|\/home|[A-Z]:\\Users)[/\\]([\w.-]+)[/\\]([\w./\\-]*\w)/g
const anybody = /^(?:user(?:name)?|you|me|name|your[\w-]*|runner|ubuntu|node|example|\.+)$/i

/** Whether the end of a path, of at least a folder and a name, is a file that the repo has. */
function endsInOwnFile(repo: Repo, {file, tag = ''}: Report): boolean {
  const {skill: own, plugin} = repo.documents.get(file) ?? {}
  const bases = [folderOf(own?.folder ?? ''), plugin?.folder ?? '']
  const parts = tag.split(/[/\\]/)
  const ends = parts.slice(0, -1).map((_, index) => parts.slice(index).join('/'))
  return ends.some((end) => bases.some((base) => repo.lookup(joinPath(base, end)).found === 'file'))
}

export default fileRule({
  name: 'install-path',
  severity: 'warning',
  optIn: true,
  summary: "No path to a file of the plugin goes through `~/.claude/skills` or its author's home.",
  why: "A host installs a plugin into its own cache, and no user has the author's home. A path counts only when it ends in a file that this repo ships.",
  fix: "Start the path at the skill's folder.",
  check({text, inPlugin, frontmatter}, report) {
    const found = (at: number, tag: string, message: string): void =>
      report({at, tag, subject: tag, message, hint: "Start the path at the skill's folder.", cause: tag.split('/')[0]})
    const viaHost = inPlugin && text.includes('/skills/') ? [...text.matchAll(hostFolder)] : []
    // A text that names several hosts' folders is looking for the place where it was installed.
    if (new Set(viaHost.map((match) => match[1])).size === 1)
      for (const {index, 0: path, 2: rest = ''} of viaHost.slice(0, 100))
        if (index >= frontmatter.end && !lineAround(text, index).before.includes('_ROOT'))
          found(index, rest, `A plugin is never installed at \`${path}\`, so this path leads nowhere for its users.`)
    if (!/\/home\/|Users/.test(text)) return
    for (const {index, 0: path, 1: person = '', 2: rest = ''} of [...text.matchAll(personalHome)].slice(0, 100))
      if (!anybody.test(person)) found(index, rest, `\`${path}\` is in one person's home, so no other user has it.`)
  },
  confirm: (repo, reports) =>
    reports.filter((report) => {
      const document = repo.documents.get(report.file)
      return document && isInstruction(repo, document) && endsInOwnFile(repo, report)
    }),
  examples: [
    {
      bad: {
        ...hookedPlugin,
        ...calling('~/.claude/skills/notes/scripts/collect.sh'),
        'skills/notes/scripts/collect.sh': 'git log\n',
      },
      good: calling('"${CLAUDE_SKILL_DIR}/scripts/collect.sh"'),
    },
  ],
})
