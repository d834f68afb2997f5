import {lineAround} from '../src/lint/facts/host-syntax.ts'
import {fileRule} from '../src/rule.ts'
import {observed} from './shared/evidence.ts'
import {bothHosts, skill, skillPath} from './shared/samples.ts'

const [claude, codex] = ['[ "$CLAUDECODE" = 1 ]; then echo claude', '[ -n "$CODEX_THREAD_ID" ]; then echo codex']
const gate = (first: string, second: string): Record<string, string> => ({
  [skillPath]: skill(`\`\`\`sh\nif ${first}\nelif ${second}\nfi\n\`\`\``),
})

const branch = /\b(?:if|elif|case|test|return|unless)\b|\[ |\?|&&/
const negated =
  /(?:-z|!|\bnot)[ "$({]{0,4}[\w.]{0,20}[(["']{0,2}CLAUDECODE|CLAUDECODE[^\s=!]{0,6} ?(?:!=|-ne|not in)|!==? ?["']CLAUDECODE|(?:unset|-u|del|delete|pop)\b/

export default fileRule({
  name: 'host-detection',
  severity: 'warning',
  optIn: true,
  summary: 'A home-made gate rules out Codex before it trusts `CLAUDECODE`.',
  why: 'Codex started from Claude Code inherits `CLAUDECODE=1`, and passes such a gate as Claude Code.',
  fix: "Test the other hosts' markers first.",
  evidence: observed('codex'),
  kinds: ['skill', 'reference', 'command', 'script'],
  check({text, kind, outline, hosts, hostsDeclared}, report) {
    if (!text.includes('CLAUDECODE')) return
    for (const {start, end} of kind === 'script'
      ? [{start: 0, end: text.length}]
      : [...outline.fences, ...outline.codeSpans.filter(({node}) => /\bthen\b|&&/.test(node.value))]) {
      const code = text.slice(start, end)
      const test = [...code.matchAll(/\bCLAUDECODE\b/g)].find(({index}) => {
        const {before, after} = lineAround(code, index)
        return !/^\s*(?:#|\/\/|\/?\*)/.test(before) && branch.test(before + after) && !negated.test(before + after)
      })
      if (!test) continue
      // The rest of the same condition may still rule it out.
      const reach =
        /\bthen\b|\)\s*(?:\{|return\b)|:\r?\n|(?<![\\&|]|[\\&|]\r)\n(?!\s*(?:&&|\|\||and\b))/.exec(
          code.slice(test.index, test.index + 400),
        )?.index ?? 400
      const ruledOut = /codex|other.?host/i.test(code.slice(0, test.index + reach).replace(/^[ \t]*(?:#|\/\/).*/gm, ''))
      if (!ruledOut && (/CODEX_/.test(code) || (hostsDeclared && hosts.some((host) => host !== 'claude'))))
        report({
          at: start + test.index,
          subject: 'CLAUDECODE',
          message:
            'This trusts `CLAUDECODE` before it rules out Codex, which inherits that variable when it is started from Claude Code.',
          hint: 'Test `CODEX_THREAD_ID` and `CURSOR_AGENT` first.',
        })
    }
  },
  examples: [{bad: {...bothHosts, ...gate(claude, codex)}, good: gate(codex, claude)}],
})
