// Whatever a change breaks is an error, whatever the wording.
import {describe, expect, test} from 'vitest'
import {hookedPlugin, hookRunning} from '../../rules/shared/samples.ts'
import {A, findings, found, json, skill} from '../support/files.js'
import {repo} from '../support/repos.js'

const script = 'skills/a/scripts/go.sh'
const executable = {text: '#!/bin/sh\necho\n', executable: true}
const saying = (text) => ({...hookedPlugin, [A]: skill(text, 'a'), [script]: executable})
const after = (before, change) => found({...before, ...change}, {before})

describe('a path', () => {
  test.each([
    ['For example, there might be a scripts/go.sh.', 6],
    ['```\nxargs -n1 poetry run scripts/go.sh\n```', 7],
    ['```sh\nout=$(cat "$SKILL_DIR/scripts/go.sh")\n```', 7],
    ['`sh "${KIT_ROOT:-${CLAUDE_PLUGIN_ROOT}}/skills/a/scripts/go.sh"`', 6],
    ['`sh "${CLAUDE_PLUGIN_ROOT:-$(dirname $(dirname "$0"))}/skills/a/scripts/go.sh"`', 6],
    ['```json\n"sh -c \\"\\\\\\"$ROOT/scripts/go.sh\\\\\\" now\\""\n```', 7],
    ['`cp skills/a/scripts/go.sh /tmp`', 6],
    ['`sh <skill-directory>/scripts/go.sh`', 6],
    ['`sh {{SKILL_DIR}}/scripts/go.sh`', 6],
    ['Run `~/.claude/skills/a/scripts/go.sh`.', 6],
    ['Run `sh "$HOME/.agents/skills/a/scripts/go.sh"`.', 6],
  ])('that is removed is reported in %j', async (text, line) => {
    expect(await after(saying(text), {[script]: null})).toEqual([`missing-file ${A}:${line}`])
  })

  test('that is removed and that git ignores is a warning, since a step may make the file anew', async () => {
    const tool = 'skills/a/.venv/bin/pip'
    const before = {...saying('Run `.venv/bin/pip install x`.'), [tool]: executable, '.gitignore': '.venv/\n'}
    expect(await findings({...before, [tool]: null}, {before})).toMatchObject([{severity: 'warning'}])
  })

  test('under a root variable is followed where no manifest marks the root', async () => {
    const before = {
      'kit/skills/a/SKILL.md': skill('Run `out=$("${CLAUDE_PLUGIN_ROOT:-.}/skills/a/go.sh")`.', 'a'),
      'kit/skills/a/go.sh': executable,
    }
    expect(await after(before, {'kit/skills/a/go.sh': null})).toContain('missing-file kit/skills/a/SKILL.md:6')
    expect(await after(before, {'kit/skills/a/go.sh': executable.text})).toContain('script-mode kit/skills/a/go.sh:1')
  })

  test('that never led to the removed file is not reported', async () => {
    expect(
      await after(saying('Edit `tools/go.sh` or `~/scripts/go.sh` or `~/.claude/skills/b/scripts/go.sh`.'), {
        [script]: null,
      }),
    ).toEqual([])
  })

  test("is not the text of a link, nor a file of the user's project", async () => {
    const before = {...saying('See [`scripts/go.sh`](SKILL.md). Edit `.kit/settings.md`.'), '.kit/settings.md': 'x\n'}
    expect(await after(before, {[script]: null, '.kit/settings.md': null})).toEqual([])
  })

  test('holds when a whole plugin moves, and is an error in a skill that no known host is given', async () => {
    const plugin = {
      '.claude-plugin/plugin.json': json({name: 'kit', agents: ['./agents/r.md']}),
      'agents/r.md': skill('Check.', 'r'),
    }
    const moved = Object.fromEntries(Object.entries(plugin).map(([path, text]) => [`kit/${path}`, text]))
    expect(await found(moved, {before: plugin})).toEqual([])
    const packed = {
      ...plugin,
      'pack/x/skills/a/SKILL.md': skill('Mind tone.txt.', 'a'),
      'pack/x/skills/a/tone.txt': 'x\n',
    }
    expect(await after(packed, {'pack/x/skills/a/tone.txt': null})).toEqual(['missing-file pack/x/skills/a/SKILL.md:6'])
  })

  test('that git never had is forgotten only where the change names it, also after a clean report was cached', () => {
    const project = repo({...hookedPlugin, [A]: skill('Write to out/report.md.', 'a')})
    const text = 'Write to out/report.md. Copy `assets/starter/`, then invoke `kit:review`.'
    project.write({[A]: skill(text, 'a'), 'skills/a/out/report.md': 'x\n'}).git('add', A)
    expect(project.found('--staged')).toEqual([])
    project.write({'skills/a/assets/starter/a.txt': 'x\n', 'skills/review/SKILL.md': skill('Check.', 'review')})
    expect(project.found('--staged')).toEqual([`missing-file ${A}:6`, `unknown-name ${A}:6`])
  })

  test('may be told of by the change that renames it', async () => {
    const change = {
      [A]: skill('Run `sh scripts/run.sh` (once `scripts/go.sh`).', 'a'),
      [script]: null,
      'skills/a/scripts/run.sh': executable,
    }
    expect(await after(saying('Run `sh scripts/go.sh`.'), change)).toEqual([])
  })

  test('of a live hook counts under a folder of any name, and one in a script that nothing runs does not', async () => {
    const hook = {
      ...saying('Draft.'),
      ...hookRunning('"${CLAUDE_PLUGIN_ROOT}/scripts/legacy/x.sh"'),
      'scripts/legacy/x.sh': executable,
    }
    expect(await after(hook, {'scripts/legacy/x.sh': executable.text})).toEqual(['script-mode scripts/legacy/x.sh:1'])
    expect(await after({...hook, 'scripts/check.py': `fixture = "${script}"\n`}, {[script]: null})).toEqual([])
  })

  test.each([
    ['run.py', '#!/usr/bin/env python3\n"""Reads\ntone.txt."""\n', []],
    ['run.py', "def main():\r\n    r'''Reads tone.txt.'''\r\n", []],
    ['run.py', 'sql = """\nhere:\n"""\nopen("tone.txt")\nmore = """x"""\n', [4]],
    ['run.py', 'run("""\ncat tone.txt\n""")\n', [2]],
    ['run.py', 'tasks = {\n  "show":\n    """cat tone.txt"""\n}\n', [3]],
    ['run.py', 'def f():\n  """Doc.\n  # a"""\n  open("tone.txt")\ndef g():\n  """Doc."""\n', [4]],
    ['run.py', 'def f():  # noqa\n  """Reads tone.txt."""\n  print("#", open("tone.txt"))\n', [3]],
    ['run.py', 'def f() -> "Tone":\n  """Reads tone.txt."""\n  run("""\n  # was tone.txt\n  """)\n', []],
    ['run.js', '/**\n * Reads tone.txt.\n */\n// tone.txt\n', []],
    ['run.sh', '# tone.txt\ncase $1 in\n  *) cat tone.txt ;;\nesac\n', [3]],
  ])('in %s counts only in text that runs: %j', async (name, text, lines) => {
    const [file, tone] = [`skills/a/${name}`, 'skills/a/tone.txt']
    const before = {...saying('Draft.'), [file]: text, [tone]: 'Brief.\n'}
    expect(await after(before, {[tone]: null})).toEqual(lines.map((line) => `missing-file ${file}:${line}`))
  })

  test.each([
    ['Do not add `data/tone.json`.', '?'],
    ['Read [the tone](data/tone.json).', ''],
  ])('in a line that the same change writes may be meant to be gone: %s', async (line, mark) => {
    const tone = 'skills/a/data/tone.json'
    const before = {...saying('Draft.'), [tone]: '{}', 'skills/a/data/seed.json': '{}'}
    expect(await after(before, {...saying(line), [tone]: null})).toEqual([`missing-file${mark} ${A}:6`])
  })

  test.each([
    ['<!-- Made from data/tone.json. -->', '?'],
    ['<!-- A note. --> Use data/tone.json.', ''],
  ])('in a comment is a warning: %s', async (line, mark) => {
    const tone = 'skills/a/data/tone.json'
    const before = {...saying(line), [tone]: '{}', 'skills/a/data/seed.json': '{}'}
    expect(await after(before, {[tone]: null})).toEqual([`missing-file${mark} ${A}:6`])
  })

  test.each([
    ['is renamed', {'skills/a/data/voice.json': '{"brief": true}', [A]: skill('Then `data/tone.json` is used.', 'a')}],
    ['only has other line endings', {[A]: skill('Next `data/tone.json` is used.', 'a').replaceAll('\n', '\r\n')}],
  ])('is an error in an edited line where the file %s', async (_, change) => {
    const tone = 'skills/a/data/tone.json'
    const before = {...saying('Next `data/tone.json` is used.'), [tone]: '{"brief": true}', 'skills/a/data/b.json': ''}
    expect(await after(before, {...change, [tone]: null})).toEqual([`missing-file ${A}:6`])
  })

  test('is an error in an edited line of a script', async () => {
    const [file, tone] = ['skills/a/run.py', 'skills/a/tone.txt']
    const before = {...saying('Draft.'), [file]: 'open("tone.txt")\n', [tone]: 'Brief.\n'}
    expect(await after(before, {[file]: "open('tone.txt')\n", [tone]: null})).toEqual([`missing-file ${file}:1`])
  })

  test.each([
    ['docs/plan.md', 'docs/plan.md', ''],
    ['docs/steps.md', 'docs/plan.md', '?'],
    ['docs/steps.md', 'shared/plan.md', ''],
  ])('outside the skills, where SKILL.md names %s, in %s', async (named, file, mark) => {
    const before = {
      ...saying(`Read \`../../${named}\`.`),
      'docs/steps.md': `See [the plan](../${file}).\n`,
      [file]: 'It needs `scripts/old.sh`.\n',
      'scripts/old.sh': '',
    }
    expect(await after(before, {'scripts/old.sh': null})).toEqual([`missing-file${mark} ${file}:1`])
  })

  test.each([
    ['a bare folder', 'Put them in `tests/`.', 'skills/a/tests/run.sh', 'skills/b/run.sh'],
    ['a note for agents', 'Follow `CLAUDE.md`.', 'skills/a/CLAUDE.md'],
    ['a file that a loose skill is installed without', 'Check `prisma/schema.prisma`.', 'prisma/schema.prisma'],
  ])("may be the user's own as %s", async (_, line, file, movedTo) => {
    const before = {[A]: skill(line, 'a'), [file]: 'Some text.\n'}
    const change = {[file]: null, ...(movedTo && {[movedTo]: 'Some text.\n'})}
    expect(await after(before, change)).toEqual([`missing-file? ${A}:6`])
  })

  test.each([
    ['See `tone.md`, that is `references/tone.md`.', '?'],
    ['See `tone.md`.', ''],
  ])('is shorthand where the text gives the new path too: %s', async (line, mark) => {
    const before = {...saying(line), 'skills/a/tone.md': 'Be brief.\n'}
    const change = {'skills/a/tone.md': null, 'skills/a/references/tone.md': 'Be brief.\n'}
    expect(await after(before, change)).toEqual([`missing-file${mark} ${A}:6`])
  })

  test("to one of a skill's usual folders is the skill's own", async () => {
    const before = {...saying('Read every file in `references/`.'), 'skills/a/references/tone.md': 'Be brief.\n'}
    const change = {'skills/a/references/tone.md': null, 'skills/a/refs/tone.md': 'Be brief.\n'}
    expect(await after(before, change)).toEqual([`missing-file ${A}:6`])
  })

  test('is new where only its root changes', async () => {
    const calling = (root) => saying(`Run \`bash "\${${root}}/scripts/go.sh"\`.`)
    const before = {...calling('CLAUDE_SKILL_DIR'), 'skills/a/scripts/go.sh': 'echo\n', 'scripts/other.sh': 'echo\n'}
    expect(await after(before, calling('CLAUDE_PLUGIN_ROOT'))).toContain(`missing-file ${A}:6`)
  })

  test('that is run directly needs its executable bit, and one behind an interpreter does not', async () => {
    const change = {[script]: executable.text}
    expect(await after(saying('```\n./scripts/go.sh now\n```'), change)).toEqual([`script-mode ${script}:1`])
    expect(await after(saying('```\nsh scripts/go.sh now\n```'), change)).toEqual([])
    expect(await after(saying('- `scripts/go.sh` collects the log'), change)).toEqual([])
  })

  test('that was not added is reported under --staged, with the command that adds it', () => {
    const project = repo({[A]: skill('Draft.', 'a')})
    project.write({[A]: skill('The tone is in tone.txt.', 'a'), 'skills/a/tone.txt': 'Brief.\n'}).git('add', A)
    expect(project.cli('--staged')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('git add -- skills/a/tone.txt'),
    })
  })

  test.each([
    [
      "a server's script",
      {'.mcp.json': json({mcpServers: {a: {command: 'sh', args: ['${CLAUDE_PLUGIN_ROOT}/tools/go.sh']}}})},
      'hook-command .mcp.json',
    ],
    ["a hook's argument", hookRunning('cat "${CLAUDE_PLUGIN_ROOT}/tools/go.sh"'), 'missing-file hooks/hooks.json'],
    [
      "a project's own hook",
      {'.claude/settings.json': json({hooks: {Stop: [{hooks: [{type: 'command', command: 'sh tools/go.sh'}]}]}})},
      'hook-command .claude/settings.json',
    ],
  ])('of %s is one error', async (_, files, expected) => {
    const all = await after({...saying('Draft.'), 'tools/go.sh': executable, ...files}, {'tools/go.sh': null})
    expect(all.map((finding) => finding.replace(/:\d+$/, ''))).toEqual([expected])
  })
})

