import {expect, test} from 'vitest'
import {bothHosts, hookedPlugin, hookRunning} from '../../rules/shared/samples.ts'
import {A, B, fixed, found, foundWith, gated, gatedText, skill, stub} from '../support/files.js'

const shipped = {'skills/a/scripts/go.sh': 'echo\n', 'skills/a/forms.md': 'Ink.\n', 'skills/a/my notes.md': 'Ink.\n'}
const body = (text, hosts = bothHosts, fields) => ({...hosts, ...shipped, [A]: skill(text, 'a', fields)})
const fence = (code, language = 'sh') => `\`\`\`${language}\n${code}\n\`\`\``
const sibling = {[B]: skill('Read `references/x.md`.', 'b'), 'skills/b/references/x.md': 'x\n'}

test.each([
  body('For example, a skill might have `references/api.md`.'),
  body('Write the report to `assets/report.md`.'),
  body('Create a `references/` folder with these:\n\n- Rubrics → `references/rubrics.md`'),
  body('Link with `[text](references/guide.md)`.'),
  body('Flag pages that load `assets/logo.png`.'),
  body('Run `sh "${CLAUDE_SKILL_DIR}/scripts/go.sh"`. Codex users: start from this folder.'),
  body('`${CLAUDE_SKILL_DIR}` means the folder of this file. Run `sh "${CLAUDE_SKILL_DIR}/scripts/go.sh"`.'),
  body('Branch: !`git branch`\n\nIf the line above shows a command, run it yourself.'),
  body(fence("if k != 'CLAUDECODE':\n  keep(k)", 'python')),
  {
    ...body('Draft.', hookedPlugin),
    ...hookRunning('[ -f "${CLAUDE_PLUGIN_ROOT}/x.sh" ] && sh "${CLAUDE_PLUGIN_ROOT}/x.sh"'),
  },
  body('Read `references/<topic>.md`.'),
  body('Read [the notes](my%20notes.md#top), [the site](https://example.com/a.md) and [above](#top).'),
  body("Read the project's `README.md`, `docs/plan.md` and `src/assets/x.md`."),
  body(fence('- [guide](references/guide.md)', 'markdown')),
  {...body("See `b`'s\n`references/x.md`, and [b](../b/SKILL.md)."), ...sibling},
  {...body('Read the files in `references/`.'), 'skills/a/references/x.md': 'x\n'},
  {
    ...body("Run `sh scripts/go.sh` from this skill's folder."),
    'skills/a/scripts/go.sh': 'cat "$dir/prompt.md"\n',
    'skills/a/references/prompt.md': 'x\n',
  },
  body('Run `sh "${CLAUDE_SKILL_DIR}/scripts/go.sh"`.', hookedPlugin),
  body('Run `sh "${CLAUDE_SKILL_DIR}/scripts/go.sh"`.', {}),
  body('Run `sh "${CLAUDE_SKILL_DIR}/scripts/go.sh"`. On other hosts, start from this folder.'),
  body('Branch: !`git branch`\n\nIf that shows a literal command, run it.'),
  body('Use `a !` or `b`, and K=!`x`.'),
  {
    ...gated,
    ...bothHosts,
    [B]: null,
    'skills/b/references/deep.md': null,
    [A]: skill(stub, 'a'),
    'skills/a/references/deep.md': `${gatedText}${'More.\n'.repeat(200)}Use \`\${CLAUDE_SKILL_DIR}/SKILL.md\`.`,
  },
  body(fence("awk -F: '{print $1}'; echo ${1} \\$1 $2.50 $1x $10")),
  body(fence('gh pr view $0'), hookedPlugin, 'description: Views.\nargument-hint: "[number]"'),
  body(fence('if [ "$CLAUDECODE" = 1 ] && [ -z "$CODEX_THREAD_ID" ]; then echo claude; fi')),
  body(fence('[ -z "$CLAUDECODE" ] && exit\nenv -u CLAUDECODE codex')),
  body('👩‍💻 🏴󠁧󠁢󠁳󠁣󠁴󠁿 می‌خواهم ⁧שלום⁩'),
  body('````md\n```sh\nx\n```\n````\n\n- ```\n  y\n  ```'),
])('nothing to report (%#)', async (files) => {
  expect(await found(files)).toEqual([])
})

test.each([
  [body('Read [the guide](guide.md).'), `missing-file? ${A}:6`],
  [body(fence('python scripts/gone.py --all')), `missing-file? ${A}:7`],
  [body('@${CLAUDE_SKILL_DIR}/references/x.md', hookedPlugin), `missing-file? ${A}:6`],
  [body(fence('bash "${CLAUDE_SKILL_DIR}/scripts/gone.sh"'), hookedPlugin), `missing-file ${A}:7`],
  [body('Write it following [the template](assets/template.md).'), `missing-file ${A}:6`],
  [body('Run `sh "${CLAUDE_SKILL_DIR}/scripts/go.sh"`. Stop if the list is empty.'), `claude-only-syntax? ${A}:6`],
  [body('Run `sh "${CLAUDE_SKILL_DIR:-.}/scripts/go.sh"`.', hookedPlugin), `unfilled-variable? ${A}:6`],
  [
    body(fence('cd "$(dirname "$0")"'), hookedPlugin, 'description: Views.\nargument-hint: "[n]"'),
    `argument-in-code? ${A}:8`,
  ],
  [body('See FORMS.md.'), `path-case? ${A}:6`],
  [{...body('Read `../b/references/x.md`.'), ...sibling, 'README.md': 'npx skills add o/r'}, `outside-skill? ${A}:6`],
  [body('Read [this](../../../x.md).'), `outside-skill? ${A}:6`],
  [body("Run `./scripts/go.sh` from this skill's folder."), 'script-mode? skills/a/scripts/go.sh:1'],
  [body('<!-- !`date` -->', hookedPlugin), `load-time-command? ${A}:6`],
  [body('<!-- !`(date)` -->', hookedPlugin), `load-time-command ${A}:6`],
  [body(fence('git log $ARGUMENTS', '!'), hookedPlugin), `load-time-command? ${A}:6`],
  [body(fence('SELECT $1', 'sql')), `argument-in-code? ${A}:7`],
  [
    {'.claude/skills/a/SKILL.md': skill('Use `${CLAUDE_PLUGIN_ROOT}/x`.', 'a')},
    'unfilled-variable? .claude/skills/a/SKILL.md:6',
  ],
  [
    {...body('Go.'), 'skills/a/scripts/go.sh': '# Codex too\nif [ -n "$CLAUDECODE" ]; then\n  :\nfi\n'},
    'host-detection? skills/a/scripts/go.sh:2',
  ],
  [body('Safe\u202Eelbisivni'), `invisible-character? ${A}:6`],
  [body('Hello\u{E0041}\u{E0042}'), `invisible-character? ${A}:6`],
])('%#: %j', async (files, finding) => {
  expect(await foundWith(finding, files)).toEqual([finding])
})

test('a path in the wrong case is corrected in place', async () => {
  const after = await fixed(body('😀 See [it](./Forms.md#a), and run `sh Scripts/GO.sh`.'))
  expect(after[A]).toContain('😀 See [it](./forms.md#a), and run `sh scripts/go.sh`.')
})
