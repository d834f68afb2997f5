import {groupBy} from '../src/lint/model/copies/members.ts'
import type {Document, Edge, Repo} from '../src/lint/model/model.ts'
import {fateOf, lostPaths} from '../src/lint/model/pointers/lost-paths.ts'
import {isRun, shownEdges} from '../src/lint/model/pointers/meaning.ts'
import {locator} from '../src/lint/source/positions.ts'
import {type Report, skillRule} from '../src/rule.ts'
import {commandHint} from '../src/shared/command-hint.ts'
import {observed} from './shared/evidence.ts'
import {onHosts} from './shared/host-names.ts'
import {hookedPlugin, hookRunning} from './shared/samples.ts'

const direct = {...hookedPlugin, ...hookRunning('"${CLAUDE_PLUGIN_ROOT}/hooks/greet.sh"')}
const text = '#!/bin/sh\necho Ready.\n'
const good = {'hooks/greet.sh': {text, executable: true}}

const callers: Record<string, string> = {hook: 'the hook', server: 'the server'}

function faultsOf(repo: Repo, {reference: {use}, target: {path, found}}: Edge): {mode?: boolean; crlf?: boolean} {
  if (found !== 'file' || /\.(?:cmd|bat|ps1)$/.test(path)) return {}
  const isDirect = use === 'execute'
  return {
    mode: isDirect && repo.entries.get(path)?.mode === 'file',
    crlf: !!repo.documents.get(path)?.facts.crlf && (isDirect || /\.(?:ba)?sh$/.test(path)),
  }
}

/** Hooks come first, since their findings are the gravest. */
function callsIn(repo: Repo, documents: Document[]): Edge[] {
  const byHosts = documents.flatMap((from) => (from.kind === 'data' ? repo.edges(from) : [])).filter(isRun)
  const bySkills = shownEdges(
    repo,
    documents,
    (edge) => isRun(edge) && !edge.reference.sample && repo.documents.get(edge.target.path)?.kind === 'script',
  )
  return [...byHosts, ...bySkills]
}

function makeExecutable(...paths: string[]): ReturnType<typeof commandHint> {
  const files = paths.map((path) => ({path}))
  return commandHint('Run:', 'git add --chmod=+x --', ...files, '&& chmod +x --', ...files)
}

/** Words one finding for several scripts that lack the bit, with one command for them all. */
function allTogether(parts: Report[]): Report {
  const [first, ...others] = parts as [Report, ...Report[]]
  const more = others.map(({file}) => ({file, line: 1, message: 'this script is not executable either'}))
  return {...first, related: [...(first.related ?? []), ...more], ...makeExecutable(...parts.map(({file}) => file))}
}

/** The scripts of one file of hooks most often lack the bit for one reason. */
function joinedByCaller(repo: Repo, reports: Report[]): Report[] {
  function causeOf({subject, message, related: [caller] = []}: Report): string | undefined {
    const isCalledByHost = !!caller && repo.documents.get(caller.file)?.kind === 'data'
    return subject === 'mode' && isCalledByHost ? `${caller.file}\0${message}` : undefined
  }
  const groups = groupBy(reports, causeOf).filter(({length}) => length > 1)
  const joined = groups.flatMap((group) => {
    // Each group needs a function of its own, since reports that share one are one finding.
    const partOf = (parts: Report[]): Report => allTogether(parts)
    return group.map((report) => ({...report, partOf}))
  })
  const grouped = new Set(groups.flat())
  return [...reports.filter((report) => !grouped.has(report)), ...joined]
}

export default skillRule({
  name: 'script-mode',
  severity: 'error',
  hurtsEveryHost: true,
  restsOn: 'git',
  summary: 'A script that is run directly is executable, and neither it nor a shell script has CRLF line endings.',
  why: 'Without the executable bit, the call fails with "permission denied". With CRLF line endings, the shell reads each carriage return as part of a command. A script given to an interpreter needs no executable bit. Where a skill makes the call the model can work around it, so that is a warning, unless this change takes the bit away. The scripts of one file of hooks that lack the bit are one finding.',
  fix: '`--fix` converts the line endings. Add `*.sh text eol=lf` to `.gitattributes` to keep them.',
  evidence: observed('claude'),
  // A script may be run from several places. A hook's call is the gravest, and so is kept.
  confirm(repo, reports) {
    const gravestLast = reports.toReversed().sort((a, b) => Number(!a.severity) - Number(!b.severity))
    const gravest = new Map(gravestLast.map((report) => [`${report.subject} ${report.file}`, report]))
    return joinedByCaller(repo, [...gravest.values()].reverse())
  },
  check(repo, report, documents) {
    const seen = new Set<string>()
    for (const edge of callsIn(repo, documents)) {
      const {from, reference, installs} = edge
      const script = edge.target.path
      const {mode, crlf} = faultsOf(repo, edge)
      if (seen.has(script) || !(mode || crlf)) continue
      seen.add(script)
      const base = {
        file: script,
        related: [{file: from.path, line: reference.line, message: 'run here'}],
        severity: reference.form === 'hook' ? undefined : ('warning' as const),
      }
      const caller = callers[reference.form]
      const failure = caller ? `${caller} fails${onHosts(installs)}` : "the skill's command fails"
      // A skill may set the bit itself before it makes the call.
      if (mode && !(from.skill && repo.text(from.path)?.includes('chmod +x')))
        report({
          ...base,
          subject: 'mode',
          message: `This script is run directly but is not executable, so ${failure}.`,
          ...makeExecutable(script),
          ...(fateOf(repo, script) && {severity: undefined, brokenByChange: true}),
        })
      if (!crlf) continue
      const content = repo.text(script)
      report({
        ...base,
        subject: 'line endings',
        message: `This script has CRLF line endings, so ${failure}${caller ? ', under' : ' on'} Linux and macOS.`,
        ...(content
          ? {fix: {start: 0, end: content.length, text: content.replace(/\r+\n/g, '\n')}}
          : {hint: 'Save it with LF line endings. It is not UTF-8, so `--fix` leaves it alone.'}),
      })
    }
    for (const {from, word, target, fate} of repo.lostFiles().length > 0 ? lostPaths(repo, documents) : []) {
      if (fate !== 'not-executable' || seen.has(target)) continue
      seen.add(target)
      report({
        file: target,
        subject: 'mode',
        message: 'This script is run directly, and this change takes its executable bit, so the command fails.',
        ...makeExecutable(target),
        brokenByChange: true,
        related: [{file: from.path, line: locator(repo.text(from.path) ?? '')(word.start).line, message: 'run here'}],
      })
    }
  },
  examples: [
    {bad: {...direct, 'hooks/greet.sh': text}, good},
    {bad: {...direct, 'hooks/greet.sh': {text: text.replaceAll('\n', '\r\n'), executable: true}}, good},
  ],
})