describe('a name', () => {
  const agent = 'core/agents/checker.md'
  const shop = (text) => ({
    'core/.claude-plugin/plugin.json': json({name: 'core'}),
    'kit/.claude-plugin/plugin.json': json({name: 'kit'}),
    [agent]: skill('Check.', 'checker'),
    'kit/skills/a/SKILL.md': skill(text, 'a'),
  })

  test('is reported in a sibling plugin, also on a line about history that the change did not write', async () => {
    const before = shop('For legacy drafts, start `core:checker`.')
    expect(await after(before, {[agent]: null})).toEqual(['stale-name kit/skills/a/SKILL.md:6'])
    expect(await after(before, {...shop('`core:checker` was removed.'), [agent]: null})).toEqual([])
  })

  test('in a line that the same change writes is a warning, unless it has its prefix', async () => {
    const command = 'commands/tidy-up.md'
    const before = {...saying('Draft.'), [command]: 'Tidy up.\n'}
    const writing = (line) => after(before, {...saying(line), [command]: null})
    expect(await writing('Use this when the user says `/tidy-up`.')).toEqual([`stale-name? ${A}:6`])
    expect(await writing('Then run `/kit:tidy-up`.')).toEqual([`stale-name ${A}:6`])
  })

  test('that is renamed is an error in an edited line too', async () => {
    const body = 'Cut every word that the reader does not need.\n'
    const before = {...saying('Then run `/tidy-up`.'), 'commands/tidy-up.md': body}
    const change = {...saying('Now run `/tidy-up`.'), 'commands/tidy-up.md': null, 'commands/polish.md': body}
    expect(await after(before, change)).toEqual([`stale-name ${A}:6`])
    const plain = saying('Run `/tidy-up` on the draft to polish it.')
    expect(await after(before, {...change, ...plain})).toEqual([`stale-name ${A}:6`])
    const both = saying('| `/polish` | split from `/tidy-up` |')
    expect(await after(before, {...change, ...both})).toEqual([`stale-name? ${A}:6`])
  })

  test.each([
    ['## What `tidy-up` does', '?'],
    ['<!-- Made from `/tidy-up`. -->', '?'],
    ['## Run `/tidy-up`', ''],
    ['## Step 3: Invoke the `tidy-up` skill', ''],
    ['Write `<!--` first, then run `/tidy-up`.', ''],
  ])('that is removed orders nothing as a title or in a comment: %s', async (line, mark) => {
    const command = 'commands/tidy-up.md'
    const before = {...saying(line), [command]: 'Tidy up.\n'}
    expect(await after(before, {[command]: null})).toEqual([`stale-name${mark} ${A}:6`])
  })

  test("of the repo's own tooling is not what a plugin's text means", async () => {
    const removing = (file) =>
      after({...shop('Then run `/tidy-up`.'), [file]: skill('Tidy up.', 'tidy-up')}, {[file]: null})
    expect(await removing('.claude/skills/tidy-up/SKILL.md')).toEqual([])
    expect(await removing('core/skills/tidy-up/SKILL.md')).toEqual(['stale-name kit/skills/a/SKILL.md:6'])
  })

  test('that another plugin has too is broken only with its prefix', async () => {
    const namesake = {'kit/agents/checker.md': skill('Verify.', 'checker')}
    expect(await after({...shop('Use the `checker` agent.'), ...namesake}, {[agent]: null})).toEqual([])
    expect(await after({...shop('Use `core:checker`.'), ...namesake}, {[agent]: null})).toHaveLength(1)
  })

  test('that its own file called, as a tool, is an error only where it is written as a skill', async () => {
    const wrapper = 'skills/find-task/SKILL.md'
    const levelOf = async (text) => {
      const before = {...saying(text), [wrapper]: skill('Call `find-task` with the query.', 'find-task')}
      return (await findings({...before, [wrapper]: null}, {before})).map(({severity}) => severity)
    }
    expect(await levelOf('Call `find-task` first.')).toEqual(['warning'])
    expect(await levelOf('Use the `find-task` skill.')).toEqual(['error'])
    expect(await levelOf('Run `/find-task`.')).toEqual(['error'])
  })

  test("that is also its plugin's name is an error only where it is written as a command", async () => {
    const namesake = 'skills/kit/SKILL.md'
    const removing = (text) => after({...saying(text), [namesake]: skill('Lead.', 'kit')}, {[namesake]: null})
    expect(await removing('Invoke `kit` first.')).toEqual([`stale-name? ${A}:6`])
    expect(await removing('Run `/kit` first.')).toEqual([`stale-name ${A}:6`])
  })

  test('that its own file only called a skill is an error', async () => {
    const gone = 'skills/make-notes/SKILL.md'
    const before = {...saying('Invoke `make-notes`.'), [gone]: skill('The `make-notes` skill drafts.', 'make-notes')}
    expect(await after(before, {[gone]: null})).toEqual([`stale-name ${A}:6`])
  })

  test('still resolves when a command becomes a skill', async () => {
    const before = {...saying('Then run `/kit:ship`.'), 'commands/ship.md': skill('Ship.', 'kit:ship')}
    expect(await after(before, {'commands/ship.md': null, 'skills/ship/SKILL.md': skill('Ship.', 'ship')})).toEqual([])
  })
})

