import {parseFlags} from '../../shared/flags.ts'
import {plural} from '../../shared/terminal.ts'
import {UsageError} from '../../shared/usage-error.ts'
import {baselineName, formatBaseline, withMoved} from '../config/baseline-file.ts'
import {fingerprinter} from '../engine/baseline.ts'
import {openSession} from '../engine/session.ts'
import {writeInside} from '../source/write.ts'
import {type Command, jobOptions, projectFlags, say} from './command.ts'

export const baseline: Command = async (args, tool) => {
  const {flags, words} = parseFlags(args, {...projectFlags, prune: {type: 'boolean'}})
  // The baseline has to hold all that the hook would report.
  const options = {...jobOptions(flags, tool), guardsChange: true}
  const {project, repo, job, findings} = await openSession(process.cwd(), words, tool.rules, options)
  if (flags.rule) throw new UsageError('A baseline covers every rule, so it takes no --rule.')
  if (project.only.length > 0)
    throw new UsageError('A baseline covers the whole project, so it takes no path inside one.')
  const stale = new Set(repo.staleBaseline().map(({index}) => index))
  const moved = repo.movedBaseline()
  const kept = withMoved(job.baseline ?? [], moved).filter((_, index) => !stale.has(index))
  const fingerprintOf = fingerprinter(repo, job.rules)
  const transient = job.rules.filter((rule) => rule.transient).map(({name}) => name)
  const added = findings
    .flatMap((finding) => finding.parts ?? [finding])
    .filter(({rule}) => !flags.prune && !transient.includes(rule))
    .map((finding) => ({...finding, fingerprint: fingerprintOf(finding)}))
  if (added.length + stale.size + moved.length === 0) {
    say('There is nothing to add to the baseline, or to remove from it.')
    return 0
  }
  writeInside(project.root, baselineName, formatBaseline([...kept, ...added]))
  say(
    `${baselineName} accepts ${plural(kept.length + added.length, 'finding')} (${added.length} added, ${stale.size} removed). Commit it.`,
  )
  return 0
}
