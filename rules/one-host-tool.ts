import {effectsOn} from '../src/hosts/effects.ts'
import {hostIds, hostTitles, hosts as profiles} from '../src/hosts/hosts.ts'
import {lineAround} from '../src/lint/facts/host-syntax.ts'
import {allowsAnyTool, isProvidedFor, ordersCall} from '../src/lint/facts/prose/portability-cues.ts'
import {fileRule} from '../src/rule.ts'
import {observed} from './shared/evidence.ts'
import {onePerPlugin} from './shared/one-per-plugin.ts'
import {bothHosts, skill, skillPath} from './shared/samples.ts'

const ownTools = hostIds.flatMap((owner) => (profiles[owner].ownTools ?? []).map((tool) => ({owner, tool})))

export default fileRule({
  name: 'one-host-tool',
  severity: 'warning',
  optIn: true,
  summary: "A skill that tells the model to call one host's tool says what to do on the other hosts that it ships to.",
  why: 'Codex has no `AskUserQuestion`, and Claude Code no `request_user_input`. The model has to improvise the step, and may skip it.',
  fix: 'Say what the step should achieve, or add what to do where the tool is not available.',
  evidence: observed('claude', 'codex'),
  kinds: ['skill'],
  check(file, report) {
    if (!file.hostsDeclared) return
    const {text, frontmatter} = file
    const named = ownTools.filter(({tool}) => text.includes(tool, frontmatter.end))
    // A text that names the tools of two hosts was written for both.
    if (new Set(named.map(({owner}) => owner)).size > 1) return
    const isOrder = (at: number): boolean => {
      const {before} = lineAround(text, at)
      // A table's cell takes its sense from its column, which may be headed "Don't".
      const isInTable = before.trimStart().startsWith('|')
      const isInFence = file.outline.fences.some(({start, end}) => start <= at && at < end)
      return ordersCall.foundIn(before) && !isInTable && !isInFence
    }
    for (const {owner, tool} of named) {
      const uses = [...text.matchAll(new RegExp(`\\b${tool}\\b`, 'g'))]
        .map(({index}) => index)
        .filter((at) => at >= frontmatter.end)
        .slice(0, 50)
      const effects = effectsOn(
        file.hosts,
        'tool',
        ({observed, installer, skills}, host) => !!observed && skills && !installer && host !== owner && 'ignores',
      )
      const at = effects.length > 0 ? uses.find(isOrder) : undefined
      if (at === undefined || uses.some((use) => isProvidedFor(file, use, allowsAnyTool))) continue
      report({
        at,
        subject: tool,
        message: `\`${tool}\` is a tool of ${profiles[owner].title}, and there is none of that name on ${hostTitles(effects.map(({host}) => host))}.`,
        hint: 'Say what to do where the tool is not available.',
        effects,
      })
    }
  },
  confirm: onePerPlugin,
  examples: [
    {
      bad: {...bothHosts, [skillPath]: skill('Use `AskUserQuestion` to get the version.')},
      good: {[skillPath]: skill('Ask the user for the version.')},
    },
  ],
})