describe('a generated mirror', () => {
  const text = (last, mark = '') => skill(`${mark}Draft the notes with care.\n\nKeep every figure.\n\n${last}`, 'a')
  const mirror = '.agents/skills/a/SKILL.md'
  const mark = '<!-- Generated by build.js. Do not edit. -->\n\n'

  test.each([
    ['a comment', mark, {}],
    ['.gitattributes', '', {'.gitattributes': '.agents/** linguist-generated\n'}],
  ])('that %s marks follows its source, and never leads it', async (_, comment, more) => {
    const before = {...more, [A]: text('Send.'), [mirror]: text('Send.', comment)}
    expect(await after(before, {[mirror]: text('Publish.', comment)})).toEqual([])
    expect(await after(before, {[A]: text('Publish.')})).toEqual([`twin-drift? ${A}:10`])
  })
})

test('an instruction that says not to edit is no mark of a generated copy', async () => {
  const before = {
    [A]: skill('Read `s.md`.', 'a'),
    'skills/a/s.md': 'One.\n',
    'skills/b/SKILL.md': skill('Read `s.md`.', 'b'),
    'skills/b/s.md': 'One.\n',
  }
  expect(await after(before, {'skills/a/s.md': 'Do not edit the files.\nOne.\n'})).toEqual([
    'twin-drift? skills/a/s.md:1',
  ])
})

