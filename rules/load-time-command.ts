import {hosts as profiles} from '../src/hosts/hosts.ts'
import {loadTimeCommands, positionalArgument} from '../src/lint/facts/host-syntax.ts'
import {type LoadTimeFault, loadTimeFault} from '../src/lint/facts/load-time-faults.ts'
import {shellGrants} from '../src/lint/facts/shell-grants.ts'
import type {SourceFile} from '../src/lint/facts/source-file.ts'
import {type FileReport, fileRule} from '../src/rule.ts'
import {observed} from './shared/evidence.ts'
import {skill, skillPath} from './shared/samples.ts'

const loading = 'Last tag: !`sh "${CLAUDE_SKILL_DIR}/scripts/tag.sh"`'
const granted = (body: string): Record<string, string> => ({
  [skillPath]: skill(body, 'notes', 'description: Drafts notes.\nallowed-tools: Bash(echo *)'),
})

function describe({kind, detail}: LoadTimeFault, item: string): FileReport {
  const givesUp = `does not load the ${item}`
  const reports: Record<typeof kind, Omit<FileReport, 'subject'>> = {
    syntax: {
      message: `This load-time command does not parse (${detail}), so Claude Code ${givesUp}.`,
      hint: 'Mend its syntax.',
    },
    uncheckable: {
      message: `Claude Code's permission check refuses ${detail} in a load-time command, and ${givesUp}.`,
      hint: 'Move the command into a bundled script, and name that under `allowed-tools`.',
    },
    'outside-project': {
      message: `Claude Code does not let a load-time command read ${detail} from outside the user's project, and ${givesUp}.`,
      hint: 'Tell the model to read it, or read it in a script that `allowed-tools` names.',
      severity: 'warning',
    },
    'not-granted': {
      message: `No permission allows ${detail}, so Claude Code ${givesUp} unless the user's own settings allow it.`,
      hint: 'Name the command under `allowed-tools`, as `Bash(…)`.',
      severity: 'warning',
    },
    fails: {
      message: `This load-time command fails ${detail}, and Claude Code then ${givesUp}.`,
      hint: 'End it with `|| true`, or let the model run it.',
      severity: 'warning',
      optIn: true,
    },
  }
  return {...reports[kind], subject: `${kind} ${detail}`}
}

/** A fence that holds nothing but such a command is there to frame its output. */
function isWrappedOutput({outline}: SourceFile, at: number): boolean {
  const fence = outline.fences.find(({start, end}) => start <= at && at < end)?.node
  return !!fence && !/^(?:markdown|md)$/.test(fence.lang ?? '') && /^!`[^`]+`$/.test(fence.value.trim())
}

export default fileRule({
  name: 'load-time-command',
  severity: 'error',
  restsOn: 'profile',
  summary:
    'No sample is run as a load-time command, none takes the arguments, and each passes the permission check and succeeds.',
  why: 'Claude Code runs `` !`command` `` wherever it stands, also in a fence or a comment, and abandons the skill if it fails or would need approval. It pastes the arguments in unescaped, so they can run commands of their own. That is a warning, and so is a sample that would run without failing. In a command, that one is often meant to run, so in a plain run an old one is reported only on request. A command that fails only in some projects is reported only where the config or a flag asks for this rule.',
  fix: 'Put a character in front of the `!` of a sample. Let the model run a command that needs the arguments.',
  evidence: observed('claude'),
  kinds: ['skill', 'command'],
  check(file, report) {
    const profile = file.hosts.map((host) => profiles[host]).find(({skills}) => skills?.runsLoadTimeCommands)
    const check = profile?.skills?.loadTimeCheck
    if (!check) return
    const filled = [profile.skills, ...(profile.plugins ?? [])].flatMap((format) => format?.variables ?? [])
    const grants = shellGrants(file.frontmatter.fields.find(({key}) => key === 'allowed-tools')?.value)
    const declared = file.frontmatter.fields.find(({key}) => key === 'arguments')?.value
    const argumentNames = ['ARGUMENTS', ...String(declared ?? '').split(/[\s,]+/)]
    for (const {start, command, hiddenIn} of loadTimeCommands(file)) {
      const own = command.replace(/\bawk\b[^']{0,80}'[^']*'/g, '')
      const byName = [...own.matchAll(/(?<!\\)\$(\w+)/g)].find(([, name = '']) => argumentNames.includes(name))
      const argument = byName?.[0] ?? own.match(positionalArgument)?.[0]
      const fault = loadTimeFault(command, {grants, filled, check})
      if (argument)
        report({
          at: start,
          subject: argument,
          message: `Claude Code pastes \`${argument}\` into this load-time command unescaped, so the arguments can run commands.`,
          hint: 'Let the model run it instead.',
          severity: 'warning',
        })
      else if (hiddenIn && !isWrappedOutput(file, start))
        report({
          at: start,
          subject: 'hidden command',
          message: `Claude Code runs this when it loads the ${file.kind}, even inside a ${hiddenIn}, and stops loading if the command fails.`,
          hint: 'If it is a sample, write `\\!`. If it is meant to run, move it into plain text.',
          severity: fault ? undefined : 'warning',
          whenOld: !fault && file.kind === 'command' ? 'off' : undefined,
        })
      else {
        // Frontmatter that is not strict YAML may still hold a grant that the host reads.
        const isUnsure = file.frontmatter.state === 'invalid' && file.text.includes('allowed-tools')
        if (fault && !isUnsure) report({at: start, ...describe(fault, file.kind)})
      }
    }
  },
  examples: [
    {
      bad: granted('A template may hold:\n\n```text\nToday: !`exit 3`\n```'),
      good: granted('A template may hold:\n\n```text\nToday: \\!`exit 3`\n```'),
    },
    {bad: granted('Version: !`echo "$ARGUMENTS"`'), good: granted('Version: $ARGUMENTS')},
    {
      bad: {[skillPath]: skill(loading), 'skills/notes/scripts/tag.sh': 'echo v1\n'},
      good: {[skillPath]: skill(loading, 'notes', 'description: Drafts notes.\nallowed-tools: Bash(sh *)')},
    },
    {bad: granted('Folder: !`echo "${PWD##*/}"`'), good: granted('Folder: !`pwd`')},
    {bad: granted('Last tag: !`git describe --tags`'), good: granted('Last tag: !`git describe --tags || true`')},
  ],
})
