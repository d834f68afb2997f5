import {hostTitles, hosts as profiles} from '../src/hosts/hosts.ts'
import {positionalArgument} from '../src/lint/facts/host-syntax.ts'
import {fileRule} from '../src/rule.ts'
import {observed} from './shared/evidence.ts'
import {skill, skillPath} from './shared/samples.ts'

const shell = /^(?:|sh|bash|zsh|shell|console|text|txt|md|markdown)$/i
/** Code that has positional parameters of its own. */
const ownParameters =
  /^#!|\w ?\(\) ?[{(]|\bfunction \w|\bset --|\b(?:sh|bash) -c\b|\bshift\b|\b(?:dirname|basename) "?\$0|\b(?:sed|perl)\b/m

export default fileRule({
  name: 'argument-in-code',
  severity: 'warning',
  optIn: true,
  summary: 'No `$1` in a code block is replaced by accident.',
  why: 'Claude Code replaces `$0` to `$9` by words of the arguments, inside fences too, which corrupts shell functions, SQL parameters and prices. It leaves awk programs and references alone. A plain command in a file that declares arguments is taken to mean them.',
  fix: 'Write `${1}` in shell code, or move the sample into a reference. `\\$1` works on Claude Code alone.',
  evidence: observed('claude'),
  kinds: ['skill', 'command'],
  check({text, kind, hosts, outline, frontmatter}, report) {
    const takesArguments = kind === 'command' || frontmatter.fields.some(({key}) => key.startsWith('argument'))
    const filling = hosts.filter((id) => profiles[id].skills?.fillsArguments)
    if (filling.length === 0 || !/\$\d/.test(text)) return
    for (const {node, start, end} of outline.fences) {
      if (
        node.lang === '!' ||
        node.lang === 'awk' ||
        (takesArguments && shell.test(node.lang ?? '') && !ownParameters.test(node.value))
      )
        continue
      const code = text
        .slice(start, end)
        .replace(/\b[gm]?awk\b[^'\n]{0,80}(?:'.' )?'[^']{0,2000}'|'\{[^']{0,400}\}'/g, (program) =>
          ' '.repeat(program.length),
        )
        .replace(/^[ \t]*#(?![!#]).*/gm, (comment) => ' '.repeat(comment.length))
      const at = code.search(positionalArgument)
      if (at < 0) continue
      const found = code.slice(at, at + 2)
      report({
        at: start + at,
        subject: found,
        message: `${hostTitles(filling)} replaces \`${found}\` by word ${Number(found[1]) + 1} of the arguments, which corrupts this code.`,
        hint: `In shell code write \`\${${found[1]}}\`; otherwise move the sample into a reference.`,
      })
    }
  },
  examples: [
    {
      bad: {[skillPath]: skill('```sh\nshow() { git show $1; }\n```')},
      good: {[skillPath]: skill('```sh\nshow() { git show ${1}; }\n```')},
    },
  ],
})
