import {hosts as profiles} from '../src/hosts/hosts.ts'
import {isListed, showsUseOf} from '../src/lint/model/installs/offered.ts'
import type {Repo} from '../src/lint/model/model.ts'
import {fileRule, type Report} from '../src/rule.ts'
import {observed} from './shared/evidence.ts'
import {json, skill, skillPath} from './shared/samples.ts'

const steps = (count: number): Record<string, string> => ({
  [skillPath]: skill(`${'Check one more thing.\n'.repeat(count)}Ask before publishing.`),
})
const hint = 'Move detail into references, and keep the rules that must hold near the top.'

/** A tail shorter than this share of the limit is no real part of a skill, where the model can still get at it. */
const shortTail = 0.25

/** A cut counts for less where little shows that the host gets the skill in this way. */
function weighed(repo: Repo, report: Report): Report {
  const {installs = [], hostsDeclared} = repo.documents.get(report.file) ?? {}
  if (report.subject === 'bytes')
    return repo.config.hosts || installs.some((install) => isListed(repo, install))
      ? report
      : {...report, severity: 'warning'}
  return hostsDeclared || report.effects?.some(({host}) => showsUseOf(repo, host)) ? report : {...report, optIn: true}
}

export default fileRule({
  name: 'skill-size',
  severity: 'error',
  wholeFile: true,
  restsOn: 'profile',
  summary: 'No host cuts SKILL.md short.',
  why: 'Under the Agent Plugins schema Codex passes on the first 8,000 bytes, and tells the model nothing of the cut, which is an error once a fifth of the skill is lost and a marketplace or the config offers it. Claude Code loads a skill whole, but restores only about 20,000 characters after compaction, which is a warning once a fifth of the skill is lost. That one is opt-in for a skill with `context: fork`. It is opt-in too where nothing shows that the repo uses that host: no manifest, no `.claude` folder and no `CLAUDE.md`.',
  fix: hint,
  evidence: observed('claude', 'codex'),
  kinds: ['skill'],
  check({text, bytes, hosts, byteLimits, frontmatter}, report) {
    for (const host of hosts) {
      const limit = byteLimits[host]
      if (!limit || bytes <= limit) continue
      return report({
        at: Buffer.from(text).subarray(0, limit).toString().length,
        subject: 'bytes',
        message: `${profiles[host].title} cuts the skill here: it has ${bytes} bytes, and under the Agent Plugins schema only the first ${limit} reach the model.`,
        hint,
        severity: bytes > limit * (1 + shortTail) ? undefined : 'warning',
        effects: [{host, effect: 'cuts', item: 'skill'}],
      })
    }
    const length = text.length - frontmatter.end
    const passed = hosts
      .flatMap((host) => {
        const limit = profiles[host].skills?.bodyLimit
        return limit && length > limit.characters * (1 + shortTail) ? [{host, ...limit}] : []
      })
      .sort((a, b) => a.characters - b.characters)
    if (!passed[0]) return
    const {host, characters, when} = passed[0]
    const {title} = profiles[host]
    const isForked = frontmatter.fields.some(({key, value}) => key === 'context' && value === 'fork')
    report({
      at: frontmatter.end + characters,
      subject: 'characters',
      message:
        when === 'compacted'
          ? `After compaction ${title} loses the skill from about here: it restores ${characters} of its ${length} characters.`
          : `${title} cuts the skill about here, at ${characters} of its ${length} characters, and tells the model where the rest is.`,
      hint,
      severity: 'warning',
      // A skill that runs in a subagent of its own is no part of the session that is compacted.
      optIn: when === 'compacted' && isForked,
      effects: passed.map((limit) => ({host: limit.host, effect: 'cuts', item: 'skill'})),
    })
  },
  confirm: (repo, reports) => reports.map((report) => weighed(repo, report)),
  examples: [
    {
      bad: {
        'plugin.json': json({$schema: 'https://agent-plugins.org/schemas/1.0.0/plugin.schema.json', name: 'kit'}),
        ...steps(500),
      },
      good: steps(3),
    },
    {bad: steps(1200), good: steps(3)},
  ],
})
