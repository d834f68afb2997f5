import {effectsOn, type HostEffect} from '../src/hosts/effects.ts'
import {hostTitles, hosts as profiles} from '../src/hosts/hosts.ts'
import {loadTimeCommands} from '../src/lint/facts/host-syntax.ts'
import {isProvidedFor} from '../src/lint/facts/prose/portability-cues.ts'
import type {SourceFile} from '../src/lint/facts/source-file.ts'
import {isInstruction} from '../src/lint/model/pointers/graph.ts'
import {fileRule} from '../src/rule.ts'
import {observed} from './shared/evidence.ts'
import {bothHosts, skill, skillPath} from './shared/samples.ts'

const call = 'Run `sh "${CLAUDE_SKILL_DIR}/scripts/collect.sh"`.'
const variable = /\$\{?CLAUDE_(SKILL_DIR|PLUGIN_ROOT|PLUGIN_DATA|PROJECT_DIR|SESSION_ID)\b(?!:?[-+?=])/g

/** A fence of Markdown or of settings shows a file that is to be written, as in a skill about writing plugins. */
function isInSample({outline}: SourceFile, at: number): boolean {
  const fence = outline.fences.find(({start, end}) => start <= at && at < end)
  return /^(?:markdown|md|jsonc?|ya?ml)$/.test(fence?.node.lang ?? '')
}

export default fileRule({
  name: 'claude-only-syntax',
  severity: 'warning',
  restsOn: 'profile',
  summary:
    "A skill that ships to other hosts has a gate or a fallback for Claude Code's variables and load-time commands.",
  why: "Codex fills in no variable and runs no load-time command. The model gets the tokens as they are written, and in a shell the variable is empty. It is reported where SKILL.md loses a file of the plugin or a command's output by this. A model can run such a command itself, so a plain run leaves an old one out. Other uses are reported only where the config or a flag asks for this rule.",
  fix: 'Use a path relative to the skill, or say nearby what to do when the token is not filled in.',
  evidence: observed('codex'),
  kinds: ['skill', 'reference'],
  check(file, report) {
    const {text, kind, frontmatter} = file
    const otherHosts = file.hosts.filter((host) => host !== 'claude' && !profiles[host].installer)
    const others = hostTitles(otherHosts)
    const ignored = (item: string): HostEffect[] => effectsOn(otherHosts, item, () => 'ignores')
    if (!file.hostsDeclared || !others) return
    const provided = (at: number): boolean => isProvidedFor(file, at)
    const uses = text.includes('CLAUDE_')
      ? [...text.matchAll(variable)]
          .filter(({index}) => index >= frontmatter.end && !isInSample(file, index))
          .slice(0, 200)
      : []
    // What a text says about a variable once holds for the whole file.
    const explained = new Set(uses.filter(({index}) => provided(index)).map((use) => use[1]))
    for (const {index, 1: name} of uses.filter((use) => !explained.has(use[1]))) {
      const asPath = /^\$\{?\w+\}?"?\/|^\$\{?\w+\}?"/.test(text.slice(index, index + 40))
      // A reference that only speaks of the variable is most often about writing plugins.
      // So is one that names the project's folder, which hooks are given as a real variable.
      if ((kind === 'reference' && !asPath) || (name === 'PROJECT_DIR' && /\bhooks?\b/i.test(text))) continue
      report({
        at: index,
        subject: `CLAUDE_${name}`,
        message: `Only Claude Code fills in \`CLAUDE_${name}\`, so on ${others} this ${asPath ? 'path leads nowhere' : 'arrives as it is written'}.`,
        hint: 'Use a path relative to the skill, or say what to do when the variable is not filled in.',
        effects: ignored('variable'),
        cause: `${name} on ${others}`,
      })
    }
    const commands = kind === 'skill' ? loadTimeCommands(file).filter(({hiddenIn}) => !hiddenIn) : []
    for (const {start} of commands.filter((command) => !provided(command.start)))
      report({
        at: start,
        subject: 'load-time command',
        message: `Only Claude Code runs a load-time command, so on ${others} the model gets this text in place of its output.`,
        hint: 'Tell the model to run the command, or say what to do when it has not run.',
        effects: ignored('load-time command'),
        whenOld: 'off',
        cause: file.path,
      })
  },
  confirm: (repo, reports) =>
    reports.flatMap((report) => {
      const document = repo.documents.get(report.file)
      if (!document || document.gate?.host === 'claude' || !isInstruction(repo, document)) return []
      // A variable in front of a file that the plugin ships is no sample.
      const losesFile = repo
        .edges(document)
        .some(({reference, target}) => reference.base && reference.line === report.line && target.found === 'file')
      const fails = document.kind === 'skill' && (losesFile || report.effects?.[0]?.item !== 'variable')
      return fails ? report : {...report, optIn: true}
    }),
  examples: [
    {
      bad: {...bothHosts, [skillPath]: skill(call), 'skills/notes/scripts/collect.sh': 'git log\n'},
      good: {[skillPath]: skill("Run `sh scripts/collect.sh` from this skill's folder.")},
    },
    {
      bad: {...bothHosts, [skillPath]: skill('Last tag: !`git describe`')},
      good: {[skillPath]: skill('Find the last tag with `git describe`.')},
    },
  ],
})