test.each([
  ['references/tone.md', 'references/guides/tone.md', 'Did you mean `references/guides/tone.md`?'],
  ['references/index.md', 'references/guides/index.md', 'Add the file, or remove the pointer.'],
  ['references/step-1.md', 'references/step-2.md', 'Add the file, or remove the pointer.'],
])('the hint for %s beside %s', async (written, present, hint) => {
  const files = {[A]: skill(`Read [it](${written}).`, 'a'), [`skills/a/${present}`]: 'Brief.\n'}
  expect(await findings(files)).toMatchObject([{hint}])
})

test("a script of a hook in a marketplace's entry is missed, though another plugin has one at that path", async () => {
  const hooks = {Stop: [{hooks: [{type: 'command', command: 'sh "${CLAUDE_PLUGIN_ROOT}/go.sh"'}]}]}
  const plugins = ['a', 'b'].map((name) => ({name, source: `./${name}`, strict: false, hooks}))
  const listing = '.claude-plugin/marketplace.json'
  const before = {[listing]: json({name: 'shop', owner: {name: 'Docs'}, plugins}), 'a/go.sh': '', 'b/go.sh': ''}
  expect(await after(before, {'a/go.sh': null, 'a/notes.txt': ''})).toEqual([expect.stringMatching(/^hook-command /)])
})

