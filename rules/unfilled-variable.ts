import {lineAround} from '../src/lint/facts/host-syntax.ts'
import {fileRule} from '../src/rule.ts'
import {observed} from './shared/evidence.ts'
import {skill, skillPath} from './shared/samples.ts'

const outside = 'outside a plugin'

/** The text names the variable other than to start a path, as it does to test it or to say what to do without it. */
function isLookedAt(text: string, name: string): boolean {
  return new RegExp(`${name}(?!\\}?"?/|:?-)`).test(text)
}

const running = (variable: string): Record<string, string> => ({
  [skillPath]: skill(`Run \`sh "${variable}/scripts/collect.sh"\`.`),
})

export default fileRule({
  name: 'unfilled-variable',
  severity: 'warning',
  restsOn: 'profile',
  summary: 'A path starts with a variable that Claude Code does fill in at that place.',
  why: 'These variables are not set in the shell: Claude Code replaces them in the text, and only when they are written with braces. It knows no skill folder in a command, and no plugin root outside a plugin. That last is most often a lesson in writing plugins, and a file that tests the variable or gives it a default most often copes. Those are reported only where the config or a flag asks for this rule.',
  fix: '`--fix` adds the braces.',
  evidence: observed('claude'),
  kinds: ['skill', 'command'],
  check({text, kind, hosts, hostsDeclared, inPlugin, frontmatter}, report) {
    if (!hosts.includes('claude') || !text.includes('CLAUDE_')) return
    for (const {index: at, 0: whole, 1: brace, 2: name, 3: fallback} of text.matchAll(
      /\$(\{?)(CLAUDE_(?:SKILL_DIR|PLUGIN_ROOT))(:?-\.?(?=\}))?\}?(?="?\/)/g,
    )) {
      // A hook, in the frontmatter or in a sample of its JSON, gets a real environment variable.
      if (at < frontmatter.end || lineAround(text, at).before.includes('"command"')) continue
      const unknown =
        name === 'CLAUDE_SKILL_DIR' ? kind === 'command' && 'in a command' : hostsDeclared && !inPlugin && outside
      const message = `Claude Code does not fill in \`${whole}\` ${unknown || (fallback ? 'with a default' : 'without braces')}, so this path leads nowhere.`
      const fix = unknown || fallback ? undefined : {start: at, end: at + whole.length, text: `\${${name}}`}
      if (unknown || !brace || fallback)
        report({
          at,
          subject: whole,
          message,
          fix,
          cause: message,
          optIn: unknown === outside || !!fallback || (!brace && isLookedAt(text, name as string)),
          effects: [{host: 'claude', effect: 'ignores', item: 'variable'}],
        })
    }
  },
  examples: [
    {
      bad: {...running('$CLAUDE_SKILL_DIR'), 'skills/notes/scripts/collect.sh': 'git log\n'},
      good: running('${CLAUDE_SKILL_DIR}'),
    },
  ],
})