test('a path is new where the file had only a longer one that starts with it', async () => {
  const linking = (name) => ({
    [A]: skill(`- [Tone](references/${name})`, 'a'),
    'skills/a/references/tone.mdx': 'Brief.\n',
  })
  expect(await after(linking('tone.mdx'), linking('tone.md'))).toContain(`missing-file ${A}:6`)
})

test('the bare name of a removed file is a warning in a command, which is not told its own folder', async () => {
  const before = {...hookedPlugin, 'commands/status.md': 'List `design.md`.\n', 'commands/design.md': 'Draw it.\n'}
  expect(await after(before, {'commands/design.md': null})).toEqual(['missing-file? commands/status.md:1'])
})

test('a lost path in a list in braces is named whole', async () => {
  const before = {...saying('See references/{old,new}/notes.md too.'), 'skills/a/references/old/notes.md': 'Old.\n'}
  const [{message}] = await findings({...before, 'skills/a/references/old/notes.md': null}, {before})
  expect(message).toMatch(/^`references\/old\/notes.md` leads nowhere/)
})

describe('a name is not lost', () => {
  const calling = {...hookedPlugin, [A]: skill('Then invoke `/tidy-prose`.', 'a')}

  test('where its skill becomes a submodule', () => {
    const made = repo({...calling, 'skills/tidy-prose/SKILL.md': skill('Tidy.', 'tidy-prose')})
    made.git('rm', '-rq', 'skills/tidy-prose')
    expect(made.found('--staged', '--new')).toEqual([`stale-name ${A}:6`])
    made.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},skills/tidy-prose`)
    expect(made.found('--staged', '--new')).toEqual([])
  })

  test('with a link that led nowhere', async () => {
    const link = 'commands/tidy-prose.md'
    const before = {...calling, [link]: {link: '../shared/tidy.md'}}
    expect(await after(before, {[link]: null})).toEqual([])
    expect(await after({...before, 'shared/tidy.md': 'Tidy.\n'}, {[link]: null})).toEqual([`stale-name ${A}:6`])
  })
})

test("a path behind a loop's `$skill` does not start at the plugin's root", async () => {
  const loop = 'for skill in "$1"/*; do cat "$skill/package.json"; done\n'
  const before = {...saying('Run `sh scripts/go.sh`.'), [script]: loop, 'package.json': '{}\n'}
  expect(await after(before, {'package.json': null})).toEqual([])
})
